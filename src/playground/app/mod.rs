//! Events and commands: how a key, a click or a finished job changes the state.
//! It does no I/O, and knows views and commands only through the registry.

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
pub use query::{NoAnswer, Query, QueryContext, QueryRun, SlotId};
pub use registry::Registry;
pub use reload::reload;
pub use replay::Replay;
pub use state::{Effect, Environment, Job, State};
pub use submission::{BuildProgram, Submission};
pub use undo::{REDO, UNDO, UNDO_A_CHANGE};
pub use view::{View, ViewInfo};

use std::any::Any;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::Event as Input;
use ratatui::layout::Rect;

use crate::playground::widgets::Outcome;
use crate::playground::widgets::key::Key;
use crate::playground::widgets::theme::Theme;
use crate::puzzle::Kind;
use mouse::Pointer;
use state::Callback;
use sync::LastShown;
use view::AnyView;

pub type Painter = super::widgets::painter::Painter<App>;
pub type Menu = super::overlays::Menu<App>;

pub enum Event {
    Input(Input),
    /// So much time has passed in a replay.
    Tick(Duration),
    /// A query has an answer, so the frame is out of date.
    Answered,
    JobDone(Callback),
    /// The file of that puzzle's solution was saved.
    Saved(Kind),
    /// One of the work's puzzle files may have been saved by another program.
    FileChanged(PathBuf),
    /// The store has begun to fail, for this reason, or has stopped failing.
    Stored(Option<String>),
    /// Something that the shell could not do, in a sentence for the user.
    Trouble(String),
}

pub struct App {
    pub state: State,
    pub theme: Theme,
    /// The size of the terminal.
    pub screen: Rect,
    /// The layout of the last frame, if no event has arrived since it was drawn.
    pub layout: Option<FrameLayout>,
    /// In the order of the registry's views.
    views: Vec<Box<dyn AnyView>>,
    last_shown: Option<LastShown>,
    pointer: Option<Pointer>,
    /// The last key looked like part of a puzzle, but went to a view.
    is_typing_in_a_view: bool,
    /// The two halves' replays were started together, and so stop and go on together.
    plays_both: bool,
    /// Input that waits for a job to finish.
    queued: VecDeque<Input>,
}

impl App {
    /// If `outcome` is a refusal, the first frame shows it.
    pub fn new(state: State, theme: Theme, outcome: Outcome) -> Self {
        let mut app = Self {
            views: state.registry.views.iter().map(|view| (view.new)(Default::default())).collect(),
            state,
            theme,
            screen: Rect::ZERO,
            layout: None,
            last_shown: None,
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
            // Ctrl-C skips the queue, so that even a disk that hangs cannot keep the user in.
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

    fn react_to(&mut self, event: Event) -> Outcome {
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
            Event::FileChanged(path) => self.state.reloader.look_at(path),
            Event::Stored(trouble) => {
                self.state.autosaver.trouble = trouble.clone();
                return trouble.map_or(Ok(()), Err);
            }
            Event::Trouble(reason) => return Err(reason),
        }
        Ok(())
    }

    /// The view that a half shows.
    pub fn view_in(&self, half: Kind) -> &dyn AnyView {
        &*self.views[self.state.registry.index_of(self.state.workspace.place().shown[half])]
    }

    /// The view that a half shows, and the state that its commands change.
    pub fn shown_in(&mut self, half: Kind) -> (&mut dyn AnyView, &mut State) {
        let index = self.state.registry.index_of(self.state.workspace.place().shown[half]);
        (&mut *self.views[index], &mut self.state)
    }

    pub fn focused(&mut self) -> (&mut dyn AnyView, &mut State) {
        self.shown_in(self.state.half())
    }

    /// The view of this type, whether or not it shows.
    pub fn find_view<V: View>(&self) -> &V {
        let mut views = self.views.iter().map(|view| &**view as &dyn Any);
        views.find_map(|view| view.downcast_ref()).expect("the registry has every view")
    }

    /// For the mouse: acts on the focused view, if it is still the `V` that drew the target.
    pub fn with<V: View>(&mut self, act: impl FnOnce(&mut V, &mut State) -> Outcome) -> Outcome {
        let (view, state) = self.focused();
        state.page_rules().require_prediction()?;
        match (view as &mut dyn Any).downcast_mut() {
            Some(view) => act(view, state),
            None => Ok(()),
        }
    }
}
