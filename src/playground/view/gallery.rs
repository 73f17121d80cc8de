//! The gallery: its list, and a preview of the chosen puzzle.

use ratatui::layout::{Margin, Rect};

use super::drawing::{paint, tangle};
use super::moves::{Column, MoveList};
use super::pen::{Pen, run};
use crate::chain::Chain;
use crate::draw::{Figure, Scale, Scene, Size, Viewport};
use crate::lock::notation::write_row;
use crate::lock::{self, Lock};
use crate::playground::layout::{cut_left, cut_top, inside, window};
use crate::playground::theme::Role;
use crate::puzzle::{Document, Kind};
use crate::text::count;

const LIST_WIDTH: usize = 36;

pub fn draw(pen: &mut Pen, area: Rect, entries: &[Document], at: usize) {
    let (list, preview) = cut_left(area, LIST_WIDTH);
    pen.frame(list, true, vec![run("Gallery", Role::Strong)]);
    let list = inside(list);
    for (row, index) in window(entries.len(), list.height.into(), at).enumerate() {
        let entry = &entries[index];
        let (cursor, role) = if index == at {
            (">", Role::Selected)
        } else {
            (" ", Role::Plain)
        };
        let kind = format!("{cursor}{:5} ", entry.only().map_or("both", Kind::name));
        pen.line(
            list,
            row,
            [run(kind, Role::Faint), run(entry.title.clone(), role)],
        );
    }

    let entry = &entries[at];
    pen.frame(preview, false, vec![run(entry.title.clone(), Role::Strong)]);
    let rest = cut_top(
        pen.paragraph(preview.inner(Margin::new(2, 1)), &entry.note, Role::Plain),
        1,
    )
    .1;
    match (&entry.lock, &entry.chain) {
        (Some(lock), _) => preview_lock(pen, rest, lock),
        (None, Some(chain)) => preview_chain(pen, rest, chain),
        (None, None) => {}
    }
}

fn preview_lock(pen: &mut Pen, area: Rect, lock: &Lock) {
    let plan = lock::solve(lock);
    pen.line(
        area,
        0,
        [
            run("current ", Role::Faint),
            run(write_row(lock.current()), Role::Plain),
        ],
    );
    pen.line(
        area,
        1,
        [
            run("target  ", Role::Faint),
            run(write_row(lock.target()), Role::Plain),
        ],
    );
    pen.line(
        area,
        3,
        [
            run(count(plan.len(), "move"), Role::Strong),
            run(", optimal", Role::Right),
        ],
    );
    MoveList {
        lock,
        plan: &plan,
        focus: 0,
        has_cursor: false,
        mistake: None,
        column: Column::Digits,
    }
    .draw(pen, cut_top(area, 4).1);
}

fn preview_chain(pen: &mut Pen, area: Rect, chain: &Chain) {
    let figure = Figure::new(chain.clone());
    pen.line(
        area,
        0,
        [
            run(format!("{}: ", count(chain.edges(), "edge")), Role::Strong),
            tangle(&figure),
        ],
    );
    let area = cut_top(area, 1).1;
    let size = Size {
        columns: area.width.into(),
        rows: area.height.into(),
    };
    paint(
        pen,
        area,
        &Scene::of(&figure),
        Viewport::new(
            Scale::fitting(figure.bounds, size),
            size,
            figure.bounds,
            figure.bounds.centre(),
        ),
    );
}
