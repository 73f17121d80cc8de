//! Shrinks a failing input. It removes locks, then removes discs or edges, and then simplifies the
//! digits, lengths and turns.
//!
//! Each edit gives a valid input that is strictly simpler, so shrinking always ends. An edit is
//! tried on long ranges first, and then on shorter ones. This repeats until no edit gives an input
//! that still fails.

use std::ops::Range;

use super::TestCase;
use crate::chain::{Chain, Turn};
use crate::lock::Lock;

/// An input that stays longer than this probably fails because of its size, so fewer edits are
/// tried on it. For each width of range, once one or two edits have not kept the failure, only the
/// last range is tried.
const LONG: usize = 32;

/// A kind of edit that simplifies a range of discs or edges.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShrinkStep {
    Remove,
    /// Sets the discs' current and target digits to 0, or sets the edges' lengths to 1.
    Clear,
    /// Makes the discs start at 0 without changing their needs, or makes the edges turn left.
    Standardise,
    Halve,
    Lower,
}

/// Shrinks `case` until no more edits help, or until `keeps` returns an error.
///
/// `keeps` is called with each simpler input, and returns whether the program still fails on it.
/// The result is the last input for which `keeps` returned true, so the caller must store that.
pub fn shrink<E>(
    mut case: TestCase,
    mut keeps: impl FnMut(&TestCase) -> Result<bool, E>,
) -> Result<(), E> {
    loop {
        let before = case.clone();
        sweep(&mut case, true, |case| case.sizes().len(), without_locks, &mut keeps)?;
        for nth in 0..case.sizes().len() {
            for edit in [
                ShrinkStep::Remove,
                ShrinkStep::Clear,
                ShrinkStep::Standardise,
                ShrinkStep::Halve,
                ShrinkStep::Lower,
            ] {
                let edited = |case: &TestCase, stretch| edited(case, nth, edit, stretch);
                sweep(
                    &mut case,
                    edit == ShrinkStep::Remove,
                    |case| case.sizes()[nth],
                    edited,
                    &mut keeps,
                )?;
            }
        }
        if case == before || case.sizes().iter().any(|&size| size > LONG) {
            return Ok(());
        }
    }
}

/// Tries one kind of edit on shorter and shorter ranges of `case`, and keeps each edit that still
/// fails. `parts` returns the current number of locks, discs or edges that a range can cover.
fn sweep<E>(
    case: &mut TestCase,
    removes: bool,
    parts: impl Fn(&TestCase) -> usize,
    edited: impl Fn(&TestCase, Range<usize>) -> Option<TestCase>,
    keeps: &mut impl FnMut(&TestCase) -> Result<bool, E>,
) -> Result<(), E> {
    let most_refusals = if removes { 1 } else { 2 };
    let mut width = parts(case);
    while width > 0 {
        // Try removing short ranges at every offset, because a pair of turns can sometimes be
        // removed only together.
        let stride = if width <= 4 && removes { 1 } else { width };
        let mut start = 0;
        let mut refusals = 0;
        while start < parts(case) {
            if parts(case) > LONG && refusals == most_refusals {
                start = start.max(parts(case).saturating_sub(width));
            }
            let stretch = start..parts(case).min(start + width);
            match edited(case, stretch).filter(|simpler| simpler != case) {
                Some(simpler) if keeps(&simpler)? => *case = simpler,
                Some(_) => {
                    refusals += 1;
                    start += stride;
                }
                None => start += stride,
            }
        }
        width = if width > 4 { width.div_ceil(2) } else { width - 1 };
    }
    Ok(())
}

fn without_locks(case: &TestCase, stretch: Range<usize>) -> Option<TestCase> {
    match case {
        TestCase::Locks(locks) if stretch.len() < locks.len() => {
            Some(TestCase::Locks([&locks[..stretch.start], &locks[stretch.end..]].concat()))
        }
        _ => None,
    }
}

/// Returns `case` with `edit` applied to a range of the chain, or of the lock with index `nth`.
/// Returns `None` if the result is not a valid puzzle.
fn edited(
    case: &TestCase,
    nth: usize,
    edit: ShrinkStep,
    stretch: Range<usize>,
) -> Option<TestCase> {
    match case {
        TestCase::Locks(locks) => Some(TestCase::Locks(
            [&locks[..nth], &[edited_lock(&locks[nth], edit, stretch)?], &locks[nth + 1..]]
                .concat(),
        )),
        TestCase::Chain(chain) => edited_chain(chain, edit, stretch).map(TestCase::Chain),
    }
}

fn edited_lock(lock: &Lock, edit: ShrinkStep, stretch: Range<usize>) -> Option<Lock> {
    let disc = |index: usize| {
        let current = lock.current()[index];
        let target = lock.target()[index];
        match edit {
            _ if !stretch.contains(&index) => Some((current, target)),
            ShrinkStep::Remove => None,
            ShrinkStep::Clear => Some((0, 0)),
            ShrinkStep::Standardise => Some((0, lock.need(index))),
            ShrinkStep::Halve => Some((current / 2, target / 2)),
            ShrinkStep::Lower if current == 0 => Some((0, target.saturating_sub(1))),
            ShrinkStep::Lower => Some((current - 1, target)),
        }
    };
    let (current, target) = (0..lock.discs()).filter_map(disc).unzip();
    Lock::new(lock.rules(), current, target).ok()
}

fn edited_chain(chain: &Chain, edit: ShrinkStep, stretch: Range<usize>) -> Option<Chain> {
    let edge = |index: usize| {
        let length = chain.lengths()[index];
        let turn = chain.turns().get(index).copied().unwrap_or(Turn::Left);
        match edit {
            _ if !stretch.contains(&index) => Some((length, turn)),
            ShrinkStep::Remove => None,
            ShrinkStep::Clear => Some((1, turn)),
            ShrinkStep::Standardise => Some((length, Turn::Left)),
            ShrinkStep::Halve => Some((length.div_ceil(2), turn)),
            ShrinkStep::Lower => Some(((length - 1).max(1), turn)),
        }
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

    fn smallest(case: TestCase, fails: impl Fn(&TestCase) -> bool) -> TestCase {
        assert!(fails(&case));
        let mut last = case.clone();
        shrink(case, |case| Ok::<_, ()>(fails(case).then(|| last = case.clone()).is_some()))
            .unwrap();
        last
    }

    #[test]
    fn large_random_failures_shrink_to_the_least() {
        for seed in 0..10 {
            let lock =
                TestCase::from(LockShape::Random.generate(100, Rules::default(), seed).unwrap());
            let alone_is_worse = |case: &TestCase| matches!(case, TestCase::Locks(locks) if (0..case.size()).map(|disc| usize::from(locks[0].rules().cost(locks[0].need(disc)))).sum::<usize>() > fewest_moves(&locks[0]));
            assert_eq!(smallest(lock.clone(), alone_is_worse).size(), 2);
            assert_eq!(
                smallest(lock, |case| case.size() > 50)
                    .judge_input(crate::judge::LockInputFormat::One),
                format!("51\n{0}\n{0}\n", "0".repeat(51))
            );

            let chain = TestCase::Chain(ChainShape::Long.generate(300, seed).unwrap());
            let ones_collide = |case: &TestCase| matches!(case, TestCase::Chain(chain) if !chain.with_lengths(vec![1; chain.edges()]).is_simple());
            assert_eq!(
                smallest(chain, ones_collide).judge_input(crate::judge::LockInputFormat::One),
                "4\n1 1\n1 1\n1 1\n1 0\n"
            );
        }
    }
}
