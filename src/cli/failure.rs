//! What `stress` prints about a solution that has failed.

use std::io::Write;

use super::exhibit::{SMALL_DRAWING, drawing, first_meeting, how_to_open, optimal_plan, section};
use crate::draw;
use crate::judge::{Case, Counterexample, Defect, Exhibit, Problem, Report, Shrinking, Trial};
use crate::lock::notation::write_row;
use crate::playground::bars_as_text;
use crate::puzzle::{Document, Kind, LONGEST_COMMAND, to_toml};
use crate::text::{joined, lines_around, printable, quoted, shell_word};

const MOST_BARS: usize = 16;

pub fn explain(report: &Report, failure: &Counterexample, problem: &Problem, seed: u64) -> String {
    let trial = &failure.trial;
    let run = failure.summary(problem.format);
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
    text += &section(&format!("input ({})", trial.case.size_in_words()), &run.input);
    text += &section("your output", &run.output);
    if !run.stderr.is_empty() {
        text += &section("your stderr", &run.stderr);
    }
    let heading = if problem.kind == Kind::Chain { "one right answer" } else { "expected" };
    text += &section(heading, &run.right_output);

    match &run.exhibit {
        Some(Exhibit::Lock(lock, plan)) => {
            text.extend(optimal_plan(lock));
            if (1..=MOST_BARS).contains(&plan.len()) && lock.discs() <= MOST_BARS {
                text += &section("as bars, under what each disc needs", &bars_as_text(lock, plan));
            }
        }
        Some(Exhibit::Chain(figure)) => {
            text.extend(drawing(&figure.chain).or_else(|| first_meeting(figure)));
        }
        None => {}
    }
    text.extend(run.nearest_pass.as_ref().map(nearest_pass));
    if !run.reasons.is_empty() {
        text += &section("why", &run.reasons.join("\n"));
    }
    let answer = trial.mistake().and_then(|mistake| mistake.exhibit.as_ref());
    text.extend(opening_command(trial).map(|command| how_to_open(&command, answer)));
    text
}

fn nearest_pass(exhibit: &Exhibit) -> String {
    let (input, picture) = match exhibit {
        Exhibit::Lock(lock, plan) => {
            let rows = [lock.current(), lock.target()].map(write_row);
            (rows.join(" to "), Some(bars_as_text(lock, plan)))
        }
        Exhibit::Chain(figure) => {
            let picture = draw::ascii(&figure.chain, SMALL_DRAWING).ok();
            (format!("with your lengths, {}", figure.chain), picture)
        }
    };
    section(&format!("the nearest input that it passes, {input}"), &picture.unwrap_or_default())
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
