//! Controls the replays of the two halves of the screen, separately or together.

use super::App;
use super::query::NoAnswer;
use super::replay::Replay;
use crate::playground::widgets::{CommandResult, require};
use crate::puzzle::PuzzleKind;

impl App {
    /// Returns the focused view's replay, for a command that moves it. Returns an error if the view
    /// has no replay, or if the user may not control it now.
    pub fn replay(&mut self) -> Result<&mut Replay, NoAnswer> {
        let (view, state) = self.focused();
        state.page_rules().require_prediction()?;
        require(view.can_seek(), "There is no replay to control here.")?;
        state.camera.follow();
        view.replay_mut_in(state)
    }

    /// Starts the focused half's replay from the beginning. The other half's replay starts too,
    /// unless that half is not on the screen, or it still holds the example and the focused half
    /// does not.
    pub fn play_both(&mut self) {
        let page = self.state.page();
        let half = self.state.half();
        let is_wanted = page.is_example(half) || !page.is_example(half.other());
        self.plays_both = is_wanted && !self.state.workspace.place().is_half_alone();
        for half in PuzzleKind::ALL {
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

    /// Moves the focused replay by `by` steps. Stepping is for studying one half closely, so this
    /// pauses the other half's replay if the two were started together.
    pub fn step_replay(&mut self, by: isize) -> CommandResult {
        self.replay()?.step_by(by)?;
        self.each_linked_replay(|replay| if replay.is_playing() { replay.toggle() } else { Ok(()) })
    }

    pub fn toggle_replay(&mut self) -> CommandResult {
        let (mut is_playing, mut is_over) = (false, true);
        self.each_linked_replay(|replay| {
            is_playing |= replay.is_playing();
            is_over &= replay.is_over();
            Ok(())
        })?;
        // A replay that has finished restarts only when the other one has finished too.
        let is_due =
            |replay: &Replay| replay.is_playing() == is_playing && (is_over || !replay.is_over());
        self.each_linked_replay(|replay| if is_due(replay) { replay.toggle() } else { Ok(()) })
    }

    /// Calls `act` on the focused replay, and on the other half's if the two were started together.
    pub(super) fn each_linked_replay(
        &mut self,
        mut act: impl FnMut(&mut Replay) -> CommandResult,
    ) -> CommandResult {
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
        for half in PuzzleKind::ALL {
            let (view, state) = self.shown_in(half);
            if view.replay().is_some_and(|replay| replay.is_playing())
                && let Ok(replay) = view.replay_mut_in(state)
            {
                visit(replay);
            }
        }
    }
}
