//! Every way to settle one disc in the middle of a plan, and the list that shows them.

use ratatui::layout::Rect;
use ratatui::style::Styled;

use super::state_discs;
use crate::draw::bars::signed;
use crate::lock::moves::turning;
use crate::lock::recurrence::{Way, ways};
use crate::lock::tables::Table;
use crate::lock::{Lock, Move, greedy};
use crate::playground::app::{App, Pen};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, SELECTED, STRONG, WRONG};
use crate::playground::widgets::{Gesture, Outcome};
use crate::text::{joined, window};

pub struct Choices {
    pub disc: usize,
    /// The plan's moves that settled the discs before.
    pub made: Vec<Move>,
    /// The lock after those moves.
    pub now: Lock,
    /// The next disc's table.
    pub next: Table,
    /// The cheapest first.
    pub ways: Vec<Way>,
    /// The index of the way that the plan takes.
    pub planned: usize,
    /// That of the way that greedy would.
    pub greedy: usize,
}

/// Up to so many discs from `first` on, as a lock of their own.
pub fn part(lock: &Lock, first: usize, discs: usize) -> Option<Lock> {
    let cut = |row: &[u8]| row.iter().skip(first).take(discs).copied().collect();
    Lock::new(lock.rules(), cut(lock.current()), cut(lock.target())).ok()
}

/// The net turn of each group that starts at `disc`, from the moves at the front of `plan`.
fn net_turns(lock: &Lock, disc: usize, plan: &[Move]) -> Vec<u8> {
    let mut turns = vec![0; usize::from(lock.rules().span()).min(lock.discs() - disc)];
    for step in plan.iter().take_while(|step| step.discs().start == disc) {
        let turn = &mut turns[step.discs().len() - 1];
        *turn = lock.rules().turned(*turn, step.clicks());
    }
    turns
}

impl Choices {
    /// `plan` is in the order of its moves' first discs.
    pub fn at(lock: &Lock, plan: &[Move], disc: usize, next: Table) -> Self {
        let (made, rest) = plan.split_at(plan.partition_point(|step| step.discs().start < disc));
        let now = lock.after(made);
        let planned = net_turns(lock, disc, rest);
        let in_reach = part(&now, disc, lock.rules().span().into());
        let greedy = in_reach.map_or(Vec::new(), |near| net_turns(&near, 0, &greedy::plan(&near)));

        let mut ways = ways(lock, disc, &now.needs(state_discs(lock, disc)));
        ways.sort_by_cached_key(|way| {
            let total = way.moves + next.best(&way.leaves);
            (total, way.turns != planned, way.turns != greedy, way.moves)
        });
        let index_of = |turns| ways.iter().position(|way| way.turns == turns).unwrap_or(0);
        Self {
            disc,
            made: made.to_vec(),
            now,
            next,
            planned: index_of(planned),
            greedy: index_of(greedy),
            ways,
        }
    }

    /// The moves of the way with this index, and the fewest for the rest.
    pub fn total(&self, row: usize) -> usize {
        self.ways[row].moves + self.next.best(&self.ways[row].leaves)
    }

    /// The moves made so far, and then those of the way with this index.
    pub fn plan_through(&self, row: usize) -> Vec<Move> {
        let mut plan = self.made.clone();
        for (extra, &turn) in self.ways[row].turns.iter().enumerate().rev() {
            plan.extend(turning(self.now.rules(), self.disc..self.disc + extra + 1, turn));
        }
        plan
    }

    /// `on_row` hears of a gesture on the way with that index.
    pub fn paint(
        &self,
        pen: &mut Pen,
        mut area: Rect,
        chosen: usize,
        on_row: fn(&mut App, usize, Gesture) -> Outcome,
    ) {
        let columns = Columns::of(self, area);
        let title = format!("Ways to settle disc {}: ", self.disc + 1);
        let hint = if self.names_its_discs() { "turn these discs" } else { "turn so many discs" };
        pen.line(&mut area, [title.set_style(STRONG), hint.set_style(FAINT)]);
        pen.line(&mut area, [self.header(&columns).set_style(FAINT)]);

        for row in window(self.ways.len(), area.height.into(), chosen) {
            let (mark, style) = if row == chosen { ('>', SELECTED) } else { (' ', PLAIN) };
            let text = format!("{mark}{}", self.row(row, &columns));
            let tag = match row {
                _ if self.total(row) == self.total(0) => " least".set_style(RIGHT),
                _ if row == self.greedy && columns.is_wide() => " greedy".set_style(WRONG),
                _ => "".into(),
            };
            let line = pen.line(&mut area, [text.set_style(style), tag]);
            pen.on(line, move |app, gesture| on_row(app, row, gesture));
        }
    }

    fn groups(&self) -> usize {
        self.ways[0].turns.len()
    }

    /// Long disc numbers would not fit, so the groups are then named by their sizes.
    fn names_its_discs(&self) -> bool {
        self.disc + self.groups() < 10
    }

    fn header(&self, columns: &Columns) -> String {
        let name = |size: usize| {
            if self.names_its_discs() {
                Move::of(self.disc..self.disc + size, 1).group()
            } else {
                format!("x{size}")
            }
        };
        let names = (1..=self.groups()).map(name);
        format!(" {}", columns.line(names, ["moves", "leaves", "rest", "total"]))
    }

    fn row(&self, row: usize, columns: &Columns) -> String {
        let Way { turns, moves, leaves } = &self.ways[row];
        let turns = turns.iter().map(|&turn| signed(&self.now, turn, "."));
        let leaves = leaves.iter().map(|&need| format!("{:>3}", signed(&self.now, need, "0")));
        // Their spaces keep numbers apart that are too long for their columns.
        let rest = format!(" {}", self.total(row) - moves);
        let total = format!(" {}", self.total(row));
        columns.line(turns, [&moves.to_string(), &joined(leaves, ""), &rest, &total])
    }
}

/// The widths in the list of ways.
struct Columns {
    gap: &'static str,
    leaves: usize,
}

impl Columns {
    fn of(choices: &Choices, area: Rect) -> Self {
        let gap = if area.width > 60 { "  " } else { "" };
        Self { gap, leaves: (3 * choices.ways[0].leaves.len()).max(7) }
    }

    fn is_wide(&self) -> bool {
        !self.gap.is_empty()
    }

    /// All of a line but its first column, which is for the mark.
    fn line(
        &self,
        turns: impl Iterator<Item = String>,
        [moves, leaves, rest, total]: [&str; 4],
    ) -> String {
        let Self { gap, leaves: width } = *self;
        let turns = joined(turns.map(|turn| format!("{gap}{turn:>4}")), "");
        format!("{}{gap}{moves:>6}{gap}{leaves:>width$}{gap}{rest:>5}{gap}{total:>6}", &turns[1..])
    }
}
