//! Compares every screen with its snapshot.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::{HeadlessApp, small};
use crate::playground::widgets::svg;
use crate::playground::widgets::theme::*;
use crate::puzzle::generate::ChainShape;

/// The name of each screen, and the keys that lead to it from the opening screen.
pub const SCREENS: [(&str, &str); 27] = [
    ("draw", "Shift-Tab Esc d c Right Right Up Up Left Down Down Down"),
    ("opening", "End"),
    ("typed", "555 Tab 464 Tab 3L Space 2L Space 2L Space 3"),
    ("edited", "555 Tab 464 Tab 3L2L2L3 Shift-Tab Down Down Down"),
    ("half_typed", "555 Tab 4"),
    ("replay", "Esc Right Right Shift-Tab Esc Right Right Right Right"),
    ("hidden", "Esc a"),
    ("lock_play", "F2 2 Up Up Enter Right Down"),
    ("greedy", "Esc y x"),
    ("calls", "0000 Tab 4412 Esc b Right Right Right Right o o"),
    ("ranked", "Esc b Right Enter Down"),
    ("run", "Esc b Space End"),
    ("search", "Esc w Right Right Right"),
    ("search_done", "Esc w End"),
    ("chain_play", "Shift-Tab Esc p Right Down"),
    ("repair", "Shift-Tab Esc o o"),
    ("box", "Shift-Tab Esc y Right Right Right"),
    ("box_short", "Shift-Tab Esc y Right Right Right Down"),
    ("code", "Esc j"),
    ("dragon", "F3 End Enter"),
    ("gallery", "F3 Down Down Down Down"),
    ("course", "F5"),
    ("level", "F5 PageDown Enter Right Right Right Right"),
    ("rules", "Esc v Down Left"),
    ("bad_plan", "Ctrl-P type Space a Space plan Enter 1-4 Space 1 Enter"),
    ("palette", "Ctrl-P und"),
    ("help", "?"),
];

pub fn reached(keys: &str) -> HeadlessApp {
    let mut playground = small();
    for key in keys.split(' ') {
        playground.press(key).finish_work();
    }
    playground
}

#[test]
fn every_screen_at_80x24() {
    for (name, keys) in SCREENS {
        assert_snapshot!(name, reached(keys).text());
    }
}

#[test]
fn other_sizes() {
    assert_snapshot!("large", HeadlessApp::new(160, 48).text());
    assert_snapshot!(
        "projector",
        HeadlessApp::new(200, 55).paste("0482 6159").press("F2 z 2 Up").text()
    );
    assert_snapshot!("dense", small().paste("L*9999").press("Esc z").text());
    assert_snapshot!("narrow", HeadlessApp::new(50, 20).text());
    let chain = ChainShape::Random.generate(200, 1).unwrap().to_string();
    assert_snapshot!("compact_200", small().paste(&chain).press("Esc o z").text());
}

#[test]
fn the_hardest_plan_fits_whole_on_a_large_screen() {
    let text = HeadlessApp::new(160, 48)
        .paste(include_str!("../../../assets/gallery/hardest-100.toml"))
        .shows("120 moves")
        .text();
    assert_eq!(text.matches("[+").count() + text.matches("[-").count(), 120, "{text}");
}

#[test]
fn ascii_and_no_colour_hold_on_every_screen() {
    for (name, keys) in SCREENS {
        let mut playground = reached(keys);
        let questions = playground.text().matches('?').count();
        playground.app.theme = Theme { ascii: true, colour: false };
        let text = playground.text();
        // A character with no ASCII replacement would appear as an extra question mark.
        assert!(text.is_ascii() && text.matches('?').count() == questions, "{name}:\n{text}");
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
fn every_footer_offers_a_way_out_and_every_help_fits_one_screen() {
    for (name, keys) in SCREENS {
        let mut playground = reached(keys);
        assert!(playground.text().trim_end().ends_with("quit"), "{name}");
        if playground.state().dialogs().is_empty() {
            playground.press("?").shows("Help").lacks("▼ more");
        }
    }
}

/// Relative luminance, as the Web Content Accessibility Guidelines define it.
fn luminance(channels: [u8; 3]) -> f64 {
    let linear = channels.map(|channel| match f64::from(channel) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

#[test]
fn every_colour_reads_on_black_on_white_and_on_solarized() {
    let rgb = |colour| svg::rgb(colour).expect("no theme can change it");
    let terminals = [[0, 0, 0], [255, 255, 255], [0, 43, 54], [253, 246, 227]];
    for style in [FAINT, ACTIVE, RIGHT, WRONG, CHANGED, WON, LOST, NEARLY, BAR_UP, BAR_DOWN]
        .into_iter()
        .chain((0..RAMP.len()).map(|edge| edge_style(edge, RAMP.len())))
    {
        for ground in terminals {
            let [ink, ground] = [rgb(style.fg.unwrap()), style.bg.map_or(ground, rgb)]
                .map(|colour| luminance(colour) + 0.05);
            assert!(ink.max(ground) / ink.min(ground) >= 3.0, "{style:?}");
        }
    }
}
