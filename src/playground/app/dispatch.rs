//! Decides which command a key runs.

use super::command::Command;
use super::state::State;
use super::view::ViewInfo;
use super::{App, replay};
use crate::playground::widgets::key::Key;
use crate::playground::widgets::{CommandResult, require};
use crate::playground::work::{Permission, ViewId};
use crate::puzzle::Tab;

const HOW_TO_TYPE: &str = "To type a puzzle, press Tab first.";
/// The keys that the text of a puzzle can start with.
const PUZZLE_STARTS: &str = "0 1 2 3 4 5 6 7 8 9 l r (";
/// Keys that can continue the text of a puzzle. They run commands as usual, unless the user seems
/// to be typing a puzzle that began with one of [`PUZZLE_STARTS`].
const PUZZLE_GOES_ON: &str = "Space - + > *";

/// The part of the playground in which a command is available.
#[derive(Clone, Copy, PartialEq)]
pub enum CommandScope {
    /// The command is available while an input has the focus.
    Input,
    /// The command is available in this view. The number is the command's index among the view's
    /// own commands, or `None` for a command that several views share.
    View(ViewId, Option<usize>),
    /// The command only opens this view, and is available in the view's half.
    Opener(ViewId),
    Anywhere,
}

/// A command, together with the scope in which it is available.
#[derive(Clone, Copy)]
pub struct ScopedCommand {
    pub command: Command,
    pub scope: CommandScope,
}

impl ScopedCommand {
    pub fn view(&self) -> Option<ViewId> {
        match self.scope {
            CommandScope::View(view, _) | CommandScope::Opener(view) => Some(view),
            CommandScope::Input | CommandScope::Anywhere => None,
        }
    }

    /// Returns an error if the command cannot run now. If the command belongs to a view, the caller
    /// must make sure that this view has the focus.
    pub fn applies(&self, app: &App) -> CommandResult {
        let state = &app.state;
        let view = app.view_in(state.half());
        self.command.check(state)?;
        match self.scope {
            CommandScope::View(_, Some(index)) => view.command_applies(index, state),
            CommandScope::View(_, None) if replay::moves_the_replay(&self.command) => {
                require(view.can_seek(), "There is no replay to control here.")
            }
            _ => Ok(()),
        }
    }

    pub fn run(&self, app: &mut App) -> CommandResult {
        let (view, state) = app.focused();
        match self.scope {
            CommandScope::View(_, Some(index)) => view.run_command(index, state),
            CommandScope::Opener(view) => state.workspace.show(view),
            _ => (self.command.run)(app),
        }
    }
}

fn bind(commands: &'static [Command], scope: CommandScope) -> impl Iterator<Item = ScopedCommand> {
    commands.iter().map(move |&command| ScopedCommand { command, scope })
}

pub fn of_view(view: &'static ViewInfo) -> impl Iterator<Item = ScopedCommand> {
    let own = (view.new)(Default::default()).own_commands().into_iter().enumerate();
    let own = own.map(move |(index, command)| ScopedCommand {
        command,
        scope: CommandScope::View(view.id, Some(index)),
    });
    own.chain(
        view.shared_commands
            .iter()
            .flat_map(move |group| bind(group, CommandScope::View(view.id, None))),
    )
}

fn opener(view: &'static ViewInfo) -> ScopedCommand {
    ScopedCommand {
        command: Command::new(view.id.name, view.keys, view.about).needs(Permission::Open(view.id)),
        scope: CommandScope::Opener(view.id),
    }
}

fn anywhere(state: &State) -> impl Iterator<Item = ScopedCommand> {
    state.registry.anywhere.iter().flat_map(|commands| bind(commands, CommandScope::Anywhere))
}

/// Returns the commands that are bound to keys at the current focus, in the order in which they are
/// offered a key.
pub fn active(state: &State) -> Vec<ScopedCommand> {
    let mut active = Vec::new();
    if state.focus().is_input() {
        active.extend(bind(state.registry.in_an_input, CommandScope::Input));
    }
    active.extend(bind(state.registry.on_a_page, CommandScope::Anywhere));
    if !state.page().is_text() && !state.page_rules().awaits_prediction() {
        active.extend(of_view(state.registry.info(state.view())));
    }
    let views_of = |half| ViewId::all_in(half).map(|view| state.registry.info(view));
    active.extend(views_of(state.half()).map(opener));
    active.extend(anywhere(state));
    // Some tabs, such as Draw, exist only in the other half but are visible from this one, so their
    // keys work here too.
    let is_free = |view: &&ViewInfo| view.id.tab == Tab::Answer && !view.keys.is_empty();
    active.extend(views_of(state.half().other()).filter(is_free).map(opener));
    active
}

/// Returns every command except those for inputs, starting with the commands of the focused view. A
/// command that several views share appears once for each view.
pub fn all(state: &State) -> Vec<ScopedCommand> {
    let mut views = state.registry.views.to_vec();
    views.sort_by_key(|view| view.id.half != state.half());

    let mut all: Vec<_> = of_view(state.registry.info(state.view())).collect();
    all.extend(views.iter().copied().map(opener));
    all.extend(anywhere(state));
    all.extend(bind(state.registry.on_a_page, CommandScope::Anywhere));
    all.extend(views.into_iter().flat_map(of_view));
    all
}

/// Runs the first active command that has this key and applies.
pub fn dispatch(app: &mut App, key: Key) -> CommandResult {
    // If the user types a puzzle into a view by mistake, the keys must not run the view's commands.
    let is_stray = app.is_typing_in_a_view && key.could_mean(PUZZLE_GOES_ON);
    app.is_typing_in_a_view = is_stray || key.could_mean(PUZZLE_STARTS);
    let needs_an_input = app.is_typing_in_a_view && app.state.page_rules().has_inputs;
    require(!(is_stray && needs_an_input), HOW_TO_TYPE)?;

    let active = active(&app.state);
    for reading in key.readings() {
        let mut refusal = None;
        for binding in active.iter().filter(|binding| reading.is_among(binding.command.keys)) {
            match binding.applies(app) {
                Ok(()) if binding.command.starts_typing => {
                    app.is_typing_in_a_view = false;
                    return binding.run(app).and_then(|()| app.press(key));
                }
                Ok(()) => return binding.run(app),
                // An empty reason means that the command is irrelevant here, so no error is shown.
                Err(reason) if reason.is_empty() => {}
                Err(reason) => refusal = Some(reason),
            }
        }
        if let Some(reason) = refusal {
            return Err(reason);
        }
    }
    app.state.page_rules().require_prediction()?;
    require(!needs_an_input, HOW_TO_TYPE)?;
    Err(format!("{key} does nothing here. Press ? for keys."))
}
