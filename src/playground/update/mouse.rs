//! Clicks, drags and the wheel. Each does what some key does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::{Refusal, chain, dialog, hand, replay};
use crate::chain::geometry::Point;
use crate::playground::action::{ChainAction, DialogAction, HandAction, Playback};
use crate::playground::layout::{Dials, Drawing, Screen, inside};
use crate::playground::state::{Context, Drag, LockView, Pane, Side, State};

pub fn react(state: &mut State, event: MouseEvent) -> Result<(), Refusal> {
    let at = Position::new(event.column, event.row);
    let wheel = match event.kind {
        MouseEventKind::ScrollUp => Some(1),
        MouseEventKind::ScrollDown => Some(-1),
        _ => None,
    };
    if !Context::PANES.contains(&state.context()) {
        if let (Some(up), Context::Help | Context::Gallery) = (wheel, state.context()) {
            dialog::act(state, DialogAction::Move(isize::from(-up)));
        }
        return Ok(());
    }
    let screen = Screen::of(state);
    let pane = Pane::ALL
        .into_iter()
        .find(|&pane| screen.pane(pane).is_some_and(|area| area.contains(at)));
    let is_playing = state.lock.view == LockView::Hand;
    let outcome = match (event.kind, wheel, pane) {
        (MouseEventKind::Drag(MouseButton::Left), ..) => {
            drag(state, at);
            return Ok(());
        }
        (MouseEventKind::Up(_), ..) => {
            state.drag = None;
            return Ok(());
        }
        (MouseEventKind::Down(MouseButton::Left), _, Some(pane)) => {
            press(state, &screen, pane, at);
            Ok(())
        }
        (MouseEventKind::Down(MouseButton::Right), _, Some(Pane::Plan)) if is_playing => {
            hand::act(state, HandAction::Commit)
        }
        (_, Some(up), Some(Pane::Plan)) if is_playing => hand::act(state, HandAction::Turn(up)),
        (_, Some(up), Some(Pane::Plan)) => {
            state.focus = Pane::Plan;
            replay(state, Playback::Step(isize::from(-up)))
        }
        (_, Some(up), Some(Pane::Drawing)) if state.chain.by_hand => {
            chain::act(state, ChainAction::Lengthen(up.into()))
        }
        (_, Some(up), Some(Pane::Drawing)) => chain::act(
            state,
            if up > 0 {
                ChainAction::ZoomIn
            } else {
                ChainAction::ZoomOut
            },
        ),
        _ => return Ok(()),
    };
    state.notice = None;
    state.stop_typing();
    outcome
}

fn press(state: &mut State, screen: &Screen, pane: Pane, at: Position) {
    match pane {
        Pane::Plan if state.lock.view == LockView::Hand => {
            if let Some(dials) = Dials::of(state).filter(|dials| dials.area.contains(at)) {
                let disc = dials.disc_at(at.x);
                state.drag = Some(Drag::Discs {
                    anchor: disc,
                    first_shown: dials.discs.start,
                });
                let (hand, lock) = state.lock.play();
                hand.select(lock, disc, 1);
            }
        }
        Pane::Plan => {}
        Pane::Drawing => press_drawing(state, at),
        input => {
            let area = screen.pane(input).map(inside).unwrap_or_default();
            if let Some(field) = state.field_mut(input) {
                let shown = field.window(area.width.into());
                let caret = shown
                    .get(usize::from(at.x.saturating_sub(area.x)))
                    .map(|&(index, _)| index);
                field.edit(caret.map_or(InputRequest::GoToEnd, InputRequest::SetCursor));
            }
        }
    }
    state.focus = pane;
}

fn press_drawing(state: &mut State, at: Position) {
    let Some(drawing) = Drawing::of(state) else {
        return;
    };
    let Some(panel) = drawing.panels.iter().find(|panel| panel.area.contains(at)) else {
        return;
    };
    let (side, viewport) = (panel.side, panel.viewport);
    let edge = viewport.edge_near(
        &panel.figure,
        (at.x - panel.area.x).into(),
        (at.y - panel.area.y).into(),
    );
    state.drag = Some(Drag::Drawing {
        side,
        from: Point {
            x: at.x.into(),
            y: at.y.into(),
        },
        viewport,
    });
    if let Some(edge) = edge.filter(|_| state.chain.by_hand) {
        state.chain.select(edge);
        // The edge is in view already, and should not jump away from under the pointer.
        state.chain.camera.panned[Side::Typed as usize] = Some(viewport.moved_by(0, 0));
    }
}

fn drag(state: &mut State, at: Position) {
    match state.drag {
        Some(Drag::Discs { anchor, .. }) if state.lock.view == LockView::Hand => {
            if let Some(dials) = Dials::of(state) {
                let (hand, lock) = state.lock.play();
                let reach = usize::from(lock.rules().span()) - 1;
                let end = dials
                    .disc_at(at.x)
                    .clamp(anchor.saturating_sub(reach), anchor + reach);
                hand.select(lock, anchor.min(end), anchor.abs_diff(end) + 1);
            }
        }
        Some(Drag::Drawing {
            side,
            from,
            viewport,
        }) => {
            state.chain.camera.panned[side as usize] =
                Some(viewport.moved_by(from.x - i64::from(at.x), from.y - i64::from(at.y)));
        }
        _ => {}
    }
}
