//! The lock's Answer tab: a shortest plan, as bars.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::replayed::Replayed;
use super::{SHORT_GOAL, fewest, in_words, one_move, plans, play, stage};
use crate::lock::Move;
use crate::playground::app::{
    Command, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::board::Board;
use crate::playground::widgets::theme::{RIGHT, STRONG, WON};
use crate::playground::widgets::{Outcome, Sentence, unbroken};
use crate::playground::work::ViewId;
use crate::text::count;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::LOCK_ANSWER,
    keys: "",
    about: "see an optimal plan for the lock",
    help: "A disc's need is how far it must still turn, the short way round; = is none. \
           Each bar is one move, under the discs that it turns. Those under a disc add up to its need, \
           give or take a lap, in any order.",
    shared_commands: &[replay::COMMANDS, replay::UP_AND_DOWN, &[play::TYPE_A_PLAN]],
    new: || Box::new(BestPlan::default()),
};

const COMMANDS: &[ViewCommand<BestPlan>] = &[
    Command::new("make it later", "] Shift-Down", "swap the current move with the next")
        .acts(|view, state| view.shift(state, 1)),
    Command::new("make it earlier", "[ Shift-Up", "swap it with the one before")
        .acts(|view, state| view.shift(state, -1)),
];

#[derive(Default)]
struct BestPlan {
    /// A step is a move.
    replay: Replay,
    /// The plan in the user's own order.
    reordered: Option<Arc<[Move]>>,
}

struct Model {
    verdict: Sentence,
    caption: String,
    plan: Arc<[Move]>,
    replayed: Replayed,
    /// That of the shackle, from 0 to 1.
    openness: f64,
}

impl BestPlan {
    fn shift(&mut self, state: &mut State, by: isize) -> Outcome {
        let mut plan = self.model(state)?.plan.to_vec();
        let from = self.replay.current().unwrap_or(0);
        let to = from.checked_add_signed(by).filter(|&to| to < plan.len());
        let to = to.ok_or("That move can go no farther. The arrows choose another.")?;
        plan.swap(from, to);
        self.reordered = Some(plan.into());
        self.replay.go_to(to + 1)
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let lock = &state.lock().puzzle;
        let plans = plans(state)?;
        let plan = Arc::clone(self.reordered.as_ref().unwrap_or(&plans.best));
        let replay = self.replay_in(state)?;
        let moves = unbroken(count(plan.len(), "move"));
        let (verdict, caption) = match replay.current() {
            _ if plan.is_empty() => (
                Sentence::new(format!("{moves}, optimal"), RIGHT),
                "It is open already.".to_owned(),
            ),
            _ if replay.is_over() => (
                Sentence::new(format!("✓ Open in {moves}, optimal"), WON),
                state.brief().instruction("The Why tab proves it optimal."),
            ),
            current => (
                Sentence::new(format!("{moves}, optimal"), RIGHT),
                current.map_or(one_move(lock.rules()), |index| {
                    format!("Move {} turns {}.", index + 1, in_words(plan[index]))
                }),
            ),
        };
        Ok(Model {
            verdict,
            caption,
            openness: replay.finale().unwrap_or(replay.is_over().into()),
            replayed: Replayed::of(lock, &plan, replay),
            plan,
        })
    }
}

impl View for BestPlan {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        let goal = Sentence::plain(state.brief().instruction(SHORT_GOAL));
        match self.model(state) {
            Ok(Model { verdict, caption, plan, replayed, openness }) => {
                let bars = [replayed.bars("plan", &plan)];
                let board = Board { openness: Some(openness), ..replayed.board(&bars) };
                stage::paint(pen, area, state, &[goal, verdict], board, (&caption, 1));
            }
            // The lock itself gives nothing away, so it shows even without a plan.
            Err(reason) => {
                let lock = &state.lock().puzzle;
                let heading = [goal, Sentence::new(reason.to_string(), STRONG)];
                let board = Board { openness: Some(0.0), ..Board::of(lock, &[], 0..0) };
                stage::paint(pen, area, state, &heading, board, (&one_move(lock.rules()), 1));
            }
        }
        Ok(())
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        fewest(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn the_model_follows_the_replay() {
        let mut playground = small();
        let start = playground.paste("00 42").press("Esc").model(BestPlan::model).unwrap();
        assert_eq!(start.verdict.text, format!("{}, optimal", unbroken("2 moves")));
        assert_eq!(start.replayed.now.current(), [0, 0]);

        let end = playground.press("End").model(BestPlan::model).unwrap();
        assert!(end.replayed.now.is_open());
        assert_eq!((start.openness, end.openness), (0.0, 1.0));
    }

    #[test]
    fn the_moves_can_be_put_in_another_order_and_still_open_it() {
        let mut playground = small();
        let mut plan = playground
            .paste("0000 3521")
            .press("Esc")
            .model(BestPlan::model)
            .unwrap()
            .plan
            .to_vec();
        plan.rotate_left(1);
        let end = playground.press("] ] [ ] ]").model(BestPlan::model).unwrap();
        assert!(*end.plan == plan && end.replayed.now.is_open());
    }

    #[test]
    fn there_is_no_model_while_the_answers_are_hidden() {
        assert_eq!(small().press("Esc a").model(BestPlan::model).err(), Some(NoAnswer::Hidden));
    }
}
