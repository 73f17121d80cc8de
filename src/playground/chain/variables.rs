//! All that outward's program keeps between two edges, as a panel beside the picture.

use ratatui::layout::Rect;
use ratatui::style::Styled;

use crate::chain::geometry::Heading;
use crate::draw::Figure;
use crate::playground::app::Pen;
use crate::playground::widgets::Cut;
use crate::playground::widgets::theme::{ACTIVE, FAINT, SELECTED, STRONG};

pub const COLUMNS: usize = 22;
/// One for each gap, and then the heading's.
pub const ROWS: usize = 5;
const HEADING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variables {
    /// The steps from the chain's end to each side of the box.
    gaps: [i64; 4],
    heading: Heading,
}

impl Variables {
    pub fn before(edge: usize, whole: &Figure) -> Self {
        let (end, sides) = (whole.points[edge], whole.bounds_of_first(edge));
        Self { gaps: Heading::ALL.map(|way| sides.gap(end, way)), heading: whole.heading(edge) }
    }

    pub fn row_ahead(self) -> usize {
        self.heading as usize
    }

    pub fn change(&mut self, row: usize, by: i64) {
        match self.gaps.get_mut(row) {
            Some(gap) => *gap = (*gap + by).max(0),
            None => self.heading = Heading::ALL[(self.heading as i64 + by).rem_euclid(4) as usize],
        }
    }

    /// The row of the first that differs from `right`, and how to find its value.
    pub fn first_mistake(self, right: Self) -> Option<(usize, String)> {
        let Some(row) = (0..HEADING).find(|&row| self.gaps[row] != right.gaps[row]) else {
            let advice = "Not yet: the heading. Which way will the next edge go, after that turn?";
            return (self != right).then(|| (HEADING, advice.to_owned()));
        };
        let side = Heading::ALL[row].name();
        let advice = format!("Count the steps from the chain's tip to the box's {side} side.");
        Some((row, format!("Not yet: gap[{row}]. {advice}")))
    }

    /// The `marked` row has arrows round its value, if the user `is_editing` it.
    pub fn paint(self, pen: &mut Pen, mut area: Rect, marked: usize, is_editing: bool) {
        area.keep_middle(COLUMNS, ROWS + 1);
        pen.text(&mut area, "A program keeps", FAINT);
        let gaps = (0..HEADING)
            .map(|row| (format!("gap[{row}]"), self.gaps[row], Heading::ALL[row].name()));
        let heading = ("heading".to_owned(), self.heading as i64, self.heading.name());
        for (row, (name, value, way)) in gaps.chain([heading]).enumerate() {
            let value = match row == marked {
                true if is_editing => format!("‹ {value} ›").set_style(SELECTED),
                true => format!("[ {value} ]").set_style(ACTIVE),
                false => format!("  {value}  ").set_style(STRONG),
            };
            pen.line(
                &mut area,
                [format!("{name:8}").into(), value, format!(" {way}").set_style(FAINT)],
            );
        }
    }
}
