//! The Code tab of both puzzles, which judges the user's own program each time that it is saved.

mod choosing;
mod exercise;
mod failure;
mod judging;
mod largest_answer;
mod paint;
mod report;
mod statement;

use std::sync::Arc;

use ratatui::layout::Rect;

use super::lock;
use crate::draw::TracedChain;
use crate::judge::{LimitFlags, Problem};
use crate::playground::app::{
    Command, Effect, NoAnswer, Painter, ProgramToJudge, Replay, State, View, ViewCommand, ViewInfo,
};
use crate::playground::widgets::theme::CHANGED;
use crate::playground::widgets::{CommandResult, RefusalMessage, SplitRect, StyledText, require};
use crate::playground::work::{PageRules, ViewId};
use crate::puzzle::{PageDocument, PuzzleKind, Tab};
use crate::text::excerpt;
pub use exercise::is_waiting as is_showing_task;
use judging::{JudgingStatus, status};
use report::ReportModel;

const HELP: &str = "Name your program, and it is tested each time that you save it. It is run on the puzzle that you typed, the sample, many small inputs, the largest sizes and random inputs. Inputs that failed before are tried first.\n\nThe first failing input is made as small as possible, and then drawn. Only a program that you name here is ever run.";

const NAME_IT: &str =
    "Name your program first. Press s to choose a source file, or i to create one.";

/// The greatest width of the Code tab's content, in columns. [`TALLEST`] is its greatest height. In
/// a larger area, the parts of a report would be too far apart to read together.
const WIDEST: usize = 132;
const TALLEST: usize = 44;

pub static LOCK_VIEW: ViewInfo = ViewInfo {
    id: ViewId::LOCK_CODE,
    keys: "j",
    about: "judge your own program for the lock",
    help: HELP,
    shared_commands: &[lock::WINDOW],
    new: |_| Box::new(CodeView::default()),
};

pub static CHAIN_VIEW: ViewInfo = ViewInfo {
    id: ViewId::CHAIN_CODE,
    shared_commands: &[],
    about: "judge your own program for the chain",
    ..LOCK_VIEW
};

const COMMANDS: &[ViewCommand<CodeView>] = &[
    Command::new("begin", "Enter", "in a coding exercise, open your file or judge it")
        .when(|state| {
            require(exercise::is_waiting(state), "There is no coding exercise to begin here.")
        })
        .runs_on_view(|_, state| exercise::begin(state)),
    Command::new("edit", "e", "open your source in your editor")
        .footer("e edit")
        .when(|state| is_named(state).and_then(|()| exercise::require_own_file(state)))
        .runs_on_view(|_, state| edit(state)),
    Command::new(
        "study the failure",
        "Enter",
        "make the failing input the typed puzzle, to study it",
    )
    .footer("Enter study it")
    .when(|state| failing_puzzle(state).map(drop))
    .runs_on_view(|_, state| take_failure(state)),
    Command::new("add an edge", "Right", "draw the next edge of your program's chain")
        .footer("←→ edge")
        .when(has_drawing)
        .runs_on_view(|view, _| view.replay.step_by(1)),
    Command::new("remove an edge", "Left", "hide the last edge of your program's chain")
        .when(has_drawing)
        .runs_on_view(|view, _| view.replay.step_by(-1)),
    Command::new("replay the chain", "Space", "draw your program's chain edge by edge")
        .footer("Space replay")
        .when(has_drawing)
        .runs_on_view(|view, _| view.replay.toggle()),
    Command::new("starter", "i", "write a starter file that only reads the input")
        .footer("i starter")
        .runs_on_view(|_, state| choosing::ask_for_starter(state)),
    Command::new("source", "s", "name a source file to judge")
        .footer("s name a file")
        .runs_on_view(|_, state| choosing::ask_for_source(state)),
    Command::new("command", "", "name a command to judge")
        .runs_on_view(|_, state| choosing::ask_for_command(state)),
    Command::new("show the task", "k", "in a coding exercise, show the task again")
        .when(|state| require(exercise::task(state).is_some(), ""))
        .runs_on_view(|_, state| exercise::show_task(state)),
    Command::new("run again", "", "build and judge it again, on other random inputs")
        .runs_on_view(|_, state| state.judge_again(state.half())),
    Command::new("scroll down", "Down", "scroll the report down")
        .runs_on_view(|view, state| view.scroll(state, 1)),
    Command::new("scroll up", "Up", "scroll the report up")
        .runs_on_view(|view, state| view.scroll(state, -1)),
];

/// The view that shows the programming task, or the results of judging the user's program.
#[derive(Default)]
struct CodeView {
    /// The position in the replay of the chain on the screen. Each step draws or resizes one edge.
    replay: Replay,
    /// The chain that `replay` belongs to. When the view shows a different chain, a new replay is
    /// made.
    replayed: Option<Arc<TracedChain>>,
    /// The first line of the report to show, if the user has scrolled since the last save.
    scroll: Option<usize>,
    saves: u64,
}

impl CodeView {
    fn scroll(&mut self, state: &State, by: isize) -> CommandResult {
        self.scroll = Some(state.report_scroll.saturating_add_signed(by));
        Ok(())
    }

    /// Returns the replay for the chain that `status` shows. If the chain is new, so is the replay:
    /// a passing program's answer starts playing at once, and a failure is shown fully drawn.
    fn replay_of(&self, status: &JudgingStatus) -> Replay {
        let figure = figure(status);
        if figure == self.replayed {
            return self.replay;
        }
        let mut replay = Replay::ended();
        if status.largest_answer().is_some() {
            replay.play_from(0);
        }
        *replay.with_length(figure.map_or(0, |figure| figure.chain.edges()))
    }

    /// Returns the report to show, or `None` if there is no program or output to judge yet.
    fn model(state: &State, status: &JudgingStatus) -> Result<Option<ReportModel>, NoAnswer> {
        let solution = &submission(state).solution;
        if matches!(status, JudgingStatus::Unnamed) {
            return Ok(None);
        }
        let has_inputs = state.page_rules().has_inputs;
        let mut model = ReportModel::of(status, &problem(state)?, solution.as_ref(), has_inputs);
        if status.failure().is_some() && exercise::task(state).is_some() {
            model.advice += " Press `k` to see the task again.";
            if let Some(hint) = exercise::memo_hint(state, status) {
                model.words.push(StyledText::new(hint, CHANGED));
            }
        }
        Ok(Some(model))
    }
}

fn submission(state: &State) -> &ProgramToJudge {
    &state.submissions[state.half()]
}

pub fn problem(state: &State) -> Result<Problem, RefusalMessage> {
    let ProgramToJudge { limits, solution, .. } = submission(state);
    let PageRules { task, is_in_the_course, .. } = state.page_rules();
    let (judge, limits) =
        if is_in_the_course { Default::default() } else { (state.workspace.work().judge, *limits) };
    // Most online judges have only the lock problem, so ignore such a judge for the chain.
    let judge = judge.filter(|judge| state.half() == PuzzleKind::Lock || judge.for_chain.is_some());
    let limits = match task.and_then(|task| task.size) {
        Some(size) => LimitFlags { min_size: None, max_size: Some(size), ..limits },
        None => limits,
    };
    let problem = Problem::new(state.half(), judge, state.lock().puzzle.rules(), limits);
    let mut problem = problem.map_err(|error| error.to_string())?;
    problem.shape = task.and_then(|task| task.shape);
    Ok(match solution {
        Some(solution) => problem.for_solution(solution),
        None => problem,
    })
}

/// Returns the sizes that the program must handle, as a phrase such as ` for 1 to 3 discs` that
/// ends the sentence about the page's goal.
pub fn scope(state: &State) -> String {
    problem(state).map_or(String::new(), |problem| format!(" for {}", problem.sizes_in_words()))
}

pub fn has_passed(state: &State) -> bool {
    state.view().tab == Tab::Code && status(state).is_ok_and(|status| status.has_passed())
}

/// Returns whether the Code tab is open and shows a program that has no verdict yet.
pub fn is_running(state: &State) -> bool {
    state.view().tab == Tab::Code
        && match status(state) {
            Ok(status @ (JudgingStatus::Building | JudgingStatus::Judged { .. })) => {
                status.report().is_none_or(|report| !report.is_finished && report.failure.is_none())
            }
            _ => false,
        }
}

fn is_named(state: &State) -> CommandResult {
    require(submission(state).solution.is_some(), NAME_IT)
}

fn edit(state: &mut State) -> CommandResult {
    let solution = submission(state).solution.clone().ok_or(NAME_IT)?;
    let status = status(state).ok();
    let defect = status.and_then(|status| {
        let in_report = status.report().and_then(|report| report.defects.first());
        in_report.or_else(|| status.failure()?.defect.as_ref()).cloned()
    });
    state.effect(Effect::Edit(solution, defect))
}

fn figure(status: &JudgingStatus) -> Option<Arc<TracedChain>> {
    let answer = status.largest_answer().map(|largest_answer| &largest_answer.answer);
    answer.or_else(|| status.failure()?.figure()).cloned()
}

fn has_drawing(state: &State) -> CommandResult {
    require(figure(&status(state)?).is_some(), "There is no chain to replay here.")
}

fn failing_puzzle(state: &State) -> Result<PageDocument, RefusalMessage> {
    is_named(state)?;
    state.page_rules().require_inputs()?;
    let status = status(state)?;
    let has_failed = status.report().is_some_and(|report| report.failure.is_some());
    match status.failure() {
        Some(failure) if has_failed => Ok(failure.puzzle.clone()),
        _ => Err("No input has failed.".to_owned()),
    }
}

fn take_failure(state: &mut State) -> CommandResult {
    let puzzle = failing_puzzle(state)?;
    let output = status(state)?.failure().map_or(String::new(), |run| excerpt(run.output.trim()));
    state.take_puzzle(puzzle, move |state| {
        // A lesson's page may not allow that view. The error is then ignored, and the Code tab
        // stays open.
        _ = match state.half() {
            PuzzleKind::Lock => state.workspace.show_ranked_calls(),
            PuzzleKind::Chain => state.workspace.show(ViewId::CHAIN_PLAY),
        };
        state.show_message(format!(
            "For this input your program printed {output}. Press j to go back to it."
        ))
    })
}

impl View for CodeView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        area.keep_middle(WIDEST, TALLEST);
        painter.on_wheel(area, |app, lines| {
            app.with(|view: &mut Self, state| view.scroll(state, lines))
        });
        let status = status(state)?;
        match Self::model(state, &status)? {
            Some(model) => {
                paint::paint(painter, area, state, &model, &self.replay_of(&status), self.scroll)
            }
            None => statement::draw(painter, area, state, &problem(state)?)?,
        }
        Ok(())
    }

    fn shows_another_puzzle(&self, state: &State) -> bool {
        status(state)
            .is_ok_and(|status| status.report().is_some_and(|report| report.failure.is_some()))
    }

    fn update(&mut self, state: &State) {
        let saves = submission(state).saves;
        if std::mem::replace(&mut self.saves, saves) != saves {
            self.scroll = None;
        }
        if let Ok(status) = status(state) {
            self.replay = self.replay_of(&status);
            self.replayed = figure(&status);
        }
    }

    fn replay(&self) -> Option<Replay> {
        self.replayed.is_some().then_some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        self.replayed.is_some().then_some(&mut self.replay)
    }

    fn steps(&self, _: &State) -> Result<usize, NoAnswer> {
        Ok(self.replay.steps())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::tests::{Fake, printing};
    use crate::playground::tests::small;

    #[test]
    fn the_model_has_no_verdict_until_a_program_is_named_and_then_has_its_smallest_failure() {
        let model =
            |_: &CodeView, state: &State| CodeView::model(state, &status(state).unwrap()).unwrap();
        let mut playground = small();
        playground.app.state.environment.build_program =
            Some(|_, _| Ok(Box::new(Fake::of_locks(|_| printing(0)))));
        assert!(playground.press("Esc j").model(model).is_none());

        let failed = playground.press("s a.py Enter").model(model).unwrap();
        assert_eq!(failed.verdict.text, "wrong answer: the output says 0, but 1 move is needed");
        assert_eq!(failed.heading, "The smallest failure: 1 disc");
    }
}
