//! Generates a problem package in the legacy Kattis format, which DOMjudge can import. The
//! templates for its files are in assets/package.

mod submissions;
mod template;
#[cfg(test)]
mod tests;

use super::inputs::{random, suite};
use super::{Problem, TestCase};
use crate::puzzle::PuzzleKind;
use crate::seeded::SeededRng;
use crate::text::Error;
use template::{asset, fill, without_latex};

/// The number of discs or edges in each sample, before it is clamped to the problem's size limits.
const SAMPLE_SIZES: [usize; 2] = [3, 6];

/// One file of a package or a test suite.
pub struct File {
    /// The path relative to the output folder, with `/` as the separator.
    pub path: String,
    pub text: String,
}

pub fn package(problem: &Problem, seed: u64) -> Result<Vec<File>, Error> {
    submissions::check_size(problem)?;
    let secret = suite(problem, seed);
    let mut files = submissions::of(problem, &secret)?;
    let filled =
        |(path, text): (&str, &str)| File { path: path.to_owned(), text: fill(text, problem) };
    files.extend(texts(problem.kind).into_iter().map(filled));
    let statement = files.iter().find(|file| file.path.ends_with(".tex"));
    let plain = statement.map(|statement| without_latex(&statement.text));
    // Add a plain-text copy of the statement, because DOMjudge cannot display LaTeX.
    files.extend(plain.map(|text| File { path: "problem.txt".to_owned(), text }));
    files.extend(test_files(problem, &samples(problem), "data/sample/", "ans"));
    files.extend(test_files(problem, &secret, "data/secret/", "ans"));
    Ok(files)
}

/// Returns an input file and an answer file for each case. Their names hold the case's number and
/// the name of its group. `ending` is the extension of the answer files.
pub fn test_files(
    problem: &Problem,
    cases: &[(&str, TestCase)],
    folder: &str,
    ending: &str,
) -> Vec<File> {
    let digits = cases.len().to_string().len().max(2);
    let mut files = Vec::new();
    for (number, (family, case)) in (1..).zip(cases) {
        let name = format!("{folder}{number:0digits$}-{family}");
        files.push(File { path: format!("{name}.in"), text: case.judge_input(problem.format) });
        files.push(File { path: format!("{name}.{ending}"), text: case.right_output() });
    }
    files
}

/// Returns the sample inputs. They are part of the problem statement, so they do not depend on the
/// user's seed.
fn samples(problem: &Problem) -> Vec<(&'static str, TestCase)> {
    let mut rng = SeededRng::new(1);
    let cases = SAMPLE_SIZES.into_iter().filter_map(|size| random(problem, size, 2, &mut rng));
    cases.map(|case| ("sample", case)).collect()
}

/// Returns the path and the template of each file in the package, except the tests and the
/// submissions.
fn texts(kind: PuzzleKind) -> Vec<(&'static str, &'static str)> {
    let (statement, validator) = match kind {
        PuzzleKind::Lock => (asset!("lock/problem.en.tex"), asset!("lock/validate.cpp")),
        PuzzleKind::Chain => (asset!("chain/problem.en.tex"), asset!("chain/validate.cpp")),
    };
    let mut texts = vec![
        ("problem.yaml", asset!("problem.yaml")),
        ("domjudge-problem.ini", asset!("domjudge-problem.ini")),
        ("problem_statement/problem.en.tex", statement),
        ("input_validators/validate/validate.cpp", validator),
    ];
    if kind == PuzzleKind::Chain {
        texts.push(("output_validators/check/check.cpp", asset!("chain/check.cpp")));
    }
    texts
}
