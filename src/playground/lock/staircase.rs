//! Calls as a staircase under the lock. A row is a call, with the needs that it was given,
//! and the bars below it are the way that it is trying.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::call::{Call, TURNS, depth, parameters};
use crate::draw::bars::signed;
use crate::lock::recurrence::Way;
use crate::lock::tables::Tables;
use crate::lock::{Lock, Move};
use crate::playground::app::{App, Pen};
use crate::playground::widgets::bars::{Bars, LABELS, Stave};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG};
use crate::playground::widgets::{Cut, Gesture, Outcome};
use crate::text::count;

/// The columns for a call's name, and for the sum at the right.
const NAMES: usize = 21;
const SUMS: usize = 16;

/// No screen has room for more calls above or below the lowest.
pub(super) const MOST_STAIRS: usize = 12;

pub struct Stair {
    pub call: Call,
    /// Once it has returned.
    pub answer: Option<usize>,
    pub way: Option<Way>,
}

impl Stair {
    /// A call that has returned, with the way that won, and so on down.
    pub fn winners(mut call: Call, lock: &Lock, tables: &Tables, plan: &[Move]) -> Vec<Self> {
        let mut stairs = Vec::new();
        while call.settled < depth(lock) && stairs.len() < MOST_STAIRS {
            let way = call.best_way(lock, tables, plan);
            let next = call.after(&way);
            stairs.push(Self {
                answer: Some(call.answer(tables)),
                call: std::mem::replace(&mut call, next),
                way: Some(way),
            });
        }
        stairs.push(Self { answer: Some(call.answer(tables)), call, way: None });
        stairs
    }
}

#[derive(Default)]
pub struct Staircase {
    /// Each but the first is the call that the one above makes. The top ones may be left out.
    pub stairs: Vec<Stair>,
    /// The index of the call that is being worked on. It shows every bar, even those that do not turn.
    pub lowest: usize,
    /// The index of its bar that the keys turn, among the groups of two or more.
    pub chosen: Option<usize>,
    /// The rows are `need` and `left`, for a learner who has not yet met calls.
    pub is_plain: bool,
    /// Beside the last call.
    pub remark: &'static str,
    /// Hears of a gesture on the lowest call's bar with this index.
    pub on_bar: Option<fn(&mut App, usize, Gesture) -> Outcome>,
}

impl Staircase {
    /// The first way of a plan, and what it leaves.
    pub fn of_first_way(lock: &Lock, plan: &[Move]) -> Self {
        let call = Call::untouched(lock, 0);
        let way = call.way_in(lock, plan);
        let left = Stair { call: call.after(&way), answer: None, way: None };
        Self {
            stairs: vec![Stair { call, answer: None, way: Some(way) }, left],
            is_plain: true,
            ..Self::default()
        }
    }

    /// Takes its rows off the top of `area`.
    pub fn paint(&self, pen: &mut Pen, area: &mut Rect, lock: &Lock) {
        let Some(last) = self.stairs.last() else { return };
        let names = if self.is_plain {
            LABELS
        } else {
            NAMES
                + last.call.settled.to_string().len()
                + 4 * last.call.needs.len().saturating_sub(2)
        };
        let room = usize::from(area.width).saturating_sub(names + SUMS);
        let pitch = (room / lock.discs()).clamp(5, 9);
        let shown = self.shown(usize::from(area.height).saturating_sub(1), room / pitch, lock);
        let first = self.stairs[shown.start].call.settled;
        // Each call has the disc that its bars start on, even if a narrow screen clips it.
        let discs = (room / pitch).max(shown.len());
        let stave = Stave { discs: first..lock.discs().min(first + discs), pitch };
        let margin = room.saturating_sub(stave.discs.len() * pitch) / 2;

        // Returns the row for the discs, whose own labels lie under the end of the name.
        let mut next_row = |pen: &mut Pen, name: &str, style: Style| {
            let mut row = area.cut_top(1);
            row.cut_left(margin);
            pen.put(row, 0, 0, name, style);
            row.cut_left(names - LABELS);
            row
        };
        let head = if self.is_plain {
            "disc".to_owned()
        } else {
            format!("{:1$}disc", format!("best({})", parameters(lock.rules())), names - 5)
        };
        let row = next_row(pen, &head, FAINT);
        for disc in stave.discs.clone().step_by(if stave.discs.end < 10_000 { 1 } else { 2 }) {
            stave.put(pen, row, disc, &(disc + 1).to_string(), FAINT);
        }

        let at_right = stave.column(stave.discs.end) + 2;
        for index in shown {
            let Stair { call, answer, way } = &self.stairs[index];
            let style = match answer {
                Some(_) => RIGHT,
                None if index == self.lowest => STRONG,
                None => PLAIN,
            };
            let name = match answer {
                _ if self.is_plain => if index == 0 { "need" } else { "left" }.to_owned(),
                Some(answer) => format!("{} = {answer}", call.name(lock)),
                None => call.name(lock),
            };
            let row = next_row(pen, &name, style);
            for disc in call.settled..stave.discs.end {
                stave.put(pen, row, disc, &signed(lock, call.need(lock, disc), "="), style);
            }
            let Some(way) = way else {
                let takes = answer.map(|answer| format!("takes {}", count(answer, "move")));
                pen.put(
                    row,
                    at_right,
                    0,
                    &if self.is_plain { takes.unwrap_or_default() } else { self.remark.to_owned() },
                    RIGHT,
                );
                continue;
            };

            let rest = self
                .stairs
                .get(index + 1)
                .and_then(|next| next.answer)
                .map_or("?".to_owned(), |rest| rest.to_string());
            let groups = self.groups(index);
            for (nth, &extra) in groups.iter().enumerate() {
                let name = if extra == 0 { "alone" } else { TURNS[extra - 1] };
                let row = next_row(pen, &format!("{name:>0$}", names - 1), FAINT);
                let plan = [Move::of(
                    call.settled..call.settled + extra + 1,
                    lock.rules().short_way(way.turns[extra]),
                )];
                let is_chosen =
                    index == self.lowest && self.chosen.is_some_and(|chosen| chosen + 1 == extra);
                let place =
                    Bars { plan: &plan, current: is_chosen.then_some(0), ..Bars::default() }
                        .draw_bar(pen, row, &stave, 0);
                if index == self.lowest
                    && extra > 0
                    && let Some(on_bar) = self.on_bar
                {
                    pen.on(place, move |app, gesture| on_bar(app, extra - 1, gesture));
                }
                if self.is_plain {
                    pen.put(
                        row,
                        at_right,
                        0,
                        &count(lock.rules().cost(way.turns[extra]).into(), "move"),
                        PLAIN,
                    );
                } else if nth + 1 == groups.len() {
                    pen.put(
                        row,
                        at_right,
                        0,
                        &format!("{} + {rest}", count(way.moves, "move")),
                        PLAIN,
                    );
                }
            }
        }

        // What came off each need that is left.
        if self.is_plain && self.stairs.len() > 1 {
            let row = next_row(pen, "", FAINT);
            let groups = self.stairs[0].call.groups(lock);
            // Three turns fill a disc's columns.
            let need = if groups < TURNS.len() { "need" } else { "" };
            for disc in (1..=groups).filter(|disc| stave.discs.contains(disc)) {
                stave.put(
                    pen,
                    row,
                    disc,
                    &format!("{need}-{}", TURNS[disc - 1..groups].join("-")),
                    FAINT,
                );
            }
        }
    }

    /// For each bar of a call's way, how many discs it has beyond the first.
    fn groups(&self, index: usize) -> Vec<usize> {
        let Some(way) = &self.stairs[index].way else { return Vec::new() };
        let is_open = index == self.lowest && self.stairs[index].answer.is_none();
        let is_shown = |&extra: &usize| is_open || way.turns[extra] != 0;
        let groups: Vec<_> = (1..way.turns.len()).chain([0]).filter(is_shown).collect();
        if groups.is_empty() { vec![0] } else { groups }
    }

    /// The lowest call and the one that it makes, then as many as fit above, and then below.
    fn shown(&self, rows: usize, discs: usize, lock: &Lock) -> Range<usize> {
        let fits = |shown: Range<usize>| {
            let reach = self.stairs[shown.end - 1].call.settled + usize::from(lock.rules().span());
            reach.min(lock.discs()) <= self.stairs[shown.start].call.settled + discs
                && shown.map(|index| 1 + self.groups(index).len()).sum::<usize>() <= rows
        };
        let mut shown = self.lowest..self.stairs.len().min(self.lowest + 2);
        while shown.start > 0 && fits(shown.start - 1..shown.end) {
            shown.start -= 1;
        }
        while shown.end < self.stairs.len() && fits(shown.start..shown.end + 1) {
            shown.end += 1;
        }
        shown
    }
}
