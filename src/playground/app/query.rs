//! The one way to anything slow. A view asks for what it shows, each time that it is drawn.
//!
//! Each query has a slot, which remembers its last answer. A small query is answered on the spot
//! and a large one by a thread. A different query in that slot cancels it, and so does a frame
//! that does not ask for it.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::playground::work::ANSWERS_HIDDEN;

/// A search improves thousands of times, and each report costs a frame.
const REPORT_INTERVAL: Duration = Duration::from_millis(60);

pub trait Query: Clone + PartialEq + Send + 'static {
    type Answer: Send + Sync + 'static;
    /// It gives a puzzle away, so it is not answered while the answers are hidden.
    const IS_SECRET: bool = true;
    const RUNS_PROGRAMS: bool = false;

    /// Queries of one type that a frame needs together must each have their own number.
    fn slot(&self) -> usize {
        0
    }

    /// Whether it is done well before the next frame is due.
    fn is_instant(&self) -> bool {
        false
    }

    /// Whether the last answer stands in until this one is ready, so that a replay does not flicker.
    fn allows_stale_answer(&self) -> bool {
        false
    }

    fn answer(&self, running: &QueryContext<Self::Answer>) -> Self::Answer;
}

/// Why a query, or a view that needs it, has nothing to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoAnswer {
    /// A thread is working on it.
    Pending,
    /// The page's answers are hidden.
    Hidden,
    /// With a sentence for the user.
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

/// A command that lacks an answer is refused in these words.
impl From<NoAnswer> for String {
    fn from(reason: NoAnswer) -> Self {
        reason.to_string()
    }
}

/// Called on the query's thread to wake the screen's.
pub type WakeUiThread<'a> = &'a dyn Fn();

/// What a query may use while it works.
pub struct QueryContext<'a, A> {
    pub cancelled: &'a AtomicBool,
    post: &'a dyn Fn(A),
    last_report: Cell<Option<Instant>>,
}

impl<A> QueryContext<'_, A> {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Shows an answer so far, if one is due.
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SlotId(TypeId, usize);

/// Work for a thread. Tasks of one slot wait for each other.
pub struct QueryRun {
    pub slot: SlotId,
    pub runs_programs: bool,
    pub run: Box<dyn FnOnce(WakeUiThread) + Send>,
}

type AnyAnswer = Arc<dyn Any + Send + Sync>;

/// The part of a slot that its thread can reach.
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

struct Slot {
    query: Box<dyn Any>,
    shared: Arc<SharedSlotState>,
    allows_stale_answer: bool,
    was_asked: bool,
}

impl Slot {
    fn is_finished(&self) -> bool {
        self.shared.finished.load(Ordering::Acquire)
    }

    /// A replay asks anew at every frame, so cancelling its query would leave it no answer at all.
    fn serves<Q: Query>(&self, query: &Q) -> bool {
        self.query.downcast_ref() == Some(query) || self.allows_stale_answer && !self.is_finished()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Queries {
    slots: RefCell<HashMap<SlotId, Slot>>,
    tasks: RefCell<Vec<QueryRun>>,
}

impl Queries {
    /// Only [`State::ask`](super::state::State::ask) calls this, since it knows about hiding.
    pub(super) fn ask<Q: Query>(&self, query: Q) -> Option<Arc<Q::Answer>> {
        let id = SlotId(TypeId::of::<Q>(), query.slot());
        let mut slots = self.slots.borrow_mut();
        let mut slot = match slots.remove(&id) {
            Some(slot) if slot.serves(&query) => slot,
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

    fn start<Q: Query>(&self, slot: SlotId, query: Q, stale: Option<AnyAnswer>) -> Slot {
        let shared =
            Arc::new(SharedSlotState { answer: Mutex::new(stale), ..SharedSlotState::default() });
        if query.is_instant() {
            shared.run(&query, &|| ());
        } else {
            let shared = Arc::clone(&shared);
            let query = query.clone();
            let run = Box::new(move |wake: WakeUiThread| shared.run(&query, wake));
            self.tasks.borrow_mut().push(QueryRun { slot, runs_programs: Q::RUNS_PROGRAMS, run });
        }
        let allows_stale_answer = query.allows_stale_answer();
        Slot { query: Box::new(query), shared, allows_stale_answer, was_asked: true }
    }

    /// After a frame: cancels what it did not ask for, and hands over the work that it did.
    pub fn take_tasks(&mut self) -> Vec<QueryRun> {
        let slots = self.slots.get_mut();
        slots.retain(|_, slot| std::mem::take(&mut slot.was_asked) || slot.is_finished());
        self.tasks.take()
    }

    /// An answer about another puzzle or another view must not stand in.
    pub(super) fn forget_stale_answers(&mut self) {
        self.slots.get_mut().retain(|_, slot| !slot.allows_stale_answer);
    }
}
