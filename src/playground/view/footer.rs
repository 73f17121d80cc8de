//! The keys that work here, the most useful first, as far as there is room.

use ratatui::layout::Rect;

use super::pen::{Pen, Run, run, width};
use crate::playground::action::{Action, App, DialogAction, LockAction, Playback};
use crate::playground::keymap::{Binding, PINNED, UNLISTED, bindings};
use crate::playground::state::{Context, Dialog, LockView, Pane, State};
use crate::playground::theme::Role;

pub fn draw(pen: &mut Pen, state: &State, area: Rect) {
    let mut offered: Vec<_> = bindings(state.context())
        .filter(|binding| binding.rank != UNLISTED && is_of_use(state, binding))
        .collect();
    offered.sort_by_key(|binding| rank(state, binding));
    let (pinned, others) =
        offered.split_at(offered.partition_point(|binding| binding.rank == PINNED));
    let pinned_as = |hint: &str| {
        pinned
            .iter()
            .find(|binding| binding.hint == hint)
            .map(|binding| item(state, binding))
    };
    let help = pinned_as("help").filter(|_| state.context() != Context::Help);
    let last: Vec<_> = help
        .into_iter()
        .chain(pinned_as("quit"))
        .flatten()
        .collect();

    let fits = |runs: &[Run], more: usize| width(runs) + more <= usize::from(area.width) + 1;
    let mut rows: Vec<Vec<Run>> = vec![Vec::new()];
    for item in others.iter().map(|binding| item(state, binding)) {
        let is_last_row = rows.len() >= area.height.into();
        match rows.last_mut() {
            Some(row)
                if fits(
                    row,
                    width(&item) + if is_last_row { width(&last) } else { 0 },
                ) =>
            {
                row.extend(item)
            }
            _ if is_last_row => break,
            _ => rows.push(item),
        }
    }
    let has_spare_row = rows.len() < area.height.into();
    match rows.last_mut() {
        Some(row) if fits(row, width(&last)) || !has_spare_row => row.extend(last),
        _ => rows.push(last),
    }
    for (index, mut row) in rows.into_iter().enumerate() {
        // The last item's trailing space needs no room.
        row.pop();
        pen.line(area, index, row);
    }
}

/// Leaves out keys that would only be refused, or do nothing.
fn is_of_use(state: &State, binding: &Binding) -> bool {
    match (binding.keys[0].1, &state.dialog) {
        (Action::Replay(_), _)
            if state.focus == Pane::Plan && state.lock.view == LockView::Yours =>
        {
            true
        }
        (Action::Replay(_) | Action::Lock(LockAction::Compare | LockAction::Watch), _) => {
            !state.answers_hidden
        }
        (Action::Dialog(DialogAction::Move(_)), Some(Dialog::Form(form))) => {
            form.rows.len() > 1 || state.help.is_some()
        }
        _ => true,
    }
}

/// The table's rank, unless the moment makes a key more useful than usual.
fn rank(state: &State, binding: &Binding) -> u8 {
    let is_urgent = match binding.keys[0].1 {
        Action::App(App::Pane(_)) => state.context() == Context::Input,
        Action::App(App::Enlarge) => {
            state.enlarged && matches!(state.context(), Context::Plan | Context::Drawing)
        }
        Action::App(App::Hide) => {
            state.answers_hidden && matches!(state.context(), Context::Plan | Context::Drawing)
        }
        _ => false,
    };
    if is_urgent {
        binding
            .rank
            .min(1 + u8::from(state.context() != Context::Input))
    } else {
        binding.rank
    }
}

fn item(state: &State, binding: &Binding) -> Vec<Run> {
    let mut name = binding
        .name()
        .replace("1/2/3/4", &format!("1-{}", state.lock.rules.span()));
    if !state.theme.ascii {
        name = name.replace("Left/Right", "←→").replace("Up/Down", "↑↓");
    }
    let replay = if state.focus == Pane::Plan {
        state.lock.replay
    } else {
        state.chain.replay
    };
    let hint = match binding.keys[0].1 {
        Action::Replay(Playback::Toggle) if replay.is_playing() => "pause",
        Action::App(App::Enlarge) if state.enlarged => "both",
        Action::App(App::Hide) => {
            if state.answers_hidden {
                "reveal"
            } else {
                "hide"
            }
        }
        Action::App(App::Enter) if matches!(state.focus, Pane::Target | Pane::Chain) => "replay",
        Action::App(App::Pane(_)) if state.context() != Context::Input => "pane",
        _ => binding.hint,
    };
    vec![
        run(format!(" {name}"), Role::Active),
        run(format!(" {hint}"), Role::Plain),
        run(" ", Role::Plain),
    ]
}
