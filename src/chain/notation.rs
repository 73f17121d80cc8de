//! Reads and writes chains as text. The parser uses the first of these formats that matches:
//!
//! 1. the judge's format: a count, then `length turn` for each edge, where the last turn is 0;
//! 2. lengths and letters, such as `4L 5R 2`;
//! 3. only turns, such as `LRR` or `1 -1 -1`, which gives every edge a length of 1.
//!
//! The problem statement writes a chain as `(4, 1), (5, 0)`. That is parsed as the judge's format
//! without the count.

use std::fmt::Write;

use super::puzzle::bad_length;
use super::{Chain, MAX_EDGES, MAX_LENGTH, Turn};
use crate::text::{
    Error, ParsedWithNotice, RepeatRules, Separator, SourceText, Word, clean, count, excerpt,
    with_commas,
};

/// Where a text comes from. This decides what a text that consists of a single number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextOrigin {
    /// The text is a file or was pasted. A single number is the count in the judge's format.
    File,
    /// The text was typed in an input pane or a command-line flag. A single number is the length of
    /// one edge.
    Typed,
}

/// The format in which a chain was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Judge,
    Lettered,
    LettersAlone,
    SignsAlone,
}

/// A chain, and how it was written.
#[derive(Clone, Debug)]
pub struct ParsedChain {
    pub chain: Chain,
    pub spelling: Notation,
    /// The byte offset at which each edge starts in the text.
    pub starts: Vec<usize>,
}

pub fn read(text: &str, origin: TextOrigin) -> Result<ParsedWithNotice<Chain>, Error> {
    Ok(read_written(text, origin, MAX_EDGES)?.map(|written| written.chain))
}

/// Parses a chain, and also returns its format and the position of each edge in the text. Fails if
/// expanding the text's repeats would give more than `most` edges.
pub fn read_written(
    text: &str,
    origin: TextOrigin,
    most: usize,
) -> Result<ParsedWithNotice<ParsedChain>, Error> {
    let text = clean(text);
    let ParsedWithNotice { value: source, notice } = SourceText::below_title(&text);
    let value = repeats(most).read(source, |source| first_that_fits(source, origin))?;
    Ok(ParsedWithNotice { value, notice })
}

pub fn repeats(most: usize) -> RepeatRules {
    RepeatRules { joins_words: false, size_of: fewest_edges, most, too_many: over_the_limit(most) }
}

/// Returns a lower bound on the number of edges in `text`. Each turn letter counts as one edge.
/// Without letters, an edge is written with at most two numbers.
fn fewest_edges(text: &str) -> usize {
    let letters = text.matches(['L', 'R', 'l', 'r']).count();
    if letters > 0 { letters } else { SourceText::new(text).words().count() / 2 }
}

fn first_that_fits(source: SourceText, origin: TextOrigin) -> Result<ParsedChain, Error> {
    let mut words = source.words();
    let Some(first) = words.next() else {
        return Err(source.error_at_end("the input is empty; expected a chain such as 4L 5R 2"));
    };
    let second = words.next();
    let is_count = first.number().is_some()
        && second.map_or(origin == TextOrigin::File, |word| word.gap == Separator::Line);
    let is_sign = |word: Word| matches!(word.number(), Some(1 | -1));
    if is_in_pairs(source) {
        edges_and_turns(source, source.words().count().div_ceil(2), "the list has")
    } else if is_count {
        judge_form(source, first)
    } else if second.is_none() && !first.text.starts_with(['+', '-']) {
        lettered(source)
    } else if origin == TextOrigin::Typed && lacks_only_its_count(source) {
        edges_and_turns(source, source.words().count() / 2, "the list has")
    } else if source.words().all(is_sign) {
        signs(source)
    } else if source.words().all(|word| word.number().is_some()) && second.is_some() {
        judge_form(source, first).map_err(|error| explain_numbers(source, error))
    } else {
        lettered(source)
    }
}

/// Returns true if the text looks like a list of (length, turn) pairs: it starts with a round
/// bracket or a nested list, and its last turn is 0.
pub fn is_in_pairs(source: SourceText) -> bool {
    let opening = source.slice(0..source.first_offset()).trim_end();
    let is_nested =
        || opening.matches(['[', '{']).count() > 1 && source.words().count().is_multiple_of(2);
    (opening.ends_with('(') || is_nested())
        && source.words().last().is_some_and(|word| word.text == "0")
}

/// Returns true if the text looks like the judge's format without the count: an even number of
/// words that are all numbers and end in 0. With the count, the number of words would be odd.
fn lacks_only_its_count(source: SourceText) -> bool {
    let ends_in_zero = source.words().last().is_some_and(|word| word.text == "0");
    ends_in_zero
        && source.words().count().is_multiple_of(2)
        && source.words().all(|word| word.number().is_some())
}

/// Parses an answer, which is a list of lengths, and returns `chain` with those lengths.
pub fn read_lengths(text: &str, chain: &Chain) -> Result<Chain, Error> {
    let text = clean(text);
    let source = SourceText::below_title(&text).value;
    let mut draft = ChainBuilder::new(source);
    source.words().try_for_each(|word| draft.edge(word))?;
    if draft.lengths.len() == chain.edges() {
        return Ok(chain.with_lengths(draft.lengths));
    }
    let reason = format!(
        "the chain has {}, but the answer has {}",
        count(chain.edges(), "edge"),
        count(draft.lengths.len(), "length")
    );
    Err(match draft.starts.get(chain.edges()) {
        Some(&extra) => source.error(extra, reason),
        None => source.error_at_end(reason),
    })
}

pub fn judge_input(chain: &Chain) -> String {
    let mut text = format!("{}\n", chain.edges());
    let signs = chain.turns().iter().map(|turn| turn.sign()).chain([0]);
    for (length, sign) in chain.lengths().iter().zip(signs) {
        // Writing to a String cannot fail.
        let _ = writeln!(text, "{length} {sign}");
    }
    text
}

/// The part of a chain that has been parsed so far.
struct ChainBuilder<'a> {
    source: SourceText<'a>,
    lengths: Vec<u32>,
    turns: Vec<Turn>,
    starts: Vec<usize>,
}

impl<'a> ChainBuilder<'a> {
    fn new(source: SourceText<'a>) -> Self {
        Self { source, lengths: Vec::new(), turns: Vec::new(), starts: Vec::new() }
    }

    fn edge(&mut self, word: Word) -> Result<(), Error> {
        let edge = self.lengths.len();
        let fault = match word.number() {
            Some(length) if (1..=MAX_LENGTH.into()).contains(&length) => {
                return self.push(length as u32, word.offset);
            }
            Some(_) => bad_length(edge, &excerpt(word.text)),
            None => {
                format!("expected the length of edge {}, not '{}'", edge + 1, excerpt(word.text))
            }
        };
        Err(self.source.error(word.offset, fault))
    }

    fn push(&mut self, length: u32, offset: usize) -> Result<(), Error> {
        if self.lengths.len() == MAX_EDGES {
            return Err(self.source.error(offset, over_the_limit(MAX_EDGES)));
        }
        self.lengths.push(length);
        self.starts.push(self.source.origin(offset));
        Ok(())
    }

    fn finish(self, spelling: Notation) -> Result<ParsedChain, Error> {
        Ok(ParsedChain {
            chain: Chain::new(self.lengths, self.turns)?,
            spelling,
            starts: self.starts,
        })
    }
}

fn over_the_limit(most: usize) -> String {
    format!("the input is over the limit of {} edges", with_commas(most))
}

fn judge_form(source: SourceText, announced: Word) -> Result<ParsedChain, Error> {
    let says = |what: &str| format!("the count says {}{what}", excerpt(announced.text));
    let edges = match announced.number().and_then(|edges| usize::try_from(edges).ok()) {
        Some(edges @ 1..=MAX_EDGES) => edges,
        Some(0) | None => {
            return Err(source.error(announced.offset, says(", but a chain needs an edge")));
        }
        Some(_) => {
            return Err(
                source.error(announced.offset, says(&format!(": {}", over_the_limit(MAX_EDGES))))
            );
        }
    };
    edges_and_turns(source.from(announced.end()), edges, "the count says")
}

/// Parses `edges` pairs of a length and a turn. `says` is the phrase that error messages use for
/// the source of that number, such as "the count says".
fn edges_and_turns(source: SourceText, edges: usize, says: &str) -> Result<ParsedChain, Error> {
    let miscount = || {
        let found = source.words().count().div_ceil(2);
        format!("{says} {}, but the input has {found}", count(edges, "edge"))
    };
    let mut draft = ChainBuilder::new(source);
    let mut words = source.words().peekable();
    for edge in 1..=edges {
        let length = words.next().ok_or_else(|| source.error_at_end(miscount()))?;
        draft.edge(length)?;
        let Some(turn) = words.next_if(|turn| turn.gap != Separator::Line) else {
            let reason = format!(
                "edge {edge} of {edges} needs a turn after its length: 1, -1, or 0 on the last"
            );
            return Err(source.error(length.end(), reason));
        };
        let fault = match (turn.number(), edge == edges, words.peek()) {
            (_, true, Some(extra)) => return Err(source.error(extra.offset, miscount())),
            (Some(0), true, _) => break,
            (Some(sign @ (1 | -1)), false, _) => {
                draft.turns.push(turn_of_sign(sign));
                continue;
            }
            (Some(0), false, None) => miscount(),
            (Some(0), false, _) => {
                format!("turn 0 ends the chain at edge {edge}, but {says} {edges}")
            }
            (_, true, _) => format!("the last edge's turn must be 0, not '{}'", excerpt(turn.text)),
            (_, false, _) => {
                format!("a turn is 1 for left or -1 for right, not '{}'", excerpt(turn.text))
            }
        };
        return Err(source.error(turn.offset, fault));
    }
    draft.finish(Notation::Judge)
}

/// Returns the error for a text that has only numbers but is not in the judge's format. The user
/// often meant another format, so a more helpful message replaces `as_judge_form` where possible.
fn explain_numbers(source: SourceText, as_judge_form: Error) -> Error {
    let words: Vec<_> = source.words().take(3).collect();
    let ends_in_zero = source.words().last().is_some_and(|word| word.number() == Some(0));
    match words[..] {
        [first, _, third] if ends_in_zero && third.gap == Separator::Line => {
            source.error(first.offset, "the count of edges is missing above these lines")
        }
        [first, ..] if !ends_in_zero => source.error(first.end(), "edge 1 needs a turn, L or R"),
        _ => as_judge_form,
    }
}

fn turn_of_sign(sign: i64) -> Turn {
    if sign > 0 { Turn::Left } else { Turn::Right }
}

fn turn_of_letter(text: &str) -> Option<Turn> {
    match text {
        "L" | "l" => Some(Turn::Left),
        "R" | "r" => Some(Turn::Right),
        _ => None,
    }
}

fn signs(source: SourceText) -> Result<ParsedChain, Error> {
    let turns = source.words().filter_map(|word| Some((word, turn_of_sign(word.number()?))));
    turns_alone(source, turns, Notation::SignsAlone)
}

fn turns_alone<'a>(
    source: SourceText,
    turns: impl Iterator<Item = (Word<'a>, Turn)>,
    spelling: Notation,
) -> Result<ParsedChain, Error> {
    let mut draft = ChainBuilder::new(source);
    let mut end = 0;
    for (word, turn) in turns {
        draft.push(1, word.offset)?;
        draft.turns.push(turn);
        end = word.end();
    }
    draft.push(1, end)?;
    draft.finish(spelling)
}

/// Splits each word into numbers and single characters, so that spaces between them are optional.
fn pieces(source: SourceText<'_>) -> impl Iterator<Item = Word<'_>> {
    source.words().flat_map(|word| {
        let mut at = 0;
        std::iter::from_fn(move || {
            let rest = &word.text[at..];
            let first = rest.chars().next()?;
            let mut size = first.len_utf8();
            if first.is_ascii_digit() || matches!(first, '+' | '-') {
                size += rest[size..].bytes().take_while(u8::is_ascii_digit).count();
            }
            let piece = Word { text: &rest[..size], offset: word.offset + at, ..word };
            at += size;
            Some(piece)
        })
    })
}

fn lettered(source: SourceText) -> Result<ParsedChain, Error> {
    let opens_with_a_turn =
        pieces(source).next().is_some_and(|piece| turn_of_letter(piece.text).is_some());
    if opens_with_a_turn {
        return letters_alone(source);
    }
    let mut draft = ChainBuilder::new(source);
    let mut end = 0;
    for piece in pieces(source) {
        let edge = draft.lengths.len();
        match turn_of_letter(piece.text) {
            _ if draft.turns.len() == edge => draft.edge(piece)?,
            Some(turn) => draft.turns.push(turn),
            None if piece.number().is_some() => {
                return Err(source.error(end, format!("edge {edge} needs a turn, L or R")));
            }
            None => return Err(not_a_turn(source, piece)),
        }
        end = piece.end();
    }
    if draft.turns.len() == draft.lengths.len() {
        return Err(source.error(end, format!("edge {} needs a length", draft.lengths.len() + 1)));
    }
    draft.finish(Notation::Lettered)
}

fn letters_alone(source: SourceText) -> Result<ParsedChain, Error> {
    match pieces(source).find(|piece| turn_of_letter(piece.text).is_none()) {
        Some(piece) if piece.number().is_some() => {
            Err(source.error(source.first_offset(), "edge 1 needs a length before its turn"))
        }
        Some(piece) => Err(not_a_turn(source, piece)),
        None => {
            let turns =
                pieces(source).filter_map(|piece| Some((piece, turn_of_letter(piece.text)?)));
            turns_alone(source, turns, Notation::LettersAlone)
        }
    }
}

fn not_a_turn(source: SourceText, piece: Word) -> Error {
    source.error(piece.offset, format!("a turn is L or R, not '{}'", excerpt(piece.text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(text: &str, origin: TextOrigin) -> String {
        read(text, origin).map_or_else(|error| error.to_string(), |parsed| parsed.value.to_string())
    }

    #[test]
    fn every_way_to_write_one_chain_reads_the_same() {
        let ways = [
            "3\n4 1\n5 -1\n2 0\n",
            "3\r\n4 1\r\n5 -1\r\n2 0",
            "3\r4 1\r5 -1\r2 0",
            "3 4 1 5 -1 2 0",
            "\n3\n\n4,+1\n5\t−1\n２ 0\n\n",
            "Sample Input 1\n3\n4 1\n5 -1\n2 0",
            "4L 5R 2",
            "4l5r2",
            "4 L, 5 R, 2",
            "4L\n5R\n2\n",
            "4ㅣ 5ㄱ 2",
            "[[4, 1], [5, -1], [2, 0]]",
            "{{4, 1},\n {5, -1},\n {2, 0}}",
        ];
        for text in ways {
            assert_eq!(reading(text, TextOrigin::File), "4L 5R 2", "{text:?}");
        }
        for text in ["LRR", "l r r", "1 -1 -1", "+1,-1,-1"] {
            assert_eq!(reading(text, TextOrigin::Typed), "1L 1R 1R 1", "{text:?}");
        }
    }

    #[test]
    fn a_lone_number_is_an_edge_when_typed_and_a_count_in_a_file() {
        assert_eq!(reading("5", TextOrigin::Typed), "5");
        assert_eq!(reading("1", TextOrigin::Typed), "1");
        assert_eq!(reading("-1", TextOrigin::Typed), "1R 1");
        assert_eq!(
            reading("5\n", TextOrigin::File),
            "line 1, column 2: the count says 5 edges, but the input has 0"
        );
    }

    #[test]
    fn errors_give_the_place_and_both_numbers() {
        let cases = [
            ("3\n4 1\n5 0", "line 3, column 3: the count says 3 edges, but the input has 2"),
            ("3\n4 1\n5 1\n", "line 3, column 4: the count says 3 edges, but the input has 2"),
            ("2\n4 1\n5 1\n2 0", "line 4, column 1: the count says 2 edges, but the input has 3"),
            (
                "3\n4 0\n5 1\n2 0",
                "line 2, column 3: turn 0 ends the chain at edge 1, but the count says 3",
            ),
            ("2\n4 2\n5 0", "line 2, column 3: a turn is 1 for left or -1 for right, not '2'"),
            ("2\n4 1\n5 1", "line 3, column 3: the last edge's turn must be 0, not '1'"),
            (
                "2\n4\n5 0",
                "line 2, column 2: edge 1 of 2 needs a turn after its length: 1, -1, or 0 on the last",
            ),
            (
                "2\n0 1\n5 0",
                "line 2, column 1: edge 1 has length 0; lengths are 1 to 1,000,000,000",
            ),
            (
                "1000001\n1 0",
                "line 1, column 1: the count says 1000001: the input is over the limit of 1,000,000 edges",
            ),
            ("4 1\n5 0", "line 1, column 1: the count of edges is missing above these lines"),
            ("4L 5R", "line 1, column 6: edge 3 needs a length"),
            ("4L 5 2", "line 1, column 5: edge 2 needs a turn, L or R"),
            ("4 5", "line 1, column 2: edge 1 needs a turn, L or R"),
            ("4LL 2", "line 1, column 3: expected the length of edge 2, not 'L'"),
            ("4.5L 2", "line 1, column 2: a turn is L or R, not '.'"),
            ("L 5R 2", "line 1, column 1: edge 1 needs a length before its turn"),
        ];
        for (text, error) in cases {
            assert_eq!(reading(text, TextOrigin::File), error, "{text:?}");
        }
    }

    #[test]
    fn each_edge_is_placed_in_the_text() {
        let written = read_written("4L 15R*2 2", TextOrigin::Typed, 9).unwrap().value;
        assert_eq!(written.starts, [0, 3, 6, 9]);
    }
}
