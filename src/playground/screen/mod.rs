//! Draws the whole screen: a lesson's banner, the two halves, any dialogs, and the footer.

pub mod footer;
mod half;
mod tabs;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::lesson;
use crate::playground::app::{App, Frame, FrameLayout, Painter, State};
use crate::playground::widgets::{SplitRect, StyledText, wrap};
use crate::playground::work::Pane;
use crate::puzzle::PuzzleKind;
use half::InputsPosition;

/// The smallest width, in columns, at which both halves are shown. A narrower screen shows one.
const BOTH_HALVES: u16 = 72;
/// The smallest height, in rows, at which a half that is shown alone has separate rows for its
/// inputs. On a shorter screen, the inputs go in the half's top border.
const ROOMY: u16 = 30;
/// The greatest size, as (columns, rows), of a page that has a goal and shows one half. In a larger
/// area, the picture would be too far from the text about it.
const LARGEST_PAGE: (usize, usize) = (104, 34);

pub fn frame(app: &App) -> Frame {
    let mut painter = Painter::new(app.screen);
    let [screen, last_row] = Layout::vertical([Fill(1), Length(1)]).areas(app.screen);
    let mut panes = draw_page(&mut painter, screen, app);
    let other_half =
        panes.iter().find(|&&(_, pane)| pane == Pane::view_of(app.state.half().other()));
    let beside = other_half.map_or(screen, |&(area, _)| area);
    for dialog in app.state.dialogs() {
        // A dialog blocks everything below it, so remove the mouse targets and the cursor that have
        // been drawn so far.
        panes.clear();
        painter.targets.clear();
        painter.cursor = None;
        dialog.draw(
            &mut painter,
            if dialog.is_previewing() { beside } else { screen },
            app.state.notice(),
        );
    }
    footer::draw(&mut painter, last_row, app);

    app.theme.apply(&mut painter.buffer);
    let Painter { buffer, cursor, targets, scrolled } = painter;
    Frame { buffer, cursor, layout: FrameLayout { targets, panes, scrolled } }
}

/// Returns an image of the screen without any dialog, notice or footer.
pub fn screenshot(app: &mut App) -> Buffer {
    let mut screen = app.screen;
    screen.cut_bottom(1);
    let mut painter = Painter::new(screen);
    let notice = app.state.clear_notice();
    draw_page(&mut painter, screen, app);
    if let Some(StyledText { text, style }) = notice {
        app.state.notify(text, style);
    }
    painter.buffer
}

/// Draws the current page, with its banner and its puzzles, and returns the area of each pane.
fn draw_page(painter: &mut Painter, mut area: Rect, app: &App) -> Vec<(Rect, Pane)> {
    let state = &app.state;
    if state.page().is_text() {
        lesson::draw_text_page(painter, area, state);
        draw_notice(painter, area, state, 1);
        return Vec::new();
    }
    let is_alone = state.workspace.place().is_half_alone() || area.width < BOTH_HALVES;
    let inputs =
        if is_alone && area.height < ROOMY { InputsPosition::Border } else { InputsPosition::Rows };
    if is_alone && state.page_rules().has_goal() {
        area.keep_middle(LARGEST_PAGE.0, LARGEST_PAGE.1);
    }
    lesson::draw_banner(painter, &mut area, state);

    let halves = if is_alone {
        vec![(state.half(), area)]
    } else {
        let [left, right] = Layout::horizontal([Length(area.width / 2), Fill(1)]).areas(area);
        vec![(PuzzleKind::Lock, left), (PuzzleKind::Chain, right)]
    };
    let mut panes = Vec::new();
    for (half, area) in halves {
        panes.extend(half::draw(painter, area, app, half, inputs));
        if half == PuzzleKind::Chain && !is_alone {
            lesson::draw_invitation(painter, area, &app.state);
        }
    }
    panes
}

/// Draws the current notice, if there is one, covering at least `least_rows` rows. The notice is
/// drawn over the bottom of `area`, so that nothing moves when it appears or disappears.
fn draw_notice(painter: &mut Painter, mut area: Rect, state: &State, least_rows: usize) {
    if let Some(StyledText { text, style }) = state.notice() {
        let rows = wrap(text, area.width).len();
        let mut place = area.cut_bottom(rows.max(least_rows));
        painter.clear(place);
        painter.band(&mut place.cut_bottom(rows), text, *style);
    }
}
