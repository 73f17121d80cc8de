//! One disc's table as a shaded map, and the words for its cells and its ways.

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::in_words;
use crate::draw::bars::signed;
use crate::lock::recurrence::Way;
use crate::lock::tables::Table;
use crate::lock::{Lock, Move};
use crate::playground::app::{App, Pen};
use crate::playground::widgets::theme::{FAINT, MARKED, SHADES, STRONG};
use crate::playground::widgets::{Cut, Outcome, unbroken};
use crate::text::{count, joined, window};

/// The least that a map of ten needs takes.
pub const COLUMNS: usize = 34;
const ROW_LABELS: usize = 3;

/// `best[3](-2, +5)`
pub fn cell_name(lock: &Lock, disc: usize, state: &[u8]) -> String {
    if state.is_empty() {
        return format!("best[{}]", disc + 1);
    }
    let needs = joined(state.iter().map(|&need| signed(lock, need, "0")), ", ");
    unbroken(format!("best[{}]({needs})", disc + 1))
}

/// `best[3](-2, +5) = 4`
pub fn cell_value(lock: &Lock, disc: usize, state: &[u8], table: &Table) -> String {
    unbroken(format!("{} = {}", cell_name(lock, disc, state), table.best(state)))
}

/// `turn discs 3-4 by -2 (1 move), then best[4](-3, -3) = 3`
pub fn way_in_words(lock: &Lock, disc: usize, way: &Way, next: &Table) -> String {
    let groups = (1..).zip(&way.turns).filter(|&(_, &turn)| turn != 0);
    let turns =
        groups.map(|(size, &turn)| Move::of(disc..disc + size, lock.rules().short_way(turn)));
    let turns = joined(turns.map(in_words), " and ");
    let turns = if turns.is_empty() { "nothing" } else { &turns };
    let moves = unbroken(count(way.moves, "move"));
    format!("turn {turns} ({moves}), then {}", cell_value(lock, disc + 1, &way.leaves, next))
}

/// The needs that a disc can have, from the most negative up. Past the lock's end there is only 0.
pub fn needs_of(lock: &Lock, disc: usize) -> Vec<u8> {
    let kinds = if disc < lock.discs() { lock.rules().base() } else { 1 };
    let mut needs: Vec<_> = (0..kinds).collect();
    needs.sort_by_key(|&need| lock.rules().short_way(need));
    needs
}

/// A state's last need runs across, and the one before it down. Any before that chooses the slice.
pub struct Map {
    name: String,
    /// Which disc runs which way, as `↓disc 3`.
    axes: Vec<String>,
    /// Each is empty if the state is too short to have that axis.
    row_labels: Vec<String>,
    column_labels: Vec<String>,
    rows: Vec<Vec<Cell>>,
    marked: Vec<u8>,
    least: usize,
    most: usize,
}

struct Cell {
    state: Vec<u8>,
    best: usize,
}

/// Hears the state of the cell that was clicked.
type OnCell = fn(&mut App, Vec<u8>) -> Outcome;

impl Map {
    pub fn of(lock: &Lock, disc: usize, table: &Table, marked: &[u8]) -> Self {
        let down = marked.len().checked_sub(2);
        let across = marked.len().checked_sub(1);
        let cell = |state: Vec<u8>| Cell { best: table.best(&state), state };
        let row =
            |state: Vec<u8>| along(lock, disc, &state, across).into_iter().map(cell).collect();
        let rows: Vec<Vec<Cell>> = along(lock, disc, marked, down).into_iter().map(row).collect();
        let values = rows.iter().flatten().map(|cell| cell.best);

        let labels = |axis: Option<usize>| {
            let needs = axis.into_iter().flat_map(|nth| needs_of(lock, disc + nth));
            needs.map(|need| format!("{:>2}", signed(lock, need, "0"))).collect()
        };
        let axis_name = |axis: Option<usize>, arrow: char| {
            let disc = axis.map(|nth| disc + nth).filter(|&disc| disc < lock.discs())?;
            Some(format!(" {arrow}disc {}", disc + 1))
        };
        Self {
            name: match marked {
                &[first, _, _] => format!("best[{}]({},..)", disc + 1, signed(lock, first, "0")),
                _ => format!("best[{}]", disc + 1),
            },
            axes: [axis_name(down, '↓'), axis_name(across, '→')].into_iter().flatten().collect(),
            row_labels: labels(down),
            column_labels: labels(across),
            marked: marked.to_vec(),
            least: values.clone().min().unwrap_or(0),
            most: values.max().unwrap_or(0),
            rows,
        }
    }

    /// Gives both one scale, so that a shade and a number mean the same in each.
    pub fn share_scale(&mut self, other: &mut Self) {
        self.least = self.least.min(other.least);
        self.most = self.most.max(other.most);
        other.least = self.least;
        other.most = self.most;
    }

    /// Taken off every number, where they would be too long for a cell.
    fn offset(&self) -> usize {
        if self.most > 99 { self.least } else { 0 }
    }

    fn shade(&self, best: usize) -> Style {
        SHADES[(best - self.least) * (SHADES.len() - 1) / (self.most - self.least).max(2)]
    }

    pub fn paint(&self, pen: &mut Pen, mut area: Rect, on_cell: Option<OnCell>) {
        let axes = self.axes.iter().map(|axis| axis.as_str().set_style(FAINT));
        pen.line(&mut area, [self.name.as_str().set_style(STRONG)].into_iter().chain(axes));
        if self.offset() > 0 {
            pen.text(&mut area, &format!("add {} to every cell", self.offset()), FAINT);
        }
        let is_vast = area.width >= 75 && area.height > 30;
        let pitch = if is_vast {
            7
        } else if area.width >= 55 {
            5
        } else {
            3
        };
        let row_height = if is_vast {
            3
        } else if area.height > 20 {
            2
        } else {
            1
        };
        let header = area.cut_top(usize::from(!self.column_labels.is_empty()));

        let has_mark = |row: &Vec<Cell>| row.iter().any(|cell| cell.state == self.marked);
        let focus = self.rows.iter().position(has_mark).unwrap_or(0);
        let shown = window(self.rows.len(), usize::from(area.height) / row_height, focus);
        for (nth, label) in self.column_labels.iter().enumerate().filter(|_| !shown.is_empty()) {
            pen.put(header, ROW_LABELS + nth * pitch + pitch / 2 - 1, 0, label, FAINT);
        }
        for row in shown {
            let line = area.cut_top(row_height);
            if let Some(label) = self.row_labels.get(row) {
                pen.put(line, 1, (row_height - 1) / 2, label, FAINT);
            }
            self.paint_row(pen, line, &self.rows[row], pitch, on_cell);
        }
    }

    fn paint_row(
        &self,
        pen: &mut Pen,
        line: Rect,
        row: &[Cell],
        pitch: usize,
        on_cell: Option<OnCell>,
    ) {
        let column = |nth: usize| ROW_LABELS + nth * pitch;
        let middle = usize::from(line.height.saturating_sub(1) / 2);
        for (nth, Cell { state, best }) in row.iter().enumerate() {
            let mut rest = line;
            rest.cut_left(column(nth));
            let place = rest.cut_left(pitch);
            pen.buffer.set_style(place, self.shade(*best));
            let number = format!("{:>1$}", best - self.offset(), pitch / 2 + 1);
            pen.put(place, 0, middle, &number, self.shade(*best));
            if let Some(on_cell) = on_cell {
                let state = state.clone();
                pen.on_click(place, move |app| on_cell(app, state.clone()));
            }
        }
        // The brackets reach into the neighbouring cells, so they come last.
        if let Some(nth) = row.iter().position(|cell| cell.state == self.marked) {
            let text = format!("[{}]", row[nth].best - self.offset());
            pen.put(line, column(nth) + pitch / 2 + 2 - text.len(), middle, &text, MARKED);
        }
    }
}

/// `state`, with each need in turn at the place `axis`.
fn along(lock: &Lock, disc: usize, state: &[u8], axis: Option<usize>) -> Vec<Vec<u8>> {
    let Some(nth) = axis else {
        return vec![state.to_vec()];
    };
    let with = |need| [&state[..nth], &[need], &state[nth + 1..]].concat();
    needs_of(lock, disc + nth).into_iter().map(with).collect()
}
