//! Whether a page's goal is met, and the line that says so.

use super::is_last_page;
use crate::playground::app::{App, Menu, State};
use crate::playground::widgets::theme::{ACTIVE, RIGHT, WRONG};
use crate::playground::widgets::{Outcome, Sentence};
use crate::playground::{chain, code, lock};
use crate::puzzle::{Exercise, Goal};
use crate::text::count;

pub fn check(app: &mut App) {
    if app.find_view::<chain::outward::Laying>().has_laid_every_edge {
        app.state.desk.finish(Exercise::Box);
    }
    let state = &mut app.state;
    state.desk.unlock_if_earned();
    let is_met = is_met(state);
    if state.desk.page_state().shows_success != is_met {
        state.desk.set_goal_met(is_met);
        state.note_scroll = 0;
        // A key may have been refused while the goal was still on its way.
        if is_met && state.notice().is_some_and(|notice| notice.style == WRONG) {
            state.clear_notice();
        }
    }
}

pub fn ask_to_give_up(state: &mut State) -> Outcome {
    let give_up = |App { state, .. }: &mut App| {
        state.desk.give_up();
        state.say("Every view now shows its answer. The goal can still be reached.")
    };
    let about = "This page keeps its answer back until you reach its goal. Give up, and see it?";
    state.open_menu(Menu::question(
        "Give up",
        about,
        ("Give up", give_up),
        ("Keep trying", |_: &mut App| Ok(())),
    ))
}

fn is_met(state: &State) -> bool {
    match &state.page().original.goal {
        None => false,
        // A prediction about a program is seen to come true first.
        Some(Goal::Answer(_)) => state.desk.page_state().is_reached && !code::is_running(state),
        Some(Goal::Finishes(_)) => state.desk.page_state().is_reached,
        Some(Goal::Draws(chain)) => *state.chain().puzzle == *chain,
        Some(_) if is_spoilt(state) => false,
        Some(Goal::Moves(most)) => state.lock().moves.len() <= *most && lock::is_open(state),
        Some(Goal::Changes(most)) => {
            chain::untangled_in(state).is_some_and(|changes| changes <= *most)
        }
        Some(Goal::Passes(task)) => state.half() == task.kind && code::has_passed(state),
    }
}

/// A goal is about the page's own puzzle. A program may be tried on any, under the same rules.
fn is_spoilt(state: &State) -> bool {
    let page = state.page();
    match page.original.goal {
        Some(Goal::Passes(_)) => {
            page.original.lock.as_ref().is_some_and(|lock| lock.rules() != page.lock.rules)
        }
        Some(Goal::Draws(_)) => false,
        _ => page.is_changed(),
    }
}

pub fn in_words(state: &State) -> Option<Sentence> {
    let goal = state.page().original.goal.as_ref()?;
    if state.desk.page_state().shows_success {
        return Some(Sentence::new(format!("✓ Done.{}", what_is_next(state)), RIGHT));
    }
    if is_spoilt(state) {
        let text = "The goal is about the puzzle as it came. Ctrl-X undoes your change.";
        return Some(Sentence::new(text, WRONG));
    }
    let task = match goal {
        Goal::Moves(most) => format!("Goal: open it in {}.", count(*most, "move")),
        Goal::Changes(most) => format!("Goal: untangle it by changing {}.", count(*most, "edge")),
        Goal::Answer(_) if state.desk.page_state().is_reached => {
            "Right. Now watch your program try.".to_owned()
        }
        Goal::Answer(question) => format!("{} (Press Enter.)", question.text),
        Goal::Passes(_) => format!("Goal: a program that passes{}.", code::scope(state)),
        Goal::Draws(_) => "Goal: copy the shape.".to_owned(),
        Goal::Finishes(Exercise::Ways) => {
            "Goal: try ten ways, and find the least total.".to_owned()
        }
        Goal::Finishes(Exercise::Jobs) if state.brief().is_by_hand => {
            format!("Goal: store {0} calls in the memo, and look {0} up.", lock::CALLS_BY_HAND)
        }
        Goal::Finishes(Exercise::Box) if state.brief().is_by_hand => {
            "Goal: lay every edge, and keep the variables true.".to_owned()
        }
        Goal::Finishes(Exercise::Jobs) => {
            "Goal: reach the same call twice, by different ways.".to_owned()
        }
        Goal::Finishes(Exercise::Box) => {
            "Goal: lay every edge, each as short as is safe.".to_owned()
        }
    };
    Some(match why_out_of_reach(state, goal) {
        Some(reason) => Sentence::new(format!("{task} That cannot be done: {reason}."), WRONG),
        None => Sentence::new(task, ACTIVE),
    })
}

fn what_is_next(state: &State) -> &'static str {
    if !is_last_page(state) {
        " Enter goes on."
    } else if state.brief().is_in_the_course {
        " Enter lists what is next."
    } else {
        " Enter lists your ticks."
    }
}

fn why_out_of_reach(state: &State, goal: &Goal) -> Option<String> {
    let lock = &state.lock().puzzle;
    let (most, fewest) = match *goal {
        Goal::Moves(most) => (most, lock::fewest(state).ok()?),
        Goal::Changes(most) => (most, chain::fewest_changes_possible(state)?),
        Goal::Finishes(Exercise::Ways | Exercise::Jobs)
            if lock.discs() == 1 || lock.rules().span() == 1 =>
        {
            return Some("no two discs turn together, so there is only one way".to_owned());
        }
        _ => return None,
    };
    (most < fewest).then(|| format!("it takes at least {fewest}"))
}
