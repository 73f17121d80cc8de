//! The state, its history, its commands and its queries. It does no I/O, and knows no feature.

pub mod command;
pub mod dialog;
pub mod disk;
pub mod dispatch;
pub mod files;
pub mod framing;
pub mod history;
pub mod keeping;
mod keyboard;
pub mod mouse;
pub mod opening;
mod page_limits;
pub mod page_state;
pub mod pane;
mod paste;
pub mod prelude;
pub mod query;
pub mod registry;
mod reload;
pub mod replay;
mod settle;
pub mod source;
pub mod state;
pub mod submission;
pub mod typed;
pub mod view;
pub mod work;

use std::any::Any;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::Event as Input;

use super::widgets::key::Key;
use mouse::{Clickable, Drag};
use prelude::*;
use settle::Presented;
use state::{Callback, Effect};
use view::AnyView;

pub type Pen = super::widgets::pen::Pen<App>;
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
    /// Something that the shell could not do, in a sentence for the user.
    Trouble(String),
}

pub struct App {
    pub state: State,
    pub theme: Theme,
    /// That of the last frame.
    pub screen: Rect,
    /// From the last frame, so that the mouse hits what the user saw.
    pub clickable: Clickable,
    /// In the order of the registry's views.
    views: Vec<Box<dyn AnyView>>,
    presented: Option<Presented>,
    drag: Option<Drag>,
    /// The last key looked like part of a puzzle, but went to a view.
    is_typing_astray: bool,
    /// The two halves' replays were started together, and so stop and go on together.
    plays_both: bool,
    /// Input that waits for a job to finish.
    queued: VecDeque<Input>,
}

impl App {
    /// If `outcome` is a refusal, the first frame shows it.
    pub fn new(state: State, theme: Theme, outcome: Outcome) -> Self {
        let mut app = Self {
            views: state.registry.views.iter().map(|view| (view.new)()).collect(),
            state,
            theme,
            screen: Rect::ZERO,
            clickable: Clickable::default(),
            presented: None,
            drag: None,
            is_typing_astray: false,
            plays_both: false,
            queued: VecDeque::new(),
        };
        app.settle(outcome);
        app
    }

    pub fn handle(&mut self, event: Event) {
        let outcome = self.act_or_queue(event);
        self.settle(outcome);
        while !self.state.is_waiting
            && let Some(input) = self.queued.pop_front()
        {
            let outcome = self.input(input);
            self.settle(outcome);
        }
    }

    fn act_or_queue(&mut self, event: Event) -> Outcome {
        match event {
            // It skips the queue, so that even a disk that hangs cannot keep the user in.
            Event::Input(Input::Key(key)) if Key::of(key).is_among("Ctrl-C") => {
                self.state.effects.push(Effect::Quit);
            }
            Event::Input(input) => self.queued.push_back(input),
            Event::Tick(time) => {
                self.each_playing_replay(|replay| replay.advance(time));
                self.advance_views(time);
            }
            Event::Answered => {}
            Event::JobDone(callback) => {
                self.state.is_waiting = false;
                return callback(&mut self.state);
            }
            Event::Saved(kind) => return self.state.judge_again(kind),
            Event::FileChanged(path) => _ = self.state.changed_files.insert(path),
            Event::Trouble(reason) => return Err(reason),
        }
        Ok(())
    }

    /// The view that a half shows, and the state to draw it from.
    pub fn shown_in(&mut self, half: Kind) -> (&mut dyn AnyView, &mut State) {
        let index = self.state.registry.index_of(self.state.shown[half]);
        (&mut *self.views[index], &mut self.state)
    }

    pub fn focused(&mut self) -> (&mut dyn AnyView, &mut State) {
        self.shown_in(self.state.half())
    }

    /// For the mouse: acts on the focused view, if it is still the `V` that drew the target.
    pub fn with<V: View>(&mut self, act: impl FnOnce(&mut V, &mut State) -> Outcome) -> Outcome {
        let (view, state) = self.focused();
        state.require_prediction()?;
        match (view as &mut dyn Any).downcast_mut() {
            Some(view) => act(view, state),
            None => Ok(()),
        }
    }

    /// The focused view's replay, for a command that moves it.
    pub fn replay(&mut self) -> Result<&mut Replay, NoAnswer> {
        let (view, state) = self.focused();
        state.require_prediction()?;
        require(view.can_seek(), "Each step here is yours to take.")?;
        state.camera.follow();
        view.replay_in(state)
    }

    /// Plays each half that is in sight from its start.
    pub fn play_both(&mut self) {
        self.plays_both = !self.state.is_half_alone();
        for half in Kind::ALL {
            let is_in_sight = self.plays_both || half == self.state.half();
            let (view, state) = self.shown_in(half);
            let can_play =
                view.can_seek() && !state.awaits_prediction() && state.page().error(half).is_none();
            if let Some(replay) = view.replay().filter(|_| is_in_sight && can_play) {
                replay.play_from(0);
            }
        }
        self.state.camera = Default::default();
    }

    /// A step is for looking closely at one half, so the other waits.
    pub fn step_replay(&mut self, by: isize) -> Outcome {
        self.replay()?.step_by(by)?;
        self.each_linked_replay(|replay| if replay.is_playing() { replay.toggle() } else { Ok(()) })
    }

    pub fn toggle_replay(&mut self) -> Outcome {
        let (mut is_playing, mut is_over) = (false, true);
        self.each_linked_replay(|replay| {
            is_playing |= replay.is_playing();
            is_over &= replay.is_over();
            Ok(())
        })?;
        // One that has finished waits for the other.
        let is_due =
            |replay: &Replay| replay.is_playing() == is_playing && (is_over || !replay.is_over());
        self.each_linked_replay(|replay| if is_due(replay) { replay.toggle() } else { Ok(()) })
    }

    /// The focused replay, and the other half's if they were started together.
    fn each_linked_replay(&mut self, mut act: impl FnMut(&mut Replay) -> Outcome) -> Outcome {
        act(self.replay()?)?;
        let plays_both = self.plays_both;
        let (view, state) = self.shown_in(self.state.half().other());
        view.replay_in(state).ok().filter(|_| plays_both).map_or(Ok(()), act)
    }

    pub fn is_animating(&mut self) -> bool {
        let mut is_animating = self.views.iter().any(|view| view.is_moving());
        self.each_playing_replay(|_| is_animating = true);
        is_animating
    }

    pub fn advance_views(&mut self, time: Duration) {
        self.views.iter_mut().for_each(|view| view.advance(time));
    }

    fn each_playing_replay(&mut self, mut visit: impl FnMut(&mut Replay)) {
        for half in Kind::ALL {
            let (view, state) = self.shown_in(half);
            if view.replay().is_some_and(|replay| replay.is_playing())
                && let Ok(replay) = view.replay_in(state)
            {
                visit(replay);
            }
        }
    }
}
