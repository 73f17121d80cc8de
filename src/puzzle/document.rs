//! One page of a puzzle file in memory, the flags that can override its rules, and the shell
//! command that reopens its puzzles.

use serde::{Deserialize, Serialize};

use super::{Goal, PageDisplayOptions, PuzzleKind};
use crate::chain::Chain;
use crate::chain::layout::LayoutMethod;
use crate::lock::notation::write_row;
use crate::lock::{Lock, Move, Rules};
use crate::text::{Error, shell_word};

/// The length limit, in bytes, of a command that we print. A longer command is too hard to copy
/// from a terminal.
pub const LONGEST_COMMAND: usize = 2000;

/// One page of a puzzle file. It holds a lock, a chain, both or neither, and says how to show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PageDocument {
    /// The id under which the page's progress is stored, or an empty string if it has none.
    pub id: String,
    pub title: String,
    pub note: String,
    pub lock: Option<Lock>,
    /// The moves that the user has played on the lock.
    pub moves: Vec<Move>,
    pub chain: Option<Chain>,
    pub layout: LayoutMethod,
    /// The chain with the lengths that the user has tried.
    pub tried: Option<Chain>,
    pub hidden: HiddenContent,
    /// The name of the view to show first, such as `table` or `chain play`. If this is empty, the
    /// playground chooses the view.
    pub view: String,
    pub step: usize,
    pub goal: Option<Goal>,
    pub hints: Vec<String>,
    /// The message to show when the goal is reached.
    pub success: String,
    pub show: PageDisplayOptions,
    /// True if the page is text only, and has no puzzle on purpose.
    pub is_text: bool,
}

/// What a page hides. A file says only `hidden = true`, and the meaning depends on the page's goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HiddenContent {
    #[default]
    Nothing,
    /// All answers are hidden until the user asks to see them.
    Answers,
    /// The view does not update the algorithm's memo or variables itself. The learner must do that
    /// by hand.
    ByHand,
    /// The whole view is hidden until the learner answers the page's question.
    View,
}

impl HiddenContent {
    pub(super) fn read(hidden: bool, goal: Option<&Goal>) -> Self {
        match goal {
            _ if !hidden => Self::Nothing,
            Some(Goal::Finishes(_)) => Self::ByHand,
            Some(goal) if goal.is_prediction() => Self::View,
            _ => Self::Answers,
        }
    }

    pub fn answers_if(are_hidden: bool) -> Self {
        if are_hidden { Self::Answers } else { Self::Nothing }
    }
}

/// The rules and the layout that the user chose with flags. They override the values in a saved
/// file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleOverrides {
    pub span: Option<u8>,
    pub clicks: Option<u8>,
    pub base: Option<u8>,
    pub layout: Option<LayoutMethod>,
}

impl RuleOverrides {
    pub fn of(rules: Rules, layout: LayoutMethod) -> Self {
        Self {
            span: Some(rules.span()),
            clicks: Some(rules.clicks()),
            base: Some(rules.base()),
            layout: Some(layout),
        }
    }

    pub fn rules(self) -> Result<Rules, Error> {
        self.rules_over(Rules::default())
    }

    /// Returns overrides that hold only the values that differ from the defaults.
    pub fn unusual(rules: Rules, layout: LayoutMethod) -> Self {
        let differing = |number: fn(Rules) -> u8| {
            Some(number(rules)).filter(|&value| value != number(Rules::default()))
        };
        Self {
            span: differing(Rules::span),
            clicks: differing(Rules::clicks),
            base: differing(Rules::base),
            layout: Some(layout).filter(|&layout| layout != LayoutMethod::default()),
        }
    }

    /// Returns these overrides as command-line flags, with a space before each flag.
    pub fn flags(self) -> String {
        let numbers = [("span", self.span), ("clicks", self.clicks), ("base", self.base)];
        let rules =
            numbers.into_iter().filter_map(|(name, number)| Some(format!(" --{name} {}", number?)));
        rules.chain(self.layout.map(|layout| format!(" --layout {}", layout.name()))).collect()
    }

    pub(super) fn rules_over(self, rules: Rules) -> Result<Rules, Error> {
        Rules::new(
            self.span.unwrap_or(rules.span()),
            self.clicks.unwrap_or(rules.clicks()),
            self.base.unwrap_or(rules.base()),
        )
    }
}

impl From<Lock> for PageDocument {
    fn from(lock: Lock) -> Self {
        Self { lock: Some(lock), ..Self::default() }
    }
}

impl From<Chain> for PageDocument {
    fn from(chain: Chain) -> Self {
        Self { chain: Some(chain), ..Self::default() }
    }
}

impl PageDocument {
    /// Returns the kind of the page's puzzle, or `None` if the page has both puzzles or neither.
    pub fn only(&self) -> Option<PuzzleKind> {
        match (&self.lock, &self.chain) {
            (Some(_), None) => Some(PuzzleKind::Lock),
            (None, Some(_)) => Some(PuzzleKind::Chain),
            _ => None,
        }
    }

    pub fn holds(&self, kind: PuzzleKind) -> bool {
        match kind {
            PuzzleKind::Lock => self.lock.is_some(),
            PuzzleKind::Chain => self.chain.is_some(),
        }
    }

    /// Returns whether the page has no puzzle and is not a text-only page either.
    pub fn is_blank(&self) -> bool {
        self.lock.is_none() && self.chain.is_none() && !self.is_text
    }

    /// Returns whether the page has any progress to record, which means that it has a goal or
    /// hints.
    pub fn has_progress(&self) -> bool {
        self.goal.is_some() || !self.hints.is_empty()
    }

    /// Returns the oldest version of the file format that can hold this page.
    pub fn version(&self) -> i64 {
        let has_words = !self.view.is_empty() || !self.hints.is_empty() || !self.success.is_empty();
        if self.new_in_version_3().is_some() {
            3
        } else if has_words || self.step > 0 || self.goal.is_some() || self.tried.is_some() {
            2
        } else {
            1
        }
    }

    /// Returns a description of the first feature of this page that needs version 3 of the file
    /// format, or `None` if there is no such feature.
    pub(super) fn new_in_version_3(&self) -> Option<&'static str> {
        match &self.goal {
            _ if !self.id.is_empty() => Some("an id"),
            _ if self.show != PageDisplayOptions::default() => Some("a show"),
            _ if self.is_text => Some("neither [lock] nor [chain]"),
            Some(Goal::Passes(task)) if task.size.is_some() => Some("a size in its goal"),
            Some(Goal::Passes(task)) if task.shape.is_some() => Some("a shape in its goal"),
            Some(Goal::Passes(task)) if !task.idioms.is_empty() => Some("idioms in its goal"),
            Some(Goal::Answer(question)) if question.is_prediction => Some("predict in its goal"),
            Some(Goal::Draws(_) | Goal::Finishes(_)) => Some("a goal of draws or finishes"),
            _ => None,
        }
    }

    /// Returns the shell command that opens this page's puzzles in the playground, or `None` if the
    /// command would be too long.
    pub fn command(&self) -> Option<String> {
        let size =
            self.lock.as_ref().map_or(0, Lock::discs) + self.chain.as_ref().map_or(0, Chain::edges);
        if size > LONGEST_COMMAND {
            return None;
        }
        let mut command = String::from("lockchain");
        if let Some(lock) = &self.lock {
            command +=
                &format!(" --lock {} {}", write_row(lock.current()), write_row(lock.target()));
            command += &RuleOverrides::unusual(lock.rules(), LayoutMethod::default()).flags();
        }
        if let Some(chain) = &self.chain {
            let layout = RuleOverrides::unusual(Rules::default(), self.layout);
            command += &format!(" --chain {}{}", shell_word(&chain.to_string()), layout.flags());
        }
        (command.len() <= LONGEST_COMMAND).then_some(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chain, lock};

    #[test]
    fn the_command_names_only_what_is_unusual() {
        let lock = lock::parse("012 345", Rules::new(3, 1, 6).unwrap()).unwrap().pop();
        let document = PageDocument {
            lock,
            layout: LayoutMethod::Repair,
            ..chain::parse("4L 5").unwrap().into()
        };
        assert_eq!(
            document.command().unwrap(),
            "lockchain --lock 012 345 --clicks 1 --base 6 --chain \"4L 5\" --layout repair"
        );
        assert_eq!(PageDocument::from(chain::parse(&"L".repeat(700)).unwrap()).command(), None);
    }
}
