//! What the chain's picture promises, on the screen itself.

use std::time::Duration;

use proptest::prelude::*;

use super::{HeadlessApp, small};
use crate::puzzle::generate::ChainShape;
use crate::seeded::repeatable;

pub fn has_braille(text: &str) -> bool {
    text.contains(|glyph| ('\u{2800}'..='\u{28ff}').contains(&glyph))
}

proptest! {
    #![proptest_config(repeatable(6))]

    #[test]
    fn every_view_draws_24_edges_in_ascii_at_80x24_and_44_at_120x36(seed: u64, is_long: bool) {
        for (edges, columns, rows) in [(24, 80, 24), (44, 120, 36)] {
            let shape = if is_long { ChainShape::Long } else { ChainShape::Random };
            let chain = shape.generate(edges, seed).unwrap().to_string();
            let mut playground = HeadlessApp::new(columns, rows);
            playground.paste(&chain).press("Esc");
            let steps = std::iter::repeat_n("Right", edges);
            for key in ["Home", "x"].into_iter().chain(steps).chain(["p", "Up", "d", "Up", "y", "End"]) {
                let text = playground.press(key).text_now();
                prop_assert!(!has_braille(&text), "after {}:\n{}", key, text);
            }
            let text = playground.open("chain box").text_now();
            prop_assert!(!has_braille(&text), "{}", text);
        }
    }
}

#[test]
fn long_lengths_are_squeezed_and_written_and_the_crossing_shows() {
    let mut playground = small();
    playground.paste("1000L 1L 999L 500R 3R 502R 700").shows("not to scale").shows("X crossing");
    let text = playground.text();
    assert_eq!((text.matches("-1000-").count(), text.matches('X').count()), (1, 3), "{text}");
    playground.press("Esc End").lacks("not to scale").lacks("crossing");
}

#[test]
fn an_overview_says_so_and_a_close_up_of_it_can_be_read_and_moved() {
    let mut playground = small();
    playground.paste(&ChainShape::Random.generate(2000, 1).unwrap().to_string()).press("Esc");
    playground
        .shows("overview: near lines merge")
        .press("Shift-Left")
        .shows("when it is zoomed in");
    let close = playground.press("x").lacks("overview").text();
    assert!(!has_braille(&close) && close.contains(">>"), "{close}");
    assert_ne!(playground.press("Shift-Right").text(), close);
    playground.press("]").shows("zoomed in any further").press("[").shows("overview");
}

#[test]
fn an_edge_has_one_colour_in_both_pictures_and_in_the_row_of_lengths() {
    let mut playground = HeadlessApp::new(120, 36);
    let frame = playground.paste("3L 4L 5").finish_work().frame().0;
    let colours = |symbol: &str| {
        let cells = frame.content.chunks(120).skip(2).take(32).flat_map(|row| &row[61..]);
        let mut colours: Vec<_> =
            cells.filter(|cell| cell.symbol() == symbol).map(|cell| cell.fg).collect();
        colours.dedup();
        colours
    };
    // Edge 2 is the only upright one. It is 4 long as typed, and then 1.
    assert_eq!(colours("|").len(), 1);
    assert_eq!(colours("4"), colours("|"));
    assert!(colours("1").contains(&colours("|")[0]) && !colours("-").contains(&colours("|")[0]));
}

#[test]
fn the_start_glides_and_never_jumps_and_then_all_rests() {
    for (shape, edges) in
        [(ChainShape::Long, 7), (ChainShape::Random, 20), (ChainShape::Random, 2000)]
    {
        let mut playground = small();
        playground
            .paste(&shape.generate(edges, 4).unwrap().to_string())
            .press("Esc z")
            .finish_work();
        playground.press("Space");
        let mut last: Option<(usize, usize)> = None;
        while playground.app.is_animating() {
            let text = playground.wait(Duration::from_millis(33)).text();
            let is_drawing = |line: &&str| !line.contains(['e', 's']);
            let start = text.lines().enumerate().filter(|(_, line)| is_drawing(line)).find_map(
                |(row, line)| Some((line.chars().position(|glyph| "o@".contains(glyph))?, row)),
            );
            let (column, row) = start.unwrap_or_else(|| panic!("no start in\n{text}"));
            let (before, above) = last.replace((column, row)).unwrap_or((column, row));
            assert!(before.abs_diff(column) <= 6 && above.abs_diff(row) <= 3, "{text}");
        }
        playground.shows(": it never meets itself");
    }
}
