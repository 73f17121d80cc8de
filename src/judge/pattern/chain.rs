//! Describes the properties of short chains, and of the edges at which a program's lengths first
//! differ from the outward layout. They are used to find what failures have in common.

use super::{InputProperty, separating_property};
use crate::chain::{self, Chain};
use crate::judge::{JudgedRun, TestCase};
use crate::text::{count, joined, whole_number};

/// Returns the properties of `chain`, as phrases that can follow "chains that". Simpler properties
/// come first, and are preferred if several fit the failures.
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

/// Returns the properties of one edge, as phrases that can follow "edges that". `chain` has the
/// lengths of the outward layout.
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

/// An edge with the length that the program printed (`yours`) and its length in the outward layout
/// (`ours`). The two lengths were equal for all earlier edges of its chain.
struct DivergingEdge {
    yours: i64,
    ours: i64,
    properties: Vec<InputProperty>,
}

/// Looks at the first edge of each chain at which the program differs from the outward layout, and
/// returns a sentence about what those edges have in common. Returns `None` if they have nothing in
/// common, or if the program does not seem to use the outward method.
pub fn departures(trials: &[JudgedRun]) -> Option<String> {
    let (kept, departed): (Vec<_>, Vec<_>) =
        edges(trials).into_iter().partition(|edge| edge.yours == edge.ours);
    // Require a matching length above 1, because a length of 1 could match by chance.
    kept.iter().find(|edge| edge.yours > 1)?;
    let all = |is_so: fn(&DivergingEdge) -> bool| departed.len() > 1 && departed.iter().all(is_so);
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

/// Returns the edges of each chain in `trials`, up to and including the first edge whose length
/// differs from the outward layout.
fn edges(trials: &[JudgedRun]) -> Vec<DivergingEdge> {
    let mut edges = Vec::new();
    let mut seen = Vec::new();
    for trial in trials {
        let TestCase::Chain(chain) = &trial.case else { continue };
        let outward = chain::outward(chain);
        let printed = trial.run.stdout.split_ascii_whitespace().map_while(whole_number);
        for (edge, (yours, &ours)) in printed.zip(outward.lengths()).enumerate() {
            // Count an edge only once if several chains have the same turns up to its end, and the
            // program printed the same length for it.
            let setting = (&chain.turns()[..edge], chain.turns().get(edge), yours);
            if !seen.contains(&setting) {
                seen.push(setting);
                edges.push(DivergingEdge {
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
