//! Actions that belong to neither puzzle: focus, modes, undo and leaving.

use super::{Outcome, Refusal, files, forms, leaving, require_complete};
use crate::playground::action::{App, Effect};
use crate::playground::state::{Dialog, LockView, Pane, State};
use crate::playground::theme::Role;
use crate::puzzle::{Kind, gallery};

pub fn act(state: &mut State, action: App) -> Outcome {
    let half = state.focus.half();
    match action {
        App::Pane(by) => state.focus = state.focus.shifted(by),
        App::Enter => enter(state),
        App::Escape => escape(state),
        App::Enlarge => state.enlarged = !state.enlarged,
        App::Hide => hide(state),
        App::Play => play(state, half)?,
        App::Page(by) => turn_page(state, by)?,
        App::Gallery => {
            state.dialog = Some(Dialog::Gallery {
                entries: gallery::entries().collect(),
                at: 0,
            })
        }
        App::Random => forms::random(state, half),
        App::Rules => forms::rules(state),
        App::Save => files::ask_to_save(state, false),
        App::Open => files::ask_to_open(state),
        App::Export => files::ask_to_export(state, half)?,
        App::Undo if is_playing_the_lock(state) => take_back(state)
            .then_some(())
            .ok_or("No move to take back. After Esc, u undoes other changes.")?,
        App::Undo => state.undo().then_some(()).ok_or("Nothing to undo.")?,
        App::Redo if is_playing_the_lock(state) => {
            play_again(state).then_some(()).ok_or("Nothing to redo.")?
        }
        App::Redo => state.redo().then_some(()).ok_or("Nothing to redo.")?,
        App::Help => state.help = state.help.xor(Some(0)),
        App::Mouse => {
            state.mouse_captured = !state.mouse_captured;
            state.say(
                Role::Plain,
                if state.mouse_captured {
                    "The mouse is on."
                } else {
                    "The mouse is off, so you can select and copy text."
                },
            );
            return Ok(Some(Effect::CaptureMouse(state.mouse_captured)));
        }
        App::Repaint => return Ok(Some(Effect::Repaint)),
        App::Suspend => return Ok(Some(Effect::Suspend)),
        App::Leave => return Ok(leaving::leave(state)),
        App::Quit => return Ok(Some(Effect::Quit { keep_copy: true })),
    }
    Ok(None)
}

fn enter(state: &mut State) {
    let can_replay = !state.answers_hidden && state.fault(state.focus.half()).is_none();
    match state.focus {
        Pane::Target if can_replay && state.lock.view != LockView::Hand => {
            state.lock.replay.play_from(0)
        }
        Pane::Chain if can_replay && !state.chain.by_hand => state.chain.replay.play_from(0),
        _ => {}
    }
    let is_view = matches!(state.focus, Pane::Plan | Pane::Drawing);
    state.focus = state.focus.shifted(if is_view { -1 } else { 1 });
}

fn escape(state: &mut State) {
    match state.focus {
        Pane::Plan => {
            state.lock.view = LockView::Plan;
            state.lock.replay.pause_at(0);
        }
        Pane::Drawing => state.chain.by_hand = false,
        input => state.focus = Pane::view_of(input.half()),
    }
}

fn hide(state: &mut State) {
    state.answers_hidden = !state.answers_hidden;
    state.lock.replay.pause_at(0);
    state.chain.replay.finish();
    if matches!(state.lock.view, LockView::Compare | LockView::Search) {
        state.lock.view = LockView::Plan;
    }
}

fn play(state: &mut State, half: Kind) -> Result<(), Refusal> {
    require_complete(state, half)?;
    state.focus = Pane::view_of(half);
    match half {
        Kind::Lock => {
            state.lock.play();
            state.lock.view = LockView::Hand;
            state.lock.replay.pause_at(0);
        }
        Kind::Chain => {
            state.chain.by_hand = true;
            state.chain.replay.finish();
            state.chain.select(0);
        }
    }
    Ok(())
}

fn turn_page(state: &mut State, by: isize) -> Result<(), Refusal> {
    match state.lesson.place() {
        None => Err(
            "There is only this page. Several files on the command line make a lesson.".to_owned(),
        ),
        Some(_) if state.turn_page(by) => Ok(()),
        Some(_) => Err(format!(
            "This is the {} page.",
            if by < 0 { "first" } else { "last" }
        )),
    }
}

/// On the lock by hand, undo and redo are of moves.
fn is_playing_the_lock(state: &State) -> bool {
    state.focus == Pane::Plan && state.lock.view == LockView::Hand
}

fn take_back(state: &mut State) -> bool {
    let (hand, lock) = state.lock.play();
    std::mem::take(&mut hand.clicks) != 0 || hand.undo(lock, 1)
}

fn play_again(state: &mut State) -> bool {
    let (hand, lock) = state.lock.play();
    hand.redo(lock)
}
