//! The Greedy view, which shows why the obvious greedy method is not always optimal. The view draws
//! the greedy plan together with an optimal plan, and marks the greedy plan's wasted moves.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::captioned::Captions;
use super::replayed::ReplayedLock;
use super::{BestAndGreedyPlans, calls, captioned, in_words, is_small, plans};
use crate::draw::bars::signed;
use crate::lock::tables::CostTables;
use crate::lock::{self, Lock, Move, greedy};
use crate::playground::app::{
    App, Command, NoAnswer, Painter, Query, QueryContext, Replay, State, View, ViewCommand,
    ViewInfo, replay,
};
use crate::playground::widgets::bars::PlanBars;
use crate::playground::widgets::diagram::LockDiagram;
use crate::playground::widgets::{CommandResult, StyledText, require, unbroken};
use crate::playground::work::ViewId;
use crate::playground::work::{Permission, ViewOptions};
use crate::puzzle::ScreenRow;
use crate::text::{count, joined};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::GREEDY,
    keys: "y",
    about: "compare a greedy plan with an optimal one",
    help: "The greedy plan settles the discs from left to right, and always makes the move that looks best now. It is the first idea that most people have, but it is not always optimal.\n\nA move is wasted if the lock needs just as many moves after it as before it, or more. Wasted moves are marked with !.",
    shared_commands: &[&[COMPARE], replay::COMMANDS, replay::UP_AND_DOWN, captioned::WINDOW],
    new: |options| Box::new(GreedyView { options, ..Default::default() }),
};

const COMMANDS: &[ViewCommand<GreedyView>] =
    &[Command::new("wasted move", "x", "go to greedy's next wasted move")
        .footer("x wasted move")
        .when(|state| require(!wasted(state)?.is_empty(), "Greedy wastes no move on this lock."))
        .runs_on_view(GreedyView::next_waste)];

const COMPARE: Command = Command::new(
    "what was better",
    "Enter",
    "open Calls, to rank every choice for this move's first disc",
)
.footer("Enter compare")
.needs(Permission::Open(ViewId::CALLS))
.runs(compare);

const LUCKY: &str = "Greedy is optimal for this lock. Press `g` to see locks on which it is not.";
const FLAWED: &str = "Greedy makes the move that brings the discs nearest to their targets. It never considers which moves later discs could share. Press `x` to go to a wasted move, which is marked with !.";

/// A query that finds the indices of the wasted moves in the greedy plan for a lock.
#[derive(Clone, PartialEq)]
struct FindWastedMoves(Arc<Lock>);

impl Query for FindWastedMoves {
    type Answer = Vec<usize>;

    fn is_instant(&self) -> bool {
        is_small(&self.0, 4)
    }

    fn answer(&self, _: &QueryContext<Vec<usize>>) -> Vec<usize> {
        let marks = CostTables::new(&self.0).wasted(&greedy::plan(&self.0));
        (0..marks.len()).filter(|&index| marks[index]).collect()
    }
}

fn wasted(state: &State) -> Result<Arc<Vec<usize>>, NoAnswer> {
    state.ask(FindWastedMoves(Arc::clone(&state.lock().puzzle)))
}

/// A query that explains why the greedy plan's move at `index` is wasted. The explanation compares
/// the needs that this move leaves with the needs that an optimal move would leave.
#[derive(Clone, PartialEq)]
struct ExplainWastedMove {
    lock: Arc<Lock>,
    index: usize,
}

impl Query for ExplainWastedMove {
    type Answer = String;

    fn is_instant(&self) -> bool {
        is_small(&self.lock, 3)
    }

    fn answer(&self, _: &QueryContext<String>) -> String {
        let plan = greedy::plan(&self.lock);
        let before = self.lock.after(&plan[..self.index]);
        let taken = plan[self.index];
        let Some(&better) = lock::solve(&before).first() else {
            return String::new();
        };
        let first = taken.discs().start;
        let in_reach = first..before.discs().min(first + usize::from(before.rules().span()));
        let needs_after = |step: Move| {
            let after = before.after(&[step]);
            let needs = in_reach.clone().map(|disc| signed(&after, after.need(disc), "0"));
            unbroken(joined(needs, " "))
        };
        let moves_after = |step: Move| lock::fewest_moves(&before.after(&[step]));
        format!(
            "It leaves the needs {}, which take {}. Turning {} would leave {}, which take only {}.\
             ",
            needs_after(taken),
            count(moves_after(taken), "move"),
            in_words(better),
            needs_after(better),
            moves_after(better),
        )
    }
}

/// The view that compares the greedy plan with an optimal plan.
#[derive(Default)]
struct GreedyView {
    options: ViewOptions,
    /// The position in the replay. Each step makes one move of the greedy plan.
    replay: Replay,
}

/// Everything that the Greedy view shows in one frame.
struct ViewModel {
    heading: String,
    caption: String,
    plans: Arc<BestAndGreedyPlans>,
    wasted: Arc<Vec<usize>>,
    replayed: ReplayedLock,
}

impl GreedyView {
    fn next_waste(&mut self, state: &mut State) -> CommandResult {
        let wasted = wasted(state)?;
        let replay = self.replay_mut_in(state)?;
        let next = wasted.iter().find(|&&index| index >= replay.step()).or(wasted.first());
        replay.go_to(next.ok_or("Greedy wastes no move on this lock.")? + 1)
    }

    fn model(&self, state: &State) -> Result<ViewModel, NoAnswer> {
        // Start this query before `plans(state)?` can return early, so that both queries run at the
        // same time.
        let wasted = wasted(state);
        let plans = plans(state)?;
        let wasted = wasted?;
        let replay = self.replay_in(state)?;
        let heading = format!(
            "Greedy fixes the discs in order: {}; optimal is {}.",
            count(plans.greedy.len(), "move"),
            plans.best.len()
        );
        let caption = match replay.current() {
            None if wasted.is_empty() => LUCKY.to_owned(),
            None => FLAWED.to_owned(),
            Some(index) => about_move(state, index, plans.greedy[index], wasted.contains(&index)),
        };
        let replayed = ReplayedLock::of(&state.lock().puzzle, &plans.greedy, &replay);
        Ok(ViewModel { heading, caption, plans, wasted, replayed })
    }
}

fn about_move(state: &State, index: usize, step: Move, is_wasted: bool) -> String {
    let start = format!("Move {} turns {}", index + 1, in_words(step));
    if !is_wasted {
        return format!("{start}, and brings the lock one move nearer to open.");
    }
    let better = state.ask(ExplainWastedMove { lock: Arc::clone(&state.lock().puzzle), index });
    format!("{start}, and is wasted. {}", better.unwrap_or_default())
}

/// Opens the Calls view with the choices ranked, at the first disc of the replay's current move. If
/// there is no current move, the first wasted move is used, or else the lock's first disc.
fn compare(app: &mut App) -> CommandResult {
    let plans = plans(&app.state)?;
    let index = app.replay()?.current().or(wasted(&app.state)?.first().copied());
    let disc = index.map_or(0, |index| plans.greedy[index].discs().start);
    calls::open_along(app, &plans.greedy, disc)
}

fn paint(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    options: &ViewOptions,
    model: &ViewModel,
) {
    let bars = [
        PlanBars { wasted: &model.wasted, ..model.replayed.bars("greedy", &model.plans.greedy) },
        PlanBars { name: "best", plan: &model.plans.best, ..PlanBars::default() },
    ];
    let rows = if area.height > 26 {
        options.rows.as_deref()
    } else {
        Some(&[ScreenRow::Disc, ScreenRow::Need][..])
    };
    let diagram = LockDiagram { rows, ..model.replayed.diagram(&bars) };
    let heading = StyledText::plain(&model.heading);
    let words = Captions { caption_rows: 3, ..Captions::new(&heading, &model.caption) };
    captioned::paint(painter, area, state, words, diagram);
}

impl View for GreedyView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer> {
        paint(painter, area, state, &self.options, &self.model(state)?);
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(plans(state)?.greedy.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn a_wasted_move_is_set_against_a_better_one() {
        let model = small().paste("00 42").press("Esc y x").model(GreedyView::model).unwrap();
        assert_eq!(*model.wasted, [0]);
        assert!(model.caption.contains("which take 2 moves"), "{}", model.caption);
        assert!(model.caption.contains("which take only 1."), "{}", model.caption);
    }

    #[test]
    fn greedy_is_called_lucky_where_it_ties() {
        let model = small().paste("00 11").press("Esc y").model(GreedyView::model).unwrap();
        assert_eq!(model.caption, LUCKY);
    }
}
