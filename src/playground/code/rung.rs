//! A rung is a lesson's smaller problem, for one file that grows. It opens on its task and its idioms.

use super::statement::sample;
use super::{naming, page_task, submission};
use crate::judge::{Format, Language, Problem, Solution};
use crate::playground::app::prelude::*;
use crate::playground::lock::{Beginning, Detail};
use crate::puzzle::{Idiom, Task};

const LABELS: usize = 17;

pub fn task(state: &State) -> Option<&Task> {
    page_task(state).filter(|task| task.is_rung())
}

/// Whether this is a rung for which nothing has been saved yet.
pub fn is_waiting(state: &State) -> bool {
    task(state).is_some() && submission(state).saved_on != Some(state.page().id)
}

/// The one key that the brief names.
pub fn begin(state: &mut State) -> Outcome {
    let kind = state.half();
    if submission(state).solution.is_some() {
        return state.judge_again(kind);
    }
    match state.earlier_sources[kind].take() {
        Some(path) => naming::submit(state, Solution::File { path, flags: Vec::new() }),
        None => naming::ask_for_starter(state),
    }
}

/// That of the learner's file, or else of the starter that is offered.
fn language(state: &State) -> Option<&'static Language> {
    let named = submission(state).solution.as_ref().and_then(Solution::language);
    let earlier = || Language::of(state.earlier_sources[state.half()].as_ref()?);
    named.or_else(earlier).or_else(|| Language::of("starter.py".as_ref()))
}

fn purpose(idiom: Idiom) -> &'static str {
    match idiom {
        Idiom::Digits => "a digit",
        Idiom::Remainder => "remainder",
        Idiom::RoundUp => "x/3, rounded up",
        Idiom::Least => "the least",
        Idiom::Memo => "remembering",
        Idiom::Print => "printing",
        Idiom::Sides => "the four sides",
        Idiom::Heading => "turning",
    }
}

pub fn show_idioms(state: &mut State, idioms: Vec<Idiom>) -> Outcome {
    let language = language(state)
        .filter(|_| !idioms.is_empty())
        .ok_or("This step needs no new kind of code.")?;
    let each = idioms
        .into_iter()
        .map(|idiom| format!("{}:\n{}", capitalised(purpose(idiom)), language.idiom(idiom)));
    state.open_pager(Pager::new(format!("In {}", language.name), joined(each, "\n\n")))
}

/// An input, with what its first lines are.
fn explained(input: &str, problem: &Problem) -> String {
    let names: &[&str] = match (problem.kind, problem.format) {
        (Kind::Chain, _) => &["n", "length, turn: 1 left, -1 right"],
        (Kind::Lock, Format::One) => &["discs", "current", "target"],
        (Kind::Lock, _) => &[],
    };
    let line = |(nth, line)| match names.get(nth) {
        Some(name) => format!("{line:6}({name})"),
        None => String::from(line),
    };
    joined(input.lines().enumerate().map(line), "\n")
}

pub struct Brief {
    /// A way that the page has played, to write the code from. It takes the sample's place.
    way: Option<Beginning>,
    /// Each is a label, and its text.
    rows: Vec<(String, String)>,
    advice: String,
}

impl Brief {
    pub fn of(state: &State, problem: &Problem) -> Result<Self, Refusal> {
        let sample = sample(problem, 3.clamp(*problem.sizes.start(), *problem.sizes.end()).min(20));
        let sample = sample.map_err(|error| error.to_string())?;
        let way = Beginning::played(state).filter(|_| problem.kind == Kind::Lock);
        let mut rows = Vec::new();
        if way.is_none() {
            rows.push((
                "input".to_owned(),
                explained(&sample.judge_input(problem.format), problem),
            ));
            rows.push(("output".to_owned(), sample.right_output()));
        }
        let idioms = task(state).map_or(&[][..], |task| &task.idioms);
        if let Some(language) = language(state).filter(|_| !idioms.is_empty()) {
            rows.push((String::new(), String::new()));
            rows.push((format!("In {}", language.name), String::new()));
            rows.extend(
                idioms
                    .iter()
                    .map(|&idiom| (purpose(idiom).to_owned(), language.idiom(idiom).to_owned())),
            );
        }

        let advice = match (&submission(state).solution, &state.earlier_sources[state.half()]) {
            (Some(solution), _) => {
                format!("`e` edits {}. A save, or `Enter`, judges it.", solution.name())
            }
            (None, _) if task(state).is_none() => "`s` names your file, to run it here.".to_owned(),
            (None, Some(path)) => format!(
                "`Enter` goes on with {}, and runs it. `i` starts another.",
                state.name_of(path)
            ),
            (None, None) => "`Enter` starts your file, or `PageDown` skips.".to_owned(),
        };
        Ok(Self { way, rows, advice })
    }

    pub fn paint(&self, pen: &mut Pen, mut area: Rect) {
        area.keep_middle(96, area.height.into());
        area.height = area.height.min(16);
        area.cut_left(usize::from(area.width > 60));
        pen.say_below(&mut area, 1, &self.advice, PLAIN);
        if let Some(way) = &self.way {
            area = way.paint(pen, area, None, Detail::Needs);
        }
        for (label, text) in &self.rows {
            let mut row = area;
            row.cut_left(LABELS);
            // Code keeps its indents, which wrapping would drop.
            for line in text.lines() {
                pen.clipped(row.cut_top(1), line, PLAIN);
            }
            pen.put(area.cut_top(text.lines().count().max(1)), 0, 0, label, FAINT);
        }
    }
}
