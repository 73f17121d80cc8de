//! The [`Chain`] type: the lengths of the edges, and the turns between them.

use std::fmt;

use super::crossings::ContactList;
use super::geometry::{Bounds, Heading, Point, headings};
use super::{MAX_LENGTH, Turn};
use crate::text::{Error, count, with_commas};

/// One or more edges, with a turn between consecutive edges. It is displayed as `4L 5R 2`.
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
    /// Creates a chain. There must be exactly one more length than there are turns.
    ///
    /// # Errors
    ///
    /// Returns an error if the number of lengths does not match the number of turns, or if a length
    /// is not from 1 to 10^9.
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

    /// Returns the length of each edge.
    pub fn lengths(&self) -> &[u32] {
        &self.lengths
    }

    /// Returns the turn after each edge except the last.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Returns true if no two edges cross, touch or overlap. This takes O(n log n) time for n
    /// edges, however long they are.
    pub fn is_simple(&self) -> bool {
        ContactList::find(&self.points(), 1).is_simple()
    }

    /// Returns the width of the bounding box, counted in grid points.
    pub fn width(&self) -> u64 {
        self.bounds().width()
    }

    /// Returns the height of the bounding box, counted in grid points.
    pub fn height(&self) -> u64 {
        self.bounds().height()
    }

    /// Returns a chain with the same turns and the given lengths. The lengths are not validated, so
    /// the caller must know that they are in range.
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

    /// Returns the start point, followed by the end point of each edge.
    pub(crate) fn points(&self) -> Vec<Point> {
        std::iter::once(Point::ORIGIN).chain(self.ends()).collect()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.ends())
    }

    /// Returns the indices of the edges that have a different length in `other`.
    pub(crate) fn changed_in(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.edges()).filter(|&edge| self.lengths[edge] != other.lengths[edge])
    }

    /// Returns the maximum length that a repair may give an edge: the number of edges or the
    /// longest current length, whichever is greater.
    pub(crate) fn longest_repair(&self) -> u32 {
        self.lengths.iter().copied().fold(self.edges() as u32, u32::max)
    }

    /// Returns the index of the first edge that is longer than the judge allows in an answer.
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
        with_commas(MAX_LENGTH as usize)
    )
}
