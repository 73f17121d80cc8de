//! Dijkstra's search as a map for each disc: the query that records it, and the painter.
//!
//! A map's square stands for the needs of its disc and the next.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::draw::bars::signed;
use crate::lock::dijkstra::{self, Node};
use crate::lock::{Lock, Move};
use crate::playground::app::{App, NoAnswer, Painter, Query, QueryContext, State};
use crate::playground::widgets::theme::{FAINT, FRONTIER, SELECTED, STRONG, WAKE};
use crate::playground::widgets::{Outcome, SplitRect, require};
use crate::text::grouped;

/// More would keep the view waiting for seconds.
const MOST_STATES: usize = 1_000_000;
const ROW_LABELS: usize = 3;
/// The columns and rows that a square may have, the most first.
const SQUARES: [(usize, usize); 3] = [(4, 2), (2, 1), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub disc: usize,
    pub needs: [u8; 2],
}

/// The first state that the search took in a square.
#[derive(Clone, Copy)]
pub struct VisitedState {
    pub node: Node,
    pub cost: usize,
}

pub struct SearchTrace {
    pub squares: std::collections::BTreeMap<Square, VisitedState>,
    /// How many states were taken at each cost.
    pub tally: Vec<usize>,
    pub path: Vec<Move>,
}

#[derive(Clone, PartialEq)]
struct RunSearch(Arc<Lock>);

impl Query for RunSearch {
    type Answer = SearchTrace;

    fn is_instant(&self) -> bool {
        self.0.discs() * dijkstra::states_a_disc(self.0.rules()) <= 12_000
    }

    fn answer(&self, _: &QueryContext<SearchTrace>) -> SearchTrace {
        let mut trace =
            SearchTrace { squares: Default::default(), tally: Vec::new(), path: Vec::new() };
        let has_next = self.0.rules().span() > 1;
        let path = dijkstra::watch(&self.0, |node, cost| {
            let [need, next, ..] = node.window.0;
            let square = Square { disc: node.disc, needs: [need, if has_next { next } else { 0 }] };
            trace.squares.entry(square).or_insert(VisitedState { node, cost });
            trace.tally.resize(cost + 1, 0);
            trace.tally[cost] += 1;
        });
        SearchTrace { path: path.expect("the view's limit is below the solver's"), ..trace }
    }
}

pub fn trace(state: &State) -> Result<Arc<SearchTrace>, NoAnswer> {
    let lock = &state.lock().puzzle;
    let most = MOST_STATES / dijkstra::states_a_disc(lock.rules());
    let too_many = format!(
        "Search shows at most {} discs under these rules, not {}. Calls has no such limit.",
        grouped(most),
        grouped(lock.discs())
    );
    require(lock.discs() <= most, too_many)?;
    state.ask(RunSearch(Arc::clone(lock)))
}

/// The wave when it has spread to `cost`.
pub struct SearchGrids<'a> {
    pub lock: &'a Lock,
    pub trace: &'a SearchTrace,
    pub cost: usize,
    pub picked: Option<Square>,
    /// If not all fit, this disc's map is the last in sight.
    pub focus: usize,
    pub on_square: fn(&mut App, Square) -> Outcome,
}

/// How the maps lie on shelves.
struct GridLayout {
    square: (usize, usize),
    /// The columns and rows of a map, with its title and the gap beside it.
    map: (usize, usize),
    across: usize,
    down: usize,
}

impl SearchGrids<'_> {
    /// The needs that run across a disc's map.
    fn across(&self, disc: usize) -> Vec<u8> {
        if self.lock.rules().span() == 1 { vec![0] } else { needs_of(self.lock, disc + 1) }
    }

    fn layout(&self, area: Rect) -> GridLayout {
        let base = usize::from(self.lock.rules().base());
        let discs = self.lock.discs();
        let layout = |square: (usize, usize)| {
            let map = ((base * square.0).max(9) + square.0, base * square.1 + 1);
            let across = ((usize::from(area.width) + square.0).saturating_sub(ROW_LABELS) / map.0)
                .clamp(1, discs);
            let down = ((usize::from(area.height) + 1) / (map.1 + 1)).min(discs.div_ceil(across));
            GridLayout { square, map, across, down }
        };
        let whole =
            SQUARES.map(layout).into_iter().find(|layout| layout.across * layout.down >= discs);
        whole.unwrap_or(layout((1, 1)))
    }

    pub fn rows(&self, area: Rect) -> usize {
        let GridLayout { map, down, .. } = self.layout(area);
        (down.max(1) * (map.1 + 1) - 1).min(area.height.into())
    }

    pub fn paint(&self, painter: &mut Painter, mut area: Rect) {
        let GridLayout { square, map, across, down } = self.layout(area);
        let room = (across * down.max(1)).min(self.lock.discs());
        let first = (self.focus + 1).saturating_sub(room);
        let shown: Vec<_> = (first..first + room).collect();
        area.cut_left(
            (usize::from(area.width) + square.0).saturating_sub(ROW_LABELS + across * map.0) / 2,
        );
        for discs in shown.chunks(across) {
            let mut row_area = area.cut_top(map.1 + 1);
            let labels = row_area.cut_left(ROW_LABELS);
            for (row, need) in needs_of(self.lock, 0).into_iter().enumerate() {
                let label = format!("{:>2}", signed(self.lock, need, "0"));
                painter.put(labels, 0, 1 + row * square.1, &label, FAINT);
            }
            for &disc in discs {
                self.paint_grid(painter, row_area.cut_left(map.0), disc, square);
            }
        }
    }

    fn paint_grid(
        &self,
        painter: &mut Painter,
        mut area: Rect,
        disc: usize,
        (columns, rows): (usize, usize),
    ) {
        painter.put(area.cut_top(1), 0, 0, &format!("disc {}", disc + 1), STRONG);
        let across = self.across(disc);
        for need in needs_of(self.lock, disc) {
            let mut line = area.cut_top(rows);
            for &next in &across {
                let square = Square { disc, needs: [need, next] };
                let place = line.cut_left(columns);
                let visited =
                    self.trace.squares.get(&square).filter(|visited| visited.cost <= self.cost);
                let Some(visited) = visited else {
                    painter.put(place, 0, 0, "·", FAINT);
                    continue;
                };
                let (glyph, style) = match self.cost - visited.cost {
                    _ if self.picked == Some(square) => ("@", SELECTED),
                    0 => ("█", FRONTIER),
                    age => ("▒", WAKE[(age - 1).min(WAKE.len() - 1)]),
                };
                for row in 0..rows {
                    painter.put(place, 0, row, &glyph.repeat(columns), style);
                }
                let on_square = self.on_square;
                painter.on_click(place, move |app| on_square(app, square));
            }
        }
    }
}

/// The needs that a disc can have, from the most negative up. Past the lock's end there is only 0.
fn needs_of(lock: &Lock, disc: usize) -> Vec<u8> {
    let kinds = if disc < lock.discs() { lock.rules().base() } else { 1 };
    let mut needs: Vec<_> = (0..kinds).collect();
    needs.sort_by_key(|&need| lock.rules().short_way(need));
    needs
}
