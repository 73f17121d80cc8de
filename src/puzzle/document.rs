//! Everything about a puzzle that is worth keeping, and the command that brings it back.

use std::io::{self, Write};
use std::path::Path;

use super::Kind;
use crate::chain::Chain;
use crate::chain::layout::Method;
use crate::lock::notation::write_row;
use crate::lock::{Lock, Move, Rules};
use crate::text::{Error, printable};

/// A longer command is no longer something to copy from a terminal.
const LONGEST_COMMAND: usize = 2000;

/// Either puzzle or both, with how they are to be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub title: String,
    pub note: String,
    pub lock: Option<Lock>,
    /// Played by hand on the lock.
    pub moves: Vec<Move>,
    pub chain: Option<Chain>,
    pub layout: Method,
    pub answers_hidden: bool,
}

/// What the user asked for by flag. It outranks what a saved file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub span: Option<u8>,
    pub clicks: Option<u8>,
    pub base: Option<u8>,
    pub layout: Option<Method>,
}

impl Settings {
    pub fn of(rules: Rules, layout: Method) -> Self {
        Self {
            span: Some(rules.span()),
            clicks: Some(rules.clicks()),
            base: Some(rules.base()),
            layout: Some(layout),
        }
    }

    pub fn rules(self) -> Result<Rules, Error> {
        self.rules_over(Rules::default())
    }

    /// Only what differs from the default.
    pub fn unusual(rules: Rules, layout: Method) -> Self {
        let differing = |number: fn(Rules) -> u8| {
            Some(number(rules)).filter(|&value| value != number(Rules::default()))
        };
        Self {
            span: differing(Rules::span),
            clicks: differing(Rules::clicks),
            base: differing(Rules::base),
            layout: Some(layout).filter(|&layout| layout != Method::default()),
        }
    }

    /// As flags, each after a space.
    pub fn flags(self) -> String {
        let numbers = [
            ("span", self.span),
            ("clicks", self.clicks),
            ("base", self.base),
        ];
        let rules = numbers
            .into_iter()
            .filter_map(|(name, number)| Some(format!(" --{name} {}", number?)));
        rules
            .chain(
                self.layout
                    .map(|layout| format!(" --layout {}", layout.name())),
            )
            .collect()
    }

    pub(super) fn rules_over(self, rules: Rules) -> Result<Rules, Error> {
        Rules::new(
            self.span.unwrap_or(rules.span()),
            self.clicks.unwrap_or(rules.clicks()),
            self.base.unwrap_or(rules.base()),
        )
    }
}

impl From<Lock> for Document {
    fn from(lock: Lock) -> Self {
        Self {
            lock: Some(lock),
            ..Self::default()
        }
    }
}

impl From<Chain> for Document {
    fn from(chain: Chain) -> Self {
        Self {
            chain: Some(chain),
            ..Self::default()
        }
    }
}

impl Document {
    /// Which puzzle it has, if it has just one.
    pub fn only(&self) -> Option<Kind> {
        match (&self.lock, &self.chain) {
            (Some(_), None) => Some(Kind::Lock),
            (None, Some(_)) => Some(Kind::Chain),
            _ => None,
        }
    }

    /// The shell command that opens these puzzles in the playground, unless it would be too long.
    pub fn command(&self) -> Option<String> {
        let size =
            self.lock.as_ref().map_or(0, Lock::discs) + self.chain.as_ref().map_or(0, Chain::edges);
        if size > LONGEST_COMMAND {
            return None;
        }
        let mut command = String::from("lockchain");
        if let Some(lock) = &self.lock {
            command += &format!(
                " --lock {} {}",
                write_row(lock.current()),
                write_row(lock.target())
            );
            command += &Settings::unusual(lock.rules(), Method::default()).flags();
        }
        if let Some(chain) = &self.chain {
            let layout = Settings::unusual(Rules::default(), self.layout);
            command += &format!(" --chain '{chain}'{}", layout.flags());
        }
        (command.len() <= LONGEST_COMMAND).then_some(command)
    }

    /// [`Self::command`] or, for a long puzzle, one that opens a copy left among the temporary files.
    pub fn command_or_copy(&self) -> io::Result<String> {
        if let Some(command) = self.command() {
            return Ok(command);
        }
        let mut file = tempfile::Builder::new()
            .prefix("lockchain-")
            .suffix(".toml")
            .tempfile()?;
        file.write_all(self.to_toml().map_err(io::Error::other)?.as_bytes())?;
        let (_, path) = file.keep()?;
        Ok(format!("lockchain {}", quoted(&path)))
    }
}

/// A path as one shell word that reads as a file, not as a flag or a subcommand.
pub fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let is_plainly_a_file = name.contains(['.', '/']) && !name.starts_with('-');
    let name = if is_plainly_a_file {
        name.into_owned()
    } else {
        format!("./{name}")
    };
    if printable(&name) == name
        && let Ok(word) = shlex::try_quote(&name)
    {
        return word.into_owned();
    }
    // Control characters must not reach the terminal, so spell them as the shell's $'...' does.
    format!("$'{}'", name.as_bytes().escape_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chain, lock};

    #[test]
    fn the_command_names_only_what_is_unusual() {
        let lock = lock::parse("012 345", Rules::new(3, 1, 6).unwrap())
            .unwrap()
            .pop();
        let document = Document {
            lock,
            layout: Method::Repair,
            ..chain::parse("4L 5").unwrap().into()
        };
        assert_eq!(
            document.command().unwrap(),
            "lockchain --lock 012 345 --clicks 1 --base 6 --chain '4L 5' --layout repair"
        );
        assert_eq!(
            Document::from(chain::parse(&"L".repeat(700)).unwrap()).command(),
            None
        );
    }

    #[test]
    fn a_file_name_stays_one_harmless_word() {
        let cases = [
            ("a.toml", "a.toml"),
            ("lock", "./lock"),
            ("-x.toml", "./-x.toml"),
            ("$(a) b.txt", "'$(a) b.txt'"),
            ("\x1b'.txt", r"$'\x1b\'.txt'"),
        ];
        for (name, word) in cases {
            assert_eq!(quoted(Path::new(name)), word);
        }
    }
}
