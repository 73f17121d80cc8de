//! The Current, Target and Chain panes.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthChar;

use super::pen::{Pen, run};
use crate::chain::notation::Spelling;
use crate::lock::Rules;
use crate::playground::layout::{Screen, inside};
use crate::playground::state::{Field, Pane, State};
use crate::playground::theme::Role;
use crate::puzzle::Kind;
use crate::text::count;

pub fn draw(pen: &mut Pen, state: &State, screen: &Screen) {
    // The focused pane comes last, so that it owns the border that Current and Target share.
    let order = if state.focus == Pane::Current {
        [Pane::Target, Pane::Current]
    } else {
        [Pane::Current, Pane::Target]
    };
    for pane in order.into_iter().chain([Pane::Chain]) {
        if let (Some(area), Some(field)) = (screen.pane(pane), state.field(pane)) {
            pen.frame(
                area,
                state.focus == pane,
                vec![run(pane.name(), Role::Strong)],
            );
            let fault = state.fault(pane.half()).filter(|fault| fault.pane == pane);
            let marked = match fault {
                Some(fault) => Some((fault.at..fault.at + 1, Role::Fault)),
                None => selected_edge(state, pane).map(|text| (text, Role::Selected)),
            };
            text(
                pen,
                inside(area),
                field,
                state.focus == pane && state.dialog.is_none(),
                marked,
            );
        }
    }
    if let Some(area) = screen.pane(Pane::Target) {
        join_borders(pen, state, area);
        let rules = (state.lock.rules != Rules::default()).then(|| state.lock.rules.to_string());
        caption(pen, state, area, Kind::Lock, rules);
    }
    if let Some(area) = screen.pane(Pane::Chain) {
        let written = &state.chain.written;
        let turns = || {
            written
                .chain
                .turns()
                .iter()
                .take(area.width.into())
                .map(|turn| turn.letter())
                .collect::<String>()
        };
        let remark = match written.spelling {
            Spelling::SignsAlone => format!("read as {}", turns()),
            Spelling::Judge => format!(
                "read as judge input: {}",
                count(written.chain.edges(), "edge")
            ),
            Spelling::Lettered | Spelling::LettersAlone => String::new(),
        };
        caption(
            pen,
            state,
            area,
            Kind::Chain,
            Some(remark).filter(|remark| !remark.is_empty()),
        );
    }
}

fn join_borders(pen: &mut Pen, state: &State, target: Rect) {
    let (corners, role) = match state.focus {
        Pane::Current => (['┡', '┩'], Role::Active),
        Pane::Target => (['┢', '┪'], Role::Active),
        _ => (['├', '┤'], Role::Faint),
    };
    pen.glyph(target, 0, 0, corners[0], role);
    pen.glyph(
        target,
        usize::from(target.width).saturating_sub(1),
        0,
        corners[1],
        role,
    );
    pen.in_border(target, vec![run(Pane::Target.name(), Role::Strong)]);
}

/// Below an input: its fault or, failing that, a remark.
fn caption(pen: &mut Pen, state: &State, area: Rect, half: Kind, remark: Option<String>) {
    let fault = state
        .fault(half)
        .map(|fault| run(fault.message.clone(), Role::Wrong));
    pen.caption(
        area,
        fault
            .or(remark.map(|remark| run(remark, Role::Plain)))
            .into_iter()
            .collect(),
    );
}

/// The text of the edge that is selected by hand.
fn selected_edge(state: &State, pane: Pane) -> Option<Range<usize>> {
    let side = &state.chain;
    (pane == Pane::Chain && side.by_hand && state.focus == Pane::Drawing).then(|| {
        let (starts, edge) = (&side.written.starts, side.caret_edge());
        let end = starts
            .get(edge + 1)
            .copied()
            .unwrap_or(side.field.text().len());
        starts[edge]
            ..side
                .field
                .text()
                .get(..end)
                .map_or(end, |text| text.trim_end().len())
    })
}

/// A field's text, scrolled to its caret, with some of its characters marked.
pub fn text(
    pen: &mut Pen,
    area: Rect,
    field: &Field,
    focused: bool,
    marked: Option<(Range<usize>, Role)>,
) {
    let shown = field.window(area.width.into());
    let role = |index: usize| match &marked {
        _ if field.selected && focused => Role::Selected,
        Some((marked, role)) if marked.contains(&index) => *role,
        _ => Role::Plain,
    };
    let mut runs: Vec<_> = shown
        .iter()
        .map(|&(index, character)| run(character, role(index)))
        .collect();
    let (first, end) = (
        shown.first().map_or(0, |&(index, _)| index),
        shown.last().map_or(0, |&(index, _)| index + 1),
    );
    let length = field.text().chars().count();
    if end == length && role(length) == Role::Fault && shown.len() < area.width.into() {
        runs.push(run("_", Role::Wrong));
    }
    pen.line(area, 0, runs);
    if first > 0 {
        pen.glyph(area, 0, 0, '‹', Role::Faint);
    }
    if end < length {
        pen.glyph(
            area,
            usize::from(area.width).saturating_sub(1),
            0,
            '›',
            Role::Faint,
        );
    }
    if focused && !area.is_empty() {
        let before = shown
            .iter()
            .take_while(|&&(index, _)| index < field.caret());
        let column: usize = before
            .map(|(_, character)| character.width().unwrap_or(0))
            .sum();
        pen.cursor = Some(Position::new(
            area.x + (column as u16).min(area.width - 1),
            area.y,
        ));
    }
}
