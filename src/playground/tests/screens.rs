//! Every screen, against its snapshot.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::style::Color;

use super::{Offline, small};
use crate::playground::state::Context;
use crate::puzzle::generate::ChainShape;

/// A name, and the keys that lead to it from the opening screen.
const SCREENS: [(&str, &str); 19] = [
    ("opening", "End"),
    ("half_typed", "555 Tab 4"),
    (
        "replay",
        "Esc Right Right Tab Tab Home Right Right Right Right",
    ),
    ("hidden", "Esc a"),
    ("compare", "Esc c"),
    ("search", "Esc w Home Right Right Right"),
    ("search_done", "Esc w End"),
    ("lock_by_hand", "F2 2 Up Up Enter Right Down"),
    ("chain_by_hand", "Shift-Tab p Right Down"),
    ("repair", "Shift-Tab l l"),
    ("fitted", "F3 End Enter f"),
    (
        "long_lock",
        "F3 Down Down Down Down Down Down Down Enter End Left",
    ),
    ("gallery_lock", "F3 Down Down Down Down"),
    ("gallery_chain", "F3 End"),
    ("rules", "Esc r Down Left"),
    ("save", "Ctrl-S"),
    ("bad_plan", "Esc t 1-4 Space 1 Enter"),
    ("help", "?"),
    ("help_end", "? End"),
];

#[test]
fn every_screen_at_80x24() {
    for (name, keys) in SCREENS {
        assert_snapshot!(name, small().press(keys).finish_work().text());
    }
}

#[test]
fn other_sizes() {
    assert_snapshot!("large", Offline::new(160, 48).text());
    assert_snapshot!("narrow", Offline::new(50, 20).text());
}

#[test]
fn a_compact_chain_of_200_edges_shows_whole_with_gaps() {
    let mut playground = small();
    playground
        .paste(&ChainShape::Random.generate(200, 1).unwrap().to_string())
        .press("Shift-Tab l z f")
        .finish_work();
    let drawing = crate::playground::layout::Drawing::of(&playground.state).unwrap();
    assert!(
        drawing.panels[1].is_whole()
            && drawing.panels[1].viewport.scale <= crate::draw::Scale::OPEN_BRAILLE
    );
    assert_snapshot!("compact_200", playground.text());
}

#[test]
fn ascii_and_no_colour_hold_on_every_screen() {
    for (name, keys) in SCREENS {
        let mut playground = small();
        (playground.state.theme.ascii, playground.state.theme.colour) = (true, false);
        playground.press(keys).wait(Duration::from_millis(500));
        let text = playground.text();
        assert!(text.is_ascii(), "{name}:\n{text}");
        // A glyph with no stand-in would show as one more question mark.
        playground.state.theme.ascii = false;
        assert_eq!(
            text.matches('?').count(),
            playground.text().matches('?').count(),
            "{name}:\n{text}"
        );
        assert!(
            playground
                .frame()
                .0
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
            "{name}"
        );
    }
}

#[test]
fn every_footer_offers_a_way_to_help_and_a_way_out() {
    for (name, keys) in SCREENS {
        let mut playground = small();
        let text = playground.press(keys).text();
        let footer = text.lines().last().unwrap();
        assert!(
            footer.ends_with("quit")
                && (footer.contains("help") || playground.state.context() == Context::Help),
            "{name}: {footer}"
        );
    }
}
