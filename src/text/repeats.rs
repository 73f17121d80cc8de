//! `*N` repeats the word or the bracketed group before it.

use std::ops::Range;

use super::words::gap_at;
use super::{Error, MAX_BYTES, SourceText, grouped, whole_number};

/// Of reading brackets again, beyond a few times the text's own length.
const MOST_REREAD: usize = 20_000_000;

/// Each repeat takes some memory, even if it adds nothing to the puzzle.
const MOST_REPEATS: usize = 2_000_000;

/// How one puzzle's text is repeated.
pub struct RepeatRules {
    /// Copies of a single word run together, as a lock's digits do.
    pub joins_words: bool,
    /// At least how many discs or edges some text adds.
    pub size_of: fn(&str) -> usize,
    pub most: usize,
    /// The reason for refusing more.
    pub too_many: String,
}

/// A text with its repeats written out, and where each part of that came from.
#[derive(Debug)]
pub(super) struct ExpandedText<'a> {
    pub written: &'a str,
    text: String,
    /// In order.
    parts: Vec<ExpandedPart>,
    /// At least so many discs or edges come from copies.
    size: usize,
}

#[derive(Debug)]
struct ExpandedPart {
    /// Where it starts in the expanded text.
    start: usize,
    /// Where it starts in the written text or, for copies, where their `*` is.
    origin: usize,
    is_copies: bool,
}

impl ExpandedText<'_> {
    /// The byte of the written text that gave this byte of the expanded one.
    pub fn origin(&self, offset: usize) -> usize {
        let part = &self.parts[self.parts.partition_point(|part| part.start <= offset) - 1];
        if part.is_copies { part.origin } else { part.origin + offset - part.start }
    }

    /// Takes over a stretch of the written text as it stands.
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
    /// Hands `read` the text with its repeats written out. Errors still point at what was written.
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

    /// At least how many discs or edges the repeats in `text` add. It is much quicker than reading them.
    pub fn size_added(&self, text: &str) -> usize {
        self.expand(SourceText::new(&super::clean(text))).map_or(0, |expanded| expanded.size)
    }

    fn expand<'a>(&self, source: SourceText<'a>) -> Result<ExpandedText<'a>, Error> {
        let written = source.slice(0..source.end());
        if let Some((star, _)) = written.match_indices('*').nth(MOST_REPEATS) {
            let reason =
                format!("the input is over the limit of {} repeats", grouped(MOST_REPEATS));
            return Err(source.error(star, reason));
        }
        let mut expanded =
            ExpandedText { written, text: String::new(), parts: Vec::new(), size: 0 };
        let mut kept = 0;
        // Brackets within brackets are read again for each `*`, even one that adds nothing.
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

    /// What each further copy adds, and whether it goes inside the item's brackets.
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

/// The count after the `*` at this byte, and where it ends.
fn count_after(text: &str, star: usize) -> Option<(usize, usize)> {
    let rest = text[star + 1..].trim_start_matches(' ');
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let times = usize::try_from(whole_number(&rest[..digits])?).ok()?;
    (times > 0).then_some((times, text.len() - rest.len() + digits))
}

/// The word that `text` ends with, or the group with its brackets.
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
