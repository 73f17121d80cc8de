//! Pointing at a digit, a length or a turn, and changing it where it is.

use super::state::State;
use crate::playground::widgets::Outcome;
use crate::playground::widgets::field::Field;
use crate::playground::work::{Edits, Pane, Spot};
use crate::puzzle::Kind;

/// As in any form, typing then replaces an example.
pub fn go_to_input(state: &mut State, input: Pane) -> Outcome {
    if state.page().has_example_in(input) {
        *state.inputs.field_mut(input) = Field::offering(state.desk.page().typed(input));
    }
    state.desk.set_focus(input)
}

/// What the picture is to light: the caret's spot, while the user is working in this half's inputs.
pub fn lit(state: &State, half: Kind) -> Option<Spot> {
    let focus = state.focus();
    let is_working =
        focus.is_input() && focus.half() == half && state.inputs.field(focus).is_placed();
    is_working.then(|| state.inputs.spot(state.page(), half))
}

/// Moves the caret, and leaves the focus where it is.
pub fn point_at(state: &mut State, spot: Spot) {
    state.inputs.point_at(state.desk.page(), spot);
    state.camera.follow();
}

/// For the mouse: the focus goes to the input too.
pub fn touch(state: &mut State, spot: Spot) -> Outcome {
    state.brief().require_inputs()?;
    state.inputs.select(state.desk.page(), spot);
    state.desk.set_focus(spot.input())
}

/// Changes what the caret is on. A run of such changes is one undo step.
pub fn change(state: &mut State, by: i64) -> Outcome {
    state.brief().require_inputs()?;
    let spot = state.inputs.spot(state.page(), state.half());
    let field = state.inputs.field(spot.input());
    let was_at_the_end = field.caret_byte() == field.text().len()
        && Spot::at(state.page(), spot.input(), field.caret_byte()) == spot;
    let was_selected = field.is_selected();

    state.inputs.join(Edits::Changing(spot), state.desk.page());
    spot.change(state.desk.edit(spot.input().half()), by)?;
    state.inputs.follow(&state.desk);
    if was_at_the_end {
        state.inputs.field_mut(spot.input()).set_caret(usize::MAX);
    } else if was_selected {
        state.inputs.select(state.desk.page(), spot);
    } else {
        state.inputs.point_at(state.desk.page(), spot);
    }
    if state.half() == Kind::Chain {
        state.camera.hold();
    }
    Ok(())
}
