//! A lock part of the way through the replay of a plan.

use std::ops::Range;

use crate::lock::{Lock, Move};
use crate::playground::app::{App, Replay};
use crate::playground::widgets::bars::Bars;
use crate::playground::widgets::diagram::LockDiagram;

pub struct ReplayedLock {
    pub now: Lock,
    made: usize,
    is_over: bool,
    current: Option<usize>,
    /// The discs of the current move.
    selected: Range<usize>,
    /// Those of the move last made, which stay in sight at the end.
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
            // The finished plan is worth seeing in its colours.
            made: if replay.is_over() { 0 } else { made },
            is_over: replay.is_over(),
            current,
            latest: replay.current().map(|index| plan[index].discs()),
            selected: current.map_or(0..0, |index| plan[index].discs()),
        }
    }

    pub fn bars<'a>(&self, name: &'a str, plan: &'a [Move]) -> Bars<'a> {
        Bars { name, plan, made: self.made, current: self.current, ..Bars::default() }
    }

    /// The replayed plan comes first among `plans`, and a click on one of its bars goes there.
    pub fn diagram<'a>(&'a self, plans: &'a [Bars<'a>]) -> LockDiagram<'a, App> {
        let mut diagram = LockDiagram::of(&self.now, plans, self.selected.clone());
        diagram.opens = plans.len() == 1 && !self.is_over;
        diagram.follow = self.latest.clone();
        diagram.on_bar = Some(|app: &mut App, index| app.replay()?.go_to(index + 1));
        diagram
    }
}
