//! Draws the state: a file a pane.

mod compare;
mod dialog;
mod dials;
mod drawing;
mod drawing_text;
mod footer;
mod gallery;
mod help;
mod inputs;
mod moves;
mod pen;
mod plan;
mod search;
mod seven_bit;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position};

use super::layout::{Screen, banner_lines, message};
use super::state::{Dialog, Pane, State};
use pen::Pen;

/// Returns where the terminal's own cursor belongs, so that an input method composes at the caret.
pub fn view(state: &State, buffer: &mut Buffer) -> Option<Position> {
    let screen = Screen::of(state);
    let pen = &mut Pen::new(buffer, state.theme);
    match (&state.dialog, state.help) {
        (_, Some(scroll)) => help::draw(pen, state, scroll),
        (Some(Dialog::Gallery { entries, at }), _) => {
            gallery::draw(pen, screen.above_footer(), entries, *at)
        }
        (dialog, None) => {
            panes(pen, state, &screen);
            if let Some(dialog) = dialog {
                dialog::draw(pen, screen.body, dialog);
            }
        }
    }
    footer::draw(pen, state, screen.footer);
    let cursor = pen.cursor;
    if state.theme.ascii {
        seven_bit::convert(buffer);
    }
    cursor
}

fn panes(pen: &mut Pen, state: &State, screen: &Screen) {
    let padded = |area: ratatui::layout::Rect| area.inner(Margin::new(1, 0));
    for (row, (text, role)) in banner_lines(state).into_iter().enumerate() {
        pen.line(padded(screen.banner), row, [(text, role)]);
    }
    inputs::draw(pen, state, screen);
    if let Some(area) = screen.pane(Pane::Plan) {
        plan::draw(pen, state, area);
    }
    if let Some(area) = screen.pane(Pane::Drawing) {
        drawing::draw(pen, state, area);
    }
    if let Some((text, role)) = message(state) {
        pen.paragraph(padded(screen.message), &text, role);
    }
}
