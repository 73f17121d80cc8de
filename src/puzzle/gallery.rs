//! The puzzles that ship inside the program. Each is an ordinary puzzle file in assets/.

use super::{Document, RuleOverrides, from_toml};
use crate::chain::Chain;
use crate::lock::{Lock, Rules};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/gallery/", $name, ".toml")))),*]
    };
}

/// In the order shown. A new entry also needs its claims in `gallery_tests.rs`.
pub(super) const FILES: &[(&str, &str)] = files![
    "already-open",
    "one-disc",
    "wrap-around",
    "four-clicks",
    "greedy-loses",
    "right-disc-turns",
    "hardest-4",
    "hardest-100",
    "one-edge",
    "sample",
    "touch",
    "overlap",
    "closed-loop",
    "spiral",
    "double-spiral",
    "staircase",
    "serpentine",
    "dragon"
];

fn read(text: &str) -> Document {
    from_toml(text, RuleOverrides::default()).expect("the tests read every asset").swap_remove(0)
}

pub fn entries() -> impl Iterator<Item = Document> {
    FILES.iter().map(|(_, text)| read(text))
}

/// The examples that the playground opens on, the lock's digits brought within the base.
pub fn opening(rules: Rules) -> (Lock, Chain) {
    let Document { lock, chain, .. } = read(include_str!("../../assets/opening.toml"));
    let within_base = |row: &[u8]| row.iter().map(|digit| digit % rules.base()).collect();
    let lock = lock.and_then(|lock| {
        Lock::new(rules, within_base(lock.current()), within_base(lock.target())).ok()
    });
    lock.zip(chain).expect("the tests read every asset")
}
