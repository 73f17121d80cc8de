//! Draws the tabs of one half of the screen. If the open tab has several views, a smaller tab for
//! each view is drawn beside the main tabs.

use ratatui::layout::Rect;

use crate::playground::app::{Painter, State};
use crate::playground::widgets::SplitRect;
use crate::playground::widgets::theme::{FAINT, PLAIN, SELECTED, STRONG};
use crate::playground::work::{Pane, ViewId};
use crate::puzzle::{PuzzleKind, Tab};
use crate::text::capitalised;

/// The clickable label of one tab, and the view that it opens.
struct TabLabel {
    name: &'static str,
    opens: ViewId,
    is_open: bool,
}

/// Draws the tabs at the top of `area`, and removes the rows that they use from `area`. They take
/// one row, or two if the smaller tabs do not fit beside the main tabs.
pub fn draw(painter: &mut Painter, area: &mut Rect, state: &State, half: PuzzleKind) {
    let shown = state.workspace.place().shown[half];
    let tabs = Tab::ALL.into_iter().filter(|&tab| state.page_rules().show.has_tab(tab));
    let tabs = tabs.map(|tab| {
        let opens = ViewId::first_on(tab, half);
        let is_open = if opens.name == tab.name() { shown == opens } else { shown.tab == tab };
        TabLabel { name: tab.name(), opens, is_open }
    });
    let mut row = area.cut_top(1);
    painter.put(row, 0, 0, &"─".repeat(row.width.into()), FAINT);
    draw_labels(painter, &mut row, state, tabs);
    row.cut_left(2);

    let smaller = smaller_tabs(shown);
    if smaller.iter().map(|label| label.name.len() + 2).sum::<usize>() > row.width.into() {
        row = area.cut_top(1);
    }
    draw_labels(painter, &mut row, state, smaller);
}

/// Returns the labels of the smaller tabs, one for each view on the same tab as `shown`. A view
/// gets no label if it has the same name as its tab, or if it is the only view on its tab.
fn smaller_tabs(shown: ViewId) -> Vec<TabLabel> {
    let views: Vec<_> = ViewId::all_in(shown.half).filter(|view| view.tab == shown.tab).collect();
    let named = views.iter().filter(|view| view.name != shown.tab.name() && views.len() > 1);
    named.map(|&view| TabLabel { name: view.name, opens: view, is_open: shown == view }).collect()
}

fn draw_labels(
    painter: &mut Painter,
    row: &mut Rect,
    state: &State,
    labels: impl IntoIterator<Item = TabLabel>,
) {
    for TabLabel { name, opens, is_open } in labels {
        let name = capitalised(name);
        let place = if is_open {
            let has_focus = state.focus() == Pane::view_of(opens.half);
            painter.word(row, &format!("[{name}]"), if has_focus { SELECTED } else { STRONG })
        } else {
            painter.word(row, &format!(" {name} "), PLAIN)
        };
        painter.on_click(place, move |app| app.state.workspace.show(opens));
    }
}
