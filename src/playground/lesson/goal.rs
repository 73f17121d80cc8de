//! Checks whether a lesson page's goal is met, and writes the line that describes the goal.

use super::is_last_page;
use crate::playground::app::{App, Menu, State};
use crate::playground::chain::box_view::BoxView;
use crate::playground::lock::calls::{CallsView, CodeLine};
use crate::playground::widgets::theme::{ACTIVE, RIGHT, WRONG};
use crate::playground::widgets::{CommandResult, StyledText};
use crate::playground::{chain, code, lock};
use crate::puzzle::{Goal, GuidedActivity};
use crate::text::count;

/// The number of choices that the user must try for the goal [`GuidedActivity::Ways`]. Under the usual
/// rules, a lock of two discs has exactly this many choices.
const CHOICES_TO_TRY: usize = 10;
/// The number of correct answers of each kind that the goal [`GuidedActivity::Jobs`] requires, on a page
/// where the user checks the memo. The user must identify this many new calls, and this many calls
/// that are already in the memo.
const CALLS_BY_HAND: usize = 2;

pub fn check(app: &mut App) {
    if is_activity_finished(app) {
        app.state.workspace.mark_goal_reached();
    }
    let state = &mut app.state;
    state.workspace.reveal_if_finished();
    let is_met = is_met(state);
    if state.workspace.page_state().shows_success != is_met {
        state.workspace.set_goal_met(is_met);
        state.note_scroll = 0;
        // Clear any error message, which is now out of date. For example, a key may have been
        // refused while the check of the goal was still running.
        if is_met && state.notice().is_some_and(|notice| notice.style == WRONG) {
            state.clear_notice();
        }
    }
}

pub fn ask_to_give_up(state: &mut State) -> CommandResult {
    let give_up = |App { state, .. }: &mut App| {
        state.workspace.give_up();
        state.show_message("Every view now shows its answer. You can still reach the goal.")
    };
    let about =
        "This page hides its answer until you reach its goal. Do you want to give up and see it?";
    state.open_menu(Menu::question(
        "Give up",
        about,
        ("Give up", give_up),
        ("Keep trying", |_: &mut App| Ok(())),
    ))
}

/// Returns whether the page has a [`Goal::Finishes`] goal, and the user has finished that activity
/// in the Calls view or the Box view without changing the puzzle.
fn is_activity_finished(app: &App) -> bool {
    let state = &app.state;
    let Some(Goal::Finishes(activity)) = state.page().original.goal else { return false };
    let calls = app.find_view::<CallsView>();
    let is_finished = match activity {
        GuidedActivity::Ways => calls.program().is_some_and(|program| {
            let first = &program.frames[0];
            let choices = first.call.choice_count(&program.lock);
            choices > 1
                && first.tried.len() >= choices.min(CHOICES_TO_TRY)
                && first.least == lock::fewest(state).ok()
        }),
        GuidedActivity::Jobs if state.page_rules().is_by_hand => {
            calls.memo_answers.iter().all(|&right| right >= CALLS_BY_HAND)
        }
        GuidedActivity::Jobs => calls
            .program()
            .is_some_and(|program| program.current().line == CodeLine::ReturnFromMemo),
        GuidedActivity::Box => app.find_view::<BoxView>().has_placed_every_edge,
    };
    is_finished && !state.page().is_changed()
}

fn is_met(state: &State) -> bool {
    match &state.page().original.goal {
        None => false,
        // If the question asks the user to predict what a program will do, wait for the program's
        // verdict, so that the user sees the prediction come true.
        Some(Goal::Answer(_)) => {
            state.workspace.page_state().is_reached && !code::is_running(state)
        }
        Some(Goal::Finishes(_)) => state.workspace.page_state().is_reached,
        Some(Goal::Draws(chain)) => *state.chain().puzzle == *chain,
        Some(_) if is_puzzle_changed(state) => false,
        Some(Goal::Moves(most)) => state.lock().moves.len() <= *most && lock::is_open(state),
        Some(Goal::Changes(most)) => {
            chain::untangled_in(state).is_some_and(|changes| changes <= *most)
        }
        Some(Goal::Passes(task)) => state.half() == task.kind && code::has_passed(state),
    }
}

/// Returns whether the user has changed the puzzle so that the page's goal no longer applies. Most
/// goals require the page's original puzzle. A programming goal allows any puzzle under the same
/// rules, and a drawing goal allows any change.
fn is_puzzle_changed(state: &State) -> bool {
    let page = state.page();
    match page.original.goal {
        Some(Goal::Passes(_)) => {
            page.original.lock.as_ref().is_some_and(|lock| lock.rules() != page.lock.rules)
        }
        Some(Goal::Draws(_)) => false,
        _ => page.is_changed(),
    }
}

pub fn in_words(state: &State) -> Option<StyledText> {
    let goal = state.page().original.goal.as_ref()?;
    if state.workspace.page_state().shows_success {
        return Some(StyledText::new(format!("✓ Done.{}", what_is_next(state)), RIGHT));
    }
    if is_puzzle_changed(state) {
        let text = "The goal is for the original puzzle. Press Ctrl-X to undo your change.";
        return Some(StyledText::new(text, WRONG));
    }
    let task = match goal {
        Goal::Moves(most) => format!("Goal: open it in {}.", count(*most, "move")),
        Goal::Changes(most) => format!("Goal: untangle it by changing {}.", count(*most, "edge")),
        Goal::Answer(_) if state.workspace.page_state().is_reached => {
            "Right. Now watch your program try.".to_owned()
        }
        Goal::Answer(question) => format!("{} (Press Enter.)", question.text),
        Goal::Passes(_) => {
            format!("Goal: write a program that gives the right answer{}.", code::scope(state))
        }
        Goal::Draws(_) => "Goal: copy the shape.".to_owned(),
        Goal::Finishes(GuidedActivity::Ways) => {
            "Goal: try ten choices, and find the smallest total.".to_owned()
        }
        Goal::Finishes(GuidedActivity::Jobs) if state.page_rules().is_by_hand => {
            format!(
                "Goal: step into {CALLS_BY_HAND} new calls, and {CALLS_BY_HAND} that are in the memo."
            )
        }
        Goal::Finishes(GuidedActivity::Box) if state.page_rules().is_by_hand => {
            "Goal: place every edge, and update the variables after each.".to_owned()
        }
        Goal::Finishes(GuidedActivity::Jobs) => {
            "Goal: step into a call that the memo can answer.".to_owned()
        }
        Goal::Finishes(GuidedActivity::Box) => {
            "Goal: give every edge the shortest length that is safe.".to_owned()
        }
    };
    Some(match why_out_of_reach(state, goal) {
        Some(reason) => StyledText::new(format!("{task} That cannot be done: {reason}."), WRONG),
        None => StyledText::new(task, ACTIVE),
    })
}

fn what_is_next(state: &State) -> &'static str {
    if !is_last_page(state) {
        " Press Enter to go on."
    } else if state.page_rules().is_in_the_course {
        " Press Enter to list the levels."
    } else {
        " Press Enter to list the pages."
    }
}

fn why_out_of_reach(state: &State, goal: &Goal) -> Option<String> {
    let lock = &state.lock().puzzle;
    let (most, fewest) = match *goal {
        Goal::Moves(most) => (most, lock::fewest(state).ok()?),
        Goal::Changes(most) => (most, chain::fewest_changes_possible(state)?),
        Goal::Finishes(GuidedActivity::Ways | GuidedActivity::Jobs)
            if lock.discs() == 1 || lock.rules().span() == 1 =>
        {
            return Some("no two discs turn together, so there is only one choice".to_owned());
        }
        _ => return None,
    };
    (most < fewest).then(|| format!("it takes at least {fewest}"))
}
