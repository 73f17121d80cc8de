//! The real binary, through pipes and on a pseudo-terminal.

mod judging;
mod solving;
// These tests need `sh` and Unix signals.
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod keeping;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod playground;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod watching;

const PROGRAM: &str = env!("CARGO_BIN_EXE_lockchain");
const SAMPLE: &str = "6\n4 1\n5 -1\n2 -1\n2 -1\n4 1\n5 0\n";

#[derive(Debug)]
struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

fn outcome(command: &mut assert_cmd::Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Runs lockchain with these space-separated arguments.
fn run(arguments: &str, stdin: impl Into<Vec<u8>>) -> Outcome {
    run_in(".".as_ref(), arguments, stdin)
}

fn run_in(folder: &std::path::Path, arguments: &str, stdin: impl Into<Vec<u8>>) -> Outcome {
    outcome(
        assert_cmd::Command::new(PROGRAM)
            .current_dir(folder)
            .args(arguments.split_terminator(' '))
            .write_stdin(stdin),
    )
}

/// The output of a run that must succeed in silence.
#[track_caller]
fn answer(arguments: &str, stdin: impl Into<Vec<u8>>) -> String {
    let outcome = run(arguments, stdin);
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""), "{arguments}");
    outcome.stdout
}

/// A PATH on which `lockchain` is the binary under test.
#[cfg(unix)]
fn path() -> String {
    format!(
        "{}:{}",
        std::path::Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    )
}

#[cfg(unix)]
fn shell(folder: &std::path::Path, script: &str) -> Outcome {
    outcome(
        assert_cmd::Command::new("sh")
            .args(["-c", script])
            .current_dir(folder)
            .env("PATH", path())
            .env("XDG_STATE_HOME", folder.join("state"))
            .write_stdin(""),
    )
}

/// How many outputs a guess was checked against depends on the machine's speed.
fn without_output_count(report: &str) -> String {
    let count = regex_lite::Regex::new(r"all \d+ outputs").unwrap();
    count.replace_all(report, "all N outputs").into_owned()
}
