//! Shortens one run of a program to what the user needs to see. Both `lockchain stress` and the
//! Code tab show this summary.

use std::sync::Arc;

use super::{Counterexample, JudgedRun, LockInputFormat, RunFailure, SourceDefect, TestCase};
use crate::chain::Chain;
use crate::draw::TracedChain;
use crate::lock::{self, Lock, Move};
use crate::puzzle::PageDocument;
use crate::text::{lines_around, tokens_around};

/// The parts of one judged run that are shown to the user.
pub struct OneRunDetails {
    /// How the run failed, or `None` if it was accepted.
    pub failure: Option<RunFailure>,
    /// The input, shortened to the part around the mistake. `output` and `right_output` are
    /// shortened in the same way.
    pub input: String,
    pub output: String,
    pub right_output: String,
    /// The last lines of stderr, because a traceback gives its error last. This is empty if the
    /// program wrote nothing there.
    pub stderr: String,
    pub exhibit: Option<AnswerDrawing>,

    /// Sentences that say what is known about the cause of the failure.
    pub reasons: Vec<String>,
    pub defect: Option<SourceDefect>,
    /// The index of the lock or the edge at which the output is wrong.
    pub fault_at: usize,
    /// The chain, or the lock whose answer is wrong.
    pub puzzle: PageDocument,
}

/// The data for a drawing that explains a wrong answer.
pub enum AnswerDrawing {
    /// A lock, and a shortest plan that opens it.
    Lock(Lock, Vec<Move>),
    /// The chain with the program's lengths, up to the edge at which the answer is wrong.
    Chain(Arc<TracedChain>),
}

impl JudgedRun {
    pub fn summary(&self, format: LockInputFormat) -> OneRunDetails {
        let at = self.fault_at();
        let input = self.case.judge_input(format);
        // Show a fairly short input in full, so that the user can copy it.
        let most_lines = if input.lines().count() <= 64 { 64 } else { 15 };
        let stderr = Some(&self.run.stderr).filter(|stderr| !stderr.trim().is_empty());
        OneRunDetails {
            failure: self.failure.clone(),
            input: lines_around(
                &input,
                most_lines,
                at + usize::from(format != LockInputFormat::Pairs),
            ),
            output: tokens_around(&self.run.stdout, at),
            right_output: tokens_around(&self.case.right_output(), at),
            stderr: stderr.map_or(String::new(), |stderr| lines_around(stderr, 40, usize::MAX)),
            exhibit: self.mistake().and_then(|_| self.exhibit()),
            reasons: Vec::new(),
            defect: self.run.defect.clone(),
            fault_at: at,
            puzzle: self.puzzle(),
        }
    }

    fn exhibit(&self) -> Option<AnswerDrawing> {
        let TestCase::Locks(locks) = &self.case else {
            return Some(AnswerDrawing::Chain(Arc::new(TracedChain::new(self.printed_chain()?))));
        };
        let lock = &locks[self.fault_at()];
        Some(AnswerDrawing::Lock(lock.clone(), lock::solve(lock)))
    }

    /// Returns the chain with the lengths that the program printed. If the answer is wrong, the
    /// chain ends at the edge where it goes wrong. Returns `None` for a lock, or if no edge can be
    /// drawn.
    pub fn printed_chain(&self) -> Option<Chain> {
        let TestCase::Chain(typed) = &self.case else { return None };
        // A length below 1 cannot be drawn, so the picture stops before it.
        let printed = self
            .run
            .stdout
            .split_ascii_whitespace()
            .take(self.mistake().map_or(typed.edges(), |mistake| mistake.at + 1));
        let lengths: Vec<u32> =
            printed.map_while(|word| word.parse().ok().filter(|&length| length > 0)).collect();
        let turns = typed.turns()[..lengths.len().checked_sub(1)?].to_vec();
        Chain::new(lengths, turns).ok()
    }
}

impl Counterexample {
    pub fn summary(&self, format: LockInputFormat) -> OneRunDetails {
        OneRunDetails { reasons: self.reasons.clone(), ..self.trial.summary(format) }
    }
}

impl OneRunDetails {
    pub fn figure(&self) -> Option<&Arc<TracedChain>> {
        match &self.exhibit {
            Some(AnswerDrawing::Chain(figure)) => Some(figure),
            _ => None,
        }
    }
}
