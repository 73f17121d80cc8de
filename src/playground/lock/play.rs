//! The lock's Play tab, where the user turns the discs and tries to open the lock in the fewest
//! moves.

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::assessment::assess;
use super::captioned::Captions;
use super::{captioned, fewest, in_words, one_move};
use crate::lock::moves::{read_plan, write_plan};
use crate::lock::{Lock, Move};
use crate::playground::app::{
    App, Command, FormDialog, NoAnswer, Painter, State, View, ViewCommand, ViewInfo, edit,
};
use crate::playground::overlays::FormRow;
use crate::playground::widgets::bars::PlanBars;
use crate::playground::widgets::diagram::LockDiagram;
use crate::playground::widgets::theme::{NEARLY, STRONG, WON};
use crate::playground::widgets::{CommandResult, MouseGesture, StyledText, require};
use crate::playground::work::{Permission, PuzzleItem, ViewId, ViewOptions};
use crate::playground::{game, random};
use crate::puzzle::PuzzleKind;
use crate::text::count;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::LOCK_PLAY,
    keys: "p F2",
    about: "turn the discs yourself, in the fewest moves",
    help: "Select some discs, turn them, and press Enter to make the move. The optimal score is the fewest moves that can open this lock. A move marked ! is wasted, because the lock needs just as many moves after it.\n\nWith the mouse, drag across discs to select them. Then drag up or down, or scroll, to turn them.",
    shared_commands: &[game::COMMANDS, captioned::WINDOW, &[TYPE_A_PLAN]],
    new: |options| Box::new(LockPlayView { options, width: 1, clicks: 0, is_dragged: false }),
};

const COMMANDS: &[ViewCommand<LockPlayView>] = &[
    Command::new("another lock", "Enter", "play a random lock of this size")
        .footer("Enter another")
        .needs(Permission::ReplaceSolvedPuzzle)
        .when(|state| require(is_open(state), game::NOT_SOLVED))
        .runs_on_view(|_, state| random::another(state)),
    Command::new("next discs", "Right", "select the discs one to the right")
        .footer("←→ disc")
        .runs_on_view(|game: &mut LockPlayView, state| game.slide(state, 1))
        .only_if(LockPlayView::can_slide),
    Command::new("previous discs", "Left", "select the discs one to the left")
        .runs_on_view(|game, state| game.slide(state, -1)),
    Command::new("turn up", "Up", "turn the selected discs up by one click")
        .footer("↑↓ turn")
        .runs_on_view(|game, state| game.turn(state, 1)),
    Command::new("turn down", "Down", "turn the selected discs down by one click")
        .runs_on_view(|game, state| game.turn(state, -1)),
    Command::new("make the move", "Enter", "count the turn as one move")
        .footer("Enter move")
        .runs_on_view(LockPlayView::commit)
        .only_if(|game, _| require(game.clicks != 0, "Press ↑ or ↓ to turn the discs first.")),
    Command::new("hint", "h Space", "select and turn the discs of an optimal next move")
        .footer("h hint")
        .needs(Permission::RevealAnswer)
        .when(|state| require(!is_open(state), game::SOLVED))
        .runs_on_view(LockPlayView::hint),
    Command::new("one disc", "1", "select one disc")
        .runs_on_view(|game, state| game.resize(state, 1)),
    Command::new("two discs", "2", "select two discs")
        .when(|state| fits(state, 2))
        .runs_on_view(|game, state| game.resize(state, 2)),
    Command::new("three discs", "3", "select three discs")
        .when(|state| fits(state, 3))
        .runs_on_view(|game, state| game.resize(state, 3)),
    Command::new("four discs", "4", "select four discs")
        .when(|state| fits(state, 4))
        .runs_on_view(|game, state| game.resize(state, 4)),
    Command::new("first discs", "Home", "select the first discs")
        .runs_on_view(|game, state| game.slide(state, isize::MIN)),
    Command::new("last discs", "End", "select the last discs")
        .runs_on_view(|game, state| game.slide(state, isize::MAX)),
    Command::new("cancel the turn", "u Backspace", "undo a turn that is not yet a move")
        .footer("u undo")
        .runs_on_view(LockPlayView::drop_turn)
        .only_if(|game, _| require(game.clicks != 0, "")),
    Command::new("restart", "c", "undo every move").runs_on_view(LockPlayView::restart),
];

pub const TYPE_A_PLAN: Command =
    Command::new("type a plan", "", "judge a plan that you type, such as 1-2 -3, 1 -3")
        .runs(|app| ask_for_plan(&mut app.state));

/// The view in which the user opens the lock by making moves.
struct LockPlayView {
    options: ViewOptions,
    /// The number of selected discs. The selection starts at the disc that has the cursor.
    width: usize,
    /// How far the user has turned the selected discs, in clicks. This turn does not count as a
    /// move until the user confirms it.
    clicks: i8,
    /// True if the turn in `clicks` was made by dragging the mouse. Releasing the button then
    /// confirms the move.
    is_dragged: bool,
}

pub fn is_open(state: &State) -> bool {
    state.lock().puzzle.after(&state.lock().moves).is_open()
}

fn fits(state: &State, width: usize) -> CommandResult {
    let span = state.lock().puzzle.rules().span().into();
    require(width <= span, format!("A move turns at most {}.", count(span, "disc")))
}

fn ask_for_plan(state: &mut State) -> CommandResult {
    state.require_complete()?;
    let about = "Type the discs and the clicks of each move. For example: 1-2 -3, 1 -3";
    let rows =
        [FormRow::text("Plan", write_plan(game::unless_too_long_to_edit(&state.lock().moves)))];
    state.open_form(FormDialog::new("Your plan", about, rows, take_plan))
}

fn take_plan(state: &mut State, [row]: &[FormRow; 1]) -> CommandResult {
    let text = row.value();
    let lock = Arc::clone(&state.lock().puzzle);
    state.start_job(
        move |_| read_plan(&text, &lock).map_err(|error| error.reason().to_owned()),
        |state, plan| {
            state.close_dialogs();
            state.lock_mut().moves = Arc::new(plan);
            state.workspace.show(VIEW.id)
        },
    )
}

impl LockPlayView {
    fn discs(&self, state: &State) -> Range<usize> {
        let first =
            state.index_in_play(PuzzleKind::Lock).min(state.lock().puzzle.discs() - self.width);
        first..first + self.width
    }

    fn point_at(&mut self, state: &mut State, discs: Range<usize>) {
        edit::select(
            state,
            PuzzleItem::Digit(state.inputs.input_with_cursor(PuzzleKind::Lock), discs.start),
        );
        self.width = discs.len();
    }

    fn pending(&self, state: &State) -> Option<Move> {
        (self.clicks != 0).then(|| Move::of(self.discs(state), self.clicks))
    }

    /// Fails if the user has turned the selected discs but has not yet confirmed or cancelled that
    /// turn. The turn applies to those discs, so the selection must not change until then.
    fn require_no_turn(&self) -> CommandResult {
        require(self.clicks == 0, "First press Enter to make this move, or u to cancel it.")
    }

    fn can_slide(&self, state: &State) -> CommandResult {
        self.require_no_turn()?;
        require(self.width < state.lock().puzzle.discs(), "Every disc is selected.")
    }

    fn select(&mut self, state: &mut State, first: usize, width: usize) -> CommandResult {
        let discs = state.lock().puzzle.discs();
        let width = width.min(discs);
        let first = first.min(discs - width);
        let selected = first..first + width;
        if selected != self.discs(state) {
            self.require_no_turn()?;
        }
        self.point_at(state, selected);
        Ok(())
    }

    fn slide(&mut self, state: &mut State, by: isize) -> CommandResult {
        self.select(state, self.discs(state).start.saturating_add_signed(by), self.width)
    }

    fn resize(&mut self, state: &mut State, width: usize) -> CommandResult {
        fits(state, width)?;
        self.select(state, self.discs(state).start, width)
    }

    fn turn(&mut self, state: &mut State, by: i8) -> CommandResult {
        state.require_complete()?;
        let most = state.lock().puzzle.rules().clicks();
        if (self.clicks + by).unsigned_abs() > most {
            let most = count(most.into(), "click");
            return Err(format!("A move turns by at most {most}. Press Enter to make this move."));
        }
        self.clicks += by;
        Ok(())
    }

    fn commit(&mut self, state: &mut State) -> CommandResult {
        let step = self.pending(state).ok_or("Press ↑ or ↓ to turn the discs first.")?;
        self.clicks = 0;
        Arc::make_mut(&mut state.lock_mut().moves).push(step);
        Ok(())
    }

    fn drop_turn(&mut self, state: &mut State) -> CommandResult {
        self.clicks = 0;
        state.show_message("Cancelled the turn.")
    }

    fn restart(&mut self, state: &mut State) -> CommandResult {
        require(!state.lock().moves.is_empty() || self.clicks != 0, "You have made no move yet.")?;
        self.clicks = 0;
        state.lock_mut().moves = Arc::default();
        Ok(())
    }

    fn hint(&mut self, state: &mut State) -> CommandResult {
        state.require_complete()?;
        let step = *assess(state)?.rest.first().ok_or("The lock is open.")?;
        self.point_at(state, step.discs());
        self.clicks = step.clicks();
        state.show_message(format!(
            "Hint: one optimal move turns {}. Press Enter to make it.",
            in_words(step)
        ))
    }

    fn gesture(&mut self, state: &mut State, disc: usize, gesture: MouseGesture) -> CommandResult {
        let picks_a_disc =
            matches!(gesture, MouseGesture::Press { .. } | MouseGesture::Wheel { .. });
        // A press or a scroll ends any earlier drag, because the terminal may not have reported the
        // button release that should have ended it.
        self.is_dragged &= !picks_a_disc;
        if picks_a_disc && !self.discs(state).contains(&disc) {
            self.select(state, disc, 1)?;
        }
        match gesture {
            MouseGesture::Drag { down, .. } if down != 0 || self.is_dragged => {
                self.drag_round(state, -down)
            }
            MouseGesture::Drag { right, .. } if right != 0 => self.drag_across(state, disc, right),
            MouseGesture::Release => {
                let is_a_move = self.is_dragged && self.clicks != 0;
                self.is_dragged = false;
                if is_a_move { self.commit(state) } else { Ok(()) }
            }
            MouseGesture::Wheel { up, .. } => self.turn(state, up as i8),
            _ => Ok(()),
        }
    }

    fn drag_across(&mut self, state: &mut State, from: usize, right: i64) -> CommandResult {
        let lock = &state.lock().puzzle;
        let reach = isize::from(lock.rules().span()) - 1;
        let to = from.saturating_add_signed((right as isize).clamp(-reach, reach));
        let to = to.min(lock.discs() - 1);
        self.select(state, from.min(to), from.abs_diff(to) + 1)
    }

    fn drag_round(&mut self, state: &mut State, up: i64) -> CommandResult {
        state.require_complete()?;
        let most = i64::from(state.lock().puzzle.rules().clicks());
        self.clicks = up.clamp(-most, most) as i8;
        self.is_dragged = true;
        Ok(())
    }
}

/// Everything that the lock's Play view shows in one frame.
struct ViewModel {
    score: StyledText,
    advice: String,
    is_won: bool,
    /// The lock as it is after all of the moves in `plan`.
    now: Lock,
    /// The moves that the user has made, followed by the unconfirmed turn if there is one.
    plan: Vec<Move>,
    /// The index in `plan` of the unconfirmed turn, if there is one.
    pending: Option<usize>,
    wasted: Vec<usize>,
    selected: Range<usize>,
}

impl LockPlayView {
    fn model(&self, state: &State) -> ViewModel {
        let lock = &state.lock().puzzle;
        let made = state.lock().moves.len();
        let plan: Vec<_> = state.lock().moves.iter().copied().chain(self.pending(state)).collect();
        let now = lock.after(&plan);
        let is_won = now.is_open() && self.clicks == 0;

        let fewest = fewest(state);
        let assessment = assess(state).ok();
        let best_total = assessment.as_ref().map(|assessment| made + assessment.rest.len());
        let over_optimal =
            best_total.filter(|total| fewest.as_ref().is_ok_and(|fewest| total > fewest));
        ViewModel {
            score: score(made, is_won, fewest),
            advice: self.advice(state, is_won, over_optimal),
            is_won,
            now,
            plan,
            pending: self.pending(state).map(|_| made),
            wasted: assessment.map_or(Vec::new(), |assessment| assessment.wasted.clone()),
            selected: if is_won { 0..0 } else { self.discs(state) },
        }
    }

    /// Returns the sentence that tells the user what to do next. If the user has wasted a move,
    /// `over_optimal` holds the smallest total number of moves that is still possible.
    fn advice(&self, state: &State, is_won: bool, over_optimal: Option<usize>) -> String {
        if let Some(step) = self.pending(state) {
            return format!("Turning {}. Press `Enter` to make this move.", in_words(step));
        }
        match (is_won, over_optimal) {
            (true, Some(_)) => "A move marked ! was wasted. Press `c` to start again.".to_owned(),
            (true, None) => String::new(),
            (false, Some(total)) => {
                format!("! marks a wasted move. The best total is now {total}. Press `u` to undo.")
            }
            (false, None) => {
                match state.lock().puzzle.discs().min(state.lock().rules.span().into()) {
                    1 if state.lock().puzzle.discs() == 1 => {
                        "Press `↑↓` to turn the disc, and `Enter` to make the move.".to_owned()
                    }
                    1 => "Press `←→` to select a disc, `↑↓` to turn it, and `Enter` to make the move.".to_owned(),
                    span => {
                        format!(
                            "Press `1`-`{span}` and `←→` to select discs, `↑↓` to turn, and `Enter` to move."
                        )
                    }
                }
            }
        }
    }
}

fn score(made: usize, is_won: bool, fewest: Result<usize, NoAnswer>) -> StyledText {
    let moves = count(made, "move");
    if !is_won {
        let optimal = game::about_fewest(fewest.map(|fewest| format!("optimal is {fewest}")));
        return StyledText::new(format!("{optimal} You made {moves}."), STRONG);
    }
    match fewest {
        _ if made == 0 => StyledText::new("It is already open.", STRONG),
        Ok(fewest) if made == fewest => {
            StyledText::new(format!("★ Open in {moves}: optimal! ★"), WON)
        }
        Ok(fewest) => StyledText::new(format!("Open in {moves}, but optimal is {fewest}."), NEARLY),
        Err(_) => StyledText::new(format!("★ Open in {moves}! ★"), WON),
    }
}

impl View for LockPlayView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer> {
        let ViewModel { score, advice, is_won, now, plan, pending, wasted, selected } =
            self.model(state);
        let bars = [PlanBars {
            name: "you",
            plan: &plan,
            current: pending,
            wasted: &wasted,
            ..PlanBars::default()
        }];
        let diagram = LockDiagram {
            rows: self.options.rows.as_deref(),
            openness: Some(is_won.into()),
            on_disc: Some(|app: &mut App, _, disc, gesture| {
                app.with(|game: &mut Self, state| game.gesture(state, disc, gesture))
            }),
            ..LockDiagram::of(&now, &bars, selected)
        };
        let rules = one_move(now.rules());
        let reminder = self.options.instruction(&rules);
        let words = Captions { reminder, caption_rows: 2, ..Captions::new(&score, &advice) };
        captioned::paint(painter, area, state, words, diagram);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn a_turn_is_pending_until_it_is_made_and_only_then_can_be_wasted() {
        let mut playground = small();
        let turning = playground.paste("00 42").press("F2 Down").model(LockPlayView::model);
        assert_eq!(turning.now.current(), [9, 0]);
        assert_eq!((turning.pending, turning.wasted), (Some(0), vec![]));

        let made = playground.press("Enter").model(LockPlayView::model);
        assert_eq!(made.score.text, "Optimal is 2. You made 1 move.");
        assert_eq!((made.pending, made.wasted), (None, vec![0]));
    }

    #[test]
    fn a_win_is_measured_against_optimum_only_where_optimum_is_known() {
        assert_eq!(score(2, true, Ok(2)), StyledText::new("★ Open in 2 moves: optimal! ★", WON));
        assert_eq!(
            score(3, true, Ok(2)),
            StyledText::new("Open in 3 moves, but optimal is 2.", NEARLY)
        );
        assert_eq!(
            score(3, true, Err(NoAnswer::Hidden)),
            StyledText::new("★ Open in 3 moves! ★", WON)
        );
        assert_eq!(score(0, false, Err(NoAnswer::Pending)).text, "Solving… You made 0 moves.");
    }
}
