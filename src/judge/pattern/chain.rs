//! What can be said of a short chain, and of where a program's lengths leave outward's.

use super::{InputProperty, separating_property};
use crate::chain::{self, Chain};
use crate::judge::{Case, JudgedRun};
use crate::text::{count, joined, whole_number};

/// Each goes after "chains that". The plainest come first, and win a tie.
pub fn properties(chain: &Chain) -> Vec<InputProperty> {
    let mut properties = vec![format!("have {}", count(chain.edges(), "edge"))];
    properties.extend((2..=chain.edges()).map(|least| format!("have {least} edges or more")));
    properties.extend(chain.turns().iter().map(|&turn| format!("turn {}", turn.name())));
    properties.extend(chain.headings().map(|heading| format!("head {}", heading.name())));
    let turns = chain.turns().iter().zip(chain.headings());
    properties
        .extend(turns.map(|(&turn, from)| format!("turn {} from {}", turn.name(), from.name())));
    properties
}

/// Each goes after "edges that". The `chain` has outward's lengths.
fn edge_properties(chain: &Chain, edge: usize) -> Vec<InputProperty> {
    let headings: Vec<_> = chain.headings().map(|heading| heading.name()).collect();
    let turns = &chain.turns()[..edge];
    let mut properties = vec![format!("head {}", headings[edge])];
    properties.extend(turns.last().map(|&turn| format!("follow a {} turn", turn.name())));
    properties
        .extend(chain.turns().get(edge).map(|&turn| format!("end in a {} turn", turn.name())));
    properties.extend(
        headings[..edge].iter().map(|from| format!("come after some edge that heads {from}")),
    );
    properties
}

/// An edge as the program printed it, where all before it were outward's.
struct Edge {
    yours: i64,
    ours: i64,
    properties: Vec<InputProperty>,
}

/// For a program that seems to follow outward's rule: what the edges at which it first stops doing so share.
pub fn departures(trials: &[JudgedRun]) -> Option<String> {
    let (kept, departed): (Vec<_>, Vec<_>) =
        edges(trials).into_iter().partition(|edge| edge.yours == edge.ours);
    // Edges of length 1 would agree with any rule by chance.
    kept.iter().find(|edge| edge.yours > 1)?;
    let all = |is_so: fn(&Edge) -> bool| departed.len() > 1 && departed.iter().all(is_so);
    let lengths = [
        (all(|edge| edge.yours == 1), "are just 1 long"),
        (all(|edge| edge.yours == edge.ours - 1), "are 1 too short"),
        (all(|edge| edge.yours < edge.ours), "are too short"),
        (all(|edge| edge.yours > edge.ours), "are longer than that"),
    ];
    let length = lengths.into_iter().find_map(|(is_so, words)| is_so.then_some(words));

    let [kept, departed] =
        [kept, departed].map(|edges| Vec::from_iter(edges.into_iter().map(|edge| edge.properties)));
    let shared = joined(
        separating_property(&departed, &kept).into_iter().chain(length.map(str::to_owned)),
        ", and ",
    );
    (!shared.is_empty()).then(|| {
        format!(
            "A safe rule is to end each edge 1 step beyond all earlier edges. In each failure, look at the first edge that breaks this rule. Those edges all {shared}."
        )
    })
}

/// Those of each chain, up to the first that is not outward's.
fn edges(trials: &[JudgedRun]) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut seen = Vec::new();
    for trial in trials {
        let Case::Chain(chain) = &trial.case else { continue };
        let outward = chain::outward(chain);
        let printed = trial.run.stdout.split_ascii_whitespace().map_while(whole_number);
        for (edge, (yours, &ours)) in printed.zip(outward.lengths()).enumerate() {
            // The same length between the same turns counts once.
            let setting = (&chain.turns()[..edge], chain.turns().get(edge), yours);
            if !seen.contains(&setting) {
                seen.push(setting);
                edges.push(Edge {
                    yours,
                    ours: ours.into(),
                    properties: edge_properties(&outward, edge),
                });
            }
            if yours != i64::from(ours) {
                break;
            }
        }
    }
    edges
}
