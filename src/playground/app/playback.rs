//! Running the replays of the two halves, alone or together.

use super::App;
use super::query::NoAnswer;
use super::replay::Replay;
use crate::playground::widgets::{Outcome, require};
use crate::puzzle::Kind;

impl App {
    /// The focused view's replay, for a command that moves it.
    pub fn replay(&mut self) -> Result<&mut Replay, NoAnswer> {
        let (view, state) = self.focused();
        state.page_rules().require_prediction()?;
        require(view.can_seek(), "There is no replay to control here.")?;
        state.camera.follow();
        view.replay_mut_in(state)
    }

    /// Plays the focused puzzle and the one beside it, unless only that one is still the example.
    pub fn play_both(&mut self) {
        let page = self.state.page();
        let half = self.state.half();
        let is_wanted = page.is_example(half) || !page.is_example(half.other());
        self.plays_both = is_wanted && !self.state.workspace.place().is_half_alone();
        for half in Kind::ALL {
            let is_in_sight = self.plays_both || half == self.state.half();
            let (view, state) = self.shown_in(half);
            let can_play = view.can_seek()
                && !state.page_rules().awaits_prediction()
                && state.page().error(half).is_none();
            if is_in_sight
                && can_play
                && let Some(replay) = view.replay_mut()
            {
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
    pub(super) fn each_linked_replay(
        &mut self,
        mut act: impl FnMut(&mut Replay) -> Outcome,
    ) -> Outcome {
        act(self.replay()?)?;
        let plays_both = self.plays_both;
        let (view, state) = self.shown_in(self.state.half().other());
        match view.replay_mut_in(state) {
            Ok(replay) if plays_both => act(replay),
            _ => Ok(()),
        }
    }

    pub fn is_animating(&mut self) -> bool {
        let mut is_animating = false;
        self.each_playing_replay(|_| is_animating = true);
        is_animating
    }

    pub(super) fn each_playing_replay(&mut self, mut visit: impl FnMut(&mut Replay)) {
        for half in Kind::ALL {
            let (view, state) = self.shown_in(half);
            if view.replay().is_some_and(|replay| replay.is_playing())
                && let Ok(replay) = view.replay_mut_in(state)
            {
                visit(replay);
            }
        }
    }
}
