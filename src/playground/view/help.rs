//! The help screen.

use super::pen::{Pen, run};
use crate::playground::help::HelpLine;
use crate::playground::layout::HelpSheet;
use crate::playground::state::State;
use crate::playground::theme::Role;

pub fn draw(pen: &mut Pen, state: &State, scroll: usize) {
    let sheet = HelpSheet::of(state);
    let scroll = scroll.min(sheet.last_scroll());
    pen.frame(sheet.area, true, vec![run("Help", Role::Strong)]);
    if scroll < sheet.last_scroll() {
        pen.caption(sheet.area, vec![run("▼ more keys below", Role::Active)]);
    }
    let places = sheet
        .columns
        .iter()
        .flat_map(|&column| (0..column.height.into()).map(move |row| (column, row)));
    for ((column, row), line) in places.zip(sheet.lines.into_iter().skip(scroll)) {
        match line {
            HelpLine::Heading(text) => pen.line(column, row, [run(text, Role::Strong)]),
            HelpLine::Text(text) => pen.line(column, row, [run(text, Role::Plain)]),
            HelpLine::Keys(keys, text) => pen.line(
                column,
                row,
                [run(keys, Role::Active), run(text, Role::Plain)],
            ),
        }
    }
}
