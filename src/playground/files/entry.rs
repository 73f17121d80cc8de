//! Converts a [`WorkSnapshot`] to and from the TOML text of an entry in the store.
//!
//! Pages refer to their puzzles by index, so a puzzle that many pages share is written only once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::version_1;
use crate::judge::OnlineJudge;
use crate::lock::Rules;
use crate::playground::work::{
    Page, PageUiState, SourceFile, TypedChain, TypedLock, UniqueId, Work, WorkSnapshot, check_size,
};
use crate::puzzle::{
    HiddenContent, PageDocument, PerKind, PuzzleKind, RuleOverrides, from_toml, gallery, to_toml,
};
use crate::store::{EntryHeader, VERSION};
use crate::text::{capitalised, count, excerpt, joined, printable};

/// The stored form of the work: its pages, and the lists of files and puzzles that they refer to.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredWork {
    pub at: usize,
    pub judge: Option<String>,
    #[serde(default)]
    pub file: Vec<SourceFile>,
    pub original: Vec<StoredOriginalPage>,
    pub lock: Vec<StoredLock>,
    pub chain: Vec<StoredChain>,
    pub page: Vec<StoredPage>,
}

/// The stored form of a page's original document.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredOriginalPage {
    /// The document, written in the puzzle file format.
    Whole { text: String },
    /// The text of a document that has no puzzle, which the puzzle file format cannot represent.
    Words { title: String, note: String, view: String },
}

/// The stored form of a [`TypedLock`].
#[derive(Serialize, Deserialize)]
pub(super) struct StoredLock {
    /// The last lock that could be parsed and the moves played on it, in the puzzle file format.
    pub good: String,
    /// The text of the Current and Target inputs, even if it is unfinished.
    pub typed: [String; 2],
    /// The lock's rules, in the order span, clicks, base.
    pub rules: [u8; 3],
}

/// The stored form of a [`TypedChain`]: the last chain that could be parsed, and the typed text.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredChain {
    pub good: String,
    pub typed: String,
}

/// The stored form of a page. Its numbers are indices into the lists in [`StoredWork`].
#[derive(Serialize, Deserialize)]
pub(super) struct StoredPage {
    pub original: usize,
    pub lock: usize,
    pub chain: usize,
    pub file: Option<usize>,
    pub in_file: InFile,
    pub holds: [bool; 2],
    pub is_from_gallery: bool,
    pub state: PageUiState,
}

/// Says whether a stored page is really contained in the file that its `file` field names. Entries
/// written by earlier releases can name a file for a page that was never saved to it.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum InFile {
    Absent,
    #[serde(rename = "changed", alias = "same")]
    Present,
}

/// The whole TOML file of an entry in the store.
#[derive(Serialize, Deserialize)]
struct EntryFile {
    #[serde(flatten)]
    header: EntryHeader,
    work: Option<StoredWork>,
}

/// Returns the index of `item` in `pool`, and first appends it if it is not there yet.
pub(super) fn pooled<T: PartialEq>(pool: &mut Vec<T>, item: T) -> usize {
    pool.iter().rposition(|listed| *listed == item).unwrap_or_else(|| {
        pool.push(item);
        pool.len() - 1
    })
}

pub fn write(snapshot: &WorkSnapshot) -> Result<String, toml::ser::Error> {
    let mut work = StoredWork::default();
    let mut originals = Vec::new();
    let mut locks = Vec::new();
    let mut chains = Vec::new();
    for (page, state) in snapshot.pages() {
        let source = state.source.as_ref().filter(|source| source.path.to_str().is_some());
        work.page.push(StoredPage {
            original: pooled(&mut originals, &page.original),
            lock: pooled(&mut locks, &page.lock),
            chain: pooled(&mut chains, &page.chain),
            file: source.map(|source| pooled(&mut work.file, source.clone())),
            in_file: InFile::Present,
            holds: [page.has_puzzle.lock, page.has_puzzle.chain],
            is_from_gallery: page.is_from_gallery,
            state: state.clone(),
        });
    }
    work.at = snapshot.page_index;
    work.judge = snapshot.work.judge.map(|judge| judge.name.to_owned());
    work.original =
        originals.into_iter().map(|original| StoredOriginalPage::of(original)).collect();
    work.lock = locks.into_iter().map(StoredLock::of).collect();
    work.chain = chains.into_iter().map(StoredChain::of).collect();
    toml::to_string(&EntryFile { header: header(snapshot), work: Some(work) })
}

/// Returns the header that describes this work in the list of stored entries. Its title is the
/// current page's title or, if there is none, a summary of the page's puzzles other than the
/// examples.
pub(super) fn header(snapshot: &WorkSnapshot) -> EntryHeader {
    let page = &snapshot.work.pages[snapshot.page_index];
    let [current, target] = page.lock.rows.each_ref().map(|row| excerpt(row));
    let puzzles = PerKind {
        lock: format!("lock {current} to {target}"),
        chain: format!("chain {}", excerpt(&page.chain.text)),
    };
    let own = PuzzleKind::ALL.into_iter().filter(|&half| !page.is_example(half));
    let own = joined(own.map(|half| &puzzles[half]), "; ");
    let puzzles = if own.is_empty() { "the examples" } else { &own };
    let title = excerpt(page.title());
    EntryHeader {
        version: VERSION,
        about: format!("{}. This one has {puzzles}.", count(snapshot.work.pages.len(), "page")),
        title: if title.is_empty() { capitalised(puzzles) } else { title },
    }
}

/// Parses the text of a stored entry. Returns `None` if the entry is damaged.
pub fn read(text: &str) -> Option<WorkSnapshot> {
    let EntryFile { header, work } = toml::from_str(text).ok()?;
    match header.version {
        1 => version_1::read(text)?.read(),
        _ => work?.read(),
    }
}

impl StoredWork {
    fn read(self) -> Option<WorkSnapshot> {
        let originals: Vec<_> =
            self.original.into_iter().map(StoredOriginalPage::read).collect::<Option<_>>()?;
        let locks: Vec<_> = self.lock.into_iter().map(StoredLock::read).collect::<Option<_>>()?;
        let chains: Vec<_> =
            self.chain.into_iter().map(StoredChain::read).collect::<Option<_>>()?;

        let mut pages = Vec::new();
        for table in &self.page {
            let mut page = Page {
                id: UniqueId::fresh(),
                original: Arc::clone(originals.get(table.original)?),
                is_from_gallery: table.is_from_gallery,
                has_puzzle: PerKind { lock: table.holds[0], chain: table.holds[1] },
                lock: locks.get(table.lock)?.clone(),
                chain: chains.get(table.chain)?.clone(),
            };
            recognise_the_example(&mut page);
            pages.push(Arc::new(page));
        }
        pages.get(self.at)?;

        let page_state = |(mut table, page): (StoredPage, &Arc<Page>)| {
            // Entries written by earlier releases set `answers_hidden` to mean that the view is
            // covered. Clear it in that case, because the page's rules cover the view.
            table.state.answers_hidden &=
                page.original.hidden != HiddenContent::View || table.state.is_unlocked;
            let file = if table.in_file == InFile::Present { table.file } else { None };
            PageUiState {
                source: file.and_then(|file| self.file.get(file).cloned()),
                ..table.state
            }
        };
        let judge = self.judge.and_then(|name| OnlineJudge::named(&name));
        Some(WorkSnapshot {
            page_states: self.page.into_iter().zip(&pages).map(page_state).collect(),
            work: Work { id: UniqueId::fresh(), pages, judge },
            page_index: self.at,
        })
    }
}

/// Sets the page's `is_example` flags by comparing its inputs with the example's text. Stored
/// entries do not record which inputs are unedited.
fn recognise_the_example(page: &mut Page) {
    let example = Page::of(PageDocument::default(), &gallery::opening(page.lock.rules));
    page.lock.is_example = [0, 1]
        .map(|row| page.original.lock.is_none() && page.lock.rows[row] == example.lock.rows[row]);
    page.lock.reread();
    page.chain.is_example = page.original.chain.is_none() && page.chain.text == example.chain.text;
}

pub(super) fn document(text: &str) -> Option<PageDocument> {
    from_toml(text, RuleOverrides::default()).ok()?.pop().filter(|page| check_size(page).is_ok())
}

impl StoredOriginalPage {
    fn of(original: &PageDocument) -> Self {
        if original.is_blank() {
            let PageDocument { title, note, view, .. } = original.clone();
            Self::Words { title, note, view }
        } else {
            Self::Whole { text: to_toml(std::slice::from_ref(original)) }
        }
    }

    fn read(self) -> Option<Arc<PageDocument>> {
        Some(Arc::new(match self {
            Self::Whole { text } => document(&text)?,
            Self::Words { title, note, view } => {
                PageDocument { title, note, view, ..PageDocument::default() }
            }
        }))
    }
}

impl StoredLock {
    fn of(lock: &TypedLock) -> Self {
        let good = PageDocument { moves: lock.moves.to_vec(), ..(*lock.puzzle).clone().into() };
        Self {
            good: to_toml(&[good]),
            typed: lock.rows.each_ref().map(|row| row.to_string()),
            rules: [lock.rules.span(), lock.rules.clicks(), lock.rules.base()],
        }
    }

    fn read(self) -> Option<TypedLock> {
        let good = document(&self.good)?;
        let [span, clicks, base] = self.rules;
        let mut lock = TypedLock::of(good.lock?, good.moves);
        lock.rows = self.typed.map(|row| Arc::new(printable(&row)));
        lock.rules = Rules::new(span, clicks, base).ok()?;
        lock.reread();
        Some(lock)
    }
}

impl StoredChain {
    fn of(chain: &TypedChain) -> Self {
        let tried = (chain.tried != chain.puzzle).then(|| (*chain.tried).clone());
        let good = PageDocument { layout: chain.method, tried, ..(*chain.puzzle).clone().into() };
        Self { good: to_toml(&[good]), typed: chain.text.to_string() }
    }

    fn read(self) -> Option<TypedChain> {
        let good = document(&self.good)?;
        let mut chain = TypedChain::of(good.chain?, good.layout, good.tried);
        chain.retype(Arc::new(printable(&self.typed)));
        Some(chain)
    }
}
