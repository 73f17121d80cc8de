//! Tests the generated packages, including building and running their validators and submissions. A
//! test is skipped if the compiler that it needs is not installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::*;
use crate::chain::outward;
use crate::judge::tests::{finish, has};
use crate::judge::{JudgedRun, LimitFlags, OnlineJudge, Solution, Verdict};
use crate::lock::Rules;
use crate::puzzle::generate::ChainShape;
use crate::text::{decode, joined};

fn problem(kind: PuzzleKind, judge: &str, rules: [u8; 3], size: usize) -> Problem {
    let rules = Rules::new(rules[0], rules[1], rules[2]).unwrap();
    let limits = LimitFlags { max_size: Some(size), ..LimitFlags::default() };
    let mut problem = Problem::new(kind, OnlineJudge::named(judge), rules, limits).unwrap();
    problem.cases = problem.cases.min(30);
    problem
}

fn chain() -> Problem {
    problem(PuzzleKind::Chain, "boj", [3, 3, 10], 40)
}

/// Returns lock problems that together cover every span and every input format.
fn locks() -> [Problem; 4] {
    [
        problem(PuzzleKind::Lock, "boj", [3, 3, 10], 100),
        problem(PuzzleKind::Lock, "hdu-4433", [2, 2, 7], 12),
        problem(PuzzleKind::Lock, "luggage-lock", [4, 1, 4], 4),
        problem(PuzzleKind::Lock, "cf-540a", [1, 1, 10], 30),
    ]
}

/// Writes a file of the package directly into `folder`, without its subfolders, and returns its
/// path.
fn write(folder: &Path, file: &File) -> PathBuf {
    let path = folder.join(Path::new(&file.path).file_name().unwrap());
    fs::write(&path, &file.text).unwrap();
    path
}

struct Validator(tempfile::TempDir);

impl Validator {
    fn build(files: &[File], name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source =
            write(folder.path(), files.iter().find(|file| file.path.ends_with(name)).unwrap());
        let mut compiler = Command::new("g++");
        compiler.args(["-std=c++11", "-Wall", "-Werror", "-o", "validator"]).arg(source);
        assert!(finish(compiler.current_dir(&folder)).unwrap().success());
        Self(folder)
    }

    /// Runs the validator as a judge runs an output validator, and returns whether it accepts. An
    /// input validator ignores the arguments, so this works for one too.
    fn accepts(&self, input: &str, stdin: &[u8]) -> bool {
        let folder = self.0.path();
        fs::write(folder.join("input"), input).unwrap();
        fs::write(folder.join("stdin"), stdin).unwrap();
        let mut validator = Command::new(folder.join("validator"));
        validator.args(["input", "none", "."]).current_dir(folder).stderr(Stdio::null());
        validator.stdin(fs::File::open(folder.join("stdin")).unwrap());
        match finish(&mut validator).unwrap().code() {
            Some(42) => true,
            Some(43) => false,
            other => panic!("it ended with {other:?}"),
        }
    }
}

/// Returns a random variation of the `right` output. It may have changed lengths, an extra or
/// invalid token, or unusual whitespace.
fn some_output(right: &[u32], rng: &mut SeededRng) -> Vec<u8> {
    const ODD: [&[u8]; 14] = [
        b"0",
        b"-1",
        b"+1",
        b"01",
        b"+",
        b"1.0",
        b"1,",
        b"x",
        b"1\0",
        b"\xff",
        b"\x0b1",
        b"",
        b"4294967297",
        b"18446744073709551617",
    ];
    const SPACES: [&str; 6] = [" ", "\n", "\r\n", "\t", " \x0c ", "\n\n"];
    let mut words: Vec<_> = right.iter().map(|length| length.to_string().into_bytes()).collect();
    for _ in 0..rng.below(3) {
        let nth = rng.below(words.len());
        match rng.below(8) {
            0 => words.push(b"1".to_vec()),
            1 | 2 => words[nth] = ODD[rng.below(ODD.len())].to_vec(),
            3 => words[nth] = (right.len() + rng.below(2)).to_string().into_bytes(),
            _ => words[nth] = (1 + rng.below(4)).to_string().into_bytes(),
        }
    }
    let start = ["", "", "\n", "\u{feff}"][rng.below(4)].as_bytes();
    let end = ["", "\n"][rng.below(2)].as_bytes();
    [start, &words.join(SPACES[rng.below(SPACES.len())].as_bytes()), end].concat()
}

#[test]
fn the_output_validator_agrees_with_check_on_a_thousand_outputs() {
    if !has("g++") {
        return;
    }
    let validator = Validator::build(&package(&chain(), 1).unwrap(), "check.cpp");
    let mut rng = SeededRng::new(1);
    let mut tally = [0; 3];
    for seed in 0..1000 {
        let typed = ChainShape::Random.generate(1 + rng.below(24), seed).unwrap();
        let output = some_output(outward(&typed).lengths(), &mut rng);
        let case = TestCase::Chain(typed);
        let verdict = match case.check(&decode(&output)) {
            Verdict::Accepted(_) => 0,
            Verdict::Wrong(_) => 1,
            Verdict::Unreadable(_) => 2,
        };
        tally[verdict] += 1;
        let input = case.judge_input(chain().format);
        assert_eq!(validator.accepts(&input, &output), verdict == 0, "{input}{output:?}");
    }
    assert!(tally.iter().all(|&outputs| outputs >= 100), "{tally:?}");
}

#[test]
fn an_input_validator_takes_every_test_and_nothing_looser() {
    if !has("g++") {
        return;
    }
    for problem in locks().into_iter().chain([chain()]) {
        let files = package(&problem, 1).unwrap();
        let validator = Validator::build(&files, "validate.cpp");
        let mut inputs =
            files.iter().filter(|file| file.path.ends_with(".in")).map(|file| &file.text);
        assert!(inputs.clone().all(|input| validator.accepts("", input.as_bytes())));

        let sample = inputs.next().unwrap();
        let size = problem.sizes.end() + 1;
        let larger = Problem { sizes: size..=size, ..problem.clone() };
        let mut faulty = vec![
            String::new(),
            sample.trim_end().to_owned(),
            sample.replace('\n', "\r\n"),
            sample.replacen('\n', " \n", 1),
            format!("0{sample}"),
            format!("{sample}\n"),
            format!("{}1\n", sample.trim_end()),
            sample.repeat(problem.cases + 1),
            random(&larger, size, 1, &mut SeededRng::new(1)).unwrap().judge_input(problem.format),
        ];
        let base = problem.rules.base();
        faulty.push(format!("{}{}\n", &sample[..sample.len() - 2], char::from(b'0' + base)));
        for input in faulty {
            assert!(!validator.accepts("", input.as_bytes()), "{input:?}");
        }
    }
}

#[test]
fn each_submission_gets_the_verdict_of_its_folder() {
    if !has("g++") || !has("python3") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for problem in locks().into_iter().chain([chain()]) {
        let files = package(&problem, 1).unwrap();
        let tests = suite(&problem, 1);
        let in_folder = |name| files.iter().filter(move |file| file.path.contains(name));
        let passes = |file: &File, step: usize| {
            // Compile without optimisation, which would take more time than it saves on these runs.
            let flags = Vec::from_iter(file.path.ends_with(".cpp").then(|| "-O0".into()));
            let solution = Solution::File { path: write(folder.path(), file), flags };
            let program = solution.build(&|| false).unwrap();
            let problem = problem.clone().for_solution(&solution);
            tests.iter().rev().step_by(step).all(|(_, case)| {
                let trial = JudgedRun::run(&*program, &problem, case.clone(), &|| false).unwrap();
                assert!(trial.failure.is_none() || trial.mistake().is_some(), "{}", file.path);
                trial.failure.is_none()
            })
        };
        assert_eq!(in_folder("/accepted/").filter(|file| passes(file, 5)).count(), 2);
        assert_ne!(in_folder("/wrong_answer/").count(), 0);
        assert!(in_folder("/wrong_answer/").all(|file| !passes(file, 1)));
    }
}

#[test]
fn a_harmless_mistake_and_a_program_that_is_quick_enough_are_left_out() {
    let names = |problem: &Problem| {
        let files = package(problem, 1).unwrap();
        let submissions = files.iter().filter(|file| file.path.starts_with("submissions"));
        joined(submissions.map(|file| file.path.rsplit('/').next().unwrap()), " ")
    };
    let [usual, .., one_disc_one_click] = locks();
    assert_eq!(
        names(&usual),
        "table.cpp table.py greedy.py up_only.py shorter_groups.cpp counts_clicks.cpp every_plan.py"
    );
    assert_eq!(names(&one_disc_one_click), "table.cpp table.py up_only.py every_plan.py");
    assert_eq!(names(&problem(PuzzleKind::Lock, "boj", [1, 1, 2], 3)), "table.cpp table.py");
    assert!(!names(&chain()).contains("step_by_step"));
}

#[test]
fn every_blank_is_filled_and_the_statement_has_the_rules_in_force() {
    for problem in locks().into_iter().chain([chain()]) {
        let files = package(&problem, 1).unwrap();
        let plain = &files.iter().find(|file| file.path == "problem.txt").unwrap().text;
        assert!(plain.contains("\nInput\n") && !plain.contains(['\\', '$', '{']), "{plain}");
        for file in files {
            let mut blanks = file.text.split("{{").skip(1);
            assert!(!blanks.any(|rest| rest.starts_with(char::is_uppercase)), "{}", file.path);
        }
    }
    let files = package(&locks()[1], 1).unwrap();
    let statement = &files.iter().find(|file| file.path.ends_with(".tex")).unwrap().text;
    for words in
        ["$0$ to $6$", "$1$ to $2$ neighbouring", "$1$ to $2$ clicks", "1 to 12 discs", "4433"]
    {
        assert!(statement.contains(words), "{words}");
    }
}
