//! A rung is a lesson's smaller problem, for one file that grows. It opens on its task and its idioms.

use std::path::{Path, PathBuf};

use super::judging::JudgingStatus;
use super::{naming, submission};
use crate::judge::{Language, Solution};
use crate::playground::app::State;
use crate::playground::lock;
use crate::playground::widgets::{Outcome, require};
use crate::puzzle::{CodingTask, Idiom, Kind};
use crate::text::decode;

/// What ends the name of the copy that a rung with other rules works on.
const COPY: &str = "-other-rules";

pub fn task(state: &State) -> Option<&CodingTask> {
    state.page_rules().task.filter(|task| task.is_coding_exercise())
}

/// Whether this is a rung for which nothing has been saved yet.
pub fn is_waiting(state: &State) -> bool {
    task(state).is_some() && submission(state).saved_on != Some(state.page().id)
}

/// The learner's file: the one that is named, or else the one from an earlier day.
fn file(state: &State) -> Option<&Path> {
    match &submission(state).solution {
        Some(Solution::File { path, .. }) => Some(path),
        Some(Solution::Command(_)) => None,
        None => submission(state).earlier_file.as_deref(),
    }
}

/// The file that a waiting rung is to work on, if that is not yet the one that is named.
fn file_to_open(state: &State) -> Option<PathBuf> {
    task(state)?;
    let file = file(state)?;
    let stem = file.file_stem()?.to_string_lossy();
    let (stem, ending) = (stem.trim_end_matches(COPY), file.extension()?.to_string_lossy());
    let suffix = if state.page_rules().changes_the_rules { COPY } else { "" };
    let wanted = file.with_file_name(format!("{stem}{suffix}.{ending}"));
    let is_named = submission(state).solution.is_some() && wanted == file;
    (is_waiting(state) && !is_named).then_some(wanted)
}

pub fn require_own_file(state: &State) -> Outcome {
    require(
        file_to_open(state).is_none(),
        "This exercise uses a separate file. Press Enter to open it.",
    )
}

/// The one key that its statement names.
pub fn begin(state: &mut State) -> Outcome {
    match (file_to_open(state), file(state).map(Path::to_owned)) {
        (Some(copy), Some(original))
            if state.page_rules().changes_the_rules && copy != original =>
        {
            naming::start_file(state, copy, move |disk| Ok(decode(&disk.read(&original)?).into()))
        }
        (Some(path), _) => naming::submit(state, Solution::File { path, flags: Vec::new() }),
        _ if submission(state).solution.is_some() => state.judge_again(state.half()),
        _ => naming::ask_for_starter(state),
    }
}

/// That of the learner's file, or else of the starter that is offered.
fn language(state: &State) -> Option<&'static Language> {
    let named = submission(state).solution.as_ref().and_then(Solution::source);
    named.or(file(state)).and_then(Language::of).or_else(|| Language::of("starter.py".as_ref()))
}

fn purpose(idiom: Idiom) -> &'static str {
    match idiom {
        Idiom::Digits => "a digit",
        Idiom::Remainder => "remainder",
        Idiom::RoundUp => "x/3, rounded up",
        Idiom::Least => "the smallest",
        Idiom::Memo => "a memo",
        Idiom::Print => "printing",
        Idiom::Sides => "the four sides",
        Idiom::Heading => "turning",
    }
}

/// In place of the verdict, until the next save.
pub fn show_task(state: &mut State) -> Outcome {
    require(!is_waiting(state), "The task is already on the screen.")?;
    await_save(state);
    Ok(())
}

pub fn await_save(state: &mut State) {
    let kind = state.half();
    state.submissions[kind].saved_on = None;
}

/// Each of the task's idioms, as a label and its code, below a blank row and a heading.
pub fn idiom_rows(state: &State) -> Vec<(String, String)> {
    let idioms = state.page_rules().task.map_or(&[][..], |task| &task.idioms);
    let (Some(language), [_, ..]) = (language(state), idioms) else { return Vec::new() };
    let row = |&idiom| (purpose(idiom).to_owned(), language.idiom(idiom).to_owned());
    let heading = [Default::default(), (format!("In {}", language.name), String::new())];
    heading.into_iter().chain(idioms.iter().map(row)).collect()
}

pub fn how_to_begin(state: &State) -> String {
    match (file_to_open(state).map(|path| state.name_of(&path)), &submission(state).solution) {
        (Some(name), _) if state.page_rules().changes_the_rules => {
            format!("Press `Enter` to work on a copy of your solution, called {name}.")
        }
        (Some(name), _) => {
            format!("Press `Enter` to go on with {name}, or `i` to create another file.")
        }
        (None, Some(solution)) => {
            format!(
                "Press `e` to edit {}. Save it, or press `Enter`, to have it judged.",
                solution.name()
            )
        }
        (None, None) if task(state).is_none() => {
            "Press `s` to name your source file and run it here.".to_owned()
        }
        (None, None) => {
            "Press `Enter` to create your file, or `PageDown` to skip this level.".to_owned()
        }
    }
}

/// A rung of so many discs cannot be passed without a memo.
const NEEDS_A_MEMO: usize = 10;

/// A memo can go wrong in two ways, and the failure tells which.
pub fn memo_hint(state: &State, status: &JudgingStatus) -> Option<String> {
    let task = task(state)?;
    let found = status.report()?.failure.as_ref()?;
    if task.kind != Kind::Lock || task.size? < NEEDS_A_MEMO {
        return None;
    }
    let key = lock::calls::parameters(state.lock().rules);
    if found.trial.has_timed_out() {
        return Some("The same calls are still being worked out many times. Is the memo made once, outside best()? Is each answer stored before it is returned, and looked up under the same key?".to_owned());
    }
    // A shorter lock makes no call twice.
    (found.trial.case.size() > 3 && found.trial.mistake().is_some()).then(|| format!("If your program is right without its memo, then the memo gives some call the wrong answer. Does the key hold all of ({key})? Do you store the smallest total?"))
}
