//! The [`View`] trait. Each view is one type, defined together with its commands, the model that it
//! computes for display, and its drawing code.

use std::any::Any;

use ratatui::layout::Rect;

use super::Painter;
use super::command::{Command, ViewCommand};
use super::query::NoAnswer;
use super::replay::Replay;
use super::state::State;
use crate::playground::widgets::CommandResult;
use crate::playground::widgets::lengths_row::LengthsRow;
use crate::playground::work::{ViewId, ViewOptions};

/// The contents of one tab. A view stores only the user's selections, and is created again whenever
/// its puzzle changes.
pub trait View: Any {
    /// Returns the view's own commands. If two have the same key, the earlier one is tried first.
    fn commands() -> &'static [ViewCommand<Self>]
    where
        Self: Sized,
    {
        &[]
    }

    /// Draws the view in `area`. If this returns an error, the reason is shown in place of the
    /// view.
    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer>;

    /// Updates the view to match the state. This is called after every event while the view is on
    /// the screen.
    fn update(&mut self, _: &State) {}

    /// Returns the row of edge lengths to show below the chain's input, if the view has one.
    fn lengths(&self, _: &State) -> Option<LengthsRow> {
        None
    }

    /// Returns true if the view shows a puzzle other than the typed one. The inputs are then hidden
    /// unless they have the focus, so that the user does not confuse the two puzzles.
    fn shows_another_puzzle(&self, _: &State) -> bool {
        false
    }

    fn replay(&self) -> Option<Replay> {
        None
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        None
    }

    /// Returns true if the user may run the replay and jump to any step. Returns false if the user
    /// must work out each step to advance.
    fn can_seek(&self) -> bool {
        true
    }

    /// Returns the number of steps in the replay.
    fn steps(&self, _: &State) -> Result<usize, NoAnswer> {
        Ok(0)
    }

    /// Returns a copy of the replay with its length filled in. Returns an error if the view has no
    /// replay, or if the length is not known yet.
    fn replay_in(&self, state: &State) -> Result<Replay, NoAnswer> {
        Ok(*self.replay().ok_or(NO_REPLAY)?.with_length(self.steps(state)?))
    }

    fn replay_mut_in(&mut self, state: &State) -> Result<&mut Replay, NoAnswer> {
        let steps = self.steps(state)?;
        Ok(self.replay_mut().ok_or(NO_REPLAY)?.with_length(steps))
    }
}

const NO_REPLAY: &str = "This view has no replay.";

/// A [`View`] whose concrete type is not known. Its commands are referred to by their indices.
pub trait AnyView: View {
    fn own_commands(&self) -> Vec<Command>;
    fn command_applies(&self, index: usize, state: &State) -> CommandResult;
    fn run_command(&mut self, index: usize, state: &mut State) -> CommandResult;
}

impl<V: View> AnyView for V {
    fn own_commands(&self) -> Vec<Command> {
        V::commands().iter().map(|own| own.command).collect()
    }

    fn command_applies(&self, index: usize, state: &State) -> CommandResult {
        (V::commands()[index].applies)(self, state)
    }

    fn run_command(&mut self, index: usize, state: &mut State) -> CommandResult {
        (V::commands()[index].run)(self, state)
    }
}

/// The description of a view that the tab bar, the command palette and the help use.
pub struct ViewInfo {
    pub id: ViewId,
    /// The keys that open the view, separated by spaces.
    pub keys: &'static str,
    /// A short description of what the view is for.
    pub about: &'static str,
    /// The help text that `?` shows for the view.
    pub help: &'static str,
    /// The groups of commands that this view shares with others. They are offered a key after the
    /// view's own commands.
    pub shared_commands: &'static [&'static [Command]],
    pub new: fn(ViewOptions) -> Box<dyn AnyView>,
}
