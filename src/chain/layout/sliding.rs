//! A simple chain as pieces that slide: the tool that compact and repair share.
//!
//! Hold a chain as its coordinates x0, y0, x1, y1, ... Each is the position of one *piece*: an
//! edge, which can slide sideways while its two neighbours stretch, or an end of the chain.
//! Edge `e` runs from piece `e` to piece `e + 2`, and is itself piece `e + 1`.
//!
//! When only the pieces of one axis slide, two of them can collide only if they face each other
//! across empty space. So any positions that keep each such pair in order, at least 1 apart,
//! give a simple chain with the same turns.

use super::observer::Budget;
use super::skyline::Skyline;
use crate::chain::geometry::headings;
use crate::chain::{MAX_EDGES, Turn};

/// The budget's units for sweeping past one piece.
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

#[derive(Clone, Debug)]
pub struct SlidingLayout {
    pub positions: Vec<i64>,
}

/// Who faces whom along one axis.
pub struct Visibility {
    /// The pieces, from the lowest position up.
    pub order: Vec<usize>,
    /// For each piece in that order, the lower ones that it faces, end to end.
    faced: Vec<usize>,
    /// Each piece's part of `faced`.
    parts: Vec<(usize, usize)>,
}

impl Visibility {
    /// The pieces that `piece` would run into if it slid down.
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

    /// The pieces that edges join to `piece`, each with that edge.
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

    /// Swaps up and down on one axis. The lengths stay, so they still suit the original turns.
    pub fn mirror(&mut self, axis: Axis) {
        self.pieces(axis).for_each(|piece| self.positions[piece] *= -1);
    }

    /// Sweeps up the axis with a skyline: which piece is highest so far, at each place across.
    pub fn sight(&self, axis: Axis, budget: &mut Budget) -> Visibility {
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

    /// The pieces of one axis, from the lowest position up.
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
        // Plain numbers sort several times faster, and this is where the searches spend their time.
        let mut keys: Vec<_> =
            heights.map(|(height, piece)| height << PIECE_BITS | piece as u64).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| (key % (1 << PIECE_BITS)) as usize).collect()
    }

    /// Small numbers in the same order as the positions on one axis, and a limit above them all.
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

    /// The lowest that `piece` can lie, given those below it.
    pub fn floor(&self, sight: &Visibility, piece: usize) -> i64 {
        sight.below(piece).iter().map(|&lower| self.positions[lower] + 1).max().unwrap_or(0)
    }

    /// Slides every piece as low as it goes. No line is left empty, so no length exceeds n.
    pub fn pack(&mut self, sight: &Visibility) {
        for &piece in &sight.order {
            self.positions[piece] = self.floor(sight, piece);
        }
    }

    /// Settles each axis by turns until that gains nothing.
    pub fn squeeze(&mut self, budget: &mut Budget) {
        loop {
            let before = self.area();
            for axis in Axis::BOTH {
                self.pack(&self.sight(axis, budget));
            }
            if self.area() == before || budget.is_spent() {
                return;
            }
        }
    }
}
