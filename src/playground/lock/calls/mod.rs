//! The Calls view: a small debugger for the recursive function `best`.

mod call;
mod call_stack;
mod execution;
mod listing;
mod memo;
mod ranking;

pub use call::parameters;
pub use execution::CodeLine;

use std::sync::Arc;

use ratatui::layout::Rect;

use super::tables;
use crate::lock::{Lock, Move};
use crate::playground::app::{
    App, Command, Menu, NoAnswer, Painter, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::theme::{CHANGED, PLAIN};
use crate::playground::widgets::{CommandResult, SplitRect, require};
use crate::playground::work::{CallsMode, Permission, TypedLock, ViewId, ViewOptions};
use crate::text::count;
use call::{Call, GroupTurns, base_depth};
use execution::{CallFrame, DebuggerAction, Execution};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::CALLS,
    keys: "b",
    about: "step through the recursion that proves the plan optimal",
    help: "The order of moves does not matter, so best() settles the discs from left to right. \
           A disc is settled when it shows its target and no later move turns it. \
           In a call, d discs are settled, and the next two need p and q.\n\n\
           A choice turns the next two discs by a, and the next three by b. The first of them then turns alone to its target. \
           cost(t) counts the moves in a turn of t, and two(p, q) solves a lock of two discs.",
    shared_commands: &[replay::SPEED],
    new: |options| {
        let is_ranked = options.calls_mode == CallsMode::Ranked;
        Box::new(CallsView { options, is_ranked, ..Default::default() })
    },
};

const COMMANDS: &[ViewCommand<CallsView>] = &[
    Command::new("step forward", "Right", "run one line, and go into any call that it makes")
        .footer("←→ step")
        .runs_on_view(CallsView::step)
        .only_if(CallsView::can_advance),
    Command::new("step back", "Left", "undo the last step")
        .runs_on_view(|view: &mut CallsView, state| view.change(state, Execution::step_back))
        .only_if(CallsView::has_code),
    Command::new("step over", "o", "run the next choice without going into the call that it makes")
        .footer("o step over")
        .runs_on_view(|view: &mut CallsView, state| view.apply(state, DebuggerAction::StepOver))
        .only_if(CallsView::can_advance),
    Command::new("finish the call", "f", "run the rest of this call's choices")
        .footer("f finish")
        .runs_on_view(|view: &mut CallsView, state| view.apply(state, DebuggerAction::Finish))
        .only_if(CallsView::can_advance),
    Command::new(
        "turn up",
        "Up",
        "pick another choice: add 1 to the selected turn, or go up the ranking",
    )
    .footer("↑↓ choose")
    .runs_on_view(|view: &mut CallsView, state| view.turn(state, 1))
    .only_if(CallsView::can_choose),
    Command::new("turn down", "Down", "subtract 1 from the selected turn, or go down the ranking")
        .runs_on_view(|view: &mut CallsView, state| view.turn(state, -1))
        .only_if(CallsView::can_choose),
    Command::new("run", "Space", "run or pause the program, and watch its memo fill")
        .footer("Space run")
        .runs_on_view(|view: &mut CallsView, state| view.replay_mut_in(state)?.toggle())
        .only_if(|view, state| {
            view.has_code(state)?;
            require(
                !view.options.has_no_memo,
                "Without a memo, this is too slow to watch. Press f to finish a call.",
            )
        }),
    Command::new(
        "rank the choices",
        "Enter",
        "list this call's choices by their totals, or close the list",
    )
    .footer("Enter ranking")
    .needs(Permission::RevealAnswer)
    .runs_on_view(|view, _| {
        view.is_ranked ^= true;
        Ok(())
    }),
    Command::new("other turn", "x", "select the next of the turns a, b and c")
        .footer("x other turn")
        .runs_on_view(|view: &mut CallsView, state| {
            view.selected_turn += 1;
            view.turn(state, 0)
        })
        .only_if(|view, _| {
            require(view.turn_count() > 1 && !view.is_ranked, "There is no other turn to select.")
        }),
    Command::new("to the start", "Home", "start again, with an empty memo")
        .runs_on_view(|view: &mut CallsView, state| view.change(state, Execution::restart))
        .only_if(CallsView::has_code),
    Command::new("to the end", "End", "run the whole program")
        .runs_on_view(|view: &mut CallsView, state| view.replay_mut_in(state)?.go_to(usize::MAX))
        .only_if(CallsView::has_code),
];

/// The view that steps through the recursive function `best`, as a debugger would.
#[derive(Default)]
pub struct CallsView {
    options: ViewOptions,
    /// The state of the program that is being stepped through. This is `None` until the solver's
    /// tables are ready.
    execution: Option<Execution>,
    /// The position in the replay. The view keeps this equal to [`Execution::progress`], so playing
    /// the replay runs the program.
    replay: Replay,
    /// The turn that the arrow keys change. This counter only goes up. Its remainder, when it is
    /// divided by the number of turns, is the index of `a`, `b` or `c`.
    selected_turn: usize,
    is_ranked: bool,
    /// How many times the user has correctly answered whether a call is in the memo. The first
    /// count is for new calls, and the second is for calls that were in the memo.
    pub memo_answers: [usize; 2],
}

/// Opens the Calls view at the call for `disc`, with that call's choices ranked. The calls for the
/// earlier discs make the same choices as `plan` does.
pub fn open_along(app: &mut App, plan: &[Move], disc: usize) -> CommandResult {
    app.state.workspace.show(VIEW.id)?;
    app.with(|view: &mut CallsView, state| {
        let lock = &state.lock().puzzle;
        let depth = if view.is_one_call() { 0 } else { disc.min(base_depth(lock) - 1) };
        view.is_ranked = true;
        view.execution = Some(Execution::new(Arc::clone(lock), tables(state)?, plan, true));
        view.change(state, |execution| {
            while execution.frames.get(depth).is_none_or(|frame| frame.choice.is_none()) {
                execution.apply(DebuggerAction::Step);
            }
        })
    })
}

/// Paints the choice that `plan` makes for the first disc, and the needs that it leaves.
pub fn paint_first_choice(painter: &mut Painter, area: &mut Rect, lock: &Lock, plan: &[Move]) {
    let call = Call::untouched(lock, 0);
    let choice = call.choice(lock, &GroupTurns::of(plan, lock.rules()).in_call(&call, lock));
    call_stack::paint_first_choice(painter, area, lock, &choice, None, Some(""));
}

impl CallsView {
    /// Returns the program that is being stepped through, or `None` until the solver's tables are
    /// ready.
    pub fn program(&self) -> Option<&Execution> {
        self.execution.as_ref()
    }

    fn is_one_call(&self) -> bool {
        self.options.calls_mode == CallsMode::OneCall
    }

    fn has_code(&self, _: &State) -> CommandResult {
        require(
            !self.is_one_call() && !self.is_ranked,
            "The code is not shown now. Press ↑ or ↓ to try another choice.",
        )
    }

    fn can_advance(&self, state: &State) -> CommandResult {
        self.has_code(state)?;
        require(
            !self.program().is_some_and(Execution::is_over),
            "The first call has returned. Press Home to start again.",
        )
    }

    /// Returns how many of the turns `a`, `b` and `c` the user can change now.
    fn turn_count(&self) -> usize {
        let running = self.program().filter(|execution| !execution.is_over());
        running.map_or(0, |execution| execution.choosing().call.groups(&execution.lock))
    }

    fn selected_turn(&self) -> usize {
        self.selected_turn % self.turn_count().max(1)
    }

    fn can_choose(&self, _: &State) -> CommandResult {
        require(self.turn_count() > 0, "There is no other choice to pick here.")
    }

    fn execution(&mut self, state: &State) -> Result<&mut Execution, NoAnswer> {
        let tables = tables(state)?;
        let TypedLock { puzzle, moves, .. } = state.lock();
        Ok(self.execution.get_or_insert_with(|| {
            Execution::new(Arc::clone(puzzle), tables, moves, !self.options.has_no_memo)
        }))
    }

    fn change(&mut self, state: &State, change: impl FnOnce(&mut Execution)) -> CommandResult {
        let execution = self.execution(state)?;
        change(execution);
        let progress = execution.progress();
        self.replay.pause_at(progress);
        Ok(())
    }

    fn apply(&mut self, state: &State, action: DebuggerAction) -> CommandResult {
        self.change(state, |execution| execution.apply(action))
    }

    fn choose(&mut self, state: &State, turns: Vec<u8>) -> CommandResult {
        self.can_choose(state)?;
        self.apply(state, DebuggerAction::Choose(turns))
    }

    /// Runs one line of the program. If the `is_by_hand` option is set and a recursive call
    /// is about to check the memo, this first asks the user whether the call is in the memo.
    fn step(&mut self, state: &mut State) -> CommandResult {
        let is_by_hand = self.options.is_by_hand;
        let execution = self.execution(state)?;
        if !is_by_hand || execution.current().line != CodeLine::Start || execution.frames.len() == 1
        {
            return self.apply(state, DebuggerAction::Step);
        }
        let is_stored = execution.will_look_up();
        let key = execution.current().call.key(&execution.lock);
        let memo = execution.memo.describe(&execution.lock, usize::MAX);
        let answer = |says_stored: bool| {
            move |app: &mut App| {
                require(
                    says_stored == is_stored,
                    "That is not right. Compare every part of the key with the memo.",
                )?;
                app.with(|view: &mut Self, state| {
                    view.memo_answers[usize::from(is_stored)] += 1;
                    view.apply(state, DebuggerAction::Step)
                })
            }
        };
        state.open_menu(Menu::question(
            "The memo",
            format!("{memo}\nIs {key} in the memo?"),
            ("Yes, so the call returns the stored answer.", answer(true)),
            ("No, so the call works out its answer.", answer(false)),
        ))
    }

    fn turn(&mut self, state: &mut State, by: i8) -> CommandResult {
        let (is_ranked, selected) = (self.is_ranked, self.selected_turn());
        let execution = self.execution(state)?;
        let mut turns = execution.turns_in(execution.choosing());
        if is_ranked {
            let (ranked, row) = execution.ranking();
            turns = ranked[row.saturating_add_signed((-by).into()).min(ranked.len() - 1)].0.turns
                [1..]
                .to_vec();
        } else if let Some(turn) = turns.get_mut(selected) {
            *turn = execution.lock.rules().turned(*turn, by);
        }
        self.choose(state, turns)
    }

    fn paint_one_call(&self, painter: &mut Painter, mut area: Rect, execution: &Execution) {
        let lock = &execution.lock;
        let CallFrame {
            call,
            choice: Some(choice),
            rest: Some(rest),
            least: Some(least),
            tried,
            ..
        } = &execution.frames[0]
        else {
            return;
        };
        let remark = format!("takes {}", count(*rest, "move"));
        let remark = Some(&*remark).filter(|_| !self.options.hides_next_step);
        call_stack::paint_first_choice(
            painter,
            &mut area,
            lock,
            choice,
            Some(self.selected_turn()),
            remark,
        );
        if remark.is_some() {
            let caption = format!(
                "\nThese moves cost {}, and the remaining discs cost {rest}: {} in total. {}\
                 You have tried {}, and the smallest total is {least}.",
                choice.moves,
                choice.moves + rest,
                listing::about_wrapping(call, choice, lock),
                count(tried.len(), "choice"),
            );
            painter.caption(&mut area, &caption, PLAIN);
        }
    }

    fn paint_code(&self, painter: &mut Painter, area: &mut Rect, execution: &Execution) {
        let caption = match self.replay.is_playing() {
            _ if self.options.hides_next_step => String::new(),
            true => "The program is running. Press `Space` to pause it.".to_owned(),
            false => listing::caption(execution),
        };
        painter.caption_below(area, 2, &caption, PLAIN);
        if execution.has_memo {
            painter.caption_below(
                area,
                1,
                &execution.memo.describe(&execution.lock, usize::from(area.width) / 24),
                CHANGED,
            );
        }
        listing::paint(painter, area, execution, self.selected_turn());
    }
}

impl View for CallsView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn update(&mut self, state: &State) {
        let target = self.replay_in(state).map(|replay| replay.step());
        let is_one_call = self.is_one_call();
        let (Ok(execution), Ok(target)) = (self.execution(state), target) else { return };
        if !is_one_call && target != execution.progress() {
            execution.apply(DebuggerAction::RunTo(target));
        }
        // When the view shows only one call, the user cannot step through the code. So each choice
        // is evaluated and compared with `least` as soon as the user makes it.
        if is_one_call && execution.frames[0].line != CodeLine::UpdateLeast {
            execution.apply(DebuggerAction::StepOver);
        }
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        // Asking for the tables fails while the answers are hidden, and so hides this view too.
        tables(state)?;
        let execution = self.program().ok_or(NoAnswer::Pending)?;
        area.keep_middle(100, 32);
        painter
            .on_wheel(area, |app, down| app.press_named(if down > 0 { "Right" } else { "Left" }));
        if self.is_ranked {
            ranking::paint(painter, area.cut_top(usize::from(area.height) / 2), execution);
        } else if self.is_one_call() {
            self.paint_one_call(painter, area, execution);
            return Ok(());
        } else {
            self.paint_code(painter, &mut area, execution);
        }
        call_stack::paint_calls(painter, area, execution, self.selected_turn());
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    /// Returns true only while the replay is playing, so that its progress bar is hidden at other
    /// times. The bar counts calls, but the arrow keys step by lines, so the two would not match.
    fn can_seek(&self) -> bool {
        self.replay.is_playing()
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        // The replay has one step for the start of each distinct recursive call, and one more step
        // for the return of the first call.
        Ok(memo::calls_from(&state.lock().puzzle, 1) + 1)
    }
}
