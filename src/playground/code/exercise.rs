//! Coding exercises, which are smaller versions of the judge's problem that a lesson sets. The
//! learner extends the same source file from one exercise to the next. An exercise starts by
//! showing its task and some useful code snippets, which are called idioms.

use std::path::{Path, PathBuf};

use super::judging::JudgingStatus;
use super::{choosing, submission};
use crate::judge::{Language, Solution};
use crate::playground::app::State;
use crate::playground::lock;
use crate::playground::widgets::{CommandResult, require};
use crate::puzzle::{CodeSnippet, CodingTask, PuzzleKind};
use crate::text::decode;

/// The suffix that is added to a file's name, before the extension, when the learner's file is
/// copied for an exercise that changes the lock's rules.
const COPY: &str = "-other-rules";

pub fn task(state: &State) -> Option<&CodingTask> {
    state.page_rules().task.filter(|task| task.is_coding_exercise())
}

/// Returns whether this page is a coding exercise that is waiting for the learner to save a
/// program. The Code tab then shows the task instead of a verdict.
pub fn is_waiting(state: &State) -> bool {
    task(state).is_some() && submission(state).saved_on != Some(state.page().id)
}

/// Returns the learner's source file. This is the file that is being judged or, if no program has
/// been chosen, the file from an earlier run of the playground. Returns `None` for a command.
fn file(state: &State) -> Option<&Path> {
    match &submission(state).solution {
        Some(Solution::File { path, .. }) => Some(path),
        Some(Solution::Command(_)) => None,
        None => submission(state).earlier_file.as_deref(),
    }
}

/// Returns the file that a waiting exercise should use, unless that file is already the one being
/// judged. An exercise that changes the rules uses a copy, and any other uses the original file.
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

pub fn require_own_file(state: &State) -> CommandResult {
    require(
        file_to_open(state).is_none(),
        "This exercise uses a separate file. Press Enter to open it.",
    )
}

/// Starts the exercise when the learner presses Enter. Depending on what exists already, this
/// copies the learner's file, selects it, judges it again, or offers to create a starter file.
pub fn begin(state: &mut State) -> CommandResult {
    match (file_to_open(state), file(state).map(Path::to_owned)) {
        (Some(copy), Some(original))
            if state.page_rules().changes_the_rules && copy != original =>
        {
            choosing::start_file(state, copy, move |disk| Ok(decode(&disk.read(&original)?).into()))
        }
        (Some(path), _) => choosing::submit(state, Solution::File { path, flags: Vec::new() }),
        _ if submission(state).solution.is_some() => state.judge_again(state.half()),
        _ => choosing::ask_for_starter(state),
    }
}

/// Returns the language of the learner's file. If there is no such file, or its language is not
/// known, returns Python, which is the language of the default starter file.
fn language(state: &State) -> Option<&'static Language> {
    let named = submission(state).solution.as_ref().and_then(Solution::source);
    named.or(file(state)).and_then(Language::of).or_else(|| Language::of("starter.py".as_ref()))
}

fn purpose(idiom: CodeSnippet) -> &'static str {
    match idiom {
        CodeSnippet::Digits => "a digit",
        CodeSnippet::Remainder => "remainder",
        CodeSnippet::RoundUp => "x/3, rounded up",
        CodeSnippet::Least => "the smallest",
        CodeSnippet::Memo => "a memo",
        CodeSnippet::Print => "printing",
        CodeSnippet::Sides => "the four sides",
        CodeSnippet::Heading => "turning",
    }
}

/// Shows the exercise's task in place of the verdict, until the learner next saves the program.
pub fn show_task(state: &mut State) -> CommandResult {
    require(!is_waiting(state), "The task is already on the screen.")?;
    await_save(state);
    Ok(())
}

pub fn await_save(state: &mut State) {
    let kind = state.half();
    state.submissions[kind].saved_on = None;
}

/// Returns the rows that list the task's code snippets in the learner's language, each as a label
/// and its code. A blank row and a heading come first. Returns no rows if there are no snippets.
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

/// The number of discs from which an exercise cannot be passed without a memo.
const NEEDS_A_MEMO: usize = 10;

/// Returns a hint about the memo, if the program has failed a lock exercise that needs one. A
/// timeout suggests that the memo is not being used, and a wrong answer suggests that the memo's
/// key or stored value is wrong.
pub fn memo_hint(state: &State, status: &JudgingStatus) -> Option<String> {
    let task = task(state)?;
    let found = status.report()?.failure.as_ref()?;
    if task.kind != PuzzleKind::Lock || task.size? < NEEDS_A_MEMO {
        return None;
    }
    let key = lock::calls::parameters(state.lock().rules);
    if found.trial.has_timed_out() {
        return Some("The same calls are still being worked out many times. Is the memo made once, outside best()? Is each answer stored before it is returned, and looked up under the same key?".to_owned());
    }
    // A lock of three discs or fewer never makes the same call twice, so the memo cannot be the
    // cause of a wrong answer there.
    (found.trial.case.size() > 3 && found.trial.mistake().is_some()).then(|| format!("If your program is right without its memo, then the memo gives some call the wrong answer. Does the key hold all of ({key})? Do you store the smallest total?"))
}
