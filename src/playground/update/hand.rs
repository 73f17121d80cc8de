//! Playing the lock by hand.

use super::Refusal;
use crate::playground::action::HandAction;
use crate::playground::state::{LockView, State};
use crate::text::count;

pub fn act(state: &mut State, action: HandAction) -> Result<(), Refusal> {
    let (hand, lock) = state.lock.play();
    let (first, width, rules) = (hand.discs.start, hand.discs.len(), lock.rules());
    match action {
        HandAction::Select(by) => hand.select(lock, first.saturating_add_signed(by), width),
        HandAction::Widen(by) => hand.select(lock, first, width.saturating_add_signed(by)),
        HandAction::Width(width) if width > rules.span().into() => {
            return Err(format!(
                "A move turns at most {}.",
                count(rules.span().into(), "disc")
            ));
        }
        HandAction::Width(width) => hand.select(lock, first, width),
        HandAction::Restart => drop(hand.undo(lock, usize::MAX)),
        _ if hand.verdict().remaining == 0 => {
            return Err("The lock is open. R restarts, and Esc ends play.".to_owned());
        }
        HandAction::Turn(by) if (hand.clicks + by).unsigned_abs() > rules.clicks() => {
            return Err(format!(
                "A move turns by at most {}. Enter commits it.",
                count(rules.clicks().into(), "click")
            ));
        }
        HandAction::Turn(by) => hand.clicks += by,
        HandAction::Commit => {
            let step = hand
                .pending()
                .ok_or("Turn the discs first, with Up or Down.")?;
            hand.play(lock, [step]);
        }
        HandAction::Hint => {
            if let Some(step) = hand.best_continuation(lock).first() {
                (hand.discs, hand.clicks) = (step.discs(), step.clicks());
            }
        }
        HandAction::Finish => {
            let made = hand.moves().len();
            hand.play(lock, hand.best_continuation(lock));
            state.lock.view = LockView::Yours;
            state.lock.replay.play_from(made);
        }
    }
    Ok(())
}
