//! Draws one puzzle's half of the screen: its inputs, its tabs, its view and the replay's progress
//! bar.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::tabs;
use crate::chain::notation::Notation;
use crate::playground::app::{App, NoAnswer, Painter, Replay, State, edit};
use crate::playground::widgets::painter::with_keys;
use crate::playground::widgets::theme::{ACTIVE, FAINT, PLAIN, STRONG, WRONG};
use crate::playground::widgets::{MouseGesture, SplitRect};
use crate::playground::work::{InputError, Pane, PuzzleItem, ViewId};
use crate::playground::{chain, lock};
use crate::puzzle::{PuzzleKind, ScreenRow, Tab};
use crate::text::{capitalised, joined};

const LONGEST_BAR: usize = 40;

/// Where a half of the screen draws its input fields.
#[derive(Clone, Copy, PartialEq)]
pub enum InputsPosition {
    /// The inputs have two rows inside the border. The chain has only one input but also takes two
    /// rows, so that the two halves line up.
    Rows,
    /// The inputs are side by side in the top border, which saves rows on a short screen.
    Border,
}

/// Draws one puzzle's half of the screen, and returns the area of each of its panes.
pub fn draw(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    half: PuzzleKind,
    inputs: InputsPosition,
) -> Vec<(Rect, Pane)> {
    let state = &app.state;
    let view = app.view_in(half);
    let has_inputs = state.page_rules().has_inputs
        && (state.focus().is_input() || !view.shows_another_puzzle(state));
    let title = if has_inputs && inputs == InputsPosition::Border { "" } else { half.name() };
    painter.frame(area, &capitalised(title), state.half() == half);
    painter.on_wheel(area, |app, steps| app.replay()?.step_by(steps));

    let input_height = if has_inputs && inputs == InputsPosition::Rows { 2 } else { 0 };
    let [top_border, mut input_rows, mut inside, bottom_border] =
        Layout::vertical([Length(1), Length(input_height), Fill(1), Length(1)])
            .horizontal_margin(2)
            .areas(area);

    let mut panes = vec![(area, Pane::view_of(half))];
    let fields = if has_inputs { Pane::inputs_of(half) } else { &[] };
    let in_border = Layout::horizontal(vec![Fill(1); fields.len()]).split(top_border);
    for (&pane, &in_border) in fields.iter().zip(in_border.iter()) {
        let row = if inputs == InputsPosition::Rows { input_rows.cut_top(1) } else { in_border };
        draw_input(painter, row, state, pane, inputs);
        panes.push((row, pane));
    }
    if state.page_rules().only_view.is_none() {
        tabs::draw(painter, &mut inside, state, half);
    }

    let mistake = state.page().error(half).filter(|error| error.mistake.is_some());
    if state.page_rules().show.has_row(ScreenRow::Lengths)
        && mistake.is_none()
        && !state.chain().is_blank()
        && let Some(lengths) = view.lengths(state)
    {
        // The chain has one input where the lock has two, so the chain's lengths can use the spare
        // input row. If there is no such row, they take a row from the view.
        let row = if input_rows.is_empty() { inside.cut_top(1) } else { input_rows };
        if lengths.paint(painter, row)
            && state.workspace.place().shown[half] == ViewId::CHAIN_ANSWER
        {
            painter.on_click(row, |app| chain::open_as_text(&mut app.state));
        }
    }

    draw_view(painter, inside, app, half);
    draw_bottom_border(painter, bottom_border, app, half);
    if let Some(error) = mistake {
        draw_input_error(painter, inside, error);
    }
    if state.half() == half && state.dialogs().is_empty() {
        // The lock's caption may take two rows, so a notice covers at least two rows there.
        // Otherwise half of the caption would still be visible.
        super::draw_notice(painter, inside, state, if half == PuzzleKind::Lock { 2 } else { 1 });
    }
    panes
}

/// Draws the half's view, or says why there is nothing to show.
fn draw_view(painter: &mut Painter, mut area: Rect, app: &App, half: PuzzleKind) {
    let state = &app.state;
    let unfinished = state.page().error(half).filter(|error| error.mistake.is_none());
    let still_to_type = unfinished.map(|error| capitalised(&error.message) + ".");
    let is_drawing = state.workspace.place().shown[half] == ViewId::DRAW;
    let drawn = match &still_to_type {
        _ if state.page_rules().is_covered() => {
            Err("Answer the question first. Then you will see what happens.".into())
        }
        Some(rest) if half == PuzzleKind::Lock => {
            return lock::draw_without_plan(
                painter,
                area,
                state,
                &state.page_rules().view_options(),
                rest,
            );
        }
        Some(rest) if state.chain().is_blank() && !is_drawing => Err(rest.as_str().into()),
        _ => app.view_in(half).draw(painter, area, state),
    };
    if let Err(reason) = drawn {
        draw_no_answer(painter, area, &reason);
    }
    if let Some(rest) = still_to_type.filter(|_| !state.chain().is_blank()) {
        painter.band(&mut area.cut_top(1), &rest, STRONG);
    }
}

/// Shows how to edit while the user is typing, and otherwise the position of the replay.
fn draw_bottom_border(painter: &mut Painter, row: Rect, app: &App, half: PuzzleKind) {
    let state = &app.state;
    let view = app.view_in(half);
    let is_at_rest = view.replay().is_none_or(|replay| replay.is_at_start());
    if state.workspace.place().shown[half].tab == Tab::Answer
        && state.focus().is_input()
        && is_at_rest
    {
        draw_how_to_edit(painter, row, state, half);
    } else if state.page().error(half).is_none()
        && view.can_seek()
        && !state.page_rules().awaits_prediction()
        && let Ok(replay) = view.replay_in(state)
    {
        draw_replay_bar(painter, row, &replay);
    }
}

fn draw_input(
    painter: &mut Painter,
    mut row: Rect,
    state: &State,
    pane: Pane,
    place: InputsPosition,
) {
    let has_focus = state.focus() == pane;
    let label = match (place, pane.half()) {
        (InputsPosition::Border, _) => format!(" {} ", pane.label()),
        // Pad the labels to the same width, so that the lock's two rows of digits line up.
        (InputsPosition::Rows, PuzzleKind::Lock) => format!("{:8}", pane.label()),
        (InputsPosition::Rows, PuzzleKind::Chain) => format!("{} ", pane.label()),
    };
    // Clear only the cells that the label and the text need, so that an input in the top border
    // leaves the rest of the border visible.
    let text = state.inputs.field(pane).text();
    let columns = text.get(..4 * usize::from(row.width)).unwrap_or(text).width();
    painter.clear(row.clone().cut_left(label.len() + columns + 1));
    painter.on_click(row, |_| Ok(()));
    // The input that has the cursor is marked even when it does not have the focus, such as during
    // a replay. Typing a digit edits that input, and Tab moves on from it.
    let has_cursor = state.inputs.input_with_cursor(state.half()) == pane;
    painter.word(
        &mut row,
        &label,
        if has_focus {
            ACTIVE
        } else if has_cursor {
            STRONG
        } else {
            FAINT
        },
    );
    if let Some(reading) = doubtful_reading(state, pane) {
        painter.put(row.cut_right(reading.len()), 0, 0, &reading, FAINT);
    }

    let error = state.page().error(pane.half()).filter(|error| error.pane == pane && columns > 0);
    // Both of the lock's inputs scroll with the one that has the cursor, so that a disc's current
    // digit stays directly above its target digit.
    let leader = state.inputs.field(state.inputs.input_with_cursor(pane.half()));
    let scrolls = state.follows_cursor(pane.half()) && columns >= row.width.into();
    let first_shown = if scrolls { leader.scroll(row.width) } else { 0 };
    state.inputs.field(pane).draw(
        painter,
        row,
        first_shown,
        has_focus || has_cursor && state.view().is_answer(),
        error.and_then(|error| error.mistake),
    );
    painter.on_mouse(row, move |app, gesture| {
        let at = |column: i64| first_shown.saturating_add_signed(column as isize);
        match gesture {
            MouseGesture::Press { column, .. } => {
                app.state.inputs.field_mut(pane).set_cursor(at(column))
            }
            MouseGesture::Drag { column, right, .. } => {
                app.state.inputs.field_mut(pane).select_between(at(column), at(column + right));
            }
            _ => {}
        }
        Ok(())
    });
}

/// Returns a note such as ` read as LR`, if a short chain was typed as signs only. An input such as
/// `1 -1` is read as two turns, but the user might have meant a length and a turn.
fn doubtful_reading(state: &State, pane: Pane) -> Option<String> {
    let chain = state.chain();
    let is_doubtful = chain.spelling == Notation::SignsAlone && chain.error.is_none();
    if pane != Pane::Chain || !is_doubtful || chain.puzzle.edges() >= 12 {
        return None;
    }
    let letters = chain.puzzle.turns().iter().map(|turn| turn.letter());
    Some(format!(" read as {}", joined(letters, "")))
}

fn draw_no_answer(painter: &mut Painter, mut area: Rect, reason: &NoAnswer) {
    painter.clear(area);
    area.cut_top(usize::from(area.height) / 3);
    painter.band(&mut area, &reason.to_string(), PLAIN);
}

/// Draws an input's error message over the view. The view still shows the last valid puzzle, so it
/// is dimmed.
fn draw_input_error(painter: &mut Painter, mut area: Rect, error: &InputError) {
    painter.buffer.set_style(area, Style::reset().patch(FAINT));
    painter.band(&mut area, &format!("{}.", capitalised(&error.message)), WRONG);
    painter.band(
        &mut area,
        &format!("Below is the last valid {}.", error.pane.half().name()),
        FAINT,
    );
}

fn draw_how_to_edit(painter: &mut Painter, mut row: Rect, state: &State, half: PuzzleKind) {
    let keys =
        if state.inputs.selected(half).is_some() { "`Typing` or `↑↓`" } else { "`↑↓`" };
    let words = match (edit::highlighted(state, half), half) {
        (Some(PuzzleItem::Digit(_, disc)), _) => format!(" {keys} turns disc {} ", disc + 1),
        (Some(PuzzleItem::Length(edge)), _) => format!(" {keys} resizes edge {} ", edge + 1),
        (Some(PuzzleItem::Turn(_)), _) => format!(" {keys} flips this turn "),
        (None, PuzzleKind::Lock) => " `Click` or `scroll` on a digit ".to_owned(),
        (None, PuzzleKind::Chain) => " `Click`, `scroll` or `drag` an edge ".to_owned(),
    };
    painter.line_centred(&mut row, with_keys(&words, PLAIN));
}

fn draw_replay_bar(painter: &mut Painter, mut row: Rect, replay: &Replay) {
    let steps = replay.steps();
    let position = format!(" step {}/{steps} ", replay.step());
    let speed =
        if replay.speed() == 1.0 { " ".to_owned() } else { format!(" {}x ", replay.speed()) };
    painter.word(&mut row, &position, if replay.is_playing() { ACTIVE } else { PLAIN });

    let length = usize::from(row.width).saturating_sub(speed.len()).min(LONGEST_BAR);
    let done = (replay.step() * length).checked_div(steps).unwrap_or(length);
    painter.on_mouse(row.clone().cut_left(length), move |app, gesture| match gesture {
        MouseGesture::Press { column, .. } => {
            app.replay()?.go_to(column as usize * steps / (length - 1).max(1))
        }
        _ => Ok(()),
    });
    painter.word(&mut row, &"■".repeat(done), ACTIVE);
    painter.word(&mut row, &"·".repeat(length - done), FAINT);
    painter.word(&mut row, &speed, PLAIN);
}
