//! Reads puzzle files, which are TOML with a version number. Every version that was ever released
//! must remain readable.
//!
//! A version 1 file holds one page. A version 2 file holds a list of pages, and allows more keys on
//! each. Version 3 adds further keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::document::HiddenContent;
use super::goal_table::GoalToml;
use super::{Goal, PageDisplayOptions, PageDocument, RuleOverrides};
use crate::chain::MAX_EDGES;
use crate::chain::layout::LayoutMethod;
use crate::chain::notation::{self as chain_text, TextOrigin};
use crate::lock::moves::read_plan;
use crate::lock::notation::{self as lock_text, read_row};
use crate::lock::{Lock, MAX_DISCS, Rules};
use crate::text::{Error, Position, clean, excerpt, joined, printable, with_commas};

const NEWEST: i64 = 3;
/// The most TOML tokens that a file may have. Parsing uses hundreds of bytes of memory for each
/// token, so a file with more is rejected before it is parsed.
const MOST_TOKENS: usize = 2_000_000;

/// The most discs and edges, in total, that repeats may add to one file.
const MOST_REPEATED: usize = 10_000_000;

const NUMBER: &str = "expected a small whole number, without quotes";
/// Phrases in the TOML parser's error messages, each with a replacement that a teacher who does not
/// know Rust can understand.
const PLAIN_WORDS: [(&str, &str); 16] = [
    ("expected i64", NUMBER),
    ("expected u8", NUMBER),
    ("expected usize", NUMBER),
    ("expected a string", "expected text in quotes"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list in [ ]"),
    ("expected a map", "expected keys in { }"),
    ("invalid type: integer", "found the number"),
    ("invalid type: string", "found the text"),
    ("invalid type: sequence", "found a list"),
    ("invalid type: map", "found keys"),
    ("invalid type:", "found"),
    ("unknown field", "there is no key"),
    ("unknown variant", "there is no choice"),
    ("missing field", "this lacks the key"),
    ("invalid basic string, expected `\"`", "this text has no closing quote"),
];

/// The `version` key of a file. It is read before the other keys, so that the error for a newer
/// file says that the file is newer, and not that some key is unknown.
#[derive(Deserialize)]
struct VersionOnly {
    version: Option<Spanned<i64>>,
}

/// The keys of a version 1 file, which holds a single page.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    note: String,
    #[serde(default)]
    hidden: bool,
    lock: Option<LockToml>,
    chain: Option<ChainToml>,
}

/// The keys of a file of version 2 or 3, which holds a list of pages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MultiPageFile {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    page: Vec<Spanned<PageToml>>,
}

/// The keys of one `[[page]]` table, before validation.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a page, which starts with [[page]]")]
struct PageToml {
    id: String,
    show: PageDisplayOptions,
    title: String,
    note: String,
    hidden: bool,
    view: String,
    step: usize,
    hints: Vec<String>,
    success: String,
    lock: Option<LockToml>,
    chain: Option<ChainToml>,
    goal: Option<GoalToml>,
}

/// The keys of a page's `lock` table, with their positions in the file for error messages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "keys such as lock.current = \"00\"")]
struct LockToml {
    current: Spanned<String>,
    target: Spanned<String>,
    span: Option<Spanned<u8>>,
    clicks: Option<Spanned<u8>>,
    base: Option<Spanned<u8>>,
    moves: Option<Spanned<String>>,
}

/// The keys of a page's `chain` table, with their positions in the file for error messages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "keys such as chain.edges = \"4L 5\"")]
struct ChainToml {
    edges: Spanned<String>,
    layout: Option<Spanned<String>>,
    lengths: Option<Spanned<String>>,
}

/// Returns whether `text` looks like a puzzle file and not like a plain puzzle. The file does not
/// have to be valid.
pub fn is_saved(text: &str) -> bool {
    let opens_an_entry = |line: &str| {
        let name =
            line.trim_start_matches(|mark: char| mark.is_whitespace() || "[\"'".contains(mark));
        let is_table = ["lock", "chain", "page"].iter().any(|table| {
            name.strip_prefix(table).is_some_and(|rest| {
                rest.trim_start_matches([' ', '\t', '"', '\'']).starts_with(']')
            })
        });
        name.starts_with("version") || is_table
    };
    text.contains('=') && text.split(['\n', '\r']).any(opens_an_entry)
}

/// Repairs text that was copied from a web page. Lines that are Markdown code fences become empty,
/// and no-break and full-width spaces become ordinary spaces. The rest of the text keeps its line
/// and column numbers.
fn as_copied_from_a_page(text: &str) -> String {
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    joined(lines, "\n").replace(['\u{a0}', '\u{3000}'], " ")
}

/// Parses a puzzle file and returns its pages. There is always at least one page.
pub fn from_toml(text: &str, settings: RuleOverrides) -> Result<Vec<PageDocument>, Error> {
    // TOML does not allow a CR alone as a line ending, but some editors use it, and so do terminals
    // when they paste.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // Repair the text only if it fails to parse, so that the titles and notes of a valid file stay
    // exactly as they were written.
    parse_exact_toml(&text, settings).or_else(|error| match as_copied_from_a_page(&text) {
        mended if mended == text => Err(error),
        mended => parse_exact_toml(&mended, settings),
    })
}

fn parse_exact_toml(text: &str, settings: RuleOverrides) -> Result<Vec<PageDocument>, Error> {
    if let Some(token) = toml_parser::Source::new(text).lex().nth(MOST_TOKENS) {
        let reason =
            format!("a puzzle file holds {} keys, values and signs", with_commas(MOST_TOKENS));
        return Err(Error::at(text, token.span().start(), reason));
    }
    let Some(version) = parse::<VersionOnly>(text)?.version else {
        let reason = "a puzzle file starts with version = 1, or version = 2 for pages";
        return Err(Error::at(text, 0, reason));
    };
    match *version.get_ref() {
        1 => Ok(vec![read_version_1(text, settings)?]),
        version @ (2 | 3) => read_pages(text, settings, version),
        other => {
            let advice = if other > NEWEST { "; it needs a newer lockchain" } else { "" };
            let reason = format!(
                "this file is version {other}, and this lockchain reads versions 1 to {NEWEST}{advice}"
            );
            Err(Error::at(text, version.span().start, reason))
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let mut reason = printable(error.message());
        for (technical, plain) in PLAIN_WORDS {
            reason = reason.replace(technical, plain);
        }
        Error::at(text, error.span().map_or(0, |span| span.start), reason)
    })
}

fn read_version_1(text: &str, settings: RuleOverrides) -> Result<PageDocument, Error> {
    let Version1File { title, note, hidden, lock, chain, .. } = parse(text)?;
    if let Some(lengths) = chain.as_ref().and_then(|chain| chain.lengths.as_ref()) {
        return Err(Error::at(text, lengths.span().start, "lengths needs a file of version 2"));
    }
    let page = PageToml { title, note, hidden, lock, chain, ..PageToml::default() };
    let end = text.trim_end().len();
    let fault = |fault: &str| Error::at(text, end, format!("the file {fault}"));
    if page.lock.is_none() && page.chain.is_none() {
        return Err(fault("has neither [lock] nor [chain]"));
    }
    page.read(text, settings, |_, reason| fault(reason))
}

fn read_pages(
    text: &str,
    settings: RuleOverrides,
    version: i64,
) -> Result<Vec<PageDocument>, Error> {
    let tables = parse::<MultiPageFile>(text)?.page;
    if tables.is_empty() {
        return Err(Error::at(text, text.trim_end().len(), "the file has no [[page]]"));
    }
    // With repeats, a short file could describe more discs and edges than the largest allowed file
    // could list. Check the total before building any puzzle.
    let mut size = 0;
    for (table, number) in tables.iter().zip(1..) {
        size += table.get_ref().repeated_size();
        if size > MOST_REPEATED {
            let most = with_commas(MOST_REPEATED);
            let reason = format!("with page {number}, repeats add over {most} discs and edges");
            return Err(Error::at(text, table.span().start, reason));
        }
    }
    let mut pages = Vec::new();
    let mut ids = BTreeMap::new();
    for (table, number) in tables.into_iter().zip(1..) {
        let start = table.span().start;
        let fault_at = |key: &str, fault: &str| {
            Error::at(text, key_start(text, start, key), format!("page {number} {fault}"))
        };
        let fault = |fault: &str| Error::at(text, start, format!("page {number} {fault}"));
        let page = table.into_inner().read(text, settings, fault_at)?;
        if version < 3
            && let Some(novelty) = page.new_in_version_3()
        {
            return Err(fault(&format!("has {novelty}; that needs version = 3 at the top")));
        }
        if !page.id.is_empty()
            && let Some(other) = ids.insert(page.id.clone(), number)
        {
            return Err(fault_at("id", &format!("has the same id as page {other}")));
        }
        pages.push(page);
    }
    Ok(pages)
}

/// Returns the byte offset at which the page with this index starts, or 0 if it cannot be found.
pub fn page_start(text: &str, index: usize) -> usize {
    let pages = toml::from_str::<MultiPageFile>(text).map_or(Vec::new(), |file| file.page);
    pages.get(index).map_or(0, |page| page.span().start)
}

/// Returns the byte offset of the line that sets `key` in the page that starts at `page_start`. If
/// the page has no such line, this returns `page_start`.
pub fn key_start(text: &str, page_start: usize, key: &str) -> usize {
    let mut start = page_start;
    for line in text[page_start..].split_inclusive('\n') {
        let mut words = line.trim_start().trim_start_matches("[page.").split([' ', '=', '.', ']']);
        match words.next() {
            Some("[[page") if start > page_start => break,
            Some(word) if word == key => return start,
            _ => start += line.len(),
        }
    }
    page_start
}

/// Parses one string value of the file with `read`. If that fails, the error's position within the
/// value is converted to a position within the whole file.
fn within<T>(
    text: &str,
    value: &Spanned<String>,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    read(value.get_ref()).map_err(|error| {
        let written = &text[value.span()];
        let offset = error.position().map_or(0, |place| offset_in(written, value.get_ref(), place));
        Error::at(text, value.span().start + offset, error.reason())
    })
}

/// Converts a position in a TOML string's `value` to a byte offset in the string as it is `written`
/// in the file. The two differ in quotes, escapes and line breaks, but all other characters appear
/// in the same order in both.
fn offset_in(written: &str, value: &str, place: Position) -> usize {
    let value = clean(value);
    let lines = value.split('\n').zip(1..=place.line);
    let up_to_place = lines.flat_map(|(line, number)| {
        line.chars().take(if number == place.line { place.column } else { usize::MAX })
    });
    let mut offset = 0;
    let mut rest = written.char_indices();
    for wanted in up_to_place.filter(|character| !character.is_whitespace()) {
        let is_wanted = |character: char| clean(&character.to_string()).starts_with(wanted);
        if let Some((found, _)) = rest.find(|&(_, character)| is_wanted(character)) {
            offset = found;
        }
    }
    offset
}

impl PageToml {
    /// Returns a lower bound on the number of discs and edges that this page's repeats add.
    fn repeated_size(&self) -> usize {
        let rows = self.lock.iter().flat_map(|lock| [&lock.current, &lock.target]);
        let digits =
            rows.map(|row| lock_text::repeats(MAX_DISCS, String::new()).size_added(row.get_ref()));
        let edges = self
            .chain
            .iter()
            .map(|chain| chain_text::repeats(MAX_EDGES).size_added(chain.edges.get_ref()));
        digits.max().into_iter().chain(edges).sum()
    }

    /// Validates the page and converts it to a [`PageDocument`]. `fault` creates an error from the name
    /// of the key that is wrong and a reason.
    fn read(
        self,
        text: &str,
        settings: RuleOverrides,
        fault: impl Fn(&str, &str) -> Error,
    ) -> Result<PageDocument, Error> {
        let goal = self.goal.map(GoalToml::read).transpose();
        let goal = goal.map_err(|reason| fault("goal", &format!("has a bad goal: {reason}")))?;
        let mut page = PageDocument {
            id: self.id,
            show: self.show,
            is_text: self.lock.is_none() && self.chain.is_none(),
            title: self.title,
            note: self.note,
            hidden: HiddenContent::read(self.hidden, goal.as_ref()),
            view: self.view,
            step: self.step,
            hints: self.hints,
            success: self.success,
            goal,
            ..PageDocument::default()
        };
        if let Some(lock) = self.lock {
            lock.read(text, settings, &mut page)?;
        }
        if let Some(chain) = self.chain {
            chain.read(text, &mut page)?;
        }
        if page.chain.is_some() {
            page.layout = settings.layout.unwrap_or(page.layout);
        }
        match flaw_in(&page) {
            Some(flaw) => Err(fault("show", &flaw)),
            None => Ok(page),
        }
    }
}

/// Returns the reason why `page` cannot be shown or completed, or `None` if there is no problem.
fn flaw_in(page: &PageDocument) -> Option<String> {
    let needed = page.goal.as_ref().and_then(Goal::needs);
    if let Some(kind) = needed.filter(|&kind| !page.holds(kind)) {
        return Some(format!("has a goal that needs a {}", kind.name()));
    }
    if let Some(kind) =
        page.show.puzzle.filter(|&kind| !page.holds(kind) || needed == Some(kind.other()))
    {
        return Some(format!(
            "shows only the {}, which it lacks or its goal is not about",
            kind.name()
        ));
    }
    // A page that shows only one view, and does not name that view, shows the view that its goal
    // needs. Such a page does not need the goal's tab.
    let has_its_goals_view = page.show.is_one_view() && page.view.is_empty();
    let tab = if has_its_goals_view { None } else { page.goal.as_ref().and_then(Goal::tab) };
    if let Some(tab) = tab.filter(|&tab| !page.show.has_tab(tab)) {
        return Some(format!("has a goal that needs the tab \"{}\"", tab.name()));
    }
    let is_empty =
        page.is_text && page.title.is_empty() && page.note.is_empty() && page.goal.is_none();
    is_empty.then(|| "has neither [lock] nor [chain], and no words".to_owned())
}

impl LockToml {
    fn read(
        self,
        text: &str,
        settings: RuleOverrides,
        page: &mut PageDocument,
    ) -> Result<(), Error> {
        let usual = Rules::default();
        let mut numbers = [usual.span(), usual.clicks(), usual.base()];
        let mut rules = usual;
        for (index, given) in [self.span, self.clicks, self.base].into_iter().enumerate() {
            let Some(given) = given else { continue };
            numbers[index] = *given.get_ref();
            rules = Rules::new(numbers[0], numbers[1], numbers[2])
                .map_err(|error| Error::at(text, given.span().start, error.reason()))?;
        }
        let rules = settings.rules_over(rules)?;
        let current = within(text, &self.current, |row| read_row(row, rules))?;
        let lock =
            within(text, &self.target, |row| Lock::new(rules, current, read_row(row, rules)?))?;
        if let Some(moves) = self.moves {
            page.moves = within(text, &moves, |moves| read_plan(moves, &lock))?;
        }
        page.lock = Some(lock);
        Ok(())
    }
}

impl ChainToml {
    fn read(self, text: &str, page: &mut PageDocument) -> Result<(), Error> {
        let chain =
            within(text, &self.edges, |edges| chain_text::read(edges, TextOrigin::Typed))?.value;
        let method = |name: &str| {
            let known = LayoutMethod::ALL
                .into_iter()
                .find(|method| method.name().eq_ignore_ascii_case(clean(name).trim()));
            known.ok_or_else(|| {
                Error::new(format!(
                    "a layout is outward, compact or repair, not '{}'",
                    excerpt(name)
                ))
            })
        };
        if let Some(name) = self.layout {
            page.layout = within(text, &name, method)?;
        }
        if let Some(lengths) = self.lengths {
            let tried =
                within(text, &lengths, |lengths| chain_text::read_lengths(lengths, &chain))?;
            page.tried = Some(tried).filter(|tried| *tried != chain);
        }
        page.chain = Some(chain);
        Ok(())
    }
}
