//! The needs of a few neighbouring discs: all that a solver must remember as it passes along.

use super::{Lock, Rules};

pub const WIDEST: usize = *Rules::SPANS.end() as usize;

/// The needs of the discs that a move starting at the first of them can reach.
#[derive(Clone, Copy, Debug, Default)]
pub struct NeedsWindow(pub [u8; WIDEST]);

impl NeedsWindow {
    /// The window at the left end of `lock`.
    pub fn at_start(lock: &Lock) -> Self {
        Self(std::array::from_fn(|disc| lock.need(disc)))
    }

    /// The first `width` needs as one number, the first disc's being the highest digit.
    pub fn index(self, rules: Rules, width: usize) -> usize {
        let base = usize::from(rules.base());
        self.0[..width].iter().fold(0, |index, &need| index * base + usize::from(need))
    }

    /// Every window of `width` discs, in the order of [`Self::index`].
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

    /// What is still needed after turning the first `group` discs up by `clicks`.
    pub fn after(self, rules: Rules, group: usize, clicks: u8) -> Self {
        Self(std::array::from_fn(|disc| {
            rules.need(if disc < group { clicks } else { 0 }, self.0[disc])
        }))
    }

    /// Every need as far the other way round.
    pub fn negated(self, rules: Rules) -> Self {
        Self(self.0.map(|need| rules.need(need, 0)))
    }

    pub fn with(mut self, disc: usize, need: u8) -> Self {
        self.0[disc] = need;
        self
    }

    /// The window one disc to the right, with the need of the disc that enters left at 0.
    pub fn advanced(self) -> Self {
        let [_, second, third, fourth] = self.0;
        Self([second, third, fourth, 0])
    }
}
