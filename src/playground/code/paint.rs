//! Draws the Code tab's report about the user's program.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthChar;

use super::failure::{paint_numbers, paint_picture};
use super::report::{PreformattedText, ReportModel};
use crate::judge::{AnswerDrawing, CheckStatus, OneRunDetails, SourceDefect};
use crate::playground::app::{Painter, Replay, State};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{SplitRect, StyledText, wrap};
use crate::text::printable;

/// Draws the whole report. `scroll` is the first line of the preformatted text to show. If `scroll`
/// is `None`, that text is shown from its start or at its end, whichever matters more.
pub fn paint(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    model: &ReportModel,
    replay: &Replay,
    scroll: Option<usize>,
) {
    painter.band(&mut area, &model.verdict.text, model.verdict.style);
    paint_foot(painter, &mut area, model);
    area.skip_row_if_over(if model.is_drawn() { 22 } else { 13 });
    // In a short area, show only one source warning, so that there is still room for the failure.
    let most_defects = if model.failure.is_some() && area.height < 20 { 1 } else { usize::MAX };
    for defect in model.defects.iter().take(most_defects) {
        paint_defect(painter, &mut area, defect);
    }
    if !model.is_drawn() {
        painter.text(&mut area, &model.heading, STRONG);
    }

    match model.failure.as_deref() {
        Some(run @ OneRunDetails { exhibit: Some(exhibit), .. }) => {
            let rows = model.verbatim.text.lines().count().min(usize::from(area.height) / 3);
            let mut above = area;
            area = above.cut_bottom(rows);
            paint_failure_picture(painter, above, state, model, (run, exhibit), replay);
        }
        Some(run) if run.stderr.is_empty() => {
            paint_numbers(painter, area.cut_left(usize::from(area.width) / 2), run);
            area.cut_left(2);
            paint_words(painter, &mut area, &model.words);
        }
        Some(run) => {
            paint_numbers(painter, area.cut_top(3), run);
            area.skip_row_if_over(8);
            // The most likely cause is always shown. The other causes are shown only if they leave
            // room for all of the program's error output.
            let spare = usize::from(area.height).saturating_sub(run.stderr.lines().count());
            let fits = rows_of(&model.words, area.width) <= spare;
            let words =
                if fits { &model.words[..] } else { &model.words[..model.words.len().min(1)] };
            let rows = rows_of(words, area.width);
            paint_words(painter, &mut area.cut_top(rows), words);
            area.cut_top(usize::from(rows < spare));
        }
        None => match &model.largest_answer {
            Some(largest_answer) => {
                largest_answer.paint(painter, std::mem::take(&mut area), state, replay)
            }
            None => paint_words(painter, &mut area, &model.words),
        },
    }
    paint_verbatim(painter, area, &model.verbatim, scroll)
}

/// Draws the bottom rows of the report, and removes them from `area`. From the bottom up, they are
/// the advice, the limits, the checklist and the result on the typed puzzle.
fn paint_foot(painter: &mut Painter, area: &mut Rect, model: &ReportModel) {
    painter.caption_below(area, 1, &model.advice, PLAIN);
    // If the report has a picture, the optional rows are shown only in a tall area, because the
    // picture needs the space more.
    let has_room = |area: &Rect, rows| area.height > if model.is_drawn() { 22 } else { rows };
    if has_room(area, 14) {
        painter.clipped(area.cut_bottom(1), &printable(&model.limits_text), FAINT);
    }
    let mut row = area.cut_bottom(1);
    for &(mark, label) in &model.checklist {
        let (sign, style) = match mark {
            CheckStatus::Passed => ('✓', RIGHT),
            CheckStatus::Failed => ('✗', WRONG),
            CheckStatus::Untried => ('·', FAINT),
        };
        painter.word(&mut row, &format!("{sign} {label}"), style);
        row.cut_left(2);
    }
    if has_room(area, 10)
        && let Some(typed) = model.typed.as_ref()
    {
        painter.clipped(area.cut_bottom(1), &typed.text, typed.style);
    }
}

fn paint_defect(painter: &mut Painter, area: &mut Rect, defect: &SourceDefect) {
    painter.text(area, &defect.to_string(), WRONG);
    painter.clipped(area.cut_top(1), &format!("    {}", printable(&defect.code)), PLAIN);
    area.skip_row_if_over(11);
}

fn rows_of(words: &[StyledText], width: u16) -> usize {
    words.iter().map(|sentence| wrap(&sentence.text, width).len()).sum()
}

fn paint_words(painter: &mut Painter, area: &mut Rect, words: &[StyledText]) {
    let rows = rows_of(words, area.width) + words.len();
    let gap = usize::from(rows <= usize::from(area.height) + 1);
    for sentence in words {
        painter.text(area, &sentence.text, sentence.style);
        area.cut_top(gap);
    }
}

/// Draws the picture of a failure, with its heading above it and the explanation below it.
fn paint_failure_picture(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    model: &ReportModel,
    (run, exhibit): (&OneRunDetails, &AnswerDrawing),
    replay: &Replay,
) {
    // If the area is tall enough for a readable chain, reserve the rows that the chain may need:
    // one for each y coordinate that its corners can have, and more for its titles and legend.
    let rows = usize::from(area.height);
    let spare = run.figure().and_then(|figure| rows.checked_sub(figure.chain.edges() / 2 + 4));
    let room = spare.unwrap_or(rows).min(rows / 2);
    // The most likely cause is always shown. Each later sentence is shown only if all of it fits.
    let rows_for = |sentences: usize| rows_of(&model.words[..sentences], area.width);
    let fitting = (1..=model.words.len()).rfind(|&it| it == 1 || rows_for(it) <= room).unwrap_or(0);
    let for_words = rows_for(fitting);
    let mut words = area.cut_bottom(for_words + usize::from(area.height > 20));
    words.cut_top(usize::from(words.height).saturating_sub(for_words));
    for sentence in &model.words[..fitting] {
        painter.text(&mut words, &sentence.text, sentence.style);
    }

    // The heading normally has a row of its own. If a tall chain needs that row, the heading is
    // drawn over the picture's caption instead.
    let mut heading = area;
    if spare.is_none_or(|spare| spare >= for_words) {
        area.cut_top(1);
    }
    paint_picture(painter, area, exhibit, state, (run, replay));
    painter.band(&mut heading, &model.heading, WRONG);
}

fn paint_verbatim(
    painter: &mut Painter,
    mut area: Rect,
    verbatim: &PreformattedText,
    scroll: Option<usize>,
) {
    let lines: Vec<_> =
        verbatim.text.lines().flat_map(|line| cut_at(line, area.width.into())).collect();
    let overflows = lines.len() > area.height.into() && area.height > 1;
    let mut last_row = area.cut_bottom(usize::from(overflows));
    let hidden = lines.len().saturating_sub(area.height.into());
    let first = scroll.unwrap_or(if verbatim.opens_at_its_end { hidden } else { 0 }).min(hidden);
    for line in &lines[first..] {
        painter.put(area.cut_top(1), 0, 0, line, PLAIN);
    }
    painter.caption(
        &mut last_row,
        if first < hidden { "Press `↓` to read more." } else { "Press `↑` to scroll back." },
        FAINT,
    );
    painter.scrolled.report = first;
}

/// Splits a line into pieces that are at most `width` columns wide, without regard to words.
/// Wrapping at spaces would move a compiler's `^` marker away from the code that it points at.
fn cut_at(line: &str, width: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    let mut used = 0;
    for character in line.chars() {
        let cells = character.width().unwrap_or(0);
        if used + cells > width {
            pieces.push(std::mem::take(&mut piece));
            used = 0;
        }
        piece.push(character);
        used += cells;
    }
    pieces.push(piece);
    pieces
}
