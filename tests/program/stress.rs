//! `stress`, on solutions that are wrong on purpose.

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
    let patience = if flags.contains("--timeout") {
        ""
    } else {
        "--timeout 120"
    };
    let outcome = shell(
        folder.path(),
        &format!("lockchain stress {flags} {patience} --seed 1 --save found -- sh solution"),
    );
    (
        outcome,
        fs::read_to_string(folder.path().join("found")).unwrap_or_default(),
        folder,
    )
}

fn children(folder: &Path) -> Vec<Pid> {
    let listed = fs::read_to_string(folder.join("children")).unwrap_or_default();
    listed
        .lines()
        .filter_map(|line| Pid::from_raw(line.parse().ok()?))
        .collect()
}

#[test]
fn right_solutions_pass() {
    for (flags, script) in [
        ("lock --runs 50", "lockchain lock"),
        ("chain --runs 50", "lockchain chain"),
        (
            "lock --runs 50 --base 4 --span 2",
            "lockchain lock --base 4 --span 2",
        ),
    ] {
        let (outcome, found, _) = stress(flags, script);
        assert_eq!(
            (
                outcome.code,
                outcome.stdout.as_str(),
                outcome.stderr.as_str(),
                found.as_str()
            ),
            (0, "passed: 50 inputs, seed 1\n", "", "")
        );
    }
}

#[test]
fn turning_each_disc_alone_shrinks_to_two_discs() {
    // One run is the largest random input, with no edge case to help.
    for runs in [1, 200] {
        let (outcome, found, _) = stress(&format!("lock --runs {runs}"), "lockchain lock --span 1");
        assert_eq!(
            (outcome.code, found.lines().next()),
            (1, Some("2")),
            "{outcome:?}"
        );
    }
}

#[test]
fn printing_all_ones_shrinks_to_four_edges() {
    let (outcome, found, _) = stress("chain --runs 1", "read n; yes 1 | head -n $n");
    assert_eq!(found, "4\n1 1\n1 1\n1 1\n1 0\n");
    insta::assert_snapshot!(outcome.stdout);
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
        ("kill -SEGV $$", "crash: signal: 11"),
        ("yes", "endless output"),
        (
            "yes | head -c 3000000 >&2; printf '\\033[2J'",
            "wrong answer, unreadable output",
        ),
        ("echo 77", "wrong answer: the output says 77"),
    ];
    for (script, verdict) in cases {
        let (outcome, ..) = stress("lock", script);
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
    let (outcome, _, folder) = stress(
        "lock --timeout 1.5",
        "sleep 1000 & echo $! >> children; wait",
    );
    assert!(
        outcome.code == 1 && outcome.stdout.starts_with("time-out"),
        "{outcome:?}"
    );
    let children = children(folder.path());
    assert!(
        !children.is_empty()
            && children
                .into_iter()
                .all(|child| test_kill_process(child).is_err())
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
        shell(
            folder.path(),
            "lockchain stress lock --timeout 120 -- echo '$HOME;*'"
        )
        .stdout
        .contains("'$HOME;*'")
    );
}
