//! How each event changes the state. Nothing here touches a file, a clock or the terminal.

mod app;
mod chain;
mod dialog;
mod files;
mod forms;
mod hand;
mod leaving;
mod lock;
mod mouse;
mod typing;

use crossterm::event::Event as Input;
use ratatui::layout::Rect;

pub use leaving::reopening_command;

use super::action::{Action, Effect, Event, Playback};
use super::keymap;
use super::solving::Solved;
use super::state::{LockView, State};
use super::theme::Role;
use crate::puzzle::Kind;

/// Why an action was not carried out, in words for the user.
type Refusal = String;
type Outcome = Result<Option<Effect>, Refusal>;

pub fn update(state: &mut State, event: Event) -> Vec<Effect> {
    let effect = react(state, event).unwrap_or_else(|refusal| {
        state.say(Role::Wrong, refusal);
        None
    });
    // Whatever changed, each half asks for the answer that it now needs.
    [effect, state.lock.ask(), state.chain.ask()]
        .into_iter()
        .flatten()
        .collect()
}

fn react(state: &mut State, event: Event) -> Outcome {
    match event {
        Event::Terminal(Input::Key(key)) => {
            if let Some(action) = keymap::action(state.context(), key) {
                state.notice = None;
                return act(state, action);
            }
        }
        Event::Terminal(Input::Paste(text)) => typing::paste(state, &text)?,
        Event::Terminal(Input::Mouse(event)) => mouse::react(state, event)?,
        Event::Terminal(Input::Resize(width, height)) => {
            state.screen = Rect::new(0, 0, width, height)
        }
        Event::Terminal(Input::FocusGained | Input::FocusLost) => {}
        Event::Tick(time) => {
            state.lock.replay.advance(time, state.lock.steps());
            state.chain.replay.advance(time, state.chain.answer.steps());
        }
        Event::Solved(Solved::Lock(ticket, answer)) => state.lock.receive(ticket, *answer),
        Event::Solved(Solved::Chain {
            ticket,
            answer,
            is_final,
        }) => state.chain.receive(ticket, answer, is_final),
        Event::Read(path, bytes) => files::opened(state, &path, bytes),
        Event::Written(path, result) => return Ok(files::written(state, path, result)),
    }
    Ok(None)
}

fn act(state: &mut State, action: Action) -> Outcome {
    if !matches!(action, Action::Edit(_)) {
        state.stop_typing();
    }
    match action {
        Action::App(action) => return app::act(state, action),
        Action::Dialog(action) => return Ok(dialog::act(state, action)),
        Action::Edit(request) => typing::edit(state, request),
        Action::Replay(playback) => replay(state, playback)?,
        Action::Lock(action) => lock::act(state, action)?,
        Action::Hand(action) => hand::act(state, action)?,
        Action::Chain(action) => chain::act(state, action)?,
    }
    Ok(None)
}

fn replay(state: &mut State, playback: Playback) -> Result<(), Refusal> {
    let half = state.focus.half();
    if half == Kind::Chain || state.lock.view != LockView::Yours {
        require_answers(state)?;
    }
    match half {
        Kind::Lock => state.lock.replay.control(playback, state.lock.steps()),
        Kind::Chain => {
            state
                .chain
                .replay
                .control(playback, state.chain.answer.steps());
            state.chain.camera.follow();
        }
    }
    Ok(())
}

fn require_answers(state: &State) -> Result<(), Refusal> {
    if state.answers_hidden {
        Err("The answers are hidden. Press a to reveal them.".to_owned())
    } else {
        Ok(())
    }
}

/// Refuses to act on a puzzle whose input is half typed.
fn require_complete(state: &State, half: Kind) -> Result<(), Refusal> {
    state.fault(half).map_or(Ok(()), |fault| {
        Err(format!(
            "Finish the {} first: {}.",
            half.name(),
            fault.message
        ))
    })
}

/// The one after `current`, going round.
fn next_of<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all
        .iter()
        .position(|&item| item == current)
        .map_or(0, |at| (at + 1) % all.len())]
}
