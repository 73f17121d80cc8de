//! Works out what a lock looks like while a plan is being replayed on it.

use std::ops::Range;

use crate::lock::{Lock, Move};
use crate::playground::app::{App, Replay};
use crate::playground::widgets::bars::PlanBars;
use crate::playground::widgets::diagram::LockDiagram;

/// A lock at one moment in the replay of a plan, with the move and the discs to highlight.
pub struct ReplayedLock {
    pub now: Lock,
    made: usize,
    is_over: bool,
    current: Option<usize>,
    /// The discs that the current move turns. The range is empty if there is no current move.
    selected: Range<usize>,
    /// The discs of the most recent move. Unlike `selected`, this is still set when the replay is
    /// over, so that these discs stay on the screen.
    latest: Option<Range<usize>>,
}

impl ReplayedLock {
    pub fn of(lock: &Lock, plan: &[Move], replay: &Replay) -> Self {
        let made = replay.step();
        let mut now = lock.after(&plan[..made]);
        if let Some(next) = plan.get(made) {
            let clicks = f64::from(next.clicks()) * replay.motion();
            now.turn(Move::of(next.discs(), clicks.round() as i8));
        }
        let current = if replay.is_over() { None } else { replay.current() };
        Self {
            now,
            // Moves that have been made are drawn faintly. When the replay is over, no move counts
            // as made, so that the finished plan is shown in colour.
            made: if replay.is_over() { 0 } else { made },
            is_over: replay.is_over(),
            current,
            latest: replay.current().map(|index| plan[index].discs()),
            selected: current.map_or(0..0, |index| plan[index].discs()),
        }
    }

    pub fn bars<'a>(&self, name: &'a str, plan: &'a [Move]) -> PlanBars<'a> {
        PlanBars { name, plan, made: self.made, current: self.current, ..PlanBars::default() }
    }

    /// Returns a diagram of the lock with `plans` drawn as bars below it. The plan that is being
    /// replayed must be the first of `plans`. A click on one of its bars makes the replay jump to
    /// just after that move.
    pub fn diagram<'a>(&'a self, plans: &'a [PlanBars<'a>]) -> LockDiagram<'a, App> {
        let mut diagram = LockDiagram::of(&self.now, plans, self.selected.clone());
        diagram.opens = plans.len() == 1 && !self.is_over;
        diagram.follow = self.latest.clone();
        diagram.on_bar = Some(|app: &mut App, index| app.replay()?.go_to(index + 1));
        diagram
    }
}
