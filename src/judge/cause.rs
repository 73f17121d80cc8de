//! What one wrong output proves about its puzzle.

use super::{Case, Failure, Mistake, Trial};
use crate::chain::Chain;
use crate::chain::geometry::Bounds;
use crate::lock::recurrence::{Way, ways};
use crate::lock::tables::Tables;
use crate::lock::{JUDGE_DISCS, Lock, Move};
use crate::text::{joined, whole_number};

pub fn of(trial: &Trial) -> Option<String> {
    match (trial.failure.as_ref()?, &trial.case) {
        (Failure::Wrong(mistake), Case::Locks(locks)) => {
            let printed = whole_number(trial.run.stdout.split_ascii_whitespace().nth(mistake.at)?)?;
            in_lock(&locks[mistake.at], printed)
        }
        (Failure::Wrong(Mistake { exhibit, at, .. }), Case::Chain(chain)) => match exhibit {
            Some(Case::Chain(answer)) if answer.first_too_long().is_none() => in_chain(answer, *at),
            // Its length is out of range, which the verdict has said.
            _ => Some(format!("Edge {} heads {}.", at + 1, chain.headings().nth(*at)?.name())),
        },
        _ => None,
    }
}

fn in_lock(lock: &Lock, printed: i64) -> Option<String> {
    if lock.discs() > JUDGE_DISCS {
        return None;
    }
    let rules = lock.rules();
    let fewest = crate::lock::fewest_moves(lock);
    if printed < fewest as i64 {
        return Some(
            "No plan is that short, so a turn goes uncounted or a need is lost.".to_owned(),
        );
    }
    if lock.is_open() {
        return Some("Every need is 0, so the best plan turns every group by 0.".to_owned());
    }
    let needed = needed_ways(lock).into_iter().filter(|(_, way)| way.moves > 0);
    let (disc, way) = needed.rev().max_by_key(|(_, way)| way.moves)?;
    let turns = (1..).zip(&way.turns).filter(|&(_, &turn)| turn != 0);
    let turns: Vec<_> =
        turns.map(|(size, &turn)| Move::of(disc..disc + size, rules.short_way(turn))).collect();
    let could_lap = |turn: &Move| {
        let clicks = turn.clicks().unsigned_abs();
        rules.base() - clicks <= rules.cost(clicks) * rules.clicks()
    };
    let in_all = match turns.iter().any(could_lap) {
        true => " in all, give or take a lap",
        false if way.moves > turns.len() => " in all",
        false => "",
    };
    let words = turns.iter().map(|turn| format!("{} by {:+}", turn.named_group(), turn.clicks()));
    Some(format!("Every {fewest}-move plan turns {}{in_all}.", joined(words, ", and ")))
}

/// Each disc and its way, from the first disc on, for as long as all shortest plans agree.
pub fn needed_ways(lock: &Lock) -> Vec<(usize, Way)> {
    let tables = Tables::new(lock);
    let mut state = lock.needs(0..usize::from(lock.rules().span()) - 1);
    let mut needed = Vec::new();
    for disc in 0..lock.discs() {
        let fewest = tables.of(disc).best(&state);
        let next = tables.of(disc + 1);
        let mut best = ways(lock, disc, &state);
        best.retain(|way| way.moves + next.best(&way.leaves) == fewest);
        let Ok([only]) = <[Way; 1]>::try_from(best) else { break };
        state = only.leaves.clone();
        needed.push((disc, only));
    }
    needed
}

/// `answer` has the output's lengths, and meets itself at the edge `at`.
fn in_chain(answer: &Chain, at: usize) -> Option<String> {
    // Had the edge before it ended past the box, this one would have had an empty lane.
    let edge = at.checked_sub(1)?;
    let points = answer.points();
    let heading = answer.headings().nth(edge)?;
    let enough = Bounds::around(points[..=edge].iter().copied()).gap(points[edge], heading) + 1;
    Some(format!(
        "Edge {} heads {}, and is {} long. It needs {enough} to get past the edges before it, and keep edge {} clear.",
        edge + 1,
        heading.name(),
        answer.lengths()[edge],
        at + 1,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lock::Rules;

    fn said(case: Case, output: &str) -> Option<String> {
        of(&Trial::of_output(case, output.to_owned()))
    }

    fn of_lock(text: &str, output: &str) -> Option<String> {
        said(Case::Locks(crate::lock::parse(text, Rules::default()).unwrap()), output)
    }

    #[test]
    fn a_lock_names_the_way_that_every_shortest_plan_takes() {
        assert_eq!(
            of_lock("000 440", "3").unwrap(),
            "Every 2-move plan turns discs 1-2 by +4 in all, give or take a lap."
        );
        assert_eq!(
            of_lock("00 42", "3").unwrap(),
            "Every 2-move plan turns disc 1 by +2, and discs 1-2 by +2."
        );
        assert!(of_lock("0 4", "1").unwrap().starts_with("No plan is that short"));
    }

    #[test]
    fn no_way_is_called_needed_where_plans_differ() {
        assert_eq!(of_lock("00 12", "3"), None);
    }

    #[test]
    fn a_chain_names_the_edge_that_stopped_short() {
        let spiral = Case::Chain(crate::chain::parse("LLLL").unwrap());
        assert!(
            said(spiral.clone(), "1 1 2 1 3")
                .unwrap()
                .starts_with("Edge 4 heads south, and is 1 long. It needs 2 to get past")
        );
        // A length out of range is the whole fault, so no edge is said to need more.
        assert_eq!(said(spiral.clone(), "1 3 2 4 9").unwrap(), "Edge 5 heads east.");
        assert_eq!(said(spiral, "1 1 0 2 3").unwrap(), "Edge 3 heads west.");
    }
}
