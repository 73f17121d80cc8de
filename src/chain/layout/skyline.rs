//! A structure for sweep-line searches, which records the last piece that covered each position.
//!
//! Consecutive positions that the same piece covers form a *run*, and only the entry at a run's
//! first position is updated. The cost of covering a range therefore depends mainly on the number
//! of runs that it replaces, not on their lengths.

use std::ops::Range;

/// The piece that most recently covered each position on a line, stored as runs.
pub struct Skyline {
    /// The piece of each run and the start of the next run, stored at the run's first position.
    runs: Vec<(Option<usize>, usize)>,
    /// A bit set of the positions at which a run starts.
    starts: Vec<u64>,
}

impl Skyline {
    pub fn new(places: usize) -> Self {
        let mut skyline =
            Self { runs: vec![(None, 0); places + 1], starts: vec![0; places / 64 + 1] };
        skyline.start_run(0, None, places + 1);
        skyline
    }

    /// Covers the positions `places` with `piece`, and appends the pieces that covered them before
    /// to `hidden`. Returns the work done, in budget units.
    pub fn cover(&mut self, places: Range<usize>, piece: usize, hidden: &mut Vec<usize>) -> usize {
        let first = self.run_at(places.start);
        let (mut last, mut end) = self.runs[first];
        hidden.extend(last);
        while end < places.end {
            self.starts[end / 64] &= !(1 << (end % 64));
            (last, end) = self.runs[end];
            hidden.extend(last);
        }
        self.runs[first].1 = places.start;
        self.start_run(places.start, Some(piece), places.end);
        if end > places.end {
            self.start_run(places.end, last, end);
        }
        (places.start - first) / 64
    }

    fn start_run(&mut self, place: usize, piece: Option<usize>, end: usize) {
        self.runs[place] = (piece, end);
        self.starts[place / 64] |= 1 << (place % 64);
    }

    /// Returns the first position of the run that contains `place`.
    fn run_at(&self, place: usize) -> usize {
        let mut word = place / 64;
        let mut bits = self.starts[word] & u64::MAX >> (63 - place % 64);
        while bits == 0 {
            word -= 1;
            bits = self.starts[word];
        }
        word * 64 + bits.ilog2() as usize
    }
}
