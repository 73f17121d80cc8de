//! A lock in the middle of a view, with a heading at the top and a caption just below it.

use ratatui::layout::Rect;

use crate::playground::app::{App, Pen, State};
use crate::playground::widgets::board::Board;
use crate::playground::widgets::theme::PLAIN;
use crate::playground::widgets::{Cut, Sentence, wrap};
use crate::puzzle::Kind;

/// Lines of text any longer are hard to read.
const TEXT_COLUMNS: usize = 96;

/// `caption` keeps `least_rows`, so that the lock holds still as it changes.
pub fn paint(
    pen: &mut Pen,
    mut area: Rect,
    state: &State,
    heading: &[Sentence],
    mut board: Board<App>,
    (caption, least_rows): (&str, usize),
) {
    board.show = state.brief().show.clone();
    let mut words = area;
    words.keep_middle(TEXT_COLUMNS, area.height.into());
    for Sentence { text, style } in heading {
        match style.bg {
            Some(_) => pen.band(&mut words, text, *style),
            None => pen.say_centred(&mut words, text, *style),
        }
    }
    area.cut_top((words.y - area.y).into());

    let caption_rows =
        wrap(caption, words.width).len().max(if area.height > 10 { least_rows } else { 1 });
    let gap = usize::from(area.height > 20);
    area.cut_bottom(caption_rows + gap);
    area.cut_top(gap);
    let rows = board.rows(pen, area);
    let shift = (usize::from(area.height) - rows) / 2;
    let (rest, _) = board.draw_below(pen, area, shift);

    let bottom = rest.y.max(area.y + (shift + rows) as u16);
    words.cut_top(bottom.saturating_sub(words.y).into());
    words.skip_row_if_over(caption_rows as u16);
    // A notice takes the last two rows, and half a caption would be worse than none.
    let has_notice = state.notice().is_some() && state.half() == Kind::Lock;
    if !has_notice || usize::from(words.height) >= caption_rows + 2 {
        pen.say_centred(&mut words, caption, PLAIN);
    }
}
