//! Above the halves: the page's title, its note and hints, and its goal.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Styled;

use super::{goal, lists, scroll_note, turn_page};
use crate::playground::app::{Pen, State};
use crate::playground::code;
use crate::playground::widgets::theme::{ACTIVE, CHANGED, FAINT, PLAIN, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{Cut, Sentence, wrap};
use crate::puzzle::Document;
use crate::text::printable;

/// Lines of text any longer are hard to read.
const TEXT_COLUMNS: u16 = 72;

/// Takes its rows off the top of `area`.
pub fn draw(pen: &mut Pen, area: &mut Rect, state: &State) {
    // While a coding exercise shows its task, the note is that task, and so it gets more room.
    let share = match state.desk.page_state().hints_shown {
        _ if code::is_showing_task(state) || code::is_running(state) => 2,
        0 => 4,
        _ => 3,
    };
    let most_rows = usize::from(area.height) / share;
    draw_mistake(pen, area, state);
    draw_title(pen, area, state);
    draw_note(pen, area, most_rows, state);
    draw_goal(pen, area, state);
}

/// In the top border of `area`, where it takes no room. It is only for a newcomer.
pub fn draw_invitation(pen: &mut Pen, mut area: Rect, state: &State) {
    if state.surroundings.is_new_here {
        area.cut_right(1);
        let words = [
            " New? ".set_style(STRONG),
            "F5".set_style(ACTIVE),
            " opens a course. ".set_style(STRONG),
        ];
        let mut place = area.cut_top(1).cut_right(words.iter().map(|word| word.width()).sum());
        pen.on_click(place, |app| lists::choose_level(&mut app.state));
        pen.line(&mut place, words);
    }
}

/// A page with no puzzle has the whole screen for its words.
pub fn draw_text_page(pen: &mut Pen, mut area: Rect, state: &State) {
    draw_mistake(pen, &mut area, state);
    let column = area.centered_horizontally(Max(TEXT_COLUMNS));
    let [_, mut title, mut area] =
        Layout::vertical([Length(area.height / 8), Length(2), Fill(1)]).areas(column);
    draw_title(pen, &mut title, state);
    let most_rows = usize::from(area.height).saturating_sub(4);
    draw_note(pen, &mut area, most_rows, state);
    area.cut_top(1);
    draw_goal(pen, &mut area, state);
    if state.page().original.goal.is_none() && !super::is_last_page(state) {
        pen.say(&mut area, "`Enter` goes on.", PLAIN);
    }
}

/// It stays until the file is mended, while the last good lesson shows below it.
fn draw_mistake(pen: &mut Pen, area: &mut Rect, state: &State) {
    for file in state.desk.puzzle_files() {
        if let Some(mistake) = state.reloader.mistake_in(&file.path) {
            pen.text(area, &format!("{}: {mistake}.", state.name_of(&file.path)), WRONG);
            let advice = match mistake.position() {
                Some(_) => "Below is the last good version. To mend it, choose `edit` in `Ctrl-P`.",
                None => "Below is the last good version, which `Ctrl-S` can save.",
            };
            pen.say(area, advice, PLAIN);
        }
    }
}

fn draw_goal(pen: &mut Pen, area: &mut Rect, state: &State) {
    if let Some(goal) = goal::in_words(state) {
        pen.text(area, &goal.text, goal.style);
    }
}

/// The note and the hints so far, until the words of success replace them.
fn paragraphs(state: &State) -> Vec<Sentence> {
    let Document { hints, success, .. } = &*state.page().original;
    if state.desk.page_state().shows_success && !success.is_empty() {
        return vec![Sentence::plain(success)];
    }
    let mut paragraphs = vec![Sentence::plain(state.page().note())];
    for (hint, number) in hints.iter().take(state.desk.page_state().hints_shown).zip(1..) {
        paragraphs
            .push(Sentence::new(format!("Hint {number} of {}: {hint}", hints.len()), CHANGED));
    }
    paragraphs
}

fn draw_title(pen: &mut Pen, area: &mut Rect, state: &State) {
    let title = state.page().title();
    let pages = state.desk.page_count();
    if title.is_empty() && pages == 1 {
        return;
    }
    let mut row = area.cut_top(1);
    if pages > 1 {
        let before = pen.word(&mut row, "‹ ", ACTIVE);
        let number = pen.word(&mut row, &format!("{}/{pages}", state.desk.page_index() + 1), PLAIN);
        pen.on_click(number, |app| lists::choose_page(&mut app.state));
        let after = pen.word(&mut row, " › ", ACTIVE);
        pen.on_click(before, |app| turn_page(&mut app.state, -1));
        pen.on_click(after, |app| turn_page(&mut app.state, 1));
    }
    for word in printable(title).split_inclusive(' ') {
        pen.word(&mut row, word, STRONG);
    }
    if state.desk.standing().is_done && !state.desk.page_state().shows_success {
        pen.word(&mut row, "  ✓ done before", RIGHT);
    }
    let list = "Ctrl-G pages";
    if pages > 1 && usize::from(row.width) > list.len() {
        let place = row.cut_right(list.len());
        pen.put(place, 0, 0, list, FAINT);
        pen.on_click(place, |app| lists::choose_page(&mut app.state));
    }
}

/// A note of more than `most_rows` scrolls, and its last row says how.
fn draw_note(pen: &mut Pen, area: &mut Rect, most_rows: usize, state: &State) {
    let mut lines = Vec::new();
    for Sentence { text, style } in paragraphs(state) {
        lines.extend(wrap(&text, area.width).into_iter().map(|line| (line, style)));
    }
    let room = if lines.len() > most_rows { most_rows.saturating_sub(1) } else { lines.len() };
    let hidden = lines.len() - room;
    let first = state.note_scroll.min(hidden);
    pen.scrolled.note = first;

    let mut place = area.cut_top(lines.len().min(most_rows));
    pen.on_wheel(place, |app, lines| scroll_note(&mut app.state, lines));
    for (line, style) in &lines[first..first + room] {
        pen.put(place.cut_top(1), 0, 0, line, *style);
    }
    let how = if first < hidden { "`Ctrl-↓` reads on" } else { "`Ctrl-↑` reads back" };
    pen.say(&mut place, how, FAINT);
}
