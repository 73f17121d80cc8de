//! The footer on the last row of the screen, which lists the most useful keys at this moment.

use ratatui::layout::Rect;
use ratatui::style::Styled;
use unicode_width::UnicodeWidthStr;

use crate::playground::app::dispatch::{self, CommandScope};
use crate::playground::app::{App, Painter, State};
use crate::playground::overlays::FooterItem;
use crate::playground::widgets::SplitRect;
use crate::playground::widgets::disc_window::DiscWindow;
use crate::playground::widgets::key::Key;
use crate::playground::widgets::painter::ScrollPositions;
use crate::playground::widgets::theme::{ACTIVE, LOST, PLAIN, SELECTED};
use crate::puzzle::PuzzleKind;

const IN_A_DIALOG: &[FooterItem] = &[("Ctrl-C", "Ctrl-C quit")];
const IN_AN_INPUT: &[FooterItem] = &[("?", "? help"), ("Ctrl-C", "Ctrl-C quit")];
const IN_A_VIEW: &[FooterItem] = &[(":", ": more"), ("?", "? help"), ("q", "q quit")];
const GAP: usize = 2;

/// Returns the footer's two lists of keys. The first list is for the current dialog, input or view.
/// The second is a fixed list of general keys, such as help and quit.
pub fn items(app: &App, scrolled: &ScrollPositions) -> (Vec<FooterItem>, &'static [FooterItem]) {
    let (mut items, general_keys) = match app.state.dialogs().last() {
        Some(dialog) => (dialog.footer(), IN_A_DIALOG),
        None if app.state.focus().is_input() => (commands(app), IN_AN_INPUT),
        None => (commands(app), IN_A_VIEW),
    };
    let hides_discs = scrolled.discs.as_ref().is_some_and(DiscWindow::hides_discs);
    if scrolled.does_pager_overflow {
        items.insert(1, ("Down", "↑↓ scroll"));
    } else if hides_discs && general_keys == IN_A_VIEW && app.state.half() == PuzzleKind::Lock {
        let arrows = items.partition_point(|(_, label)| !label.is_ascii());
        items.insert(arrows, ("Shift-Right", "Shift-←→ look"));
    }
    (items, general_keys)
}

/// Draws the footer. The general keys, such as help and quit, are always at the right end. The left
/// side has as many of the other keys as fit.
pub fn draw(painter: &mut Painter, mut row: Rect, app: &App) {
    let (items, general_keys) = items(app, &painter.scrolled);
    if let Some(mode) = mode(&app.state) {
        painter.word(&mut row, mode, SELECTED);
        // A digit edits the puzzle even during a replay. A click here could not say which digit.
        if !app.state.focus().is_input() && !app.state.page_rules().has_question() {
            painter.word(&mut row, " 0-9", ACTIVE);
            painter.word(&mut row, " edit ", PLAIN);
        }
    }
    row.cut_left(1);
    let right = row.cut_right(
        general_keys.iter().map(|(_, label)| label.width() + GAP).sum::<usize>() + 1 - GAP,
    );
    row.cut_right(GAP);
    if let Some(trouble) = app.state.autosaver.trouble.clone() {
        let place = painter.word(&mut row, "✗ not stored", LOST);
        painter.on_click(place, move |_| Err(trouble.clone()));
        row.cut_left(GAP);
    }
    draw_items(painter, row, &items);
    draw_items(painter, right, general_keys);
}

/// Returns the label of the current mode, EDIT or REPLAY, if one applies. On the Answer tab, the
/// arrow keys either edit the puzzle or step through the replay, so the footer says which.
fn mode(state: &State) -> Option<&'static str> {
    match state.focus().is_input() {
        _ if !state.dialogs().is_empty() || !state.page_rules().has_inputs => None,
        true => Some(" EDIT "),
        false => state.view().is_answer().then_some(" REPLAY "),
    }
}

fn draw_items(painter: &mut Painter, mut row: Rect, items: &[FooterItem]) {
    for &(key, label) in items {
        if label.width() > row.width.into() {
            continue;
        }
        let mut place = row.cut_left(label.width() + GAP);
        let (keys, action) = label.split_at(label.find(' ').unwrap_or(0));
        painter.on_click(place, move |app| app.press_named(key));
        painter.line(&mut place, [keys.set_style(ACTIVE), action.into()]);
    }
}

/// Returns a footer item for each command that has a footer label, and that would run if the user
/// pressed its key now.
fn commands(app: &App) -> Vec<FooterItem> {
    let mut items: Vec<FooterItem> = Vec::new();
    let mut taken = Vec::new();
    for binding in dispatch::active(&app.state) {
        let Some(key) = binding.command.first_key() else { continue };
        let works_in_inputs = binding.scope == CommandScope::Input
            || Key::named(key).is_some_and(Key::works_in_inputs);
        let is_typed = app.state.focus().is_input() && !works_in_inputs;
        if !is_typed && !taken.contains(&key) && binding.applies(app).is_ok() {
            taken.extend(binding.command.keys.split(' '));
            items.extend(binding.command.footer.map(|label| (key, label)));
        }
    }
    // Put the arrow keys first. Their labels are the only ones that are not ASCII.
    items.sort_by_key(|(_, label)| label.is_ascii());
    items
}
