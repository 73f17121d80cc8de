//! A beginning settles the first discs: the player picks each group's turn, and each disc's own turn follows.

use std::ops::Range;

use ratatui::layout::Rect;

use super::choices::part;
use super::state_discs;
use crate::draw::bars::signed;
use crate::lock::{Lock, Move};
use crate::playground::app::{Pen, State};
use crate::playground::widgets::bars::{Bars, Stave};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG};
use crate::playground::widgets::{Cut, Sentence};
use crate::text::{count, joined};

/// Enough for all that two settled discs can reach.
const DISCS_SHOWN: usize = 6;

/// The groups of two or more discs that start at one of the first `settled`.
pub fn free_groups(lock: &Lock, settled: usize) -> Vec<Range<usize>> {
    let span = usize::from(lock.rules().span());
    let starting_at =
        |disc: usize| (disc + 2..=lock.discs().min(disc + span)).map(move |end| disc..end);
    (0..settled).flat_map(starting_at).collect()
}

/// The net turn that was played by hand on each of the [`free_groups`].
pub fn played_turns(state: &State, settled: usize) -> Vec<u8> {
    let lock = &state.lock().puzzle;
    let played = |group: Range<usize>| {
        let moves = state.lock().moves.iter().filter(|step| step.discs() == group);
        moves.fold(0, |turn, step| lock.rules().turned(turn, step.clicks()))
    };
    free_groups(lock, settled).into_iter().map(played).collect()
}

/// `a` for a pair, `b` for three discs and `c` for four.
pub fn letter(group: &Range<usize>) -> char {
    ['a', 'b', 'c'][group.len() - 2]
}

/// How much of a beginning shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Bars,
    /// The bars, and the needs that they leave.
    Needs,
    /// Those, and the fewest moves for what is left.
    Rest(usize),
}

pub struct Beginning {
    /// The left end of the lock, before and after.
    before: Lock,
    pub after: Lock,
    settled: usize,
    /// Each group with its net turn, lone discs included.
    bars: Vec<(Range<usize>, u8)>,
}

impl Beginning {
    /// `turns` are those of the [`free_groups`].
    pub fn of(lock: &Lock, settled: usize, turns: &[u8]) -> Self {
        let before = part(lock, 0, DISCS_SHOWN).unwrap_or_else(|| lock.clone());
        let free: Vec<_> =
            free_groups(lock, settled).into_iter().zip(turns.iter().copied()).collect();
        let mut beginning = Self { after: before.clone(), before, settled, bars: Vec::new() };
        for disc in 0..settled {
            for (group, turn) in free.iter().filter(|(group, _)| group.start == disc) {
                beginning.turn(group.clone(), *turn);
            }
            beginning.turn(disc..disc + 1, beginning.after.need(disc));
        }
        beginning
    }

    /// The way in which the moves played by hand settle the first disc, if any were played.
    pub fn played(state: &State) -> Option<Self> {
        let has_moves = !state.lock().moves.is_empty();
        has_moves.then(|| Self::of(&state.lock().puzzle, 1, &played_turns(state, 1)))
    }

    fn turn(&mut self, group: Range<usize>, turn: u8) {
        self.after.turn(Move::of(group.clone(), self.after.rules().short_way(turn)));
        self.bars.push((group, turn));
    }

    pub fn moves(&self) -> usize {
        self.bars.iter().map(|&(_, turn)| usize::from(self.after.rules().cost(turn))).sum()
    }

    /// The needs that it may have changed, and has not settled.
    pub fn job(&self) -> Vec<u8> {
        self.after.needs(state_discs(&self.after, self.settled))
    }

    /// Paints it at the top of `area`, and returns the rows that are left.
    pub fn paint(
        &self,
        pen: &mut Pen,
        area: Rect,
        chosen: Option<&Range<usize>>,
        detail: Detail,
    ) -> Rect {
        let rules = self.before.rules();
        let plan: Vec<_> = self
            .bars
            .iter()
            .map(|(group, turn)| Move::of(group.clone(), rules.short_way(*turn)))
            .collect();
        let note = |(group, turn): &(Range<usize>, u8)| {
            (self.name(group), count(rules.cost(*turn).into(), "move"))
        };
        let notes: Vec<_> = self.bars.iter().map(note).collect();
        let current = self.bars.iter().position(|(group, _)| Some(group) == chosen);
        let bars = Bars { plan: &plan, current, ..Bars::default() };

        let need = |disc| match disc < self.settled {
            true => Sentence::new("=", RIGHT),
            false => Sentence::new(signed(&self.after, self.after.need(disc), "0"), STRONG),
        };
        let left: Vec<_> = (0..self.before.discs()).map(need).collect();
        // Blank cells keep the row, so that nothing moves when it is revealed.
        let blank = vec![Sentence::default(); left.len()];
        let left = if detail == Detail::Bars { &blank } else { &left };
        let stave = Stave { discs: 0..left.len(), pitch: 9 };
        let mut rest = area;
        rest.keep_middle(stave.column(left.len()) + 10, area.height.into());
        for (name, is_need) in [("disc", false), ("need", true)] {
            let row = rest.cut_top(1);
            pen.put(row, 0, 0, name, FAINT);
            for disc in stave.discs.clone() {
                let text = if is_need {
                    signed(&self.before, self.before.need(disc), "=")
                } else {
                    (disc + 1).to_string()
                };
                stave.put(pen, row, disc, &text, PLAIN);
            }
        }
        for (index, (name, remark)) in notes.iter().enumerate() {
            let row = rest.cut_top(1);
            pen.put(row, 0, 0, name, FAINT);
            pen.put(row, stave.column(left.len()) + 2, 0, remark, PLAIN);
            bars.draw_bar(pen, row, &stave, index);
        }
        let row = rest.cut_top(1);
        pen.put(row, 0, 0, "left", FAINT);
        for (disc, Sentence { text, style }) in left.iter().enumerate() {
            stave.put(pen, row, disc, text, *style);
        }

        let row = rest.cut_top(1);
        let pitch = stave.column(1) - stave.column(0);
        let has_room = "need".len() + self.taken_from(1).len() <= pitch;
        for disc in (1..left.len()).filter(|_| detail != Detail::Bars && self.settled == 1) {
            let taken = self.taken_from(disc);
            let formula =
                if has_room && !taken.is_empty() { format!("need{taken}") } else { taken };
            pen.put(row, stave.middle(disc).saturating_sub(formula.len() / 2), 0, &formula, FAINT);
        }
        if let Detail::Rest(moves) = detail {
            let row = Rect { y: row.y.saturating_sub(1), ..row };
            pen.put(row, stave.column(left.len()) + 2, 0, &format!("{moves} more"), PLAIN);
        }
        Rect { x: area.x, width: area.width, ..rest }
    }

    fn name(&self, group: &Range<usize>) -> String {
        match group.len() {
            1 => "alone".to_owned(),
            _ if self.settled == 1 => letter(group).to_string(),
            _ => Move::of(group.clone(), 1).group(),
        }
    }

    /// The turns that came off a disc's need, as `-a-b`. Letters name the first disc's groups only.
    fn taken_from(&self, disc: usize) -> String {
        let over = self.bars.iter().filter(|(group, _)| group.len() > 1 && group.contains(&disc));
        joined(over.map(|(group, _)| format!("-{}", letter(group))), "")
    }
}
