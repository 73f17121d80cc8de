//! What a program's failures share and its passes lack. Every sentence counts runs that were made.

mod chain;
mod lock;

use super::inputs::twins;
use super::{Case, Trial};
use crate::lock::notation::write_row;
use crate::text::{count, joined, whole_number};

/// Something that is true of an input, in words.
type Trait = String;

/// A longer list of traits would be no pattern.
const MOST_TRAITS: usize = 2;

fn traits(case: &Case) -> Vec<Trait> {
    match case {
        Case::Locks(locks) => lock::traits(&locks[0]),
        Case::Chain(chain) => chain::traits(chain),
    }
}

/// `trials` are of different small inputs, with one puzzle in each. The failure that is shown is first.
pub fn describe(trials: &[Trial]) -> Vec<String> {
    let noun = match trials.first().map(|trial| &trial.case) {
        Some(Case::Locks(_)) => "small lock",
        Some(Case::Chain(_)) => "short chain",
        None => return Vec::new(),
    };
    let all = count(trials.len(), noun);
    let printed = trials[0].stdout.trim();
    if trials.len() > 1
        && trials.iter().all(|trial| trial.stdout.trim() == printed)
        && let Some(number) = whole_number(printed)
    {
        return vec![format!("It prints {number} for all {all} that were tried.")];
    }

    let fails = |trial: &Trial| trial.failure.is_some();
    let is_too_high = |trial: &Trial| error(trial) > Some(0);
    let failed = trials.iter().filter(|trial| fails(trial)).count();
    let how_many = match trials.len() - failed {
        0 => format!("It fails all {all} that were tried."),
        _ => format!("It fails {failed} of {all}."),
    };
    // An answer that is too high has missed a plan, which says more than one that is too low.
    let shared = what_they_share(trials, fails, "Those")
        .or_else(|| what_they_share(trials, is_too_high, "Those with too high an answer"));
    let pattern = joined([how_many].into_iter().chain(shared), " ");
    let more = [common_error(trials), chain::departures(trials), passing_twin(trials)];
    [pattern].into_iter().chain(more.into_iter().flatten()).collect()
}

/// What parts the trials that are `picked`, and have that `name`, from those that passed.
fn what_they_share(
    trials: &[Trial],
    picked: impl Fn(&Trial) -> bool,
    name: &str,
) -> Option<String> {
    let traits_where = |is_so: &dyn Fn(&Trial) -> bool| -> Vec<_> {
        trials.iter().filter(|trial| is_so(trial)).map(|trial| traits(&trial.case)).collect()
    };
    let (failing, passing) =
        (traits_where(&picked), traits_where(&|trial| trial.failure.is_none()));
    // One failure has many traits that no pass has, all but one by chance.
    if failing.len() < 2 || passing.is_empty() {
        return None;
    }
    let narrowed = narrowing(&failing, &passing)
        .filter(|&(_, passed)| passed <= failing.len())
        .map(|(traits, passed)| (joined(traits, ", and "), passed));
    let separated = separating(&failing, &passing).map(|traits| (joined(traits, ", or "), 0));
    let (traits, passed) =
        narrowed.into_iter().chain(separated).min_by_key(|&(_, passed)| passed)?;
    Some(match passed {
        0 => format!("{name} all {traits}. None that it passes does."),
        1 => format!("{name} all {traits}. So does 1 that it passes."),
        _ => {
            format!("{name} all {traits}. So do {passed} of the {} that it passes.", passing.len())
        }
    })
}

/// A few traits, such that every failure has one and no pass has any.
fn separating<'a>(failing: &'a [Vec<Trait>], passing: &[Vec<Trait>]) -> Option<Vec<&'a Trait>> {
    let mut left: Vec<_> = failing.iter().collect();
    let mut chosen = Vec::new();
    while !left.is_empty() && chosen.len() < MOST_TRAITS {
        let candidates = left.iter().copied().flatten();
        let unshared = candidates.filter(|words| !passing.iter().any(|pass| pass.contains(words)));
        let lacking = |words| left.iter().filter(|failure| !failure.contains(words)).count();
        let best = unshared.min_by_key(|words| lacking(*words))?;
        left.retain(|failure| !failure.contains(best));
        chosen.push(best);
    }
    left.is_empty().then_some(chosen)
}

/// A few traits that every failure has, and how many passes have them too: at most half.
fn narrowing<'a>(
    failing: &'a [Vec<Trait>],
    passing: &[Vec<Trait>],
) -> Option<(Vec<&'a Trait>, usize)> {
    let (first, others) = failing.split_first().filter(|(_, others)| !others.is_empty())?;
    let shared = first.iter().filter(|words| others.iter().all(|other| other.contains(words)));
    let mut left: Vec<_> = passing.iter().collect();
    let mut chosen = Vec::new();
    while chosen.len() < MOST_TRAITS {
        let having = |words| left.iter().filter(|pass| pass.contains(words)).count();
        let best = shared.clone().min_by_key(|words| having(*words))?;
        // A trait that rules out few of the passes is likely to be chance.
        if 3 * having(best) >= 2 * left.len() {
            break;
        }
        left.retain(|pass| pass.contains(best));
        chosen.push(best);
    }
    (!chosen.is_empty() && 2 * left.len() <= passing.len()).then_some((chosen, left.len()))
}

/// If the first of the `trials` failed, and the same puzzle passed in another guise.
fn passing_twin(trials: &[Trial]) -> Option<String> {
    let failing = &trials.first().filter(|trial| trial.failure.is_some())?.case;
    let has_passed =
        |twin: &Case| trials.iter().any(|trial| trial.case == *twin && trial.failure.is_none());
    let (twins, how) = twins(failing);
    let twin = twins.into_iter().find(has_passed)?;
    Some(format!("It fails {} but passes {}, {how}.", spelt(failing), spelt(&twin)))
}

fn spelt(case: &Case) -> String {
    match case {
        Case::Locks(locks) => {
            format!("{} to {}", write_row(locks[0].current()), write_row(locks[0].target()))
        }
        Case::Chain(chain) if chain.edges() > 1 && chain.lengths().iter().all(|&it| it == 1) => {
            joined(chain.turns().iter().map(|turn| turn.letter()), "")
        }
        Case::Chain(chain) => format!("the chain {chain}"),
    }
}

/// By how much a wrong answer for a lock is too high.
fn error(trial: &Trial) -> Option<i64> {
    let Case::Locks(locks) = &trial.case else { return None };
    trial.mistake()?;
    whole_number(trial.stdout.trim())?.checked_sub(crate::lock::fewest_moves(&locks[0]) as i64)
}

/// If the wrong answers are all out alike.
fn common_error(trials: &[Trial]) -> Option<String> {
    let failures = trials.iter().filter(|trial| trial.failure.is_some());
    let errors: Vec<_> = failures.map(error).collect::<Option<_>>()?;
    let [first, _, ..] = errors[..] else { return None };
    let way = if first > 0 { "too high" } else { "too low" };
    if errors.iter().all(|&error| error == first) {
        return Some(format!("Each of those answers is {} {way}.", first.unsigned_abs()));
    }
    errors
        .iter()
        .all(|error| error.signum() == first.signum())
        .then(|| format!("Each of those answers is {way}."))
}
