//! One run of a program, cut down to what a person needs to see. `stress` and the Code tab both show this.

use std::sync::Arc;

use super::{Case, Counterexample, Failure, Format, JudgedRun, SourceDefect};
use crate::chain::Chain;
use crate::draw::Figure;
use crate::lock::{self, Lock, Move};
use crate::puzzle::Document;
use crate::text::{lines_around, tokens_around};

pub struct RunSummary {
    /// `None` if it was right.
    pub failure: Option<Failure>,
    /// Each is cut down to the part around the mistake.
    pub input: String,
    pub output: String,
    pub right_output: String,
    /// Its end, since a traceback names its error last. Empty if there was none.
    pub stderr: String,
    pub exhibit: Option<AnswerDrawing>,

    /// What is known of the cause, a sentence at a time.
    pub reasons: Vec<String>,
    pub defect: Option<SourceDefect>,
    /// The index of the lock or the edge at which the output goes wrong.
    pub fault_at: usize,
    /// The chain, or the lock that went wrong.
    pub puzzle: Document,
}

/// An answer, to be drawn.
pub enum AnswerDrawing {
    /// With a shortest plan.
    Lock(Lock, Vec<Move>),
    /// With the program's lengths, up to any edge at which they go wrong.
    Chain(Arc<Figure>),
}

impl JudgedRun {
    pub fn summary(&self, format: Format) -> RunSummary {
        let at = self.fault_at();
        let input = self.case.judge_input(format);
        // An input that can be copied whole is worth its lines.
        let most_lines = if input.lines().count() <= 64 { 64 } else { 15 };
        let stderr = Some(&self.run.stderr).filter(|stderr| !stderr.trim().is_empty());
        RunSummary {
            failure: self.failure.clone(),
            input: lines_around(&input, most_lines, at + usize::from(format != Format::Pairs)),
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
        let Case::Locks(locks) = &self.case else {
            return Some(AnswerDrawing::Chain(Arc::new(Figure::new(self.printed_chain()?))));
        };
        let lock = &locks[self.fault_at()];
        Some(AnswerDrawing::Lock(lock.clone(), lock::solve(lock)))
    }

    /// With the program's lengths, up to any edge at which they go wrong.
    pub fn printed_chain(&self) -> Option<Chain> {
        let Case::Chain(typed) = &self.case else { return None };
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
    pub fn summary(&self, format: Format) -> RunSummary {
        RunSummary { reasons: self.reasons.clone(), ..self.trial.summary(format) }
    }
}

impl RunSummary {
    pub fn figure(&self) -> Option<&Arc<Figure>> {
        match &self.exhibit {
            Some(AnswerDrawing::Chain(figure)) => Some(figure),
            _ => None,
        }
    }
}
