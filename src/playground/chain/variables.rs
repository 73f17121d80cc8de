//! The variables that a program needs in order to compute the outward layout. The Box view shows
//! them in a row below its picture.

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Styled;

use crate::chain::geometry::Heading;
use crate::draw::TracedChain;
use crate::playground::app::Painter;
use crate::playground::widgets::theme::{FAINT, SELECTED, STRONG};
use crate::playground::widgets::{CommandResult, require};

/// The number of variables: four gaps, and then the heading.
pub const COUNT: usize = 5;
const HEADING: usize = 4;

/// The values of the outward layout's variables just before an edge is placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variables {
    /// The distance from the chain's end to each side of its bounding box, in the order of
    /// `Heading::ALL`.
    gaps: [i64; 4],
    heading: Heading,
}

impl Variables {
    pub fn before(edge: usize, whole: &TracedChain) -> Self {
        let (end, sides) = (whole.points[edge], whole.bounds_of_first(edge));
        Self { gaps: Heading::ALL.map(|way| sides.gap(end, way)), heading: whole.heading(edge) }
    }

    pub fn change(&mut self, row: usize, by: i64) {
        match self.gaps.get_mut(row) {
            Some(gap) => *gap = (*gap + by).max(0),
            None => self.heading = Heading::ALL[(self.heading as i64 + by).rem_euclid(4) as usize],
        }
    }

    /// Checks these variables against the correct values in `right`. If one differs, the error
    /// message tells the user how to work out its value.
    pub fn check(self, right: Self) -> CommandResult {
        if let Some(row) = (0..HEADING).find(|&row| self.gaps[row] != right.gaps[row]) {
            return Err(format!(
                "gap[{row}] is wrong. Count the steps from the chain's end to the box's {} side.",
                Heading::ALL[row].name()
            ));
        }
        require(
            self == right,
            "The heading is wrong. Which way will the next edge go, after that turn?",
        )
    }

    pub fn paint(self, painter: &mut Painter, area: Rect, selected: Option<usize>) {
        let columns: [Rect; COUNT] = Layout::horizontal([14; COUNT]).flex(Flex::Center).areas(area);
        let gaps = (0..HEADING).map(|row| {
            (format!("gap[{row}] {}", Heading::ALL[row].name()), self.gaps[row].to_string())
        });
        let heading =
            ("heading".to_owned(), format!("{} {}", self.heading as usize, self.heading.name()));
        for (nth, (name, value)) in gaps.chain([heading]).enumerate() {
            let mut place = columns[nth];
            painter.caption_centred(&mut place, &name, FAINT);
            let value = if selected == Some(nth) {
                format!("[ {value} ]").set_style(SELECTED)
            } else {
                value.set_style(STRONG)
            };
            painter.line_centred(&mut place, vec![value]);
        }
    }
}
