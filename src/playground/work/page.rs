//! The user's work and its pages, as values that are cheap to copy and to compare. Undo, saving and
//! resuming all use them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::pane::Pane;
use super::typed::{InputError, TypedChain, TypedLock};
use crate::chain::Chain;
use crate::judge::{OnlineJudge, TestCase};
use crate::lock::{Lock, Move};
use crate::puzzle::{HiddenContent, PageDocument, PerKind, PuzzleKind};

pub const MAX_PAGES: usize = 1000;

/// Identifies a page or a [`Work`]. It is unique within this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UniqueId(pub u64);

impl UniqueId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A set of pages that are open together, and the chosen judge.
#[derive(Clone, PartialEq, Eq)]
pub struct Work {
    /// Identifies this work. Opening other pages starts a new `Work` with a new id, which is stored
    /// as a separate entry.
    pub id: UniqueId,
    /// The pages, in order. There is always at least one.
    pub pages: Vec<Arc<Page>>,
    pub judge: Option<&'static OnlineJudge>,
}

/// One page of the work: a lock and a chain as the user has edited them, and their source document.
#[derive(Clone, PartialEq, Eq)]
pub struct Page {
    pub id: UniqueId,
    /// The page as it was opened or saved, including its title, its note, its goal and its unedited
    /// puzzles.
    pub original: Arc<PageDocument>,
    pub is_from_gallery: bool,
    /// Which puzzles are written when the page is saved: those that it was opened with, and any
    /// that have been changed since.
    pub has_puzzle: PerKind<bool>,
    pub lock: TypedLock,
    pub chain: TypedChain,
}

/// The address and size of a possibly large allocation that copies of a page share. The undo
/// history uses these to estimate how much memory it takes.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct SharedAllocation {
    address: usize,
    pub bytes: usize,
}

impl SharedAllocation {
    fn of<T>(shared: &Arc<T>, bytes: usize) -> Self {
        Self { address: Arc::as_ptr(shared).addr(), bytes }
    }
}

impl Page {
    pub(super) fn parts(&self) -> [SharedAllocation; 9] {
        /// The estimated bytes for each edge: a length and a turn, in vectors whose capacity may be
        /// twice their length.
        const AN_EDGE: usize = 10;
        let Self { original, lock, chain, .. } = self;
        let discs = original.lock.as_ref().map_or(0, Lock::discs);
        let edges = original.chain.as_ref().map_or(0, Chain::edges);
        [
            SharedAllocation::of(original, 2 * discs + AN_EDGE * edges + original.note.len()),
            SharedAllocation::of(&lock.rows[0], lock.rows[0].capacity()),
            SharedAllocation::of(&lock.rows[1], lock.rows[1].capacity()),
            SharedAllocation::of(&lock.puzzle, 2 * lock.puzzle.discs()),
            SharedAllocation::of(&lock.moves, lock.moves.capacity() * size_of::<Move>()),
            SharedAllocation::of(&chain.text, chain.text.capacity()),
            SharedAllocation::of(&chain.starts, chain.starts.capacity() * size_of::<usize>()),
            SharedAllocation::of(&chain.puzzle, AN_EDGE * chain.puzzle.edges()),
            SharedAllocation::of(&chain.tried, AN_EDGE * chain.tried.edges()),
        ]
    }

    /// Creates a page from a document. If the document lacks a lock or a chain, the page gets the
    /// example one.
    pub fn of(original: PageDocument, (example_lock, example_chain): &(Lock, Chain)) -> Self {
        let lock = original.lock.as_ref().unwrap_or(example_lock).clone();
        let chain = original.chain.as_ref().unwrap_or(example_chain).clone();
        Self {
            id: UniqueId::fresh(),
            is_from_gallery: false,
            has_puzzle: PerKind::from_fn(|kind| {
                !original.is_text && original.only() != Some(kind.other())
            }),
            lock: TypedLock {
                is_example: [original.lock.is_none(); 2],
                ..TypedLock::of(lock, original.moves.clone())
            },
            chain: TypedChain {
                is_example: original.chain.is_none(),
                ..TypedChain::of(chain, original.layout, original.tried.clone())
            },
            original: Arc::new(original),
        }
    }

    /// Returns true if the page has only text and no puzzle. This becomes false once the user puts
    /// a puzzle on the page.
    pub fn is_text(&self) -> bool {
        self.has_puzzle == PerKind::default()
    }

    pub fn error(&self, half: PuzzleKind) -> Option<&InputError> {
        match half {
            PuzzleKind::Lock => self.lock.error.as_ref(),
            PuzzleKind::Chain => self.chain.error.as_ref(),
        }
    }

    /// Returns the text of `input`, which must be one of [`Pane::INPUTS`].
    pub fn typed(&self, input: Pane) -> &str {
        match input.half() {
            PuzzleKind::Lock => self.lock.row(input),
            PuzzleKind::Chain => &self.chain.text,
        }
    }

    pub fn retype(&mut self, input: Pane, text: String) {
        match input.half() {
            PuzzleKind::Lock => self.lock.retype(input, Arc::new(text)),
            PuzzleKind::Chain => self.chain.retype(Arc::new(text)),
        }
    }

    /// Undoes the side effects of intermediate puzzles during a series of edits. Call it after each
    /// edit, with the page as it was before the series began.
    ///
    /// While the user types, the text may briefly describe other puzzles, which clears the moves or
    /// lengths that were played. If the text now describes the puzzle of `before` again, or cannot
    /// be parsed, this restores that puzzle and whatever was played on it.
    pub fn discard_intermediate_puzzles(&mut self, before: &Self) {
        if self.lock.error.is_some() || self.lock.puzzle == before.lock.puzzle {
            self.lock.puzzle = Arc::clone(&before.lock.puzzle);
            self.lock.moves = Arc::clone(&before.lock.moves);
        }
        if !self.chain.is_readable() || self.chain.puzzle == before.chain.puzzle {
            self.chain.puzzle = Arc::clone(&before.chain.puzzle);
            self.chain.tried = Arc::clone(&before.chain.tried);
        }
    }

    /// Returns true if the user has played moves (on the lock) or changed lengths (on the chain) in
    /// this half's Play tab.
    pub fn is_played(&self, half: PuzzleKind) -> bool {
        match half {
            PuzzleKind::Lock => !self.lock.moves.is_empty(),
            PuzzleKind::Chain => self.chain.tried != self.chain.puzzle,
        }
    }

    /// Returns true if this input still holds the example's text and has not been edited.
    pub fn has_example_in(&self, input: Pane) -> bool {
        match input.half() {
            PuzzleKind::Lock => self.lock.is_example[input as usize],
            PuzzleKind::Chain => self.chain.is_example,
        }
    }

    /// Returns this half's puzzle as a test case that a solution can be run on.
    pub fn case(&self, half: PuzzleKind) -> TestCase {
        match half {
            PuzzleKind::Lock => Lock::clone(&self.lock.puzzle).into(),
            PuzzleKind::Chain => TestCase::Chain(Chain::clone(&self.chain.puzzle)),
        }
    }

    /// Returns the number of discs in the lock, or the number of edges in the chain.
    pub fn size(&self, half: PuzzleKind) -> usize {
        match half {
            PuzzleKind::Lock => self.lock.puzzle.discs(),
            PuzzleKind::Chain => self.chain.puzzle.edges(),
        }
    }

    /// Returns true if a puzzle that the original document contained has been changed.
    pub fn is_changed(&self) -> bool {
        self.original.lock.as_ref().is_some_and(|lock| *lock != *self.lock.puzzle)
            || self.original.chain.as_ref().is_some_and(|chain| *chain != *self.chain.puzzle)
    }

    /// Returns true if the title and note should be dropped. Those of a gallery page describe its
    /// original puzzle, so they no longer apply once the puzzle is edited.
    fn is_edited_gallery_page(&self) -> bool {
        self.is_from_gallery && self.is_changed()
    }

    pub fn title(&self) -> &str {
        if self.is_edited_gallery_page() { "" } else { &self.original.title }
    }

    pub fn note(&self) -> &str {
        if self.is_edited_gallery_page() { "" } else { &self.original.note }
    }

    /// Returns true if all of this half's inputs still hold the unedited example.
    pub fn is_example(&self, half: PuzzleKind) -> bool {
        Pane::inputs_of(half).iter().all(|&input| self.has_example_in(input))
    }

    pub fn with_halves_of(&self, other: &Self, which: PerKind<bool>) -> Self {
        let from = |half: PuzzleKind| if which[half] { other } else { self };
        Self {
            lock: from(PuzzleKind::Lock).lock.clone(),
            chain: from(PuzzleKind::Chain).chain.clone(),
            has_puzzle: PerKind::from_fn(|half| from(half).has_puzzle[half]),
            ..self.clone()
        }
    }

    /// Returns true if the text of both puzzles is complete and has no mistakes.
    pub fn is_complete(&self) -> bool {
        self.lock.error.is_none() && self.chain.error.is_none()
    }

    /// Converts the page to a document that holds its current puzzles and the moves and lengths
    /// that were played on them.
    pub fn document(&self, answers_hidden: bool) -> PageDocument {
        let PageDocument { id, view, step, goal, hints, success, show, .. } = &*self.original;
        let mut document = PageDocument {
            title: self.title().to_owned(),
            note: self.note().to_owned(),
            hidden: HiddenContent::answers_if(answers_hidden),
            id: id.clone(),
            view: view.clone(),
            step: *step,
            goal: goal.clone(),
            hints: hints.clone(),
            success: success.clone(),
            show: show.clone(),
            is_text: self.is_text(),
            ..PageDocument::default()
        };
        if self.has_puzzle.lock {
            document.lock = Some(Lock::clone(&self.lock.puzzle));
            document.moves = self.lock.moves.to_vec();
        }
        if self.has_puzzle.chain {
            let TypedChain { puzzle, tried, method, .. } = &self.chain;
            document.chain = Some(Chain::clone(puzzle));
            document.layout = *method;
            document.tried = (tried != puzzle).then(|| Chain::clone(tried));
        }
        document
    }
}
