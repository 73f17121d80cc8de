//! Prints how fast the solvers, the program and the screen are: `cargo bench --bench speed`.
//!
//! An argument (`solvers`, `program`, `screen`, `replays` or `judge`) runs one table alone. Times are medians.

mod tables;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use lockchain::internal::{ChainShape, HeadlessApp, LockShape, dijkstra, fewest_moves_unmemoised};
use lockchain::lock::{self, Rules};
use ratatui::backend::{Backend, CrosstermBackend};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lockchain");

fn median(runs: usize, mut work: impl FnMut()) -> Duration {
    let mut times: Vec<_> = (0..runs)
        .map(|_| {
            let start = Instant::now();
            work();
            start.elapsed()
        })
        .collect();
    times.sort();
    times[runs / 2]
}

fn digits(row: &[u8]) -> String {
    row.iter().map(u8::to_string).collect()
}

fn solvers() {
    println!("\n| Solver, in process | Discs | Time | A disc |\n|---|---|---|---|");
    let row = |name: &str, discs: usize, rules: Rules, solve: fn(&lock::Lock) -> usize| {
        let lock = LockShape::Random.generate(discs, rules, 1).unwrap();
        let time = median(5, || _ = black_box(solve(black_box(&lock))));
        println!(
            "| {name} | {discs} | {time:.2?} | {:.1} ns |",
            time.as_nanos() as f64 / discs as f64
        );
    };
    let usual = Rules::default();
    row("dijkstra", 10_000, usual, |lock| dijkstra(lock).unwrap().len());
    row("table, no memo", 10_000, usual, fewest_moves_unmemoised);
    row("table", 10_000, usual, lock::fewest_moves);
    row("table, no memo", 10_000_000, usual, fewest_moves_unmemoised);
    row("table", 10_000_000, usual, lock::fewest_moves);
    row("table, with the plan", 10_000_000, usual, |lock| lock::solve(lock).len());
    row("table, clicks 1", 10_000_000, Rules::new(3, 1, 10).unwrap(), lock::fewest_moves);
    row(
        "table, span 4, past the memo's cap",
        1_000_000,
        Rules::new(4, 3, 10).unwrap(),
        lock::fewest_moves,
    );
}

/// The program's output for these arguments, as a file.
fn made(folder: &Path, name: &str, arguments: &str, input: Option<&Path>) -> PathBuf {
    let path = folder.join(name);
    assert!(
        Command::new(PROGRAM)
            .args(arguments.split(' '))
            .args(input)
            .stdout(File::create(&path).unwrap())
            .status()
            .unwrap()
            .success()
    );
    path
}

/// Times a whole process, and asks GNU time for its peak memory where that is installed.
fn process(
    name: &str,
    runs: usize,
    program: &str,
    arguments: &str,
    files: &[&Path],
) -> Option<Duration> {
    let arguments = || arguments.split_whitespace().map(Path::new).chain(files.iter().copied());
    let run = || Command::new(program).args(arguments()).stdout(Stdio::null()).status();
    assert!(run().ok()?.success());
    let time = median(runs, || drop(run()));
    let measured = Command::new("/usr/bin/time")
        .args(["-f", "%M", program])
        .args(arguments())
        .stdout(Stdio::null())
        .output();
    let kilobytes = measured
        .ok()
        .and_then(|output| String::from_utf8_lossy(&output.stderr).trim().parse::<u64>().ok());
    println!(
        "| {name} | {time:.2?} | {} |",
        kilobytes.map_or("not measured".to_owned(), |kilobytes| format!(
            "{} MB",
            kilobytes * 1024 / 1_000_000
        ))
    );
    Some(time)
}

fn program() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    println!("\n| Whole process | Time | Peak memory |\n|---|---|---|");
    let small = made(folder, "small", "gen lock --seed 1 --size 10000", None);
    process("`lock`, 10,000 discs", 101, PROGRAM, "lock", &[&small]);
    process(
        "`lock --solver dijkstra`, 10,000 discs",
        5,
        PROGRAM,
        "lock --solver dijkstra",
        &[&small],
    );
    let large = made(folder, "large", "gen lock --seed 1 --size 10000000", None);
    let ours = process("`lock`, ten million discs", 11, PROGRAM, "lock", &[&large]);
    let yardstick = process("`md5sum` of that file", 11, "md5sum", "", &[&large]);

    let pair = |seed| {
        LockShape::Random
            .generate(4, Rules::default(), seed)
            .map(|lock| format!("{} {}\n", digits(lock.current()), digits(lock.target())))
            .unwrap()
    };
    let pairs = folder.join("pairs");
    fs::write(&pairs, format!("100000\n{}", (0..100_000).map(pair).collect::<String>())).unwrap();
    process(
        "`lock --span 4 --clicks 1`, 100,000 pairs",
        5,
        PROGRAM,
        "lock --span 4 --clicks 1",
        &[&pairs],
    );

    let mut ratios = vec![("ten million discs against `md5sum`".to_owned(), ours, yardstick)];
    for shape in ["random", "spiral"] {
        let [fewer, more] = [100_000, 1_000_000].map(|edges| {
            let input = made(
                folder,
                "chain",
                &format!("gen chain --seed 1 --shape {shape} --size {edges}"),
                None,
            );
            let output = made(folder, "lengths", "chain", Some(&input));
            let solving = process(
                &format!("`chain`, {shape}, {edges} edges"),
                7,
                PROGRAM,
                "chain",
                &[&input],
            );
            [
                solving,
                process(
                    &format!("`check chain`, {shape}, {edges} edges"),
                    7,
                    PROGRAM,
                    "check chain",
                    &[&input, &output],
                ),
            ]
        });
        ratios.extend(["chain", "check chain"].iter().zip(more).zip(fewer).map(
            |((name, more), fewer)| {
                (format!("`{name}`, {shape}, ten times the edges"), more, fewer)
            },
        ));
    }
    println!("\n| Ratio of times | |\n|---|---|");
    for (name, time, base) in ratios {
        if let Some((time, base)) = time.zip(base) {
            println!("| {name} | {:.1} |", time.div_duration_f64(base));
        }
    }
}

/// Each view, and the keys to time in it. They leave the puzzle as they found it.
/// Each case has a name, the keys that lead to its screen, and the keys to time. With no keys, a drag is timed.
const VIEWS: [(&str, &str, &str); 18] = [
    ("editing the lock", "Tab End", "Backspace 1 Backspace 2"),
    ("turning a digit", "Tab End", "Up Up Down Down"),
    ("changing an edge or a turn", "Tab Tab End", "Up Down Ctrl-Left Left Left Up Down End"),
    ("lock answer", "Esc", "End Left Home Right Space Space"),
    ("lock play", "Esc p", "Up Enter h Enter Right Down Enter u u u"),
    ("greedy", "Esc y", "x x End Left Home"),
    ("search", "Esc w", "Right Down End Left Home"),
    ("calls", "Esc b", "Down Right Right o o Enter Down Enter f f End Left Left Home"),
    ("calls, running", "Esc b Space", "Right o End Left Home"),
    ("editing the chain", "Tab Tab End", "1 Backspace L Backspace Home End"),
    ("drawing", "Shift-Tab Esc d", "Up Left Right Down"),
    ("a drag in Answer", "Tab Tab Esc", ""),
    ("a drag in Play", "Tab Tab F2", ""),
    ("typing over an edge", "Tab Tab Esc x", "1 2 Up Esc x"),
    ("chain answer", "Shift-Tab", "Home Right End Left x ] Shift-Left ["),
    ("chain answer, by repair", "Shift-Tab Esc o o", "Home Right End Left"),
    ("chain play", "Shift-Tab Esc p", "Up Right Up h x u u"),
    ("box", "Shift-Tab Esc y", "Right End Left Down Up Home"),
];

/// How long each key holds the screen's thread, up to the bytes for the terminal: the slowest key's median.
fn slowest_key(playground: &mut HeadlessApp, keys: &str) -> (Duration, String) {
    let (time, index) = slowest_input(playground, &Vec::from_iter(HeadlessApp::keys(keys)));
    (time, keys.split(' ').nth(index).unwrap().to_owned())
}

/// The median time of the slowest of these inputs, and its index.
fn slowest_input(playground: &mut HeadlessApp, inputs: &[Event]) -> (Duration, usize) {
    let mut before = playground.finish_work().frame().0;
    let mut times = vec![Vec::new(); inputs.len()];
    for _ in 0..5 {
        for (key, times) in inputs.iter().cloned().zip(&mut times) {
            let start = Instant::now();
            let frame = playground.begin(key).frame().0;
            CrosstermBackend::new(std::io::sink()).draw(before.diff(&frame).into_iter()).unwrap();
            let pressed = start.elapsed();
            // Drawing the frame that shows the answer also blocks the screen's thread.
            playground.finish_work();
            let start = Instant::now();
            before = playground.frame().0;
            times.push(pressed.max(start.elapsed()));
        }
    }
    let medians = times.iter_mut().map(|times| *times.select_nth_unstable(2).1);
    medians.zip(0..).max().unwrap()
}

/// The slowest step of a drag along a level edge of a close-up, out and back again.
fn slowest_drag(playground: &mut HeadlessApp) -> Duration {
    let frame = playground.press("]").finish_work().frame().0;
    let on_an_edge = |&(column, row): &(u16, u16)| {
        (column - 1..=column + 1).all(|column| frame[(column, row)].symbol() == "-")
    };
    let cells = (10..50).flat_map(|row| (110..180).map(move |column| (column, row)));
    let (column, row) = { cells }.find(on_an_edge).expect("the close-up has a level edge");
    let mouse = |kind, right: u16| {
        Event::Mouse(MouseEvent {
            kind,
            column: column + right,
            row,
            modifiers: KeyModifiers::NONE,
        })
    };
    playground.input(mouse(MouseEventKind::Down(MouseButton::Left), 0)).finish_work();
    let steps =
        [4, 8, 12, 8, 4, 0].map(|right| mouse(MouseEventKind::Drag(MouseButton::Left), right));
    let moved = playground.input(steps[2].clone()).finish_work().frame().0;
    assert!(moved != frame, "the drag changes the picture");
    slowest_input(playground, &steps).0
}

fn screen() {
    println!(
        "\n| Slowest key at 200x60 | 100 discs, 200 edges | 100,000 of each, span 4 |\n|---|---|---|"
    );
    for (name, entry, keys) in VIEWS {
        let cells = [(100, 200, 3), (100_000, 100_000, 4)].map(|(discs, edges, span)| {
            let lock = LockShape::Random.generate(discs, Rules::default(), 1).unwrap();
            let mut playground = HeadlessApp::new(200, 60);
            playground.press(&format!("Esc v {span} Enter Tab Shift-Tab"));
            playground.paste(&ChainShape::Random.generate(edges, 1).unwrap().to_string());
            playground.paste(&format!("{}\n{}", digits(lock.current()), digits(lock.target())));
            if keys.is_empty() {
                return format!("{:.1?}", slowest_drag(playground.press(entry)));
            }
            let (time, key) = slowest_key(playground.press(entry), keys);
            format!("{time:.1?} (`{key}`)")
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// Every frame of a whole replay, with the painting and the bytes for the terminal.
fn replays() {
    const FRAME: Duration = Duration::from_millis(33);
    println!("\n| Replay at 200x60 | Lasts | Median frame | Slowest frame |\n|---|---|---|---|");
    let row = |name: &str, puzzle: &str, keys: &str| {
        let mut playground = HeadlessApp::new(200, 60);
        let mut before = playground.paste(puzzle).press(keys).finish_work().frame().0;
        playground.press("Space");
        let mut times = Vec::new();
        while playground.is_playing() {
            let start = Instant::now();
            let frame = playground.wait(FRAME).frame().0;
            CrosstermBackend::new(std::io::sink()).draw(before.diff(&frame).into_iter()).unwrap();
            times.push(start.elapsed());
            before = frame;
        }
        times.sort();
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {name} | {:.1?} | {median:.1?} | {slowest:.1?} |", FRAME * times.len() as u32);
    };
    for (shape, edges, layout, keys) in [
        (ChainShape::Random, 20, "outward", "Esc z"),
        (ChainShape::Random, 2000, "outward", "Esc z"),
        (ChainShape::Random, 10_000, "outward", "Esc z"),
        (ChainShape::Long, 10_000, "outward", "Esc z"),
        (ChainShape::Spiral, 10_000, "outward", "Esc z"),
        (ChainShape::Random, 10_000, "compact", "Esc z o"),
        (ChainShape::Random, 10_000, "repair", "Esc z o o"),
    ] {
        let name = format!("{edges} edges, {}, {layout}", shape.name());
        row(&name, &shape.generate(edges, 1).unwrap().to_string(), keys);
    }
    let lock = LockShape::Random.generate(100_000, Rules::default(), 1).unwrap();
    row("100000 discs", &format!("{} {}", digits(lock.current()), digits(lock.target())), "Esc z");
}

/// From the start of `stress`, which builds the source, to its verdict.
fn judge() {
    println!("\n| Verdict | Time | Slowest run |\n|---|---|---|");
    let solutions = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    for (name, arguments, code) in [
        ("a pass, for a memoised Python lock", "lock lock.py", 0),
        ("a pass, for a linear Python chain", "chain chain.py", 0),
        ("a pass, for a C++ lock, sanitizers included", "lock lock.cpp", 0),
        ("a pass, for a Java chain on `Scanner`", "chain --judge boj Chain.java", 0),
        (
            "the report on a Python 540A that reads only 512 discs",
            "lock --judge cf-540a short-540a.py",
            1,
        ),
    ] {
        let mut stress = Command::new(PROGRAM);
        stress.current_dir(&solutions).args(["stress", "--seed", "1"]).args(arguments.split(' '));
        let mut output = None;
        let time = median(3, || output = stress.output().ok());
        match output.filter(|output| output.status.code() == Some(code)) {
            Some(output) => {
                let stderr = String::from_utf8_lossy(&output.stderr);
                let slowest =
                    stderr.split_once("slowest run ").and_then(|(_, rest)| rest.split_once(" of"));
                println!("| {name} | {time:.1?} | {} |", slowest.map_or("", |(time, _)| time));
            }
            None => println!("| {name} | not that verdict; is its compiler installed? | |"),
        }
    }
}

fn main() {
    tables::print(&[
        ("solvers", solvers),
        ("program", program),
        ("screen", screen),
        ("replays", replays),
        ("judge", judge),
    ]);
}
