//! The Why views, read from the screen and checked against other solvers.

use proptest::prelude::*;

use super::keeping::resumed;
use super::{HeadlessApp, small};
use crate::lock::Rules;
use crate::playground::files::entry;
use crate::playground::work::ViewId;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::to_toml;
use crate::seeded::repeatable;

#[test]
fn a_wasted_move_leads_to_its_choice_in_the_ranking() {
    let mut playground = small();
    playground.press("Esc y x").shows("Move 2 turns discs 3-5 by -2, and is wasted");
    playground.press("Enter").shows("best(2, -2, +5) = 4").shows("1 too many");
    playground.press("Enter End").shows("best(0, +3, +3) = 5");
}

#[test]
fn the_why_tab_opens_on_calls() {
    small().press("Esc z").click("Why").shows("[Calls]");
}

#[test]
fn a_call_waits_for_the_next_and_then_goes_on_with_its_loop() {
    let mut playground = small();
    playground.paste("0000 4412").press("Esc b").shows("> best(d, p, q):").lacks(") = ");
    playground.press("Right Right Right").shows("moves = 2").shows("least = infinity");
    playground.press("Right").shows("d = 1, p = +4, q = +1").shows("+2   moves = 2");
    playground.press("o").shows("Stepped over best(2, +1, +2)").shows("least is now 4");
    playground
        .press("f")
        .shows("ran 99 more choices that you did not see")
        .shows("best(1, +4, +1) = 3");
    playground.press("Right").shows("d = 0, p = +4, q = +4").shows("rest = 3");
    playground.press("Right").shows("least = 5").press("Right").shows("[a = 0], b = +1");
    playground.press("o").shows("least is now 4").press("Left").shows("least = 5");
}

#[test]
fn a_need_that_wraps_around_is_explained() {
    let mut playground = small();
    playground.paste("0000 0800").press("Esc b Up Up Up Right");
    playground.shows("Needs wrap around at 10, so -5 is shown as +5.");
}

#[test]
fn running_fills_the_memo() {
    let mut playground = small();
    playground.paste("000000 415237").press("Esc b Space").wait(std::time::Duration::from_secs(3));
    playground.shows("The program is running").wait(std::time::Duration::from_secs(20));
    playground.shows("400 calls with d = 1 to 4").press("Home").shows("memo = {}");
    playground.press("End").shows("400 calls with d = 1 to 4");
}

#[test]
fn by_hand_a_call_is_looked_up_only_if_its_key_is_stored() {
    let mut playground = small();
    playground.paste("version = 3\n[[page]]\nhidden = true\ngoal.finishes = 'jobs'\nlock = { current = '000', target = '415' }");
    playground.press("Up Down Right Right y").shows("That is not right");
    playground.press("Right n").shows("memo = {(1, +1, +5): 3}");
    playground.press("Up Down Right Right n").shows("That is not right");
}

#[test]
fn the_names_of_former_views_open_calls_or_box_from_a_file_and_from_the_store() {
    for (name, words) in [
        ("table", "the smallest total of its 100 choices"),
        ("lock ways", "You have tried 1 choice"),
        ("jobs", "memo = {}"),
        ("fill", "memo = {}"),
        ("calls", "if two discs are left: return two(p, q)"),
        ("chain proof", "The box is"),
    ] {
        let mut playground = small();
        playground.paste(&format!("version = 3\n[[page]]\nview = '{name}'\nshow.tabs = []\nlock = {{ current = '000', target = '415' }}\nchain.edges = 'LL'"));
        let stored = entry::write(&playground.shows(words).state().workspace.snapshot()).unwrap();
        resumed(&stored).shows(words);
        assert_eq!(ViewId::names().contains(&name.rsplit(' ').next().unwrap()), name == "calls");
    }
}

#[test]
fn the_search_explains_a_square() {
    let mut playground = small();
    playground
        .paste("0000 4152")
        .press("Esc w")
        .shows("Each square stands for states of the lock.");
    playground.shows("There, 0 discs are settled after 0 moves, and the next discs need +4 +1 +5");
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
        let mut playground = HeadlessApp::new(200, 60);
        playground.paste(&chain.to_string()).press("Esc y");
        for edge in 1..edges {
            let turns = chain.turns()[..edge - 1].to_vec();
            let placed = crate::chain::Chain::new(lengths[..edge].to_vec(), turns).unwrap();
            let (width, height) = (placed.width() - 1, placed.height() - 1);
            prop_assert!(width + height == edge as u64 && lengths[edge] as usize <= edge + 1);
            playground.press("Right").shows(&format!("{width} wide and {height} high"));
            playground.shows("line is clear");
            if lengths[edge] > 1 {
                playground.press("Down").shows("The dashed line meets the chain");
            }
        }
    }

    #[test]
    fn the_first_call_returns_the_fewest_moves_under_any_rules(
        span in 1..=4_u8,
        clicks in 1..=4_u8,
        base in 2..=10_u8,
        discs in 1..9_usize,
        seed: u64,
    ) {
        let rules = Rules::new(span, clicks, base).unwrap();
        let lock = LockShape::Random.generate(discs, rules, seed).unwrap();
        let fewest = format!("The smallest total is {}. This covers", crate::lock::fewest_moves(&lock));
        let keys = "Up Right o Right Right Right ".repeat(discs / 2) + &"f ".repeat(discs + 1);
        small().paste(&to_toml(&[lock.into()])).press(&format!("Esc b {keys}Ctrl-L")).shows(&fewest);
    }
}

#[test]
fn the_arrows_walk_down_the_ranking() {
    let mut playground = small();
    playground
        .paste("555 464")
        .press("Esc b Enter")
        .shows("best(0, -1, +1) = 2, the smallest total");
    playground
        .press(&"Up ".repeat(100))
        .shows("> a =  0   b = -1   moves + rest = 1 + 1 = 2  smallest");
    playground.press("Down").lacks("> a =  0   b = -1");
}
