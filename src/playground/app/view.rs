//! A view is one type in one file, with its commands, its model and its painters.

use std::any::Any;

use ratatui::layout::Rect;

use super::Painter;
use super::command::{Command, ViewCommand};
use super::query::NoAnswer;
use super::replay::Replay;
use super::state::State;
use crate::playground::widgets::Outcome;
use crate::playground::widgets::lengths_row::LengthsRow;
use crate::playground::work::{ViewId, ViewOptions};

/// It keeps only what the user has selected, and is made afresh whenever its puzzle changes.
pub trait View: Any {
    /// Where two have one key, the earlier is offered it first.
    fn commands() -> &'static [ViewCommand<Self>]
    where
        Self: Sized,
    {
        &[]
    }

    /// Makes its model, and paints it. On `Err`, the reason shows in the view's place.
    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer>;

    /// Called after every event while the view shows, so that it can follow the state.
    fn update(&mut self, _: &State) {}

    /// What goes below the chain's input.
    fn lengths(&self, _: &State) -> Option<LengthsRow> {
        None
    }

    /// If so, the inputs hide while they lack the focus, so that they are not taken for that puzzle.
    fn shows_another_puzzle(&self, _: &State) -> bool {
        false
    }

    fn replay(&self) -> Option<Replay> {
        None
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        None
    }

    /// Whether the user may run the replay and jump about in it, or must earn each step.
    fn can_seek(&self) -> bool {
        true
    }

    /// How long the replay is.
    fn steps(&self, _: &State) -> Result<usize, NoAnswer> {
        Ok(0)
    }

    /// The replay, once its length is known.
    fn replay_in(&self, state: &State) -> Result<Replay, NoAnswer> {
        Ok(*self.replay().ok_or(NO_REPLAY)?.with_length(self.steps(state)?))
    }

    fn replay_mut_in(&mut self, state: &State) -> Result<&mut Replay, NoAnswer> {
        let steps = self.steps(state)?;
        Ok(self.replay_mut().ok_or(NO_REPLAY)?.with_length(steps))
    }
}

const NO_REPLAY: &str = "This view has no replay.";

/// A view whose type is not known, so that its commands go by their indices.
pub trait AnyView: View {
    fn own_commands(&self) -> Vec<Command>;
    fn command_applies(&self, index: usize, state: &State) -> Outcome;
    fn run_command(&mut self, index: usize, state: &mut State) -> Outcome;
}

impl<V: View> AnyView for V {
    fn own_commands(&self) -> Vec<Command> {
        V::commands().iter().map(|own| own.command).collect()
    }

    fn command_applies(&self, index: usize, state: &State) -> Outcome {
        (V::commands()[index].applies)(self, state)
    }

    fn run_command(&mut self, index: usize, state: &mut State) -> Outcome {
        (V::commands()[index].run)(self, state)
    }
}

/// What the tabs, the palette and the help know of a view.
pub struct ViewInfo {
    pub id: ViewId,
    /// The keys that open it, separated by spaces.
    pub keys: &'static str,
    /// Why one would open it.
    pub about: &'static str,
    /// What `?` says of it.
    pub help: &'static str,
    /// They are offered a key after the view's own.
    pub shared_commands: &'static [&'static [Command]],
    pub new: fn(ViewOptions) -> Box<dyn AnyView>,
}
