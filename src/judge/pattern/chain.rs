//! What can be said of a short chain, and of where a program's lengths leave outward's.

use super::{Trait, narrowing};
use crate::chain::{self, Chain, Turn};
use crate::judge::{Case, Trial};
use crate::text::{count, joined, whole_number};

fn side(turn: Turn) -> &'static str {
    if turn == Turn::Left { "left" } else { "right" }
}

/// Each goes after "chains that". The plainest come first, and win a tie.
pub fn traits(chain: &Chain) -> Vec<Trait> {
    let mut traits = vec![format!("have {}", count(chain.edges(), "edge"))];
    traits.extend((2..=chain.edges()).map(|least| format!("have {least} edges or more")));
    traits.extend(chain.turns().iter().map(|&turn| format!("turn {}", side(turn))));
    traits.extend(chain.headings().map(|heading| format!("head {}", heading.name())));
    let turns = chain.turns().iter().zip(chain.headings());
    traits.extend(turns.map(|(&turn, from)| format!("turn {} from {}", side(turn), from.name())));
    for run in 3..=chain.turns().len() {
        let runs = chain.turns().windows(run).enumerate();
        for (start, turns) in runs.filter(|(_, turns)| turns.iter().all(|&turn| turn == turns[0])) {
            for way in ["the same way", side(turns[0])] {
                traits.push(format!("turn {way} {run} times running"));
                traits.extend((start == 0).then(|| format!("begin by turning {way} {run} times")));
            }
        }
    }
    traits
}

/// Each goes after "edges that".
fn edge_traits(chain: &Chain, edge: usize) -> Vec<Trait> {
    let headings: Vec<_> = chain.headings().map(|heading| heading.name()).collect();
    let turns = &chain.turns()[..edge];
    let mut traits = vec![format!("head {}", headings[edge]), format!("are edge {}", edge + 1)];
    traits.extend(turns.last().map(|&turn| format!("follow a {} turn", side(turn))));
    for (&turn, from) in turns.iter().zip(headings) {
        traits.push(format!("come after some {} turn", side(turn)));
        traits.push(format!("come after some edge that heads {from}"));
        traits.push(format!("come after some {} turn from {from}", side(turn)));
    }
    traits
}

/// For a program that seems to follow outward's rule: what the edges at which it first stops doing so share.
pub fn departures(trials: &[Trial]) -> Option<String> {
    let (mut kept, mut departed) = (Vec::new(), Vec::new());
    let mut seen = Vec::new();
    for trial in trials {
        let Case::Chain(chain) = &trial.case else { return None };
        let printed = trial.stdout.split_ascii_whitespace().map_while(whole_number);
        for (edge, (yours, &ours)) in printed.zip(chain::outward(chain).lengths()).enumerate() {
            let is_kept = yours == i64::from(ours);
            // The turns before an edge decide its length, so each run of them counts once.
            if !seen.contains(&&chain.turns()[..edge]) {
                seen.push(&chain.turns()[..edge]);
                if is_kept { &mut kept } else { &mut departed }
                    .push((ours, edge_traits(chain, edge)));
            }
            if !is_kept {
                break;
            }
        }
    }
    // Short edges would agree with any rule by chance.
    kept.iter().find(|&&(length, _)| length > 2)?;
    let [kept, departed] =
        [kept, departed].map(|edges| Vec::from_iter(edges.into_iter().map(|(_, traits)| traits)));
    let (traits, _) = narrowing(&departed, &kept)?;
    Some(format!(
        "It ends {} just 1 past those before. The {} edges that first break that rule all {}.",
        count(kept.len(), "edge"),
        departed.len(),
        joined(traits, ", and "),
    ))
}

/// If the first of the `trials` failed, and its mirror image passed.
pub fn mirror_images(trials: &[Trial]) -> Option<String> {
    let Case::Chain(failing) = &trials.first()?.case else { return None };
    let mirrored = failing.mirrored();
    let is_mirror = |trial: &&Trial| matches!(&trial.case, Case::Chain(chain) if chain.turns() == mirrored.turns());
    let has_passed = trials.iter().find(is_mirror)?.failure.is_none();
    let spelt = |chain: &Chain| joined(chain.turns().iter().map(|turn| turn.letter()), "");
    (has_passed && trials[0].failure.is_some()).then(|| {
        format!("It fails {} but passes the mirror image, {}.", spelt(failing), spelt(&mirrored))
    })
}
