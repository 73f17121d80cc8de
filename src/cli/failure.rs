//! What `stress` prints about a solution that has failed.

use std::io::Write;

use super::exhibit::{bars, exhibit, exhibit_in_part, how_to_open, section};
use crate::judge::{Case, Counterexample, Defect, Format, Problem, Report, Shrinking, Trial};
use crate::puzzle::{Document, LONGEST_COMMAND, to_toml};
use crate::text::{joined, lines_around, printable, quoted, shell_word, tokens_around};

pub fn explain(report: &Report, failure: &Counterexample, problem: &Problem, seed: u64) -> String {
    let trial = &failure.trial;
    let mut text = format!("{}\n", joined(&trial.failure, ""));
    text += &format!(
        "found on run {} of {} with --seed {seed}{}\n",
        failure.run,
        report.runs(),
        how_it_shrank(failure)
    );
    if let Some(heading) = failure.too_slow() {
        text += &section(&heading, &failure.times(problem.allowance.time).join("\n"));
    }
    if !report.defects.is_empty() {
        text += &section("in your source", &joined(report.defects.iter().map(defect_lines), "\n"));
    }
    text += &input_and_outputs(trial, problem.format);

    let shown = match (trial.mistake(), &trial.case) {
        (Some(mistake), _) => mistake.exhibit.as_ref(),
        (None, case @ Case::Locks(locks)) if locks.len() == 1 => Some(case),
        _ => None,
    };
    if let Some(case) = shown {
        text.extend(exhibit(case).or_else(|| exhibit_in_part(case)));
        text.extend(bars(case).filter(|_| trial.mistake().is_some()));
    }
    let cause = failure.cause.iter().flat_map(|cause| [&cause.fact, &cause.question]);
    let why = joined(failure.likelihood.iter().chain(cause), "\n");
    if !why.is_empty() {
        text += &section("why", &why);
    }
    text.extend(opening_command(trial).map(|command| how_to_open(&command, shown)));
    text
}

pub fn defect_lines(defect: &Defect) -> String {
    format!("{}\n    {}", printable(&defect.to_string()), lines_around(&defect.code, 1, 0))
}

fn how_it_shrank(failure: &Counterexample) -> String {
    let mut text = String::new();
    if failure.original.size() > failure.trial.case.size() {
        text = format!(", and shrunk from {}", failure.original.size_in_words());
    }
    text + match failure.shrinking {
        Shrinking::CutShort => "; shrinking stopped at its budget",
        Shrinking::Interrupted => "; shrinking was interrupted",
        Shrinking::UnderWay | Shrinking::Finished => "",
    }
}

fn input_and_outputs(trial: &Trial, format: Format) -> String {
    let at = trial.fault_at();
    let input = trial.case.judge_input(format);
    let most_lines = if input.lines().count() <= 64 { 64 } else { 15 };
    let line_at_fault = at + usize::from(format != Format::Pairs);
    let heading = format!("input ({})", trial.case.size_in_words());
    let mut text = section(&heading, &lines_around(&input, most_lines, line_at_fault));
    text += &section("your output", &tokens_around(&trial.stdout, at));
    if !trial.stderr.trim().is_empty() {
        // A traceback names its error last.
        text += &section("your stderr", &lines_around(&trial.stderr, 40, usize::MAX));
    }
    let heading =
        if matches!(trial.case, Case::Chain(_)) { "one right answer" } else { "expected" };
    text + &section(heading, &tokens_around(&trial.case.right_output(), at))
}

/// Opens the failing puzzle with the solution's answer. What is too long for a command goes into a file.
fn opening_command(trial: &Trial) -> Option<String> {
    let mut puzzle = trial.puzzle();
    let mut tokens = trial.stdout.split_ascii_whitespace();
    let mut flag = String::new();
    if let Some(mistake) = trial.mistake() {
        let answer = match trial.case {
            Case::Locks(_) => tokens.nth(mistake.at)?.to_owned(),
            Case::Chain(_) => joined(tokens, " "),
        };
        if answer.len() < LONGEST_COMMAND {
            flag = format!(" --output {}", shell_word(&answer));
        } else if let Some(Case::Chain(answer)) = &mistake.exhibit {
            puzzle.tried = Some(answer.clone());
        }
    }
    let command = puzzle.command().filter(|_| puzzle.tried.is_none());
    Some(command.or_else(|| through_a_file(puzzle))? + &flag)
}

fn through_a_file(puzzle: Document) -> Option<String> {
    let mut file = tempfile::Builder::new().prefix("lockchain-").suffix(".toml").tempfile().ok()?;
    file.write_all(to_toml(&[puzzle]).as_bytes()).ok()?;
    let (_, path) = file.keep().ok()?;
    Some(format!("lockchain {}", quoted(&path)))
}
