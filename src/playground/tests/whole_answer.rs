//! The front screen shows the answer to any puzzle, and says what it leaves out.

use std::time::Duration;

use proptest::prelude::*;

use super::pictures::has_braille;
use super::small;
use crate::lock::Rules;
use crate::playground::HeadlessApp;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::seeded::repeatable;

fn bars(text: &str) -> usize {
    text.matches('[').count() - text.matches("[Answer]").count()
}

proptest! {
#![proptest_config(repeatable(60))]

#[test]
fn thirteen_discs_are_whole_at_80x24(discs in 1..=13_usize, seed: u64) {
let lock = LockShape::Random.generate(discs, Rules::default(), seed).unwrap();
let text = small().paste(&crate::lock::notation::judge_input(&lock)).text();
prop_assert_eq!(bars(&text), crate::lock::fewest_moves(&lock), "{}", text);
prop_assert!(!text.contains("more\n") && !text.contains('▼'), "{}", text);
prop_assert_eq!(text.matches(" need ").count(), text.matches(" now ").count(), "{}", text);
for number in 1..=crate::lock::fewest_moves(&lock) {
    prop_assert!(text.contains(&format!("{number}[")), "{}", text);
}
}

#[test]
fn both_pictures_show_for_any_14_edges_at_80x24_and_24_at_120x36(seed: u64, is_long: bool) {
for (edges, columns, rows) in [(5, 80, 24), (14, 80, 24), (24, 120, 36)] {
let shape = if is_long { ChainShape::Long } else { ChainShape::Random };
let text = HeadlessApp::new(columns, rows).paste(&shape.generate(edges, seed).unwrap().to_string()).text();
let chain: Vec<_> = text.lines().skip(6).take(usize::from(rows) - 9).filter_map(|line| line.split('┃').nth(1)).collect();
let chain = chain.concat();
prop_assert!(!text.contains("to see it untangled") && !has_braille(&text) && chain.is_ascii(), "{}", text);
prop_assert!(!chain.contains('+'), "{}", text);
}
}
}

#[test]
fn a_long_lock_opens_at_its_first_move_follows_the_replay_and_can_be_moved() {
    let mut playground = small();
    playground
        .paste(&format!("{} -> {}5", "0".repeat(100), "0".repeat(99)))
        .shows("[+3]")
        .shows("] 100");
    playground.press("Esc End").shows("99 100").press("Shift-Left Shift-Left").lacks("99 100");
    let (x, y) = playground.place_of("1 ..");
    playground.drag((x + 2, y), (x + 2, y)).shows("1 [").shows("  1   2");

    let mut playground = small();
    playground
        .paste("0*100 04826*20")
        .press("Esc Space")
        .wait(Duration::from_secs(20))
        .shows("✓ Open")
        .shows("99 100");
}

#[test]
fn a_lock_is_never_smaller_on_a_larger_screen() {
    for discs in [1, 2, 5, 9, 13, 25] {
        let has_frame = |(columns, rows)| {
            let text = HeadlessApp::new(columns, rows)
                .paste(&format!("0*{discs} -> 4*{discs}"))
                .press("Esc z")
                .text();
            text.contains("╭─")
        };
        assert!([(80, 24), (120, 36), (200, 55)].map(has_frame).is_sorted(), "{discs}");
    }
}

#[test]
fn a_lone_picture_says_which_it_is_and_how_to_see_the_other() {
    let mut playground = small();
    playground.paste(&ChainShape::Random.generate(200, 1).unwrap().to_string()).press("Esc");
    playground
        .shows("yours: ")
        .shows("Press End to see it untangled.")
        .press("End")
        .shows("✓ Untangled")
        .shows("Press Home to see your chain again.");
}

#[test]
fn a_chain_is_called_resized_only_if_a_length_changed() {
    small().paste("1L 1L 2L 2L 3L 3L 4L 4L 5L 5L 6L 6").shows("unchanged").lacks("resized");
    small().paste("2L 2").shows("resized");
}

#[test]
fn the_answer_can_be_read_as_text_unless_it_is_hidden() {
    small().paste("555 464").run("answer as text").shows("discs 1-3  -1  444");
    small().press("Esc a").run("answer as text").shows("hidden").lacks("discs 1");
    small().paste("L*39").click("new lengths").shows("19 19 20 20");
}

#[test]
fn a_chain_with_no_answer_to_replay_is_not_offered_again() {
    let mut playground = small();
    playground.paste("version = 1\nhidden = true\nchain.edges = '4L 5R 2'").finish_work();
    playground.shows("Answers are hidden").lacks("to see your chain again");
}

#[test]
fn needs_are_the_sums_of_their_bars_even_the_long_way_round() {
    let mut playground = small();
    playground.paste("000 425").shows("need -6 -8 -5").shows("-6 is the same as +4");
    playground.press("Esc a").shows("need +4 +2 +5");
}

#[test]
fn touches_and_overlaps_count_as_crossings_and_the_legend_names_them() {
    small().paste("1L 1L 1L 1").shows("1 crossing").shows("met again");
    small().paste("2L 1L 1L 1").shows("1 crossing").shows("* touch");
    small().paste("3L 1L 2L 1L 1").shows("1 crossing").shows("# overlap");
}

#[test]
fn the_new_lengths_scroll_with_the_edges() {
    let mut playground = small();
    playground.paste("L*19").press("Ctrl-L").shows("Edges …").shows("new lengths …");
    playground.press("Home").shows("Edges 1L").shows("new lengths 1 1");
}

#[test]
fn end_finishes_both_replays() {
    small().press("Enter End").shows("✓ Open").shows("✓ Untangled");
}

#[test]
fn the_palette_leads_to_the_hardest_lock() {
    small().press("Ctrl-P hard").shows("gallery").shows("random");
}
