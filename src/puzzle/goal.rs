//! What a lesson's page asks the learner to do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::generate::ChainShape;
use super::{Kind, Tab};
use crate::chain::Chain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Open the lock in at most so many moves.
    Moves(usize),
    /// Untangle the chain by changing at most so many edges.
    Changes(usize),
    Answer(Question),
    /// Write a solution that passes.
    Passes(CodingTask),
    /// Draw this chain.
    Draws(Chain),
    Finishes(Activity),
}

/// A view that has an end of its own. Each has that view's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activity {
    /// Try ten ways to settle the first disc, a least one among them.
    Ways,
    /// Meet the same call twice.
    Jobs,
    /// Lay every edge just past the box.
    Box,
}

impl Activity {
    pub fn name(self) -> &'static str {
        ["ways", "jobs", "box"][self as usize]
    }
}

/// A line or two of code that a beginner may lack. assets/languages.toml has each in every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Idiom {
    Digits,
    Remainder,
    RoundUp,
    Least,
    Memo,
    Print,
    Sides,
    Heading,
}

/// What a program must solve, under the rules of the page's own lock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodingTask {
    pub kind: Kind,
    /// The most discs or edges, if not the judge's.
    pub size: Option<usize>,
    /// Every chain has the turns of this shape.
    pub shape: Option<ChainShape>,
    pub idioms: Vec<Idiom>,
}

impl CodingTask {
    /// Whether it is a smaller version of the judge's problem.
    pub fn is_coding_exercise(&self) -> bool {
        self.size.is_some() || self.shape.is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    /// With none, the answer is any whole number.
    pub choices: Vec<String>,
    /// Choices count from 1.
    pub answer: i64,
    /// Why these answers are wrong.
    pub reasons: BTreeMap<i64, String>,
    /// Why any other is.
    pub otherwise: String,
    /// The view holds still until it is answered.
    pub is_prediction: bool,
}

impl Question {
    /// `Err` is the reason that a wrong answer gets.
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
    /// Whether the screen could give it away. It cannot give away a program.
    pub fn has_answer(&self) -> bool {
        !matches!(self, Self::Passes(_))
    }

    pub fn is_prediction(&self) -> bool {
        matches!(self, Self::Answer(question) if question.is_prediction)
    }

    /// The tab on which it is reached.
    pub fn tab(&self) -> Option<Tab> {
        match self {
            Self::Moves(_) | Self::Changes(_) => Some(Tab::Play),
            Self::Passes(_) => Some(Tab::Code),
            Self::Draws(_) => Some(Tab::Answer),
            Self::Finishes(_) => Some(Tab::Why),
            Self::Answer(_) => None,
        }
    }

    /// The view in which it is reached, where that is not the first on its tab.
    pub fn view(&self) -> Option<&'static str> {
        match self {
            Self::Draws(_) => Some("draw"),
            Self::Finishes(activity) => Some(activity.name()),
            _ => None,
        }
    }

    /// The puzzle that the page must hold.
    pub fn needs(&self) -> Option<Kind> {
        match self {
            Self::Moves(_) | Self::Finishes(Activity::Ways | Activity::Jobs) => Some(Kind::Lock),
            Self::Changes(_) | Self::Draws(_) | Self::Finishes(Activity::Box) => Some(Kind::Chain),
            Self::Passes(task) => Some(task.kind),
            Self::Answer(_) => None,
        }
    }
}
