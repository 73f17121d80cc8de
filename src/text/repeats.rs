//! Expands repeats in a puzzle's text. A repeat is written `*N`, and means N copies of the word or
//! the bracketed group before it.

use std::ops::Range;

use super::words::gap_at;
use super::{Error, MAX_BYTES, SourceText, whole_number, with_commas};

/// A limit on the work that nested repeats can cause. Each `*` reads the item before it again. The
/// bytes read in this way may total this many, plus four times the length of the expanded text.
const MOST_REREAD: usize = 20_000_000;

/// The most repeats that one text may have. Each repeat uses some memory, even if it adds nothing
/// to the puzzle.
const MOST_REPEATS: usize = 2_000_000;

/// The settings for expanding repeats in one kind of puzzle.
pub struct RepeatRules {
    /// True if copies of a single word are joined with no spaces, as a lock's digits are.
    pub joins_words: bool,
    /// A function that returns a lower bound on the number of discs or edges in some text.
    pub size_of: fn(&str) -> usize,
    pub most: usize,
    /// The error message for repeats that add more than `most` discs or edges.
    pub too_many: String,
}

/// A text with its repeats expanded, and a map from each part of it back to the original text.
#[derive(Debug)]
pub(super) struct ExpandedText<'a> {
    pub written: &'a str,
    text: String,
    /// The parts of `text`, from first to last.
    parts: Vec<ExpandedPart>,
    /// A lower bound on the number of discs or edges that the copies have added.
    size: usize,
}

/// One part of an expanded text: either unchanged original text, or the copies from one repeat.
#[derive(Debug)]
struct ExpandedPart {
    /// The byte offset at which this part starts in the expanded text.
    start: usize,
    /// The byte offset at which this part starts in the original text. If the part consists of
    /// copies, this is the offset of their `*`.
    origin: usize,
    is_copies: bool,
}

impl ExpandedText<'_> {
    /// Converts a byte offset in the expanded text to the matching offset in the original text.
    pub fn origin(&self, offset: usize) -> usize {
        let part = &self.parts[self.parts.partition_point(|part| part.start <= offset) - 1];
        if part.is_copies { part.origin } else { part.origin + offset - part.start }
    }

    /// Appends a range of the original text to the expanded text, unchanged.
    fn keep(&mut self, written: Range<usize>) {
        self.parts.push(ExpandedPart {
            start: self.text.len(),
            origin: written.start,
            is_copies: false,
        });
        self.text += &self.written[written];
    }
}

impl RepeatRules {
    /// Expands the repeats in `source`, and calls `read` with the result. Positions in errors still
    /// refer to the original text.
    pub fn read<T>(
        &self,
        source: SourceText,
        read: impl FnOnce(SourceText) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !source.slice(source.start()..source.end()).contains('*') {
            return read(source);
        }
        let expanded = self.expand(source)?;
        read(SourceText::of_expanded(&expanded.text, &expanded).from(source.start()))
    }

    /// Returns a lower bound on the number of discs or edges that the repeats in `text` add, or 0
    /// if a repeat is invalid. This is much faster than parsing the puzzle.
    pub fn size_added(&self, text: &str) -> usize {
        self.expand(SourceText::new(&super::clean(text))).map_or(0, |expanded| expanded.size)
    }

    fn expand<'a>(&self, source: SourceText<'a>) -> Result<ExpandedText<'a>, Error> {
        let written = source.slice(0..source.end());
        if let Some((star, _)) = written.match_indices('*').nth(MOST_REPEATS) {
            let reason =
                format!("the input is over the limit of {} repeats", with_commas(MOST_REPEATS));
            return Err(source.error(star, reason));
        }
        let mut expanded =
            ExpandedText { written, text: String::new(), parts: Vec::new(), size: 0 };
        let mut kept = 0;
        // Nested brackets are read again for each `*`, even for a `*1` that adds nothing. Count
        // those bytes, so that the work can be limited.
        let mut bytes_read = 0;
        for (star, _) in written.match_indices('*').filter(|&(star, _)| star >= source.start()) {
            let fault = |reason: &str| source.error(star, reason);
            let (times, end) = count_after(written, star)
                .ok_or_else(|| fault("* needs a count of 1 or more after it"))?;
            expanded.keep(kept..kept + written[kept..star].trim_end_matches(' ').len());
            kept = end;

            let item = last_item(&expanded.text[source.start()..])
                .ok_or_else(|| fault("* needs a word or a bracketed group before it"))?;
            bytes_read += item.len();
            if bytes_read > MOST_REREAD + 4 * expanded.text.len() {
                return Err(fault("these repeats are nested too deeply"));
            }
            let (copy, goes_inside_the_bracket) = self.copy_of(item);
            expanded.size =
                expanded.size.saturating_add((self.size_of)(&copy).saturating_mul(times - 1));
            let bytes = copy.len().saturating_mul(times - 1).saturating_add(expanded.text.len());
            if expanded.size > self.most || bytes as u64 > MAX_BYTES {
                return Err(fault(&self.too_many));
            }
            let bracket = if goes_inside_the_bracket { expanded.text.pop() } else { None };
            expanded.parts.push(ExpandedPart {
                start: expanded.text.len(),
                origin: star,
                is_copies: true,
            });
            expanded.text += &copy.repeat(times - 1);
            expanded.text.extend(bracket);
        }
        expanded.keep(kept..written.len());
        Ok(expanded)
    }

    /// Returns the text that each extra copy of `item` adds, and whether that text goes inside the
    /// item's brackets.
    fn copy_of(&self, item: &str) -> (String, bool) {
        let mut words = SourceText::new(item).words();
        match (words.next(), words.next()) {
            (Some(word), None) if self.joins_words => {
                let inside =
                    item.strip_suffix(CLOSERS).filter(|inside| inside.ends_with(word.text));
                (word.text.to_owned(), inside.is_some())
            }
            _ => (format!(" {item}"), false),
        }
    }
}

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

/// Parses the count after the `*` at offset `star`. Returns the count and the offset just after it,
/// or `None` if there is no count of 1 or more.
fn count_after(text: &str, star: usize) -> Option<(usize, usize)> {
    let rest = text[star + 1..].trim_start_matches(' ');
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let times = usize::try_from(whole_number(&rest[..digits])?).ok()?;
    (times > 0).then_some((times, text.len() - rest.len() + digits))
}

/// Returns the last word of `text`. If `text` ends with a bracketed group, this returns the whole
/// group, including its brackets.
fn last_item(text: &str) -> Option<&str> {
    let start = if text.ends_with(CLOSERS) {
        let mut depth = 0;
        text.rfind(|mark| {
            depth += i64::from(CLOSERS.contains(&mark)) - i64::from(OPENERS.contains(&mark));
            depth == 0
        })?
    } else {
        let gap = (0..text.len()).rfind(|&at| gap_at(text.as_bytes(), at).is_some());
        gap.map_or(0, |gap| gap + 1)
    };
    SourceText::new(&text[start..]).words().next().map(|_| &text[start..])
}

#[cfg(test)]
mod tests {
    use crate::chain;
    use crate::lock::{self, Rules, notation::write_row};

    fn as_chain(text: &str) -> String {
        chain::parse(text).map_or_else(|error| error.to_string(), |chain| chain.to_string())
    }

    fn as_lock(text: &str) -> String {
        match lock::parse(text, Rules::default()) {
            Ok(locks) => write_row(locks[0].current()) + ">" + &write_row(locks[0].target()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_repeat_reads_as_if_it_were_written_out() {
        let chains = [
            ("L*3", "LLL"),
            ("L * 3 R×1", "LLLR"),
            ("(1L 1R)*2 1", "1L 1R 1L 1R 1"),
            ("((L R)*2 R)*2", "LRLRR LRLRR"),
            ("1*2 -1*2", "LLRR"),
            ("(4, 1)*2, (5, 0)", "4L 4L 5"),
            ("3\n(4 1\n)*2 5 0", "4L 4L 5"),
            ("Sample *1*\n2L*2 3", "2L 2L 3"),
        ];
        for (short, long) in chains {
            assert_eq!(as_chain(short), chain::parse(long).unwrap().to_string(), "{short}");
        }
        for text in ["0*4 48*2", "4\n0*4\n(48)*2", "[0]*4 [48]*2", "0*2*2 -> (4 8)*2"] {
            assert_eq!(as_lock(text), "0000>4848", "{text}");
        }
    }

    #[test]
    fn an_error_points_at_what_was_written() {
        assert_eq!(as_chain("L*500 X"), "line 1, column 7: a turn is L or R, not 'X'");
        assert_eq!(as_chain("2L*500"), "line 1, column 7: edge 501 needs a length");
        assert_eq!(as_chain("L*0"), "line 1, column 2: * needs a count of 1 or more after it");
        for text in ["*3", "L)*3", "()*3"] {
            assert!(as_chain(text).ends_with("a bracketed group before it"), "{text}");
        }
        assert_eq!(as_lock("0*9\n1*8 x"), "line 2, column 5: 'x' is not a digit");
    }

    #[test]
    fn a_result_past_the_limit_is_refused_at_its_star() {
        assert_eq!(
            as_chain("((L*1000)*1000)*99999999999999999999"),
            "line 1, column 16: the input is over the limit of 1,000,000 edges"
        );
        assert_eq!(
            as_lock("04826*9000000 1"),
            "line 1, column 6: the input is over the limit of 10,000,000 discs"
        );
        assert!(as_lock(&"0*1*1*1*1 ".repeat(500_001)).ends_with("limit of 2,000,000 repeats"));
        assert_eq!(chain::parse("L*999999").unwrap().lengths().len(), 1_000_000);
    }
}
