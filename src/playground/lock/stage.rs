//! A lock in the middle of a view, with a heading above it and a caption below.

use ratatui::layout::Rect;

use crate::playground::app::{App, Command, Pen, State};
use crate::playground::widgets::board::Board;
use crate::playground::widgets::theme::PLAIN;
use crate::playground::widgets::{Cut, Outcome, Sentence, require, wrap};
use crate::puzzle::Kind;

/// Lines of text any longer are hard to read.
const TEXT_COLUMNS: usize = 96;

pub const WINDOW: &[Command] = &[
    Command::new("later discs", "Shift-Right", "look further right along a long lock")
        .footer("Shift-←→ look")
        .when(hides_discs)
        .runs(|app| app.state.window.shift(1)),
    Command::new("earlier discs", "Shift-Left", "look further left along it")
        .when(hides_discs)
        .runs(|app| app.state.window.shift(-1)),
];

fn hides_discs(state: &State) -> Outcome {
    require(state.window.hides_discs(), "The whole lock is in sight.")
}

/// `caption` keeps `least_rows`, so that the lock holds still as it changes.
pub fn paint(
    pen: &mut Pen,
    mut area: Rect,
    state: &State,
    heading: &[Sentence],
    mut board: Board<App>,
    (caption, least_rows): (&str, usize),
) {
    board.show.rows = board.show.rows.or(state.brief().show.rows.clone());
    board.window = state.window.clone();
    let narrowed = |mut rows: Rect| {
        rows.keep_middle(TEXT_COLUMNS, rows.height.into());
        rows
    };
    let rows_of = |text: &str| wrap(text, area.width.min(TEXT_COLUMNS as u16)).len();
    let heading_rows: usize = heading.iter().map(|sentence| rows_of(&sentence.text)).sum();
    let caption_rows = rows_of(caption).max(if area.height > 10 { least_rows } else { 1 });
    let gap = usize::from(area.height > 30);

    let bottom = area.bottom();
    let mut words = narrowed(area.cut_top(heading_rows + gap));
    for Sentence { text, style } in heading {
        match style.bg {
            Some(_) => pen.band(&mut words, text, *style),
            None => pen.say_centred(&mut words, text, *style),
        }
    }
    let mut words = narrowed(area.cut_bottom(caption_rows));
    area.cut_bottom(gap);
    area.keep_middle(area.width.into(), board.rows(area));
    board.draw(pen, area);
    // A notice takes the last two rows, and half a caption would be worse than none.
    let has_notice = state.notice().is_some() && state.half() == Kind::Lock;
    if !has_notice || words.bottom() + 2 <= bottom {
        pen.say_centred(&mut words, caption, PLAIN);
    }
}
