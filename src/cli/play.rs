//! The three commands that start the playground: `lockchain` with no subcommand, `lockchain learn`
//! and `lockchain watch`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::console::{EarlyExit, is_stdin, name, print_stderr, read_puzzle};
use super::flags::{RuleArgs, SolutionArgs};
use crate::chain::layout::LayoutMethod;
use crate::chain::notation::{self as chain_text, TextOrigin};
use crate::judge::{Problem, TestCase};
use crate::lock::Lock;
use crate::lock::notation::read_row;
use crate::playground::{self, OpenedPages, ProgramToJudge, ReadOptions, StartOptions, Theme};
use crate::puzzle::{PageDocument, PuzzleKind, RuleOverrides, gallery};
use crate::seeded::fresh_seed;
use crate::text::{Error, ParsedWithNotice, resolve};

pub const EXAMPLES: &str = "Examples:
  lockchain
  lockchain --lock 555 464 --chain '4L 5R 2R 2R 4L 5'
  lockchain --lock 00 42 --view calls
  lockchain first.toml second.toml third.toml
  lockchain gen chain --size 200 | lockchain - --layout compact";

pub const WATCH_EXAMPLES: &str = "Examples:
  lockchain watch lock
  lockchain watch lock --judge hdu-4433 solution.cpp
  lockchain watch chain -- node solution.js";

// The arguments of `lockchain` with no subcommand.
#[derive(Args)]
pub struct PlayArgs {
    /// Judge inputs or saved puzzles to open; several make a lesson; - is stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Open this lock
    #[arg(long, num_args = 2, value_names = ["CURRENT", "TARGET"], action = clap::ArgAction::Set)]
    lock: Vec<String>,
    /// Open this chain, such as "4L 5R 2"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    chain: Option<String>,
    /// How to read a FILE that fits both puzzles [default: chain]
    #[arg(long = "as", value_name = "PUZZLE")]
    prefer: Option<PuzzleKind>,
    /// How to untangle the chain [default: outward]
    #[arg(long)]
    layout: Option<LayoutMethod>,
    /// Open on this view
    #[arg(long, value_name = "NAME", value_parser = clap::builder::PossibleValuesParser::new(playground::ViewId::names()))]
    view: Option<String>,
    /// Judge this output for the --lock or --chain given
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    output: Option<String>,
    /// Reopen earlier work as it was left: the latest, or the one whose name was printed when you quit
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "lock", "chain", "layout", "output", "judge", "span", "clicks", "base"])]
    resume: Option<Option<String>>,
    #[command(flatten)]
    screen: ScreenArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

// The display flags that all three commands share.
#[derive(Args, Clone, Copy)]
pub struct ScreenArgs {
    /// Draw the whole screen in 7-bit ASCII [default: if the locale is not UTF-8]
    #[arg(long)]
    ascii: bool,
}

// The arguments of `lockchain watch`.
#[derive(Args)]
pub struct WatchArgs {
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    screen: ScreenArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Everything that the playground needs to start. All input is read before the playground takes
/// over the terminal, so that errors in it can be printed normally.
pub struct PlaygroundSetup(StartOptions, Theme);

impl ScreenArgs {
    pub fn learn(self) -> Result<PlaygroundSetup, EarlyExit> {
        self.ready(StartOptions { learns: true, ..StartOptions::default() })
    }

    fn ready(self, start: StartOptions) -> Result<PlaygroundSetup, EarlyExit> {
        if !io::stdout().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            let advice = "the playground needs a terminal; in a script or a pipe use `lockchain lock` or `lockchain chain` (see --help)";
            return Err(EarlyExit::Refused(advice.to_owned()));
        }
        let theme = Theme {
            colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            ascii: self.ascii || !has_unicode(),
        };
        Ok(PlaygroundSetup(
            StartOptions { seed: fresh_seed(), folder: resolve(Path::new(".")), ..start },
            theme,
        ))
    }
}

fn has_unicode() -> bool {
    let first_set =
        |names: &[&str]| names.iter().flat_map(std::env::var).find(|value| !value.is_empty());
    if cfg!(windows) {
        // The old Windows console cannot show Braille characters. Unlike newer terminals, it sets
        // none of these variables.
        return first_set(&["WT_SESSION", "TERM_PROGRAM", "TERM"]).is_some();
    }
    let locale = first_set(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or_default();
    let is_console = first_set(&["TERM"]).is_some_and(|terminal| terminal == "linux");
    locale.to_uppercase().replace('-', "").contains("UTF8") && !is_console
}

impl WatchArgs {
    pub fn prepare(self) -> Result<PlaygroundSetup, EarlyExit> {
        let kind = self.solution.puzzle;
        let limits = self.solution.limits();
        let problem = self.rules.problem(kind, limits)?;
        let submission = ProgramToJudge {
            solution: self.solution.solution(),
            limits,
            ..ProgramToJudge::default()
        };
        self.screen.ready(StartOptions {
            flags: self.rules.settings(),
            judge: self.rules.judge,
            typed: resized_example(&problem)?,
            submission: Some((kind, submission)),
            ..StartOptions::default()
        })
    }
}

/// Returns the example lock, resized to fit the problem's size limits. Returns an empty document if
/// the example already fits, or if the problem is the chain.
fn resized_example(problem: &Problem) -> Result<PageDocument, Error> {
    let (example, _) = gallery::opening(problem.rules);
    if problem.kind != PuzzleKind::Lock || problem.sizes.contains(&example.discs()) {
        return Ok(PageDocument::default());
    }
    let discs = example.discs().clamp(*problem.sizes.start(), *problem.sizes.end());
    let resized = |row: &[u8]| row.iter().copied().cycle().take(discs).collect();
    Ok(Lock::new(problem.rules, resized(example.current()), resized(example.target()))?.into())
}

/// Creates a submission from the text of `--output`. The command line must give exactly one puzzle
/// to judge that output against.
fn given_output(
    output: String,
    typed: &PageDocument,
    files: &OpenedPages,
) -> Result<(PuzzleKind, ProgramToJudge), EarlyExit> {
    let document = match &files.0[..] {
        [] => Some(typed),
        [only] => Some(&*only.page.original),
        _ => None,
    };
    let (kind, case) = match document.map(|document| (&document.lock, &document.chain)) {
        Some((Some(lock), None)) => (PuzzleKind::Lock, lock.clone().into()),
        Some((None, Some(chain))) => (PuzzleKind::Chain, TestCase::Chain(chain.clone())),
        _ => {
            let reason = "--output needs one puzzle, from --lock, --chain or a file";
            return Err(EarlyExit::Refused(reason.to_owned()));
        }
    };
    Ok((kind, ProgramToJudge { output: Some((case, output)), ..ProgramToJudge::default() }))
}

impl PlayArgs {
    pub fn prepare(self) -> Result<PlaygroundSetup, EarlyExit> {
        let settings = RuleOverrides { layout: self.layout, ..self.rules.settings() };
        let mut files = OpenedPages::default();
        let mut notices = Vec::new();
        for path in &self.files {
            let ParsedWithNotice { value, notice } = self.open(path, settings)?;
            files.append(value)?;
            notices.extend(notice.map(|notice| format!("{}: {notice}.", name(path))));
        }
        let typed = self.typed(settings)?;
        playground::check_size(&typed)?;
        let submission = self.output.map(|output| given_output(output, &typed, &files));
        self.screen.ready(StartOptions {
            flags: settings,
            judge: self.rules.judge,
            submission: submission.transpose()?,
            typed,
            files,
            view: self.view,
            resumes: self.resume.is_some(),
            entry: self.resume.flatten(),
            notice: (!notices.is_empty()).then(|| notices.join(" ")),
            ..StartOptions::default()
        })
    }

    fn open(
        &self,
        path: &Path,
        settings: RuleOverrides,
    ) -> Result<ParsedWithNotice<OpenedPages>, EarlyExit> {
        let bytes = read_puzzle(path)?;
        // Remember the path only for a regular file, because a pipe cannot be read again.
        let file = (!is_stdin(path) && path.is_file()).then(|| resolve(path));
        let reading = ReadOptions { flags: settings, prefer: self.prefer };
        OpenedPages::read(&bytes, file, reading).map_err(|error| EarlyExit::about(path, error))
    }

    /// Returns a document with the puzzles from the `--lock` and `--chain` flags.
    fn typed(&self, settings: RuleOverrides) -> Result<PageDocument, EarlyExit> {
        let in_flag =
            |flag: &'static str| move |error: Error| EarlyExit::Refused(format!("{flag}: {error}"));
        let rules = settings.rules()?;
        let mut document =
            PageDocument { layout: self.layout.unwrap_or_default(), ..PageDocument::default() };
        if let [current, target] = &self.lock[..] {
            let current = read_row(current, rules).map_err(in_flag("--lock CURRENT"))?;
            let target = read_row(target, rules).map_err(in_flag("--lock TARGET"))?;
            document.lock = Some(Lock::new(rules, current, target).map_err(in_flag("--lock"))?);
        }
        if let Some(text) = &self.chain {
            document.chain =
                Some(chain_text::read(text, TextOrigin::Typed).map_err(in_flag("--chain"))?.value);
        }
        Ok(document)
    }
}

impl PlaygroundSetup {
    pub fn run(self) -> color_eyre::Result<ExitCode> {
        let (code, exit_message) = playground::run(self.0, self.1)?;
        print_stderr(&exit_message);
        Ok(ExitCode::from(code))
    }
}
