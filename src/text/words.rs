//! Splits cleaned text into words, and records the position of each word for error messages.

use std::ops::Range;

use super::repeats::ExpandedText;
use super::{Error, ParsedWithNotice, excerpt};

/// The kind of separator between a word and the word before it. If there are several separators
/// between two words, the one that is listed last here applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// Spaces, tabs, commas, semicolons, quotes or brackets.
    Space,
    Line,
    /// An arrow (`->`, `=>` or `>`), or the gap between two lists (`] [`). An arrow overrides a
    /// line break, so the words on its two sides count as being on one line.
    Arrow,
}

/// One word of the text, with its position and the separator that comes before it.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The byte offset of the word from the start of the whole text.
    pub offset: usize,
    pub gap: Separator,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    pub fn number(&self) -> Option<i64> {
        whole_number(self.text)
    }
}

/// Parses digits with an optional sign. A number that does not fit in an `i64` becomes `i64::MIN`
/// or `i64::MAX`, so that any later range check rejects it.
pub fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        let overflowed = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        overflowed.then_some(if text.starts_with('-') { i64::MIN } else { i64::MAX })
    })
}

/// A cleaned text, and the offset in it from which to parse.
#[derive(Clone, Copy, Debug)]
pub struct SourceText<'a> {
    text: &'a str,
    start: usize,
    /// The map back to the original text, if `text` is the result of expanding repeats.
    expanded: Option<&'a ExpandedText<'a>>,
}

impl<'a> SourceText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, expanded: None }
    }

    pub(super) fn of_expanded(text: &'a str, expanded: &'a ExpandedText<'a>) -> Self {
        Self { text, start: 0, expanded: Some(expanded) }
    }

    /// Returns the part of `text` that comes after any title, such as "Sample Input 1", and before
    /// any heading such as "Sample Output". The notice says what was skipped.
    pub fn below_title(text: &'a str) -> ParsedWithNotice<Self> {
        // A few lines are enough for a heading and the label of a web page's "Copy" button.
        const MOST_LINES: usize = 3;
        let mut source = Self::new(text);
        let mut titles = Vec::new();
        while titles.len() < MOST_LINES
            && let Some(title) = source.title()
        {
            titles.push(format!("\"{}\"", excerpt(&text[title.clone()])));
            source.start = title.end;
        }
        let plural = if titles.len() > 1 { "s" } else { "" };
        let mut skipped = Vec::from_iter(
            (!titles.is_empty()).then(|| format!("the title line{plural} {}", titles.join(", "))),
        );
        if let Some(heading) = source.output_heading() {
            skipped.push(format!("all from \"{}\" on", excerpt(text[heading.clone()].trim())));
            source.text = &text[..heading.start];
        }
        ParsedWithNotice {
            value: source,
            notice: (!skipped.is_empty()).then(|| format!("skipped {}", skipped.join(" and "))),
        }
    }

    /// Returns the byte range of the line that introduces a sample's answer, such as "Sample
    /// Output", if there is one.
    fn output_heading(self) -> Option<Range<usize>> {
        // A sample in a problem statement is short, so skip this search for long inputs to save
        // time.
        const LONGEST_SAMPLE: usize = 200_000;
        let rest = Some(&self.text[self.start..])
            .filter(|rest| rest.len() <= LONGEST_SAMPLE)?
            .to_ascii_lowercase();
        let found = ["output", "출력"].iter().filter_map(|word| rest.find(word)).min()?;
        let start = rest[..found].rfind(['\n', '\r'])? + 1;
        let end = rest[found..].find(['\n', '\r']).map_or(rest.len(), |end| found + end);
        Some(self.start + start..self.start + end)
    }

    /// Returns the byte range of the first line, if that line is a title. A title starts with `#`
    /// or with a real word, and has more text below it. A mistyped puzzle such as `O12` or `4L 5X`
    /// is not a title.
    fn title(self) -> Option<Range<usize>> {
        let mut words = self.words();
        let first = words.next()?;
        let opening = first.text.chars().take_while(|character| !character.is_ascii_digit());
        let letters = opening.clone().filter(|character| character.is_alphabetic()).count();
        let turns = opening.filter(|character| "LRlr".contains(*character)).count();
        let is_word = letters >= 2 && letters - turns > turns / 2;
        if !is_word && !first.text.starts_with('#') {
            return None;
        }
        let mut end = first.end();
        for word in words {
            if word.gap == Separator::Line {
                return Some(first.offset..end);
            }
            end = word.end();
        }
        None
    }

    /// Returns the same text, to be parsed from `offset`.
    pub fn from(self, offset: usize) -> Self {
        Self { start: offset, ..self }
    }

    /// Returns the byte offset of the first word.
    pub fn first_offset(self) -> usize {
        let bytes = self.text.as_bytes();
        (self.start..bytes.len()).find(|&at| gap_at(bytes, at).is_none()).unwrap_or(self.start)
    }

    pub(super) fn start(self) -> usize {
        self.start
    }

    /// Converts a byte offset in this text to the offset in the original text, before any repeats
    /// were expanded.
    pub fn origin(self, offset: usize) -> usize {
        self.expanded.map_or(offset, |expanded| expanded.origin(offset))
    }

    pub fn end(self) -> usize {
        self.text.len()
    }

    pub fn slice(self, range: Range<usize>) -> &'a str {
        &self.text[range]
    }

    pub fn error(self, offset: usize, reason: impl Into<String>) -> Error {
        let written = self.expanded.map_or(self.text, |expanded| expanded.written);
        Error::at(written, self.origin(offset), reason)
    }

    /// Creates an error that points just after the last word. Use it when something is missing.
    pub fn error_at_end(self, reason: impl Into<String>) -> Error {
        self.error(self.words().last().map_or(self.start, |word| word.end()), reason)
    }

    pub fn words(self) -> impl Iterator<Item = Word<'a>> + Clone {
        let bytes = self.text.as_bytes();
        let mut at = self.start;
        std::iter::from_fn(move || {
            let mut gap = Separator::Space;
            while let Some(found) = gap_at(bytes, at) {
                gap = gap.max(found);
                at += 1;
            }
            let offset = at;
            at += long_digit_run(&bytes[at..]);
            while at < bytes.len() && gap_at(bytes, at).is_none() {
                at += 1;
            }
            (at > offset).then(|| Word { text: &self.text[offset..at], offset, gap })
        })
    }
}

pub(super) fn gap_at(bytes: &[u8], at: usize) -> Option<Separator> {
    const DOS_END_OF_FILE: u8 = 0x1a;
    match *bytes.get(at)? {
        b']' | b'}'
            if matches!(
                bytes[at + 1..].iter().find(|byte| !b" ,".contains(byte)),
                Some(b'[' | b'{')
            ) =>
        {
            Some(Separator::Arrow)
        }
        b' ' | b'\t' | b',' | b';' | b'"' | b'\'' => Some(Separator::Space),
        b'(' | b')' | b'[' | b']' | b'{' | b'}' => Some(Separator::Space),
        b'\n' | b'\r' | 0x0b | 0x0c => Some(Separator::Line),
        DOS_END_OF_FILE if at + 1 == bytes.len() => Some(Separator::Line),
        b'>' => Some(Separator::Arrow),
        b'-' | b'=' if bytes.get(at + 1) == Some(&b'>') => Some(Separator::Arrow),
        _ => None,
    }
}

/// Returns how many bytes at the start of `bytes` are digits, counting only whole blocks. Checking
/// a block at a time is faster, and a lock's row can be one word of ten million digits.
fn long_digit_run(bytes: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let all_digits =
        |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & byte.is_ascii_digit());
    bytes.as_chunks().0.iter().take_while(all_digits).count() * BLOCK
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_know_their_gaps() {
        let words: Vec<_> = SourceText::new("1,\t-1\r\n\r\n55->7 =>\n8")
            .words()
            .map(|word| (word.text, word.gap))
            .collect();
        let expected = [
            ("1", Separator::Space),
            ("-1", Separator::Space),
            ("55", Separator::Line),
            ("7", Separator::Arrow),
            ("8", Separator::Arrow),
        ];
        assert_eq!(words, expected);
    }

    #[test]
    fn titles_are_skipped_and_typos_are_not() {
        let first = |text| SourceText::below_title(text).value.words().next().unwrap().text;
        for titled in
            ["Sample Input 1\n3", "예제 입력 1 복사\n3", "Input\nCopy\n3", "# 1\n3", "Lock:\n3"]
        {
            assert_eq!(first(titled), "3", "{titled}");
        }
        for (text, word) in
            [("O12\n345", "O12"), ("LRL\nLL", "LRL"), ("LRXL\nLL", "LRXL"), ("hello", "hello")]
        {
            assert_eq!(first(text), word);
        }
    }
}
