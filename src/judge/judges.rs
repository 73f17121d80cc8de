//! The online judges that have these puzzles, and the rules, input formats and limits of each.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Solution, TestCase};
use crate::chain::JUDGE_EDGES;
use crate::lock::{JUDGE_DISCS, Rules};
use crate::puzzle::generate::ChainShape;
use crate::puzzle::{PuzzleKind, RuleOverrides};
use crate::text::{Error, with_commas};

/// The most discs or edges in a puzzle that a solution can be given.
pub const LARGEST_INPUT: usize = 100_000;

/// The format in which an input lists its locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockInputFormat {
    /// One lock on three lines: the number of discs, the current row and the target.
    One,
    /// One `current target` pair on each line, until the end of the input.
    Pairs,
    /// A line with the number of locks, and then one `current target` pair on each line.
    Counted,
}

/// One online judge's version of the puzzles: its rules, input format and limits.
#[derive(Debug, PartialEq, Eq)]
pub struct OnlineJudge {
    pub name: &'static str,
    /// The name of the original lock problem, which a generated problem statement credits.
    pub source: &'static str,
    pub span: u8,
    pub clicks: u8,
    pub format: LockInputFormat,
    pub discs: RangeInclusive<usize>,
    /// The most locks in one input.
    pub cases: usize,
    pub for_lock: RunLimits,
    /// The limits for the chain, or `None` if this judge has only the lock.
    pub for_chain: Option<RunLimits>,
    /// True if the judge gives some languages extra time and memory.
    pub knows_languages: bool,
}

/// The time and memory that one run of a solution may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunLimits {
    pub time: Duration,
    pub clock: Clock,
    pub megabytes: u64,
}

/// The kind of time that a time limit measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// CPU time, which is what online judges measure. Other programs on a busy machine do not add
    /// to it.
    Processor,
    Wall,
}

impl RunLimits {
    /// The default limits. The memory limit is generous, because when no judge sets one, its only
    /// purpose is to protect the user's machine.
    const USUAL: Self =
        Self { time: Duration::from_secs(2), clock: Clock::Processor, megabytes: 1024 };

    /// Returns the wall-clock time after which a run is stopped. This ends a program that uses no
    /// CPU time, such as one that sleeps.
    pub fn wall_time(self) -> Duration {
        match self.clock {
            Clock::Processor => 5 * self.time + Duration::from_secs(5),
            Clock::Wall => self.time,
        }
    }
}

/// The judge that is used when the user names none. It is like BOJ, but allows more memory, and
/// more time for the chain.
const ANY: OnlineJudge = OnlineJudge {
    name: "any",
    source: "Baekjoon Online Judge problem 1514",
    span: 3,
    clicks: 3,
    format: LockInputFormat::One,
    discs: 1..=JUDGE_DISCS,
    cases: 1,
    for_lock: RunLimits::USUAL,
    for_chain: Some(RunLimits::USUAL),
    knows_languages: true,
};

pub static JUDGES: [OnlineJudge; 4] = [
    OnlineJudge {
        name: "boj",
        for_lock: RunLimits { megabytes: 128, ..RunLimits::USUAL },
        for_chain: Some(RunLimits {
            time: Duration::from_millis(500),
            megabytes: 512,
            ..RunLimits::USUAL
        }),
        ..ANY
    },
    OnlineJudge {
        name: "hdu-4433",
        source: "HDU Online Judge problem 4433",
        clicks: 1,
        format: LockInputFormat::Pairs,
        discs: 1..=1000,
        cases: 49,
        for_chain: None,
        knows_languages: false,
        ..ANY
    },
    OnlineJudge {
        name: "luggage-lock",
        source: "the ICPC problem Luggage Lock",
        span: 4,
        clicks: 1,
        format: LockInputFormat::Counted,
        discs: 4..=4,
        cases: 100_000,
        for_chain: None,
        knows_languages: false,
        ..ANY
    },
    OnlineJudge {
        name: "cf-540a",
        source: "Codeforces problem 540A",
        span: 1,
        clicks: 1,
        discs: 1..=1000,
        for_lock: RunLimits { megabytes: 256, ..RunLimits::USUAL },
        for_chain: None,
        knows_languages: false,
        ..ANY
    },
];

impl OnlineJudge {
    pub fn named(name: &str) -> Option<&'static Self> {
        JUDGES.iter().find(|judge| judge.name.eq_ignore_ascii_case(name))
    }

    /// Returns `flags`, with this judge's span and clicks filled in where the flags do not set
    /// them.
    pub fn under(&self, flags: RuleOverrides) -> RuleOverrides {
        RuleOverrides {
            span: flags.span.or(Some(self.span)),
            clicks: flags.clicks.or(Some(self.clicks)),
            ..flags
        }
    }
}

/// The limits that the user set with flags. They override the judge's limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LimitFlags {
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    /// The time limit. It is measured on the wall clock, and is the same for every language.
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

/// Everything that a solution is tested against: the puzzle, its rules, the input format and the
/// limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: PuzzleKind,
    pub rules: Rules,
    pub format: LockInputFormat,
    /// The allowed numbers of discs in a lock, or of edges in the chain.
    pub sizes: RangeInclusive<usize>,
    pub cases: usize,
    /// If this is set, every chain in the inputs has the turns of this shape.
    pub shape: Option<ChainShape>,
    pub allowance: RunLimits,
    pub(super) lock_source: &'static str,
    /// The limits at the real judge, or `None` if a flag has changed the sizes, the rules or the
    /// limits.
    pub(super) at_the_judge: Option<RunLimits>,
    /// True if some languages get extra time. `stretches_memory` says the same about memory.
    pub(super) stretches_time: bool,
    pub(super) stretches_memory: bool,
}

impl Problem {
    pub fn new(
        kind: PuzzleKind,
        judge: Option<&OnlineJudge>,
        rules: Rules,
        limits: LimitFlags,
    ) -> Result<Self, Error> {
        let real_judge = judge.unwrap_or(&JUDGES[0]);
        let judge = judge.unwrap_or(&ANY);
        let (format, sizes, cases, mut allowance) = match (kind, judge.for_chain) {
            (PuzzleKind::Lock, _) => {
                (judge.format, judge.discs.clone(), judge.cases, judge.for_lock)
            }
            (PuzzleKind::Chain, Some(allowance)) => {
                (LockInputFormat::One, 1..=JUDGE_EDGES, 1, allowance)
            }
            (PuzzleKind::Chain, None) => {
                return Err(Error::new(format!(
                    "{} sets only the lock; the chain's judge is boj",
                    judge.name
                )));
            }
        };
        // If the user gives only one size limit, and it conflicts with the judge's other limit, the
        // user's limit overrides that one too.
        let most = limits.max_size.unwrap_or((*sizes.end()).max(limits.min_size.unwrap_or(0)));
        let least = limits.min_size.unwrap_or(most.min(*sizes.start()));
        if least > most {
            return Err(Error::new(format!("--min-size {least} is above --max-size {most}")));
        }
        // Limit the number of locks, because many long locks would make an input of gigabytes.
        let cases = cases.min((4 * LARGEST_INPUT / most).max(2));
        allowance.megabytes = limits.megabytes.unwrap_or(allowance.megabytes);
        if let Some(time) = limits.time {
            allowance = RunLimits { time, clock: Clock::Wall, ..allowance };
        }
        let has_its_rules =
            kind == PuzzleKind::Chain || judge.under(RuleOverrides::default()).rules() == Ok(rules);
        let is_memory_the_judges =
            limits.megabytes.is_none() && allowance.megabytes < RunLimits::USUAL.megabytes;
        Ok(Self {
            kind,
            rules,
            format,
            sizes: least..=most,
            cases,
            shape: None,
            allowance,
            lock_source: judge.source,
            at_the_judge: match kind {
                _ if !has_its_rules || limits != LimitFlags::default() => None,
                PuzzleKind::Lock => Some(real_judge.for_lock),
                PuzzleKind::Chain => real_judge.for_chain,
            },
            stretches_time: judge.knows_languages && limits.time.is_none(),
            stretches_memory: judge.knows_languages && is_memory_the_judges,
        })
    }

    /// Returns this problem with the extra time and memory that the judge gives to the language of
    /// `solution`.
    pub fn for_solution(mut self, solution: &Solution) -> Self {
        let Some(language) = solution.language() else { return self };
        if self.stretches_time {
            self.allowance.time = language.time_for(self.allowance.time);
            if let Some(real) = &mut self.at_the_judge {
                real.time = language.time_for(real.time);
                real.megabytes = language.megabytes_for(real.megabytes);
            }
        }
        if self.stretches_memory {
            self.allowance.megabytes = language.megabytes_for(self.allowance.megabytes);
        }
        self
    }

    /// Returns whether `case` has the smallest size that the problem allows.
    pub fn is_least(&self, case: &TestCase) -> bool {
        case.size() == *self.sizes.start()
    }

    /// Returns the allowed sizes as text, such as `1 to 100 discs` or `4 discs`.
    pub fn sizes_in_words(&self) -> String {
        let sizes = match (*self.sizes.start(), *self.sizes.end()) {
            (least, most) if least == most => crate::text::count(most, self.kind.part()),
            (least, most) => {
                format!("{} to {} {}s", with_commas(least), with_commas(most), self.kind.part())
            }
        };
        sizes + &self.shape.map_or(String::new(), |shape| format!(" of a {}", shape.name()))
    }

    /// Returns whether `case` is a valid input for this problem: its sizes are within the limits,
    /// and it has the required shape.
    pub fn admits(&self, case: &TestCase) -> bool {
        let has_the_shape = match (case, self.shape) {
            (TestCase::Chain(chain), Some(shape)) => {
                shape.generate(chain.edges(), 0).is_ok_and(|shaped| shaped.turns() == chain.turns())
            }
            _ => true,
        };
        has_the_shape && case.sizes().iter().all(|size| self.sizes.contains(size))
    }
}
