//! The lock's Answer tab, which draws a shortest plan as bars under the discs and replays it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::captioned::Captions;
use super::replayed::ReplayedLock;
use super::{
    INSTRUCTION, captioned, fewest, fewest_before_change, in_words, one_move, plans, play,
};
use crate::lock::{Lock, Move};
use crate::playground::app::edit::{self, Edit};
use crate::playground::app::{
    App, Command, NoAnswer, Painter, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::bars::totals;
use crate::playground::widgets::diagram::{DiscHandler, LockDiagram};
use crate::playground::widgets::theme::{RIGHT, STRONG, WON};
use crate::playground::widgets::{CommandResult, MouseGesture, StyledText, unbroken};
use crate::playground::work::ViewOptions;
use crate::playground::work::{Pane, PuzzleItem, ViewId};
use crate::puzzle::{PuzzleKind, ScreenRow};
use crate::text::count;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::LOCK_ANSWER,
    keys: "",
    about: "see an optimal plan for the lock",
    help: "A disc's need is how far it must still turn, and = means that it is on target. Discs wrap around, so -6 and +4 are the same need. Each bar is one move, drawn under the discs that it turns. The bars under a disc add up to its need.\n\nTo change a digit, scroll on it, or click it and type. Below a long lock, a strip shows where the moves are. Click the strip to look there.",
    shared_commands: &[
        replay::COMMANDS,
        replay::UP_AND_DOWN,
        captioned::WINDOW,
        &[play::TYPE_A_PLAN],
    ],
    new: |options| Box::new(LockAnswerView { options, ..Default::default() }),
};

const COMMANDS: &[ViewCommand<LockAnswerView>] = &[
    Command::new("later in the plan", "] Shift-Down", "swap the current move with the next one")
        .runs_on_view(|view, state| view.shift(state, 1)),
    Command::new(
        "earlier in the plan",
        "[ Shift-Up",
        "swap the current move with the previous one",
    )
    .runs_on_view(|view, state| view.shift(state, -1)),
];

/// The view that shows and replays an optimal plan for the lock.
#[derive(Default)]
struct LockAnswerView {
    options: ViewOptions,
    /// The position in the replay. Each step makes one move of the plan.
    replay: Replay,
    /// The same plan with its moves in another order, if the user has reordered them.
    reordered: Option<Arc<[Move]>>,
}

/// Everything that the lock's Answer view shows in one frame.
struct ViewModel {
    verdict: StyledText,
    caption: String,
    plan: Arc<[Move]>,
    replayed: ReplayedLock,
    /// How far the lock's shackle is open, from 0 (closed) to 1 (fully open).
    openness: f64,
}

impl LockAnswerView {
    fn shift(&mut self, state: &mut State, by: isize) -> CommandResult {
        let mut plan = self.model(state)?.plan.to_vec();
        let from = self.replay_in(state)?.current().unwrap_or(0);
        let to = from.checked_add_signed(by).filter(|&to| to < plan.len());
        let to =
            to.ok_or("That move cannot go any farther. Press the arrows to select another move.")?;
        plan.swap(from, to);
        self.reordered = Some(plan.into());
        self.replay_mut_in(state)?.go_to(to + 1)
    }

    fn model(&self, state: &State) -> Result<ViewModel, NoAnswer> {
        let lock = &state.lock().puzzle;
        let plans = plans(state)?;
        let plan = Arc::clone(self.reordered.as_ref().unwrap_or(&plans.best));
        let replay = self.replay_in(state)?;
        let before =
            fewest_before_change(state).map_or(String::new(), |before| format!("{before} → "));
        let moves = unbroken(format!("{before}{}", count(plan.len(), "move")));
        let (verdict, caption) = match replay.current() {
            _ if plan.is_empty() => (
                StyledText::new(format!("{moves}, optimal"), RIGHT),
                "It is already open.".to_owned(),
            ),
            _ if replay.is_over() => (
                StyledText::new(format!("✓ Open in {moves}, optimal"), WON),
                self.options.instruction("The Why tab shows why it is optimal.").to_owned(),
            ),
            current => (
                StyledText::new(format!("{moves}, optimal"), RIGHT),
                match current {
                    Some(index) => format!("Move {} turns {}.", index + 1, in_words(plan[index])),
                    None => about_long_way(lock, &plan).unwrap_or_else(|| one_move(lock.rules())),
                },
            ),
        };
        Ok(ViewModel {
            verdict,
            caption,
            openness: replay.end_pause().unwrap_or(replay.is_over().into()),
            replayed: ReplayedLock::of(lock, &plan, &replay),
            plan,
        })
    }
}

impl View for LockAnswerView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer> {
        match self.model(state) {
            Ok(ViewModel { verdict, caption, plan, replayed, openness }) => {
                let on_disc =
                    (!self.replay.is_at_start()).then_some(step_or_edit as DiscHandler<App>);
                let bars = [replayed.bars("plan", &plan)];
                let diagram =
                    LockDiagram { openness: Some(openness), on_disc, ..replayed.diagram(&bars) };
                paint(
                    painter,
                    area,
                    state,
                    &self.options,
                    Captions::new(&verdict, &caption),
                    diagram,
                );
            }
            // The lock's digits do not reveal the answer, so they are drawn even when the plan is
            // hidden or is not ready.
            Err(reason) => {
                draw_without_plan(painter, area, state, &self.options, &reason.to_string())
            }
        }
        Ok(())
    }

    fn update(&mut self, state: &State) {
        // While the user is typing, hold the replay at its start, so that the picture shows the
        // digits that were typed.
        if state.focus().is_input() && state.half() == PuzzleKind::Lock {
            self.replay.pause_at(0);
        }
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        fewest(state)
    }
}

/// Draws the digits that have been typed, under a heading that says why there is no plan.
pub fn draw_without_plan(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    options: &ViewOptions,
    heading: &str,
) {
    let [current, target] = state.lock().digits_so_far().unwrap_or_default();
    let diagram = LockDiagram::of_digits(state.lock().rules, [&current, &target], &[], 0..0);
    let heading = StyledText::new(heading, STRONG);
    paint(
        painter,
        area,
        state,
        options,
        Captions::new(&heading, &one_move(state.lock().rules)),
        diagram,
    );
}

/// Draws the lock and its captions. Also highlights the digit that is being edited, and lets the
/// mouse edit digits unless the diagram already has a mouse handler.
fn paint(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    options: &ViewOptions,
    words: Captions,
    diagram: LockDiagram<App>,
) {
    let mut diagram = LockDiagram { rows: options.rows.as_deref(), ..diagram };
    if let Some(PuzzleItem::Digit(input, disc)) = edit::highlighted(state, PuzzleKind::Lock) {
        diagram.selected = disc..disc + 1;
        diagram.follow = Some(disc..disc + 1);
        diagram.is_target_selected = input == Pane::Target;
    }
    diagram.openness = diagram.openness.or(Some(0.0));
    diagram.on_disc = diagram.on_disc.or(Some(edit_digit));
    let words = Captions { reminder: options.instruction(INSTRUCTION), caption_rows: 0, ..words };
    captioned::paint(painter, area, state, words, diagram);
}

fn edit_digit(
    App { state, .. }: &mut App,
    row: ScreenRow,
    disc: usize,
    gesture: MouseGesture,
) -> CommandResult {
    let item = PuzzleItem::Digit(
        if row == ScreenRow::Target { Pane::Target } else { Pane::Current },
        disc,
    );
    match gesture {
        MouseGesture::Wheel { up, .. } if matches!(row, ScreenRow::Now | ScreenRow::Target) => {
            edit::pick(state, item)?;
            edit::apply(state, Edit::step(state, item, up as i64)?)
        }
        MouseGesture::Press { .. } | MouseGesture::Wheel { .. } => edit::pick(state, item),
        _ => Ok(()),
    }
}

/// Handles the mouse on a disc once the replay has started. The picture then no longer shows the
/// typed digits, so the wheel steps through the replay instead of changing a digit.
fn step_or_edit(
    app: &mut App,
    row: ScreenRow,
    disc: usize,
    gesture: MouseGesture,
) -> CommandResult {
    match gesture {
        MouseGesture::Wheel { up, .. } => app.replay()?.step_by(-up),
        _ => edit_digit(app, row, disc, gesture),
    }
}

/// Returns a sentence which explains that discs wrap around, if the plan turns any disc the long
/// way round (for example, by -6 where +4 would reach the same digit).
fn about_long_way(lock: &Lock, plan: &[Move]) -> Option<String> {
    let rules = lock.rules();
    totals(plan, 0..lock.discs()).into_iter().enumerate().find_map(|(disc, total)| {
        let short = rules.short_way(rules.need(lock.current()[disc], lock.target()[disc]));
        let is_long = total.abs() > i64::from(short).abs();
        is_long
            .then(|| format!("Discs wrap: {total:+} is the same as {short:+}.").replace("+0", "0"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn the_model_follows_the_replay() {
        let mut playground = small();
        let start = playground.paste("00 42").press("Esc").model(LockAnswerView::model).unwrap();
        assert_eq!(start.verdict.text, format!("{}, optimal", unbroken("2 moves")));
        assert_eq!(start.replayed.now.current(), [0, 0]);

        let end = playground.press("End").model(LockAnswerView::model).unwrap();
        assert!(end.replayed.now.is_open());
        assert_eq!((start.openness, end.openness), (0.0, 1.0));
    }

    #[test]
    fn the_moves_can_be_put_in_another_order_and_still_open_it() {
        let mut playground = small();
        let mut plan = playground
            .paste("0000 3521")
            .press("Esc")
            .model(LockAnswerView::model)
            .unwrap()
            .plan
            .to_vec();
        plan.rotate_left(1);
        let end = playground.press("] ] [ ] ]").model(LockAnswerView::model).unwrap();
        assert!(*end.plan == plan && end.replayed.now.is_open());
    }

    #[test]
    fn there_is_no_model_while_the_answers_are_hidden() {
        assert_eq!(
            small().press("Esc a").model(LockAnswerView::model).err(),
            Some(NoAnswer::Hidden)
        );
    }
}
