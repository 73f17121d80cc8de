//! Parses a chain that the user is still typing, by guessing the missing end of its text.

use crate::chain::notation::{ParsedChain, TextOrigin, read_written};
use crate::chain::{Chain, Turn};
use crate::text::{Error, SourceText};

/// The length in bytes of the longest text for which a missing end in the judge's notation is
/// guessed. Each guess parses the whole text again, and nobody types a longer text by hand.
const LONGEST_GUESSED: usize = 2000;

/// The result of parsing a chain whose text may be unfinished.
pub struct PartialChain {
    /// The edges whose lengths have been typed.
    pub written: ParsedChain,
    /// The turn after the last of those edges, if the text ends with a turn.
    pub trailing_turn: Option<Turn>,
    pub is_whole: bool,
}

pub fn read_partial_chain(text: &str, most: usize) -> Result<PartialChain, Error> {
    let read = |text: &str| Ok(read_written(text, TextOrigin::Typed, most)?.value);
    // Ignore a final `*`, because the user may not have typed the repeat count yet.
    let text = text.trim_end_matches(['*', ' ']);
    let ends_in_a_letter =
        text.rfind(['L', 'R', 'l', 'r']) > text.rfind(|mark: char| mark.is_ascii_digit());
    let with_trailing_turn =
        |ending: &str| read(&format!("{text}{ending}")).ok().and_then(without_last_edge);
    if ends_in_a_letter && let Some(partial_chain) = with_trailing_turn(" 1") {
        return Ok(partial_chain);
    }
    let error: Error = match read(text) {
        Ok(written) => return Ok(PartialChain { written, trailing_turn: None, is_whole: true }),
        Err(error) => error,
    };
    if text.contains('*')
        && let Some(partial_chain) = with_trailing_turn(" 1")
    {
        return Ok(partial_chain);
    }
    if text.len() > LONGEST_GUESSED {
        return Err(error);
    }

    let pairs = text.trim_end_matches(['-', '+']);
    let first_word = SourceText::new(pairs).words().next().map_or(0, |word| word.end());
    let without_count = " ".repeat(first_word) + &pairs[first_word..];
    let has_count = pairs[..first_word]
        .trim()
        .parse::<usize>()
        .is_ok_and(|edges| SourceText::new(pairs).words().count() <= 2 * edges);
    let guesses = [Some(pairs), has_count.then_some(&*without_count)].into_iter().flatten();
    for pairs in guesses {
        let is_after_a_turn = SourceText::new(pairs).words().count().is_multiple_of(2);
        match read(&format!("{pairs} {}", if is_after_a_turn { "1 0" } else { "0" })) {
            Ok(written) if is_after_a_turn => {
                if let Some(partial_chain) = without_last_edge(written) {
                    return Ok(partial_chain);
                }
            }
            Ok(written) => {
                return Ok(PartialChain { written, trailing_turn: None, is_whole: false });
            }
            Err(_) => {}
        }
    }
    Err(error)
}

fn without_last_edge(
    ParsedChain { chain, spelling, mut starts }: ParsedChain,
) -> Option<PartialChain> {
    let (&trailing_turn, turns) = chain.turns().split_last()?;
    let chain = Chain::new(chain.lengths()[..=turns.len()].to_vec(), turns.to_vec()).ok()?;
    starts.pop();
    Some(PartialChain {
        written: ParsedChain { chain, spelling, starts },
        trailing_turn: Some(trailing_turn),
        is_whole: false,
    })
}
