//! A lock's rules (span, clicks and base), and the modular arithmetic for turning one disc.

use std::fmt;
use std::ops::RangeInclusive;

use crate::text::Error;

/// The limits on one move, and the number of digits on a disc. The default is the contest's rules:
/// span 3, clicks 3, base 10.
///
/// ```
/// use lockchain::lock::Rules;
///
/// assert_eq!(Rules::new(3, 3, 10)?, Rules::default());
/// assert!(Rules::new(5, 3, 10).is_err());
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    span: u8,
    clicks: u8,
    base: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { span: 3, clicks: 3, base: 10 }
    }
}

impl Rules {
    pub(crate) const SPANS: RangeInclusive<u8> = 1..=4;
    pub(crate) const CLICKS: RangeInclusive<u8> = 1..=9;
    pub(crate) const BASES: RangeInclusive<u8> = 2..=10;

    /// Creates rules. `span` must be 1 to 4, `clicks` 1 to 9, and `base` 2 to 10.
    ///
    /// # Errors
    ///
    /// Returns an error that says which number is out of range.
    pub fn new(span: u8, clicks: u8, base: u8) -> Result<Self, Error> {
        let limits = [
            ("span", span, Self::SPANS),
            ("clicks", clicks, Self::CLICKS),
            ("base", base, Self::BASES),
        ];
        for (name, value, range) in limits {
            if !range.contains(&value) {
                let (least, most) = range.into_inner();
                return Err(Error::new(format!("{name} must be {least} to {most}, not {value}")));
            }
        }
        Ok(Self { span, clicks, base })
    }

    /// Returns the maximum number of neighbouring discs that one move can turn.
    pub fn span(self) -> u8 {
        self.span
    }

    /// Returns the maximum number of clicks by which one move can turn its discs.
    pub fn clicks(self) -> u8 {
        self.clicks
    }

    /// Returns the number of digits on a disc.
    pub fn base(self) -> u8 {
        self.base
    }

    /// Returns the digit that a disc shows after it turns by `clicks` from `digit`.
    pub(crate) fn turned(self, digit: u8, clicks: i8) -> u8 {
        (digit as i8 + clicks).rem_euclid(self.base as i8) as u8
    }

    /// Returns the number of clicks upward from `current` to `target`.
    pub(crate) fn need(self, current: u8, target: u8) -> u8 {
        // If the subtraction wraps below zero, `difference` is huge, and adding the base gives the
        // right value. So the smaller of the two is always right. Avoiding a branch lets the
        // compiler vectorise loops that call this.
        let difference = target.wrapping_sub(current);
        difference.min(difference.wrapping_add(self.base))
    }

    /// Converts a need to signed clicks in the shorter direction. If both directions are equally
    /// long, the result is positive.
    pub(crate) fn short_way(self, need: u8) -> i8 {
        if 2 * need <= self.base { need as i8 } else { need as i8 - self.base as i8 }
    }

    /// Returns the signed clicks of the one move that covers as much of `need` as possible, in the
    /// shorter direction.
    pub(crate) fn one_move_toward(self, need: u8) -> i8 {
        self.short_way(need).clamp(-(self.clicks as i8), self.clicks as i8)
    }

    /// Returns the minimum number of moves that turn one fixed group of discs by `need`.
    pub(crate) fn cost(self, need: u8) -> u8 {
        self.short_way(need).unsigned_abs().div_ceil(self.clicks)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "span {}, clicks {}, base {}", self.span, self.clicks, self.base)
    }
}
