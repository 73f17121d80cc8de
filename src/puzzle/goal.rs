//! The goals that a page of a lesson can set for the learner.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::generate::ChainShape;
use super::{PuzzleKind, Tab};
use crate::chain::Chain;

/// What the learner must do to complete a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Open the lock in at most this many moves.
    Moves(usize),
    /// Untangle the chain by changing at most this many edges.
    Changes(usize),
    Answer(Question),
    /// Write a program that passes the stress test.
    Passes(CodingTask),
    /// Draw this chain.
    Draws(Chain),
    Finishes(GuidedActivity),
}

/// An interactive exercise that the learner finishes inside a view. Its name in a puzzle file is
/// also the name that opens that view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GuidedActivity {
    /// Try ten choices for settling the first disc, including one with the smallest total.
    Ways,
    /// Step into a call that the memo can answer, because the same call was made before.
    Jobs,
    /// Place every edge so that it ends just outside the bounding box of the earlier edges.
    Box,
}

impl GuidedActivity {
    pub fn name(self) -> &'static str {
        ["ways", "jobs", "box"][self as usize]
    }
}

/// A short piece of code that a beginner may not know how to write. assets/languages.toml has each
/// idiom in every language that we can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CodeSnippet {
    Digits,
    Remainder,
    RoundUp,
    Least,
    Memo,
    Print,
    Sides,
    Heading,
}

/// The problem that the learner's program must solve. For a lock, the rules are those of the lock
/// on the same page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodingTask {
    pub kind: PuzzleKind,
    /// The most discs or edges in an input, or `None` to use the judge's limit.
    pub size: Option<usize>,
    /// If this is set, every chain in the inputs has the turns of this shape.
    pub shape: Option<ChainShape>,
    pub idioms: Vec<CodeSnippet>,
}

impl CodingTask {
    /// Returns whether the task is a coding exercise: a version of the judge's problem with its own
    /// size limit or a fixed shape.
    pub fn is_coding_exercise(&self) -> bool {
        self.size.is_some() || self.shape.is_some()
    }
}

/// A question whose answer is a whole number, or one option from a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    /// The options of a multiple-choice question. If there are none, the learner may enter any
    /// whole number.
    pub choices: Vec<String>,
    /// The right answer. For a multiple-choice question it is the number of the option, counting
    /// from 1.
    pub answer: i64,
    /// The explanations for particular wrong answers, keyed by the answer.
    pub reasons: BTreeMap<i64, String>,
    /// The explanation for any wrong answer that is not in `reasons`.
    pub otherwise: String,
    /// True if the question asks what the view will do next. The view then cannot advance until the
    /// question is answered.
    pub is_prediction: bool,
}

impl Question {
    /// Checks the `given` answer. If it is wrong, the error is the explanation to show.
    pub fn judge(&self, given: i64) -> Result<(), &str> {
        if given == self.answer {
            Ok(())
        } else {
            Err(self.reasons.get(&given).unwrap_or(&self.otherwise))
        }
    }

    pub fn check(&self) -> Result<(), String> {
        match self.choices.len() as i64 {
            _ if self.text.trim().is_empty() => Err("the question is empty".to_owned()),
            choices if choices > 0 && !(1..=choices).contains(&self.answer) => Err(format!(
                "the answer is the number of a choice, 1 to {choices}, not {}",
                self.answer
            )),
            _ => Ok(()),
        }
    }
}

impl Goal {
    /// Returns whether the goal has an answer that the screen could reveal. A goal of writing a
    /// program has no such answer.
    pub fn has_answer(&self) -> bool {
        !matches!(self, Self::Passes(_))
    }

    pub fn is_prediction(&self) -> bool {
        matches!(self, Self::Answer(question) if question.is_prediction)
    }

    /// Returns the tab on which the learner works on this goal, or `None` if any tab will do.
    pub fn tab(&self) -> Option<Tab> {
        match self {
            Self::Moves(_) | Self::Changes(_) => Some(Tab::Play),
            Self::Passes(_) => Some(Tab::Code),
            Self::Draws(_) => Some(Tab::Answer),
            Self::Finishes(_) => Some(Tab::Why),
            Self::Answer(_) => None,
        }
    }

    /// Returns the name of the view in which the learner works on this goal, if that is not the
    /// first view on its tab.
    pub fn view(&self) -> Option<&'static str> {
        match self {
            Self::Draws(_) => Some("draw"),
            Self::Finishes(activity) => Some(activity.name()),
            _ => None,
        }
    }

    /// Returns the kind of puzzle that a page with this goal must have, if the goal needs one.
    pub fn needs(&self) -> Option<PuzzleKind> {
        match self {
            Self::Moves(_) | Self::Finishes(GuidedActivity::Ways | GuidedActivity::Jobs) => {
                Some(PuzzleKind::Lock)
            }
            Self::Changes(_) | Self::Draws(_) | Self::Finishes(GuidedActivity::Box) => {
                Some(PuzzleKind::Chain)
            }
            Self::Passes(task) => Some(task.kind),
            Self::Answer(_) => None,
        }
    }
}
