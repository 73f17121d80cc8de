//! Actions on the lock's view.

use super::{Refusal, forms, next_of, require_answers, require_complete};
use crate::lock::solver::Solver;
use crate::playground::action::LockAction;
use crate::playground::state::{LockView, State};
use crate::puzzle::Kind;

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
