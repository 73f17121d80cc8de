//! Random keys, clicks, pastes and sizes. Nothing may panic, and every frame must be fit to show.

use std::collections::HashSet;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind as Mouse};

use super::Offline;
use crate::playground::keymap::bindings;
use crate::playground::state::Context;
use crate::seeded::Dice;

const PASTES: [&str; 14] = [
    "3\n555\n464",
    "1 1\n2 3\n4 4",
    "0 0",
    "5",
    "LLLLLLLLLLLLLLLL",
    "1000000000L 1000000000L 1L 1000000000L 7",
    "2\n4 1\n5 0",
    "1-2 -3, 1 -3",
    "1 1 1 2 3 1",
    "\x1b[2J\u{9b}",
    "한글１２e\u{301}😀",
    "",
    "0482604826048260482604826048260482604826 -> 9999999999999999999999999999999999999999",
    "version = 1\ntitle = '한글'\nnote = 'a b c d e f g h i j k l m n o p'\nhidden = true\n[lock]\ncurrent = '01'\ntarget = '10'\nbase = 2\nmoves = '1 1'",
];

fn pick<T: Copy>(dice: &mut Dice, items: &[T]) -> T {
    items[dice.below(items.len())]
}

fn poke(playground: &mut Offline, dice: &mut Dice) {
    let screen = playground.state.screen;
    match dice.below(100) {
        0..65 => {
            let keys: Vec<_> = bindings(playground.state.context())
                .flat_map(|binding| binding.keys)
                .collect();
            playground.press(pick(dice, &keys).0.split(' ').next().unwrap())
        }
        65..72 => playground.press(pick(
            dice,
            &["0", "7", "L", "r", "-", "Space", "ㅣ", "é", "Esc", "Tab"],
        )),
        72..84 => {
            let left = MouseButton::Left;
            let kind = pick(
                dice,
                &[
                    Mouse::Down(left),
                    Mouse::Drag(left),
                    Mouse::Up(left),
                    Mouse::Down(MouseButton::Right),
                    Mouse::ScrollUp,
                    Mouse::ScrollDown,
                ],
            );
            let (column, row) = (
                dice.below(usize::from(screen.width) + 3) as u16,
                dice.below(usize::from(screen.height) + 3) as u16,
            );
            playground.input(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }))
        }
        84..89 => playground.paste(pick(dice, &PASTES)),
        89..94 => {
            let (columns, rows) = pick(dice, &[(4, 4), (20, 12), (100, 30), (301, 101)]);
            playground.input(Event::Resize(
                dice.below(columns) as u16,
                dice.below(rows) as u16,
            ))
        }
        94..97 if playground.state.chain.written.chain.edges() < 12 => playground.finish_work(),
        _ => playground.wait(Duration::from_millis(dice.below(1500) as u64)),
    };
}

#[test]
fn nothing_breaks_any_screen() {
    let seeds = std::env::var("LOCKCHAIN_STORM_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let mut visited = HashSet::new();
    for seed in 0..seeds {
        let (mut playground, mut dice) = (Offline::new(80, 24), Dice::new(seed));
        playground.state.theme.ascii = seed % 4 == 0;
        for _ in 0..400 {
            poke(&mut playground, &mut dice);
            let (buffer, cursor) = playground.frame();
            assert!(
                cursor.is_none_or(|cursor| buffer.area.contains(cursor)),
                "seed {seed}"
            );
            let is_fit = |symbol: &str| {
                !symbol.contains(char::is_control) && (symbol.is_ascii() || seed % 4 != 0)
            };
            assert!(
                buffer.content.iter().all(|cell| is_fit(cell.symbol())),
                "seed {seed}"
            );
            visited.insert(playground.state.context() as usize);
        }
    }
    // A question needs a disk or a long puzzle, so it has a test of its own.
    assert!(
        Context::ALL
            .iter()
            .all(|&context| context == Context::Question || visited.contains(&(context as usize)))
    );
}

#[test]
fn a_question_fits_any_size() {
    let mut playground = Offline::new(80, 24);
    playground.paste(&"L".repeat(900)).press("Esc q");
    for (columns, rows) in (0..40).flat_map(|columns| (0..12).map(move |rows| (columns, rows))) {
        assert_eq!(
            playground
                .input(Event::Resize(columns, rows))
                .frame()
                .0
                .content
                .len(),
            usize::from(columns * rows)
        );
    }
    assert_eq!(playground.state.context(), Context::Question);
}
