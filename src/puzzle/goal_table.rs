//! Reads and validates the `goal` table of a page in a puzzle file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::generate::ChainShape;
use super::{CodeSnippet, CodingTask, Goal, GuidedActivity, PuzzleKind, Question};
use crate::chain;
use crate::text::{excerpt, joined, with_commas};

/// The largest `size`, in discs or edges, that a coding task may have.
const LARGEST_TASK: usize = 100_000;
/// The most edges in a `draws` goal. The learner has to copy the chain by hand.
const LONGEST_DRAWING: usize = 100;

/// The keys of a `goal` table as they appear in the file, before validation.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "keys such as goal.moves = 2")]
pub(super) struct GoalToml {
    moves: Option<usize>,
    changes: Option<usize>,
    draws: Option<String>,
    finishes: Option<GuidedActivity>,

    passes: Option<String>,
    size: Option<usize>,
    shape: Option<String>,
    idioms: Vec<CodeSnippet>,

    question: Option<String>,
    choices: Vec<String>,
    answer: Option<i64>,
    reasons: BTreeMap<String, String>,
    otherwise: String,
    predict: bool,
}

impl GoalToml {
    pub(super) fn read(self) -> Result<Goal, String> {
        if self.passes.is_none()
            && (self.size.is_some() || self.shape.is_some() || !self.idioms.is_empty())
        {
            return Err("size, shape and idioms go only with passes".to_owned());
        }
        if self.question.is_none() && self.predict {
            return Err("predict goes only with a question".to_owned());
        }

        let kinds = [
            self.moves.map(|moves| Ok(Goal::Moves(moves))),
            self.changes.map(|changes| Ok(Goal::Changes(changes))),
            self.draws.as_deref().map(read_drawing),
            self.finishes.map(|activity| Ok(Goal::Finishes(activity))),
            self.passes.as_deref().map(|puzzle| self.task(puzzle).map(Goal::Passes)),
            self.question.as_deref().map(|text| self.question(text).map(Goal::Answer)),
        ];
        let mut given = kinds.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(goal), None) => goal,
            _ => {
                Err("it takes exactly one of moves, changes, question, passes, draws and finishes"
                    .to_owned())
            }
        }
    }

    fn question(&self, text: &str) -> Result<Question, String> {
        let numbered = |(given, reason): (&String, &String)| match given.parse() {
            Ok(given) => Ok((given, reason.clone())),
            Err(_) => Err(format!(
                "reasons are listed by a wrong answer's number, not by '{}'",
                excerpt(given)
            )),
        };
        let question = Question {
            text: text.to_owned(),
            choices: self.choices.clone(),
            answer: self.answer.ok_or("a question needs an answer")?,
            reasons: self.reasons.iter().map(numbered).collect::<Result<_, _>>()?,
            otherwise: self.otherwise.clone(),
            is_prediction: self.predict,
        };
        question.check().map(|()| question)
    }

    fn task(&self, puzzle: &str) -> Result<CodingTask, String> {
        let kind = PuzzleKind::ALL.into_iter().find(|kind| kind.name() == puzzle);
        let kind =
            kind.ok_or_else(|| format!("passes is lock or chain, not '{}'", excerpt(puzzle)))?;
        if let Some(size) = self.size.filter(|size| !(1..=LARGEST_TASK).contains(size)) {
            return Err(format!("size is 1 to {}, not {size}", with_commas(LARGEST_TASK)));
        }
        if kind == PuzzleKind::Lock && self.shape.is_some() {
            return Err("only a chain has a shape".to_owned());
        }
        let shape = self.shape.as_deref().map(read_shape).transpose()?;
        Ok(CodingTask { kind, size: self.size, shape, idioms: self.idioms.clone() })
    }
}

fn read_shape(name: &str) -> Result<ChainShape, String> {
    let shapes = ChainShape::ALL.into_iter().filter(|shape| shape.has_fixed_turns());
    shapes.clone().find(|shape| shape.name() == name).ok_or_else(|| {
        format!(
            "shape is one of {}, not '{}'",
            joined(shapes.map(ChainShape::name), ", "),
            excerpt(name)
        )
    })
}

fn read_drawing(edges: &str) -> Result<Goal, String> {
    let written = chain::notation::read(edges, chain::notation::TextOrigin::Typed);
    let chain = written.map_err(|error| format!("in draws, {}", error.reason()))?.value;
    if chain.edges() > LONGEST_DRAWING {
        return Err(format!("draws has at most {LONGEST_DRAWING} edges, not {}", chain.edges()));
    }
    Ok(Goal::Draws(chain))
}
