//! One digit, length or turn of a typed puzzle, and where it is in the text.
//!
//! A change to it is an edit to that text, so solving, undo and saving need know nothing of it.

use std::ops::Range;

use super::page::Page;
use super::pane::Pane;
use super::typed::{InputError, MAX_SIZE, TypedChain};
use crate::chain::notation::Spelling;
use crate::chain::{MAX_LENGTH, Turn};
use crate::lock::Rules;
use crate::lock::notation::{read_short_row, write_row};
use crate::playground::widgets::{Outcome, require};
use crate::text::{grouped, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// In Current or in Target, with its disc's index.
    Digit(Pane, usize),
    /// Each with its edge's index. An edge's turn comes after it.
    Length(usize),
    Turn(usize),
}

impl Spot {
    pub fn input(self) -> Pane {
        if let Self::Digit(input, _) = self { input } else { Pane::Chain }
    }

    /// That of its disc or its edge.
    pub fn index(self) -> usize {
        let (Self::Digit(_, index) | Self::Length(index) | Self::Turn(index)) = self;
        index
    }

    /// What is at this byte of an input's text, or else just before it.
    pub fn at(page: &Page, input: Pane, caret: usize) -> Self {
        if input != Pane::Chain {
            let digits = page.lock.digits(input).map_or(0, |digits| digits.len());
            return Self::Digit(
                input,
                disc_at(page.typed(input), caret).min(digits.saturating_sub(1)),
            );
        }
        let edge = page.chain.starts.partition_point(|&start| start <= caret).saturating_sub(1);
        let is_on_its_turn = Self::Turn(edge).text_in(page).is_some_and(|turn| turn.start <= caret);
        let has_stub = page.chain.stub.is_some() && caret == page.chain.text.len();
        if is_on_its_turn || has_stub { Self::Turn(edge) } else { Self::Length(edge) }
    }

    /// The bytes that spell it. A copy made by a repeat has none, nor has a length that is left out.
    pub fn text_in(self, page: &Page) -> Option<Range<usize>> {
        let text = page.typed(self.input());
        if let Self::Digit(_, disc) = self {
            let before_repeats = text.split('*').next()?;
            let (at, _) = before_repeats
                .bytes()
                .enumerate()
                .filter(|(_, byte)| byte.is_ascii_digit())
                .nth(disc)?;
            return Some(at..at + 1);
        }
        let TypedChain { starts, spelling, puzzle, stub, .. } = &page.chain;
        let first = token_from(text, *starts.get(self.index())?)?;
        let has_lengths = matches!(spelling, Spelling::Judge | Spelling::Lettered);
        match self {
            Self::Turn(edge) if edge + 1 == puzzle.edges() && stub.is_none() => None,
            Self::Turn(_) if has_lengths => token_from(text, first.end),
            Self::Turn(_) => Some(first),
            _ => has_lengths.then_some(first),
        }
    }

    /// Turns a digit, adds to a length, or flips a turn.
    pub fn change(self, page: &mut Page, by: i64) -> Outcome {
        let input = self.input();
        if let Some(InputError { mistake: Some(_), message, .. }) = page.error(input.half()) {
            return Err(format!("Mend this first: {message}."));
        }
        let facing = page.chain.facing;
        if page.typed(input).contains('*') || self.text_in(page).is_none() {
            write_out(page, input);
        }
        let place = self.text_in(page).ok_or("There is nothing here to change yet.")?;
        let mut text = page.typed(input).to_owned();
        let old = &text[place.clone()];
        let new = match (self, whole_number(old)) {
            (Self::Digit(..), Some(digit)) => {
                (digit + by).rem_euclid(page.lock.rules.base().into()).to_string()
            }
            (Self::Length(_), Some(length)) => {
                require(
                    (1..=MAX_LENGTH.into()).contains(&(length + by)),
                    format!("Lengths are 1 to {}.", grouped(MAX_LENGTH as usize)),
                )?;
                (length + by).to_string()
            }
            (_, Some(sign)) => (-sign).to_string(),
            _ => if old.eq_ignore_ascii_case("L") { "R" } else { "L" }.to_owned(),
        };
        text.replace_range(place, &new);
        page.retype(input, text);
        page.chain.facing = facing;
        Ok(())
    }
}

/// Spells out every digit or edge, so that one can change alone.
fn write_out(page: &mut Page, input: Pane) {
    let text = match input {
        Pane::Chain if page.chain.is_blank() => return,
        Pane::Chain => {
            page.chain.puzzle.to_string() + &String::from_iter(page.chain.stub.map(Turn::letter))
        }
        _ => write_row(&page.lock.digits(input).unwrap_or_default()),
    };
    page.retype(input, text);
}

/// A caret on a repeat's count stands for its last copy.
fn disc_at(row: &str, caret: usize) -> usize {
    let digits_in = |text: &str| {
        read_short_row(text, Rules::default(), MAX_SIZE).map_or(0, |digits| digits.len())
    };
    let is_in_count = |mark: char| mark.is_ascii_digit() || mark == '*';
    let (before, after) = row.split_at_checked(caret).unwrap_or((row, ""));
    if !before.trim_end_matches(|mark: char| mark.is_ascii_digit()).ends_with('*')
        && !after.starts_with('*')
    {
        return digits_in(before);
    }
    let end = row.len() - after.trim_start_matches(is_in_count).len();
    digits_in(row[..end].trim_end_matches('*')).saturating_sub(1)
}

/// The next number or letter, unless a repeat comes first.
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
