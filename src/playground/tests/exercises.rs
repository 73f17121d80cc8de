//! Tests of the course's coding exercises, and of the source file that a learner writes for them.

use std::path::Path;
use std::time::Duration;

use super::course::at_level;
use super::keeping::Home;
use super::small;
use crate::judge::inputs::InputPlan;
use crate::judge::tests::{Fake, has, printing, timing_out};
use crate::judge::{Language, OnlineJudge, Problem, Runner, Solution, Verdict};
use crate::playground::app::BuildProgram;
use crate::puzzle::course::levels;
use crate::puzzle::{CodeSnippet, Goal, PuzzleKind};
use crate::text::joined;

const ONE_DISC: &str = "Write: one disc";
const RIGHT: BuildProgram =
    |_, _| Ok(Box::new(Fake::of_locks(|lock| printing(crate::lock::fewest_moves(lock)))));

/// The title and the idioms of each coding exercise.
fn exercises(track: PuzzleKind) -> Vec<(String, Vec<CodeSnippet>)> {
    let exercises = levels(track).into_iter().filter_map(|level| match level.goal? {
        Goal::Passes(task) => Some((level.title, task.idioms)),
        _ => None,
    });
    exercises.collect()
}

fn problem_of(title: &str) -> Problem {
    crate::playground::code::problem(at_level(title).state()).unwrap()
}

/// The program that a learner has after this exercise.
fn program(track: PuzzleKind, exercise: usize) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/exercises");
    std::fs::read_to_string(folder.join(format!("{}-{}.py", track.name(), exercise + 1))).unwrap()
}

fn built<T>(name: &str, source: &str, then: impl FnOnce(&dyn Runner) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, source).unwrap();
    let program = Solution::File { path, flags: Vec::new() }.build(&|| false);
    then(&*program.unwrap_or_else(|halt| panic!("{halt:?}\n{source}")))
}

/// Runs a source on each of several inputs, since Python takes longer to start than to solve one.
const DRIVER: &str = "import io, sys
source, *inputs = sys.stdin.read().split(';')
code = compile(source, 'a.py', 'exec')
for text in inputs:
    sys.stdin = io.StringIO(text)
    exec(code, {})
    print(';')";

/// Returns whether `source` is right on an exercise's fixed inputs. All of the inputs of one stage
/// share the time limit of a single run.
fn passes(driver: &dyn Runner, source: &str, problem: &Problem) -> bool {
    let inputs = InputPlan::new(problem, None, 1).chosen;
    inputs.chunk_by(|one, next| one.stage == next.stage).all(|stage| {
        let texts = joined(stage.iter().map(|it| it.case.judge_input(problem.format)), ";");
        let run = driver.run(&format!("{source};{texts}"), problem.allowance, &|| false).unwrap();
        let mut outputs = run.stdout.split(';');
        stage.iter().all(|input| {
            matches!(input.case.check(outputs.next().unwrap_or_default()), Verdict::Accepted(_))
        })
    })
}

fn within(seconds: u64, mut problem: Problem) -> Problem {
    problem.allowance.time = Duration::from_secs(seconds);
    problem
}

#[test]
fn each_exercises_program_passes_it_and_fails_the_next() {
    if !has("python3") {
        return;
    }
    built("a.py", DRIVER, |driver| {
        for track in PuzzleKind::ALL {
            for (exercise, (title, _)) in exercises(track).iter().enumerate() {
                let problem = within(60, problem_of(title));
                assert!(passes(driver, &program(track, exercise), &problem), "{title}");
                // Plain recursion would take days, so any limit shows that.
                let is_memo = problem.sizes.contains(&100) && track == PuzzleKind::Lock;
                let problem = if is_memo { within(1, problem) } else { problem };
                assert!(
                    exercise == 0 || !passes(driver, &program(track, exercise - 1), &problem),
                    "{title}"
                );
            }
        }
    });
}

/// Likely mistakes. Each is a puzzle, the index of an exercise, a piece of the right program, and
/// what a learner might write instead.
const MISTAKES: &[(PuzzleKind, usize, &str, &str)] = &[
    (PuzzleKind::Lock, 0, "    turn = turn % 10\n", ""),
    (PuzzleKind::Lock, 0, "min(turn, 10 - turn)", "turn"),
    (PuzzleKind::Lock, 0, "10 - turn", "9 - turn"),
    (PuzzleKind::Lock, 0, "+ 2) // 3", "+ 3) // 3"),
    (PuzzleKind::Lock, 0, " - int(current[0])", ""),
    (PuzzleKind::Lock, 1, " + [0]", ""),
    (PuzzleKind::Lock, 1, "cost(a) + ", ""),
    (PuzzleKind::Lock, 1, "q - a", "q + a"),
    (PuzzleKind::Lock, 1, "range(10)", "range(9)"),
    (PuzzleKind::Lock, 1, "range(10)", "range(1, 10)"),
    (PuzzleKind::Lock, 2, "[0, 0]", "[0]"),
    (PuzzleKind::Lock, 2, "cost(b) + ", ""),
    (PuzzleKind::Lock, 2, "q - a - b", "q - a"),
    (PuzzleKind::Lock, 2, "need[2] - b", "need[2] - a - b"),
    (PuzzleKind::Lock, 2, "b in range(10)", "b in range(9)"),
    (PuzzleKind::Lock, 3, "d >= discs - 2", "d == discs - 2"),
    (PuzzleKind::Lock, 3, "d >= discs - 2", "d >= discs - 3"),
    (PuzzleKind::Lock, 3, "need[d + 2]", "need[2]"),
    (PuzzleKind::Lock, 3, "need[d + 2]", "need[d + 1]"),
    (PuzzleKind::Lock, 4, "d, p, q] = least", "d, p, q] = moves"),
    (PuzzleKind::Lock, 4, "d, p, q] = least", "d, q, p] = least"),
    (PuzzleKind::Lock, 5, "cost(c) + ", ""),
    (PuzzleKind::Lock, 5, "r - b - c", "r - c"),
    (PuzzleKind::Lock, 5, "need[d + 3]", "need[d + 2]"),
    (PuzzleKind::Lock, 5, "c in range(4)", "c in range(3)"),
    (PuzzleKind::Chain, 0, "+= length", "= length"),
    (PuzzleKind::Chain, 0, "+= length", "+= 1"),
    (PuzzleKind::Chain, 0, "    gap[heading] = 0\n", ""),
    (PuzzleKind::Chain, 0, "gap[heading] + 1", "max(gap[heading], 1)"),
    (PuzzleKind::Chain, 0, "heading + 2", "heading + 1"),
    (PuzzleKind::Chain, 0, "heading + turn", "heading + 1"),
];

#[test]
fn an_exercise_catches_a_mistake_in_any_line_that_it_asks_for() {
    if !has("python3") {
        return;
    }
    built("a.py", DRIVER, |driver| {
        for &(track, exercise, right, slip) in MISTAKES {
            let program = program(track, exercise);
            let problem = within(60, problem_of(&exercises(track)[exercise].0));
            assert!(program.contains(right), "{right}");
            assert!(!passes(driver, &program.replace(right, slip), &problem), "{right} as {slip}");
        }
    });
}

/// For each language, its compiler and a program to put the idioms in. It prints the value of each.
const FRAMES: [(&str, &str, &str); 5] = [
    (
        "py",
        "python3",
        "TOP\ndef best(d, p, q, least):\n    MEMO\ndef main(current, i, x, total, heading, turn):\n    REST\n    for length in VALUES:\n        PRINT\nmain('57', 1, -4, 9, 0, -1)",
    ),
    (
        "c",
        "gcc",
        "#include <stdio.h>\nTOP\nint best(int d, int p, int q, int least) { MEMO\nreturn -1; }\nint main() { char *current = \"57\"; int i = 1, x = -4, total = 9, heading = 0, turn = -1; REST\nint all[] = {VALUES}; for (int k = 0; k < 8; k++) { int length = all[k]; PRINT } }",
    ),
    (
        "cpp",
        "g++",
        "#include <iostream>\nTOP\nint best(int d, int p, int q, int least) { MEMO\nreturn -1; }\nint main() { std::string current = \"57\"; int i = 1, x = -4, total = 9, heading = 0, turn = -1; REST\nfor (int length : {VALUES}) PRINT }",
    ),
    (
        "java",
        "javac",
        "public class Main { TOP\nstatic int best(int d, int p, int q, int least) { MEMO\nreturn -1; }\npublic static void main(String[] args) { String current = \"57\"; int i = 1, x = -4, total = 9, heading = 0, turn = -1; REST\nfor (int length : new int[] {VALUES}) PRINT } }",
    ),
    (
        "rs",
        "rustc",
        "TOP\nfn best(d: usize, p: i32, q: i32, least: i32) -> i32 { MEMO\n-1 }\nfn main() { let (current, i, x, total, mut heading, turn) = (b\"57\", 1, -4_i32, 9, 0_usize, -1); REST\nlet (opposite, heading) = (opposite as i32, heading as i32); for length in [VALUES] { PRINT } }",
    ),
];

#[test]
fn every_idiom_compiles_does_what_it_says_and_fits_the_screen() {
    use CodeSnippet::*;
    assert_eq!(
        FRAMES.len(),
        Language::extensions().split(", ").count(),
        "a new language needs an entry in FRAMES"
    );
    for (ending, compiler, frame) in FRAMES {
        let name = format!("a.{ending}");
        let language = Language::of(name.as_ref()).unwrap();
        let rest = [Digits, Remainder, RoundUp, Least, Sides, Heading].map(|it| language.idiom(it));
        let (top, memo) = language.idiom(Memo).split_once('\n').unwrap();
        let lines = rest.iter().chain([&top, &memo]).flat_map(|idiom| idiom.lines());
        // At 80x24, there are 58 columns to the right of the labels.
        assert!(lines.map(str::len).max() <= Some(58), "{ending}");

        // The second look-up finds what was stored.
        let look_up = memo.lines().find(|line| line.contains("return")).unwrap();
        let memo = format!("{memo}\n{look_up}");
        let source = frame
            .replace("TOP", top)
            .replace("MEMO", &memo.replace('\n', "\n    "))
            .replace(
                "REST",
                &rest.join("\n").replace("(x + 2)", "(-x + 2)").replace('\n', "\n    "),
            )
            .replace("PRINT", language.idiom(Print))
            .replace(
                "VALUES",
                "digit, rest, third, least, gap[3], opposite, heading, best(1, 2, 3, 5)",
            );
        if has(compiler) {
            let allowance = problem_of(ONE_DISC).allowance;
            let run = built(&name, &source, |program| program.run("", allowance, &|| false));
            assert_eq!(run.unwrap().stdout, "7 6 2 9 0 2 3 5 ", "{source}");
        }
    }
}

#[test]
fn the_course_ignores_a_judge_that_was_chosen_before_it() {
    let mut playground = super::small();
    playground.app.state.workspace.set_judge(OnlineJudge::named("hdu-4433"));
    playground.app.state.submissions[PuzzleKind::Lock].limits.min_size = Some(3);
    let problem = crate::playground::code::problem(playground.pick_level(ONE_DISC).state());
    assert_eq!(problem, Ok(problem_of(ONE_DISC)));
}

#[test]
fn the_program_is_seen_to_be_too_slow_before_the_level_is_done() {
    let mut playground = at_level(ONE_DISC);
    playground.app.state.environment.build_program = Some(|_, _| {
        let slow = |lock: &crate::lock::Lock| match lock.discs() {
            ..5 => printing(crate::lock::fewest_moves(lock)),
            _ => timing_out(),
        };
        Ok(Box::new(Fake::of_locks(slow)))
    });
    playground.press("s a.py Enter").pick_level("Too slow").lacks("too slow");
    let waiting = playground.press("Enter 3").text_now();
    assert!(waiting.contains("watch your program") && !waiting.contains("Done"), "{waiting}");
    playground.shows("too slow from 5 discs").shows("Done");
}

#[test]
fn other_rules_start_from_a_copy_and_an_earlier_exercise_goes_back_to_the_original() {
    let mut playground = at_level(ONE_DISC);
    playground.app.state.environment.build_program = Some(RIGHT);
    playground.put_file("a.py", "mine").press("s a.py Enter").pick_level("Write: other rules");
    playground
        .press("e")
        .shows("Press Enter to open it")
        .press("Enter")
        .shows("Wrote a-other-rules.py");
    assert_eq!(playground.file("a-other-rules.py"), "mine");
    playground.pick_level("Write: two discs").shows("go on with a.py");
}

#[test]
fn the_chains_track_ends_on_the_learners_own_answer_replayed() {
    let mut playground = at_level("Write: any turns");
    playground.app.state.environment.build_program = Some(|_, _| {
        Ok(Box::new(Fake::of_chains(|chain| crate::chain::outward(chain).lengths().to_vec())))
    });
    playground.press("s a.py Enter").shows("Done").shows("The input becomes your answer");
    playground.wait(Duration::from_secs(15)).shows("Your answer for 10,000 edges");
}

#[test]
fn the_starter_and_the_idioms_are_in_the_learners_language() {
    let mut playground = at_level(ONE_DISC);
    playground.shows("In Python").press("Enter a.java Enter").shows("Math.floorMod");
    assert!(playground.file("a.java").contains("class Main"));
}

#[test]
fn a_file_is_never_overwritten_and_is_found_again_after_one_key() {
    let home = Home::new();
    home.put_file("lock.py", "mine");
    let mut today = home.open(&[]);
    today.app.state.environment.build_program = Some(RIGHT);
    today.pick_level(ONE_DISC).press("Enter Enter").shows("already exists").exit_message();
    assert_eq!(today.file("lock.py"), "mine");

    let mut tomorrow = home.open(&[]);
    tomorrow.app.state.environment.build_program = Some(RIGHT);
    tomorrow.pick_level("Write: two discs").shows("go on with lock.py").lacks("passed");
    tomorrow.press("Enter").shows("passed").shows("✓ Done");
}

#[test]
fn the_next_exercise_opens_on_its_task_and_not_on_a_verdict() {
    let mut playground = at_level(ONE_DISC);
    playground.app.state.environment.build_program = Some(RIGHT);
    playground.press("s a.py Enter").shows("✓ Done");
    playground.pick_level("Write: two discs").shows("the smallest").lacks("passed");
}

#[test]
fn an_exercise_shows_the_bars_that_its_code_follows_and_again_after_a_failure() {
    let mut playground = at_level("Write: three discs");
    playground.app.state.environment.build_program =
        Some(|_, _| Ok(Box::new(Fake::of_locks(|_| printing(0)))));
    playground.shows("need-a-b").shows("to create your file");
    playground.press("s a.py Enter").shows("see the task").lacks("need-a-b");
    playground.press("k").shows("need-a-b").press("Enter").shows("wrong answer");
}

#[test]
fn the_last_exercise_shows_a_b_and_c() {
    at_level("Write: other rules").shows("need-a-b-c  need-b-c");
}

#[test]
fn a_second_exercise_under_other_rules_stays_with_the_copy() {
    let exercise = |span| {
        format!(
            "[[page]]\nlock = {{ current = '0', target = '1', span = {span} }}\ngoal = {{ passes = 'lock', size = 2 }}\n"
        )
    };
    let mut playground = small();
    playground.paste(&format!("version = 3\n{}", [3, 2, 2, 3].map(exercise).concat()));
    let changes = [(); 4].map(|()| {
        let changes = playground.state().page_rules().changes_the_rules;
        playground.press("PageDown");
        changes
    });
    assert_eq!(changes, [false, true, true, false]);
}

#[test]
fn the_memos_hint_goes_by_what_went_wrong() {
    let judged = |build: BuildProgram| {
        let mut playground = at_level("Write: remember each call");
        playground.app.state.environment.build_program = Some(build);
        playground.press("s a.py Enter");
        playground
    };
    judged(|_, _| {
        Ok(Box::new(Fake::of_locks(|lock| match lock.discs() {
            ..5 => printing(crate::lock::fewest_moves(lock)),
            _ => timing_out(),
        })))
    })
    .shows("Is the memo made once");
    judged(|_, _| {
        Ok(Box::new(Fake::of_locks(|lock| {
            printing(crate::lock::fewest_moves(lock) + usize::from(lock.discs() > 3))
        })))
    })
    .shows("hold all of (d, p, q)?");
}

#[test]
fn idioms_show_whole_or_not_at_all_and_on_any_task() {
    let mut playground = super::small();
    playground.paste(
        "version = 3\n[[page]]\nlock = { current = '0', target = '1' }\ngoal.passes = 'lock'\n\
         goal.idioms = ['print', 'sides', 'heading', 'digits', 'remainder', 'round-up', 'least', 'memo']",
    );
    for rows in 24..=40 {
        playground.input(crossterm::event::Event::Resize(120, rows));
        let has_all = playground.has("# store");
        assert_eq!(playground.has("A taller window"), !has_all, "{}", playground.text());
        assert_eq!(playground.has("memo = {}"), has_all);
        assert_eq!(playground.has("least = 1000"), playground.has("min(least, total)"));
        assert!(has_all || rows < 40);
        assert!(!has_all || rows > 24);
    }
}
