//! The editing state of the three text inputs. Each half of the screen has one cursor, which its
//! text and its picture share.

use std::ops::Range;
use std::sync::Arc;

use crate::playground::widgets::field::TextField;
use crate::playground::work::{Page, Pane, PuzzleItem, UndoGroup, Workspace};
use crate::puzzle::{PerKind, PuzzleKind};

/// Which item of a half is highlighted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Highlight {
    /// The item that the text cursor is on.
    #[default]
    AtCursor,
    /// This item has just been typed or changed, and stays highlighted. Typing still inserts at the
    /// text cursor.
    Kept(PuzzleItem),
    /// This item was picked in the picture, and typing replaces it.
    Selected(PuzzleItem),
}

/// A series of consecutive edits to one input's text, or to one item.
struct EditRun {
    input: Pane,
    item: Option<PuzzleItem>,
    /// The page as it was before the first edit in the series.
    before: Arc<Page>,
    /// The undo group of the latest edit in the series.
    group: Option<UndoGroup>,
}

/// The text fields of the three inputs, the highlighted items, and the current series of edits.
#[derive(Default)]
pub struct Inputs {
    /// The text field of each input in [`Pane::INPUTS`].
    fields: [TextField; 3],
    /// The input that has the lock's cursor: Current or Target.
    lock_input: Pane,
    pub(super) highlight: PerKind<Highlight>,
    /// The series of edits that the latest key or mouse action belongs to, if that was an edit.
    run: Option<EditRun>,
    /// The series of edits that the previous action belonged to. A new edit may continue it.
    last_run: Option<EditRun>,
}

impl Inputs {
    pub(super) fn of(page: &Page) -> Self {
        let mut inputs = Self::default();
        PuzzleKind::ALL.into_iter().for_each(|half| inputs.reset_half(page, half));
        inputs
    }

    /// Resets this half's inputs for a new puzzle. Each cursor goes to the end of its text, and the
    /// text is selected if it is the example.
    pub fn reset_half(&mut self, page: &Page, half: PuzzleKind) {
        for &input in Pane::inputs_of(half) {
            self.reset(page, input);
        }
    }

    pub(super) fn reset(&mut self, page: &Page, input: Pane) {
        let field =
            if page.has_example_in(input) { TextField::with_selected_text } else { TextField::new };
        *self.field_mut(input) = field(page.typed(input));
    }

    pub fn field(&self, input: Pane) -> &TextField {
        &self.fields[input as usize]
    }

    /// Returns an input's field for editing. The caller may move the text cursor, so this also
    /// resets the highlight to follow that cursor.
    pub fn field_mut(&mut self, input: Pane) -> &mut TextField {
        self.highlight[input.half()] = Highlight::AtCursor;
        &mut self.fields[input as usize]
    }

    /// Returns the input that has this half's cursor.
    pub fn input_with_cursor(&self, half: PuzzleKind) -> Pane {
        if half == PuzzleKind::Lock { self.lock_input } else { Pane::Chain }
    }

    /// Returns the item that an edit would change, or `None` if the input is empty or has a
    /// mistake.
    pub fn highlighted(&self, page: &Page, half: PuzzleKind) -> Option<PuzzleItem> {
        let input = self.input_with_cursor(half);
        let item = match self.highlight[half] {
            Highlight::AtCursor => PuzzleItem::at(page, input, self.field(input).cursor_byte()),
            Highlight::Kept(item) | Highlight::Selected(item) => item,
        };
        item.value(page).map(|_| item)
    }

    /// Returns the selected item, which typing would replace, if there is one.
    pub fn selected(&self, half: PuzzleKind) -> Option<PuzzleItem> {
        if let Highlight::Selected(item) = self.highlight[half] { Some(item) } else { None }
    }

    /// Returns the index of the disc or edge that Play acts on. This is the highlighted one, except
    /// that it is 0 if nothing is selected and the cursor is at the end of its text.
    pub fn index_in_play(&self, page: &Page, half: PuzzleKind) -> usize {
        let field = self.field(self.input_with_cursor(half));
        let is_pointing = self.selected(half).is_some() || field.cursor_byte() < field.text().len();
        let item = self.highlighted(page, half).filter(|_| is_pointing);
        item.map_or(0, PuzzleItem::index).min(page.size(half) - 1)
    }

    /// Selects an item and its text. If the item has not been typed yet, the cursor goes to the end
    /// of its input instead.
    pub(super) fn select(&mut self, page: &Page, item: PuzzleItem) {
        let input = item.input();
        if input.half() == PuzzleKind::Lock {
            self.lock_input = input;
        }
        let text = page.typed(input);
        if item.value(page).is_none() {
            return self.reset(page, input);
        }
        let repeat = text.find('*').unwrap_or(text.len());
        self.field_mut(input).select(item.span(page).unwrap_or(repeat..repeat));
        self.highlight[input.half()] = Highlight::Selected(item);
    }

    pub(super) fn undo_group(&self) -> Option<UndoGroup> {
        self.run.as_ref()?.group
    }

    /// Returns true if the previous action inserted text into this input.
    pub(super) fn was_typing_in(&self, input: Pane) -> bool {
        self.last_run.as_ref().is_some_and(|run| run.group == Some(UndoGroup::Inserting(input)))
    }

    /// Returns true if the latest action was an edit.
    pub(super) fn is_editing(&self) -> bool {
        self.run.is_some()
    }

    /// Returns true if the latest action changed one item and left the rest of the puzzle as it
    /// was.
    pub fn is_changing_an_item(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.item.is_some())
    }

    /// Returns the page as it was before the current series of edits to this half, so that a view
    /// can compare the two. Returns `None` if the text is unchanged, if the old puzzle was
    /// incomplete or had a different size, or if the user edited the example's text.
    pub fn before_change(&self, page: &Page, half: PuzzleKind) -> Option<&Page> {
        let EditRun { input, item, before, .. } = self.run.as_ref()?;
        let is_new_puzzle = item.is_none() && before.has_example_in(*input);
        let is_comparable = before.error(half).is_none() && before.size(half) == page.size(half);
        let is_changed = input.half() == half && before.typed(*input) != page.typed(*input);
        (is_changed && is_comparable && !is_new_puzzle).then_some(before)
    }

    /// Adds the current action to the last series of edits if that was for the same input and item,
    /// and otherwise starts a new series. Returns the page as it was before the series.
    pub(super) fn join_run(
        &mut self,
        page: &Arc<Page>,
        input: Pane,
        item: Option<PuzzleItem>,
        group: Option<UndoGroup>,
    ) -> Arc<Page> {
        let earlier = self.run.take().or(self.last_run.take());
        let earlier = earlier.filter(|run| (run.input, run.item) == (input, item));
        let before = earlier.map_or_else(|| Arc::clone(page), |run| run.before);
        self.run = Some(EditRun { input, item, before: Arc::clone(&before), group });
        before
    }

    pub(super) fn end_run(&mut self) {
        self.last_run = self.run.take();
    }

    /// Updates the fields to match the workspace: moves the lock's cursor to the focused input, and
    /// copies any text that was changed by something other than typing, such as undo.
    pub fn follow(&mut self, workspace: &Workspace) {
        let (page, focus) = (workspace.page(), workspace.place().focus);
        if Pane::inputs_of(PuzzleKind::Lock).contains(&focus) && focus != self.lock_input {
            // Only one input can have a selection.
            let left = self.field_mut(self.lock_input);
            if !left.is_all_selected() {
                left.set_cursor(left.cursor());
            }
            self.lock_input = focus;
        }
        for input in Pane::INPUTS {
            let text = page.typed(input);
            if self.field(input).text() == text {
                continue;
            }
            let highlight = self.highlight[input.half()];
            self.field_mut(input).set_text(text);
            // An item stays highlighted only while the cursor touches it, so that typing and the
            // arrow keys change the same item.
            let cursor = self.field(input).cursor_byte();
            let touches_cursor = |span: Range<usize>| (span.start..=span.end).contains(&cursor);
            match highlight {
                Highlight::Selected(item) => self.select(page, item),
                Highlight::Kept(item) if item.span(page).is_some_and(touches_cursor) => {
                    self.highlight[input.half()] = highlight
                }
                _ => {}
            }
        }
    }
}
