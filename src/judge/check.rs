//! Checks a solution's output as an online judge would. The output must contain only whole numbers,
//! separated by whitespace.

use super::TestCase;
use crate::chain::crossings::{ContactList, LISTED};
use crate::chain::{Chain, MAX_LENGTH};
use crate::lock::Lock;
use crate::lock::solver::fewest_moves_of_each;
use crate::text::{count, excerpt, whole_number};

/// The result of checking an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted(String),
    Wrong(Mistake),
    /// The output has too many or too few tokens, or a token that is not a whole number.
    Unreadable(String),
}

/// A description of what is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub reason: String,
    /// The index of the lock or the edge whose answer is wrong.
    pub at: usize,
    /// The puzzle to show to the user: the lock whose answer is wrong, or the chain with the
    /// lengths from the output. It is `None` if no chain can have those lengths.
    pub exhibit: Option<TestCase>,
}

/// Returns each token of `output` with its value. The error is [`Verdict::Unreadable`], unless the
/// output is exactly `wanted` whole numbers.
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
        whole_number(token).map(|number| (token, number)).ok_or_else(unreadable)
    };
    let numbers: Vec<_> =
        tokens.clone().take(wanted).enumerate().map(number).collect::<Result<_, _>>()?;
    match tokens.count() {
        found if found == wanted => Ok(numbers),
        found => Err(Verdict::Unreadable(format!(
            "expected {}, but the output has {}",
            count(wanted, noun),
            count(found, "token")
        ))),
    }
}

pub fn check_locks(locks: &[Lock], output: &str) -> Verdict {
    let answers = match numbers(output, locks.len(), "number") {
        Ok(answers) => answers,
        Err(verdict) => return verdict,
    };
    for (index, (fewest, &(token, answer))) in fewest_moves_of_each(locks).zip(&answers).enumerate()
    {
        if answer != fewest as i64 {
            let which =
                if locks.len() > 1 { format!("lock {}: ", index + 1) } else { String::new() };
            let moves = count(fewest, "move");
            let verb = if fewest == 1 { "is" } else { "are" };
            let truth = if answer > fewest as i64 { "enough" } else { "needed" };
            let reason =
                format!("{which}the output says {}, but {moves} {verb} {truth}", excerpt(token));
            return Verdict::Wrong(Mistake {
                reason,
                at: index,
                exhibit: Some(locks[index].clone().into()),
            });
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
        u32::try_from(length).ok().filter(|length| (1..=MAX_LENGTH).contains(length))
    };
    let answer = answers
        .iter()
        .map(drawable)
        .collect::<Option<_>>()
        .map(|lengths| chain.with_lengths(lengths));
    let out_of_range = answers.iter().enumerate().find_map(|(at, &(token, length))| {
        let fault = match length {
            ..1 => "is below 1".to_owned(),
            _ if length > edges as i64 => format!("exceeds n = {edges}"),
            _ => return None,
        };
        Some((at, format!("edge {}: length {} {fault}", at + 1, excerpt(token))))
    });
    let collision = || {
        let tangle = ContactList::find(&answer.as_ref()?.points(), LISTED);
        tangle.contacts.first().map(|contact| (contact.edges[1], contact.to_string()))
    };
    match out_of_range.or_else(collision) {
        Some((at, reason)) => {
            Verdict::Wrong(Mistake { reason, at, exhibit: answer.map(TestCase::Chain) })
        }
        None => {
            Verdict::Accepted(format!("the chain is simple, and its lengths are within 1..{edges}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lock::Rules;

    fn said(verdict: Verdict) -> String {
        match verdict {
            Verdict::Accepted(_) => "ok".to_owned(),
            Verdict::Wrong(Mistake { reason, .. }) => format!("wrong: {reason}"),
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
            ("1 1 1 2 3", "unreadable: expected 6 lengths, but the output has 5 tokens"),
            ("1 1 1 2 3 1 1", "unreadable: expected 6 lengths, but the output has 7 tokens"),
            ("1, 1, 1, 2, 3, 1", "unreadable: token 1 is '1,', not a whole number"),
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
