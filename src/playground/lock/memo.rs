//! Jobs by hand: the learner stores each new job's answer, and looks up those that come again.

use super::beginning::Detail;
use super::tables;
use super::trials::{Trial, Trials};
use crate::playground::app::{Command, Menu, NoAnswer, State, ViewCommand};
use crate::playground::widgets::theme::{RIGHT, STRONG, WRONG};
use crate::playground::widgets::{Outcome, Sentence, require};
use crate::text::{count, joined};

/// So many jobs are to be stored, and as many looked up.
pub const ENOUGH: usize = 2;
const ENTRIES_SHOWN: usize = 4;

pub const CONSULT: ViewCommand<Trials<HandMemo>> =
    Command::new("do the job", "Enter", "store this job's answer, or look it up")
        .footer("Enter do the job")
        .when(|state| require(state.brief().is_by_hand, "This page keeps no memo."))
        .acts(ask);

#[derive(Default)]
pub struct HandMemo {
    /// Each key with its value, the earliest first.
    entries: Vec<(String, usize)>,
    /// The turns of each beginning whose job is done, and how it was.
    done: Vec<(Vec<u8>, Choice)>,
}

impl HandMemo {
    fn choice_for(&self, turns: &[u8]) -> Option<Choice> {
        self.done.iter().find(|(done, _)| done == turns).map(|&(_, choice)| choice)
    }

    fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(stored, _)| stored == key)
    }
}

/// What the present beginning leaves to do.
#[derive(Clone)]
struct Subproblem {
    /// `(2, 3, 4)`: the discs that are settled, and the next needs.
    key: String,
    spent: usize,
    to_come: usize,
}

impl Subproblem {
    fn of(trials: &Trials<HandMemo>, state: &State) -> Result<Self, NoAnswer> {
        let beginning = trials.beginning(state, &trials.turns);
        let settled = trials.settled(state);
        Ok(Self {
            key: format!("({settled}, {})", joined(beginning.job(), ", ")),
            spent: beginning.moves(),
            to_come: tables(state)?.of(settled).best(&beginning.job()),
        })
    }
}

#[derive(Clone, Copy)]
enum Choice {
    LookUp,
    StoreTotal,
    StoreRest,
}

fn ask(trials: &mut Trials<HandMemo>, state: &mut State) -> Outcome {
    trials.model(state)?;
    let is_done = trials.study.choice_for(&trials.turns).is_some();
    require(!is_done, "This beginning is done. ↑ or ↓ makes another.")?;
    let job = Subproblem::of(trials, state)?;
    let stored = entries(&trials.study);
    let about = format!("The job's key is {}. What should best() do?\n{stored}", job.key);
    let mut menu = Menu::new("The job", about).keyed();
    for (key, choice, label) in [
        ("1", Choice::LookUp, "Look the key up, and return what is stored."),
        ("2", Choice::StoreTotal, "Work it out, and store the moves of the whole plan."),
        ("3", Choice::StoreRest, "Work it out, and store the moves still to come."),
    ] {
        let job = job.clone();
        menu.add(label, key, "", move |app| {
            app.with(|trials: &mut Trials<HandMemo>, state| {
                // A refusal would keep the menu up, over the memo.
                if let Err(reason) = take(trials, &job, choice) {
                    state.notify(format!("Not that. {reason}"), WRONG);
                }
                trials.check(state)
            })
        });
    }
    state.open_menu(menu)
}

fn take(trials: &mut Trials<HandMemo>, job: &Subproblem, choice: Choice) -> Outcome {
    let memo = &mut trials.study;
    match (memo.has(&job.key), choice) {
        (true, Choice::LookUp) => {}
        (false, Choice::StoreRest) => memo.entries.push((job.key.clone(), job.to_come)),
        (true, _) => return Err("That key is stored already, so the work would be wasted.".into()),
        (false, Choice::LookUp) => return Err("Nothing is stored under that key yet.".into()),
        (false, Choice::StoreTotal) => {
            return Err("Another beginning may leave this job after more moves, or fewer.".into());
        }
    }
    memo.done.push((trials.turns.clone(), choice));
    Ok(())
}

fn entries(memo: &HandMemo) -> String {
    let hidden = memo.entries.len().saturating_sub(ENTRIES_SHOWN);
    let shown = memo.entries[hidden..].iter().map(|(key, moves)| format!("{key}: {moves}"));
    format!("memo = {{{}{}}}", if hidden > 0 { "…, " } else { "" }, joined(shown, ", "))
}

pub fn show(trials: &Trials<HandMemo>, state: &State) -> Result<Trial, NoAnswer> {
    let Subproblem { key, spent, to_come } = Subproblem::of(trials, state)?;
    let memo = &trials.study;
    let rest = count(to_come, "move");
    let verdict = match memo.choice_for(&trials.turns) {
        None => Sentence::new(format!("This leaves the job {key}. `Enter` does it."), STRONG),
        Some(Choice::LookUp) => {
            Sentence::new(format!("Looked up: {rest} to come, after these {spent}."), RIGHT)
        }
        Some(_) => {
            let text = format!("The loops found {rest} to come. Now turn any bar, such as 1-2.");
            Sentence::new(text, RIGHT)
        }
    };
    let stored = memo.entries.len();
    let looked_up = memo.done.len() - stored;
    Ok(Trial {
        detail: Detail::Needs,
        verdict,
        record: vec![entries(memo), format!("stored {stored}, looked up {looked_up}")],
        is_finished: stored.min(looked_up) >= ENOUGH,
    })
}
