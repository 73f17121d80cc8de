//! The lock being played by hand.

use std::ops::Range;

use crate::lock::verdict::Verdict;
use crate::lock::{self, Lock, Move};

#[derive(Clone, Debug)]
pub struct Hand {
    moves: Vec<Move>,
    /// Taken back, the latest last.
    undone: Vec<Move>,
    /// On `moves`. Kept because it costs a solve.
    verdict: Verdict,
    /// The indices of the selected discs; never empty.
    pub discs: Range<usize>,
    /// The turn that is set up but not yet committed.
    pub clicks: i8,
}

impl Hand {
    pub fn new(lock: &Lock, moves: Vec<Move>) -> Self {
        Self {
            verdict: Verdict::of(lock, &moves),
            moves,
            undone: Vec::new(),
            discs: 0..1,
            clicks: 0,
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub fn pending(&self) -> Option<Move> {
        (self.clicks != 0).then(|| Move::of(self.discs.clone(), self.clicks))
    }

    /// Selects as near to `width` discs from `first` as the lock and its rules allow.
    pub fn select(&mut self, lock: &Lock, first: usize, width: usize) {
        let width = width.clamp(1, lock.discs().min(lock.rules().span().into()));
        let first = first.min(lock.discs() - width);
        self.discs = first..first + width;
    }

    /// A shortest way on from the moves made.
    pub fn best_continuation(&self, lock: &Lock) -> Vec<Move> {
        lock::solve(&lock.after(&self.moves))
    }

    /// Plays one move, or a best continuation.
    pub fn play(&mut self, lock: &Lock, moves: impl IntoIterator<Item = Move>) {
        self.moves.extend(moves);
        self.undone.clear();
        self.judge(lock);
    }

    /// Takes back up to `count` moves, and says whether there were any.
    pub fn undo(&mut self, lock: &Lock, count: usize) -> bool {
        let had_any = !self.moves.is_empty();
        self.undone.extend(
            self.moves
                .drain(self.moves.len().saturating_sub(count)..)
                .rev(),
        );
        self.judge(lock);
        had_any
    }

    pub fn redo(&mut self, lock: &Lock) -> bool {
        let step = self.undone.pop();
        self.moves.extend(step);
        self.judge(lock);
        step.is_some()
    }

    fn judge(&mut self, lock: &Lock) {
        self.clicks = 0;
        self.verdict = self.verdict.updated(lock, &self.moves);
    }
}
