//! A heuristic that builds a small layout by simplifying the chain and then restoring its detail.
//!
//! A left turn next to a right turn is only a *jog*: a small sideways step in one longer edge.
//! Removing such pairs, level by level ([`peel`]), leaves a spiral, which is easy to lay out. Each
//! level is then put back ([`put_back`]), and its jogs always fit once the grid is made finer.
//! After each level, the pieces are packed together and moved at random ([`shake`]). So the overall
//! shape is decided while there are few pieces to move, and the details are added later.

use crate::chain::Turn;
use crate::chain::geometry::headings;
use crate::chain::layout::observer::WorkBudget;
use crate::chain::layout::outward;
use crate::chain::layout::sliding::{Axis, SWEEP_WORK, SlidingLayout};
use crate::seeded::SeededRng;

/// The probability, in percent, that [`shake`] slides a U-turn or an end of the chain as far as
/// possible toward the pieces that it is joined to.
const PULL_CHANCE: usize = 20;
/// The minimum number of sweeps for one level: one call of [`shake`] on each axis.
const LEAST_SWEEPS: usize = 2;

/// One level of the simplification: the chain's turns at that level, and the index of each pair of
/// turns that was removed to make the next level.
struct ReducedChain {
    turns: Vec<Turn>,
    pairs: Vec<usize>,
}

/// Builds one randomised layout. Each level gets up to `most_shakes` rounds of [`shake`].
pub fn grow(
    turns: &[Turn],
    most_shakes: usize,
    rng: &mut SeededRng,
    budget: &mut WorkBudget,
) -> SlidingLayout {
    let sweep_work = |turns: &[Turn]| ((turns.len() / 2 + 2) * SWEEP_WORK) as u64;
    let mut levels = Vec::new();
    let mut core = turns.to_vec();
    // The cost of shaking every level so far once. It limits the number of levels, because some
    // chains lose only one pair of turns at each level.
    let mut shake_work = 0;
    while shake_work < budget.left() {
        let (pairs, rest) = peel(&core, rng);
        if pairs.is_empty() {
            break;
        }
        shake_work += LEAST_SWEEPS as u64 * sweep_work(&core);
        levels.push(ReducedChain { turns: std::mem::replace(&mut core, rest), pairs });
    }
    let shakes = most_shakes.min((budget.left() / shake_work.max(1)) as usize).max(1);

    let mut sliding = from_both_ends(&core, budget);
    for level in levels.iter().rev() {
        sliding = put_back(SlidingLayout::new(&core, &sliding.lengths()), level);
        for round in 0..shakes.min(level.turns.len().max(20)) {
            for axis in Axis::BOTH {
                shake(&mut sliding, axis, round % 2 == 1, rng, budget);
            }
        }
        core.clone_from(&level.turns);
    }
    sliding.squeeze(budget);
    sliding
}

/// Returns the smallest of up to three packed layouts from [`outward::from_both_ends`]. Their
/// halves are joined at the middle edge, or at the edge where the chain has turned farthest to the
/// left or to the right in total.
pub fn from_both_ends(turns: &[Turn], budget: &mut WorkBudget) -> SlidingLayout {
    let windings = || {
        (1..).zip(turns.iter().scan(0, |winding, turn| {
            *winding += turn.sign();
            Some(*winding)
        }))
    };
    let extremes = [
        windings().min_by_key(|&(_, winding)| winding),
        windings().max_by_key(|&(_, winding)| winding),
    ];
    let mut draw = |middle: usize| {
        let mut sliding = SlidingLayout::new(turns, &outward::from_both_ends(turns, middle));
        if !budget.is_spent() {
            sliding.squeeze(budget);
        }
        sliding
    };
    let halves = draw(turns.len() / 2);
    let others = extremes.into_iter().flatten().map(|(edge, _)| draw(edge));
    others.fold(halves, |best, sliding| if sliding.area() < best.area() { sliding } else { best })
}

/// Removes pairs of consecutive opposite turns. Returns the index of each removed pair, and the
/// turns that remain. The pairs start at least 3 turns apart, so that no edge gets two jogs when
/// they are put back.
fn peel(turns: &[Turn], rng: &mut SeededRng) -> (Vec<usize>, Vec<Turn>) {
    let (mut pairs, mut rest) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at < turns.len() {
        let is_pair = turns.get(at + 1) == Some(&turns[at].flipped());
        let is_apart = pairs.last().is_none_or(|last| at >= last + 3);
        // Skip some pairs at random, so that each attempt is different.
        if is_pair && is_apart && (pairs.is_empty() || rng.chance(90)) {
            pairs.push(at);
            at += 2;
        } else {
            rest.push(turns[at]);
            at += 1;
        }
    }
    (pairs, rest)
}

/// Restores the turns that were removed from `level`. It multiplies all coordinates by 4, and for
/// each removed pair it adds a jog (a sideways step) of length 1 between the old grid lines.
///
/// The old pieces stay within 1 of a multiple of 4, and each jog lies 2 from a multiple of 4, so no
/// edges meet. A jog is placed next to one of its edge's corners: the first corner if the two form
/// a staircase, and otherwise the last. The jog and the corner then pack together, whereas a jog in
/// the middle of an edge would be blocked by the edges beside it.
fn put_back(coarse: SlidingLayout, level: &ReducedChain) -> SlidingLayout {
    let headings: Vec<_> = headings(&level.turns).collect();
    let old = &coarse.positions;
    let mut pairs = level.pairs.iter().peekable();
    let mut positions = vec![4 * old[0]];
    for edge in 0..coarse.edges() {
        let line = 4 * old[edge + 1];
        positions.push(line);
        if let Some(pair) = pairs.next_if(|&&pair| pair + 2 == positions.len()) {
            let (start, end) = (old[edge], old[edge + 2]);
            let half_step = 2 * (end - start).signum();
            let is_at_start = level.turns[..*pair].last() == Some(&level.turns[*pair].flipped());
            positions.push(if is_at_start { 4 * start + half_step } else { 4 * end - half_step });
            positions.push(line + headings[pair + 1].sign());
        }
    }
    positions.push(4 * old[coarse.edges() + 1]);
    SlidingLayout { positions }
}

/// Packs one axis to its smallest extent, and then moves pieces at random within the free space
/// that remains.
///
/// The moves change which pieces face each other on the other axis, so that axis may then pack more
/// tightly.
fn shake(
    sliding: &mut SlidingLayout,
    axis: Axis,
    scatter: bool,
    rng: &mut SeededRng,
    budget: &mut WorkBudget,
) {
    if rng.chance(50) {
        sliding.mirror(axis);
    }
    let visibility = sliding.visibility(axis, budget);
    sliding.pack(&visibility);
    let top = visibility.order.iter().map(|&piece| sliding.positions[piece]).max().unwrap_or(0);
    let mut ceilings = vec![top; visibility.order.len()];
    for &piece in visibility.order.iter().rev() {
        let (floor, ceiling) = (sliding.positions[piece], ceilings[piece / 2]);
        // The joined pieces that this loop has already moved lie above this one. The others still
        // lie below it.
        let mut sides = sliding.joined_to(piece).map(|(other, _)| sliding.positions[other] > floor);
        let side = sides.next();
        let is_u_turn = sides.all(|other| Some(other) == side);
        let position = match side {
            Some(above) if is_u_turn && rng.chance(PULL_CHANCE) => {
                if above {
                    ceiling
                } else {
                    floor
                }
            }
            _ if scatter => rng.between(floor, ceiling),
            _ => ceiling,
        };
        sliding.positions[piece] = position;
        for &lower in visibility.below(piece) {
            ceilings[lower / 2] = ceilings[lower / 2].min(position - 1);
        }
    }
}
