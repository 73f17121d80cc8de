//! The Why views, read from the screen and checked against other solvers.

use proptest::prelude::*;

use super::{Offline, small};
use crate::lock::Rules;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::to_toml;
use crate::seeded::repeatable;
use crate::text::count;

#[test]
fn a_wasted_move_leads_to_its_way_in_the_ranking() {
    let mut playground = small();
    playground.press("Esc y x").shows("Move 2 turns discs 3-5 by -2, and is wasted");
    playground.press("Enter").shows("best(2, -2, +5) = 4").shows("1 too many");
    playground.press("Enter End").shows("best(0, +3, +3) = 5");
}

#[test]
fn a_call_goes_down_and_comes_back_with_the_least_of_its_ways() {
    let mut playground = small();
    playground
        .paste("31415 27182")
        .press("Esc b")
        .shows("best(0, -1, -4)")
        .shows("+ ?")
        .lacks(") = ");
    playground
        .press("Right Right Right")
        .shows("has 2 discs left")
        .press("Right")
        .shows("tried its 100 ways");
    playground.press("Right Up").lacks(") = ").press("Down Right").shows("in the memo");
    playground.press("Right").shows("best(0, -1, -4) = 3");
}

#[test]
fn a_run_counts_what_the_memo_saves() {
    let mut playground = small();
    playground.paste("000000 415237").press("Esc b Space").wait(std::time::Duration::from_secs(20));
    playground
        .shows("401 calls worked out, and 29,700 answered from the memo")
        .shows("101,010,101");
}

#[test]
fn by_hand_a_call_is_looked_up_only_if_its_key_is_stored() {
    let mut playground = small();
    playground.paste("version = 3\n[[page]]\nhidden = true\ngoal.finishes = 'jobs'\nlock = { current = '000', target = '415' }");
    playground
        .press("Right 1")
        .shows("no key in the memo")
        .press("Right 2")
        .shows("memo = {(1, +1, +5): 3}");
    playground.press("Up Down Right 2").shows("its key is stored");
}

#[test]
fn the_search_ends_on_the_path() {
    small().press("Esc w End").shows("5 moves").shows("the path");
}

proptest! {
    #![proptest_config(repeatable(40))]

#[test]
fn the_box_tells_the_truth_at_every_edge(edges in 2..14_usize, seed: u64) {
let chain = ChainShape::Random.generate(edges, seed).unwrap();
let lengths = crate::chain::outward(&chain).lengths().to_vec();
let mut playground = Offline::new(200, 60);
playground.paste(&chain.to_string()).press("Esc y");
for edge in 1..edges {
let laid = crate::chain::Chain::new(lengths[..edge].to_vec(), chain.turns()[..edge - 1].to_vec()).unwrap();
let (width, height) = (laid.width() - 1, laid.height() - 1);
prop_assert!(width + height == edge as u64 && lengths[edge] as usize <= edge + 1);
playground.press("Right").shows(&format!("{width} wide and {height} high")).shows("lane is clear");
if lengths[edge] > 1 { playground.press("Down").shows("The lane meets the chain"); }
} }

#[test]
fn every_walk_ends_on_the_fewest_moves_under_any_rules(span in 1..=4_u8, clicks in 1..=4_u8, base in 2..=10_u8, discs in 1..9_usize, seed: u64) {
let lock = LockShape::Random.generate(discs, Rules::new(span, clicks, base).unwrap(), seed).unwrap();
let fewest = format!("returns {}.", count(crate::lock::fewest_moves(&lock), "move"));
small().paste(&to_toml(&[lock.into()])).press(&format!("Esc b {}Right Ctrl-L", "Up Right ".repeat(discs / 2) + &"Right ".repeat(2 * discs))).shows(&fewest);
}
}

#[test]
fn the_ranking_says_where_the_way_in_hand_stands() {
    let mut playground = small();
    playground.paste("555 464").press("Esc b Enter Down Down");
    playground.shows("best(0, -1, +1) = 2, the least of 100 ways. This is number 3.");
}
