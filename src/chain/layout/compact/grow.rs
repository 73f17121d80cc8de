//! Grows a small layout from the chain's skeleton.
//!
//! A left turn and a right turn in a row are only a jog in one longer edge. *Peeling* such pairs,
//! level by level, leaves a spiral, which is easy to draw. Each level is then put back into the
//! drawing, where a jog always fits once the grid is made finer, and the pieces are *shaken*
//! together. Coarse shapes thus settle while they are cheap to move, and the details fill in.

use crate::chain::Turn;
use crate::chain::geometry::headings;
use crate::chain::layout::observer::Budget;
use crate::chain::layout::outward;
use crate::chain::layout::sliding::{Axis, SWEEP_WORK, SlidingLayout};
use crate::seeded::SeededRng;

/// How often a shake pulls a U-turn or an end fully in, in percent.
const PULL_CHANCE: usize = 20;
/// The fewest sweeps over a level: one shake of each axis.
const LEAST_SWEEPS: usize = 2;

/// A chain's turns, and where in them the pairs start that were peeled off next.
struct ReducedChain {
    turns: Vec<Turn>,
    pairs: Vec<usize>,
}

/// One attempt, shaking each level up to `most_shakes` times.
pub fn grow(
    turns: &[Turn],
    most_shakes: usize,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> SlidingLayout {
    let sweep_work = |turns: &[Turn]| ((turns.len() / 2 + 2) * SWEEP_WORK) as u64;
    let mut levels = Vec::new();
    let mut core = turns.to_vec();
    // The work of one shake of every level so far. Some chains peel one pair a level.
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

/// The best squeezed drawing from both ends, joined at the middle or where the chain is most wound.
pub fn from_both_ends(turns: &[Turn], budget: &mut Budget) -> SlidingLayout {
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

/// Takes out opposite pairs, at least 3 apart so that no edge gets two jogs back.
fn peel(turns: &[Turn], rng: &mut SeededRng) -> (Vec<usize>, Vec<Turn>) {
    let (mut pairs, mut rest) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at < turns.len() {
        let is_pair = turns.get(at + 1) == Some(&turns[at].flipped());
        let is_apart = pairs.last().is_none_or(|last| at >= last + 3);
        // Passing over some pairs makes attempts differ.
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

/// Makes the grid four times finer, and gives each peeled pair's edge a jog of 1 between grid lines.
///
/// Old pieces move by at most 1 from a multiple of 4 and jogs lie 2 from one, so nothing meets.
/// A jog goes next to a corner, and to the first if it makes a staircase with that one. The two
/// then pack as one, where a jog in mid-edge would catch on whatever lies alongside.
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

/// Packs one axis to its least extent, and moves pieces within the slack that remains.
///
/// That changes who faces whom on the other axis, which may then pack tighter.
fn shake(
    sliding: &mut SlidingLayout,
    axis: Axis,
    scatter: bool,
    rng: &mut SeededRng,
    budget: &mut Budget,
) {
    if rng.chance(50) {
        sliding.mirror(axis);
    }
    let sight = sliding.sight(axis, budget);
    sliding.pack(&sight);
    let top = sight.order.iter().map(|&piece| sliding.positions[piece]).max().unwrap_or(0);
    let mut ceilings = vec![top; sight.order.len()];
    for &piece in sight.order.iter().rev() {
        let (floor, ceiling) = (sliding.positions[piece], ceilings[piece / 2]);
        // The neighbours that are already placed lie above; the rest still lie below.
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
        for &lower in sight.below(piece) {
            ceilings[lower / 2] = ceilings[lower / 2].min(position - 1);
        }
    }
}
