//! The Why views, read from the screen and checked against other solvers.

use proptest::prelude::*;

use super::{Offline, small};
use crate::puzzle::generate::ChainShape;
use crate::seeded::repeatable;

#[test]
fn a_wasted_move_leads_to_its_row_in_the_table() {
    let mut playground = small();
    playground.press("Esc y x").shows("Move 2 turns discs 3-5 by -2, and is wasted");
    playground.press("Enter").shows("best[3](-2, +5) = 4").shows("6 in all, 1 more than optimal");
    playground
        .press("Right End")
        .shows("Moves: 6 in all")
        .press("c")
        .press("End")
        .shows("Moves: 5 in all, optimal");
}

#[test]
fn the_search_ends_on_the_path_and_the_fill_on_the_answer() {
    small()
        .press("Esc w End")
        .shows("5 moves")
        .press("< f End")
        .shows("the answer is best[1](+3, +3) = 5");
}

#[test]
fn an_edge_stopped_short_collides_or_is_lucky() {
    let mut playground = small();
    playground.press("Shift-Tab Esc y Right Right Right Right Down").shows("edges 1 and 5 overlap");
    playground
        .press("Up")
        .shows("the lane y = -1 is empty")
        .press("Right Down")
        .shows("Edge 6 meets nothing this time");
}

proptest! {
    #![proptest_config(repeatable(40))]

    #[test]
    fn the_proof_tells_the_truth_at_every_edge(edges in 2..14_usize, seed: u64) {
        let chain = ChainShape::Random.generate(edges, seed).unwrap();
        let lengths = crate::chain::outward(&chain).lengths().to_vec();
        let mut playground = Offline::new(200, 60);
        playground.paste(&chain.to_string()).press("Esc y");
        for edge in 1..edges {
            let laid = crate::chain::Chain::new(lengths[..edge].to_vec(), chain.turns()[..edge - 1].to_vec()).unwrap();
            prop_assert!(laid.width() + laid.height() == edge as u64 + 2 && lengths[edge - 1] as usize <= edge);
            playground.press("Right").shows(&format!("{}x{}", laid.width(), laid.height())).lacks("X").lacks("#");
            if lengths[edge - 1] > 1 {
                let is_lucky = playground.press("Down").has("meets nothing this time");
                prop_assert_eq!(is_lucky, !playground.text().contains(['X', '*', '#', '@']));
            }
        }
    }
}
