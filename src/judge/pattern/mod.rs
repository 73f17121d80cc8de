//! What a program's failures share and its passes lack. Every sentence counts runs that were made.

mod chain;
mod lock;

use super::{Case, Trial};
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

/// `trials` are of different small inputs, with one puzzle in each.
pub fn describe(trials: &[Trial]) -> Vec<String> {
    let (passes, failures): (Vec<_>, Vec<_>) =
        trials.iter().partition(|trial| trial.failure.is_none());
    let noun = match trials.first().map(|trial| &trial.case) {
        Some(Case::Locks(_)) => "small lock",
        Some(Case::Chain(_)) => "short chain",
        None => return Vec::new(),
    };
    let (all, failed) = (count(trials.len(), noun), failures.len());
    let of_each =
        |trials: &[&Trial]| trials.iter().map(|trial| traits(&trial.case)).collect::<Vec<_>>();
    let (failing, passing) = (of_each(&failures), of_each(&passes));

    let pattern = if failures.is_empty() {
        format!("It passes all {all} that were tried.")
    } else if passes.is_empty() {
        format!("It fails all {all} that were tried.")
    } else if let Some(traits) = separating(&failing, &passing) {
        format!("Of {all}, it fails just those that {}: {failed} in all.", joined(traits, ", or "))
    } else if let Some((shared, passed)) = rarest_shared(&failing, &passing).filter(|_| failed > 1)
    {
        let (verb, passes) = (if passed == 1 { "does" } else { "do" }, passes.len());
        format!(
            "It fails {failed} of {all}. The failures all {shared}, as {verb} {passed} of the {passes} passes."
        )
    } else {
        format!("It fails {failed} of {all}.")
    };
    let in_the_output = common_error(&failures).or_else(|| chain::common_departure(&failures));
    [pattern].into_iter().chain(in_the_output).collect()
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

/// Of the traits of every failure, the one that fewest passes have, if that is at most a third.
fn rarest_shared<'a>(
    failing: &'a [Vec<Trait>],
    passing: &[Vec<Trait>],
) -> Option<(&'a Trait, usize)> {
    let shared =
        failing[0].iter().filter(|words| failing.iter().all(|other| other.contains(words)));
    let counted =
        shared.map(|words| (words, passing.iter().filter(|pass| pass.contains(words)).count()));
    counted.min_by_key(|&(_, passed)| passed).filter(|&(_, passed)| 3 * passed <= passing.len())
}

/// By how much the answers for locks are out, if that is alike in all.
fn common_error(failures: &[&Trial]) -> Option<String> {
    let error = |trial: &&Trial| {
        let Case::Locks(locks) = &trial.case else { return None };
        trial.mistake()?;
        whole_number(trial.stdout.trim())?.checked_sub(crate::lock::fewest_moves(&locks[0]) as i64)
    };
    let errors: Vec<_> = failures.iter().map(error).collect::<Option<_>>()?;
    let first = *errors.first().filter(|_| errors.len() > 1)?;
    let way = if first > 0 { "too high" } else { "too low" };
    if errors.iter().all(|&error| error == first) {
        return Some(format!("Each wrong answer is {} {way}.", first.unsigned_abs()));
    }
    errors
        .iter()
        .all(|error| error.signum() == first.signum())
        .then(|| format!("Each wrong answer is {way}."))
}

/// If `passing` is the `failing` chain's mirror image.
pub fn as_mirror_images(failing: &Case, passing: &Case) -> Option<String> {
    let (Case::Chain(failing), Case::Chain(passing)) = (failing, passing) else { return None };
    (failing.mirrored() == *passing).then(|| {
        let [failing, passing] = [failing, passing].map(chain::spelling);
        format!("It fails {failing} but passes the mirror image, {passing}.")
    })
}
