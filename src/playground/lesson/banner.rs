//! Draws a lesson's banner above the puzzles: the page's title, its note and hints, and its goal.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Styled;

use super::{goal, lists, scroll_note, turn_page};
use crate::playground::app::{Painter, State};
use crate::playground::code;
use crate::playground::widgets::theme::{ACTIVE, CHANGED, FAINT, PLAIN, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{SplitRect, StyledText, wrap};
use crate::puzzle::PageDocument;
use crate::text::printable;

/// The greatest width of a page that has only text. Longer lines are hard to read.
const TEXT_COLUMNS: u16 = 72;

/// Draws the banner at the top of `area`, and removes the rows that it uses from `area`.
pub fn draw(painter: &mut Painter, area: &mut Rect, state: &State) {
    // The note may take one part in `share` of the height. A coding exercise's note states its
    // task, so the note gets more room until the Code tab has a verdict to show.
    let share = match state.workspace.page_state().hints_shown {
        _ if code::is_showing_task(state) || code::is_running(state) => 2,
        0 => 4,
        _ => 3,
    };
    let most_rows = usize::from(area.height) / share;
    draw_mistake(painter, area, state);
    draw_title(painter, area, state);
    draw_note(painter, area, most_rows, state);
    draw_goal(painter, area, state);
}

/// Draws an invitation to take the course, if the user is new. The invitation goes in the top
/// border of `area`, so it takes no space from the puzzle.
pub fn draw_invitation(painter: &mut Painter, mut area: Rect, state: &State) {
    if state.environment.is_new_here {
        area.cut_right(1);
        let words = [
            " New? Press ".set_style(STRONG),
            "F5".set_style(ACTIVE),
            " for a course. ".set_style(STRONG),
        ];
        let mut place = area.cut_top(1).cut_right(words.iter().map(|word| word.width()).sum());
        painter.on_click(place, |app| lists::choose_level(&mut app.state));
        painter.line(&mut place, words);
    }
}

/// Draws a page that has no puzzle, using the whole screen for its text.
pub fn draw_text_page(painter: &mut Painter, mut area: Rect, state: &State) {
    draw_mistake(painter, &mut area, state);
    let column = area.centered_horizontally(Max(TEXT_COLUMNS));
    let [_, mut title, mut area] =
        Layout::vertical([Length(area.height / 8), Length(2), Fill(1)]).areas(column);
    draw_title(painter, &mut title, state);
    let most_rows = usize::from(area.height).saturating_sub(4);
    draw_note(painter, &mut area, most_rows, state);
    area.cut_top(1);
    draw_goal(painter, &mut area, state);
    if state.page().original.goal.is_none() && !super::is_last_page(state) {
        painter.caption(&mut area, "Press `Enter` to go on.", PLAIN);
    }
}

/// Draws the error for each open lesson file that could not be reloaded. The error stays until the
/// file is fixed, and the last valid version of the lesson is shown below it.
fn draw_mistake(painter: &mut Painter, area: &mut Rect, state: &State) {
    for file in state.workspace.puzzle_files() {
        if let Some(mistake) = state.reloader.mistake_in(&file.path) {
            painter.text(area, &format!("{}: {mistake}.", state.name_of(&file.path)), WRONG);
            let advice = match mistake.position() {
                Some(_) => {
                    "Below is the last good version. To fix the file, press `Ctrl-P` and choose `edit`."
                }
                None => "Below is the last good version. Press `Ctrl-S` to save it.",
            };
            painter.caption(area, advice, PLAIN);
        }
    }
}

fn draw_goal(painter: &mut Painter, area: &mut Rect, state: &State) {
    if let Some(goal) = goal::in_words(state) {
        painter.text(area, &goal.text, goal.style);
    }
}

/// Returns the page's note, followed by the hints that have been revealed. Once the goal is met,
/// returns the page's success message instead, if it has one.
fn paragraphs(state: &State) -> Vec<StyledText> {
    let PageDocument { hints, success, .. } = &*state.page().original;
    if state.workspace.page_state().shows_success && !success.is_empty() {
        return vec![StyledText::plain(success)];
    }
    let mut paragraphs = vec![StyledText::plain(state.page().note())];
    for (hint, number) in hints.iter().take(state.workspace.page_state().hints_shown).zip(1..) {
        paragraphs
            .push(StyledText::new(format!("Hint {number} of {}: {hint}", hints.len()), CHANGED));
    }
    paragraphs
}

fn draw_title(painter: &mut Painter, area: &mut Rect, state: &State) {
    let title = state.page().title();
    let pages = state.workspace.page_count();
    if title.is_empty() && pages == 1 {
        return;
    }
    let mut row = area.cut_top(1);
    if pages > 1 {
        let before = painter.word(&mut row, "‹ ", ACTIVE);
        let number =
            painter.word(&mut row, &format!("{}/{pages}", state.workspace.page_index() + 1), PLAIN);
        painter.on_click(number, |app| lists::choose_page(&mut app.state));
        let after = painter.word(&mut row, " › ", ACTIVE);
        painter.on_click(before, |app| turn_page(&mut app.state, -1));
        painter.on_click(after, |app| turn_page(&mut app.state, 1));
    }
    for word in printable(title).split_inclusive(' ') {
        painter.word(&mut row, word, STRONG);
    }
    if state.workspace.page_progress().is_done && !state.workspace.page_state().shows_success {
        painter.word(&mut row, "  ✓ completed earlier", RIGHT);
    }
    let list = "Ctrl-G pages";
    if pages > 1 && usize::from(row.width) > list.len() {
        let place = row.cut_right(list.len());
        painter.put(place, 0, 0, list, FAINT);
        painter.on_click(place, |app| lists::choose_page(&mut app.state));
    }
}

/// Draws the page's note and hints in at most `most_rows` rows. A longer text can be scrolled, and
/// the last row then says which key scrolls it.
fn draw_note(painter: &mut Painter, area: &mut Rect, most_rows: usize, state: &State) {
    let mut lines = Vec::new();
    for StyledText { text, style } in paragraphs(state) {
        lines.extend(wrap(&text, area.width).into_iter().map(|line| (line, style)));
    }
    let room = if lines.len() > most_rows { most_rows.saturating_sub(1) } else { lines.len() };
    let hidden = lines.len() - room;
    let first = state.note_scroll.min(hidden);
    painter.scrolled.note = first;

    let mut place = area.cut_top(lines.len().min(most_rows));
    painter.on_wheel(place, |app, lines| scroll_note(&mut app.state, lines));
    for (line, style) in &lines[first..first + room] {
        painter.put(place.cut_top(1), 0, 0, line, *style);
    }
    let how = if first < hidden {
        "Press `Ctrl-↓` to read more."
    } else {
        "Press `Ctrl-↑` to scroll back."
    };
    painter.caption(&mut place, how, FAINT);
}
