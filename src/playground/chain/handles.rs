//! Keeping the chain's input and its picture in step.

use crate::chain::Chain;
use crate::playground::app::State;
use crate::playground::widgets::field::Field;
use crate::playground::work::{Pane, TypedChain};

pub fn caret_edge(state: &State) -> usize {
    let field = state.inputs.field(Pane::Chain);
    state.chain().starts.partition_point(|&start| start <= field.caret_byte()).saturating_sub(1)
}

pub fn put_caret(state: &mut State, edge: usize) {
    let TypedChain { text, starts, .. } = state.chain();
    let before = starts.get(edge).and_then(|&start| text.get(..start));
    let caret = before.map_or(0, |before| before.chars().count());
    state.inputs.field_mut(Pane::Chain).set_caret(caret);
}

pub fn retype(state: &mut State, chain: Chain, caret_edge: usize) {
    *state.chain_mut() = TypedChain::of(chain, state.chain().method, None);
    *state.inputs.field_mut(Pane::Chain) = Field::new(&state.chain().text);
    put_caret(state, caret_edge);
}
