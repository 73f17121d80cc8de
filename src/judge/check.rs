//! Judges an output as the judge would: whole numbers between white space, and nothing else.

use super::Case;
use crate::chain::crossings::{LISTED, Tangle};
use crate::chain::{Chain, MAX_LENGTH};
use crate::lock::Lock;
use crate::lock::table::TableSolver;
use crate::text::{count, excerpt, whole_number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted(String),
    Wrong {
        reason: String,
        /// What to look at: the lock in question, or the chain with the output's own lengths.
        exhibit: Option<Case>,
    },
    /// Not the right amount of whole numbers.
    Unreadable(String),
}

/// Each token with its value, if there are exactly `wanted`.
fn numbers<'a>(output: &'a str, wanted: usize, noun: &str) -> Result<Vec<(&'a str, i64)>, Verdict> {
    let tokens = output.split_ascii_whitespace();
    let number = |(index, token): (usize, &'a str)| {
        let unreadable = || {
            Verdict::Unreadable(format!(
                "token {} is '{}', not a whole number",
                index + 1,
                excerpt(token)
            ))
        };
        whole_number(token)
            .map(|number| (token, number))
            .ok_or_else(unreadable)
    };
    let numbers: Vec<_> = tokens
        .clone()
        .take(wanted)
        .enumerate()
        .map(number)
        .collect::<Result<_, _>>()?;
    match tokens.count() {
        found if found == wanted => Ok(numbers),
        found => Err(Verdict::Unreadable(format!(
            "expected {}, but the output has {}",
            count(wanted, noun),
            count(found, "token")
        ))),
    }
}

/// The locks must share their rules, as those of one input do.
pub fn check_locks(locks: &[Lock], output: &str) -> Verdict {
    let answers = match numbers(output, locks.len(), "number") {
        Ok(answers) => answers,
        Err(verdict) => return verdict,
    };
    let mut solver = TableSolver::new(locks.first().map(Lock::rules).unwrap_or_default());
    for (index, (lock, &(token, answer))) in locks.iter().zip(&answers).enumerate() {
        let fewest = solver.fewest_moves(lock);
        if answer != fewest as i64 {
            let which = if locks.len() > 1 {
                format!("lock {}: ", index + 1)
            } else {
                String::new()
            };
            let (moves, verb) = (
                count(fewest, "move"),
                if fewest == 1 { "is" } else { "are" },
            );
            let truth = if answer > fewest as i64 {
                "enough"
            } else {
                "needed"
            };
            let reason = format!(
                "{which}the output says {}, but {moves} {verb} {truth}",
                excerpt(token)
            );
            return Verdict::Wrong {
                reason,
                exhibit: Some(Case::Lock(lock.clone())),
            };
        }
    }
    Verdict::Accepted(match answers[..] {
        [(_, fewest)] => format!("the fewest is {}", count(fewest as usize, "move")),
        _ => format!("all {} counts are the fewest", answers.len()),
    })
}

pub fn check_chain(chain: &Chain, output: &str) -> Verdict {
    let edges = chain.edges();
    let answers = match numbers(output, edges, "length") {
        Ok(answers) => answers,
        Err(verdict) => return verdict,
    };
    let drawable = |&(_, length): &(&str, i64)| {
        u32::try_from(length)
            .ok()
            .filter(|length| (1..=MAX_LENGTH).contains(length))
    };
    let answer = answers
        .iter()
        .map(drawable)
        .collect::<Option<_>>()
        .map(|lengths| chain.with_lengths(lengths));
    let out_of_range = (1..)
        .zip(&answers)
        .find_map(|(edge, &(token, length))| match length {
            ..1 => Some(format!("edge {edge}: length {} is below 1", excerpt(token))),
            _ if length > edges as i64 => Some(format!(
                "edge {edge}: length {} exceeds n = {edges}",
                excerpt(token)
            )),
            _ => None,
        });
    let collision = || {
        Tangle::find(&answer.as_ref()?.points(), LISTED)
            .contacts
            .first()
            .map(ToString::to_string)
    };
    match out_of_range.or_else(collision) {
        Some(reason) => Verdict::Wrong {
            reason,
            exhibit: answer.map(Case::Chain),
        },
        None => Verdict::Accepted(format!(
            "the chain is simple, and its lengths are within 1..{edges}"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lock::Rules;

    fn said(verdict: Verdict) -> String {
        match verdict {
            Verdict::Accepted(_) => "ok".to_owned(),
            Verdict::Wrong { reason, .. } => format!("wrong: {reason}"),
            Verdict::Unreadable(reason) => format!("unreadable: {reason}"),
        }
    }

    #[test]
    fn chain_outputs_are_judged_by_token() {
        let sample = crate::chain::parse("4L 5R 2R 2R 4L 5").unwrap();
        let cases = [
            ("1 1\r\n1\n\n2\t3 1", "ok"),
            ("4 5 2 2 4 5", "wrong: edges 2 and 5 cross at (4, 3)"),
            ("7 1 1 2 3 1", "wrong: edge 1: length 7 exceeds n = 6"),
            ("1 0 1 2 3 1", "wrong: edge 2: length 0 is below 1"),
            (
                "1 1 1 2 3 99999999999999999999",
                "wrong: edge 6: length 99999999999999999999 exceeds n = 6",
            ),
            (
                "1 1 1 2 3",
                "unreadable: expected 6 lengths, but the output has 5 tokens",
            ),
            (
                "1 1 1 2 3 1 1",
                "unreadable: expected 6 lengths, but the output has 7 tokens",
            ),
            (
                "1, 1, 1, 2, 3, 1",
                "unreadable: token 1 is '1,', not a whole number",
            ),
        ];
        for (output, verdict) in cases {
            assert_eq!(said(check_chain(&sample, output)), verdict);
        }
    }

    #[test]
    fn lock_outputs_hear_which_way_they_are_wrong() {
        let locks = crate::lock::parse("555 737\n0 1", Rules::default()).unwrap();
        assert_eq!(said(check_locks(&locks, "3 1")), "ok");
        assert_eq!(
            said(check_locks(&locks[..1], "4")),
            "wrong: the output says 4, but 3 moves are enough"
        );
        assert_eq!(
            said(check_locks(&locks, "3\n0")),
            "wrong: lock 2: the output says 0, but 1 move is needed"
        );
    }
}
