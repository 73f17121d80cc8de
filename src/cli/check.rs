//! The `lockchain check` subcommand, which judges a solution's output. It can be called as a
//! testlib checker or as a Kattis validator.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, Command};

use super::console::{EarlyExit, ensure_not_an_input, is_stdin, load, print_verdict, read, save};
use super::exhibit::{exhibit, how_to_open};
use super::flags::RuleArgs;
use crate::judge::{LimitFlags, Mistake, TestCase, Verdict, check_chain, check_locks};
use crate::puzzle::{PuzzleKind, read_chain, read_locks};
use crate::text::{decode, escape_xml, io_error_message, printable, quoted};

pub const USAGE: &str =
    "lockchain check <lock|chain> [--testset T] [--group G] INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       lockchain check <lock|chain> --kattis INPUT ANSWER FEEDBACK_DIR [ARGUMENT]...";

pub const EXAMPLES: &str =
    "Exit codes: 0 accepted, 1 wrong, 2 unreadable output, 3 bad input or call.
With --kattis: 42 accepted, 43 rejected, 3 bad input or call.

Examples:
  lockchain gen chain --seed 1 > input.txt
  lockchain chain input.txt | lockchain check chain input.txt -";

pub const BAD_CALL: u8 = 3;

// The arguments of `lockchain check`.
#[derive(Args)]
pub struct CheckArgs {
    /// Which puzzle the input is
    puzzle: PuzzleKind,
    /// The judge input; - is stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: OsString,
    /// The solution's output; - is stdin. With --kattis: the answer, which is never read
    #[arg(value_hint = clap::ValueHint::FilePath)]
    output: OsString,
    /// Never read, and may be empty. With --kattis: the folder for judgemessage.txt
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    answer: Option<OsString>,
    /// A file for the verdict. With --kattis: the validator's arguments, which change nothing
    #[arg(value_name = "REPORT", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    rest: Vec<OsString>,
    /// Write REPORT as testlib's XML; also spelt -appes
    #[arg(long, requires = "rest", conflicts_with = "kattis")]
    appes: bool,
    /// Passed by testlib's judges; changes nothing
    #[arg(long, value_name = "T")]
    testset: Option<OsString>,
    /// Passed by testlib's judges; changes nothing
    #[arg(long, value_name = "G")]
    group: Option<OsString>,
    /// Act as a Kattis or DOMjudge validator, with the solution's output on stdin
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Rewrites the arguments that a judge passes into a form that clap accepts. `words` is the whole
/// command line, starting with `lockchain check`.
pub fn as_clap_reads(mut words: Vec<OsString>) -> Vec<OsString> {
    if !words.iter().any(|word| word == "--kattis") {
        // testlib writes the long flag `-appes` with a single dash.
        let respell = |word: OsString| {
            if word.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word }
        };
        return words.into_iter().map(respell).collect();
    }
    // Any unknown flag after FEEDBACK_DIR is an argument for the validator, and is removed.
    let command = CheckArgs::augment_args(Command::new("check"));
    let has_folder = |&end: &usize| {
        let matches = command.clone().try_get_matches_from(&words[1..end]);
        matches.is_ok_and(|matches| matches.contains_id("answer"))
    };
    let Some(end) = (2..words.len()).find(has_folder) else { return words };
    let is_foreign = |word: &OsString| {
        let word = word.to_string_lossy();
        let name = word.split('=').next().and_then(|flag| flag.strip_prefix("--"));
        let is_ours = name.is_some() && command.get_arguments().any(|flag| flag.get_long() == name);
        word.starts_with('-') && word != "-" && !is_ours
    };
    let mut arguments = words.split_off(end);
    // Everything after `--` is an argument for the validator, even if it looks like one of our
    // flags.
    arguments.truncate(arguments.iter().position(|word| word == "--").unwrap_or(usize::MAX));
    words.extend(arguments.into_iter().filter(|word| !is_foreign(word)));
    words
}

impl CheckArgs {
    pub fn run(self) -> Result<ExitCode, EarlyExit> {
        self.rules.problem(self.puzzle, LimitFlags::default())?;
        if !self.kattis {
            return self.as_testlib();
        }
        let Some(folder) = &self.answer else {
            return Err(EarlyExit::Refused("--kattis takes INPUT ANSWER FEEDBACK_DIR".to_owned()));
        };
        let verdict = self.judge(Path::new("-"))?;
        save(&Path::new(folder).join("judgemessage.txt"), &self.explain(&verdict))?;
        Ok(ExitCode::from(if matches!(verdict, Verdict::Accepted(_)) { 42 } else { 43 }))
    }

    fn as_testlib(&self) -> Result<ExitCode, EarlyExit> {
        if let Some(extra) = self.rest.get(1) {
            return Err(EarlyExit::Refused(format!(
                "nothing but -appes may follow REPORT, not '{}'",
                extra.display()
            )));
        }
        let verdict = self.judge(Path::new(&self.output));
        if let Err(EarlyExit::Refused(reason)) = &verdict {
            self.write_report("fail", reason)?;
        }
        let verdict = verdict?;
        let (code, outcome) = match verdict {
            Verdict::Accepted(_) => (0, "accepted"),
            Verdict::Wrong(_) => (1, "wrong-answer"),
            Verdict::Unreadable(_) => (2, "presentation-error"),
        };
        let explanation = self.explain(&verdict);
        self.write_report(outcome, explanation.lines().next().unwrap_or_default())?;
        print_verdict(&explanation)?;
        Ok(ExitCode::from(code))
    }

    fn write_report(&self, outcome: &str, message: &str) -> Result<(), EarlyExit> {
        let Some(path) = self.rest.first().map(Path::new) else { return Ok(()) };
        ensure_not_an_input(Some(path), [Path::new(&self.input)])?;
        if !self.appes {
            return save(path, &format!("{message}\n"));
        }
        let result = format!("<result outcome=\"{outcome}\">{}</result>", escape_xml(message));
        save(path, &format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>{result}\n"))
    }

    fn judge(&self, output: &Path) -> Result<Verdict, EarlyExit> {
        let input = Path::new(&self.input);
        let settings = self.rules.settings();
        if is_stdin(input) && is_stdin(output) {
            return Err(EarlyExit::Refused(
                "the input and the output cannot both be stdin".to_owned(),
            ));
        }
        let with_output = |check: &dyn Fn(&str) -> Verdict| match read(output) {
            Ok(bytes) => check(&decode(&bytes)),
            Err(error) => Verdict::Unreadable(printable(&format!(
                "{}: {}",
                output.display(),
                io_error_message(&error)
            ))),
        };
        Ok(match self.puzzle {
            PuzzleKind::Lock => {
                let locks = load(input, |bytes| read_locks(bytes, settings))?;
                with_output(&|output| check_locks(&locks, output))
            }
            PuzzleKind::Chain => {
                let (chain, _) = load(input, |bytes| read_chain(bytes, settings))?;
                with_output(&|output| check_chain(&chain, output))
            }
        })
    }

    fn explain(&self, verdict: &Verdict) -> String {
        let (reason, case) = match verdict {
            Verdict::Accepted(reason) => return format!("accepted: {reason}\n"),
            Verdict::Unreadable(reason) => return format!("unreadable output: {reason}\n"),
            Verdict::Wrong(Mistake { reason, exhibit, .. }) => (reason, exhibit.as_ref()),
        };
        let picture = case.and_then(exhibit).unwrap_or_default();
        format!("wrong answer: {reason}\n{picture}{}", self.how_to_open(case).unwrap_or_default())
    }

    /// Returns a section of text with the command that opens `case` in the playground.
    ///
    /// A checker runs unattended, so it must not leave temporary files behind. If the case is too
    /// long for a command, the command opens the input file instead. If that input was stdin, this
    /// returns `None`.
    fn how_to_open(&self, case: Option<&TestCase>) -> Option<String> {
        if let Some(command) = case.and_then(|case| case.puzzle(0).command()) {
            return Some(how_to_open(&command, case));
        }
        let input = Some(Path::new(&self.input)).filter(|input| !is_stdin(input))?;
        let flags = self.rules.settings().flags();
        let command = format!("lockchain --as {} {}{flags}", self.puzzle.name(), quoted(input));
        Some(how_to_open(&command, None))
    }
}
