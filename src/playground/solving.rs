//! What the screen asks of the solvers, and what it gets back.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::chain::Chain;
use crate::chain::layout::{Goal, Job, Layout, Method};
use crate::draw::Figure;
use crate::lock::dijkstra::{self, Search};
use crate::lock::verdict::Verdict;
use crate::lock::{self, Lock, Move, greedy};
use crate::puzzle::Kind;
use crate::text::Error;

/// Up to this many discs or edges, a linear solver is done before the next frame is due.
const INSTANT_SIZE: usize = 10_000;
/// A morph has at most this many steps, so that a long one is still worth watching.
const MORPH_STEPS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LockQuestion {
    pub lock: Lock,
    /// Run Dijkstra's search too.
    pub search: bool,
    /// Find greedy's first mistake too.
    pub compare: bool,
}

#[derive(Debug)]
pub struct LockAnswer {
    pub lock: Lock,
    pub best: Vec<Move>,
    pub greedy: Vec<Move>,
    pub greedy_mistake: Option<usize>,
    pub search: Option<Result<Search, Error>>,
}

impl LockQuestion {
    pub fn is_instant(&self) -> bool {
        let rules = self.lock.rules();
        let heavy = [rules.span() == 4, self.search, self.search, self.compare];
        self.lock.discs() * 20_usize.pow(heavy.into_iter().map(u32::from).sum()) <= INSTANT_SIZE
    }

    pub fn answer(self, cancelled: &AtomicBool) -> LockAnswer {
        let lock = self.lock;
        let greedy = greedy::plan(&lock);
        LockAnswer {
            best: lock::solve(&lock),
            greedy_mistake: self
                .compare
                .then(|| Verdict::of(&lock, &greedy).first_mistake)
                .flatten(),
            search: self
                .search
                .then(|| dijkstra::search(&lock, || cancelled.load(Ordering::Relaxed))),
            greedy,
            lock,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChainQuestion {
    pub chain: Chain,
    pub method: Method,
}

#[derive(Clone, Debug)]
pub struct ChainAnswer {
    pub typed: Arc<Figure>,
    pub result: Arc<Figure>,
    pub method: Method,
    pub goal: Option<Goal>,
    /// The edges whose lengths differ between the two.
    pub changed: Vec<usize>,
}

impl ChainQuestion {
    pub fn is_instant(&self) -> bool {
        self.chain.edges() <= INSTANT_SIZE
    }

    /// A valid layout at once, for a search to improve on.
    pub fn first_answer(&self) -> ChainAnswer {
        let typed = Arc::new(Figure::new(self.chain.clone()));
        let keeps = self.method == Method::Repair && typed.tangle.is_simple();
        let result = if keeps {
            self.chain.clone()
        } else {
            crate::chain::outward(&self.chain)
        };
        ChainAnswer::new(typed, result, self.method, None)
    }
}

impl ChainAnswer {
    fn new(typed: Arc<Figure>, result: Chain, method: Method, goal: Option<Goal>) -> Self {
        let changed = typed.chain.changed_in(&result).collect();
        Self {
            typed,
            result: Arc::new(Figure::of_simple(result)),
            method,
            goal,
            changed,
        }
    }

    fn improved(&self, layout: &Layout) -> Self {
        Self::new(
            Arc::clone(&self.typed),
            layout.chain().clone(),
            self.method,
            layout.goal(),
        )
    }

    /// The steps of its replay: outward grows edge by edge, and the others morph.
    pub fn steps(&self) -> usize {
        match self.method {
            Method::Outward => self.typed.chain.edges(),
            Method::Compact | Method::Repair => self.changed.len().min(MORPH_STEPS),
        }
    }

    /// Which of `changed` a step of the morph resizes.
    pub fn morph_batch(&self, step: usize) -> Range<usize> {
        let boundary =
            |step: usize| self.changed.len() * step.min(self.steps()) / self.steps().max(1);
        boundary(step)..boundary(step + 1)
    }

    /// The chain after so many steps of the morph and a fraction of the next.
    pub fn morphed(&self, step: usize, fraction: f64) -> Chain {
        let (batch, goal) = (self.morph_batch(step), self.result.chain.lengths());
        let mut lengths = self.typed.chain.lengths().to_vec();
        for (index, &edge) in self.changed[..batch.end].iter().enumerate() {
            let fraction = if index < batch.start { 1.0 } else { fraction };
            let (from, to) = (f64::from(lengths[edge]), f64::from(goal[edge]));
            lengths[edge] = (from + (to - from) * fraction).round() as u32;
        }
        self.typed.chain.with_lengths(lengths)
    }
}

/// Numbers the questions, so that an answer to an old one is known for what it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(u64);

impl Ticket {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Work too slow to do between a key and its frame.
#[derive(Debug)]
pub enum Task {
    Lock(Ticket, LockQuestion),
    Chain(Ticket, ChainQuestion),
}

#[derive(Debug)]
pub enum Solved {
    Lock(Ticket, Box<LockAnswer>),
    Chain {
        ticket: Ticket,
        answer: ChainAnswer,
        is_final: bool,
    },
}

impl Task {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Lock(..) => Kind::Lock,
            Self::Chain(..) => Kind::Chain,
        }
    }

    /// Reports the final answer and, whenever `wants_news` says so, a better one on the way.
    pub fn run(
        self,
        cancelled: &AtomicBool,
        wants_news: impl Fn() -> bool,
        report: impl Fn(Solved),
    ) {
        match self {
            Self::Lock(ticket, question) => {
                report(Solved::Lock(ticket, Box::new(question.answer(cancelled))))
            }
            Self::Chain(ticket, question) => {
                let first = question.first_answer();
                let tell = |answer, is_final| {
                    report(Solved::Chain {
                        ticket,
                        answer,
                        is_final,
                    })
                };
                if question.method == Method::Outward {
                    return tell(first, true);
                }
                tell(first.clone(), false);
                let improved = |layout: &Layout| {
                    if wants_news() {
                        tell(first.improved(layout), false);
                    }
                };
                tell(
                    first.improved(&question.method.solve(
                        &question.chain,
                        Job {
                            cancelled,
                            improved: &improved,
                        },
                    )),
                    true,
                );
            }
        }
    }
}
