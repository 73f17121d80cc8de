//! Actions on the lock's view.

use super::{Refusal, forms, next_of, require_answers, require_complete};
use crate::lock::solver::Solver;
use crate::playground::action::LockAction;
use crate::playground::state::{LockView, State};
use crate::puzzle::Kind;
use crate::text::count;

pub fn act(state: &mut State, action: LockAction) -> Result<(), Refusal> {
    match action {
        LockAction::NextSolver => {
            state.lock.solver = next_of(&Solver::ALL, state.lock.solver);
            state.lock.view = LockView::Plan;
            state.lock.replay.pause_at(0);
        }
        LockAction::Compare => toggle(state, LockView::Compare)?,
        LockAction::Watch => toggle(state, LockView::Search)?,
        LockAction::TypePlan => {
            require_complete(state, Kind::Lock)?;
            forms::plan(state);
        }
        _ => by_hand(state, action)?,
    }
    Ok(())
}

fn toggle(state: &mut State, view: LockView) -> Result<(), Refusal> {
    require_answers(state)?;
    let side = &mut state.lock;
    side.view = if side.view == view {
        LockView::Plan
    } else {
        view
    };
    if side.view == LockView::Search {
        side.replay.play_from(0)
    } else {
        side.replay.pause_at(0)
    }
    Ok(())
}

fn by_hand(state: &mut State, action: LockAction) -> Result<(), Refusal> {
    let (hand, lock) = state.lock.play();
    let (first, width, rules) = (hand.discs.start, hand.discs.len(), lock.rules());
    match action {
        LockAction::Select(by) => hand.select(lock, first.saturating_add_signed(by), width),
        LockAction::Widen(by) => hand.select(lock, first, width.saturating_add_signed(by)),
        LockAction::Width(width) if width > rules.span().into() => {
            return Err(format!(
                "A move turns at most {}.",
                count(rules.span().into(), "disc")
            ));
        }
        LockAction::Width(width) => hand.select(lock, first, width),
        LockAction::Restart => drop(hand.undo(lock, usize::MAX)),
        _ if hand.verdict().remaining == 0 => {
            return Err("The lock is open. R restarts, and Esc ends play.".to_owned());
        }
        LockAction::Turn(by) if (hand.clicks + by).unsigned_abs() > rules.clicks() => {
            return Err(format!(
                "A move turns by at most {}. Enter commits it.",
                count(rules.clicks().into(), "click")
            ));
        }
        LockAction::Turn(by) => hand.clicks += by,
        LockAction::Commit => {
            let step = hand
                .pending()
                .ok_or("Turn the discs first, with Up or Down.")?;
            hand.play(lock, [step]);
        }
        LockAction::Hint => {
            if let Some(step) = hand.best_continuation(lock).first() {
                (hand.discs, hand.clicks) = (step.discs(), step.clicks());
            }
        }
        LockAction::Finish => {
            let made = hand.moves().len();
            hand.play(lock, hand.best_continuation(lock));
            state.lock.view = LockView::Yours;
            state.lock.replay.play_from(made);
        }
        LockAction::NextSolver | LockAction::Compare | LockAction::Watch | LockAction::TypePlan => {
        }
    }
    Ok(())
}
