//! Records Dijkstra's search on a lock, and draws the search as one grid for each disc.
//!
//! In a disc's grid, the row of a square is the need of that disc (how far it must still turn), and
//! the column is the need of the next disc.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::draw::bars::signed;
use crate::lock::dijkstra::{self, SearchNode};
use crate::lock::{Lock, Move};
use crate::playground::app::{App, NoAnswer, Painter, Query, QueryContext, State};
use crate::playground::widgets::theme::{FAINT, FRONTIER, SELECTED, STRONG, VISITED};
use crate::playground::widgets::{CommandResult, SplitRect, require};
use crate::text::with_commas;

/// The most states that a lock may have for the Search view to show it. Searching more states would
/// keep the view waiting for seconds.
const MOST_STATES: usize = 1_000_000;
const ROW_LABELS: usize = 3;
/// The sizes at which a grid's square can be drawn, as (columns, rows), from largest to smallest.
const SQUARES: [(usize, usize); 3] = [(4, 2), (2, 1), (1, 1)];

/// One square of a search grid, identified by a disc and by the needs of that disc and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GridSquare {
    pub disc: usize,
    pub needs: [u8; 2],
}

/// The first state that the search visited in a square, and the number of moves that reach it.
#[derive(Clone, Copy)]
pub struct VisitedState {
    pub node: SearchNode,
    pub cost: usize,
}

/// A record of a whole search: the squares that it visited, and the shortest plan that it found.
pub struct SearchTrace {
    pub squares: std::collections::BTreeMap<GridSquare, VisitedState>,
    /// The number of states that the search visited at each cost. The index is the cost in moves.
    pub tally: Vec<usize>,
    pub path: Vec<Move>,
}

/// A query that runs Dijkstra's search on a lock and records what the search visits.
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
            let square =
                GridSquare { disc: node.disc, needs: [need, if has_next { next } else { 0 }] };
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
        with_commas(most),
        with_commas(lock.discs())
    );
    require(lock.discs() <= most, too_many)?;
    state.ask(RunSearch(Arc::clone(lock)))
}

/// A widget that draws the grids, showing the squares that the search reaches within `cost` moves.
pub struct SearchGrids<'a> {
    pub lock: &'a Lock,
    pub trace: &'a SearchTrace,
    pub cost: usize,
    pub picked: Option<GridSquare>,
    /// The disc whose grid must be on the screen. If the grids do not all fit, they are scrolled
    /// just far enough to include this one.
    pub focus: usize,
    pub on_square: fn(&mut App, GridSquare) -> CommandResult,
}

/// The sizes of the squares and the grids, and how many grids fit across and down the screen.
struct SearchGridLayout {
    square: (usize, usize),
    /// The size of one grid as (columns, rows), including its title and the gap beside it.
    map: (usize, usize),
    across: usize,
    down: usize,
}

impl SearchGrids<'_> {
    /// Returns the need that each column of this disc's grid stands for. These are needs of the
    /// next disc. If a move can turn only one disc, the grid has a single column.
    fn across(&self, disc: usize) -> Vec<u8> {
        if self.lock.rules().span() == 1 { vec![0] } else { needs_of(self.lock, disc + 1) }
    }

    fn layout(&self, area: Rect) -> SearchGridLayout {
        let base = usize::from(self.lock.rules().base());
        let discs = self.lock.discs();
        let layout = |square: (usize, usize)| {
            let map = ((base * square.0).max(9) + square.0, base * square.1 + 1);
            let across = ((usize::from(area.width) + square.0).saturating_sub(ROW_LABELS) / map.0)
                .clamp(1, discs);
            let down = ((usize::from(area.height) + 1) / (map.1 + 1)).min(discs.div_ceil(across));
            SearchGridLayout { square, map, across, down }
        };
        let whole =
            SQUARES.map(layout).into_iter().find(|layout| layout.across * layout.down >= discs);
        whole.unwrap_or(layout((1, 1)))
    }

    pub fn rows(&self, area: Rect) -> usize {
        let SearchGridLayout { map, down, .. } = self.layout(area);
        (down.max(1) * (map.1 + 1) - 1).min(area.height.into())
    }

    pub fn paint(&self, painter: &mut Painter, mut area: Rect) {
        let SearchGridLayout { square, map, across, down } = self.layout(area);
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
                let square = GridSquare { disc, needs: [need, next] };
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
                    age => ("▒", VISITED[(age - 1).min(VISITED.len() - 1)]),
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

/// Returns every need that a disc can have, ordered from the most negative to the most positive. If
/// `disc` is past the end of the lock, its only need is 0.
fn needs_of(lock: &Lock, disc: usize) -> Vec<u8> {
    let kinds = if disc < lock.discs() { lock.rules().base() } else { 1 };
    let mut needs: Vec<_> = (0..kinds).collect();
    needs.sort_by_key(|&need| lock.rules().short_way(need));
    needs
}
