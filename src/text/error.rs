//! The library's only error type, and the position in the input that an error can point to.

use std::fmt;

/// A position in a text. Lines and columns count from 1, and columns count characters.
///
/// ```
/// let error = lockchain::chain::parse("4L 5X").unwrap_err();
/// let place = error.position().unwrap();
/// assert_eq!((place.line, place.column), (1, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line number. LF, CRLF and CR each end one line.
    pub line: usize,
    /// The number of the character within its line.
    pub column: usize,
}

impl Position {
    /// Returns the line and column of the byte at `offset` in `text`.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let mut place = Self { line: 1, column: 1 };
        let mut previous = ' ';
        for (_, character) in text.char_indices().take_while(|(at, _)| *at < offset) {
            match (previous, character) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => place = Self { line: place.line + 1, column: 1 },
                _ => place.column += 1,
            }
            previous = character;
        }
        place
    }
}

/// An error that says why a puzzle is invalid. If the puzzle was read from text, the error also
/// gives the position of the problem.
///
/// The wording is meant for people and may improve between releases.
///
/// ```
/// use lockchain::lock::{self, Rules};
///
/// let error = lock::parse("3\n555\n4x4", Rules::default()).unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column 2: 'x' is not a digit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    position: Option<Position>,
    reason: String,
}

impl Error {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { position: None, reason: reason.into() }
    }

    /// Creates an error that points to the byte at `offset` in `text`.
    pub(crate) fn at(text: &str, offset: usize, reason: impl Into<String>) -> Self {
        Self { position: Some(Position::of(text, offset)), reason: reason.into() }
    }

    /// Returns the position of the problem, if the puzzle was read from text.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// Returns the error message without the line and column.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.reason)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        for text in ["a\nb\n한x", "a\r\nb\r\n한x", "a\rb\r한x"] {
            assert_eq!(Position::of(text, text.len() - 1), Position { line: 3, column: 2 });
        }
    }
}
