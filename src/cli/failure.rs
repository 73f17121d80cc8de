//! Formats the report that `lockchain stress` prints when a solution fails.

use std::io::Write;

use super::exhibit::{drawing, first_meeting, how_to_open, optimal_plan, section};

use crate::judge::{
    AnswerDrawing, Counterexample, JudgedRun, Problem, ShrinkStatus, SourceDefect, StressReport,
    TestCase,
};

use crate::puzzle::{LONGEST_COMMAND, PageDocument, PuzzleKind, to_toml};
use crate::text::{joined, lines_around, printable, quoted, shell_word};

pub fn explain(
    report: &StressReport,
    failure: &Counterexample,
    problem: &Problem,
    seed: u64,
) -> String {
    let trial = &failure.trial;
    let run = failure.summary(problem.format);
    let mut text = format!("{}\n", joined(&trial.failure, ""));
    text += &format!(
        "found on run {} of {} with --seed {seed}{}\n",
        failure.run,
        report.runs(),
        how_it_shrank(failure)
    );
    // Print observed facts first, then guesses, and then the input, which may be long.
    let defects = if report.defects.is_empty() { run.defect.as_slice() } else { &report.defects };
    if !defects.is_empty() {
        text += &section("in your source", &joined(defects.iter().map(defect_lines), "\n"));
    }
    if let Some((heading, times)) = failure.too_slow().zip(failure.times.as_ref()) {
        text += &section(&heading, &times.table(trial, problem.allowance.time));
    }
    if !run.reasons.is_empty() {
        text += &section("why", &run.reasons.join("\n"));
    }
    text += &section(&format!("input ({})", trial.case.size_in_words()), &run.input);
    text += &section("your output", &run.output);
    let heading = if problem.kind == PuzzleKind::Chain { "one right answer" } else { "expected" };
    text += &section(heading, &run.right_output);

    match &run.exhibit {
        Some(AnswerDrawing::Lock(lock, _)) => text.extend(optimal_plan(lock)),
        Some(AnswerDrawing::Chain(figure)) => {
            text.extend(drawing(&figure.chain).or_else(|| first_meeting(figure)));
        }
        None => {}
    }
    if !run.stderr.is_empty() {
        text += &section("your stderr", &run.stderr);
    }
    let answer = trial.mistake().and_then(|mistake| mistake.exhibit.as_ref());
    text.extend(opening_command(trial).map(|command| how_to_open(&command, answer)));
    text
}

pub fn defect_lines(defect: &SourceDefect) -> String {
    format!("{}\n    {}", printable(&defect.to_string()), lines_around(&defect.code, 1, 0))
}

fn how_it_shrank(failure: &Counterexample) -> String {
    let mut text = String::new();
    if failure.original.size() > failure.trial.case.size() {
        text = format!(", and shrunk from {}", failure.original.size_in_words());
    }
    text + match failure.shrinking {
        ShrinkStatus::CutShort => "; shrinking ran out of time",
        ShrinkStatus::Interrupted => "; shrinking was interrupted",
        ShrinkStatus::UnderWay | ShrinkStatus::Finished => "",
    }
}

/// Returns a command that opens the failing puzzle and the solution's answer in the playground. If
/// they are too long for a command, this writes a temporary file for the command to open.
fn opening_command(trial: &JudgedRun) -> Option<String> {
    let mut puzzle = trial.puzzle();
    let mut tokens = trial.run.stdout.split_ascii_whitespace();
    let mut flag = String::new();
    if let Some(mistake) = trial.mistake() {
        let answer = match trial.case {
            TestCase::Locks(_) => tokens.nth(mistake.at)?.to_owned(),
            TestCase::Chain(_) => joined(tokens, " "),
        };
        if answer.len() < LONGEST_COMMAND {
            flag = format!(" --output {}", shell_word(&answer));
            puzzle.tried = None;
        }
    }
    let command = if puzzle.tried.is_none() { puzzle.command() } else { None };
    Some(command.or_else(|| through_a_file(puzzle))? + &flag)
}

fn through_a_file(puzzle: PageDocument) -> Option<String> {
    let mut file = tempfile::Builder::new().prefix("lockchain-").suffix(".toml").tempfile().ok()?;
    file.write_all(to_toml(&[puzzle]).as_bytes()).ok()?;
    let (_, path) = file.keep().ok()?;
    Some(format!("lockchain {}", quoted(&path)))
}
