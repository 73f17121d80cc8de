//! The puzzle file: TOML, with a version. Every released version must open for good.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{Document, Settings};
use crate::chain::layout::Method;
use crate::chain::notation::{self as chain_text, Origin};
use crate::lock::moves::{read_plan, write_plan};
use crate::lock::notation::{read_row, write_row};
use crate::lock::{Lock, Move, Rules};
use crate::text::{Error, clean, excerpt, joined, printable};

const VERSION: i64 = 1;
/// In place of the names of Rust's types.
const WANTS_A_NUMBER: &str = "expected a small whole number, without quotes";

/// Read first and alone, so that a newer file is refused as newer and not for some new key.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: i64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
    #[serde(default)]
    hidden: bool,
    lock: Option<LockTable>,
    chain: Option<ChainTable>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LockTable {
    current: Spanned<String>,
    target: Spanned<String>,
    span: Option<Spanned<u8>>,
    clicks: Option<Spanned<u8>>,
    base: Option<Spanned<u8>>,
    moves: Option<Spanned<String>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ChainTable {
    edges: Spanned<String>,
    layout: Option<Spanned<String>>,
}

/// Whether `text` is meant as a puzzle file, however broken.
pub fn is_saved(text: &str) -> bool {
    let opens_an_entry = |line: &str| {
        ["version", "[lock]", "[chain]"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    text.contains('=') && text.split(['\n', '\r']).any(opens_an_entry)
}

/// Blanks code fences and makes no-break spaces plain, with every line and column left in place.
fn as_copied_from_a_page(text: &str) -> String {
    let lines = text
        .split('\n')
        .map(|line| if line.starts_with("```") { "" } else { line });
    joined(lines, "\n").replace(['\u{a0}', '\u{3000}'], " ")
}

impl Document {
    pub fn from_toml(text: &str, settings: Settings) -> Result<Self, Error> {
        // TOML has no lone CR, but some editors and every terminal's paste do.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A file that is sound as it stands is never touched, so its title and note stay exact.
        Self::from_sound_toml(&text, settings)
            .or_else(|_| Self::from_sound_toml(&as_copied_from_a_page(&text), settings))
    }

    fn from_sound_toml(text: &str, settings: Settings) -> Result<Self, Error> {
        let placed = |error: toml::de::Error| {
            Error::at(
                text,
                error.span().map_or(0, |span| span.start),
                printable(error.message())
                    .replace("expected i64", WANTS_A_NUMBER)
                    .replace("expected u8", WANTS_A_NUMBER),
            )
        };
        match toml::from_str::<Header>(text).map_err(placed)?.version {
            None => {
                return Err(Error::at(
                    text,
                    0,
                    format!("a puzzle file starts with version = {VERSION}"),
                ));
            }
            Some(version) if *version.get_ref() != VERSION => {
                let advice = if *version.get_ref() > VERSION {
                    "; it needs a newer lockchain"
                } else {
                    ""
                };
                let reason = format!(
                    "this file is version {version}, and this lockchain reads version {VERSION}{advice}"
                );
                return Err(Error::at(text, version.span().start, reason));
            }
            Some(_) => {}
        }
        let file: File = toml::from_str(text).map_err(placed)?;
        if file.lock.is_none() && file.chain.is_none() {
            return Err(Error::at(
                text,
                text.trim_end().len(),
                "the file has neither [lock] nor [chain]",
            ));
        }
        let (lock, moves) = file
            .lock
            .map(|table| table.read(text, settings))
            .transpose()?
            .unzip();
        let (chain, layout) = file
            .chain
            .map(|table| table.read(text))
            .transpose()?
            .unzip();
        Ok(Self {
            title: file.title,
            note: file.note,
            lock,
            moves: moves.unwrap_or_default(),
            chain,
            layout: settings.layout.or(layout).unwrap_or_default(),
            answers_hidden: file.hidden,
        })
    }

    pub fn to_toml(&self) -> Result<String, Error> {
        fn entry<T>(value: T) -> Spanned<T> {
            Spanned::new(0..0, value)
        }
        let file = File {
            version: VERSION,
            title: self.title.clone(),
            note: self.note.clone(),
            hidden: self.answers_hidden,
            lock: self.lock.as_ref().map(|lock| LockTable {
                current: entry(write_row(lock.current())),
                target: entry(write_row(lock.target())),
                span: Some(entry(lock.rules().span())),
                clicks: Some(entry(lock.rules().clicks())),
                base: Some(entry(lock.rules().base())),
                moves: (!self.moves.is_empty()).then(|| entry(write_plan(&self.moves))),
            }),
            chain: self.chain.as_ref().map(|chain| ChainTable {
                edges: entry(chain.to_string()),
                layout: Some(entry(self.layout.name().to_owned())),
            }),
        };
        toml::to_string(&file).map_err(|error| Error::new(error.to_string()))
    }
}

/// Reads one value, and moves any error from its place in the value to its place in the file.
fn within<V, T>(
    text: &str,
    value: &Spanned<V>,
    read: impl FnOnce(&V) -> Result<T, Error>,
) -> Result<T, Error> {
    read(value.get_ref()).map_err(|error| {
        let span = value.span();
        // The opening quote makes up for columns counting from 1.
        let skipped = error
            .position()
            .filter(|place| place.line == 1)
            .map_or(0, |place| place.column);
        let inside = text[span.clone()]
            .char_indices()
            .nth(skipped)
            .map_or(0, |(offset, _)| offset);
        Error::at(text, span.start + inside, error.reason())
    })
}

impl LockTable {
    fn read(self, text: &str, settings: Settings) -> Result<(Lock, Vec<Move>), Error> {
        let mut rules = Rules::default();
        if let Some(span) = &self.span {
            rules = within(text, span, |&span| {
                Rules::new(span, rules.clicks(), rules.base())
            })?;
        }
        if let Some(clicks) = &self.clicks {
            rules = within(text, clicks, |&clicks| {
                Rules::new(rules.span(), clicks, rules.base())
            })?;
        }
        if let Some(base) = &self.base {
            rules = within(text, base, |&base| {
                Rules::new(rules.span(), rules.clicks(), base)
            })?;
        }
        let rules = settings.rules_over(rules)?;
        let current = within(text, &self.current, |row| read_row(row, rules))?;
        let lock = within(text, &self.target, |row| {
            Lock::new(rules, current, read_row(row, rules)?)
        })?;
        let moves = self
            .moves
            .map(|moves| within(text, &moves, |moves| read_plan(moves, &lock)))
            .transpose()?;
        Ok((lock, moves.unwrap_or_default()))
    }
}

impl ChainTable {
    fn read(self, text: &str) -> Result<(crate::chain::Chain, Method), Error> {
        let chain = within(text, &self.edges, |edges| {
            chain_text::read(edges, Origin::Typed)
        })?
        .value;
        let method = |name: &String| {
            let known = Method::ALL
                .into_iter()
                .find(|method| method.name().eq_ignore_ascii_case(clean(name).trim()));
            known.ok_or_else(|| {
                Error::new(format!(
                    "a layout is outward, compact or repair, not '{}'",
                    excerpt(name)
                ))
            })
        };
        let layout = self
            .layout
            .map(|name| within(text, &name, method))
            .transpose()?;
        Ok((chain, layout.unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saved by the first release. It must never change, and must always open whole.
    const VERSION_1: &str = include_str!("../../tests/cases/version-1.toml");

    fn open(text: &str) -> Result<Document, Error> {
        Document::from_toml(text, Settings::default())
    }

    #[test]
    fn a_version_1_file_opens_whole() {
        let expected = Document {
            title: "Lesson 1: \"greedy\" 자물쇠".into(),
            note: "Try it first.\nThen reveal.".into(),
            lock: Some(
                Lock::new(Rules::new(2, 2, 8).unwrap(), vec![0, 1, 2], vec![7, 7, 0]).unwrap(),
            ),
            moves: vec![Move::new(1, 2, -1).unwrap(), Move::new(3, 3, 2).unwrap()],
            chain: Some(crate::chain::parse("4L 5R 2R 2R 4L 5").unwrap()),
            layout: Method::Repair,
            answers_hidden: true,
        };
        assert_eq!(open(VERSION_1).unwrap(), expected);
        assert_eq!(open(&VERSION_1.replace('\n', "\r")).unwrap(), expected);
        assert_eq!(
            open(&format!(
                "```toml\n{}```",
                VERSION_1.replace(" = ", "\u{a0}= ")
            ))
            .unwrap(),
            expected
        );
        assert_eq!(open(&expected.to_toml().unwrap()).unwrap(), expected);
    }

    #[test]
    fn faults_are_placed_in_the_file() {
        let cases = [
            (
                "version = 2\ncolour = 1",
                "line 1, column 11: this file is version 2, and this lockchain reads version 1; it needs a newer lockchain",
            ),
            (
                "[chain]\nedges = '1'",
                "line 1, column 1: a puzzle file starts with version = 1",
            ),
            (
                "version = 1",
                "line 1, column 12: the file has neither [lock] nor [chain]",
            ),
            (
                "version = 1\n[chain]\nedges = '4L 5X'",
                "line 3, column 14: a turn is L or R, not 'X'",
            ),
            (
                "version = 1\n[chain]\nedges = '4'\nlayuot = 'repair'",
                "line 4, column 1: unknown field `layuot`, expected `edges` or `layout`",
            ),
            (
                "version = 1\n[lock]\ncurrent = '1'\ntarget = '2'\nspan = 5",
                "line 5, column 8: span must be 1 to 4, not 5",
            ),
            (
                "version = 1\n[lock]\ncurrent = '1'\ntarget = '22'",
                "line 4, column 10: the current row has 1 digit but the target has 2",
            ),
        ];
        for (text, fault) in cases {
            assert_eq!(open(text).unwrap_err().to_string(), fault);
        }
    }
}
