//! The [`Lock`] type, which includes the only function that turns a lock's discs.

use super::{Move, Rules};
use crate::text::{Error, count};

/// A row of discs, the digits that open it, and the rules for turning it.
///
/// The current digits and the target digits have the same length, which is at least 1. Every digit
/// is less than the base.
///
/// ```
/// use lockchain::lock::{Lock, Move, Rules};
///
/// let mut lock = Lock::new(Rules::default(), vec![9, 9], vec![1, 1])?;
/// lock.apply(Move::new(1, 2, 2)?)?;
/// assert!(lock.is_open());
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    rules: Rules,
    current: Vec<u8>,
    target: Vec<u8>,
}

impl Lock {
    /// Creates a lock that shows the digits `current` and opens at the digits `target`.
    ///
    /// # Errors
    ///
    /// Returns an error if the rows are empty or differ in length, or if a digit is not less than
    /// the base.
    pub fn new(rules: Rules, current: Vec<u8>, target: Vec<u8>) -> Result<Self, Error> {
        if current.len() != target.len() {
            return Err(Error::new(unequal_rows(current.len(), target.len())));
        }
        let highest = |row: &[u8]| row.iter().copied().max();
        match highest(&current).max(highest(&target)) {
            None => Err(Error::new("a lock needs at least one disc")),
            Some(digit) if digit >= rules.base() => Err(Error::new(beyond_base(digit, rules))),
            Some(_) => Ok(Self { rules, current, target }),
        }
    }

    /// Returns the rules that moves on this lock must follow.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the digits that the discs show now.
    pub fn current(&self) -> &[u8] {
        &self.current
    }

    /// Returns the digits that open the lock.
    pub fn target(&self) -> &[u8] {
        &self.target
    }

    /// Returns true if every disc shows its target digit.
    pub fn is_open(&self) -> bool {
        self.current == self.target
    }

    /// Makes one move.
    ///
    /// # Errors
    ///
    /// Returns an error if the move breaks the rules or turns a disc that does not exist. The lock
    /// is then unchanged.
    pub fn apply(&mut self, step: Move) -> Result<(), Error> {
        self.allows(step)?;
        self.turn(step);
        Ok(())
    }

    pub(crate) fn allows(&self, step: Move) -> Result<(), Error> {
        let (span, clicks) = (self.rules.span().into(), self.rules.clicks());
        let fault = if step.last() > self.discs() {
            format!(
                "there is no disc {}: the lock has {}",
                step.last(),
                count(self.discs(), "disc")
            )
        } else if step.discs().len() > span {
            format!("a move turns at most {}, not {}", count(span, "disc"), step.discs().len())
        } else if step.clicks().unsigned_abs() > clicks {
            let asked = step.clicks().unsigned_abs();
            format!("a move turns by at most {}, not {asked}", count(clicks.into(), "click"))
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }

    /// Makes a move without checking that it is allowed. All plans, replays and games turn discs
    /// through this function.
    pub(crate) fn turn(&mut self, step: Move) {
        for digit in &mut self.current[step.discs()] {
            *digit = self.rules.turned(*digit, step.clicks());
        }
    }

    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        let mut lock = self.clone();
        moves.iter().for_each(|&step| lock.turn(step));
        lock
    }

    pub(crate) fn discs(&self) -> usize {
        self.current.len()
    }

    /// Returns [`Self::need`] for each disc in a range. The range must start within the lock, but
    /// may extend past its right end.
    pub(crate) fn needs(&self, discs: std::ops::Range<usize>) -> Vec<u8> {
        let rows =
            self.current[discs.start..].iter().zip(&self.target[discs.start..]).take(discs.len());
        let mut needs: Vec<_> =
            rows.map(|(&current, &target)| self.rules.need(current, target)).collect();
        needs.resize(discs.len(), 0);
        needs
    }

    /// Returns how many clicks upward the disc at `index` must still turn, or 0 if `index` is past
    /// the last disc.
    pub(crate) fn need(&self, index: usize) -> u8 {
        match (self.current.get(index), self.target.get(index)) {
            (Some(&current), Some(&target)) => self.rules.need(current, target),
            _ => 0,
        }
    }
}

pub(super) fn unequal_rows(current: usize, target: usize) -> String {
    format!("the current row has {} but the target has {target}", count(current, "digit"))
}

pub(super) fn beyond_base(digit: u8, rules: Rules) -> String {
    format!("base {} has no digit {digit}", rules.base())
}
