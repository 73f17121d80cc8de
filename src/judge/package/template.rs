//! Replaces each `{{PLACEHOLDER}}` in a package's templates with its value for the given problem.

use crate::judge::{LockInputFormat, Problem};
use crate::puzzle::PuzzleKind;

/// The smallest memory limit that a package may have. A package has one limit for all languages,
/// and PyPy cannot start within the smallest limit that the judges use.
const LEAST_MEGABYTES: u64 = 512;

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../assets/package/", $name))
    };
}
pub(super) use asset;

pub fn fill(template: &str, problem: &Problem) -> String {
    let Problem { rules, sizes, allowance, .. } = problem;
    let (name, source, validation) = match problem.kind {
        PuzzleKind::Lock => ("Combination Lock", problem.lock_source, "default"),
        PuzzleKind::Chain => {
            ("Untangle the Chain", "Baekjoon Online Judge problem 14961", "custom")
        }
    };
    let blanks = [
        ("NAME", name.to_owned()),
        ("SOURCE", source.to_owned()),
        ("VALIDATION", validation.to_owned()),
        ("SECONDS", allowance.time.as_secs_f64().to_string()),
        ("MEGABYTES", allowance.megabytes.max(LEAST_MEGABYTES).to_string()),
        ("LEAST", sizes.start().to_string()),
        ("MOST", sizes.end().to_string()),
        ("SIZES", problem.sizes_in_words()),
        ("CASES", problem.cases.to_string()),
        ("FORMAT", format!("{:?}", problem.format)),
        ("LOCKS", how_locks_come(problem)),
        ("SPAN", rules.span().to_string()),
        ("CLICKS", rules.clicks().to_string()),
        ("BASE", rules.base().to_string()),
        ("TOP_DIGIT", (rules.base() - 1).to_string()),
        ("GROUP", one_or_more(rules.span(), "one disc", "neighbouring discs, all together,")),
        ("TURN", one_or_more(rules.clicks(), "one click", "clicks")),
    ];
    let fill_one = |text: String, (blank, value): &(&str, String)| {
        text.replace(&["{{", blank, "}}"].concat(), value)
    };
    blanks.iter().fold(template.to_owned(), fill_one)
}

/// Converts a LaTeX problem statement to plain text. It handles only the commands that our two
/// statements use.
pub fn without_latex(statement: &str) -> String {
    let marks = ["\\problemname", "\\section*", "\\emph", "\\bigskip\n", "\\small ", "{", "}", "$"];
    marks.iter().fold(statement.replace("\\le ", "<= "), |text, mark| text.replace(mark, ""))
}

fn one_or_more(most: u8, one: &str, more: &str) -> String {
    if most == 1 { one.to_owned() } else { format!("$1$ to ${most}$ {more}") }
}

fn how_locks_come(problem: &Problem) -> String {
    let pair = "the digits that it shows now, a space, and its target";
    let most = problem.cases;
    match problem.format {
        LockInputFormat::One => "There is one lock. The first line has its number of discs, \
                        the second has the digits that it shows now, and the third has its target."
            .to_owned(),
        LockInputFormat::Pairs => {
            format!("There are $1$ to ${most}$ lines. Each has a lock: {pair}.")
        }
        LockInputFormat::Counted => format!(
            "The first line has the number of locks, $1$ to ${most}$. Each further line has a lock: {pair}."
        ),
    }
}
