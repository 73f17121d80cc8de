//! The lock, drawn as a row of dials.

use std::ops::Range;

use super::pen::{Pen, Run, run};
use crate::lock::Lock;
use crate::playground::layout::Dials;
use crate::playground::theme::Role;

/// The discs that are about to turn, or turning.
pub struct Turning {
    pub discs: Range<usize>,
    /// Only the sign matters; 0 if they are merely selected.
    pub clicks: i8,
}

pub fn draw(pen: &mut Pen, dials: &Dials, lock: &Lock, turning: Option<Turning>) {
    let turn = |disc: usize| {
        turning
            .as_ref()
            .filter(|turning| turning.discs.contains(&disc))
            .map(|turning| turning.clicks)
    };
    let is_right = |disc: usize| lock.need(disc) == 0;
    let ends = [
        if dials.discs.start > 0 { '‹' } else { '│' },
        if dials.discs.end < lock.discs() {
            '›'
        } else {
            '│'
        },
    ];

    let mut rows = vec![numbers(dials), rule(dials, ['╭', '┬', '╮'])];
    for offset in (-dials.neighbours..=dials.neighbours).rev() {
        let digit = |disc: usize| {
            lock.rules()
                .turned(lock.current()[disc], offset)
                .to_string()
        };
        let role = |disc: usize| match (offset, turn(disc)) {
            (0, Some(_)) => Role::Selected,
            (0, None) => Role::Strong,
            (_, Some(clicks)) if clicks.signum() == offset.signum() => Role::Active,
            _ => Role::Faint,
        };
        let (label, ends) = if offset == 0 {
            ("now", ends)
        } else {
            ("", ['│'; 2])
        };
        rows.push(row(dials, label, [ends[0], '│', ends[1]], |disc| {
            (digit(disc), role(disc))
        }));
    }
    rows.push(rule(dials, ['╰', '┴', '╯']));
    rows.push(row(dials, "", [' '; 3], |disc| match turn(disc) {
        Some(clicks) if clicks > 0 => run("▲", Role::Active),
        Some(clicks) if clicks < 0 => run("▼", Role::Active),
        _ if is_right(disc) => run("=", Role::Right),
        _ => run(" ", Role::Plain),
    }));
    rows.push(row(dials, "target", [' '; 3], |disc| {
        run(
            lock.target()[disc].to_string(),
            if is_right(disc) {
                Role::Right
            } else {
                Role::Plain
            },
        )
    }));
    for (index, runs) in rows.into_iter().enumerate() {
        pen.line(dials.area, index, runs);
    }
}

/// A dial's width. From a pitch of 4 there is room for a line between dials.
fn face(dials: &Dials) -> usize {
    (dials.pitch - 1).max(3)
}

fn row(
    dials: &Dials,
    label: &str,
    [left, between, right]: [char; 3],
    cell: impl Fn(usize) -> Run,
) -> Vec<Run> {
    let mut runs = vec![run(format!("{label:0$}{left}", Dials::LABELS), Role::Faint)];
    for disc in dials.discs.clone() {
        if disc > dials.discs.start && dials.pitch > face(dials) {
            runs.push(run(between, Role::Faint));
        }
        let (text, role) = cell(disc);
        runs.push(run(format!("{text:^0$}", face(dials)), role));
    }
    runs.push(run(right, Role::Faint));
    runs
}

fn rule(dials: &Dials, joints: [char; 3]) -> Vec<Run> {
    row(dials, "", joints, |_| {
        run("─".repeat(face(dials)), Role::Faint)
    })
}

/// The discs' numbers: as many as fit without touching.
fn numbers(dials: &Dials) -> Vec<Run> {
    let mut text = format!("{:1$}", "disc", Dials::LABELS);
    for (place, disc) in dials.discs.clone().enumerate() {
        let number = (disc + 1).to_string();
        let column = (Dials::LABELS + 1 + place * dials.pitch + face(dials) / 2)
            .saturating_sub(number.len() / 2);
        if column > text.len() && column + number.len() <= dials.area.width.into() {
            text = format!("{text:column$}{number}");
        }
    }
    vec![run(text, Role::Faint)]
}
