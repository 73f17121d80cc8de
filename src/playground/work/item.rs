//! An item is one digit, length or turn of a typed puzzle. This module finds items in the text of
//! an input, and rewrites that text when one of them changes.

use std::ops::Range;

use super::page::Page;
use super::pane::Pane;
use super::typed::{MAX_SIZE, TypedChain};
use crate::chain::notation::Notation;
use crate::chain::{Chain, MAX_LENGTH, Turn};
use crate::lock::Rules;
use crate::lock::notation::{read_short_row, write_row};
use crate::playground::widgets::{CommandResult, require};
use crate::text::with_commas;

/// Identifies one digit of a lock, or one length or turn of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleItem {
    /// A digit, identified by its input (Current or Target) and the index of its disc.
    Digit(Pane, usize),
    /// The length of the edge with this index.
    Length(usize),
    /// The turn at the end of the edge with this index.
    Turn(usize),
}

impl PuzzleItem {
    pub fn input(self) -> Pane {
        if let Self::Digit(input, _) = self { input } else { Pane::Chain }
    }

    /// Returns the index of the item's disc or edge.
    pub fn index(self) -> usize {
        let (Self::Digit(_, index) | Self::Length(index) | Self::Turn(index)) = self;
        index
    }

    /// Returns the item that is written at this byte offset in an input's text, or else the nearest
    /// item.
    pub fn at(page: &Page, input: Pane, byte: usize) -> Self {
        if input != Pane::Chain {
            let last = page.lock.digits(input).map_or(0, |digits| digits.len().saturating_sub(1));
            return Self::Digit(input, disc_at(page.typed(input), byte).min(last));
        }
        let edge = page.chain.starts.partition_point(|&start| start <= byte).saturating_sub(1);
        let is_on_the_turn = Self::Turn(edge).span(page).is_some_and(|turn| turn.start <= byte);
        if is_on_the_turn { Self::Turn(edge) } else { Self::Length(edge) }
    }

    /// Returns the item's value: the digit, the length, or 1 for a left turn and -1 for a right
    /// turn. Returns `None` if the item has not been typed, or if the text has a mistake.
    pub fn value(self, page: &Page) -> Option<i64> {
        let chain = &page.chain;
        match self {
            Self::Digit(input, disc) => {
                page.lock.digits_so_far().ok()?[input as usize].get(disc).map(|&digit| digit.into())
            }
            _ if !chain.is_readable() => None,
            Self::Length(edge) => chain.puzzle.lengths().get(edge).map(|&length| length.into()),
            Self::Turn(edge) => chain.turns().nth(edge).map(Turn::sign),
        }
    }

    /// Returns the byte range of the item in its input's text. Returns `None` if the item has no
    /// text of its own: it was produced by a `*` repeat, or it is a length in a chain that is
    /// written as turns only.
    pub fn span(self, page: &Page) -> Option<Range<usize>> {
        let text = page.typed(self.input());
        if let Self::Digit(_, disc) = self {
            let before_repeats = text.split('*').next()?.bytes().enumerate();
            let (at, _) = before_repeats.filter(|(_, byte)| byte.is_ascii_digit()).nth(disc)?;
            return Some(at..at + 1);
        }
        self.value(page)?;
        let first = token_from(text, *page.chain.starts.get(self.index())?)?;
        let has_lengths = matches!(page.chain.spelling, Notation::Judge | Notation::Lettered);
        match self {
            Self::Turn(_) if has_lengths => token_from(text, first.end),
            Self::Turn(_) => Some(first),
            _ => has_lengths.then_some(first),
        }
    }

    /// Gives this item a new value, and changes no other item.
    ///
    /// The user's own notation is preserved if possible. The whole input is written out in full if
    /// it contains a `*` repeat, or if the edited text would be parsed as some other puzzle.
    pub fn set(self, page: &mut Page, value: i64) -> CommandResult {
        require(self.value(page).is_some(), "There is nothing here to change yet.")?;
        let input = self.input();
        let old = page.typed(input);
        let in_place = self.span(page).filter(|_| !old.contains('*')).map(|span| {
            let is_letter = old[span.clone()].starts_with(char::is_alphabetic);
            let new = if is_letter { turn_of(value).letter().into() } else { value.to_string() };
            [&old[..span.start], &new, &old[span.end..]].concat()
        });

        if let Self::Digit(_, disc) = self {
            let base = page.lock.rules.base();
            require(value < base.into(), format!("The digits are 0 to {}.", base - 1))?;
            let mut digits = page.lock.digits(input).unwrap_or_default();
            digits[disc] = value as u8;
            page.retype(input, in_place.unwrap_or_else(|| write_row(&digits)));
            return Ok(());
        }

        let TypedChain { puzzle, method, facing, .. } = page.chain.clone();
        let mut lengths = puzzle.lengths().to_vec();
        let mut turns: Vec<_> = page.chain.turns().collect();
        if let Self::Length(edge) = self {
            let limits = format!("Lengths are 1 to {}.", with_commas(MAX_LENGTH as usize));
            require((1..=MAX_LENGTH.into()).contains(&value), limits)?;
            lengths[edge] = value as u32;
        } else {
            turns[self.index()] = turn_of(value);
        }
        let trailing_turn = turns.split_off(lengths.len() - 1).pop();
        let wanted = Chain::new(lengths, turns).map_err(|error| error.to_string())?;
        if let Some(text) = in_place {
            page.retype(input, text);
            if *page.chain.puzzle == wanted && page.chain.trailing_turn == trailing_turn {
                return Ok(());
            }
        }
        page.chain = TypedChain { facing, ..TypedChain::of(wanted, method, None) };
        if let Some(turn) = trailing_turn {
            page.retype(input, format!("{}{}", page.chain.text, turn.letter()));
        }
        Ok(())
    }
}

fn turn_of(sign: i64) -> Turn {
    if sign > 0 { Turn::Left } else { Turn::Right }
}

/// Returns the index of the disc at a byte offset in a row of digits. An offset in the count of a
/// `*` repeat gives the last disc that the repeat produces.
fn disc_at(row: &str, cursor: usize) -> usize {
    let digits_in = |text: &str| {
        read_short_row(text, Rules::default(), MAX_SIZE).map_or(0, |digits| digits.len())
    };
    let is_in_count = |mark: char| mark.is_ascii_digit() || mark == '*';
    let (before, after) = row.split_at_checked(cursor).unwrap_or((row, ""));
    if !before.trim_end_matches(|mark: char| mark.is_ascii_digit()).ends_with('*')
        && !after.starts_with('*')
    {
        return digits_in(before);
    }
    let end = row.len() - after.trim_start_matches(is_in_count).len();
    digits_in(row[..end].trim_end_matches('*')).saturating_sub(1)
}

/// Returns the byte range of the first number or letter at or after `from`. Returns `None` if there
/// is none, or if a `*` comes first.
fn token_from(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from
        + text
            .get(from..)?
            .find(|mark: char| mark.is_ascii_alphanumeric() || "+-*".contains(mark))?;
    let digits = match text.as_bytes()[start] {
        b'*' => return None,
        first if first.is_ascii_alphabetic() => 0,
        _ => text[start + 1..].bytes().take_while(u8::is_ascii_digit).count(),
    };
    Some(start..start + 1 + digits)
}
