//! One puzzle's half of the screen: its inputs, its tabs, its view and the replay's bar.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::tabs;
use crate::chain::notation::Spelling;
use crate::playground::app::{App, NoAnswer, Pen, Replay, State};
use crate::playground::widgets::theme::{ACTIVE, FAINT, PLAIN, WRONG};
use crate::playground::widgets::{Cut, Gesture};
use crate::playground::work::{InputError, Pane};
use crate::puzzle::{Kind, RowKind};
use crate::text::{capitalised, joined};

const LONGEST_BAR: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum InputsPlace {
    /// In two rows inside the border, so that the halves line up.
    Rows,
    /// Side by side in the top border, where rows are scarce.
    Border,
}

/// Returns where each of its panes is.
pub fn draw(
    pen: &mut Pen,
    area: Rect,
    app: &mut App,
    half: Kind,
    inputs: InputsPlace,
) -> Vec<(Rect, Pane)> {
    let (view, state) = app.shown_in(half);
    let are_wanted = state.focus().is_input() || !view.shows_another_puzzle(state);
    let has_inputs = state.brief().has_inputs && are_wanted;
    let title = if has_inputs && inputs == InputsPlace::Border { "" } else { half.name() };
    let within_border = pen.frame(area, &capitalised(title), state.half() == half);
    let mut inside = within_border.inner(Margin::new(1, 0));
    let border_at = |y| Rect { y, height: area.height.min(1), ..inside };
    let mut top_border = border_at(area.y);
    let bottom_border = border_at(area.bottom().saturating_sub(1));
    pen.on_wheel(area, |app, steps| app.replay()?.step_by(steps));

    let mut panes = vec![(area, Pane::view_of(half))];
    let mut input_rows =
        inside.cut_top(if has_inputs && inputs == InputsPlace::Rows { 2 } else { 0 });
    let share = usize::from(top_border.width) / Pane::inputs_of(half).len();
    for &pane in Pane::inputs_of(half).iter().filter(|_| has_inputs) {
        let row = match inputs {
            InputsPlace::Rows => input_rows.cut_top(1),
            InputsPlace::Border => top_border.cut_left(share),
        };
        draw_input(pen, row, state, pane, inputs);
        panes.push((row, pane));
    }
    if state.brief().only_view.is_none() {
        tabs::draw(pen, &mut inside, state, half);
    }

    // On blank paper, an empty input is no mistake.
    let is_blank = view.edits_its_puzzle() && state.chain().text.trim().is_empty();
    let error = state.page().error(half).filter(|_| !is_blank);
    let shows_lengths = state.brief().show.has_row(RowKind::Lengths) && error.is_none();
    if shows_lengths && let Some(lengths) = view.lengths(state) {
        lengths.paint(pen, if input_rows.is_empty() { inside.cut_top(1) } else { input_rows });
    }
    if state.brief().is_covered() {
        draw_no_answer(pen, inside, &"Predict first, and then see.".into());
    } else if let Err(reason) = view.draw(pen, inside, state) {
        draw_no_answer(pen, inside, &reason);
    }
    if view.can_seek()
        && !state.brief().awaits_prediction()
        && let Ok(replay) = view.replay_in(state)
    {
        draw_replay_bar(pen, bottom_border, replay);
    }
    if let Some(error) = error {
        draw_input_error(pen, inside, error);
    }
    if state.half() == half && state.dialogs().is_empty() {
        // A lock's caption may take two rows, and half of it would be worse than none.
        super::draw_notice(pen, inside, state, if half == Kind::Lock { 2 } else { 1 });
    }
    panes
}

fn draw_input(pen: &mut Pen, mut row: Rect, state: &State, pane: Pane, place: InputsPlace) {
    let has_focus = state.focus() == pane;
    let label = match (place, pane.half()) {
        (InputsPlace::Border, _) => format!(" {} ", pane.label()),
        // The lock's two rows of digits line up.
        (InputsPlace::Rows, Kind::Lock) => format!("{:8}", pane.label()),
        (InputsPlace::Rows, Kind::Chain) => format!("{} ", pane.label()),
    };
    // The rest of a border stays.
    let text = state.inputs.field(pane).text();
    let columns = text.get(..4 * usize::from(row.width)).unwrap_or(text).width();
    pen.clear(row.clone().cut_left(label.len() + columns + 1));
    pen.on_click(row, |_| Ok(()));
    pen.word(&mut row, &label, if has_focus { ACTIVE } else { FAINT });
    if let Some(reading) = doubtful_reading(state, pane) {
        pen.put(row.cut_right(reading.len()), 0, 0, &reading, FAINT);
    }

    let error = state.page().error(pane.half()).filter(|error| error.pane == pane && columns > 0);
    let first_shown =
        state.inputs.field(pane).draw(pen, row, has_focus, error.map(|error| error.at));
    pen.on(row, move |app, gesture| {
        if let Gesture::Press { column, .. } = gesture {
            app.state.inputs.field_mut(pane).set_caret(first_shown + column as usize);
        }
        Ok(())
    });
}

/// `1 -1` could be meant as a length and a turn, so the input says how it was read.
fn doubtful_reading(state: &State, pane: Pane) -> Option<String> {
    let chain = state.chain();
    let is_doubtful = chain.spelling == Spelling::SignsAlone && chain.error.is_none();
    if pane != Pane::Chain || !is_doubtful || chain.puzzle.edges() >= 12 {
        return None;
    }
    let letters = chain.puzzle.turns().iter().map(|turn| turn.letter());
    Some(format!(" read as {}", joined(letters, "")))
}

fn draw_no_answer(pen: &mut Pen, mut area: Rect, reason: &NoAnswer) {
    pen.clear(area);
    area.cut_top(usize::from(area.height) / 3);
    pen.band(&mut area, &reason.to_string(), PLAIN);
}

/// The view still shows the last puzzle that could be read, so it is dimmed.
fn draw_input_error(pen: &mut Pen, mut area: Rect, error: &InputError) {
    pen.buffer.set_style(area, Style::reset().patch(FAINT));
    pen.band(&mut area, &format!("{}.", capitalised(&error.message)), WRONG);
    pen.band(&mut area, &format!("Below is the earlier {}.", error.pane.half().name()), FAINT);
}

fn draw_replay_bar(pen: &mut Pen, mut row: Rect, replay: &Replay) {
    let steps = replay.steps();
    let position = format!(" step {}/{steps} ", replay.step());
    let speed =
        if replay.speed() == 1.0 { " ".to_owned() } else { format!(" {}x ", replay.speed()) };
    pen.word(&mut row, &position, if replay.is_playing() { ACTIVE } else { PLAIN });

    let length = usize::from(row.width).saturating_sub(speed.len()).min(LONGEST_BAR);
    let done = (replay.step() * length).checked_div(steps).unwrap_or(length);
    pen.on(row.clone().cut_left(length), move |app, gesture| match gesture {
        Gesture::Press { column, .. } => {
            app.replay()?.go_to(column as usize * steps / (length - 1).max(1))
        }
        _ => Ok(()),
    });
    pen.word(&mut row, &"■".repeat(done), ACTIVE);
    pen.word(&mut row, &"·".repeat(length - done), FAINT);
    pen.word(&mut row, &speed, PLAIN);
}
