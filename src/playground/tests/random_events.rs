//! Random keys, clicks, pastes and sizes. Nothing may panic or be lost, and every frame must be printable.

use std::collections::HashSet;
use std::time::Duration;

use crossterm::event::{Event, MouseButton, MouseEventKind as Mouse};

use super::{HeadlessApp, keeping, small};
use crate::playground::app::dispatch;
use crate::playground::files::entry;
use crate::playground::work::ViewId;
use crate::puzzle::generate::ChainShape;
use crate::seeded::SeededRng;

const EVENTS: usize = 400;

const PASTES: [&str; 15] = [
    "3\n555\n464",
    "1 1\n2 3\n4 4",
    "0 0",
    "5",
    "LLLLLLLLL",
    "1000000000L 1000000000L 1L 1000000000L 7",
    "2\n4 1\n5 0",
    "1-2 -3, 1 -3",
    "1 1 1 2 3 1",
    "\x1b[2J\u{9b}",
    "한글１２e\u{301}😀",
    "",
    "0482604826048260482604826048260482604826 -> 9999999999999999999999999999999999999999",
    include_str!("../../../tests/cases/version-1.toml"),
    include_str!("../../../tests/cases/version-2.toml"),
];

fn pick<T: Copy>(rng: &mut SeededRng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

const TYPED_KEYS: &str = "0 7 L y - Space ㅣ é Esc Tab Enter Enter Down Right Backspace";
const MOUSE: [Mouse; 6] = [
    Mouse::Down(MouseButton::Left),
    Mouse::Drag(MouseButton::Left),
    Mouse::Up(MouseButton::Left),
    Mouse::Down(MouseButton::Right),
    Mouse::ScrollUp,
    Mouse::ScrollDown,
];

fn send_random_event(playground: &mut HeadlessApp, rng: &mut SeededRng) {
    let screen = playground.app.screen;
    let state = playground.state();
    // A search on a longer chain would only make the test slow.
    let is_quick = state.chain().puzzle.edges() < 12;
    let waiting = playground.tasks.len();
    match rng.below(100) {
        0..60 if state.dialogs().is_empty() => {
            let active = dispatch::active(state);
            let keys = active.iter().flat_map(|binding| binding.command.keys.split_whitespace());
            playground.press(pick(rng, &keys.collect::<Vec<_>>()))
        }
        0..70 => playground.press(pick(rng, &TYPED_KEYS.split(' ').collect::<Vec<_>>())),
        70..84 => {
            let kind = pick(rng, &MOUSE);
            let mut within = |cells: u16| rng.below(usize::from(cells) + 3) as u16;
            playground.mouse(kind, (within(screen.width), within(screen.height)))
        }
        84..87 => playground.paste(pick(rng, &PASTES)),
        // Long enough to be solved on threads, whose answers come in any order.
        87 => playground.paste(&format!("{} {}", "048".repeat(700), "97531".repeat(420))),
        88..91 => {
            let (columns, rows) = pick(rng, &[(4, 4), (20, 12), (100, 30), (100, 30), (201, 61)]);
            playground.input(Event::Resize(rng.below(columns) as u16, rng.below(rows) as u16))
        }
        91..94 if is_quick && waiting > 0 => playground.answer(rng.below(waiting)),
        91..97 if is_quick => playground.finish_work(),
        _ => playground.wait(Duration::from_millis(rng.below(1500) as u64)),
    };
}

/// Undoes or redoes all that it can, and no more: in an input, one more `Ctrl-Y` would yank.
fn travel(playground: &mut HeadlessApp, key: &str) {
    for _ in 0..EVENTS * 2 {
        let history = playground.state().workspace.history();
        let can_go = if key == "Ctrl-Y" { history.can_redo() } else { history.can_undo() };
        if !can_go {
            return;
        }
        playground.press(key);
    }
    panic!("{key} never runs out in\n{}", playground.text());
}

#[test]
fn nothing_breaks_a_screen_the_history_or_the_store() {
    let seeds = std::env::var("LOCKCHAIN_TEST_SEEDS").map_or(30, |seeds| seeds.parse().unwrap());
    let mut visited = HashSet::new();
    for seed in 0..seeds {
        let mut playground = small();
        let mut rng = SeededRng::new(seed);
        let start = playground.state().workspace.work().clone();
        playground.app.theme.ascii = seed % 4 == 0;
        // No key leads to some views, so each seed starts in a different view.
        playground.open(&ViewId::ALL[seed as usize % ViewId::ALL.len()].full_name());
        for _ in 0..EVENTS {
            send_random_event(&mut playground, &mut rng);
            let (buffer, cursor) = playground.frame();
            assert!(cursor.is_none_or(|cursor| buffer.area.contains(cursor)), "seed {seed}");
            let is_fit = |symbol: &str| {
                !symbol.contains(char::is_control) && (symbol.is_ascii() || seed % 4 != 0)
            };
            assert!(buffer.content.iter().all(|cell| is_fit(cell.symbol())), "seed {seed}");
            visited.insert(playground.state().view().full_name());
        }
        playground.press("Esc Esc Esc Esc");
        travel(&mut playground, "Ctrl-Y");
        let end = playground.state().workspace.work().clone();
        travel(&mut playground, "Ctrl-X");
        // The random keys may have run the `capture` command, which adds a page to a file. If that
        // file was open, it was reloaded, and undo cannot go back to the start.
        let workspace = &playground.state().workspace;
        let was_reloaded = workspace.work().id != start.id && !workspace.puzzle_files().is_empty();
        assert!(*workspace.work() == start || was_reloaded, "seed {seed}");
        travel(&mut playground, "Ctrl-Y");
        assert!(*playground.state().workspace.work() == end, "seed {seed}");

        let again =
            keeping::resumed(&entry::write(&playground.state().workspace.snapshot()).unwrap());
        let pages = |playground: &HeadlessApp| {
            playground
                .state()
                .workspace
                .work()
                .pages
                .iter()
                .map(|page| (page.lock.rows.clone(), page.chain.text.clone(), page.document(false)))
                .collect::<Vec<_>>()
        };
        assert!(pages(&again) == pages(&playground), "seed {seed}");
    }
    assert_eq!(visited.len(), ViewId::ALL.len());
}

/// No thread answers a query here, so both playgrounds wait for the same answers.
#[test]
fn drawing_twice_or_not_at_all_between_events_changes_nothing() {
    for seed in 0..ViewId::ALL.len() {
        let [mut drawn, mut undrawn] = [small(), small()];
        let mut rng = SeededRng::new(seed as u64);
        let chain = ChainShape::Random.generate([9, 200][seed % 2], 1).unwrap().to_string();
        for playground in [&mut drawn, &mut undrawn] {
            playground.paste("04826*8 9*40").paste(&chain).open(&ViewId::ALL[seed].full_name());
        }
        for step in 0..200 {
            let keys = dispatch::active(drawn.state());
            let keys = keys.iter().flat_map(|binding| binding.command.keys.split_whitespace());
            let key = pick(&mut rng, &Vec::from_iter(keys.chain(["Esc", "Down", "Enter"])));
            let cell = (rng.below(80) as u16, rng.below(24) as u16);
            let (action, kind) = (rng.below(10), pick(&mut rng, &MOUSE));
            for playground in [&mut drawn, &mut undrawn] {
                match action {
                    0..6 => playground.press(key),
                    6..9 => playground.mouse(kind, cell),
                    _ => playground.wait(Duration::from_millis(700)),
                };
            }
            let frame = drawn.frame();
            assert_eq!(drawn.frame(), frame, "seed {seed}, step {step}");
            if step % 25 == 24 {
                assert_eq!(undrawn.frame(), frame, "seed {seed}, step {step}");
            }
        }
    }
}
