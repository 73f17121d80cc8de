//! Works out what kind of text was pasted, and puts it in the right place.

use std::sync::Arc;

use super::edit::{self, Edit};
use super::state::State;
use crate::chain::Chain;
use crate::chain::notation::read_lengths;
use crate::lock::Rules;
use crate::playground::widgets::CommandResult;
use crate::playground::widgets::field::TextEdit;
use crate::playground::work::{OpenedPages, Pane, TypedChain};
use crate::puzzle::{HiddenContent, PageDocument, PuzzleKind, RuleOverrides, Tab, read_any};
use crate::text::{Error, ParsedWithNotice, Separator, SourceText, clean};

/// The ways in which pasted text can be interpreted.
enum PastedContent {
    /// An answer for the current chain: that chain with the pasted lengths.
    Lengths(Chain),
    Puzzles(ParsedWithNotice<OpenedPages>),
    /// Text to insert at the cursor.
    Fragment(String),
}

/// The parts of the state that decide how pasted text is interpreted.
struct PasteContext {
    pane: Pane,
    rules: Rules,
    chain: TypedChain,
}

/// Handles pasted text. The text may be megabytes long, so it is parsed in a job.
pub fn paste(state: &mut State, text: String) -> CommandResult {
    let context = PasteContext {
        pane: state.focus(),
        rules: state.lock().rules,
        chain: state.chain().clone(),
    };
    let read = move || context.read(&text).map_err(|error| format!("Not pasted: {error}."));
    state.start_job(move |_| read(), take)
}

impl PasteContext {
    fn read(&self, text: &str) -> Result<PastedContent, Error> {
        let cleaned = clean(text);
        let line = Some(cleaned.trim()).filter(|line| !line.contains(['\n', '\r']));
        if let Some(lengths) = line.and_then(|line| self.as_lengths(line)) {
            return Ok(PastedContent::Lengths(lengths));
        }
        let usual = RuleOverrides::of(self.rules, self.chain.method);
        let puzzles =
            read_any(text.as_bytes(), RuleOverrides::default(), usual, Some(self.pane.half()));
        if self.pane.is_input()
            && let Some(line) = line
            && puzzles.as_ref().map_or(true, |puzzles| self.is_fragment(line, &puzzles.value[0]))
        {
            return Ok(PastedContent::Fragment(line.to_owned()));
        }
        let ParsedWithNotice { value, notice } = puzzles?;
        let value = OpenedPages::new(value, text, self.rules)?;
        Ok(PastedContent::Puzzles(ParsedWithNotice { value, notice }))
    }

    /// Parses `line` as one length for each edge of the current chain. Returns `None` unless the
    /// chain's view has the focus and the chain is complete.
    fn as_lengths(&self, line: &str) -> Option<Chain> {
        if self.pane != Pane::Drawing || self.chain.error.is_some() {
            return None;
        }
        read_lengths(line, &self.chain.puzzle).ok()
    }

    /// Returns true if `line`, although it parses as the whole `puzzle`, is more likely meant to be
    /// inserted at the cursor.
    fn is_fragment(&self, line: &str, puzzle: &PageDocument) -> bool {
        let mut words = SourceText::new(line).words();
        match self.pane.half() {
            half if puzzle.only() != Some(half) => false,
            PuzzleKind::Lock => {
                words.all(|word| word.text.len() == 1 && word.gap == Separator::Space)
            }
            PuzzleKind::Chain => {
                !line.contains('(') && words.last().is_none_or(|word| word.text != "0")
            }
        }
    }
}

fn take(state: &mut State, pasted: PastedContent) -> CommandResult {
    match pasted {
        PastedContent::Lengths(lengths) => {
            state.chain_mut().tried = Arc::new(lengths);
            state.show_tab(Tab::Play)
        }
        PastedContent::Puzzles(puzzles) => take_puzzles(state, puzzles),
        PastedContent::Fragment(line) => edit::apply(state, Edit::Text(TextEdit::Insert(line))),
    }
}

/// Opens pasted puzzles. A single puzzle with no title, note or lesson settings goes onto the
/// current page. Anything else replaces all of the open pages.
fn take_puzzles(
    state: &mut State,
    ParsedWithNotice { value: mut opened, notice }: ParsedWithNotice<OpenedPages>,
) -> CommandResult {
    let pages = opened.0.len();
    if pages == 1 && is_bare(&opened.0[0].page.original) {
        state.copy_puzzles_from(opened.0.swap_remove(0).page)?;
    } else {
        state.open(opened)?;
        state.autosaver.store_now(&state.workspace);
    }
    match notice {
        Some(notice) => state.show_message(format!("Pasted; {notice}.")),
        None if pages > 1 && state.notice().is_none() => state.show_message(format!(
            "Pasted {pages} puzzles, each on its own page. Press PageDown for the next one."
        )),
        None => Ok(()),
    }
}

fn is_bare(page: &PageDocument) -> bool {
    page.title.is_empty()
        && page.note.is_empty()
        && page.hidden == HiddenContent::Nothing
        && page.version() == 1
}
