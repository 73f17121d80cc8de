//! Looks for a property that all of a program's failing inputs have and none of its passing inputs
//! has. Every sentence that this module returns is based on runs that were really made.

mod chain;
mod lock;

pub use lock::required_choices;

use super::inputs::variants;
use super::{JudgedRun, TestCase};
use crate::lock::notation::write_row;
use crate::text::{count, joined};

/// A phrase that states a property of an input, such as "have 2 discs".
type InputProperty = String;

/// The fewest failures from which to report a pattern. Fewer failures would share many properties,
/// most of them by chance.
const FEWEST_FAILURES: usize = 3;

fn properties(case: &TestCase) -> Vec<InputProperty> {
    match case {
        TestCase::Locks(locks) => lock::properties(&locks[0]),
        TestCase::Chain(chain) => chain::properties(chain),
    }
}

/// Returns sentences that help to find the cause of the failures, with the most useful first.
///
/// `trials` must be runs on distinct small inputs, with one puzzle in each. The first must be the
/// failure that is shown to the user.
pub fn describe(trials: &[JudgedRun]) -> Vec<String> {
    if let [first, _, ..] = trials
        && let Some(number) = first.number()
        && trials.iter().all(|trial| trial.number() == Some(number))
    {
        return vec![format!("It prints {number} for all {}.", counted(trials))];
    }
    let traits_of = |failed: bool| -> Vec<Vec<InputProperty>> {
        let picked = trials.iter().filter(|trial| trial.failure.is_some() == failed);
        picked.map(|trial| properties(&trial.case)).collect()
    };
    let (failing, passing) = (traits_of(true), traits_of(false));
    let pattern = separating_property(&failing, &passing).map(|shared| {
        format!("The inputs that it fails all {shared}. No input that it passes does.")
    });
    [chain::departures(trials), pattern, passing_variant(trials)].into_iter().flatten().collect()
}

/// Returns the number of `trials` as text, such as `66 small locks`.
fn counted(trials: &[JudgedRun]) -> String {
    let is_lock = matches!(trials[0].case, TestCase::Locks(_));
    count(trials.len(), if is_lock { "small lock" } else { "short chain" })
}

/// Returns a property, or a pair of properties, that all the `failing` inputs have and none of the
/// `passing` inputs has. Each input is given as the list of its properties.
fn separating_property(
    failing: &[Vec<InputProperty>],
    passing: &[Vec<InputProperty>],
) -> Option<String> {
    if failing.len() < FEWEST_FAILURES || passing.is_empty() {
        return None;
    }
    let having = |inputs: &[Vec<InputProperty>], properties: &[&InputProperty]| {
        inputs.iter().filter(|input| properties.iter().all(|words| input.contains(words))).count()
    };
    let shared = failing[0].iter().filter(|words| having(failing, &[words]) == failing.len());
    let shared: Vec<&InputProperty> = shared.collect();
    if let Some(&words) = shared.iter().find(|words| having(passing, &[words]) == 0) {
        return Some(words.clone());
    }
    // Leave sizes out of pairs. A size would only restrict the pattern to the inputs that happened
    // to be tried.
    let shared: Vec<&InputProperty> =
        shared.into_iter().filter(|words| !is_a_size(words)).collect();
    // A property that excludes only one or two passing inputs may do so by chance, so leave it out
    // too.
    let is_needed = |words| having(passing, &[words]) >= FEWEST_FAILURES;
    let mut pairs = shared.iter().flat_map(|&one| shared.iter().map(move |&other| [one, other]));
    let pair =
        pairs.find(|pair| having(passing, pair) == 0 && pair.iter().all(|it| is_needed(it)))?;
    Some(joined(pair, ", and "))
}

fn is_a_size(words: &str) -> bool {
    words.strip_prefix("have ").is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// Returns a sentence if the first of the `trials` failed, but the program passed an equivalent
/// input, such as a lock with the same needs.
fn passing_variant(trials: &[JudgedRun]) -> Option<String> {
    let failing = &trials.first().filter(|trial| trial.failure.is_some())?.case;
    let has_passed = |variant: &TestCase| {
        trials.iter().any(|trial| trial.case == *variant && trial.failure.is_none())
    };
    let (variants, how) = variants(failing);
    let variant = variants.into_iter().find(has_passed)?;
    Some(format!("It fails {} but passes {}, {how}.", spelt(failing), spelt(&variant)))
}

fn spelt(case: &TestCase) -> String {
    match case {
        TestCase::Locks(locks) => {
            format!("{} to {}", write_row(locks[0].current()), write_row(locks[0].target()))
        }
        TestCase::Chain(chain) => format!("the chain {chain}"),
    }
}
