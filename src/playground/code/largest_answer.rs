//! Replays the program's own answer for a chain of the largest allowed size. The Code tab shows
//! this after the program has passed a coding exercise for the chain.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::draw::{Picture, TracedChain};
use crate::judge::{CancelCheck, JudgedRun, Problem, Runner, TestCase};
use crate::playground::app::{Painter, Replay, State};
use crate::playground::chain::{TitledPicture, replayed, show_picture};
use crate::playground::widgets::StyledText;
use crate::playground::widgets::theme::STRONG;
use crate::text::with_commas;

/// A chain of the largest allowed size, and the same chain with the lengths that a program printed.
pub struct LargestAnswer {
    given: Arc<TracedChain>,
    pub answer: Arc<TracedChain>,
}

impl LargestAnswer {
    /// Runs `program` on a chain of the largest allowed size, and returns its answer. Returns
    /// `None` if the program could not be run or its answer is wrong.
    pub fn by(program: &dyn Runner, problem: &Problem, cancelled: CancelCheck) -> Option<Self> {
        let given = problem.shape.unwrap_or_default().generate(*problem.sizes.end(), 1).ok()?;
        let trial =
            JudgedRun::run(program, problem, TestCase::Chain(given.clone()), cancelled).ok()?;
        let answer = trial.printed_chain()?;
        if trial.failure.is_some() {
            return None;
        }
        Some(Self {
            given: Arc::new(TracedChain::new(given)),
            answer: Arc::new(TracedChain::of_simple(answer)),
        })
    }

    pub fn paint(&self, painter: &mut Painter, mut area: Rect, state: &State, replay: &Replay) {
        let title = StyledText::plain(format!(
            "your answer for {} edges",
            with_commas(self.answer.chain.edges())
        ));
        let finished = TitledPicture { title, picture: Picture::of(Arc::clone(&self.answer)) };
        let TitledPicture { title, picture } = replayed(&self.given, finished, replay, None);
        let heading = if replay.is_over() { "" } else { "The input becomes your answer.  " };
        painter.band(&mut area, &format!("{heading}{}", title.text), STRONG);
        show_picture(painter, area, state, picture);
    }
}
