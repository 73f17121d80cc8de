//! The lock's Answer tab: a shortest plan, as bars.

use super::replayed::Replayed;
use super::{Plans, SHORT_GOAL, fewest, in_words, one_move, plans, play, stage};
use crate::playground::app::prelude::*;
use crate::playground::app::replay;
use crate::playground::widgets::board::Board;

pub static VIEW: ViewInfo = ViewInfo {
    name: "answer",
    half: Kind::Lock,
    tab: Tab::Answer,
    listing: Listing::Listed,
    keys: "",
    about: "see an optimal plan for the lock",
    help: "A disc's need is how far it must still turn, the short way round; = is none. \
           Each bar is one move, under the discs that it turns. Those under a disc add up to its need, \
           give or take a lap, in any order.",
    shared_commands: &[replay::COMMANDS, replay::UP_AND_DOWN, &[play::TYPE_A_PLAN]],
    new: || Box::new(BestPlan::default()),
};

#[derive(Default)]
struct BestPlan {
    /// A step is a move.
    replay: Replay,
}

struct Model {
    verdict: Sentence,
    caption: String,
    plans: Arc<Plans>,
    replayed: Replayed,
    /// That of the shackle, from 0 to 1.
    openness: f64,
}

impl BestPlan {
    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let lock = &state.lock().puzzle;
        let plans = plans(state)?;
        let replay = self.replay_in(state)?;
        let moves = unbroken(count(plans.best.len(), "move"));
        let (verdict, caption) = match replay.current() {
            _ if plans.best.is_empty() => (
                Sentence::new(format!("{moves}, optimal"), RIGHT),
                "It is open already.".to_owned(),
            ),
            _ if replay.is_over() => (
                Sentence::new(format!("✓ Open in {moves}, optimal"), WON),
                state.framing().instruction("The Why tab proves it optimal."),
            ),
            current => (
                Sentence::new(format!("{moves}, optimal"), RIGHT),
                current.map_or(one_move(lock.rules()), |index| {
                    format!("Move {} turns {}.", index + 1, in_words(plans.best[index]))
                }),
            ),
        };
        Ok(Model {
            verdict,
            caption,
            openness: replay.finale().unwrap_or(replay.is_over().into()),
            replayed: Replayed::of(lock, &plans.best, replay),
            plans,
        })
    }
}

impl View for BestPlan {
    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        let goal = Sentence::plain(state.framing().instruction(SHORT_GOAL));
        match self.model(state) {
            Ok(Model { verdict, caption, plans, replayed, openness }) => {
                let bars = [replayed.bars("plan", &plans.best)];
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
    fn there_is_no_model_while_the_answers_are_hidden() {
        assert_eq!(small().press("Esc a").model(BestPlan::model).err(), Some(NoAnswer::Hidden));
    }
}
