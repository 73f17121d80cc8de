//! Tests of the Code tab. Rust functions stand in for programs, and a file's name chooses one.

use insta::assert_snapshot;

use super::{HeadlessApp, small};
use crate::chain::outward;
use crate::judge::tests::{Fake, printing, timing_out};
use crate::judge::{CancelCheck, NoVerdict, Run, Runner, Solution};
use crate::lock::{fewest_moves, greedy};
use crate::playground::app::Effect;
use crate::playground::widgets::theme::Theme;

const TRACEBACK: &str = "Traceback (most recent call last):
  File \"noisy.py\", line 9, in <module>
    print(best(0, need[0], need[1]))
                           ~~~~^^^
IndexError: list index out of range";

fn build(solution: &Solution, _: CancelCheck) -> Result<Box<dyn Runner>, NoVerdict> {
    Ok(Box::new(match &*solution.name() {
        "right.py" => Fake::of_locks(|lock| printing(fewest_moves(lock))),
        "greedy.py" => Fake::of_locks(|lock| printing(greedy::plan(lock).len())),
        "slip.py" => Fake::of_locks(|lock| {
            printing(fewest_moves(lock) + usize::from(lock.needs(0..3) == [4, 4, 0]))
        }),
        "slow.py" => Fake::of_locks(|lock| {
            if lock.discs() < 7 { printing(fewest_moves(lock)) } else { timing_out() }
        }),
        "noisy.py" => Fake::of_locks(|_| Run { stderr: TRACEBACK.to_owned(), ..printing("") }),
        "short.py" => Fake::of_chains(|chain| {
            outward(chain).lengths().iter().map(|&length| length.min(2)).collect()
        }),
        "long.py" => Fake::of_chains(|chain| {
            let mut lengths = outward(chain).lengths().to_vec();
            // A spiral needs the most rows.
            if lengths.len() >= 24 && lengths[23] == 12 {
                lengths[23] = 10_000;
            }
            lengths
        }),
        _ => {
            return Err(NoVerdict::DoesNotCompile(
                "a.c:1: error\n  int x = ;\n          ^".to_owned(),
            ));
        }
    }))
}

fn judging(file: &str) -> HeadlessApp {
    let mut playground = small();
    playground.app.state.environment.build_program = Some(build);
    playground.press(if matches!(file, "short.py" | "long.py") { "Shift-Tab Esc" } else { "Esc" });
    playground.press(&format!("j s {file} Enter")).finish_work();
    playground
}

#[test]
fn every_verdict_at_80x24_and_in_ascii() {
    for file in ["right.py", "greedy.py", "slip.py", "slow.py", "noisy.py", "short.py", "broken.c"]
    {
        let mut playground = judging(file);
        let text = playground.text();
        assert_snapshot!(file.replace('.', "_"), text);
        assert_eq!(text.contains("passed"), file == "right.py", "{text}");

        playground.app.theme = Theme { ascii: true, colour: false };
        assert_eq!(playground.text().matches('?').count(), text.matches('?').count(), "{file}");
    }
}

#[test]
fn a_traceback_shows_once_and_keeps_its_columns() {
    let text = judging("noisy.py").text();
    for line in TRACEBACK.lines() {
        assert_eq!(text.matches(&format!("┃ {line} ")).count(), 1, "{text}");
    }
}

#[test]
fn a_failing_chain_is_replayed_up_to_its_first_collision() {
    let mut playground = judging("short.py");
    playground.shows("step 6/6").shows("# overlap");
    playground.press("Left Left").shows("edge 4: 2 ").lacks("# overlap");
    playground.press("Space").wait(std::time::Duration::from_secs(9)).shows("step 6/6");
}

#[test]
fn a_failure_of_24_edges_can_be_read_at_80x24() {
    let mut playground = judging("long.py");
    let text = playground.shows("A failure: 24 edges").shows("not to scale").text();
    assert!(!super::pictures::has_braille(&text), "{text}");
}

#[test]
fn every_verdict_survives_being_drawn_at_any_size() {
    for file in ["right.py", "greedy.py", "slow.py", "noisy.py", "short.py", "broken.c"] {
        let mut playground = judging(file);
        let before = playground.text();
        for (columns, rows) in [(0, 0), (1, 9), (5, 5), (12, 30), (30, 8), (200, 55), (80, 24)] {
            playground.input(crossterm::event::Event::Resize(columns, rows)).finish_work();
        }
        assert_eq!(playground.text(), before);
    }
}

#[test]
fn the_failure_can_be_taken_and_a_hidden_page_hides_it() {
    let mut playground = judging("slip.py");
    assert_eq!(playground.press("Enter").inputs()[..2], ["00", "44"]);
    playground.press("a").shows("Answers are hidden").lacks("optimal is");
}

#[test]
fn edit_in_the_palette_opens_the_source() {
    let mut playground = judging("slip.py");
    playground.press("Ctrl-P edit Enter");
    assert!(
        matches!(&playground.unhandled_effects[..], [.., Effect::Edit(solution, _)] if solution.name() == "slip.py")
    );
}
