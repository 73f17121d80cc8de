//! Queries, through which views get anything that may be slow to compute. A view asks for what it
//! shows each time that it is drawn.
//!
//! Each query has a slot, which caches its last answer. A small query is answered immediately, and
//! a large one on a background thread. A running query is cancelled when a different query is asked
//! in the same slot, or when a frame does not ask for it.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::playground::work::ANSWERS_HIDDEN;

/// The shortest time between two progress reports from one query. A search may improve its answer
/// thousands of times, and each report causes a frame to be drawn.
const REPORT_INTERVAL: Duration = Duration::from_millis(60);

/// A computation whose result is cached, and which runs in the background if it is slow.
pub trait Query: Clone + PartialEq + Send + 'static {
    /// The result of the computation.
    type Answer: Send + Sync + 'static;
    /// True if the answer would reveal a puzzle's solution. Such a query is not answered while
    /// answers are hidden.
    const IS_SECRET: bool = true;
    const RUNS_PROGRAMS: bool = false;

    /// Returns the number of the cache slot for this query. If one frame needs several queries of
    /// the same type, each must return a different number.
    fn slot(&self) -> usize {
        0
    }

    /// Returns true if the query is fast enough to run on the UI thread without delaying a frame.
    fn is_instant(&self) -> bool {
        false
    }

    /// Returns true if the previous answer in this slot may be shown until the new one is ready.
    /// This stops a replay from flickering.
    fn allows_stale_answer(&self) -> bool {
        false
    }

    fn answer(&self, running: &QueryContext<Self::Answer>) -> Self::Answer;
}

/// The reason why a query, or a view that needs one, has nothing to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoAnswer {
    /// A background thread is still computing the answer.
    Pending,
    /// The page's answers are hidden.
    Hidden,
    /// There is no answer, and the string tells the user why.
    Failed(String),
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Pending => "Solving…",
            Self::Hidden => ANSWERS_HIDDEN,
            Self::Failed(reason) => reason,
        })
    }
}

impl From<String> for NoAnswer {
    fn from(reason: String) -> Self {
        Self::Failed(reason)
    }
}

impl From<&str> for NoAnswer {
    fn from(reason: &str) -> Self {
        Self::Failed(reason.to_owned())
    }
}

/// Converts the reason into a message, so that a command which needs an answer can fail with `?`.
impl From<NoAnswer> for String {
    fn from(reason: NoAnswer) -> Self {
        reason.to_string()
    }
}

/// A function that a query's thread calls to tell the UI thread that there is a new answer.
pub type WakeUiThread<'a> = &'a dyn Fn();

/// Lets a running query check whether it has been cancelled, and report intermediate answers.
pub struct QueryContext<'a, A> {
    pub cancelled: &'a AtomicBool,
    post: &'a dyn Fn(A),
    last_report: Cell<Option<Instant>>,
}

impl<A> QueryContext<'_, A> {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Publishes an intermediate answer, unless one was published less than [`REPORT_INTERVAL`]
    /// ago. In that case `answer` is not called.
    pub fn report(&self, answer: impl FnOnce() -> A) {
        if self.last_report.get().is_none_or(|last| last.elapsed() >= REPORT_INTERVAL) {
            self.report_now(answer());
        }
    }

    pub fn report_now(&self, answer: A) {
        (self.post)(answer);
        self.last_report.set(Some(Instant::now()));
    }
}

/// Identifies a cache slot by the type of its query and the number from [`Query::slot`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct QuerySlotId(TypeId, usize);

/// A query that is ready to run on a background thread. Queries that have the same slot run one
/// after another.
pub struct PendingQuery {
    pub slot: QuerySlotId,
    pub runs_programs: bool,
    pub run: Box<dyn FnOnce(WakeUiThread) + Send>,
}

/// The answer to a query of any type.
type AnyAnswer = Arc<dyn Any + Send + Sync>;

/// The part of a [`QuerySlot`] that is shared with the thread that runs the query.
#[derive(Default)]
struct SharedSlotState {
    answer: Mutex<Option<AnyAnswer>>,
    cancelled: AtomicBool,
    finished: AtomicBool,
}

impl SharedSlotState {
    fn answer(&self) -> MutexGuard<'_, Option<AnyAnswer>> {
        self.answer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run<Q: Query>(&self, query: &Q, wake: WakeUiThread) {
        if self.cancelled.load(Ordering::Relaxed) {
            return;
        }
        let post = |answer: Q::Answer| {
            *self.answer() = Some(Arc::new(answer));
            wake();
        };
        let running =
            QueryContext { cancelled: &self.cancelled, post: &post, last_report: Cell::new(None) };
        let answer = query.answer(&running);
        *self.answer() = Some(Arc::new(answer));
        self.finished.store(true, Ordering::Release);
        wake();
    }
}

/// One cached query and its answer. Dropping the slot cancels the query.
struct QuerySlot {
    query: Box<dyn Any>,
    shared: Arc<SharedSlotState>,
    allows_stale_answer: bool,
    was_asked: bool,
}

impl QuerySlot {
    fn is_finished(&self) -> bool {
        self.shared.finished.load(Ordering::Acquire)
    }

    /// Returns true if this slot should be used for `query` instead of starting a new computation.
    ///
    /// That is the case if it holds an equal query, or if it allows stale answers and is still
    /// running. A replay asks a different query in every frame, so if each one cancelled the one
    /// before, none would ever finish.
    fn can_be_reused_for<Q: Query>(&self, query: &Q) -> bool {
        self.query.downcast_ref() == Some(query) || self.allows_stale_answer && !self.is_finished()
    }
}

impl Drop for QuerySlot {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

/// The cache of queries, and the list of those that are waiting to be given to a thread.
#[derive(Default)]
pub struct Queries {
    slots: RefCell<HashMap<QuerySlotId, QuerySlot>>,
    tasks: RefCell<Vec<PendingQuery>>,
}

impl Queries {
    /// Returns the latest answer to `query` if there is one, and starts the query if necessary.
    /// Only [`State::ask`](super::state::State::ask) should call this, because that function checks
    /// whether answers are hidden.
    pub(super) fn ask<Q: Query>(&self, query: Q) -> Option<Arc<Q::Answer>> {
        let id = QuerySlotId(TypeId::of::<Q>(), query.slot());
        let mut slots = self.slots.borrow_mut();
        let mut slot = match slots.remove(&id) {
            Some(slot) if slot.can_be_reused_for(&query) => slot,
            Some(old) if query.allows_stale_answer() => {
                self.start(id, query, old.shared.answer().clone())
            }
            _ => self.start(id, query, None),
        };
        slot.was_asked = true;
        let answer = slot.shared.answer().clone();
        slots.insert(id, slot);
        answer?.downcast().ok()
    }

    fn start<Q: Query>(&self, slot: QuerySlotId, query: Q, stale: Option<AnyAnswer>) -> QuerySlot {
        let shared =
            Arc::new(SharedSlotState { answer: Mutex::new(stale), ..SharedSlotState::default() });
        if query.is_instant() {
            shared.run(&query, &|| ());
        } else {
            let shared = Arc::clone(&shared);
            let query = query.clone();
            let run = Box::new(move |wake: WakeUiThread| shared.run(&query, wake));
            self.tasks.borrow_mut().push(PendingQuery {
                slot,
                runs_programs: Q::RUNS_PROGRAMS,
                run,
            });
        }
        let allows_stale_answer = query.allows_stale_answer();
        QuerySlot { query: Box::new(query), shared, allows_stale_answer, was_asked: true }
    }

    /// Cancels the unfinished queries that the last frame did not ask for, and returns the new
    /// queries that need a thread. Call this after each frame.
    pub fn take_tasks(&mut self) -> Vec<PendingQuery> {
        let slots = self.slots.get_mut();
        slots.retain(|_, slot| std::mem::take(&mut slot.was_asked) || slot.is_finished());
        self.tasks.take()
    }

    /// Drops every slot that allows stale answers. Call this when the puzzle or the view changes,
    /// so that an answer about the old one is not shown for the new one.
    pub(super) fn forget_stale_answers(&mut self) {
        self.slots.get_mut().retain(|_, slot| !slot.allows_stale_answer);
    }
}
