//! The built-in course. It has one track for each puzzle, and each track is an ordinary lesson
//! file.

use super::{PageDocument, PerKind, PuzzleKind, RuleOverrides, from_toml};
use crate::text::capitalised;

const TRACKS: PerKind<&str> = PerKind {
    lock: include_str!("../../assets/course/lock.toml"),
    chain: include_str!("../../assets/course/chain.toml"),
};

/// Pairs of a level's id and the id of an older level that was merged into it. A user who completed
/// the older level has also completed the current one.
const MERGED: [(&str, &str); 10] = [
    ("The short way round", "Four clicks cost two moves"),
    ("The past is two numbers", "the-same-job"),
    ("Beating greedy", "why-greedy-fails"),
    ("the-same-again", "where-it-stops"),
    ("write-other-rules", "settle-other-rules"),
    ("write-other-rules", "play-other-rules"),
    ("The spiral", "why-it-is-safe"),
    ("A fix that breaks something later", "Fixing one edge"),
    ("A fix that breaks something later", "Crossing, touch and overlap"),
    ("the-longest-edge", "Why n is enough"),
];

pub fn absorbed_by(id: &str) -> impl Iterator<Item = &str> {
    MERGED.into_iter().filter(move |&(level, _)| level == id).map(|(_, absorbed)| absorbed)
}

pub fn levels(track: PuzzleKind) -> Vec<PageDocument> {
    from_toml(TRACKS[track], RuleOverrides::default()).expect("the tests read every asset")
}

/// Returns a level's label, such as `Lock   3`, padded so that labels line up in a list.
pub fn label(track: PuzzleKind, index: usize) -> String {
    format!("{:5} {:>2}", capitalised(track.name()), index + 1)
}
