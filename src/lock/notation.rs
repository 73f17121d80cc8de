//! Reads and writes locks as text. The parser tries these formats in order, and uses the first one
//! that matches:
//!
//! 1. the judge's format: the number of discs, the current digits and the target (spaces optional);
//! 2. a count, then that many `CURRENT TARGET` pairs;
//! 3. `CURRENT TARGET` pairs with no count, one pair on each line;
//! 4. two lines: the current digits, then the target.

use std::ops::Range;

use super::puzzle::{beyond_base, unequal_rows};
use super::{Lock, MAX_DISCS, Rules};
use crate::text::{
    Error, ParsedWithNotice, RepeatRules, Separator, SourceText, Word, clean, count, excerpt,
    with_commas,
};

const MAX_LOCKS: usize = 1_000_000;

/// The position of one row of digits in the text, and the number of digits in it.
#[derive(Clone, Debug, Default)]
struct DigitSpan {
    bytes: Range<usize>,
    digits: usize,
}

impl DigitSpan {
    fn push(&mut self, word: Word) {
        let start = if self.digits == 0 { word.offset } else { self.bytes.start };
        *self = Self { bytes: start..word.end(), digits: self.digits + word.text.len() };
    }
}

/// The two rows of one lock: the current digits, then the target.
type RowPair = [DigitSpan; 2];

/// One line of the input, both as a single row and split into a `CURRENT TARGET` pair.
#[derive(Clone, Debug, Default)]
struct ParsedLine {
    whole: DigitSpan,
    sides: RowPair,
    words: usize,
    arrows: usize,
}

impl ParsedLine {
    fn has_two_sides(&self) -> bool {
        self.arrows == 1 || (self.arrows == 0 && self.words == 2)
    }

    fn pair(self) -> Option<RowPair> {
        (self.has_two_sides() && self.sides[0].digits == self.sides[1].digits).then_some(self.sides)
    }
}

fn lines(source: SourceText) -> impl Iterator<Item = ParsedLine> {
    let mut words = source.words().peekable();
    std::iter::from_fn(move || {
        let mut line = ParsedLine::default();
        while let Some(word) = words.next_if(|word| line.words == 0 || word.gap != Separator::Line)
        {
            if line.words > 0 && word.gap == Separator::Arrow {
                line.arrows += 1;
                line.sides = [line.whole.clone(), DigitSpan::default()];
            }
            line.sides[line.words.min(1)].push(word);
            line.whole.push(word);
            line.words += 1;
        }
        (line.words > 0).then_some(line)
    })
}

pub fn read(text: &str, rules: Rules) -> Result<ParsedWithNotice<Vec<Lock>>, Error> {
    let text = clean(text);
    let ParsedWithNotice { value: source, notice } = SourceText::below_title(&text);
    // The limit counts digits, and each disc has two: one in each row.
    let repeats = repeats(2 * MAX_DISCS, too_many(MAX_DISCS, "discs"));
    let locks = repeats.read(source, |source| read_locks(without_plus(source), rules))?;
    Ok(ParsedWithNotice { value: locks, notice })
}

/// Returns the rules for expanding repeats in a lock's text, up to a limit of `most` digits.
pub fn repeats(most: usize, too_many: String) -> RepeatRules {
    let size_of = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    RepeatRules { joins_words: true, size_of, most, too_many }
}

fn read_locks(source: SourceText, rules: Rules) -> Result<Vec<Lock>, Error> {
    refuse_non_digits(source)?;
    let pairs = judge_form(source)
        .or_else(|| counted_pairs(source))
        .or_else(|| pairs(source))
        .or_else(|| two_lines(source))
        .ok_or_else(|| explain(source))?;

    let mut discs = 0;
    for (index, [row, _]) in pairs.iter().enumerate() {
        discs += row.digits;
        if discs > MAX_DISCS {
            return Err(source.error(row.bytes.start, too_many(MAX_DISCS, "discs")));
        } else if index == MAX_LOCKS {
            return Err(source.error(row.bytes.start, too_many(MAX_LOCKS, "locks")));
        }
    }
    let lock = |[current, target]: &RowPair| {
        Lock::new(rules, digits(source, current, rules)?, digits(source, target, rules)?)
    };
    pairs.iter().map(lock).collect()
}

/// Parses a single row of digits, such as the text of an input pane or a command-line flag. The row
/// may be empty.
pub fn read_row(text: &str, rules: Rules) -> Result<Vec<u8>, Error> {
    read_short_row(text, rules, MAX_DISCS)
}

/// Parses a single row like [`read_row`], but fails if expanding its repeats would give more than
/// `most` discs.
pub fn read_short_row(text: &str, rules: Rules, most: usize) -> Result<Vec<u8>, Error> {
    let repeats = repeats(most, too_many(most, "discs"));
    repeats.read(SourceText::new(&clean(text)), |source| lone_row(source, rules))
}

fn lone_row(source: SourceText, rules: Rules) -> Result<Vec<u8>, Error> {
    refuse_non_digits(source)?;
    let mut row = DigitSpan::default();
    for word in source.words() {
        if word.gap == Separator::Arrow {
            return Err(source.error(word.offset, "a row holds digits only, with no arrow"));
        }
        row.push(word);
    }
    digits(source, &row, rules)
}

pub fn write_row(digits: &[u8]) -> String {
    digits.iter().map(|digit| char::from(b'0' + digit)).collect()
}

pub fn judge_input(lock: &Lock) -> String {
    format!("{}\n{}\n{}\n", lock.discs(), write_row(lock.current()), write_row(lock.target()))
}

/// Skips a leading `+`, because a count may be written as `+3`.
fn without_plus(source: SourceText) -> SourceText {
    let first = source.first_offset();
    if source.slice(first..source.end()).starts_with('+') { source.from(first + 1) } else { source }
}

fn too_many(most: usize, things: &str) -> String {
    format!("the input is over the limit of {} {things}", with_commas(most))
}

fn refuse_non_digits(source: SourceText) -> Result<(), Error> {
    // A fold has no early exit, so the compiler can vectorise it. Most inputs pass this fast check
    // and need no other.
    let is_plain = |text: &str| {
        text.bytes().fold(true, |all, byte| {
            all & (byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n'))
        })
    };
    if is_plain(source.slice(source.first_offset()..source.end())) {
        return Ok(());
    }
    let mut suspects = source.words().filter(|word| !is_plain(word.text));
    let found = suspects.find_map(|word| {
        let (at, found) =
            word.text.match_indices(|character: char| !character.is_ascii_digit()).next()?;
        Some(source.error(word.offset + at, format!("'{}' is not a digit", excerpt(found))))
    });
    found.map_or(Ok(()), Err)
}

fn digits(source: SourceText, row: &DigitSpan, rules: Rules) -> Result<Vec<u8>, Error> {
    let bytes = source.slice(row.bytes.clone()).bytes();
    let mut digits: Vec<u8> = bytes.clone().map(|byte| byte.wrapping_sub(b'0')).collect();
    if digits.len() > row.digits {
        digits.retain(|&digit| digit <= 9);
    }
    let beyond = b'0' + rules.base()..=b'9';
    if !beyond.is_empty()
        && let Some((at, byte)) = bytes.enumerate().find(|(_, byte)| beyond.contains(byte))
    {
        return Err(source.error(row.bytes.start + at, beyond_base(byte - b'0', rules)));
    }
    Ok(digits)
}

/// Returns the first word as a count, and the text after it. Returns `None` if that word cannot be
/// a count.
fn leading_count(source: SourceText) -> Option<(usize, SourceText)> {
    let word = source.words().next().filter(|word| !word.text.starts_with('0'))?;
    let rest = source.from(word.end());
    let before_arrow = source.slice(word.end()..rest.first_offset()).contains('>');
    // In `[1,2] [3]` the 1 is a digit of a row. A count would come before the brackets.
    let in_list = source.slice(0..word.offset).trim_end().ends_with(['[', '{']);
    if before_arrow || in_list {
        return None;
    }
    Some((word.text.parse().ok()?, rest))
}

fn judge_form(source: SourceText) -> Option<Vec<RowPair>> {
    let (discs, rest) = leading_count(source)?;
    let mut rows = RowPair::default();
    for word in rest.words() {
        let row = rows.iter_mut().find(|row| row.digits < discs)?;
        if row.digits > 0 && word.gap != Separator::Space {
            return None;
        }
        row.push(word);
    }
    rows.iter().all(|row| row.digits == discs).then(|| vec![rows])
}

fn counted_pairs(source: SourceText) -> Option<Vec<RowPair>> {
    let (locks, rest) = leading_count(source)?;
    let pairs = match lines(source).next()?.words {
        1 => pairs(rest)?,
        _ if lines(source).nth(1).is_none() => pairs_on_one_line(rest)?,
        _ => return None,
    };
    (pairs.len() == locks || pairs.len() > MAX_LOCKS).then_some(pairs)
}

/// Parses one pair from each line. It stops after `MAX_LOCKS + 1` pairs, so that the caller can
/// report that there are too many.
fn pairs(source: SourceText) -> Option<Vec<RowPair>> {
    let pairs: Vec<_> =
        lines(source).take(MAX_LOCKS + 1).map(ParsedLine::pair).collect::<Option<_>>()?;
    (!pairs.is_empty()).then_some(pairs)
}

fn pairs_on_one_line(source: SourceText) -> Option<Vec<RowPair>> {
    let row = |word: Word| DigitSpan { bytes: word.offset..word.end(), digits: word.text.len() };
    let mut words = source.words();
    let mut pairs = Vec::new();
    while pairs.len() <= MAX_LOCKS
        && let Some(current) = words.next()
    {
        let target = words.next()?;
        if current.gap == Separator::Arrow || target.text.len() != current.text.len() {
            return None;
        }
        pairs.push([row(current), row(target)]);
    }
    Some(pairs)
}

fn two_lines(source: SourceText) -> Option<Vec<RowPair>> {
    let [current, target] =
        <[ParsedLine; 2]>::try_from(lines(source).take(3).collect::<Vec<_>>()).ok()?;
    let fits = current.arrows + target.arrows == 0 && current.whole.digits == target.whole.digits;
    fits.then(|| vec![[current.whole, target.whole]])
}

/// Returns the error for text that matches no format. The message refers to the format that the
/// text most resembles.
fn explain(source: SourceText) -> Error {
    let first_lines: Vec<_> = lines(source).take(3).collect();
    let counted = leading_count(source);
    match (first_lines.as_slice(), counted) {
        ([], _) => source.error_at_end("the input is empty; expected a lock such as 555 464"),
        ([first, second], Some((discs, rest))) if first.words == 1 && second.words == 1 => {
            // The two lines could be a count and one row, or two rows. We cannot tell which the
            // user meant, so the error covers both, unless the count matches the row.
            let as_count = explain_count(discs, rest);
            if second.whole.digits == discs {
                return as_count;
            }
            let as_rows = unequal_rows(first.whole.digits, second.whole.digits);
            source.error_at_end(format!(
                "{as_rows} (or, if line 1 is a count: {})",
                as_count.reason()
            ))
        }
        ([first, _, ..], Some((discs, rest))) if first.words == 1 => explain_count(discs, rest),
        ([only], Some((discs, rest))) if only.words > 2 && only.arrows == 0 => {
            explain_count(discs, rest)
        }
        ([first, second], _)
            if first.arrows + second.arrows == 0 && (first.words != 2 || second.words > 2) =>
        {
            source.error_at_end(unequal_rows(first.whole.digits, second.whole.digits))
        }
        _ => explain_pairs(source)
            .unwrap_or_else(|| source.error_at_end("expected a lock such as 555 464")),
    }
}

fn explain_pairs(source: SourceText) -> Option<Error> {
    let line = lines(source).find(|line| line.clone().pair().is_none())?;
    let [current, target] = &line.sides;
    Some(match line.words {
        1 => source.error(
            current.bytes.end,
            format!(
                "the target is missing after a current row of {}",
                count(current.digits, "digit")
            ),
        ),
        _ if line.has_two_sides() => {
            source.error(target.bytes.start, unequal_rows(current.digits, target.digits))
        }
        words => source.error(
            current.bytes.start,
            format!("expected CURRENT TARGET on this line, but it has {words} words"),
        ),
    })
}

/// Returns an error that explains why `rest`, the text after a count, is neither two rows of
/// `announced` digits nor `announced` pairs.
fn explain_count(announced: usize, rest: SourceText) -> Error {
    if announced > MAX_DISCS {
        return rest.error(
            rest.first_offset(),
            format!("the count says {announced}: {}", too_many(MAX_DISCS, "discs")),
        );
    }
    let rows: Vec<_> = lines(rest).take(2).collect();
    if rows.len() == 2 && rows[0].has_two_sides() && rows[0].whole.digits != announced {
        return explain_pairs(rest).unwrap_or_else(|| {
            let found = lines(rest).count();
            let reason =
                format!("the count says {}, but the input has {found}", count(announced, "pair"));
            match lines(rest).nth(announced) {
                Some(extra) => rest.error(extra.whole.bytes.start, reason),
                None => rest.error_at_end(reason),
            }
        });
    }
    let says = format!("the count says {}", count(announced, "disc"));
    if rows.len() == 2 {
        for (line, name) in rows.iter().zip(["current row", "target"]) {
            if line.whole.digits != announced {
                let reason =
                    format!("{says}, but the {name} has {}", count(line.whole.digits, "digit"));
                return rest.error(line.whole.bytes.start, reason);
            }
        }
    }
    let found: usize = rest.words().map(|word| word.text.len()).sum();
    let wanted = 2 * announced;
    if found == wanted {
        return rest.error(
            rest.first_offset(),
            format!("{says}, but the {found} digits do not split into two rows of {announced}"),
        );
    }
    let reason = format!("{says}, so {wanted} digits in all, but the input has {found}");
    match lines(rest).nth(2) {
        Some(extra) => rest.error(extra.whole.bytes.start, reason),
        None => rest.error_at_end(reason),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::joined;

    fn reading(text: &str) -> String {
        let pair =
            |lock: &Lock| format!("{}>{}", write_row(lock.current()), write_row(lock.target()));
        match read(text, Rules::default()) {
            Ok(parsed) => joined(parsed.value.iter().map(pair), " "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn every_way_to_write_one_lock_reads_the_same() {
        let ways = [
            "3\n555\n464\n",
            "3\r\n555\r\n464",
            "3\r555\r464\r",
            "\n\n3\n\n555\n\n464\n\n",
            "3 555 464",
            "+3\n555\n464",
            "3\n5 5 5\n4 6 4",
            "3 5 5 5 4 6 4",
            "3\n5,5,5\n4\t6\t4",
            "555 464",
            "555 -> 464",
            "555->464",
            "5 5 5 → 4 6 4",
            "555\n464",
            "5 5 5\n4 6 4",
            "1\n555 464",
            "\u{feff}３\n５５５\n4\u{200b}64",
            "3\u{a0}555\u{3000}464",
            "Sample Input 1\n3\n555\n464",
            "예제 입력 1 복사\n3\n555\n464",
            "3\n555 -> 464",
            r#"{"555", "464"}"#,
            "{5, 5, 5}, {4, 6, 4}",
        ];
        for text in ways {
            assert_eq!(reading(text), "555>464", "{text:?}");
        }
    }

    #[test]
    fn the_first_reading_that_fits_wins() {
        assert_eq!(reading("2\n1 2\n3 4"), "12>34");
        assert_eq!(reading("3\n1 2\n3 4\n5 6"), "1>2 3>4 5>6");
        assert_eq!(reading("1 2\n3 4"), "1>2 3>4");
        assert_eq!(reading("1\n5"), "1>5");
        assert_eq!(reading("2 123 456 78 90"), "123>456 78>90");
        assert_eq!(reading("1 2 3 -> 4 5 6"), "123>456");
    }

    #[test]
    fn errors_give_the_place_and_both_numbers() {
        let cases = [
            ("", "line 1, column 1: the input is empty; expected a lock such as 555 464"),
            ("3\n555\n46", "line 3, column 1: the count says 3 discs, but the target has 2 digits"),
            (
                "3\n5555\n46",
                "line 2, column 1: the count says 3 discs, but the current row has 4 digits",
            ),
            (
                "3\n555\n",
                "line 2, column 4: the count says 3 discs, so 6 digits in all, but the input has 3",
            ),
            (
                "3\n555\n464\n7",
                "line 4, column 1: the count says 3 discs, so 6 digits in all, but the input has 7",
            ),
            ("3\n12 34\n56 78", "line 3, column 6: the count says 3 pairs, but the input has 2"),
            ("1\n12 34\n56 78", "line 3, column 1: the count says 1 pair, but the input has 2"),
            ("12 34\n56 7", "line 2, column 4: the current row has 2 digits but the target has 1"),
            ("555", "line 1, column 4: the target is missing after a current row of 3 digits"),
            (
                "3 55 5464",
                "line 1, column 3: the count says 3 discs, but the 6 digits do not split into two rows of 3",
            ),
            ("55\x1b 464", "line 1, column 3: '\\u{1b}' is not a digit"),
        ];
        for (text, error) in cases {
            assert_eq!(reading(text), error, "{text:?}");
        }
        assert!(reading("99999999999\n1\n2").contains("limit of 10,000,000 discs"));
    }

    #[test]
    fn a_digit_beyond_the_base_is_placed() {
        let error = read("3\n0 1 0\n1 2 1", Rules::new(3, 1, 2).unwrap()).unwrap_err();
        assert_eq!(error.to_string(), "line 3, column 3: base 2 has no digit 2");
    }
}
