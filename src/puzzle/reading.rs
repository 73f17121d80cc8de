//! Reads a file or pasted text, which may be a puzzle file, a plain lock or a plain chain.

use super::saved::is_saved;
use super::{PageDocument, PuzzleKind, RuleOverrides, from_toml};
use crate::chain::Chain;
use crate::chain::layout::LayoutMethod;
use crate::chain::notation::{self as chain_text, TextOrigin};
use crate::lock::{Lock, notation as lock_text};
use crate::text::{Error, ParsedWithNotice, SourceText, clean, decode, decode_exactly};

fn saved(bytes: &[u8], settings: RuleOverrides) -> Result<Vec<PageDocument>, Error> {
    from_toml(&decode_exactly(bytes)?, settings)
}

fn lacks(kind: PuzzleKind) -> Error {
    Error::new(format!("this puzzle file has no {}", kind.name()))
}

pub fn read_locks(
    bytes: &[u8],
    settings: RuleOverrides,
) -> Result<ParsedWithNotice<Vec<Lock>>, Error> {
    let text = decode(bytes);
    if !is_saved(&text) {
        return lock_text::read(&text, settings.rules()?);
    }
    let locks: Vec<_> = saved(bytes, settings)?.into_iter().filter_map(|page| page.lock).collect();
    if locks.is_empty() {
        return Err(lacks(PuzzleKind::Lock));
    }
    Ok(ParsedWithNotice { value: locks, notice: None })
}

/// Reads a chain from plain text or from a puzzle file. Returns the chain, and the layout method
/// that `settings` or the file chooses.
pub fn read_chain(
    bytes: &[u8],
    settings: RuleOverrides,
) -> Result<ParsedWithNotice<(Chain, LayoutMethod)>, Error> {
    let text = decode(bytes);
    if !is_saved(&text) {
        return Ok(chain_text::read(&text, TextOrigin::File)?
            .map(|chain| (chain, settings.layout.unwrap_or_default())));
    }
    let mut chains =
        saved(bytes, settings)?.into_iter().filter_map(|page| Some((page.chain?, page.layout)));
    Ok(ParsedWithNotice {
        value: chains.next().ok_or_else(|| lacks(PuzzleKind::Chain))?,
        notice: chains.next().map(|_| "read the first of the file's chains".to_owned()),
    })
}

/// Reads a puzzle file, a lock or a chain, and detects which of them the text is. Returns one
/// document for each page, lock or chain.
///
/// `flags` override the values in a puzzle file. Plain text has no rules or layout of its own, so
/// it gets those of `usual`.
///
/// If the text is valid as both puzzles, `prefer` decides. If `prefer` is `None`, lines of the form
/// `length turn` are read as a chain, with a notice, and anything else is read as a lock.
pub fn read_any(
    bytes: &[u8],
    flags: RuleOverrides,
    usual: RuleOverrides,
    prefer: Option<PuzzleKind>,
) -> Result<ParsedWithNotice<Vec<PageDocument>>, Error> {
    let text = decode(bytes);
    if is_saved(&text) {
        return Ok(ParsedWithNotice { value: saved(bytes, flags)?, notice: None });
    }
    let layout = usual.layout.unwrap_or_default();
    let as_lock = lock_text::read(&text, usual.rules()?)
        .map(|parsed| parsed.map(|locks| locks.into_iter().map(PageDocument::from).collect()));
    let as_chain = chain_text::read(&text, TextOrigin::File)
        .map(|parsed| parsed.map(|chain| vec![PageDocument { layout, ..chain.into() }]));
    let resembled = || {
        if looks_like_a_chain(&text) { PuzzleKind::Chain } else { PuzzleKind::Lock }
    };
    let kind = match (as_lock.is_ok(), as_chain.is_ok()) {
        (true, false) => PuzzleKind::Lock,
        (false, true) => PuzzleKind::Chain,
        (true, true) => prefer.unwrap_or_else(resembled),
        (false, false) => resembled(),
    };
    match (kind, as_chain) {
        (PuzzleKind::Lock, _) => as_lock,
        (PuzzleKind::Chain, Ok(chain)) if as_lock.is_ok() && prefer.is_none() => {
            let notice =
                "this fits both puzzles and was read as a chain; --as lock reads it as a lock";
            Ok(ParsedWithNotice { notice: Some(notice.to_owned()), ..chain })
        }
        (PuzzleKind::Chain, as_chain) => as_chain,
    }
}

/// Returns whether the text seems to contain turns: an L or R, a -1, or `length turn` lines whose
/// last turn is 0.
fn looks_like_a_chain(text: &str) -> bool {
    let text = clean(text);
    let source = SourceText::below_title(&text).value;
    let has_turn =
        source.words().any(|word| word.text == "-1" || word.text.contains(['L', 'R', 'l', 'r']));
    let mut turns = source.words().skip(2).step_by(2).map(|word| word.number());
    has_turn
        || chain_text::is_in_pairs(source)
        || turns.find(|&turn| turn != Some(1)) == Some(Some(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, prefer: Option<PuzzleKind>) -> Result<(PuzzleKind, bool), String> {
        let parsed =
            read_any(text.as_bytes(), RuleOverrides::default(), RuleOverrides::default(), prefer)
                .map_err(|error| error.reason().to_owned())?;
        Ok((
            if parsed.value[0].lock.is_some() { PuzzleKind::Lock } else { PuzzleKind::Chain },
            parsed.notice.is_some(),
        ))
    }

    #[test]
    fn a_text_that_fits_one_puzzle_is_that_one_whatever_is_preferred() {
        for prefer in [None, Some(PuzzleKind::Lock), Some(PuzzleKind::Chain)] {
            assert_eq!(read("3\n555\n464", prefer), Ok((PuzzleKind::Lock, false)));
            assert_eq!(read("2\n4 -1\n5 0", prefer), Ok((PuzzleKind::Chain, false)));
            assert_eq!(read("LRL", prefer), Ok((PuzzleKind::Chain, false)));
        }
    }

    #[test]
    fn a_text_that_fits_both_is_a_chain_with_a_notice_unless_told() {
        let both = "2\n4 1\n5 0";
        assert_eq!(read(both, None), Ok((PuzzleKind::Chain, true)));
        assert_eq!(read(both, Some(PuzzleKind::Chain)), Ok((PuzzleKind::Chain, false)));
        assert_eq!(read(both, Some(PuzzleKind::Lock)), Ok((PuzzleKind::Lock, false)));
        assert_eq!(read("1\n1\n1", None), Ok((PuzzleKind::Lock, false)));
    }

    #[test]
    fn a_broken_text_gets_the_error_of_the_puzzle_that_it_resembles() {
        assert_eq!(
            read("3\n4 -1\n5 0", Some(PuzzleKind::Lock)).unwrap_err(),
            "the count says 3 edges, but the input has 2"
        );
        assert_eq!(
            read("3\n555\n46", None).unwrap_err(),
            "the count says 3 discs, but the target has 2 digits"
        );
    }

    #[test]
    fn text_copied_from_a_statement_reads_as_its_puzzle() {
        let read = |text: &str| {
            read_any(text.as_bytes(), RuleOverrides::default(), RuleOverrides::default(), None)
                .unwrap()
        };
        let lock = read("555 464").value;
        let chain = read("4L 5R 2R 2R 4L 5").value;
        for text in [
            r#""555" "464""#,
            "[5,5,5] [4,6,4]",
            "[5, 5, 5],\n[4, 6, 4]",
            "“555”, ‘464’",
            "3 [5,5,5] [4,6,4]",
        ] {
            assert_eq!(read(text).value, lock, "{text}");
        }
        assert_eq!(read("(4, 1), (5, -1), (2, -1), (2, -1), (4, 1), (5, 0)").value, chain);
        assert_eq!(read("(4, 1), (5, 0)").value, read("4L 5").value);
        for (text, heading) in [
            ("Sample Input\n3\n555\n464\nSample Output\n2\n", "Sample Output"),
            ("예제 입력 1 복사\r\n3\r\n555\r\n464\r\n예제 출력 1 복사\r\n2", "예제 출력 1 복사"),
            ("3\n555\n464\nOUTPUT:\n2", "OUTPUT:"),
        ] {
            let parsed = read(text);
            assert_eq!(parsed.value, lock);
            assert!(parsed.notice.unwrap().ends_with(&format!("all from \"{heading}\" on")));
        }
        assert!(lock_text::read("[1,2] [3]", Default::default()).is_err());
    }
}
