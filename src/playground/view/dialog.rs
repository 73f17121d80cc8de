//! Forms and questions, over the panes.

use ratatui::layout::{Margin, Rect};

use super::inputs;
use super::pen::{Pen, run};
use crate::playground::layout::{cut_left, cut_top, wrap};
use crate::playground::state::{Dialog, Entry, Form, Purpose};
use crate::playground::theme::Role;
use crate::text::printable;

const WIDTH: u16 = 66;
/// Leaves the plan in view on an 80-column screen, while the rules change it.
const RULES_WIDTH: u16 = 43;
const LABEL_WIDTH: usize = 10;

pub fn draw(pen: &mut Pen, body: Rect, dialog: &Dialog) {
    pen.cursor = None;
    match dialog {
        Dialog::Form(form) => draw_form(pen, body, form),
        Dialog::Overwrite(_, path) => question(
            pen,
            body,
            "Overwrite?",
            &format!(
                "{} exists already. Replace it? (y/n)",
                printable(&path.to_string_lossy())
            ),
        ),
        Dialog::Leaving { pages_away: 0 } => question(
            pen,
            body,
            "Save first?",
            "This puzzle is too long for a command that reopens it. Save it to a file before quitting? (y/n)",
        ),
        Dialog::Leaving { .. } => question(
            pen,
            body,
            "Save first?",
            "Another page of this lesson has been edited. Go there and save it before quitting? (y/n)",
        ),
        Dialog::Gallery { .. } => {}
    }
}

/// Clears and frames a box of so many rows, and returns its inside.
fn open_box(pen: &mut Pen, body: Rect, title: &str, width: u16, rows: usize) -> Rect {
    let (width, height) = (
        width.min(body.width),
        (rows + 2).min(body.height.into()) as u16,
    );
    let area = Rect {
        x: body.x + (body.width - width) / 2,
        y: body.y + (body.height - height) / 2,
        width,
        height,
    };
    pen.clear(area);
    pen.frame(area, true, vec![run(title, Role::Strong)]);
    area.inner(Margin::new(2, 1))
}

fn question(pen: &mut Pen, body: Rect, title: &str, text: &str) {
    let area = open_box(
        pen,
        body,
        title,
        WIDTH,
        wrap(text, WIDTH.min(body.width).saturating_sub(4)).len(),
    );
    pen.paragraph(area, text, Role::Plain);
}

fn draw_form(pen: &mut Pen, body: Rect, form: &Form) {
    let (body, width) = match form.purpose {
        Purpose::Rules => (
            cut_left(body, body.width.saturating_sub(RULES_WIDTH).into()).1,
            RULES_WIDTH,
        ),
        _ => (body, WIDTH),
    };
    let error = form.error.as_deref().map(printable);
    let rows_of = |text: &str| wrap(text, width.min(body.width).saturating_sub(4)).len() + 1;
    let area = open_box(
        pen,
        body,
        form.title,
        width,
        form.rows.len() + rows_of(&form.about) + error.as_deref().map_or(0, rows_of),
    );

    for (row, (label, entry)) in form.rows.iter().enumerate() {
        let is_focused = row == form.at;
        pen.line(
            area,
            row,
            [if is_focused {
                run(format!("> {label:?}"), Role::Active)
            } else {
                run(format!("  {label:?}"), Role::Plain)
            }],
        );
        let value = cut_left(cut_top(cut_top(area, row).1, 1).0, LABEL_WIDTH).1;
        match entry {
            Entry::Text(field) | Entry::Prose(field) => {
                inputs::text(pen, value, field, is_focused, None)
            }
            Entry::Choice { options, at } => {
                let chosen = if is_focused {
                    Role::Selected
                } else {
                    Role::Strong
                };
                let option = |(index, name): (usize, &String)| {
                    if index == *at {
                        run(format!("[{name}]"), chosen)
                    } else {
                        run(format!(" {name} "), Role::Faint)
                    }
                };
                pen.line(value, 0, options.iter().enumerate().map(option));
            }
        }
    }
    let mut rest = cut_top(area, form.rows.len() + 1).1;
    if let Some(error) = error {
        rest = cut_top(pen.paragraph(rest, &error, Role::Wrong), 1).1;
    }
    pen.paragraph(rest, &form.about, Role::Plain);
}
