//! A rung is a lesson's smaller problem, for one file that grows. It opens on its task and its idioms.

use super::{naming, submission};
use crate::judge::{Language, Solution};
use crate::playground::app::prelude::*;
use crate::puzzle::{Idiom, Task};

pub fn task(state: &State) -> Option<&Task> {
    state.framing().task.filter(|task| task.is_rung())
}

/// Whether this is a rung for which nothing has been saved yet.
pub fn is_waiting(state: &State) -> bool {
    task(state).is_some() && submission(state).saved_on != Some(state.page().id)
}

/// The one key that its statement names.
pub fn begin(state: &mut State) -> Outcome {
    let kind = state.half();
    if submission(state).solution.is_some() {
        return state.judge_again(kind);
    }
    match state.submissions[kind].earlier_file.take() {
        Some(path) => naming::submit(state, Solution::File { path, flags: Vec::new() }),
        None => naming::ask_for_starter(state),
    }
}

/// That of the learner's file, or else of the starter that is offered.
fn language(state: &State) -> Option<&'static Language> {
    let named =
        submission(state).solution.as_ref().and_then(Solution::source).and_then(Language::of);
    let earlier = || Language::of(submission(state).earlier_file.as_ref()?);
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

/// Each of the task's idioms, as a label and its code, below a blank row and a heading.
pub fn idiom_rows(state: &State) -> Vec<(String, String)> {
    let idioms = task(state).map_or(&[][..], |task| &task.idioms);
    let Some(language) = language(state).filter(|_| !idioms.is_empty()) else { return Vec::new() };
    let row = |&idiom| (purpose(idiom).to_owned(), language.idiom(idiom).to_owned());
    let heading = [Default::default(), (format!("In {}", language.name), String::new())];
    heading.into_iter().chain(idioms.iter().map(row)).collect()
}

pub fn how_to_begin(state: &State) -> String {
    match (&submission(state).solution, &submission(state).earlier_file) {
        (Some(solution), _) => {
            format!("`e` edits {}. A save, or `Enter`, judges it.", solution.name())
        }
        (None, _) if task(state).is_none() => "`s` names your file, to run it here.".to_owned(),
        (None, Some(path)) => {
            format!(
                "`Enter` goes on with {}, and runs it. `i` starts another.",
                state.name_of(path)
            )
        }
        (None, None) => "`Enter` starts your file, or `PageDown` skips.".to_owned(),
    }
}
