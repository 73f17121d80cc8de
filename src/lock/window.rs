//! The needs of a few neighbouring discs. They are the only state that a solver must remember as it
//! moves along the lock.

use super::{Lock, Rules};

/// The maximum number of discs that one move can turn, under any rules.
pub const WIDEST: usize = *Rules::SPANS.end() as usize;

/// The needs of one disc and of the following discs that a move starting at that disc can reach.
#[derive(Clone, Copy, Debug, Default)]
pub struct NeedsWindow(pub [u8; WIDEST]);

impl NeedsWindow {
    /// Returns the window at the left end of `lock`.
    pub fn at_start(lock: &Lock) -> Self {
        Self(std::array::from_fn(|disc| lock.need(disc)))
    }

    /// Encodes the first `width` needs as one number in the lock's base. The first disc's need is
    /// the most significant digit.
    pub fn index(self, rules: Rules, width: usize) -> usize {
        let base = usize::from(rules.base());
        self.0[..width].iter().fold(0, |index, &need| index * base + usize::from(need))
    }

    /// Returns every possible window of `width` discs, in the order of [`Self::index`].
    pub fn all(rules: Rules, width: usize) -> impl Iterator<Item = Self> {
        let base = usize::from(rules.base());
        (0..base.pow(width as u32)).map(move |mut index| {
            let mut window = Self::default();
            for need in window.0[..width].iter_mut().rev() {
                *need = (index % base) as u8;
                index /= base;
            }
            window
        })
    }

    /// Returns the needs that remain after the first `group` discs are turned up by `clicks`.
    pub fn after(self, rules: Rules, group: usize, clicks: u8) -> Self {
        Self(std::array::from_fn(|disc| {
            rules.need(if disc < group { clicks } else { 0 }, self.0[disc])
        }))
    }

    /// Returns the window with every need negated, modulo the base.
    pub fn negated(self, rules: Rules) -> Self {
        Self(self.0.map(|need| rules.need(need, 0)))
    }

    pub fn with(mut self, disc: usize, need: u8) -> Self {
        self.0[disc] = need;
        self
    }

    /// Returns the window moved one disc to the right. The need of the disc that enters the window
    /// is set to 0, so the caller must fill it in.
    pub fn advanced(self) -> Self {
        let [_, second, third, fourth] = self.0;
        Self([second, third, fourth, 0])
    }
}
