//! Shortens long text, such as a solution's output, to the part that matters, and makes it safe to
//! print on a terminal.

use std::ops::Range;

use super::{count, printable};

const WIDEST: usize = 300;

/// Returns the indices of up to `room` consecutive items out of `all`. The item at `focus` is as
/// near to the middle of the range as the ends of the list allow.
pub fn window(all: usize, room: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(room / 2).min(all.saturating_sub(room));
    start..all.min(start + room)
}

/// Returns at most `most` lines of `text` around the line with index `focus`, with notes that say
/// how many lines were left out. Very long lines lose their ends.
///
/// If `focus` is `usize::MAX`, this returns the last lines, and very long lines lose their starts
/// instead.
pub fn lines_around(text: &str, most: usize, focus: usize) -> String {
    let all: Vec<_> = text.trim_matches(['\n', '\r']).trim_end().lines().collect();
    let cut = |line: &&str| match line.chars().count() {
        ..=WIDEST => printable(line),
        length if focus == usize::MAX => {
            format!("... {}", printable(&line.chars().skip(length - WIDEST).collect::<String>()))
        }
        _ => format!("{} ...", printable(&line.chars().take(WIDEST).collect::<String>())),
    };
    let shown = window(all.len(), most, focus);
    let before = (shown.start > 0).then(|| format!("... {} before", count(shown.start, "line")));
    let after = (shown.end < all.len())
        .then(|| format!("... and {}", count(all.len() - shown.end, "more line")));
    let lines: Vec<_> = before.into_iter().chain(all[shown].iter().map(cut)).chain(after).collect();
    if lines.is_empty() { "(nothing)".to_owned() } else { lines.join("\n") }
}

/// Shortens a program's output to the tokens around the token with index `focus`, and puts that
/// token in square brackets. If the output is short, or if `focus` is 0, this returns the first
/// lines of the output instead.
pub fn tokens_around(text: &str, focus: usize) -> String {
    const MOST_LINES: usize = 8;
    const MOST_TOKENS: usize = 15;
    let tokens: Vec<_> = text.split_ascii_whitespace().collect();
    if focus == 0 || (text.len() <= WIDEST && text.lines().count() <= MOST_LINES) {
        return lines_around(text, MOST_LINES, 0);
    }
    let shown = window(tokens.len(), MOST_TOKENS, focus);
    let token = |index: usize| {
        if index == focus { format!("[{}]", tokens[index]) } else { tokens[index].to_owned() }
    };
    let line = format!(
        "numbers {} to {} of {}: {}",
        shown.start + 1,
        shown.end,
        tokens.len(),
        super::joined(shown.clone().map(token), " ")
    );
    lines_around(&line, 1, 0)
}
