//! Reads the plan off the tables, from left to right.
//!
//! At each disc the table says how many moves remain. Some way of turning the groups that start
//! there costs exactly that, less what the next table says; the cheapest such way is taken.

use crate::lock::moves::turning;
use crate::lock::window::Window;
use crate::lock::{Lock, Move, Rules};

/// What is known at one disc.
pub struct Stage<'a> {
    pub disc: usize,
    pub table: &'a [u8],
    /// The minimum that was taken out of `table`.
    pub added: u8,
    pub next: &'a [u8],
}

/// The net turns of the groups of 1, 2, ... discs that start at one disc.
struct Choice {
    turns: [u8; 4],
    cost: u8,
}

/// For each need of a disc, every choice that meets it, cheapest first.
pub struct Choices(Vec<Vec<Choice>>);

impl Choices {
    pub fn new(rules: Rules) -> Self {
        let mut by_need: Vec<Vec<Choice>> = (0..rules.base()).map(|_| Vec::new()).collect();
        for Window(turns) in Window::all(rules, rules.span().into()) {
            let need = turns.iter().sum::<u8>() % rules.base();
            let cost = turns.iter().map(|&turn| rules.cost(turn)).sum();
            by_need[usize::from(need)].push(Choice { turns, cost });
        }
        for choices in &mut by_need {
            // Among equals, disturb the fewest discs.
            choices.sort_by_key(|choice| {
                (
                    choice.cost,
                    choice.turns.iter().rposition(|&turn| turn != 0),
                )
            });
        }
        Self(by_need)
    }

    /// Adds the moves that start at this stage's disc, and returns the window at the next.
    pub fn settle(
        &self,
        lock: &Lock,
        stage: &Stage,
        window: Window,
        plan: &mut Vec<Move>,
    ) -> Window {
        let rules = lock.rules();
        let span = usize::from(rules.span());
        let window = window.with(span - 1, lock.need(stage.disc + span - 1));
        let remaining = stage.table[window.index(rules, span - 1)] + stage.added;
        for choice in &self.0[usize::from(window.0[0])] {
            let turned = (1..=span).fold(window, |window, group| {
                window.after(rules, group, choice.turns[group - 1])
            });
            let rest = turned.advanced();
            if choice.cost + stage.next[rest.index(rules, span - 1)] == remaining {
                for group in (1..=span).rev() {
                    let discs = stage.disc..lock.discs().min(stage.disc + group);
                    plan.extend(turning(rules, discs, choice.turns[group - 1]));
                }
                return rest;
            }
        }
        unreachable!("a table's cell is the minimum over these same choices")
    }
}
