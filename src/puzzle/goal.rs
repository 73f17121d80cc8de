//! What a lesson's page asks the learner to do.

use std::collections::BTreeMap;

use super::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Open the lock in at most so many moves.
    Moves(usize),
    /// Untangle the chain by changing at most so many edges.
    Changes(usize),
    Answer(Question),
    /// Write a solution that passes.
    Passes(Kind),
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
    /// The puzzle that the page must hold.
    pub fn needs(&self) -> Option<Kind> {
        match *self {
            Self::Moves(_) => Some(Kind::Lock),
            Self::Changes(_) => Some(Kind::Chain),
            Self::Passes(kind) => Some(kind),
            Self::Answer(_) => None,
        }
    }
}
