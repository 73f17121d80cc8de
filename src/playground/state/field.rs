//! One line of editable text.

use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthChar;

use super::Pane;
use crate::text::{Error, printable};

/// What is wrong with half-typed input.
#[derive(Clone, Debug)]
pub struct Fault {
    pub pane: Pane,
    /// The index of the character to mark, which may be one past the last.
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn of(pane: Pane, error: &Error) -> Self {
        Self {
            pane,
            at: error.position().map_or(0, |place| place.column - 1),
            message: error.reason().to_owned(),
        }
    }
}

/// Its text never holds a control character.
#[derive(Clone, Debug, Default)]
pub struct Field {
    input: Input,
    /// All of the text is selected, so typing replaces it.
    pub selected: bool,
}

impl Field {
    pub fn new(text: &str) -> Self {
        Self {
            input: Input::new(printable(text)),
            selected: false,
        }
    }

    /// A suggestion, which typing replaces.
    pub fn offering(text: &str) -> Self {
        Self {
            selected: true,
            ..Self::new(text)
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// In characters.
    pub fn caret(&self) -> usize {
        self.input.cursor()
    }

    /// Whether the request can change the text.
    pub fn changes(request: InputRequest) -> bool {
        use InputRequest::*;
        matches!(
            request,
            InsertChar(_) | DeletePrevChar | DeleteNextChar | DeletePrevWord | DeleteLine
        )
    }

    pub fn edit(&mut self, request: InputRequest) {
        if let InputRequest::InsertChar(character) = request {
            return self.insert(character.encode_utf8(&mut [0; 4]));
        }
        let was_selected = std::mem::take(&mut self.selected);
        self.input
            .handle(if was_selected && Self::changes(request) {
                InputRequest::DeleteLine
            } else {
                request
            });
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.selected) {
            self.input.reset();
        }
        let (text, caret) = (printable(text), self.caret());
        let mut value = self.input.value_and_reset();
        let offset = value
            .char_indices()
            .nth(caret)
            .map_or(value.len(), |(offset, _)| offset);
        value.insert_str(offset, &text);
        self.input = Input::new(value).with_cursor(caret + text.chars().count());
    }

    /// The characters that show in `width` cells, each with its index, around the caret.
    pub fn window(&self, width: usize) -> Vec<(usize, char)> {
        let caret = self.caret();
        let nearby: Vec<_> = self
            .text()
            .chars()
            .enumerate()
            .skip(caret.saturating_sub(width))
            .take(2 * width)
            .collect();
        let cells = |&(_, character): &(usize, char)| character.width().unwrap_or(0);
        let (before, after) = nearby.split_at(caret.min(width).min(nearby.len()));
        // The caret takes a cell of its own at the end of the text.
        let ahead = (after.iter().map(cells).sum::<usize>() + 1).min(width.div_ceil(3));
        let fitting = |room: usize, characters: &mut dyn Iterator<Item = &(usize, char)>| {
            characters
                .scan(0, |used, character| {
                    *used += cells(character);
                    Some(*used)
                })
                .take_while(|&used| used <= room)
                .count()
        };
        let shown = &nearby[before.len() - fitting(width - ahead, &mut before.iter().rev())..];
        shown[..fitting(width, &mut shown.iter())].to_vec()
    }
}
