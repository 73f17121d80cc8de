//! A chain: lengths, and the turns between them.

use std::fmt;

use super::crossings::Tangle;
use super::geometry::{Bounds, Heading, Point, headings};
use super::{MAX_LENGTH, Turn};
use crate::text::{Error, count, grouped};

/// One or more edges, with a turn between each two. It prints as `4L 5R 2`.
///
/// ```
/// use lockchain::chain::{Chain, Turn};
///
/// let chain = Chain::new(vec![4, 5, 2], vec![Turn::Left, Turn::Right])?;
/// assert_eq!(chain.to_string(), "4L 5R 2");
/// assert_eq!((chain.width(), chain.height()), (7, 6));
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    lengths: Vec<u32>,
    turns: Vec<Turn>,
}

impl Chain {
    /// The chain with these lengths and one turn fewer.
    ///
    /// # Errors
    ///
    /// If the counts do not match, or a length is not from 1 to 10^9.
    pub fn new(lengths: Vec<u32>, turns: Vec<Turn>) -> Result<Self, Error> {
        if lengths.len() != turns.len() + 1 {
            let (wanted, given) = (count(turns.len() + 1, "length"), lengths.len());
            return Err(Error::new(format!("these turns take {wanted}, not {given}")));
        }
        match lengths.iter().position(|length| !(1..=MAX_LENGTH).contains(length)) {
            Some(edge) => Err(Error::new(bad_length(edge, &lengths[edge].to_string()))),
            None => Ok(Self { lengths, turns }),
        }
    }

    /// The length of each edge.
    pub fn lengths(&self) -> &[u32] {
        &self.lengths
    }

    /// The turn after each edge but the last.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whether no two edges cross, touch or overlap. Takes O(n log n), whatever the lengths.
    pub fn is_simple(&self) -> bool {
        Tangle::find(&self.points(), 1).is_simple()
    }

    /// The width of the bounding box, in grid points.
    pub fn width(&self) -> u64 {
        self.bounds().width()
    }

    /// The height of the bounding box, in grid points.
    pub fn height(&self) -> u64 {
        self.bounds().height()
    }

    /// The same turns with lengths that a layout chose, which are valid by construction.
    pub(crate) fn with_lengths(&self, lengths: Vec<u32>) -> Self {
        debug_assert_eq!(lengths.len(), self.edges());
        Self { lengths, turns: self.turns.clone() }
    }

    pub(crate) fn mirrored(&self) -> Self {
        let turns = self.turns.iter().map(|turn| turn.flipped()).collect();
        Self { lengths: self.lengths.clone(), turns }
    }

    pub(crate) fn edges(&self) -> usize {
        self.lengths.len()
    }

    pub(crate) fn headings(&self) -> impl Iterator<Item = Heading> + Clone {
        headings(&self.turns)
    }

    /// The start, then the end of each edge.
    pub(crate) fn points(&self) -> Vec<Point> {
        std::iter::once(Point::ORIGIN).chain(self.ends()).collect()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.ends())
    }

    /// The indices of the edges whose lengths differ in `other`.
    pub(crate) fn changed_in(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.edges()).filter(|&edge| self.lengths[edge] != other.lengths[edge])
    }

    /// The longest that a repair may make an edge.
    pub(crate) fn longest_repair(&self) -> u32 {
        self.lengths.iter().copied().fold(self.edges() as u32, u32::max)
    }

    /// The index of the first edge that is longer than the judge allows in an answer.
    pub(crate) fn first_too_long(&self) -> Option<usize> {
        self.lengths.iter().position(|&length| length as usize > self.edges())
    }

    fn ends(&self) -> impl Iterator<Item = Point> {
        self.headings().zip(&self.lengths).scan(Point::ORIGIN, |point, (heading, &length)| {
            *point = point.step(heading, length.into());
            Some(*point)
        })
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (length, turn) in self.lengths.iter().zip(&self.turns) {
            write!(out, "{length}{} ", turn.letter())?;
        }
        write!(out, "{}", self.lengths[self.turns.len()])
    }
}

pub(super) fn bad_length(edge: usize, length: &str) -> String {
    format!(
        "edge {} has length {length}; lengths are 1 to {}",
        edge + 1,
        grouped(MAX_LENGTH as usize)
    )
}
