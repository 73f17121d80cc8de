//! Solves the lock as a shortest-path problem, with Dijkstra's algorithm.
//!
//! A state is the leftmost unsolved disc and the needs of the `span` discs from there. If that disc
//! is already correct, the search advances to the next disc at no cost. Otherwise it tries each
//! move that starts at that disc, at a cost of 1. The order of the moves does not matter, so every
//! plan can be put in this order. It is safe to skip a correct disc immediately: moves that start
//! at it and cancel out on it can all start one disc later instead.
//!
//! Every step costs 0 or 1, so the priority queue is just two lists: the states at the current
//! cost, and the states at the next cost. The search is exact, but visits up to `base^span` states
//! for each disc.

use super::window::NeedsWindow;
use super::{Lock, Move, Rules};
use crate::text::{Error, with_commas};

/// The maximum number of states in a search. Each state takes one byte of memory.
const MAX_STATES: usize = 50_000_000;

/// A state of the search: the leftmost unsolved disc, and the needs of the discs from there.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub disc: usize,
    pub window: NeedsWindow,
}

impl SearchNode {
    /// Returns each move that starts at this disc, as the size of its group and its clicks upward.
    /// Returns no moves if the disc is already correct, because the search skips such a disc.
    pub fn moves(self, lock: &Lock) -> impl Iterator<Item = (usize, u8)> {
        let rules = lock.rules();
        let longest = usize::from(rules.span()).min(lock.discs() - self.disc);
        let groups = if self.window.0[0] == 0 { 0 } else { longest };
        let turns =
            (1..rules.base()).filter(move |&turn| turn.min(rules.base() - turn) <= rules.clicks());
        (1..=groups).flat_map(move |group| turns.clone().map(move |turn| (group, turn)))
    }
}

/// The step that first reached a state, packed into one byte. The plan is rebuilt from these.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Predecessor(u8);

impl Predecessor {
    const NOT_YET: Self = Self(0);
    const PASSED: Self = Self(1);

    fn turned(group: usize, clicks: u8) -> Self {
        Self((group as u8) << 4 | clicks)
    }

    /// Returns the move's group size and clicks upward, or `None` if the state was reached by
    /// skipping a correct disc.
    fn turn(self) -> Option<(usize, u8)> {
        (self != Self::PASSED).then_some((usize::from(self.0 >> 4), self.0 & 0xf))
    }
}

/// The [`Predecessor`] of every possible state.
struct Predecessors {
    rules: Rules,
    states: Vec<Predecessor>,
}

impl Predecessors {
    fn of(&mut self, state: SearchNode) -> &mut Predecessor {
        let window = state.window.index(self.rules, self.rules.span().into());
        &mut self.states[state.disc * states_a_disc(self.rules) + window]
    }

    fn reach(&mut self, state: SearchNode, how: Predecessor, queue: &mut Vec<SearchNode>) {
        let arrival = self.of(state);
        if *arrival == Predecessor::NOT_YET {
            *arrival = how;
            queue.push(state);
        }
    }
}

pub fn states_a_disc(rules: Rules) -> usize {
    usize::from(rules.base()).pow(rules.span().into())
}

/// Returns an error if the lock has too many states for the search to hold in memory.
pub fn check_size(lock: &Lock) -> Result<(), Error> {
    let most = MAX_STATES / states_a_disc(lock.rules());
    if lock.discs() <= most {
        return Ok(());
    }
    Err(Error::new(format!(
        "dijkstra holds at most {} discs under these rules, not {}; the table solver has no such limit",
        with_commas(most),
        with_commas(lock.discs()),
    )))
}

/// Returns a shortest plan, or an error if the lock is too large for this search.
pub fn search(lock: &Lock) -> Result<Vec<Move>, Error> {
    watch(lock, |_, _| ())
}

/// Works like [`search`], and also calls `taken` with each state that leaves the queue and the
/// number of moves needed to reach that state.
pub fn watch(lock: &Lock, mut taken: impl FnMut(SearchNode, usize)) -> Result<Vec<Move>, Error> {
    check_size(lock)?;
    let rules = lock.rules();
    let span = usize::from(rules.span());
    let states = vec![Predecessor::NOT_YET; lock.discs() * states_a_disc(rules)];
    let mut arrivals = Predecessors { rules, states };
    let mut frontier = Vec::new();
    arrivals.reach(
        SearchNode { disc: 0, window: NeedsWindow::at_start(lock) },
        Predecessor::PASSED,
        &mut frontier,
    );

    let mut cost = 0;
    loop {
        // Take the steps that cost 0 first, so that no state is recorded with more moves than it
        // needs.
        let mut settled = 0;
        while let Some(&SearchNode { disc, window }) = frontier.get(settled) {
            settled += 1;
            taken(SearchNode { disc, window }, cost);
            if window.0[0] != 0 {
                continue;
            }
            if disc + 1 == lock.discs() {
                return Ok(walk_back(SearchNode { disc, window }, &mut arrivals));
            }
            let window = window.advanced().with(span - 1, lock.need(disc + span));
            arrivals.reach(
                SearchNode { disc: disc + 1, window },
                Predecessor::PASSED,
                &mut frontier,
            );
        }

        cost += 1;
        for from in std::mem::take(&mut frontier) {
            from.moves(lock).for_each(|(group, turn)| {
                let state = SearchNode { window: from.window.after(rules, group, turn), ..from };
                arrivals.reach(state, Predecessor::turned(group, turn), &mut frontier);
            });
        }
    }
}

fn walk_back(mut state: SearchNode, arrivals: &mut Predecessors) -> Vec<Move> {
    let rules = arrivals.rules;
    let mut plan = Vec::new();
    loop {
        if let Some((group, turn)) = arrivals.of(state).turn() {
            plan.push(Move::of(state.disc..state.disc + group, rules.short_way(turn)));
            state.window = state.window.after(rules, group, rules.need(turn, 0));
        } else if state.disc > 0 {
            let NeedsWindow([first, second, third, _]) = state.window;
            state =
                SearchNode { disc: state.disc - 1, window: NeedsWindow([0, first, second, third]) };
        } else {
            plan.reverse();
            return plan;
        }
    }
}
