//! Actions on the chain's view.

use super::{Refusal, files, forms, next_of, require_answers, require_complete};
use crate::chain::layout::Method;
use crate::chain::{Chain, MAX_LENGTH, Turn};
use crate::draw::Scale;
use crate::playground::action::ChainAction;
use crate::playground::layout::Drawing;
use crate::playground::state::{Panels, Side, State, Zoom};
use crate::playground::theme::Role;
use crate::puzzle::Kind;

pub fn act(state: &mut State, action: ChainAction) -> Result<(), Refusal> {
    let side = &mut state.chain;
    match action {
        ChainAction::NextLayout => {
            side.method = next_of(&Method::ALL, side.method);
            side.replay.finish();
            side.camera.follow();
        }
        ChainAction::Adopt => adopt(state)?,
        ChainAction::NextPanels => side.camera.panels = side.camera.panels.next(),
        ChainAction::Fit => {
            side.camera.zoom = if side.camera.zoom == Zoom::Fit {
                Zoom::Ascii
            } else {
                Zoom::Fit
            }
        }
        ChainAction::ZoomIn => zoom(state, true),
        ChainAction::ZoomOut => zoom(state, false),
        ChainAction::Pan(right, down) => pan(state, right, down),
        ChainAction::NextContact => next_contact(state)?,
        ChainAction::TryAnswer => {
            require_complete(state, Kind::Chain)?;
            forms::answer(state);
        }
        ChainAction::Picture => files::ask_for_picture(state)?,
        ChainAction::Select(by) => side.select(side.caret_edge().saturating_add_signed(by)),
        ChainAction::Lengthen(by) => edit(state, |lengths, _, edge| {
            let length = lengths[edge]
                .checked_add_signed(by)
                .filter(|length| (1..=MAX_LENGTH).contains(length));
            lengths[edge] = length.ok_or(if by < 0 {
                "An edge is at least 1 long."
            } else {
                "That is the longest edge there is."
            })?;
            Ok(edge)
        })?,
        ChainAction::Flip => edit(state, |_, turns, edge| {
            let turn = turns
                .get_mut(edge)
                .ok_or("The last edge has no turn after it.")?;
            *turn = turn.flipped();
            Ok(edge)
        })?,
        ChainAction::Insert => edit(state, |lengths, turns, edge| {
            lengths.insert(edge + 1, 1);
            turns.insert((edge + 1).min(turns.len()), Turn::Left);
            Ok(edge + 1)
        })?,
        ChainAction::Delete => edit(state, |lengths, turns, edge| {
            let last_turn = turns.len().checked_sub(1).ok_or("A chain needs an edge.")?;
            lengths.remove(edge);
            turns.remove(edge.min(last_turn));
            Ok(edge)
        })?,
    }
    Ok(())
}

/// Changes the chain at the selected edge. `change` returns the edge to select next.
fn edit(
    state: &mut State,
    change: impl FnOnce(&mut Vec<u32>, &mut Vec<Turn>, usize) -> Result<usize, &'static str>,
) -> Result<(), Refusal> {
    require_complete(state, Kind::Chain)?;
    let chain = &state.chain.written.chain;
    let (mut lengths, mut turns) = (chain.lengths().to_vec(), chain.turns().to_vec());
    let selected = change(&mut lengths, &mut turns, state.chain.caret_edge())?;
    let chain = Chain::new(lengths, turns).map_err(|error| error.to_string())?;
    state.remember();
    state.drop_borrowed_title();
    state.chain.set(&chain);
    state.chain.select(selected);
    Ok(())
}

fn adopt(state: &mut State) -> Result<(), Refusal> {
    require_complete(state, Kind::Chain)?;
    require_answers(state)?;
    if state.chain.is_awaited() {
        return Err("There is no result yet.".to_owned());
    }
    state.remember();
    state.drop_borrowed_title();
    state.chain.set(&state.chain.answer.result.chain.clone());
    state.say(
        Role::Plain,
        "The result is now the typed chain; u undoes that.",
    );
    Ok(())
}

fn zoom(state: &mut State, closer: bool) {
    let Some(drawing) = Drawing::of(state) else {
        return;
    };
    let Some(scale) = drawing
        .panels
        .iter()
        .map(|panel| panel.viewport.scale)
        .max()
    else {
        return;
    };
    // Past showing everything, farther out would only show less.
    let is_whole =
        drawing.panels.iter().all(|panel| panel.is_whole()) && scale >= Scale::OPEN_BRAILLE;
    match (closer, is_whole) {
        (true, _) => state.chain.camera.zoom = Zoom::Fixed(scale.closer()),
        (false, false) => state.chain.camera.zoom = Zoom::Fixed(scale.farther()),
        (false, true) => {}
    }
}

/// Moves each window by a quarter of its size.
fn pan(state: &mut State, right: i64, down: i64) {
    let mut panned = state.chain.camera.panned;
    for panel in Drawing::of(state)
        .iter()
        .flat_map(|drawing| &drawing.panels)
    {
        let quarter = |cells: u64| (cells as i64 / 4).max(1);
        let size = panel.viewport.size;
        panned[panel.side as usize] = Some(
            panel
                .viewport
                .moved_by(right * quarter(size.columns), down * quarter(size.rows)),
        );
    }
    state.chain.camera.panned = panned;
}

fn next_contact(state: &mut State) -> Result<(), Refusal> {
    let side = &mut state.chain;
    let contacts = &side.answer.typed.tangle.contacts;
    let next = side
        .camera
        .contact
        .map_or(0, |at| at + 1)
        .checked_rem(contacts.len())
        .ok_or("The chain is simple: nothing crosses.")?;
    let edge = contacts[next].edges[1];
    side.select(edge);
    side.replay.finish();
    side.camera.contact = Some(next);
    if side.camera.panels == Panels::Only(Side::Result) {
        side.camera.panels = Panels::Both;
    }
    Ok(())
}
