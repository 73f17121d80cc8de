//! Chooses the example submissions of a package: correct solutions, and wrong or slow solutions
//! that the package's tests reject.
//!
//! Under some rules a mistake does no harm, and on small inputs no solution is too slow. So a wrong
//! or slow solution is included only if it is known to fail at least one test.

use std::collections::HashSet;

use super::File;
use super::template::{asset, fill};
use crate::chain::{Chain, JUDGE_EDGES};
use crate::judge::misreading::fewest_under;
use crate::judge::{Problem, TestCase, Verdict};
use crate::lock::solver::fewest_moves_of_each;
use crate::lock::{self, Lock, Rules};
use crate::puzzle::PuzzleKind;
use crate::text::{Error, joined, with_commas};

/// The most discs that a package allows. The correct solutions use one level of recursion for each
/// disc.
const MOST_DISCS: usize = 1000;
/// The most table cells that the correct Python solution can read within the time limit.
const MOST_READS: usize = 12_000_000;
/// A number of steps that takes any Python implementation far longer than the time limit.
const HOPELESS: f64 = 1e10;

/// The test cases of a package, each with the name of its group.
type NamedTestCases<'a> = &'a [(&'static str, TestCase)];

pub fn check_size(problem: &Problem) -> Result<(), Error> {
    let most = match problem.kind {
        PuzzleKind::Lock => MOST_DISCS,
        // The output validator compares every pair of edges, so it would be too slow for longer
        // chains.
        PuzzleKind::Chain => JUDGE_EDGES,
    };
    match *problem.sizes.end() {
        size if size <= most => Ok(()),
        size => Err(Error::new(format!(
            "--package takes a --size of up to {}, not {size}",
            with_commas(most)
        ))),
    }
}

pub fn of(problem: &Problem, tests: NamedTestCases) -> Result<Vec<File>, Error> {
    match problem.kind {
        PuzzleKind::Lock => for_the_lock(problem, tests),
        PuzzleKind::Chain => Ok(for_the_chain(problem, tests)),
    }
}

fn submission(path: &str, template: &str, problem: &Problem) -> File {
    File { path: format!("submissions/{path}"), text: fill(template, problem) }
}

fn is_caught(tests: NamedTestCases, output: impl Fn(&TestCase) -> String) -> bool {
    tests.iter().any(|(_, case)| !matches!(case.check(&output(case)), Verdict::Accepted(_)))
}

fn locks(case: &TestCase) -> &[Lock] {
    match case {
        TestCase::Locks(locks) => locks,
        TestCase::Chain(_) => &[],
    }
}

fn for_the_lock(problem: &Problem, tests: NamedTestCases) -> Result<Vec<File>, Error> {
    let rules = problem.rules;
    if tests.iter().any(|(_, case)| table_reads(rules, locks(case)) > MOST_READS) {
        return Err(Error::new(format!(
            "at --span {} and --base {}, Python cannot solve {} in time; lower one of those, or --size",
            rules.span(),
            rules.base(),
            problem.sizes_in_words()
        )));
    }
    let mut files = vec![
        submission("accepted/table.cpp", asset!("lock/table.cpp"), problem),
        submission("accepted/table.py", asset!("lock/table.py"), problem),
    ];
    let miscounts = |moves: &dyn Fn(&Lock) -> usize| {
        is_caught(tests, |case| joined(locks(case).iter().map(moves), " "))
    };
    if miscounts(&|lock| lock::greedy::plan(lock).len()) {
        files.push(submission("wrong_answer/greedy.py", asset!("lock/greedy.py"), problem));
    }
    if miscounts(&moves_up_only) {
        files.push(submission("wrong_answer/up_only.py", asset!("lock/up_only.py"), problem));
    }
    let misread = [
        (
            "shorter_groups",
            "it misses the longest group",
            Rules::new(rules.span() - 1, rules.clicks(), rules.base()),
        ),
        ("counts_clicks", "it counts clicks, not moves", Rules::new(rules.span(), 1, rules.base())),
    ];
    for (name, fault, rules) in misread {
        let Ok(rules) = rules else { continue };
        if miscounts(&|lock| fewest_under(rules, lock)) {
            let text = format!("// Wrong: {fault}.\n//\n{}", asset!("lock/table.cpp"));
            let path = format!("wrong_answer/{name}.cpp");
            files.push(submission(&path, &text, &Problem { rules, ..problem.clone() }));
        }
    }
    if tests.iter().any(|(_, case)| shorter_plans(rules, locks(case)) > HOPELESS) {
        let text = asset!("lock/every_plan.py");
        files.push(submission("time_limit_exceeded/every_plan.py", text, problem));
    }
    Ok(files)
}

/// Estimates how many table cells the correct solutions read for `locks`. They build one table for
/// each distinct suffix of a lock's needs.
fn table_reads(rules: Rules, locks: &[Lock]) -> usize {
    let span = usize::from(rules.span());
    let past_the_job = |lock: &Lock| lock.needs(0..lock.discs() + span - 1).split_off(span - 1);
    let needs: Vec<_> = locks.iter().map(past_the_job).collect();
    let endings = needs.iter().flat_map(|needs| (0..needs.len()).map(|first| &needs[first..]));
    endings.collect::<HashSet<_>>().len() * (span - 1) * usize::from(rules.base()).pow(span as u32)
}

fn moves_up_only(lock: &Lock) -> usize {
    let moves = |disc| usize::from(lock.need(disc).div_ceil(lock.rules().clicks()));
    (0..lock.discs()).map(moves).sum()
}

/// Returns a lower bound on the number of plans that a brute-force search tries before it opens all
/// of `locks`, if it tries shorter plans first.
fn shorter_plans(rules: Rules, locks: &[Lock]) -> f64 {
    let plans = |(lock, fewest): (&Lock, usize)| {
        let moves = lock.discs() * (2 * usize::from(rules.clicks()) + 1);
        (moves as f64).powi(fewest as i32 - 1)
    };
    locks.iter().zip(fewest_moves_of_each(locks)).map(plans).sum()
}

fn for_the_chain(problem: &Problem, tests: NamedTestCases) -> Vec<File> {
    let mut files = vec![
        submission("accepted/outward.cpp", asset!("chain/outward.cpp"), problem),
        submission("accepted/outward.py", asset!("chain/outward.py"), problem),
    ];
    /// A function that returns the lengths that a wrong solution prints for a chain.
    type Lengths = fn(&Chain) -> String;
    let wrong: [(_, _, Lengths); 2] = [
        ("same_lengths", asset!("chain/same_lengths.py"), |chain| joined(chain.lengths(), " ")),
        ("ever_longer", asset!("chain/ever_longer.py"), |chain| joined(1..=chain.edges(), " ")),
    ];
    for (name, text, lengths) in wrong {
        if is_caught(tests, |case| {
            if let TestCase::Chain(chain) = case { lengths(chain) } else { String::new() }
        }) {
            files.push(submission(&format!("wrong_answer/{name}.py"), text, problem));
        }
    }
    // Edge k of the longest spiral takes k / 2 steps, and each step checks k corners. For n edges
    // that is about n^3 / 6 checks.
    if (*problem.sizes.end() as f64).powi(3) / 6.0 > HOPELESS {
        let text = asset!("chain/step_by_step.py");
        files.push(submission("time_limit_exceeded/step_by_step.py", text, problem));
    }
    files
}
