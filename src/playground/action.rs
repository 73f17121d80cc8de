//! What goes into `update`, and what it asks of the outside world.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use tui_input::InputRequest;

use super::solving::{Solved, Task};
use crate::puzzle::Kind;
use crate::text::Overwrite;

/// Everything that can happen to the playground.
#[derive(Debug)]
pub enum Event {
    Terminal(crossterm::event::Event),
    /// This much time has passed during an animation.
    Tick(Duration),
    Solved(Solved),
    Read(PathBuf, io::Result<Vec<u8>>),
    Written(PathBuf, io::Result<()>),
}

#[derive(Debug)]
pub enum Effect {
    /// Replaces any task for the same puzzle.
    Solve(Task),
    Cancel(Kind),
    File(FileRequest),
    CaptureMouse(bool),
    Repaint,
    Suspend,
    Quit {
        /// There was no chance to save, so a puzzle too long for a command is left in a temporary file.
        keep_copy: bool,
    },
}

#[derive(Debug)]
pub enum FileRequest {
    Read(PathBuf),
    Write(PathBuf, String, Overwrite),
}

/// What a key means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    App(App),
    Edit(InputRequest),
    Replay(Playback),
    Lock(LockAction),
    Hand(HandAction),
    Chain(ChainAction),
    Dialog(DialogAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum App {
    Pane(isize),
    Enter,
    Escape,
    Enlarge,
    Hide,
    Play,
    Page(isize),
    Gallery,
    Random,
    Rules,
    Save,
    Open,
    Export,
    Undo,
    Redo,
    Mouse,
    Help,
    Repaint,
    Suspend,
    /// Offers to save a puzzle that is too long for a command.
    Leave,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    Toggle,
    Step(isize),
    Start,
    End,
    Speed(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockAction {
    NextSolver,
    Compare,
    Watch,
    TypePlan,
}

/// Playing the lock by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandAction {
    Select(isize),
    Widen(isize),
    Width(usize),
    Turn(i8),
    Commit,
    Hint,
    Restart,
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainAction {
    NextLayout,
    Adopt,
    NextPanels,
    Fit,
    ZoomIn,
    ZoomOut,
    /// Rightward and downward.
    Pan(i64, i64),
    NextContact,
    TryAnswer,
    Picture,
    Select(isize),
    Lengthen(i32),
    Flip,
    Insert,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogAction {
    /// Down the list, the fields or the help.
    Move(isize),
    Page(isize),
    Accept,
    Decline,
    Close,
}
