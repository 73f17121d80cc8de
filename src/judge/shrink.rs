//! Makes a failing input smaller: fewer discs or edges, then simpler digits and lengths.
//!
//! Each edit gives a valid input that is strictly simpler, so shrinking ends. Edits are tried on
//! long stretches first and then on shorter ones, over and over until none is kept.

use std::ops::Range;

use super::Case;
use crate::chain::{Chain, Turn};
use crate::lock::Lock;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edit {
    Remove,
    /// Discs already right, or lengths of 1.
    Clear,
    /// Discs that start at 0 with the same need, or left turns.
    Standardise,
    Halve,
    Lower,
}

/// Shrinks `case` for as long as `still_fails` keeps edits, or until it gives an error.
pub fn shrink<E>(
    mut case: Case,
    mut still_fails: impl FnMut(&Case) -> Result<bool, E>,
) -> Result<(), E> {
    loop {
        let before = case.clone();
        for edit in [
            Edit::Remove,
            Edit::Clear,
            Edit::Standardise,
            Edit::Halve,
            Edit::Lower,
        ] {
            let mut width = case.size();
            while width > 0 {
                let mut start = 0;
                while start < case.size() {
                    let stretch = start..case.size().min(start + width);
                    match edited(&case, edit, stretch).filter(|simpler| *simpler != case) {
                        Some(simpler) if still_fails(&simpler)? => case = simpler,
                        // Short stretches are tried at every offset: a pair of turns may only go together.
                        _ => {
                            start += if width <= 4 && edit == Edit::Remove {
                                1
                            } else {
                                width
                            }
                        }
                    }
                }
                width = if width > 4 {
                    width.div_ceil(2)
                } else {
                    width - 1
                };
            }
        }
        if case == before {
            return Ok(());
        }
    }
}

fn edited(case: &Case, edit: Edit, stretch: Range<usize>) -> Option<Case> {
    match case {
        Case::Lock(lock) => edited_lock(lock, edit, stretch).map(Case::Lock),
        Case::Chain(chain) => edited_chain(chain, edit, stretch).map(Case::Chain),
    }
}

fn edited_lock(lock: &Lock, edit: Edit, stretch: Range<usize>) -> Option<Lock> {
    let disc = |index: usize| match (lock.current()[index], lock.target()[index], edit) {
        (current, target, _) if !stretch.contains(&index) => Some((current, target)),
        (_, _, Edit::Remove) => None,
        (_, _, Edit::Clear) => Some((0, 0)),
        (_, _, Edit::Standardise) => Some((0, lock.need(index))),
        (current, target, Edit::Halve) => Some((current / 2, target / 2)),
        (0, target, Edit::Lower) => Some((0, target.saturating_sub(1))),
        (current, target, Edit::Lower) => Some((current - 1, target)),
    };
    let (current, target) = (0..lock.discs()).filter_map(disc).unzip();
    Lock::new(lock.rules(), current, target).ok()
}

fn edited_chain(chain: &Chain, edit: Edit, stretch: Range<usize>) -> Option<Chain> {
    let edge = |index: usize| match (
        chain.lengths()[index],
        chain.turns().get(index).copied().unwrap_or(Turn::Left),
        edit,
    ) {
        (length, turn, _) if !stretch.contains(&index) => Some((length, turn)),
        (_, _, Edit::Remove) => None,
        (_, turn, Edit::Clear) => Some((1, turn)),
        (length, _, Edit::Standardise) => Some((length, Turn::Left)),
        (length, turn, Edit::Halve) => Some((length.div_ceil(2), turn)),
        (length, turn, Edit::Lower) => Some(((length - 1).max(1), turn)),
    };
    let (lengths, mut turns): (Vec<_>, Vec<_>) = (0..chain.edges()).filter_map(edge).unzip();
    turns.pop();
    Chain::new(lengths, turns).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lock::{Rules, fewest_moves};
    use crate::puzzle::generate::{ChainShape, LockShape};

    fn smallest(case: Case, fails: impl Fn(&Case) -> bool) -> Case {
        assert!(fails(&case));
        let mut last = case.clone();
        shrink(case, |case| {
            Ok::<_, ()>(fails(case).then(|| last = case.clone()).is_some())
        })
        .unwrap();
        last
    }

    #[test]
    fn large_random_failures_shrink_to_the_least() {
        for seed in 0..10 {
            let lock = Case::Lock(
                LockShape::Random
                    .generate(100, Rules::default(), seed)
                    .unwrap(),
            );
            let alone_is_worse = |case: &Case| matches!(case, Case::Lock(lock) if (0..lock.discs()).map(|disc| usize::from(lock.rules().cost(lock.need(disc)))).sum::<usize>() > fewest_moves(lock));
            assert_eq!(smallest(lock.clone(), alone_is_worse).size(), 2);
            assert_eq!(
                smallest(lock, |case| case.size() > 50).judge_input(),
                format!("51\n{0}\n{0}\n", "0".repeat(51))
            );

            let chain = Case::Chain(ChainShape::Long.generate(300, seed).unwrap());
            let ones_collide = |case: &Case| matches!(case, Case::Chain(chain) if !chain.with_lengths(vec![1; chain.edges()]).is_simple());
            assert_eq!(
                smallest(chain, ones_collide).judge_input(),
                "4\n1 1\n1 1\n1 1\n1 0\n"
            );
        }
    }
}
