//! The [`Move`] type, and functions that read and write a plan: a list of moves, such as
//! `1-2 -3, 1 -3`.

use std::fmt::{self, Write};
use std::ops::Range;

use super::notation::write_row;
use super::{JUDGE_DISCS, Lock, Rules};
use crate::text::{Error, SourceText, Word, clean, excerpt, joined};

/// A move, which turns neighbouring discs together. Positive clicks increase their digits.
///
/// ```
/// use lockchain::lock::Move;
///
/// assert_eq!(Move::new(1, 2, -3)?.to_string(), "1-2 -3");
/// # Ok::<(), lockchain::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    start: u32,
    end: u32,
    clicks: i8,
}

impl Move {
    /// Creates the move that turns discs `first` to `last`, counted from 1, by `clicks`.
    ///
    /// # Errors
    ///
    /// Returns an error if `first` is 0, `last` is less than `first` or does not fit in a `u32`, or
    /// `clicks` is 0.
    pub fn new(first: usize, last: usize, clicks: i8) -> Result<Self, Error> {
        let fault = match () {
            () if first == 0 => "discs count from 1".to_owned(),
            () if last < first => format!("discs {first}-{last} run backwards"),
            () if u32::try_from(last).is_err() => format!("there is no disc {last}"),
            () if clicks == 0 => "a move turns by at least 1 click".to_owned(),
            () => return Ok(Self::of(first - 1..last, clicks)),
        };
        Err(Error::new(fault))
    }

    /// Creates a move from a range of disc indices, which count from 0. Nothing is validated.
    pub(crate) fn of(discs: Range<usize>, clicks: i8) -> Self {
        Self { start: discs.start as u32, end: discs.end as u32, clicks }
    }

    /// Returns the leftmost disc that the move turns, counted from 1.
    pub fn first(self) -> usize {
        self.start as usize + 1
    }

    /// Returns the rightmost disc that the move turns, counted from 1.
    pub fn last(self) -> usize {
        self.end as usize
    }

    /// Returns how many clicks the discs turn: positive for up, and negative for down.
    pub fn clicks(self) -> i8 {
        self.clicks
    }

    pub(crate) fn discs(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the numbers of the move's discs as text, such as `2` or `1-3`.
    pub(crate) fn group(self) -> String {
        match self.discs().len() {
            1 => self.first().to_string(),
            _ => format!("{}-{}", self.first(), self.last()),
        }
    }

    /// Returns a name for the move's discs, such as `disc 2` or `discs 1-3`.
    pub(crate) fn named_group(self) -> String {
        // Reserve enough for a whole line of a plan. `plan_lines` appends to this string, and a
        // plan can have millions of lines.
        let mut name = String::with_capacity(32);
        // Writing to a string cannot fail.
        let _ = match self.discs().len() {
            1 => write!(name, "disc {}", self.first()),
            _ => write!(name, "discs {}-{}", self.first(), self.last()),
        };
        name
    }

    /// Returns the length of the string from [`Self::named_group`], without building the string.
    pub(crate) fn named_group_width(self) -> usize {
        let digits = |disc: usize| disc.ilog10() as usize + 1;
        match self.discs().len() {
            1 => "disc ".len() + digits(self.first()),
            _ => "discs -".len() + digits(self.first()) + digits(self.last()),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:+}", self.group(), self.clicks)
    }
}

/// Returns a shortest list of moves that turns the group `discs` by `need` clicks in total.
pub fn turning(rules: Rules, discs: Range<usize>, mut need: u8) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let clicks = rules.one_move_toward(need);
        need = rules.turned(need, -clicks);
        (clicks != 0).then(|| Move::of(discs.clone(), clicks))
    })
}

pub fn write_plan(plan: &[Move]) -> String {
    joined(plan, ", ")
}

/// Returns one line of text for each move, with the lock's digits after that move. The digits are
/// omitted if the lock has more than [`JUDGE_DISCS`] discs, because the size of the output would be
/// quadratic.
pub fn plan_lines(lock: &Lock, plan: &[Move]) -> impl Iterator<Item = String> {
    let width = plan.iter().map(|step| step.named_group_width()).max().unwrap_or(0);
    let mut lock = (lock.discs() <= JUDGE_DISCS).then(|| lock.clone());
    plan.iter().map(move |&step| {
        let mut line = step.named_group();
        line.extend(std::iter::repeat_n(' ', width + 2 - line.len()));
        let _ = write!(line, "{:+}", step.clicks());
        let Some(lock) = &mut lock else { return line };
        lock.turn(step);
        format!("{line}  {}", write_row(lock.current()))
    })
}

/// Parses a plan, and checks that each move is allowed on `lock`.
pub fn read_plan(text: &str, lock: &Lock) -> Result<Vec<Move>, Error> {
    let text = clean(text);
    let source = SourceText::new(&text);
    let is_filler =
        |word: &Word| ["disc", "discs"].iter().any(|noun| word.text.eq_ignore_ascii_case(noun));
    let mut words = source.words().filter(|word| !is_filler(word));
    let mut plan = Vec::new();
    while let Some(group) = words.next() {
        let fault = |offset, reason: &str| {
            source.error(offset, format!("move {}: {reason}", plan.len() + 1))
        };
        let (first, last) = group.text.split_once('-').unwrap_or((group.text, group.text));
        let (Ok(first), Ok(last), false) = (first.parse(), last.parse(), first.starts_with('+'))
        else {
            let reason = format!("expected discs such as 2 or 1-3, not '{}'", excerpt(group.text));
            return Err(fault(group.offset, &reason));
        };
        let Some(turn) = words.next() else {
            return Err(fault(group.end(), "the discs need clicks, such as +2 or -3"));
        };
        let Ok(clicks) = turn.text.parse() else {
            let reason = format!("expected clicks such as +2 or -3, not '{}'", excerpt(turn.text));
            return Err(fault(turn.offset, &reason));
        };
        let step = Move::new(first, last, clicks).and_then(|step| lock.allows(step).map(|()| step));
        plan.push(step.map_err(|error| fault(group.offset, error.reason()))?);
    }
    Ok(plan)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_as_wide_as_its_name() {
        for start in (0..1100).chain(9_999_990..10_000_000) {
            for span in 1..=4 {
                let step = Move::of(start..start + span, 1);
                assert_eq!(step.named_group_width(), step.named_group().len());
            }
        }
    }
}
