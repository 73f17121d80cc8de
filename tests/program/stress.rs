//! Tests of `stress`, on solutions that are wrong on purpose.

use std::fs;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::pty::eventually;
use crate::{Outcome, PROGRAM, shell};

/// Stresses a shell script, and returns the outcome with the saved input.
fn stress(flags: &str, script: &str) -> (Outcome, String, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("solution"), script).unwrap();
    // Long enough that a busy machine is never taken for a hang.
    let timeout = if flags.contains("--timeout") { "" } else { "--timeout 120" };
    let outcome = shell(
        folder.path(),
        &format!("lockchain stress {flags} {timeout} --seed 1 --save found -- sh solution"),
    );
    (outcome, fs::read_to_string(folder.path().join("found")).unwrap_or_default(), folder)
}

fn children(folder: &Path) -> Vec<Pid> {
    let listed = fs::read_to_string(folder.join("children")).unwrap_or_default();
    listed.lines().filter_map(|line| Pid::from_raw(line.parse().ok()?)).collect()
}

#[test]
fn right_solutions_pass() {
    for (flags, script) in [
        ("lock --runs 50", "lockchain lock"),
        ("chain --runs 50", "lockchain chain"),
        ("lock --runs 50 --base 4 --span 2", "lockchain lock --base 4 --span 2"),
    ] {
        let (outcome, found, _) = stress(flags, script);
        assert_eq!(
            (
                outcome.code,
                outcome.stdout.as_str(),
                outcome.stderr.lines().last().unwrap().starts_with("slowest run ")
                    && outcome.stderr.ends_with(" s of the 120 s allowed\n"),
                found.as_str()
            ),
            (0, "passed: 50 inputs, seed 1\n", true, "")
        );
    }
}

#[test]
fn turning_each_disc_alone_shrinks_to_two_discs() {
    // With a single run, the only input is a random one of the largest size.
    for runs in [1, 200] {
        let (outcome, found, _) = stress(&format!("lock --runs {runs}"), "lockchain lock --span 1");
        assert_eq!((outcome.code, found.lines().next()), (1, Some("2")), "{outcome:?}");
    }
}

#[test]
fn printing_all_ones_shrinks_to_four_edges() {
    let (outcome, found, _) = stress("chain --runs 1", "read n; yes 1 | head -n $n");
    assert_eq!(found, "4\n1 1\n1 1\n1 1\n1 0\n");
    insta::assert_snapshot!(crate::without_output_count(&outcome.stdout));
}

#[test]
fn a_fault_beyond_fifty_discs_is_caught_at_fifty_one() {
    let (_, found, _) = stress(
        "lock",
        "read n; read a; read b; if [ $n -gt 50 ]; then echo 999; else echo $a $b | lockchain lock; fi",
    );
    assert_eq!(found.lines().next(), Some("51"));
}

#[test]
fn failures_are_told_apart() {
    let cases = [
        ("echo oops >&2; exit 3", "crash: exit status: 3"),
        ("kill -SEGV $$", "crash: signal: 11 (SIGSEGV)"),
        ("yes", "endless output"),
        ("yes | head -c 3000000 >&2; printf '\\033[2J'", "wrong answer, unreadable output"),
        ("echo 77", "wrong answer: the output says 77"),
    ];
    for (script, verdict) in cases {
        let (outcome, ..) = stress("lock --max-size 1", script);
        assert!(
            outcome.code == 1
                && outcome.stdout.starts_with(verdict)
                && !outcome.stdout.contains('\x1b'),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_hang_with_a_child_leaves_nothing_running() {
    // `timeout` makes a process group of its own.
    let own_group = if cfg!(target_os = "linux") {
        "timeout 1000 sleep 1000 & echo $! >> children;"
    } else {
        ""
    };
    let (outcome, _, folder) = stress(
        "lock --timeout 1.5",
        &format!("sleep 1000 & echo $! >> children; {own_group} wait"),
    );
    assert!(outcome.code == 1 && outcome.stdout.starts_with("time-out"), "{outcome:?}");
    let children = children(folder.path());
    assert!(
        !children.is_empty() && children.into_iter().all(|child| test_kill_process(child).is_err())
    );
}

#[test]
fn ctrl_c_ends_the_solution_and_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [
        "stress",
        "lock",
        "--timeout",
        "1000",
        "--",
        "sh",
        "-c",
        "sleep 1000 & echo $! >> children; wait",
    ];
    let mut stress = Command::new(PROGRAM)
        .args(arguments)
        .current_dir(&folder)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    assert!(eventually(|| !children(folder.path()).is_empty()));
    kill_process(Pid::from_child(&stress), Signal::INT).unwrap();
    assert_eq!(stress.wait().unwrap().code(), Some(130));
    assert!(test_kill_process(children(folder.path())[0]).is_err());
}

#[test]
fn a_command_is_never_given_to_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    let missing = shell(folder.path(), "lockchain stress lock -- 'echo 1'");
    assert!(
        missing.code == 2
            && missing.stdout.is_empty()
            && missing.stderr.contains("cannot run echo 1"),
        "{missing:?}"
    );
    assert!(
        shell(folder.path(), "lockchain stress lock --timeout 120 -- echo '$HOME;*'")
            .stdout
            .contains("'$HOME;*'")
    );
}

#[test]
fn each_judge_passes_a_right_solution_and_fails_one_made_for_another() {
    for judge in ["boj", "hdu-4433", "luggage-lock", "cf-540a"] {
        let (right, ..) = stress(
            &format!("lock --runs 12 --judge {judge}"),
            &format!("lockchain lock --judge {judge}"),
        );
        assert_eq!(right.stdout, "passed: 12 inputs, seed 1\n", "{judge}: {right:?}");
        let (wrong, found, _) =
            stress(&format!("lock --judge {judge}"), "lockchain lock --span 2 --clicks 2");
        assert!(wrong.stdout.starts_with("wrong answer: the output says"), "{judge}: {wrong:?}");
        assert_eq!(crate::answer(&format!("lock --judge {judge}"), found).lines().count(), 1);
    }
}

#[test]
fn too_little_room_and_state_left_over_fail_under_their_judges() {
    let cramped = "read n; read a; read b; echo $(echo $a | cut -c-105) $(echo $b | cut -c-105) | lockchain lock --judge cf-540a";
    assert_eq!(stress("lock --span 1 --clicks 1 --runs 50", cramped).0.code, 0);
    assert_eq!(stress("lock --judge cf-540a", cramped).1.lines().next(), Some("106"));

    let never_resets = "sum=0; for moves in $(lockchain lock --judge hdu-4433); do sum=$((sum + moves)); echo $sum; done";
    let (outcome, found, _) = stress("lock --judge hdu-4433", never_resets);
    assert_eq!(found, "0 1\n0 0\n");
    assert!(
        outcome.stdout.contains("lock 2: the output says 1")
            && outcome.stdout.ends_with("--lock 0 0 --clicks 1 --output 1\n"),
        "{outcome:?}"
    );
}

#[test]
fn room_for_only_ten_cases_fails_under_hdu() {
    let (outcome, found, _) =
        stress("lock --judge hdu-4433", "head -n 10 | lockchain lock --judge hdu-4433");
    assert_eq!(found.lines().count(), 11);
    assert!(
        outcome.stdout.contains("these 11 locks together, but passes each alone"),
        "{outcome:?}"
    );
}

#[test]
fn waiting_is_not_processor_time_but_a_timeout_counts_it() {
    let script = "-- sh -c 'sleep 0.7; echo 1'";
    let one_edge = "lockchain stress chain --judge boj --runs 1 --max-size 1";
    assert_eq!(shell(".".as_ref(), &format!("{one_edge} {script}")).code, 0);
    let outcome = shell(".".as_ref(), &format!("{one_edge} --timeout 0.2 -- sleep 100"));
    assert!(outcome.stdout.starts_with("time-out: still running after 0.2 s"), "{outcome:?}");
}

#[test]
fn a_childs_processor_time_counts_and_sleeping_for_ever_meets_the_backstop() {
    // This seed's edge is 1 long, so no second time-out is spent on shrinking it.
    let one_edge = "lockchain stress chain --judge boj --runs 1 --max-size 1 --seed 7";
    for script in ["sh -c '(while :; do :; done) & wait'", "sleep 1000"] {
        let outcome = shell(".".as_ref(), &format!("{one_edge} -- {script}"));
        assert!(outcome.stdout.starts_with("time-out: still running after"), "{outcome:?}");
    }
}

#[test]
fn a_command_runs_one_at_a_time() {
    let (outcome, ..) = stress("lock --runs 40", "mkdir turn && lockchain lock && rmdir turn");
    assert_eq!(outcome.code, 0, "{outcome:?}");
}

#[test]
fn ctrl_c_while_shrinking_prints_the_smallest_so_far() {
    // The program's third run is the second one that shrinking makes.
    let script =
        "echo >> runs; [ $(wc -l < runs) -lt 3 ] || { kill -INT $PPID; sleep 1000; }; echo 999";
    let (outcome, found, _) = stress("lock --runs 1", script);
    assert_eq!((outcome.code, found.lines().next()), (130, Some("50")), "{outcome:?}");
    assert!(outcome.stdout.contains("shrunk from 100 discs; shrinking was interrupted"));
    assert!(outcome.stderr.starts_with("lockchain: failed on 100 discs"));
}

#[test]
fn no_input_is_outside_the_sizes_even_while_shrinking() {
    let (_, found, folder) = stress(
        "lock --min-size 3 --max-size 50",
        "tee input | head -1 >> sizes; test $(head -1 input) -lt 50 && lockchain lock input",
    );
    let sizes = fs::read_to_string(folder.path().join("sizes")).unwrap();
    let sizes: Vec<usize> = sizes.lines().map(|size| size.parse().unwrap()).collect();
    assert_eq!(
        (sizes.iter().min(), sizes.iter().max(), found.lines().next()),
        (Some(&3), Some(&50), Some("50"))
    );
}

#[test]
fn a_large_failure_is_reported_around_its_fault() {
    let script = "lockchain chain | awk '{ if (NF == 400) $300 = 0; print }'; seq 100 >&2; echo Error: last >&2";
    let (outcome, ..) = stress("chain --runs 1 --min-size 400 --max-size 400", script);
    for part in [
        "edge 300: length 0",
        "... 293 lines before",
        "numbers 293 to 307 of 400:",
        " [0] ",
        "Error: last",
    ] {
        assert!(outcome.stdout.contains(part), "{part}: {}", outcome.stdout);
    }
}

#[test]
fn a_source_file_is_built_elsewhere_and_its_faults_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let recursive = "fn deep(n: u32) -> u32 { let pad = std::hint::black_box([0u8; 1000]); if n == 0 { 0 } else { deep(n - 1) + u32::from(std::hint::black_box(&pad)[0]) } }
        fn main() { println!(\"{}\", 1 + deep(if cfg!(target_os = \"linux\") { 20_000 } else { 0 })) }";
    fs::write(folder.path().join("my solution.rs"), recursive).unwrap();
    fs::write(folder.path().join("broken.rs"), "fn main() { nothing }").unwrap();
    let ran = shell(
        folder.path(),
        "lockchain stress chain 'my solution.rs' --max-size 1 --runs 2 --timeout 120",
    );
    assert!(ran.stdout.starts_with("passed"), "{ran:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    for (script, words) in [
        (
            "lockchain stress lock broken.rs",
            ["cannot find value `nothing`", "broken.rs does not compile"],
        ),
        (
            "PATH=$(dirname $(command -v lockchain)) lockchain stress lock broken.rs",
            ["cannot run rustc", "PATH"],
        ),
        ("lockchain stress lock notes.txt", ["notes.txt", ".java, .py; to run a command, put --"]),
        ("TMPDIR=/nowhere lockchain stress lock -- echo 0", ["/nowhere", "TMPDIR"]),
    ] {
        let outcome = shell(folder.path(), script);
        assert!(
            outcome.code == 2 && words.iter().all(|words| outcome.stderr.contains(words)),
            "{outcome:?}"
        );
    }
}
