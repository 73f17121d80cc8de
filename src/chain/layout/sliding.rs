//! A representation of a simple chain in which edges can slide sideways. The compact and repair
//! layouts both use it.
//!
//! The chain is stored as its coordinates x0, y0, x1, y1, ... Each coordinate is the position of
//! one *piece*. A piece is either an end of the chain, or an edge, which can slide sideways while
//! its two neighbours stretch. Edge `e` runs from piece `e` to piece `e + 2`, and is itself piece
//! `e + 1`. On either axis, "lower" and "below" mean a smaller coordinate.
//!
//! When only the pieces of one axis slide, two of them can collide only if they face each other
//! across empty space. So any positions that keep each such pair in order, at least 1 apart,
//! give a simple chain with the same turns.

use super::observer::WorkBudget;
use super::skyline::Skyline;
use crate::chain::geometry::headings;
use crate::chain::{MAX_EDGES, Turn};

/// The cost, in budget units, of sweeping past one piece.
pub const SWEEP_WORK: usize = 30;

/// The direction in which pieces slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A chain stored as the position of each piece. Even indices are x, and odd indices are y.
#[derive(Clone, Debug)]
pub struct SlidingLayout {
    pub positions: Vec<i64>,
}

/// Records which pieces of one axis face each other across empty space.
pub struct Visibility {
    /// The pieces, sorted by increasing position.
    pub order: Vec<usize>,
    /// The lower pieces that each piece faces. The lists are concatenated in the order of `order`.
    faced: Vec<usize>,
    /// The start and end of each piece's list in `faced`, indexed by `piece / 2`.
    parts: Vec<(usize, usize)>,
}

impl Visibility {
    /// Returns the lower pieces that `piece` faces, which could block it if it slid down.
    pub fn below(&self, piece: usize) -> &[usize] {
        let (start, end) = self.parts[piece / 2];
        &self.faced[start..end]
    }
}

impl SlidingLayout {
    pub fn new(turns: &[Turn], lengths: &[u32]) -> Self {
        let mut positions = vec![0, 0];
        for (edge, (heading, &length)) in headings(turns).zip(lengths).enumerate() {
            positions.push(positions[edge] + heading.sign() * i64::from(length));
        }
        Self { positions }
    }

    pub fn edges(&self) -> usize {
        self.positions.len() - 2
    }

    pub fn length(&self, edge: usize) -> i64 {
        (self.positions[edge + 2] - self.positions[edge]).abs()
    }

    pub fn lengths(&self) -> Vec<u32> {
        (0..self.edges()).map(|edge| self.length(edge) as u32).collect()
    }

    pub fn pieces(&self, axis: Axis) -> impl Iterator<Item = usize> + Clone + use<> {
        (axis as usize..self.positions.len()).step_by(2)
    }

    /// Returns each piece that is connected to `piece` by an edge, as a pair of that piece and that
    /// edge.
    pub fn joined_to(&self, piece: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let before = piece.checked_sub(2).map(|edge| (edge, edge));
        let after = (piece < self.edges()).then_some((piece + 2, piece));
        before.into_iter().chain(after)
    }

    pub fn area(&self) -> u64 {
        let extent = |axis| {
            let positions = || self.pieces(axis).map(|piece| self.positions[piece]);
            positions().max().unwrap_or(0).abs_diff(positions().min().unwrap_or(0)) + 1
        };
        extent(Axis::X) * extent(Axis::Y)
    }

    /// Negates all positions on one axis. The lengths do not change, so they still give a simple
    /// chain with the original turns.
    pub fn mirror(&mut self, axis: Axis) {
        self.pieces(axis).for_each(|piece| self.positions[piece] *= -1);
    }

    /// Finds which pieces of `axis` face each other. It visits the pieces from lowest to highest,
    /// and a [`Skyline`] records the highest piece so far at each coordinate of the other axis.
    pub fn visibility(&self, axis: Axis, budget: &mut WorkBudget) -> Visibility {
        let order = self.sorted(axis);
        budget.spend(order.len() * SWEEP_WORK);
        let (places, width) = self.ranks(axis.other());
        let mut skyline = Skyline::new(width);
        let mut faced = Vec::with_capacity(2 * order.len());
        let mut parts = vec![(0, 0); order.len()];
        for &piece in &order {
            // A piece stretches between its neighbours, and an end of the chain is a point.
            let before = if piece == 0 { 1 } else { piece - 1 };
            let after = if piece + 1 == self.positions.len() { piece - 1 } else { piece + 1 };
            let (from, to) = (places[before / 2], places[after / 2]);
            let start = faced.len();
            budget.spend(skyline.cover(from.min(to)..from.max(to) + 1, piece, &mut faced));
            parts[piece / 2] = (start, faced.len());
        }
        Visibility { order, faced, parts }
    }

    /// Returns the pieces of one axis, sorted by increasing position.
    fn sorted(&self, axis: Axis) -> Vec<usize> {
        const PIECE_BITS: u32 = MAX_EDGES.ilog2() + 2;
        let lowest = self.pieces(axis).map(|piece| self.positions[piece]).min().unwrap_or(0);
        let heights =
            self.pieces(axis).map(|piece| (self.positions[piece].abs_diff(lowest), piece));
        if heights.clone().any(|(height, _)| height.leading_zeros() < PIECE_BITS) {
            let mut pieces: Vec<_> = self.pieces(axis).collect();
            pieces.sort_by_key(|&piece| self.positions[piece]);
            return pieces;
        }
        // Pack the position and the piece into one integer. Integers sort several times faster, and
        // the searches spend most of their time here.
        let mut keys: Vec<_> =
            heights.map(|(height, piece)| height << PIECE_BITS | piece as u64).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| (key % (1 << PIECE_BITS)) as usize).collect()
    }

    /// Returns the rank of each piece's position among the distinct positions on `axis`, indexed by
    /// `piece / 2`. Also returns the number of distinct positions.
    fn ranks(&self, axis: Axis) -> (Vec<usize>, usize) {
        let order = self.sorted(axis);
        let mut ranks = vec![0; order.len()];
        let mut rank = 0;
        for pair in order.windows(2) {
            rank += usize::from(self.positions[pair[0]] != self.positions[pair[1]]);
            ranks[pair[1] / 2] = rank;
        }
        (ranks, rank + 1)
    }

    /// Returns the lowest position that `piece` can take, given the positions of the pieces below
    /// it.
    pub fn lowest_position(&self, visibility: &Visibility, piece: usize) -> i64 {
        visibility.below(piece).iter().map(|&lower| self.positions[lower] + 1).max().unwrap_or(0)
    }

    /// Slides every piece of one axis as low as it can go. This leaves no grid line empty, so no
    /// length on that axis exceeds the number of edges.
    pub fn pack(&mut self, visibility: &Visibility) {
        for &piece in &visibility.order {
            self.positions[piece] = self.lowest_position(visibility, piece);
        }
    }

    /// Packs the two axes alternately, until the area stops shrinking or the budget is spent.
    pub fn squeeze(&mut self, budget: &mut WorkBudget) {
        loop {
            let before = self.area();
            for axis in Axis::BOTH {
                self.pack(&self.visibility(axis, budget));
            }
            if self.area() == before || budget.is_spent() {
                return;
            }
        }
    }
}
