//! Every change that the user makes to a puzzle by hand.
//!
//! Keys, the mouse wheel, clicks and drags each build an [`Edit`], and [`apply`] carries it out or
//! refuses it. An edit to the highlighted item changes no other item. Every edit is applied either
//! completely or not at all.

use std::sync::Arc;

use super::inputs::Highlight;
use super::state::State;
use crate::chain::Chain;
use crate::chain::geometry::Heading;
use crate::playground::widgets::field::{CursorMotion, TextEdit};
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::playground::work::{Page, Pane, PuzzleItem, TypedChain, UndoGroup, ViewId};
use crate::puzzle::PuzzleKind;

/// One change that the user makes to a puzzle.
pub enum Edit {
    /// Gives an item this [value](PuzzleItem::value). In Play, it changes the length that the
    /// player is trying, and not the typed one.
    Set(PuzzleItem, i64),
    /// The same as `Set`, for a value that was typed over the selected item.
    TypeOver(PuzzleItem, i64),
    /// Edits the text of the focused input at its cursor.
    Text(TextEdit),
    /// Replaces the chain with this one, whose first edge points in the given direction.
    ReplaceChain(Chain, Heading),
    /// Empties the inputs of the focused half.
    Clear,
}

impl Edit {
    /// Returns the edit for one press of `Up` or `Down`, or one notch of the mouse wheel. The edit
    /// turns a digit, adds to a length or flips a turn.
    pub fn step(state: &State, item: PuzzleItem, by: i64) -> Result<Self, RefusalMessage> {
        let value = value_of(state, item).ok_or("There is nothing here to change yet.")?;
        Ok(Self::Set(
            item,
            match item {
                PuzzleItem::Digit(..) => (value + by).rem_euclid(state.lock().rules.base().into()),
                PuzzleItem::Length(_) => value + by,
                PuzzleItem::Turn(_) => -value,
            },
        ))
    }

    /// Returns the edit for typing one character. The character replaces the selected item, or is
    /// inserted at the cursor if no item is selected.
    pub fn typing(state: &State, typed: char) -> Result<Self, RefusalMessage> {
        let sign = match typed {
            'L' | 'l' => Some(1),
            'R' | 'r' => Some(-1),
            _ => None,
        };
        let digit = typed.to_digit(10).map(i64::from);
        let item = match state.inputs.selected(state.half()) {
            None if sign.is_some() => turn_at_cursor(state),
            selected => selected,
        };
        let Some(item) = item else { return Ok(Self::Text(TextEdit::Insert(typed.into()))) };
        let value = match item {
            PuzzleItem::Turn(_) => sign.ok_or("Type L or R to replace this turn."),
            _ => digit.ok_or("Type a digit to replace this, or press Esc to stop editing."),
        }?;
        // Play has no text field, so consecutive digits are combined into one length here.
        let goes_on = is_playing(state) && state.inputs.was_typing_in(Pane::Chain);
        let earlier_digits = value_of(state, item).filter(|_| goes_on).unwrap_or(0);
        Ok(Self::TypeOver(item, 10 * earlier_digits + value))
    }
}

/// Returns the turn of an edge if the cursor is directly after that edge's length. An edge has only
/// one turn, so a letter typed there should replace the existing turn.
fn turn_at_cursor(state: &State) -> Option<PuzzleItem> {
    let cursor = state.inputs.field(state.focus()).cursor_byte();
    let item = PuzzleItem::at(state.page(), state.focus(), cursor);
    let length = PuzzleItem::Length(item.index()).span(state.page())?;
    (matches!(item, PuzzleItem::Turn(_)) && length.end == cursor).then_some(item)
}

/// Returns true if the chain's Play view has the focus, so that edits change the tried lengths
/// instead of the typed chain.
pub fn is_playing(state: &State) -> bool {
    state.focus() == Pane::Drawing && state.view() == ViewId::CHAIN_PLAY
}

fn value_of(state: &State, item: PuzzleItem) -> Option<i64> {
    if is_playing(state) {
        return state.chain().tried.lengths().get(item.index()).map(|&length| length.into());
    }
    item.value(state.page())
}

/// Returns the item to highlight in this half's picture, or `None` unless one of this half's inputs
/// has the focus.
pub fn highlighted(state: &State, half: PuzzleKind) -> Option<PuzzleItem> {
    let has_focus = state.focus().is_input() && state.half() == half;
    state.item_at_cursor(half).filter(|_| has_focus)
}

/// Moves the focus to `input`. If the cursor was in another input, it goes to the end of the text.
/// If the input still holds the example, all of its text is selected.
pub fn go_to_input(state: &mut State, input: Pane) -> CommandResult {
    if state.page().has_example_in(input) || input != state.inputs.input_with_cursor(state.half()) {
        state.inputs.reset(state.workspace.page(), input);
    }
    state.workspace.set_focus(input)
}

/// Selects an item in response to a key, and lets the picture scroll to show it. The focus does not
/// move.
pub fn select(state: &mut State, item: PuzzleItem) {
    state.inputs.select(state.workspace.page(), item);
    state.camera.follow();
}

/// Selects an item in response to the mouse, without scrolling the picture. Except in Play, the
/// focus moves to the input that contains the item.
pub fn pick(state: &mut State, item: PuzzleItem) -> CommandResult {
    if !is_playing(state) {
        state.page_rules().require_inputs()?;
        state.workspace.set_focus(item.input())?;
        state.inputs.follow(&state.workspace);
    }
    state.inputs.select(state.workspace.page(), item);
    Ok(())
}

/// Changes the highlighted item by `by` steps. `Up` and `Down` do this in an input.
pub fn step_highlighted(state: &mut State, by: i64) -> CommandResult {
    let item = highlighted(state, state.half()).ok_or("There is nothing here to change yet.")?;
    apply(state, Edit::step(state, item, by)?)
}

pub fn apply(state: &mut State, edit: Edit) -> CommandResult {
    let half = state.half();
    let cursor_input = state.inputs.input_with_cursor(half);
    let (item, group) = match edit {
        Edit::Set(item, _) => (Some(item), Some(UndoGroup::Changing(item))),
        Edit::TypeOver(..) | Edit::Text(TextEdit::Insert(_)) => {
            (None, Some(UndoGroup::Inserting(cursor_input)))
        }
        Edit::Text(TextEdit::Delete(CursorMotion::Left | CursorMotion::Right))
            if !state.inputs.field(cursor_input).is_selected() =>
        {
            (None, Some(UndoGroup::Deleting(cursor_input)))
        }
        _ => (None, None),
    };
    let before = state.inputs.join_run(state.workspace.page(), cursor_input, item, group);
    if let Edit::Set(item, value) | Edit::TypeOver(item, value) = edit
        && is_playing(state)
    {
        return try_length(state, item.index(), value);
    }

    // The edit is made on a copy, so that an error leaves the page unchanged.
    let mut page = state.page().clone();
    let replaces_example = state.inputs.field(cursor_input).is_all_selected();
    match &edit {
        &Edit::Set(item, value) | &Edit::TypeOver(item, value) => {
            state.page_rules().require_inputs()?;
            item.set(&mut page, value)?;
        }
        Edit::Text(text_edit) => edit_text(state, &mut page, text_edit)?,
        Edit::ReplaceChain(chain, facing) => {
            let typed = TypedChain::of(chain.clone(), page.chain.method, None);
            page.chain = TypedChain { facing: *facing, ..typed };
        }
        Edit::Clear => {
            Pane::inputs_of(half).iter().for_each(|&input| page.retype(input, String::new()));
        }
    }
    // If the user edits the example lock instead of typing over it, neither of its rows counts as
    // the example any more.
    let is_typed_over = replaces_example && matches!(edit, Edit::Text(_));
    if state.page().is_example(PuzzleKind::Lock)
        && !page.is_example(PuzzleKind::Lock)
        && !is_typed_over
    {
        page.lock.is_example = [false; 2];
        page.lock.reread();
    }
    page.discard_intermediate_puzzles(&before);
    if before.is_played(half) && !page.is_played(half) {
        state.show_message("The puzzle changed, so Play starts again. Press Ctrl-X to undo.")?;
    }
    if page != *state.page() {
        *state.workspace.edit(half) = page;
    }
    place_cursor(state, &edit);
    Ok(())
}

fn try_length(state: &mut State, edge: usize, length: i64) -> CommandResult {
    state.require_complete()?;
    let mut lengths = state.chain().tried.lengths().to_vec();
    let old = lengths.get_mut(edge).ok_or("The chain has no such edge.")?;
    // A pasted or typed answer may already exceed the limit. The user can still shorten such an
    // edge.
    let most = state.chain().puzzle.longest_repair().max(*old);
    require((1..=most.into()).contains(&length), format!("Lengths here are 1 to {most}."))?;
    *old = length as u32;
    state.chain_mut().tried = Arc::new(state.chain().puzzle.with_lengths(lengths));
    state.camera.hold_if_to_scale();
    Ok(())
}

fn edit_text(state: &mut State, page: &mut Page, edit: &TextEdit) -> CommandResult {
    let input = state.focus();
    // The selected item may come from a `*` repeat and have no text of its own. Setting it to its
    // current value expands the repeat, so that its text can be edited.
    if let Some(item) = state.inputs.selected(input.half())
        && let Some(value) = item.value(page)
    {
        item.set(page, value)?;
        state.inputs.field_mut(input).set_text(page.typed(input));
        state.inputs.select(page, item);
    }
    let field = state.inputs.field_mut(input);
    let is_replaced = field.is_all_selected();
    field.apply(edit)?;
    if is_replaced && input == Pane::Chain {
        page.chain.facing = Heading::East;
    }
    if field.text() != page.typed(input) || is_replaced {
        page.retype(input, field.text().to_owned());
    }
    Ok(())
}

/// Updates the cursor, the highlight and the camera after an edit.
fn place_cursor(state: &mut State, edit: &Edit) {
    let half = state.half();
    let State { inputs, workspace, camera, .. } = state;
    let page = workspace.page();
    let input = inputs.input_with_cursor(half);
    let cursor = inputs.field(input).cursor_byte();
    let was_at_the_end = cursor == inputs.field(input).text().len();
    inputs.follow(workspace);
    match *edit {
        Edit::Set(item, _) => {
            camera.hold_if_to_scale();
            if inputs.selected(half).is_none() {
                let span = item.span(page).unwrap_or(cursor..cursor);
                let beside = if cursor > span.start { span.end } else { span.start };
                inputs.field_mut(input).set_cursor(if was_at_the_end {
                    usize::MAX
                } else {
                    beside
                });
                inputs.highlight[half] = Highlight::Kept(item);
            }
        }
        // After the last disc there is no digit to select, so the cursor goes to the end of the text.
        Edit::TypeOver(PuzzleItem::Digit(_, disc), _) => {
            inputs.select(page, PuzzleItem::Digit(input, disc + 1))
        }
        Edit::TypeOver(item, _) => {
            inputs.field_mut(input).set_cursor(item.span(page).map_or(cursor, |span| span.end));
            inputs.highlight[half] = Highlight::Kept(item);
        }
        Edit::Text(_) if half == PuzzleKind::Chain => {
            let typed = PuzzleItem::at(page, input, cursor.saturating_sub(1));
            inputs.highlight[half] = Highlight::Kept(typed);
            camera.follow();
        }
        Edit::Text(_) => {}
        Edit::ReplaceChain(..) | Edit::Clear => inputs.reset_half(page, half),
    }
}
