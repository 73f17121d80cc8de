//! Draws the list of every choice of one call of `best`, sorted by the total number of moves.

use ratatui::layout::Rect;

use super::CallsView;
use super::call::TURNS;
use super::execution::Execution;
use crate::draw::bars::signed;
use crate::playground::app::Painter;
use crate::playground::widgets::SplitRect;
use crate::playground::widgets::theme::{PLAIN, SELECTED, STRONG};
use crate::text::{count, joined, window};

pub fn paint(painter: &mut Painter, mut area: Rect, execution: &Execution) {
    let lock = &execution.lock;
    let (ranked, selected) = execution.ranking();
    let least = ranked[0].0.moves + ranked[0].1;
    let title = format!(
        "{} = {least}, the smallest total of its {}.",
        execution.choosing().call.name(lock),
        count(ranked.len(), "choice")
    );
    painter.caption(&mut area, &title, STRONG);
    for row in window(ranked.len(), area.height.into(), selected) {
        let (choice, rest) = &ranked[row];
        let turns = choice.turns[1..].to_vec();
        let names = TURNS
            .iter()
            .zip(&turns)
            .map(|(name, &turn)| format!("{name} = {:>2}   ", signed(lock, turn, "0")));
        let total = choice.moves + rest;
        let verdict = if total == least {
            "smallest".to_owned()
        } else {
            format!("{} too many", total - least)
        };
        let (mark, style) = if selected == row { ('>', SELECTED) } else { (' ', PLAIN) };
        let line = format!(
            "{mark} {}moves + rest = {} + {rest} = {total}  {verdict}",
            joined(names, ""),
            choice.moves
        );
        let place = painter.put(area.cut_top(1), 0, 0, &line, style);
        painter.on_click(place, move |app| {
            app.with(|view: &mut CallsView, state| view.choose(state, turns.clone()))
        });
    }
}
