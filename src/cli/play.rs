//! `lockchain` with no subcommand: the playground.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::console::{Stop, is_stdin, name, read_puzzle, relay};
use super::flags::RuleArgs;
use crate::chain::layout::Method;
use crate::chain::notation::{self as chain_text, Origin};
use crate::lock::Lock;
use crate::lock::notation::read_row;
use crate::playground::{self, Opened, Start, State, Theme};
use crate::puzzle::{Document, Kind, Settings, read_any};
use crate::seeded::fresh_seed;
use crate::text::Error;

pub const EXAMPLES: &str = "Examples:
  lockchain
  lockchain --lock 555 464 --chain '4L 5R 2R 2R 4L 5'
  lockchain first.toml second.toml third.toml
  lockchain gen chain --size 200 | lockchain - --layout compact";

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
    prefer: Option<Kind>,
    /// How to untangle the chain [default: outward]
    #[arg(long)]
    layout: Option<Method>,
    /// Draw the whole screen in 7-bit ASCII
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl PlayArgs {
    /// Reads everything first, so that bad input is reported on a plain terminal.
    pub fn prepare(self) -> Result<State, Stop> {
        let settings = Settings {
            layout: self.layout,
            ..self.rules.settings()
        };
        let mut opened = Vec::new();
        let mut notices = Vec::new();
        for path in &self.files {
            let bytes = read_puzzle(path)?;
            let parsed = read_any(&bytes, settings, settings, self.prefer)
                .map_err(|error| Stop::about(path, error))?;
            opened.extend(
                Opened::all(parsed.value, (!is_stdin(path)).then_some(path.as_path()))
                    .map_err(|error| Stop::about(path, error))?,
            );
            notices.extend(
                parsed
                    .notice
                    .map(|notice| format!("{}: {notice}.", name(path))),
            );
        }
        let typed = self.typed(settings)?;
        playground::check_size(&typed)?;
        if !io::stdout().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            let advice = "the playground needs a terminal; in a script or a pipe use `lockchain lock` or `lockchain chain` (see --help)";
            return Err(Stop::Refused(advice.to_owned()));
        }
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let theme = Theme {
            colour,
            ascii: self.ascii,
        };
        Ok(State::new(Start {
            rules: settings.rules()?,
            flags: settings,
            typed,
            opened,
            notice: (!notices.is_empty()).then(|| notices.join(" ")),
            theme,
            seed: fresh_seed(),
        }))
    }

    /// The puzzles given by flag.
    fn typed(&self, settings: Settings) -> Result<Document, Stop> {
        let in_flag =
            |flag: &'static str| move |error: Error| Stop::Refused(format!("{flag}: {error}"));
        let rules = settings.rules()?;
        let mut document = Document {
            layout: self.layout.unwrap_or_default(),
            ..Document::default()
        };
        if let [current, target] = &self.lock[..] {
            let current = read_row(current, rules).map_err(in_flag("--lock CURRENT"))?;
            let target = read_row(target, rules).map_err(in_flag("--lock TARGET"))?;
            document.lock = Some(Lock::new(rules, current, target).map_err(in_flag("--lock"))?);
        }
        if let Some(text) = &self.chain {
            document.chain = Some(
                chain_text::read(text, Origin::Typed)
                    .map_err(in_flag("--chain"))?
                    .value,
            );
        }
        Ok(document)
    }
}

pub fn run(state: State) -> color_eyre::Result<ExitCode> {
    let farewell = playground::run(state)?;
    if let Some(command) = farewell.command {
        relay(&format!("To open this again:\n  {command}"));
    }
    Ok(ExitCode::from(farewell.exit_code))
}
