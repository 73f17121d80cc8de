//! The `lockchain gen` subcommand, which generates a judge input, a test suite or a problem
//! package.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::console::{EarlyExit, print, print_notice};
use super::flags::RuleArgs;
use crate::chain::MAX_EDGES;
use crate::judge::inputs::suite;
use crate::judge::package::{File, package, test_files};
use crate::judge::{LARGEST_INPUT, LimitFlags, LockInputFormat, Problem, TestCase};
use crate::lock::MAX_DISCS;
use crate::puzzle::PuzzleKind;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::seeded::fresh_seed;
use crate::text::{Overwrite, io_error_message, with_commas, write_atomically};

pub const EXAMPLES: &str = "Shapes of lock: random, open, wrap-around, hardest.
Shapes of chain: random, long, spiral, double-spiral, staircase, serpentine, dragon.

Examples:
  lockchain gen lock --size 100 --seed 7
  lockchain gen chain --size 10000 --shape spiral | lockchain chain
  lockchain gen lock --judge hdu-4433 --suite test
  lockchain gen chain --judge boj --package chain";

const USUAL_SIZE: usize = 10;
const USUAL_CASES: usize = 3;

// The arguments of `lockchain gen`.
#[derive(Args)]
pub struct GenArgs {
    /// Which puzzle to make
    puzzle: PuzzleKind,
    /// How many discs or edges [default: 10]; with --suite or --package, the most [default: the judge's]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed gives the same input everywhere [default: a new seed, printed on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A family of puzzles, from the lists below
    #[arg(long, value_name = "NAME", default_value = "random", ignore_case = true, hide_possible_values = true, value_parser = shapes())]
    shape: String,
    /// How many locks, for a judge that gives several in one input [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: Option<u32>,
    /// Write the cases that decide a verdict into DIR, as NAME.in and NAME.out; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shape", "cases"], value_hint = clap::ValueHint::DirPath)]
    suite: Option<PathBuf>,
    /// Write a whole problem into DIR, in the Kattis format that DOMjudge imports; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shape", "cases", "suite"], value_hint = clap::ValueHint::DirPath)]
    package: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn shapes() -> PossibleValuesParser {
    // Both lists of shapes start with `random`, so skip it in the second list.
    PossibleValuesParser::new(
        LockShape::ALL
            .map(LockShape::name)
            .into_iter()
            .chain(ChainShape::ALL.map(ChainShape::name).into_iter().skip(1)),
    )
}

impl GenArgs {
    pub fn run(self) -> Result<(), EarlyExit> {
        let largest = match self.puzzle {
            _ if self.suite.is_some() => LARGEST_INPUT,
            PuzzleKind::Lock => MAX_DISCS,
            PuzzleKind::Chain => MAX_EDGES,
        };
        if let Some(size) = self.size.filter(|size| !(1..=largest).contains(size)) {
            return Err(EarlyExit::Refused(format!(
                "--size must be 1 to {}, not {size}",
                with_commas(largest)
            )));
        }
        let problem = self
            .rules
            .problem(self.puzzle, LimitFlags { max_size: self.size, ..LimitFlags::default() })?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        match (&self.suite, &self.package) {
            (Some(folder), _) => write_suite(folder, &problem, seed)?,
            (_, Some(folder)) => write_package(folder, &problem, seed)?,
            (None, None) => print(&self.case(&problem, seed)?.judge_input(problem.format))?,
        }
        if self.seed.is_none() {
            print_notice(&format!("made with --seed {seed}"));
        }
        Ok(())
    }

    fn case(&self, problem: &Problem, seed: u64) -> Result<TestCase, EarlyExit> {
        let size = self.size.unwrap_or(USUAL_SIZE.min(*problem.sizes.end()));
        let cases = match (self.cases, problem.format) {
            (None | Some(1), LockInputFormat::One) => 1,
            (Some(_), LockInputFormat::One) => {
                return Err(EarlyExit::Refused(
                    "--cases needs a --judge that gives several locks in one input".to_owned(),
                ));
            }
            (cases, _) => cases.map_or(USUAL_CASES, |cases| cases as usize),
        };
        if size.saturating_mul(cases) > MAX_DISCS {
            return Err(EarlyExit::Refused(format!(
                "that is over the limit of {} discs in all",
                with_commas(MAX_DISCS)
            )));
        }
        Ok(match self.puzzle {
            PuzzleKind::Lock => {
                let shape = self.shape(&LockShape::ALL, LockShape::name)?;
                // The seeds of the locks are far apart, so that `--seed N` and `--seed N+1` do not
                // produce any of the same locks.
                let lock =
                    |case: u64| shape.generate(size, problem.rules, seed.wrapping_add(case << 32));
                TestCase::Locks((0..cases as u64).map(lock).collect::<Result<_, _>>()?)
            }
            PuzzleKind::Chain => TestCase::Chain(
                self.shape(&ChainShape::ALL, ChainShape::name)?.generate(size, seed)?,
            ),
        })
    }

    fn shape<S: Copy>(&self, shapes: &[S], name: fn(S) -> &'static str) -> Result<S, EarlyExit> {
        shapes
            .iter()
            .copied()
            .find(|&shape| name(shape).eq_ignore_ascii_case(&self.shape))
            .ok_or_else(|| {
                let names: Vec<_> = shapes.iter().map(|&shape| name(shape)).collect();
                EarlyExit::Refused(format!(
                    "a {} has no shape '{}'; the shapes are {}",
                    self.puzzle.name(),
                    self.shape,
                    names.join(", ")
                ))
            })
    }
}

fn write_suite(folder: &Path, problem: &Problem, seed: u64) -> Result<(), EarlyExit> {
    let cases = suite(problem, seed);
    write_new(folder, &test_files(problem, &cases, "", "out"))?;
    let advice = match problem.kind {
        PuzzleKind::Chain => "; many answers are right, so judge with `lockchain check chain`",
        PuzzleKind::Lock => "",
    };
    print_notice(&format!("wrote {} cases into {}{advice}", cases.len(), folder.display()));
    Ok(())
}

fn write_package(folder: &Path, problem: &Problem, seed: u64) -> Result<(), EarlyExit> {
    write_new(folder, &package(problem, seed)?)?;
    print_notice(&format!(
        "wrote a package into {}; zip what is in it for DOMjudge",
        folder.display()
    ));
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9')) {
        print_notice(
            "the folder's name is the problem's, and verifyproblem allows only a-z and 0-9 in it",
        );
    }
    Ok(())
}

/// Writes all of `files` into `folder`, or none of them if any already exists or cannot be written.
fn write_new(folder: &Path, files: &[File]) -> Result<(), EarlyExit> {
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(EarlyExit::about(
            taken,
            "already exists, so nothing was written; name another folder",
        ));
    }
    let write = |path: &PathBuf, file: &File| {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent)
            .map_err(|error| EarlyExit::about(parent, io_error_message(&error)))?;
        write_atomically(path, &file.text, Overwrite::Refuse)
            .map_err(|error| EarlyExit::about(path, io_error_message(&error)))
    };
    for (written, (path, file)) in paths.iter().zip(files).enumerate() {
        // After a failure, remove the files written so far. Otherwise a second attempt would fail
        // because they exist.
        write(path, file).inspect_err(|_| {
            paths[..written].iter().for_each(|path| drop(std::fs::remove_file(path)))
        })?;
    }
    Ok(())
}
