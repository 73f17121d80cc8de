//! The playground's event handling: how a key, a click or a finished job changes the state. This
//! module does no I/O, and refers to views and commands only through the [`ViewAndCommandRegistry`].

mod command;
mod dialog;
pub mod dispatch;
pub mod edit;
mod frame;
mod inputs;
mod keyboard;
mod mouse;
mod paste;
mod playback;
mod query;
mod registry;
mod reload;
pub mod replay;
mod state;
mod submission;
mod sync;
mod undo;
mod view;

pub use command::{Command, ViewCommand};
pub use dialog::FormDialog;
pub use frame::{Frame, FrameLayout};
pub use query::{NoAnswer, PendingQuery, Query, QueryContext, QuerySlotId};
pub use registry::ViewAndCommandRegistry;
pub use reload::reload;
pub use replay::Replay;
pub use state::{BackgroundJob, Effect, Environment, State};
pub use submission::{BuildProgram, ProgramToJudge};
pub use undo::{REDO, UNDO, UNDO_A_CHANGE};
pub use view::{View, ViewInfo};

use std::any::Any;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::Event as Input;
use ratatui::layout::Rect;

use crate::playground::widgets::CommandResult;
use crate::playground::widgets::key::Key;
use crate::playground::widgets::theme::Theme;
use crate::puzzle::PuzzleKind;
use mouse::MouseCapture;
use state::JobCallback;
use sync::LastSyncedState;
use view::AnyView;

/// The painter that views draw with. Its mouse targets act on the [`App`].
pub type Painter = super::widgets::painter::Painter<App>;
/// A menu whose items act on the [`App`].
pub type Menu = super::overlays::Menu<App>;

/// Something that has happened and that the app must react to.
pub enum Event {
    Input(Input),
    /// This much time has passed since the last tick. Ticks are sent only while a replay is
    /// playing.
    Tick(Duration),
    /// A background query has produced an answer, so the screen needs to be drawn again.
    Answered,
    JobDone(JobCallback),
    /// The source file of the user's solution for this puzzle was saved.
    Saved(PuzzleKind),
    /// This open puzzle file may have been changed by another program.
    FileChanged(PathBuf),
    /// Writing to the store has started to fail, for the given reason, or works again (`None`).
    Stored(Option<String>),
    /// The shell could not do something. The string explains the problem to the user.
    Trouble(String),
}

/// The whole playground apart from I/O: its state, its views, and the input being handled.
pub struct App {
    pub state: State,
    pub theme: Theme,
    /// The size of the terminal.
    pub screen: Rect,
    /// The layout of the last frame, if no event has arrived since it was drawn.
    pub layout: Option<FrameLayout>,
    /// One instance of each view, in the same order as [`ViewAndCommandRegistry::views`].
    views: Vec<Box<dyn AnyView>>,
    last_synced: Option<LastSyncedState>,
    pointer: Option<MouseCapture>,
    /// True if the last key looked like part of a puzzle's text, but a view had the focus instead
    /// of an input.
    is_typing_in_a_view: bool,
    /// True if the replays of both halves were started together, so that they also pause and resume
    /// together.
    plays_both: bool,
    /// Input events that are waiting for a job to finish.
    queued: VecDeque<Input>,
}

impl App {
    /// Creates the app. If `outcome` is an error, the first frame shows its message.
    pub fn new(state: State, theme: Theme, outcome: CommandResult) -> Self {
        let mut app = Self {
            views: state.registry.views.iter().map(|view| (view.new)(Default::default())).collect(),
            state,
            theme,
            screen: Rect::ZERO,
            layout: None,
            last_synced: None,
            pointer: None,
            is_typing_in_a_view: false,
            plays_both: false,
            queued: VecDeque::new(),
        };
        app.sync(outcome);
        app
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            // Ctrl-C skips the queue, so that the user can quit even if a job is stuck on the disk.
            Event::Input(Input::Key(key)) if Key::of(key).is_among("Ctrl-C") => {
                _ = self.state.effect(Effect::Quit);
            }
            Event::Input(input) => self.queued.push_back(input),
            event => {
                let outcome = self.react_to(event);
                self.sync(outcome);
            }
        }
        while !self.state.is_waiting
            && let Some(input) = self.queued.pop_front()
        {
            let outcome = self.input(input);
            self.sync(outcome);
        }
    }

    fn react_to(&mut self, event: Event) -> CommandResult {
        match event {
            Event::Tick(time) => {
                self.take_layout();
                self.each_playing_replay(|replay| replay.advance(time));
            }
            Event::Input(_) | Event::Answered => {}
            Event::JobDone(callback) => {
                self.state.is_waiting = false;
                return callback(&mut self.state);
            }
            Event::Saved(kind) => return self.state.judge_again(kind),
            Event::FileChanged(path) => self.state.reloader.queue_reload(path),
            Event::Stored(trouble) => {
                self.state.autosaver.trouble = trouble.clone();
                return trouble.map_or(Ok(()), Err);
            }
            Event::Trouble(reason) => return Err(reason),
        }
        Ok(())
    }

    /// Returns the view that this half shows.
    pub fn view_in(&self, half: PuzzleKind) -> &dyn AnyView {
        &*self.views[self.state.registry.index_of(self.state.workspace.place().shown[half])]
    }

    /// Returns mutable references to the view that this half shows and to the state, so that one of
    /// the view's commands can change both.
    pub fn shown_in(&mut self, half: PuzzleKind) -> (&mut dyn AnyView, &mut State) {
        let index = self.state.registry.index_of(self.state.workspace.place().shown[half]);
        (&mut *self.views[index], &mut self.state)
    }

    pub fn focused(&mut self) -> (&mut dyn AnyView, &mut State) {
        self.shown_in(self.state.half())
    }

    /// Returns the view of type `V`, whether or not it is on the screen.
    pub fn find_view<V: View>(&self) -> &V {
        let mut views = self.views.iter().map(|view| &**view as &dyn Any);
        views.find_map(|view| view.downcast_ref()).expect("the registry has every view")
    }

    /// Calls `act` on the focused view if it has type `V`, and otherwise does nothing. Mouse
    /// handlers use this, because the view that drew their target may no longer have the focus.
    /// Returns an error if the page is waiting for the user's prediction.
    pub fn with<V: View>(
        &mut self,
        act: impl FnOnce(&mut V, &mut State) -> CommandResult,
    ) -> CommandResult {
        let (view, state) = self.focused();
        state.page_rules().require_prediction()?;
        match (view as &mut dyn Any).downcast_mut() {
            Some(view) => act(view, state),
            None => Ok(()),
        }
    }
}
