//! Builds the plan from the tables, from left to right.
//!
//! At each disc, the table says how many moves remain. For at least one choice of turns for the
//! groups that start there, the choice's cost plus the next table's value equals that number. The
//! cheapest such choice is added to the plan.

use crate::lock::moves::turning;
use crate::lock::window::NeedsWindow;
use crate::lock::{Lock, Move, Rules};

/// One choice of turns for the groups of 1, 2, ... discs that start at one disc.
struct Choice {
    /// The total turn that this choice gives each disc.
    turned: NeedsWindow,
    /// The moves of this choice, written as if they started at the first disc of the lock.
    moves: Vec<Move>,
}

/// All choices, indexed by the need of the disc that they settle, and sorted cheapest first.
pub struct Choices(Vec<Vec<Choice>>);

impl Choices {
    pub fn new(rules: Rules) -> Self {
        let mut by_need: Vec<Vec<Choice>> = (0..rules.base()).map(|_| Vec::new()).collect();
        let span = usize::from(rules.span());
        let mut all: Vec<_> = NeedsWindow::all(rules, span).map(|turns| turns.0).collect();
        // Among choices of equal cost, prefer the one that turns the fewest discs.
        all.sort_by_cached_key(|turns| {
            let cost: u8 = turns.iter().map(|&turn| rules.cost(turn)).sum();
            (cost, turns.iter().rposition(|&turn| turn != 0))
        });
        for turns in all {
            let turned = NeedsWindow(std::array::from_fn(|disc| {
                turns[disc..].iter().sum::<u8>() % rules.base()
            }));
            let moves = (1..=span)
                .rev()
                .flat_map(|group| turning(rules, 0..group, turns[group - 1]))
                .collect();
            by_need[usize::from(turned.0[0])].push(Choice { turned, moves });
        }
        Self(by_need)
    }

    /// Appends to `plan` the moves that start at `disc`. `left` is the number of moves that remain
    /// before them, relative to the minimum of the `next` table. Returns the window at the next
    /// disc, and the value of `next` for that window.
    #[inline]
    pub fn settle(
        &self,
        lock: &Lock,
        disc: usize,
        window: NeedsWindow,
        left: u8,
        next: impl Fn(NeedsWindow) -> u8,
        plan: &mut Vec<Move>,
    ) -> (NeedsWindow, u8) {
        let rules = lock.rules();
        let reach = usize::from(rules.span()) - 1;
        let window = window.with(reach, lock.need(disc + reach));
        for Choice { turned, moves } in &self.0[usize::from(window.0[0])] {
            let rest =
                NeedsWindow(std::array::from_fn(|at| rules.need(turned.0[at], window.0[at])))
                    .advanced();
            let still_left = next(rest);
            if moves.len() as u8 + still_left == left {
                for step in moves {
                    let discs = disc..lock.discs().min(disc + step.last());
                    plan.push(Move::of(discs, step.clicks()));
                }
                return (rest, still_left);
            }
        }
        unreachable!("a table's cell is the minimum over these same choices")
    }
}
