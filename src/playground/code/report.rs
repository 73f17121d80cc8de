//! Turns the results of judging the user's program into the text that the Code tab shows. A report
//! gives the failure first, and then its likely cause.

use std::sync::Arc;

use super::judging::{JudgingStatus, TypedPuzzleRun};
use super::largest_answer::LargestAnswer;
use crate::judge::{
    CheckStatus, Counterexample, NoVerdict, OneRunDetails, Problem, ShrinkStatus, Solution,
    SourceDefect, StressReport,
};
use crate::playground::widgets::StyledText;
use crate::playground::widgets::theme::{CHANGED, FAINT, LOST, NEARLY, PLAIN, RIGHT, STRONG, WON};
use crate::text::{capitalised, count, joined, lines_around, with_commas};

/// Everything that the Code tab shows about the user's program in one frame.
#[derive(Default)]
pub struct ReportModel {
    pub verdict: StyledText,
    /// The mistakes that were found at specific lines of the program's source code.
    pub defects: Vec<SourceDefect>,
    /// A heading that says which input the program failed on.
    pub heading: String,
    pub failure: Option<Arc<OneRunDetails>>,
    pub largest_answer: Option<Arc<LargestAnswer>>,
    /// Sentences that explain the cause of a failure. If nothing has failed, they say what has been
    /// tested so far.
    pub words: Vec<StyledText>,
    pub verbatim: PreformattedText,
    pub typed: Option<StyledText>,
    pub checklist: Vec<(CheckStatus, &'static str)>,
    /// A line that names the program and its limits: the input sizes, the time and the memory.
    pub limits_text: String,
    pub advice: String,
}

/// Text that must keep its spacing and alignment when it is drawn, such as a traceback.
#[derive(Default)]
pub struct PreformattedText {
    pub text: String,
    /// True if the end of the text matters most, so that a long text starts scrolled to its end.
    pub opens_at_its_end: bool,
}

impl ReportModel {
    /// Builds the report for `status`. `has_inputs` is false if the page shows no input fields. The
    /// report then leaves out the run on the typed puzzle, since the user cannot see that puzzle.
    pub fn of(
        status: &JudgingStatus,
        problem: &Problem,
        solution: Option<&Solution>,
        has_inputs: bool,
    ) -> Self {
        let mut model = Self::default();
        let fix = match solution {
            Some(Solution::File { .. }) => "Press `e` to edit your program.",
            _ => "To judge it again, press `Ctrl-P` and choose `run again`.",
        };
        match status {
            JudgingStatus::Unnamed | JudgingStatus::Building => {
                model.verdict = StyledText::new("building…", STRONG)
            }
            JudgingStatus::Halted(halt) => model.halted(halt, fix),
            JudgingStatus::Given(run) => {
                model.verdict = StyledText::new("accepted", WON);
                model.typed = run.failure.is_none().then(|| on_the_typed_puzzle(run, problem));
                model.advice = "Press `y` to see why, or `s` to name your source file.".to_owned();
            }
            JudgingStatus::Judged { typed, .. } => {
                model.typed = has_inputs.then(|| about_typed(typed, problem));
                model.testing(status, problem, fix, has_inputs);
            }
        }
        if let Some(run) = status.failure() {
            model.failed(run, status.report().and_then(|report| report.failure.as_ref()), problem);
        }
        model.largest_answer = status.largest_answer().cloned();
        model.limits_text = limits_text(problem, solution);
        model
    }

    pub fn is_drawn(&self) -> bool {
        self.largest_answer.is_some()
            || self.failure.as_ref().is_some_and(|run| run.exhibit.is_some())
    }

    fn halted(&mut self, halt: &NoVerdict, fix: &str) {
        self.checklist = vec![(CheckStatus::Failed, "builds")];
        match halt {
            NoVerdict::DoesNotCompile(message) => {
                self.verdict = StyledText::new("does not compile", LOST);
                self.verbatim.text = lines_around(message, 200, 0);
                self.advice = fix.to_owned();
            }
            NoVerdict::CannotRun(reason) | NoVerdict::TempDirFailed(reason) => {
                self.verdict = StyledText::new("cannot be run", LOST);
                self.words.push(StyledText::plain(reason));
                self.advice =
                    "Press `s` to name another file, or choose `run again` in `Ctrl-P`.".to_owned();
            }
            NoVerdict::Interrupted => {
                self.verdict = StyledText::new("stopped", STRONG);
                self.advice = fix.to_owned();
            }
        }
    }

    fn testing(&mut self, status: &JudgingStatus, problem: &Problem, fix: &str, has_inputs: bool) {
        self.verdict = StyledText::new("testing…", STRONG);
        self.checklist = vec![(CheckStatus::Passed, "builds")];
        let Some(report) = status.report() else { return };
        self.checklist.extend(report.checklist(problem.kind));
        self.defects = report.defects.clone();
        if report.failure.is_some() && has_inputs {
            self.advice = format!("{fix} Press `Enter` to study this input.");
        } else if status.failure().is_some() {
            self.advice = fix.to_owned();
        } else if status.has_passed() {
            self.passed(report, problem, fix);
        } else {
            let done = report.passed() * 30 / report.runs();
            let bar = "■".repeat(done) + &"·".repeat(30 - done);
            self.words.push(StyledText::plain(format!(
                "{bar} {}/{}",
                report.passed(),
                report.runs()
            )));
        }
    }

    fn passed(&mut self, report: &StressReport, problem: &Problem, fix: &str) {
        let inputs = count(report.runs(), "input");
        let sentence =
            |text: String, style| StyledText::new(format!("{}.", capitalised(&text)), style);
        self.words.push(sentence(format!("it was right on all {inputs}"), PLAIN));
        self.words.extend(report.evidence(problem).into_iter().map(|text| sentence(text, PLAIN)));
        self.words.extend(report.unchecked().map(|text| sentence(text, CHANGED)));
        if self.defects.is_empty() {
            self.verdict = StyledText::new(format!("★ passed: {inputs} ★"), WON);
        } else {
            self.verdict = StyledText::new(format!("passed: {inputs}, with a warning"), NEARLY);
            self.advice = format!("It may go wrong on another machine. {fix}");
        }
    }

    /// Fills in the report for a failed run. `found` is the counterexample from the stress test, or
    /// `None` if the program failed on the typed puzzle.
    fn failed(
        &mut self,
        run: &Arc<OneRunDetails>,
        found: Option<&Counterexample>,
        problem: &Problem,
    ) {
        self.verdict = StyledText::new(joined(&run.failure, ""), LOST);
        self.verbatim = PreformattedText { text: run.stderr.clone(), opens_at_its_end: true };
        self.failure = Some(Arc::clone(run));
        if self.defects.is_empty() {
            self.defects.extend(run.defect.clone());
        }
        let typed = format!("On the {} at the top", problem.kind.name());
        self.heading = found.map_or(typed, |found| heading(found, problem));
        let styles = [STRONG].into_iter().chain(std::iter::repeat(PLAIN));
        self.words.extend(
            run.reasons.iter().zip(styles).map(|(text, style)| StyledText::new(text, style)),
        );
        if let Some(Counterexample { times: Some(times), trial, .. }) = found {
            self.failure = None;
            self.verbatim.text = times.table(trial, problem.allowance.time);
        }
        // Leave out the result on the typed puzzle, which would only distract from the failure.
        self.typed = None;
    }
}

fn heading(found: &Counterexample, problem: &Problem) -> String {
    if let Some(too_slow) = found.too_slow() {
        return capitalised(&too_slow);
    }
    let name = match found.shrinking {
        ShrinkStatus::UnderWay => "The smallest so far",
        _ if problem.is_least(&found.trial.case) => "The smallest failure",
        _ => "A failure",
    };
    format!("{name}: {}", found.trial.case.size_in_words())
}

fn about_typed(typed: &TypedPuzzleRun, problem: &Problem) -> StyledText {
    let puzzle = problem.kind.name();
    match typed {
        TypedPuzzleRun::OutsideTheSizes => StyledText::new(
            format!("The {puzzle} at the top is outside this task's sizes, so it is not run."),
            FAINT,
        ),
        TypedPuzzleRun::Running => {
            StyledText::new(format!("On the {puzzle} at the top: running…"), FAINT)
        }
        TypedPuzzleRun::Ran(run) => on_the_typed_puzzle(run, problem),
    }
}

fn on_the_typed_puzzle(run: &OneRunDetails, problem: &Problem) -> StyledText {
    let yours = crate::text::excerpt(&run.output);
    StyledText::new(
        format!("On the {} at the top: right, with {yours}", problem.kind.name()),
        RIGHT,
    )
}

fn limits_text(problem: &Problem, solution: Option<&Solution>) -> String {
    let Some(solution) = solution else {
        return String::new();
    };
    let seconds = problem.allowance.time.as_secs_f64();
    let megabytes = with_commas(problem.allowance.megabytes as usize);
    format!(
        "{}: {}, {seconds} s and {megabytes} MB a run",
        solution.name(),
        problem.sizes_in_words()
    )
}
