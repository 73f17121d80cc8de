//! The text in each puzzle's inputs, together with the puzzle parsed from it. While the text has a
//! mistake, the last puzzle that could be parsed stays in use.

use std::sync::Arc;

use super::pane::Pane;
use super::partial_chain::{PartialChain, read_partial_chain};
use crate::chain::geometry::Heading;
use crate::chain::layout::LayoutMethod;
use crate::chain::notation::Notation;
use crate::chain::{Chain, Turn};
use crate::lock::notation::{read_short_row, write_row};
use crate::lock::{Lock, Move, Rules};
use crate::puzzle::{PageDocument, PuzzleKind};
use crate::text::{Error, SourceText, count, with_commas};

/// The largest number of discs in a lock, or of edges in a chain, that the playground accepts.
pub const MAX_SIZE: usize = 100_000;

/// The reason why the text in an input is not a complete, valid puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub pane: Pane,
    /// The index of the character that is wrong, or `None` if the text is only unfinished.
    pub mistake: Option<usize>,
    pub message: String,
}

impl InputError {
    fn of(pane: Pane, error: &Error) -> Self {
        let at = error.position().map_or(0, |place| place.column - 1);
        Self { pane, mistake: Some(at), message: error.reason().to_owned() }
    }

    fn unfinished(pane: Pane, message: String) -> Self {
        Self { pane, mistake: None, message }
    }
}

/// The text of the lock's two inputs, the lock parsed from them, and the moves played on it.
#[derive(Clone, PartialEq, Eq)]
pub struct TypedLock {
    /// The text of the Current input and of the Target input.
    pub rows: [Arc<String>; 2],
    /// For each row, true if it still holds the unedited example.
    pub is_example: [bool; 2],
    pub rules: Rules,
    /// The last lock that was successfully parsed from the rows.
    pub puzzle: Arc<Lock>,
    pub error: Option<InputError>,
    /// The moves that the user has played on `puzzle`.
    pub moves: Arc<Vec<Move>>,
}

impl TypedLock {
    pub fn of(lock: Lock, moves: Vec<Move>) -> Self {
        Self {
            rows: [lock.current(), lock.target()].map(|row| Arc::new(write_row(row))),
            is_example: [false; 2],
            rules: lock.rules(),
            puzzle: Arc::new(lock),
            error: None,
            moves: Arc::new(moves),
        }
    }

    pub(super) fn row(&self, input: Pane) -> &str {
        &self.rows[usize::from(input == Pane::Target)]
    }

    pub fn retype(&mut self, input: Pane, text: Arc<String>) {
        let row = usize::from(input == Pane::Target);
        self.rows[row] = text;
        self.is_example[row] = false;
        self.reread();
    }

    /// Parses the rows again. Call this after changing the rows or the rules. If the result is a
    /// different lock, the played moves are cleared.
    pub fn reread(&mut self) {
        self.error = None;
        match self.read() {
            Ok(lock) if lock == *self.puzzle => {}
            Ok(lock) => {
                self.puzzle = Arc::new(lock);
                self.moves = Arc::default();
            }
            Err(error) => self.error = Some(error),
        }
    }

    fn read(&self) -> Result<Lock, InputError> {
        let [current, target] = self.digits_so_far()?;
        let (shorter, typed) = if target.len() < current.len() {
            (Pane::Target, target.len())
        } else {
            (Pane::Current, current.len())
        };
        let missing = current.len().abs_diff(target.len());
        let wanted = match (typed, missing) {
            (0, 0) => "a digit for each disc".to_owned(),
            (0, _) => count(missing, "digit"),
            _ => count(missing, "more digit"),
        };
        Lock::new(self.rules, current, target).map_err(|_| {
            InputError::unfinished(shorter, format!("{} needs {wanted}", shorter.label()))
        })
    }

    /// Returns the digits typed so far in Current and in Target. If the rows differ in length and
    /// one is still the unedited example, that row is returned empty.
    pub fn digits_so_far(&self) -> Result<[Vec<u8>; 2], InputError> {
        let mut rows = [self.digits(Pane::Current)?, self.digits(Pane::Target)?];
        if rows[0].len() != rows[1].len()
            && let Some(example) = self.is_example.iter().position(|&is_so| is_so)
        {
            rows[example].clear();
        }
        Ok(rows)
    }

    pub(super) fn digits(&self, input: Pane) -> Result<Vec<u8>, InputError> {
        let in_input = |error| InputError::of(input, &error);
        // Ignore a final `*`, because the user may not have typed the repeat count yet.
        let digits =
            read_short_row(self.row(input).trim_end_matches(['*', ' ']), self.rules, MAX_SIZE)
                .map_err(in_input)?;
        within_limit(digits.len(), PuzzleKind::Lock).map_err(in_input)?;
        Ok(digits)
    }
}

/// The text of the chain's input, the chain parsed from it, and the lengths tried in Play.
#[derive(Clone, PartialEq, Eq)]
pub struct TypedChain {
    pub text: Arc<String>,
    /// True if the text is still the unedited example.
    pub is_example: bool,
    /// The last chain that was successfully parsed from the text.
    pub puzzle: Arc<Chain>,
    pub spelling: Notation,
    /// The byte offset in the text at which each edge starts.
    pub starts: Arc<Vec<usize>>,
    pub error: Option<InputError>,
    /// The turn at the end of the text, if the edge after that turn has not been typed yet.
    pub trailing_turn: Option<Turn>,
    pub method: LayoutMethod,
    /// A copy of `puzzle` with the lengths that the user has set in Play.
    pub tried: Arc<Chain>,
    /// The direction of the first edge in the pictures. It is east unless the user drew the chain.
    pub facing: Heading,
}

impl TypedChain {
    pub fn of(chain: Chain, method: LayoutMethod, tried: Option<Chain>) -> Self {
        let text = chain.to_string();
        let after_spaces = text.match_indices(' ').map(|(space, _)| space + 1);
        let starts = Arc::new([0].into_iter().chain(after_spaces).collect());
        let puzzle = Arc::new(chain);
        let tried = tried.map_or_else(|| Arc::clone(&puzzle), Arc::new);
        let spelling = Notation::Lettered;
        Self {
            text: Arc::new(text),
            is_example: false,
            puzzle,
            spelling,
            starts,
            error: None,
            trailing_turn: None,
            method,
            tried,
            facing: Heading::East,
        }
    }

    /// Replaces the text and parses it. If the result is a different chain, the lengths tried in
    /// Play are reset.
    pub fn retype(&mut self, text: Arc<String>) {
        self.is_example = false;
        self.trailing_turn = None;
        self.text = text;
        self.error = self.read().err();
        if self.is_blank() {
            self.facing = Heading::East;
        }
    }

    /// Returns true if `puzzle` matches the text typed so far. If the text is blank or has a
    /// mistake, `puzzle` is an earlier chain and this returns false.
    pub fn is_readable(&self) -> bool {
        !self.is_blank() && self.error.as_ref().is_none_or(|error| error.mistake.is_none())
    }

    /// Returns every turn that has been typed, including a final turn that has no edge after it
    /// yet.
    pub(super) fn turns(&self) -> impl Iterator<Item = Turn> {
        self.puzzle.turns().iter().copied().chain(self.trailing_turn)
    }

    pub fn is_blank(&self) -> bool {
        SourceText::new(&self.text).words().next().is_none()
    }

    fn read(&mut self) -> Result<(), InputError> {
        let unfinished = |message: String| Err(InputError::unfinished(Pane::Chain, message));
        if self.is_blank() {
            return unfinished("Edges needs a chain, such as 4L 5R 2".to_owned());
        }
        let read = read_partial_chain(&self.text, MAX_SIZE).and_then(|partial_chain| {
            within_limit(partial_chain.written.chain.edges(), PuzzleKind::Chain)
                .map(|()| partial_chain)
        });
        let PartialChain { written, trailing_turn, is_whole } =
            read.map_err(|error| InputError::of(Pane::Chain, &error))?;
        self.spelling = written.spelling;
        self.starts = Arc::new(written.starts);
        self.trailing_turn = trailing_turn;
        if written.chain != *self.puzzle {
            self.puzzle = Arc::new(written.chain);
            self.tried = Arc::clone(&self.puzzle);
        }
        match trailing_turn {
            _ if is_whole => Ok(()),
            Some(_) => unfinished(format!("edge {} needs a length", self.puzzle.edges() + 1)),
            None => unfinished("type a turn next: 1, -1, or 0 to end".to_owned()),
        }
    }
}

fn within_limit(size: usize, kind: PuzzleKind) -> Result<(), Error> {
    if size <= MAX_SIZE {
        return Ok(());
    }
    let most = format!("{} {}s", with_commas(MAX_SIZE), kind.part());
    let found = with_commas(size);
    Err(Error::new(format!("the playground holds {most}, not {found}; the subcommands take more")))
}

pub fn check_size(document: &PageDocument) -> Result<(), Error> {
    within_limit(document.lock.as_ref().map_or(0, Lock::discs), PuzzleKind::Lock)?;
    within_limit(document.chain.as_ref().map_or(0, Chain::edges), PuzzleKind::Chain)
}
