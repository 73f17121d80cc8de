//! The player tries beginnings one at a time. Ways and Jobs each compare them in their own way.

use std::ops::Range;

use ratatui::layout::Rect;

use super::beginning::{Beginning, Detail, free_groups, played_turns};
use crate::playground::app::{Command, NoAnswer, Pen, State, View, ViewCommand};
use crate::playground::widgets::theme::PLAIN;
use crate::playground::widgets::{Cut, Outcome, Sentence, require};
use crate::puzzle::Exercise;

fn has_other_bars(state: &State) -> Outcome {
    require(state.lock().puzzle.discs() > 2, "There is only one bar to choose.")
}

pub trait Study: Default + 'static {
    const COMMANDS: &[ViewCommand<Trials<Self>>];
    const EXERCISE: Exercise;
    /// How many discs a beginning settles, where the lock has that many.
    const SETTLES: usize;
    const INSTRUCTION: &str;

    fn compare(trials: &Trials<Self>, state: &State) -> Result<Trial, NoAnswer>;
}

/// How the beginnings so far compare.
pub struct Trial {
    pub detail: Detail,
    pub verdict: Sentence,
    /// Below the verdict, in columns.
    pub record: Vec<String>,
    pub is_finished: bool,
}

pub struct Trials<S> {
    pub study: S,
    /// One for each free group.
    pub turns: Vec<u8>,
    /// The index of the turn that the keys change.
    pub chosen: usize,
    /// The turns of each beginning so far, the earliest first.
    pub tried: Vec<Vec<u8>>,
}

impl<S: Study> Trials<S> {
    pub const TURN_UP: ViewCommand<Self> =
        Command::new("turn up", "Up", "turn the chosen bar up a click")
            .footer("↑↓ turn")
            .acts(|trials, state| trials.turn(state, 1));
    pub const TURN_DOWN: ViewCommand<Self> =
        Command::new("turn down", "Down", "turn it down a click")
            .acts(|trials, state| trials.turn(state, -1));
    pub const NEXT_BAR: ViewCommand<Self> =
        Command::new("next bar", "Right", "choose the next bar")
            .footer("←→ other bar")
            .when(has_other_bars)
            .acts(|trials, state| trials.choose(state, 1));
    pub const BAR_BEFORE: ViewCommand<Self> =
        Command::new("bar before", "Left", "choose the bar before")
            .when(has_other_bars)
            .acts(|trials, state| trials.choose(state, -1));

    pub fn new() -> Self {
        Self { study: S::default(), turns: Vec::new(), chosen: S::SETTLES - 1, tried: Vec::new() }
    }

    pub fn settled(&self, state: &State) -> usize {
        S::SETTLES.min(state.lock().puzzle.discs())
    }

    pub fn beginning(&self, state: &State, turns: &[u8]) -> Beginning {
        Beginning::of(&state.lock().puzzle, self.settled(state), turns)
    }

    pub fn chosen_group(&self, state: &State) -> Option<Range<usize>> {
        free_groups(&state.lock().puzzle, self.settled(state)).get(self.chosen).cloned()
    }

    /// The first beginning has the turns that were played by hand.
    fn begin(&mut self, state: &State) {
        if self.tried.is_empty() {
            self.turns = played_turns(state, self.settled(state));
            self.chosen = self.chosen.min(self.turns.len().saturating_sub(1));
            self.tried.push(self.turns.clone());
        }
    }

    fn choose(&mut self, state: &mut State, by: isize) -> Outcome {
        self.begin(state);
        let bars = self.turns.len().max(1);
        self.chosen = (self.chosen + bars).saturating_add_signed(by) % bars;
        Ok(())
    }

    fn turn(&mut self, state: &mut State, by: i8) -> Outcome {
        let lock = &state.lock().puzzle;
        self.begin(state);
        let turn = self
            .turns
            .get_mut(self.chosen)
            .ok_or("No group can turn here, so there is only this way.")?;
        *turn = lock.rules().turned(*turn, by);
        if !self.tried.contains(&self.turns) {
            self.tried.push(self.turns.clone());
        }
        self.check(state)
    }

    pub fn check(&mut self, state: &mut State) -> Outcome {
        if self.model(state)?.1.is_finished {
            state.desk.finish(S::EXERCISE);
        }
        Ok(())
    }

    pub fn model(&mut self, state: &State) -> Result<(Beginning, Trial), NoAnswer> {
        self.begin(state);
        Ok((self.beginning(state, &self.turns), S::compare(self, state)?))
    }
}

impl<S: Study> View for Trials<S> {
    fn commands() -> &'static [ViewCommand<Self>] {
        S::COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let (beginning, model) = self.model(state)?;
        pen.say_centred(&mut area, &state.brief().instruction(S::INSTRUCTION), PLAIN);
        area.skip_row_if_over(14);
        let detail = if state.brief().awaits_prediction() { Detail::Bars } else { model.detail };
        let for_record = area.clone().cut_bottom(if area.height > 24 { 6 } else { 4 });
        let board = Rect { height: area.height - for_record.height, ..area };
        area = beginning.paint(pen, board, self.chosen_group(state).as_ref(), detail);
        area.height += for_record.height;
        if detail != Detail::Bars {
            area.skip_row_if_over(5);
            pen.say_centred(&mut area, &model.verdict.text, model.verdict.style);
            area.skip_row_if_over(3);
            for line in &model.record {
                pen.line_centred(&mut area, vec![line.into()]);
            }
        }
        Ok(())
    }
}
