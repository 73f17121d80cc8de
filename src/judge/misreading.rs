//! Models common misunderstandings of the puzzles, called misreadings, and checks whether one of
//! them explains every output of a failing program.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::inputs::random;
use super::{JudgedRun, Problem, RunFailure, TestCase};
use crate::chain::Chain;
use crate::lock::recurrence::every;
use crate::lock::{self, Lock, Rules, greedy};
use crate::puzzle::PuzzleKind;
use crate::seeded::SeededRng;
use crate::text::{count, joined, whole_number};

/// The most discs or edges, in total, of the inputs whose outputs are stored.
const MOST_EVIDENCE: usize = 200_000;
/// The most steps to spend on solving one lock under misread rules.
const MOST_STEPS: usize = 5_000_000;

/// The inputs that a program has been run on so far, and the numbers that it printed for each.
#[derive(Default)]
pub struct ObservedOutputs {
    outputs: Vec<(TestCase, Vec<i64>)>,
    size: usize,
    /// True if some output was not stored, because the inputs grew too large or a run gave no
    /// readable answer. No claim can then be made about all the outputs.
    is_incomplete: bool,
    /// The sizes, in discs or edges, of the inputs that passed. This and `shortest_failure` count
    /// only inputs that hold one puzzle.
    pub passed_sizes: BTreeSet<usize>,
    pub shortest_failure: Option<usize>,
}

/// Returns small random inputs for telling misreadings apart, since different misreadings give
/// different outputs on them.
pub fn probes(problem: &Problem) -> Vec<TestCase> {
    let size = if problem.kind == PuzzleKind::Lock { 4 } else { 9 };
    let mut rng = SeededRng::new(0);
    (0..12).filter_map(|_| random(problem, size, 1, &mut rng)).collect()
}

impl ObservedOutputs {
    pub fn add(&mut self, trial: &JudgedRun) {
        match (&trial.case.sizes()[..], &trial.failure) {
            (&[size], None) => _ = self.passed_sizes.insert(size),
            (&[size], _) => {
                self.shortest_failure = Some(self.shortest_failure.unwrap_or(size).min(size))
            }
            _ => {}
        }
        self.size += trial.case.size();
        self.is_incomplete |= self.size > MOST_EVIDENCE
            || !matches!(trial.failure, None | Some(RunFailure::Wrong(_)));
        if !self.is_incomplete {
            let numbers = trial.run.stdout.split_ascii_whitespace().filter_map(whole_number);
            self.outputs.push((trial.case.clone(), numbers.collect()));
        }
    }

    /// Returns a hint if the program's answers seem to have an upper limit. That is so if the
    /// answer in `failure` is too low, and yet no other answer was higher.
    pub fn ceiling(&self, failure: &JudgedRun) -> Option<String> {
        let TestCase::Locks(locks) = &failure.case else { return None };
        let highest = *self.outputs.iter().flat_map(|(_, printed)| printed).max()?;
        let is_capped =
            failure.number() == Some(highest) && highest < lock::fewest_moves(&locks[0]) as i64;
        (is_capped && !self.is_incomplete).then(|| {
            format!(
                "None of its {} was over {highest}. Check whether a minimum starts at that value.",
                count(self.outputs.len(), "answer")
            )
        })
    }

    /// Returns a sentence that describes the simplest misreading that predicts every output, or
    /// `None` if there is no such misreading.
    pub fn likely_misreading(&self, problem: &Problem) -> Option<String> {
        if self.is_incomplete {
            return None;
        }
        let predicts_all = |misreading: &Misreading| {
            // Check the latest outputs first. They tend to be failures, which rule out most
            // misreadings soonest.
            self.outputs.iter().rev().all(|(case, printed)| misreading.predicts(case, printed))
        };
        let misreading = Misreading::all(problem).into_iter().find(predicts_all)?;
        let outputs = count(self.outputs.len(), "output");
        Some(format!(
            "Most likely it {}. That would explain all {outputs} that it has printed in these tests.",
            misreading.in_words(problem.rules)
        ))
    }
}

/// Returns the fewest moves that open `lock` under different `rules`. The rules must have the same
/// base as the lock.
pub fn fewest_under(rules: Rules, lock: &Lock) -> usize {
    let misread = Lock::new(rules, lock.current().to_vec(), lock.target().to_vec());
    lock::fewest_moves(&misread.expect("the base is the same"))
}

/// A common wrong approach to a puzzle, whose output we can predict.
#[derive(Clone, Copy)]
enum Misreading {
    Greedy,
    /// The program finds the fewest moves, but under the wrong rules.
    Rules(WrongRules),
    EchoesTheInput,
    SameLengthForAll,
    LengthsCountUp,
    Spiral,
}

/// The rules of the lock as a mistaken program understands them.
#[derive(Clone, Copy)]
struct WrongRules {
    span: u8,
    clicks: u8,
    dial: DiscMovement,
}

/// How a program assumes that a disc can turn. Only `Round` is correct: both ways, wrapping around.
#[derive(Clone, Copy, PartialEq)]
enum DiscMovement {
    Round,
    NoWrapAround,
    OnlyUp,
}

impl Misreading {
    /// Returns all the misreadings that apply to `problem`, with the simplest first.
    fn all(problem: &Problem) -> Vec<Self> {
        if problem.kind == PuzzleKind::Chain {
            return vec![
                Self::EchoesTheInput,
                Self::SameLengthForAll,
                Self::LengthsCountUp,
                Self::Spiral,
            ];
        }
        let rules = problem.rules;
        let mut readings = Vec::new();
        for dial in [DiscMovement::Round, DiscMovement::NoWrapAround, DiscMovement::OnlyUp] {
            for span in [rules.span(), 1] {
                readings.extend([rules.clicks(), 1].map(|clicks| WrongRules {
                    span,
                    clicks,
                    dial,
                }));
            }
        }
        readings.retain(|reading| !reading.mistakes(rules).is_empty());
        readings.sort_by_key(|reading| reading.mistakes(rules).len());
        readings.into_iter().map(Self::Rules).chain([Self::Greedy]).collect()
    }

    fn in_words(self, rules: Rules) -> String {
        let words = match self {
            Self::Greedy => "is greedy, and fixes each disc without looking ahead",
            Self::Rules(reading) => &joined(reading.mistakes(rules), ", and "),
            Self::EchoesTheInput => "prints the input's own lengths",
            Self::SameLengthForAll => "gives every edge the same length",
            Self::LengthsCountUp => "gives edge k the length k, whatever the turns",
            Self::Spiral => "takes every turn the same way",
        };
        words.to_owned()
    }

    fn predicts(self, case: &TestCase, printed: &[i64]) -> bool {
        match case {
            TestCase::Chain(chain) => self.predicts_lengths(chain, printed),
            TestCase::Locks(locks) => {
                let mut answers = locks.iter().zip(printed);
                answers.all(|(lock, &printed)| {
                    self.moves(lock).is_some_and(|moves| moves as i64 == printed)
                })
            }
        }
    }

    fn predicts_lengths(self, chain: &Chain, printed: &[i64]) -> bool {
        printed.iter().enumerate().all(|(edge, &length)| match self {
            Self::EchoesTheInput => length == i64::from(chain.lengths()[edge]),
            Self::SameLengthForAll => length == printed[0],
            Self::LengthsCountUp => length == edge as i64 + 1,
            Self::Spiral => length == edge as i64 / 2 + 1,
            _ => false,
        })
    }

    fn moves(self, lock: &Lock) -> Option<usize> {
        match self {
            Self::Greedy => Some(greedy::plan(lock).len()),
            Self::Rules(WrongRules { span, clicks, dial: DiscMovement::Round }) => {
                let rules = Rules::new(span, clicks, lock.rules().base()).ok()?;
                Some(fewest_under(rules, lock))
            }
            Self::Rules(reading) => reading.fewest_moves(lock),
            _ => None,
        }
    }
}

impl WrongRules {
    fn mistakes(self, rules: Rules) -> Vec<String> {
        let mistakes = [
            (self.span < rules.span(), "turns one disc at a time".to_owned()),
            (self.clicks < rules.clicks(), "counts clicks, not moves".to_owned()),
            (
                self.dial == DiscMovement::NoWrapAround,
                format!("never wraps around between {} and 0", rules.base() - 1),
            ),
            (self.dial == DiscMovement::OnlyUp, "only turns discs in one direction".to_owned()),
        ];
        mistakes.into_iter().filter_map(|(is_made, words)| is_made.then_some(words)).collect()
    }

    /// Returns the fewest moves that open `lock` under these wrong rules, or `None` if that would
    /// take too long.
    ///
    /// This runs the usual recurrence from left to right. The real solver cannot be used, because
    /// it does not support discs that never wrap around or that turn in only one direction.
    fn fewest_moves(self, lock: &Lock) -> Option<usize> {
        let base = lock.rules().base() as i8;
        let lowest = if self.dial == DiscMovement::OnlyUp { 0 } else { 1 - base };
        let cost = |turn: i8| usize::from(turn.unsigned_abs().div_ceil(self.clicks));
        let wrapped =
            |turn: i8| if self.dial == DiscMovement::OnlyUp { turn.rem_euclid(base) } else { turn };

        // A state holds how far the earlier moves have already turned this disc and the next ones.
        let mut reached = FxHashMap::from_iter([([0_i8; 4], 0)]);
        let mut steps = 0;
        for disc in 0..lock.discs() {
            let need = lock.target()[disc] as i8 - lock.current()[disc] as i8;
            let longer_groups = usize::from(self.span).min(lock.discs() - disc) - 1;
            let choices = every(longer_groups, (base - lowest) as u8);
            steps += reached.len() * choices.len();
            if steps > MOST_STEPS {
                return None;
            }
            let mut next = FxHashMap::default();
            for ((turned, moves), choice) in
                reached.iter().flat_map(|state| choices.iter().map(move |choice| (state, choice)))
            {
                let mut after = [turned[1], turned[2], turned[3], 0];
                let mut moves = *moves;
                let mut together = 0;
                for (nth, &turn) in choice.iter().enumerate().rev() {
                    moves += cost(turn as i8 + lowest);
                    together += turn as i8 + lowest;
                    after[nth] = wrapped(after[nth] + together);
                }
                moves += cost(wrapped(need - turned[0] - together));
                if after.iter().all(|turn| turn.abs() < base) {
                    next.entry(after)
                        .and_modify(|least| *least = moves.min(*least))
                        .or_insert(moves);
                }
            }
            reached = next;
        }
        reached.into_values().min()
    }
}
