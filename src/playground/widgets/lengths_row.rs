//! Draws a chain's lengths on one row.

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::painter::{Painter, SplitRect};
use super::theme::{ACTIVE, FAINT, edge_style};
use crate::chain::Chain;
use crate::draw::TracedChain;
use crate::text::window;

/// A widget that lists a chain's lengths on one row, each in the colour of its edge.
pub struct LengthsRow {
    pub label: String,
    pub figure: Arc<TracedChain>,
    /// The original chain, if changes should be shown. An edge whose length differs from the
    /// original is written with both lengths, as in `4→2`.
    pub changed_from: Option<Arc<Chain>>,
    /// The index of the edge to highlight. The row scrolls so that this edge is visible.
    pub selected: Option<usize>,
    /// The index of the edge that must be visible if no edge is selected.
    pub shown: usize,
    /// The index of the first edge that the replay has not reached yet. That edge and the later
    /// ones are drawn faintly.
    pub unreached: usize,
}

impl LengthsRow {
    /// Draws the row, and returns true if some of the lengths did not fit.
    pub fn paint<A>(&self, painter: &mut Painter<A>, mut row: Rect) -> bool {
        painter.word(&mut row, &self.label, FAINT);
        let shown = self.fitting(row.width.into());
        if shown.start > 0 {
            painter.word(&mut row, " …", FAINT);
        }
        for edge in shown.clone() {
            let colour = edge_style(edge, self.figure.chain.edges());
            let style = match edge {
                _ if self.selected == Some(edge) => colour.add_modifier(Modifier::REVERSED),
                _ if edge >= self.unreached => FAINT,
                _ => colour,
            };
            row.cut_left(1);
            painter.word(&mut row, &self.item(edge), style);
        }
        if shown.end < self.figure.chain.edges() {
            painter.word(&mut row, " …", ACTIVE);
        }
        shown.len() < self.figure.chain.edges()
    }

    fn item(&self, edge: usize) -> String {
        let length = self.figure.chain.lengths()[edge];
        match self.changed_from.as_ref().map(|typed| typed.lengths()[edge]) {
            Some(typed) if typed != length => format!("{typed}→{length}"),
            _ => length.to_string(),
        }
    }

    /// Returns the range of edges to show: as many as fit in `width` columns, around the edge that
    /// must be visible.
    fn fitting(&self, width: usize) -> Range<usize> {
        let edges = self.figure.chain.edges();
        let around = |shown: usize| window(edges, shown, self.selected.unwrap_or(self.shown));
        let fits = |&shown: &usize| {
            let items = around(shown).map(|edge| self.item(edge).chars().count() + 1);
            let ellipses = if shown < edges { 4 } else { 0 };
            items.sum::<usize>() + ellipses <= width
        };
        around((1..=edges).take_while(fits).last().unwrap_or(1))
    }
}
