//! What can be said of a short chain, and of where a program's lengths leave outward's.

use super::Trait;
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
    for run in chain.turns().windows(3).filter(|run| run.iter().all(|&turn| turn == run[0])) {
        traits.push("turn the same way three times running".to_owned());
        traits.push(format!("turn {} three times running", side(run[0])));
    }
    traits
}

/// The first edge whose length is not outward's, and what can be said of it.
fn departure(trial: &Trial) -> Option<(usize, [String; 3])> {
    let Case::Chain(chain) = &trial.case else { return None };
    let printed = trial.stdout.split_ascii_whitespace().map_while(whole_number);
    let ours = chain::outward(chain);
    let errors = printed.zip(ours.lengths()).map(|(yours, &ours)| yours - i64::from(ours));
    let (edge, error) = errors.enumerate().find(|&(_, error)| error != 0)?;
    let before = edge.checked_sub(1).map(|before| side(chain.turns()[before]));
    Some((
        edge,
        [
            format!("heads {}", chain.headings().nth(edge)?.name()),
            before.map_or("is the first".to_owned(), |side| format!("follows a {side} turn")),
            format!("is too {}", if error < 0 { "short" } else { "long" }),
        ],
    ))
}

/// What that edge has in common, over all the `failures`.
pub fn common_departure(failures: &[&Trial]) -> Option<String> {
    let departures: Vec<_> =
        failures.iter().map(|trial| departure(trial)).collect::<Option<_>>()?;
    let (first_edge, first) = departures.first().filter(|_| departures.len() > 1)?;
    let mut shared = first.to_vec();
    shared.retain(|words| departures.iter().all(|(_, other)| other.contains(words)));
    if *first_edge > 0 && departures.iter().all(|(edge, _)| edge == first_edge) {
        shared.insert(0, format!("is edge {}", first_edge + 1));
    }
    (!shared.is_empty()).then(|| {
        let shared = joined(shared, ", and ");
        format!("In each failure, the first edge that does not end just 1 past the box {shared}.")
    })
}

/// `RRL`
pub fn spelling(chain: &Chain) -> String {
    joined(chain.turns().iter().map(|turn| turn.letter()), "")
}
