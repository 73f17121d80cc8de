//! The example puzzles that are built into the program. Each is an ordinary puzzle file in assets/.

use super::{PageDocument, RuleOverrides, from_toml};
use crate::chain::Chain;
use crate::lock::{Lock, Rules};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/gallery/", $name, ".toml")))),*]
    };
}

/// The name and the text of each gallery file, in the order that the gallery shows them. When you
/// add a file, also add checks for the claims in its note to `gallery_tests.rs`.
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

fn read(text: &str) -> PageDocument {
    from_toml(text, RuleOverrides::default()).expect("the tests read every asset").swap_remove(0)
}

pub fn entries() -> impl Iterator<Item = PageDocument> {
    FILES.iter().map(|(_, text)| read(text))
}

/// Returns the example lock and chain that the playground shows at startup. The lock's digits are
/// reduced modulo the base of `rules`.
pub fn opening(rules: Rules) -> (Lock, Chain) {
    let PageDocument { lock, chain, .. } = read(include_str!("../../assets/opening.toml"));
    let within_base = |row: &[u8]| row.iter().map(|digit| digit % rules.base()).collect();
    let lock = lock.and_then(|lock| {
        Lock::new(rules, within_base(lock.current()), within_base(lock.target())).ok()
    });
    lock.zip(chain).expect("the tests read every asset")
}
