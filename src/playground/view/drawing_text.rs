//! The words below the drawing: why the replay does what it does, a verdict, and the lengths.

use std::collections::VecDeque;

use ratatui::layout::Rect;

use super::pen::{Pen, Run, run};
use crate::chain::crossings::Contact;
use crate::chain::layout::{Goal, Method};
use crate::draw::Figure;
use crate::playground::layout::{Drawing, Panel, cut_bottom};
use crate::playground::solving::ChainAnswer;
use crate::playground::state::{Pane, Side, State};
use crate::playground::theme::Role;
use crate::text::count;

pub fn draw(pen: &mut Pen, state: &State, drawing: &Drawing) {
    let (words, last_row) = cut_bottom(drawing.text, usize::from(drawing.text.height > 1));
    let (text, role) = explanation(state, drawing);
    pen.paragraph(words, &text, role);
    if let Some(panel) = drawing.panels.last() {
        lengths(
            pen,
            last_row,
            state,
            panel,
            drawing.replayed_edge(state).or(drawing.selected),
        );
    }
}

fn explanation(state: &State, drawing: &Drawing) -> Run {
    let (side, answer) = (&state.chain, &state.chain.answer);
    let contacts = &answer.typed.tangle.contacts;
    if let Some((at, contact)) = side
        .camera
        .contact
        .and_then(|at| Some((at, contacts.get(at)?)))
    {
        return run(
            format!("{} of {}: {}", at + 1, contacts.len(), unbroken(contact)),
            Role::Wrong,
        );
    }
    match (drawing.progress, drawing.replayed_edge(state)) {
        _ if side.by_hand => verdict(&answer.typed),
        _ if state.answers_hidden => run("Which lengths untangle it?", Role::Plain),
        (Some(_), None) if answer.method == Method::Outward => {
            run("start at o, heading east", Role::Plain)
        }
        (Some(_), None) => run("start from the typed lengths", Role::Plain),
        (Some(_), Some(edge)) if answer.method == Method::Outward => {
            run(why_outward(&answer.result, edge), Role::Plain)
        }
        (Some(_), Some(edge)) => run(why_morph(answer, edge), Role::Plain),
        (None, _) => {
            let (summary, role) = summary(answer, side.is_improving());
            let is_cut = !drawing.panels.iter().all(Panel::is_whole);
            let advice = match state.focus {
                _ if !is_cut => "",
                Pane::Drawing => "f fits it all; ",
                Pane::Chain => "Esc, then f, fits it all; ",
                _ => "",
            };
            run(format!("{advice}{summary}"), role)
        }
    }
}

/// With no-break spaces in its points, so that wrapping keeps each whole.
fn unbroken(contact: &Contact) -> String {
    contact.to_string().replace(", ", ",\u{a0}")
}

/// What the judge would say of these lengths.
fn verdict(typed: &Figure) -> Run {
    let chain = &typed.chain;
    match (typed.tangle.contacts.first(), chain.first_too_long()) {
        (Some(contact), _) => run(format!("Not simple: {}.", unbroken(contact)), Role::Wrong),
        (None, Some(edge)) => run(
            format!(
                "Simple, but edge {} is too long for the judge: {} exceeds n = {}.",
                edge + 1,
                chain.lengths()[edge],
                chain.edges()
            ),
            Role::Wrong,
        ),
        (None, None) => run(
            "Simple, and the judge would accept these lengths.",
            Role::Right,
        ),
    }
}

fn why_outward(result: &Figure, edge: usize) -> String {
    let heading = result.heading(edge);
    let axis = if heading.is_horizontal() { 'x' } else { 'y' };
    let side = result.points[edge + 1].along(heading) - heading.sign();
    format!(
        "edge {} heads {} and stops 1 past {axis} = {side}",
        edge + 1,
        heading.name()
    )
}

fn why_morph(answer: &ChainAnswer, edge: usize) -> String {
    let (from, to) = (
        answer.typed.chain.lengths()[edge],
        answer.result.chain.lengths()[edge],
    );
    let others = if answer.changed.len() > answer.steps() {
        ", and the next few change too"
    } else {
        ""
    };
    format!("edge {} goes from {from} to {to}{others}", edge + 1)
}

fn summary(answer: &ChainAnswer, is_improving: bool) -> Run {
    let changed = format!("{} changed", count(answer.changed.len(), "edge"));
    let range = answer.typed.chain.longest_repair();
    let area = format!("area {}", answer.result.bounds.area());
    let is_optimal = answer.goal.is_some_and(Goal::is_met);
    let proof = match answer.goal {
        _ if is_improving => "still improving…".to_owned(),
        _ if is_optimal => "optimal".to_owned(),
        Some(goal) => format!("best found; lower bound {}", goal.lower_bound),
        None => String::new(),
    };
    let text = match answer.method {
        Method::Outward => "each edge ends 1 beyond all earlier ones".to_owned(),
        Method::Compact => format!("{area}, {proof}; {changed}"),
        Method::Repair if answer.changed.is_empty() => {
            "simple as typed, so nothing changes".to_owned()
        }
        Method::Repair if is_optimal && !is_improving => {
            format!("{changed}, {proof} for lengths up to {range}")
        }
        Method::Repair => format!("{changed}, {proof}"),
    };
    run(
        text,
        if is_optimal && !is_improving {
            Role::Right
        } else {
            Role::Plain
        },
    )
}

/// As many lengths as fit, around the edge of interest.
fn lengths(pen: &mut Pen, area: Rect, state: &State, panel: &Panel, focus: Option<usize>) {
    const LABEL: &str = "lengths";
    let (answer, lengths) = (&state.chain.answer, panel.figure.chain.lengths());
    let marks_changes = panel.side == Side::Result && answer.method == Method::Repair;
    let item = |edge: usize| {
        let (typed, length) = (answer.typed.chain.lengths()[edge], lengths[edge]);
        let (text, role) = if marks_changes && typed != length {
            (format!("{typed}→{length}"), Role::Changed)
        } else {
            (length.to_string(), Role::Plain)
        };
        [
            run(" ", Role::Plain),
            run(
                text,
                if focus == Some(edge) {
                    Role::Selected
                } else {
                    role
                },
            ),
        ]
    };
    let cells = |edge: usize| super::pen::width(&item(edge));
    let centre = focus.unwrap_or(0);
    let mut room = usize::from(area.width).saturating_sub(LABEL.len() + 4 + cells(centre));
    let mut shown = VecDeque::from([centre]);
    let nearest_first = (1..lengths.len()).flat_map(|far| {
        [
            Some(centre + far).filter(|&edge| edge < lengths.len()),
            centre.checked_sub(far),
        ]
    });
    for edge in nearest_first.flatten() {
        let Some(left) = room.checked_sub(cells(edge)) else {
            break;
        };
        room = left;
        if edge > centre {
            shown.push_back(edge)
        } else {
            shown.push_front(edge)
        }
    }
    let more = |is_cut: bool| is_cut.then(|| run(" …", Role::Faint));
    let (before, after) = (
        more(shown[0] > 0),
        more(shown[shown.len() - 1] + 1 < lengths.len()),
    );
    pen.line(
        area,
        0,
        [run(LABEL, Role::Faint)]
            .into_iter()
            .chain(before)
            .chain(shown.into_iter().flat_map(item))
            .chain(after),
    );
}
