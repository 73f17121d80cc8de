//! `lockchain check`

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Args;

use super::args::RuleArgs;
use super::console::{Stop, is_stdin, load, print_verdict, read, save};
use super::exhibit::{exhibit, how_to_open};
use crate::judge::{Verdict, check_chain, check_locks};
use crate::puzzle::{Kind, quoted, read_chain, read_locks};
use crate::text::{decode, plainly, printable};

pub const USAGE: &str = "lockchain check <lock|chain> INPUT OUTPUT [ANSWER]
       lockchain check <lock|chain> --kattis INPUT ANSWER FEEDBACK_DIR";

pub const EXAMPLES: &str =
    "Exit codes: 0 accepted, 1 wrong, 2 unreadable output, 3 bad input or call.
With --kattis: 42 accepted, 43 rejected, 3 bad input or call.

Examples:
  lockchain gen chain --seed 1 > input.txt
  lockchain chain input.txt | lockchain check chain input.txt -";

pub const BAD_CALL: u8 = 3;

#[derive(Args)]
pub struct CheckArgs {
    /// Which puzzle the input is
    puzzle: Kind,
    /// The judge input; - is stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: OsString,
    /// The solution's output; - is stdin. With --kattis: the answer, which is never read
    #[arg(value_hint = clap::ValueHint::FilePath)]
    output: OsString,
    /// Never read, and may be empty. With --kattis: the folder for judgemessage.txt
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    answer: Option<OsString>,
    /// Act as a Kattis or DOMjudge validator, with the solution's output on stdin
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl CheckArgs {
    pub fn run(self) -> Result<ExitCode, Stop> {
        if !self.kattis {
            let verdict = self.judge(Path::new(&self.output))?;
            print_verdict(&self.explain(&verdict))?;
            return Ok(ExitCode::from(match verdict {
                Verdict::Accepted(_) => 0,
                Verdict::Wrong { .. } => 1,
                Verdict::Unreadable(_) => 2,
            }));
        }
        let Some(folder) = &self.answer else {
            return Err(Stop::Refused(
                "--kattis takes INPUT ANSWER FEEDBACK_DIR".to_owned(),
            ));
        };
        let verdict = self.judge(Path::new("-"))?;
        save(
            &Path::new(folder).join("judgemessage.txt"),
            &self.explain(&verdict),
        )?;
        Ok(ExitCode::from(if matches!(verdict, Verdict::Accepted(_)) {
            42
        } else {
            43
        }))
    }

    fn judge(&self, output: &Path) -> Result<Verdict, Stop> {
        let (input, settings) = (Path::new(&self.input), self.rules.settings());
        if is_stdin(input) && is_stdin(output) {
            return Err(Stop::Refused(
                "the input and the output cannot both be stdin".to_owned(),
            ));
        }
        let with_output = |check: &dyn Fn(&str) -> Verdict| match read(output) {
            Ok(bytes) => check(&decode(&bytes)),
            Err(error) => Verdict::Unreadable(printable(&format!(
                "{}: {}",
                output.display(),
                plainly(&error)
            ))),
        };
        Ok(match self.puzzle {
            Kind::Lock => {
                let locks = load(input, |bytes| read_locks(bytes, settings))?;
                with_output(&|output| check_locks(&locks, output))
            }
            Kind::Chain => {
                let (chain, _) = load(input, |bytes| read_chain(bytes, settings))?;
                with_output(&|output| check_chain(&chain, output))
            }
        })
    }

    fn explain(&self, verdict: &Verdict) -> String {
        let (reason, case) = match verdict {
            Verdict::Accepted(reason) => return format!("accepted: {reason}\n"),
            Verdict::Unreadable(reason) => return format!("unreadable output: {reason}\n"),
            Verdict::Wrong { reason, exhibit } => (reason, exhibit.as_ref()),
        };
        let input = Path::new(&self.input);
        // A checker runs unattended, so a long case gets no copy: only its input can be opened.
        let open_input = || {
            (!is_stdin(input)).then(|| {
                format!(
                    "lockchain --as {} {}{}",
                    self.puzzle.name(),
                    quoted(input),
                    self.rules.settings().flags()
                )
            })
        };
        let command =
            case.and_then(|case| Some(how_to_open(&case.document().command()?, Some(case))));
        let command = command.or_else(|| Some(how_to_open(&open_input()?, None)));
        format!(
            "wrong answer: {reason}\n{}{}",
            case.and_then(exhibit).unwrap_or_default(),
            command.unwrap_or_default()
        )
    }
}
