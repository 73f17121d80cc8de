//! The lock as a shortest path.
//!
//! A state is the leftmost unsolved disc and the needs of the `span` discs from there. If that
//! disc is right, the search passes on to the next for free; if not, each move that starts at it
//! costs 1. Moves commute, so every plan can be put in this order. Nor is anything lost by
//! passing a right disc at once: moves that start there and cancel on it can all start one
//! disc later instead.
//!
//! With costs of only 0 and 1, Dijkstra's queue is two lists: the states at this cost, and
//! those at the next. It is exact, but visits up to `base^span` states a disc.

use super::window::NeedsWindow;
use super::{Lock, Move, Rules};
use crate::text::{Error, grouped};

/// One byte each.
const MAX_STATES: usize = 50_000_000;

#[derive(Clone, Copy)]
pub struct Node {
    pub disc: usize,
    pub window: NeedsWindow,
}

impl Node {
    /// Each move that starts at this disc, as the size of its group and its clicks upward.
    /// A disc that is right has none, since it is passed.
    pub fn moves(self, lock: &Lock) -> impl Iterator<Item = (usize, u8)> {
        let rules = lock.rules();
        let longest = usize::from(rules.span()).min(lock.discs() - self.disc);
        let groups = if self.window.0[0] == 0 { 0 } else { longest };
        let turns =
            (1..rules.base()).filter(move |&turn| turn.min(rules.base() - turn) <= rules.clicks());
        (1..=groups).flat_map(move |group| turns.clone().map(move |turn| (group, turn)))
    }
}

/// How a state was first reached: one byte that is enough to walk back.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Predecessor(u8);

impl Predecessor {
    const NOT_YET: Self = Self(0);
    const PASSED: Self = Self(1);

    fn turned(group: usize, clicks: u8) -> Self {
        Self((group as u8) << 4 | clicks)
    }

    /// The group and its clicks upward, unless the state was reached by passing a disc.
    fn turn(self) -> Option<(usize, u8)> {
        (self != Self::PASSED).then_some((usize::from(self.0 >> 4), self.0 & 0xf))
    }
}

struct Predecessors {
    rules: Rules,
    states: Vec<Predecessor>,
}

impl Predecessors {
    fn of(&mut self, state: Node) -> &mut Predecessor {
        let window = state.window.index(self.rules, self.rules.span().into());
        &mut self.states[state.disc * states_a_disc(self.rules) + window]
    }

    fn reach(&mut self, state: Node, how: Predecessor, queue: &mut Vec<Node>) {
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

/// Refuses a lock whose states would not fit in memory.
pub fn check_size(lock: &Lock) -> Result<(), Error> {
    let most = MAX_STATES / states_a_disc(lock.rules());
    if lock.discs() <= most {
        return Ok(());
    }
    Err(Error::new(format!(
        "dijkstra holds at most {} discs under these rules, not {}; the table solver has no such limit",
        grouped(most),
        grouped(lock.discs()),
    )))
}

/// A shortest plan.
pub fn search(lock: &Lock) -> Result<Vec<Move>, Error> {
    watch(lock, |_, _| ())
}

/// The same, while `taken` hears of each state and of the moves that lead to it.
pub fn watch(lock: &Lock, mut taken: impl FnMut(Node, usize)) -> Result<Vec<Move>, Error> {
    check_size(lock)?;
    let rules = lock.rules();
    let span = usize::from(rules.span());
    let states = vec![Predecessor::NOT_YET; lock.discs() * states_a_disc(rules)];
    let mut arrivals = Predecessors { rules, states };
    let mut frontier = Vec::new();
    arrivals.reach(
        Node { disc: 0, window: NeedsWindow::at_start(lock) },
        Predecessor::PASSED,
        &mut frontier,
    );

    let mut cost = 0;
    loop {
        // Free steps first, so that no state is reached by a move that it does not need.
        let mut settled = 0;
        while let Some(&Node { disc, window }) = frontier.get(settled) {
            settled += 1;
            taken(Node { disc, window }, cost);
            if window.0[0] != 0 {
                continue;
            }
            if disc + 1 == lock.discs() {
                return Ok(walk_back(Node { disc, window }, &mut arrivals));
            }
            let window = window.advanced().with(span - 1, lock.need(disc + span));
            arrivals.reach(Node { disc: disc + 1, window }, Predecessor::PASSED, &mut frontier);
        }

        cost += 1;
        for from in std::mem::take(&mut frontier) {
            from.moves(lock).for_each(|(group, turn)| {
                let state = Node { window: from.window.after(rules, group, turn), ..from };
                arrivals.reach(state, Predecessor::turned(group, turn), &mut frontier);
            });
        }
    }
}

fn walk_back(mut state: Node, arrivals: &mut Predecessors) -> Vec<Move> {
    let rules = arrivals.rules;
    let mut plan = Vec::new();
    loop {
        if let Some((group, turn)) = arrivals.of(state).turn() {
            plan.push(Move::of(state.disc..state.disc + group, rules.short_way(turn)));
            state.window = state.window.after(rules, group, rules.need(turn, 0));
        } else if state.disc > 0 {
            let NeedsWindow([first, second, third, _]) = state.window;
            state = Node { disc: state.disc - 1, window: NeedsWindow([0, first, second, third]) };
        } else {
            plan.reverse();
            return plan;
        }
    }
}
