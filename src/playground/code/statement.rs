//! Draws the problem statement, which says what the user's program must read and print. The Code
//! tab shows the statement until there is a program to judge.

use ratatui::layout::Rect;

use super::exercise;
use crate::judge::{LockInputFormat, Problem, TestCase};
use crate::playground::app::{Painter, State};
use crate::playground::lock::calls::paint_first_choice;
use crate::playground::widgets::theme::{FAINT, PLAIN, STRONG};
use crate::playground::widgets::{CommandResult, SplitRect};
use crate::puzzle::PuzzleKind;
use crate::puzzle::generate::LockShape;
use crate::text::{Error, joined};

const LABELS: usize = 17;

pub fn draw(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    problem: &Problem,
) -> CommandResult {
    let idioms = exercise::idiom_rows(state);
    area.keep_middle(96, area.height.into());
    area.cut_left(usize::from(area.width > 60));
    // A lesson's note states the task, so only the next step is needed here.
    if exercise::task(state).is_some() || state.page_rules().hides_instructions() {
        painter.caption(&mut area, &exercise::how_to_begin(state), STRONG);
    } else {
        draw_task(painter, &mut area, state, problem);
    }
    area.skip_row_if_over(8 + height_of(&idioms) as u16);

    let mut rows = Vec::new();
    // If a coding exercise comes with moves, draw their choice for the first disc. That picture is
    // a better guide for writing the code than a sample input is.
    match problem.kind {
        PuzzleKind::Lock if exercise::task(state).is_some() && !state.lock().moves.is_empty() => {
            paint_first_choice(painter, &mut area, &state.lock().puzzle, &state.lock().moves);
        }
        _ => {
            let sample = sample(problem).map_err(|error| error.to_string())?;
            rows.push((
                "input".to_owned(),
                explained(&sample.judge_input(problem.format), problem),
            ));
            rows.push(("output".to_owned(), sample.right_output()));
        }
    }
    rows.extend(idioms);
    // If the entries do not all fit, leave out whole entries, because half of a code snippet would
    // be misleading.
    if height_of(&rows) > area.height.into() {
        painter.clipped(area.cut_bottom(1), "A taller window would show more.", FAINT);
        while rows.len() > 1 && height_of(&rows) > area.height.into() {
            rows.pop();
        }
    }
    for (label, text) in rows {
        let mut row = area;
        row.cut_left(LABELS);
        // Clip long lines instead of wrapping them, because wrapping would lose the code's
        // indentation.
        for line in text.lines() {
            painter.clipped(row.cut_top(1), line, PLAIN);
        }
        painter.put(area.cut_top(text.lines().count().max(1)), 0, 0, &label, FAINT);
    }
    Ok(())
}

/// Returns how many screen rows these entries take. Each entry is a label and its text.
fn height_of(rows: &[(String, String)]) -> usize {
    rows.iter().map(|(_, text)| text.lines().count().max(1)).sum()
}

fn draw_task(painter: &mut Painter, area: &mut Rect, state: &State, problem: &Problem) {
    let help = match problem.kind {
        PuzzleKind::Lock => "`b` to see the recursion",
        PuzzleKind::Chain => "`y` to see the method",
    };
    let advice = format!(
        "Press `i` to create a starter file that only reads the input, or `s` to name a file of your own. Press {help}, and `v` to choose another judge."
    );
    let judge = if problem.kind == PuzzleKind::Lock { state.workspace.work().judge } else { None };
    let for_judge = judge.map_or(String::new(), |judge| format!(" for {}", judge.name));
    painter.text(
        area,
        &format!("Write a program{for_judge}, and it is judged here each time that you save it."),
        STRONG,
    );
    let seconds = problem.allowance.time.as_secs_f64();
    let task =
        format!("It reads {}. Within {seconds} s it prints {}.", reads(problem), prints(problem));
    painter.text(area, &task, PLAIN);
    area.skip_row_if_over(10);
    painter.caption(area, &advice, PLAIN);
}

/// Returns a sample input with a note beside each of its first lines that says what the line means.
fn explained(input: &str, problem: &Problem) -> String {
    let names: &[&str] = match (problem.kind, problem.format) {
        (PuzzleKind::Chain, _) => &["n", "length, turn: 1 left, -1 right"],
        (PuzzleKind::Lock, LockInputFormat::One) => &["discs", "current", "target"],
        (PuzzleKind::Lock, _) => &[],
    };
    let line = |(nth, line)| match names.get(nth) {
        Some(name) => format!("{line:6}({name})"),
        None => String::from(line),
    };
    joined(input.lines().enumerate().map(line), "\n")
}

fn reads(problem: &Problem) -> String {
    let sizes = problem.sizes_in_words();
    let pairs = "a line for each lock: its current digits, a space, and its target";
    match (problem.kind, problem.format) {
        (PuzzleKind::Chain, _) => format!(
            "n, for {sizes}; then a line for each edge: its length, \
             and its turn as 1 for left, -1 for right or 0 for none"
        ),
        (_, LockInputFormat::One) => {
            format!("the count, for {sizes}; then the current digits, and the target, a line each")
        }
        (_, LockInputFormat::Pairs) => format!("to the end of the input, {pairs}, of {sizes}"),
        (_, LockInputFormat::Counted) => format!("the count of locks; then {pairs}, of {sizes}"),
    }
}

fn prints(problem: &Problem) -> &'static str {
    match (problem.kind, problem.format) {
        (PuzzleKind::Chain, _) => {
            "any n lengths from 1 to n with which the chain never meets itself"
        }
        (_, LockInputFormat::One) => "the fewest moves",
        _ => "the fewest moves, a line for each lock",
    }
}

fn sample(problem: &Problem) -> Result<TestCase, Error> {
    let size = 3.clamp(*problem.sizes.start(), *problem.sizes.end()).min(20);
    let lock = |seed| LockShape::Random.generate(size, problem.rules, seed);
    Ok(match (problem.kind, problem.format) {
        (PuzzleKind::Chain, _) => {
            TestCase::Chain(problem.shape.unwrap_or_default().generate(size, 1)?)
        }
        (_, LockInputFormat::One) => lock(1)?.into(),
        _ => TestCase::Locks(vec![lock(1)?, lock(2)?]),
    })
}
