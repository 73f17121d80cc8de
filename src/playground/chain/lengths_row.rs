//! A chain's lengths on one row.

use std::ops::Range;

use ratatui::style::Modifier;

use crate::chain::Chain;
use crate::playground::app::prelude::*;
use crate::puzzle::RowKind;

pub struct LengthsRow<'a> {
    pub label: &'a str,
    pub chain: &'a Chain,
    /// A length that differs from this chain's shows both, as `4→2`.
    pub changed_from: Option<&'a Chain>,
    /// This edge is highlighted, and kept in sight.
    pub selected: Option<usize>,
    /// A replay has yet to reach the edges from this one on.
    pub unreached: usize,
}

impl LengthsRow<'_> {
    pub fn paint(&self, pen: &mut Pen, mut row: Rect) {
        if !pen.show.has_row(RowKind::Lengths) {
            return;
        }
        pen.word(&mut row, self.label, FAINT);
        let shown = self.fitting(row.width.into());
        if shown.start > 0 {
            pen.word(&mut row, " …", FAINT);
        }
        for edge in shown.clone() {
            let colour = along(edge, self.chain.edges());
            let style = match edge {
                _ if self.selected == Some(edge) => colour.add_modifier(Modifier::REVERSED),
                _ if edge >= self.unreached => FAINT,
                _ => colour,
            };
            row.cut_left(1);
            pen.word(&mut row, &self.item(edge), style);
        }
        if shown.end < self.chain.edges() {
            pen.word(&mut row, " …", FAINT);
        }
    }

    fn item(&self, edge: usize) -> String {
        let length = self.chain.lengths()[edge];
        match self.changed_from.map(|typed| typed.lengths()[edge]) {
            Some(typed) if typed != length => format!("{typed}→{length}"),
            _ => length.to_string(),
        }
    }

    /// As many edges as fit around the selected one.
    fn fitting(&self, width: usize) -> Range<usize> {
        let edges = self.chain.edges();
        let around = |shown: usize| window(edges, shown, self.selected.unwrap_or(0));
        let fits = |&shown: &usize| {
            let items = around(shown).map(|edge| self.item(edge).chars().count() + 1);
            let ellipses = if shown < edges { 4 } else { 0 };
            items.sum::<usize>() + ellipses <= width
        };
        around((1..=edges).take_while(fits).last().unwrap_or(1))
    }
}
