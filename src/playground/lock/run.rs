//! The recursion, left to run with its memo.
//!
//! It first goes all the way down. Any one call's ways lead to every call of the next depth, so each
//! depth's calls then return one after another, under the first call of the depth above. Any step
//! can therefore be worked out from its number, however long the lock.

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::call::{Call, depth};
use super::outline::AS_CODE;
use super::staircase::{MOST_STAIRS, Stair, Staircase};
use super::{calls, plans, tables};
use crate::lock::Lock;
use crate::lock::recurrence::every;
use crate::playground::app::{Command, NoAnswer, Pen, Replay, State, View, ViewInfo, replay};
use crate::playground::widgets::Cut;
use crate::playground::widgets::theme::{CHANGED, FAINT, STRONG};
use crate::playground::work::ViewId;
use crate::text::{grouped, joined, window};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::FILL,
    keys: "",
    about: "let it run, and watch its memo fill",
    shared_commands: &[&[TAKE_OVER, AS_CODE], replay::COMMANDS],
    new: |_| Box::new(Execution::default()),
    ..calls::VIEW
};

const TAKE_OVER: Command = Command::new("take over", "Enter Up Down", "walk the calls by hand")
    .footer("Enter by hand")
    .when(|state| state.brief().require_view(ViewId::CALLS))
    .runs(|app| app.state.desk.show(ViewId::CALLS));

#[derive(Default)]
struct Execution {
    /// A step goes down to a new call, or returns from one.
    replay: Replay,
}

/// How far the program has got.
#[derive(Debug, PartialEq)]
struct Reached {
    /// How many discs are settled in the last call that was made.
    settled: usize,
    /// How many calls with so many settled have returned. All those with more have.
    returned: usize,
}

/// How many different calls have so many discs settled.
fn width(lock: &Lock, settled: usize) -> usize {
    settled.checked_sub(1).map_or(1, |above| Call::untouched(lock, above).way_count(lock))
}

/// How many have more than so many settled. Only the deepest can be fewer than the rest.
fn calls_below(lock: &Lock, settled: usize) -> usize {
    (depth(lock) - settled)
        .checked_sub(1)
        .map_or(0, |between| between * width(lock, 1) + width(lock, depth(lock)))
}

impl Reached {
    fn after(lock: &Lock, steps: usize) -> Self {
        let Some(returns @ 1..) = steps.checked_sub(depth(lock) - 1) else {
            return Self { settled: steps + 1, returned: 0 };
        };
        let above_deepest = returns.saturating_sub(width(lock, depth(lock)));
        let settled = depth(lock) - above_deepest.div_ceil(width(lock, 1));
        Self { settled, returned: returns - calls_below(lock, settled) }
    }

    fn stored(&self, lock: &Lock) -> usize {
        if self.returned == 0 { 0 } else { calls_below(lock, self.settled) + self.returned }
    }

    /// The first call of each depth works out all the calls that it makes, and the others look theirs up.
    fn looked_up(&self, lock: &Lock) -> u64 {
        let by = |settled: usize, calls: usize| {
            if settled < depth(lock) {
                (calls.saturating_sub(1) * width(lock, settled + 1)) as u64
            } else {
                0
            }
        };
        let deeper =
            if self.returned == 0 { 0 } else { depth(lock).saturating_sub(self.settled + 1) };
        let full = |settled| by(settled, width(lock, 1));
        let by_deeper = deeper
            .checked_sub(1)
            .map_or(0, |between| between as u64 * full(self.settled + 1) + full(depth(lock) - 1));
        by_deeper + by(self.settled, self.returned)
    }

    /// How many calls would have returned by now with no memo, in words, since it may be vast.
    fn without_memo(&self, lock: &Lock) -> String {
        let mut calls = 1;
        if self.returned == 0 {
            return "none".to_owned();
        }
        for settled in (self.settled..depth(lock)).rev() {
            if calls > 1_000_000_000_u64 || width(lock, 1) == 1 {
                let levels = settled + 1 - self.settled;
                if width(lock, 1) == 1 {
                    return grouped(levels + 1);
                }
                let digits = (calls as f64 * self.returned as f64).log10()
                    + levels as f64 * (width(lock, 1) as f64).log10();
                return format!("over 10^{}", digits as usize);
            }
            calls = 1 + calls * width(lock, settled + 1) as u64;
        }
        grouped((calls * self.returned as u64) as usize)
    }
}

impl View for Execution {
    fn draw(&self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let (lock, tables) = (&state.lock().puzzle, tables(state)?);
        let progress = Reached::after(lock, self.replay_in(state)?.step());
        let Reached { settled, returned } = progress;
        let mut stairs = Vec::new();
        let mut call = Call::untouched(lock, 0);
        for above in settled.saturating_sub(MOST_STAIRS)..settled {
            let caller = Call::untouched(lock, above);
            let nth = if above + 1 == settled { returned.saturating_sub(1) } else { 0 };
            let way = caller.way(lock, &every(caller.groups(lock), lock.rules().base())[nth]);
            call = caller.after(&way);
            stairs.push(Stair { call: caller, answer: None, way: Some(way) });
        }
        let lowest = stairs.len().saturating_sub(1);
        if settled == 0 {
            stairs = Stair::winners(call, lock, &tables, &plans(state)?.best);
        } else {
            stairs.push(Stair {
                answer: (returned > 0).then(|| call.answer(&tables)),
                call,
                way: None,
            });
        }

        area.keep_middle(120, 40);
        area.skip_row_if_over(14);
        let sum = format!(
            "{} calls worked out, and {} answered from the memo. With no memo, it would have worked out {}.",
            grouped(progress.stored(lock)),
            grouped(progress.looked_up(lock) as usize),
            progress.without_memo(lock)
        );
        pen.say_below(
            &mut area,
            2,
            if self.replay.is_at_start() {
                "`Space` lets the program run, with a memo."
            } else {
                &sum
            },
            STRONG,
        );
        let depths =
            window(depth(lock) + 1, usize::from(area.width).saturating_sub(16) / 7, settled);
        let stored = |at: usize| match at.cmp(&settled) {
            Ordering::Equal => returned,
            Ordering::Greater if returned > 0 => width(lock, at),
            _ => 0,
        };
        // A question's box covers the bottom rows, and may ask about these.
        let mut table = area.cut_top(3);
        pen.clipped(
            table.cut_top(1),
            &format!("d            {}", joined(depths.clone().map(|at| format!("{at:>7}")), "")),
            FAINT,
        );
        pen.clipped(
            table.cut_top(1),
            &format!("calls in memo{}", joined(depths.map(|at| format!("{:>7}", stored(at))), "")),
            CHANGED,
        );
        Staircase {
            stairs,
            lowest,
            remark: if returned > 0 && settled > 0 { "stored" } else { "" },
            ..Staircase::default()
        }
        .paint(pen, &mut area, lock);
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        tables(state)?;
        let lock = &state.lock().puzzle;
        Ok(depth(lock) + calls_below(lock, 0))
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::lock::recurrence;
    use crate::lock::{Lock, Rules};
    use crate::puzzle::generate::LockShape;

    /// The program itself. Returns the calls that it would take with no memo.
    fn run(
        lock: &Lock,
        call: Call,
        memo: &mut Vec<(Call, usize)>,
        look_ups: &mut u64,
        seen: &mut Vec<(usize, usize, u64)>,
    ) -> usize {
        if let Some((_, calls)) = memo.iter().find(|(known, _)| *known == call) {
            *look_ups += 1;
            return *calls;
        }
        let mut calls = 1;
        if call.settled < depth(lock) {
            for way in recurrence::ways(lock, call.settled, &call.needs) {
                calls += run(lock, call.after(&way), memo, look_ups, seen);
            }
        }
        memo.push((call.clone(), calls));
        seen.push((call.settled, memo.len(), *look_ups));
        calls
    }

    #[test]
    fn every_step_is_where_the_program_itself_would_be() {
        for (span, base, discs) in (1..=4)
            .flat_map(|span| [2, 3].map(|base| (span, base)))
            .flat_map(|(span, base)| (1..8).map(move |discs| (span, base, discs)))
        {
            let lock =
                LockShape::Random.generate(discs, Rules::new(span, 1, base).unwrap(), 1).unwrap();
            let mut seen = Vec::new();
            let calls = run(&lock, Call::untouched(&lock, 0), &mut Vec::new(), &mut 0, &mut seen);
            assert_eq!(seen.len(), calls_below(&lock, 0) + 1);
            let last = depth(&lock) + seen.len() - 1;
            for (step, expected) in (depth(&lock)..).zip(seen) {
                let progress = Reached::after(&lock, step);
                assert_eq!(
                    (progress.settled, progress.stored(&lock), progress.looked_up(&lock)),
                    expected,
                    "{lock:?} at {step}"
                );
            }
            assert_eq!(Reached::after(&lock, last).without_memo(&lock), grouped(calls), "{lock:?}");
        }
    }
}
