//! Simulates the recursive function `best` line by line, with its call stack and its memo. This
//! module does no drawing.
//!
//! Every [`DebuggerAction`] advances the same [`Execution`]. An action that skips work takes the result
//! from the solver's tables, and records what it skipped, so that the screen can say so.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::call::{Call, GroupTurns, base_depth};
use super::memo::Memo;
use crate::lock::recurrence::{Choice, choices, every};
use crate::lock::tables::{CostTable, CostTables};
use crate::lock::{Lock, Move};

/// A line of the pseudocode of `best`. The variants are in the same order as the lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum CodeLine {
    #[default]
    Start,
    ReturnFromMemo,
    ReturnBaseCase,
    InitialiseLeast,
    Loop,
    CountMoves,
    Recurse,
    UpdateLeast,
    ReturnLeast,
}

/// One entry of the call stack: a call of `best` and its local variables.
#[derive(Debug, Default, PartialEq)]
pub struct CallFrame {
    pub call: Call,
    /// The line that ran last, or that is waiting for the next call to return.
    pub line: CodeLine,
    /// The choice that the loop is trying: its turns `a` and `b`, and the moves that they cost.
    pub choice: Option<Choice>,
    pub rest: Option<usize>,
    /// The smallest total that the call has found so far, where `None` stands for infinity. Once
    /// the call reaches a `return`, this holds the call's answer.
    pub least: Option<usize>,
    /// The choices whose totals have been compared with `least`. Each is stored as its turns `a`
    /// and `b`.
    pub tried: BTreeSet<Vec<u8>>,
}

/// A debugger command that advances the program.
#[derive(Clone, Debug)]
pub enum DebuggerAction {
    /// Runs one line, and goes into any call that it makes.
    Step,
    /// Runs until the current call has compared one more total with `least`.
    StepOver,
    /// Runs the current call up to its `return`.
    Finish,
    /// Makes the loop try the choice with these turns (the values of `a` and `b`) now.
    Choose(Vec<u8>),
    /// Runs until [`Execution::progress`] reaches this number.
    RunTo(usize),
}

/// The state of the simulated program at one moment: its call stack, its memo and its history.
pub struct Execution {
    pub lock: Arc<Lock>,
    tables: Arc<CostTables>,
    /// The solver's table that was used most recently, with its value of `d`. The table is cached
    /// because working it out again takes up to 64 steps of the solver.
    cached_table: Option<(usize, CostTable)>,
    /// The turns of the plan that the program follows first, such as the moves that the user
    /// played. Each loop begins with that plan's choice, and then tries the others in order.
    played: GroupTurns,
    /// True if the program uses a memo. If false, calls are still recorded in `memo`, but they are
    /// never looked up.
    pub has_memo: bool,
    /// The call stack. The outermost call is first, and each other call was made by the one before
    /// it.
    pub frames: Vec<CallFrame>,
    pub memo: Memo,
    /// The number of choices that the last action ran without showing them, if it skipped any work.
    pub skipped: Option<usize>,
    /// Every action that has been applied since the start. To step back, the program restarts and
    /// applies all of these again except for the last.
    actions: Vec<DebuggerAction>,
}

impl CallFrame {
    fn new(call: Call) -> Self {
        Self { call, ..Self::default() }
    }

    /// Returns the call's answer, or `None` if the call has not yet reached a `return`.
    pub fn answer(&self) -> Option<usize> {
        self.least.filter(|_| {
            matches!(
                self.line,
                CodeLine::ReturnFromMemo | CodeLine::ReturnBaseCase | CodeLine::ReturnLeast
            )
        })
    }
}

impl Execution {
    pub fn new(lock: Arc<Lock>, tables: Arc<CostTables>, played: &[Move], has_memo: bool) -> Self {
        Self {
            frames: vec![CallFrame::new(Call::untouched(&lock, 0))],
            memo: Memo::new(&lock),
            played: GroupTurns::of(played, lock.rules()),
            lock,
            tables,
            cached_table: None,
            has_memo,
            skipped: None,
            actions: Vec::new(),
        }
    }

    pub fn current(&self) -> &CallFrame {
        &self.frames[self.frames.len() - 1]
    }

    pub fn is_over(&self) -> bool {
        self.frames[0].answer().is_some()
    }

    /// Returns whether the next step will answer the current call from the memo.
    pub fn will_look_up(&self) -> bool {
        self.has_memo
            && self.current().line == CodeLine::Start
            && self.memo.contains(&self.current().call)
    }

    /// Returns the innermost call that still has choices to make, or the outermost call if no call
    /// has any.
    pub fn choosing(&self) -> &CallFrame {
        let current = self.current();
        let has_no_loop = current.call.settled == base_depth(&self.lock) || self.will_look_up();
        let is_done = has_no_loop || current.answer().is_some();
        &self.frames[current.call.settled.saturating_sub(is_done.into())]
    }

    /// Returns the turns `a` and `b` of the choice that a call is trying. If the call has no
    /// current choice, returns the turns that its loop begins with.
    pub fn turns_in(&self, CallFrame { call, choice, .. }: &CallFrame) -> Vec<u8> {
        choice
            .as_ref()
            .map_or_else(|| self.played.in_call(call, &self.lock), |it| it.turns[1..].to_vec())
    }

    /// Returns every choice of the call that [`Self::choosing`] returns, sorted by total moves, and
    /// the index of the current choice in that list. Each choice is paired with the fewest moves
    /// that the remaining discs need after it.
    pub fn ranking(&self) -> (Vec<(Choice, usize)>, usize) {
        let frame @ CallFrame { call, .. } = self.choosing();
        let next = self.tables.of(call.settled + 1);
        let choices = choices(&self.lock, call.settled, &call.needs);
        let mut ranked =
            Vec::from_iter(choices.iter().map(|it| (it.clone(), next.best(&it.needs_left))));
        ranked.sort_by_key(|(choice, rest)| (choice.moves + rest, choice.moves));
        let turns = self.turns_in(frame);
        let current = ranked.iter().position(|(choice, _)| choice.turns[1..] == turns);
        (ranked, current.unwrap_or(0))
    }

    /// Returns how far the program has run. This is the number of distinct recursive calls that
    /// have begun, plus 1 once the outermost call has returned.
    pub fn progress(&self) -> usize {
        let is_counted_twice = self.memo.contains(&self.current().call) && !self.is_over();
        self.memo.len(&self.lock) + self.frames.len() - 1 - usize::from(is_counted_twice)
    }

    pub fn restart(&mut self) {
        self.frames = vec![CallFrame::new(Call::untouched(&self.lock, 0))];
        self.memo = Memo::new(&self.lock);
        self.skipped = None;
        self.actions.clear();
    }

    pub fn step_back(&mut self) {
        let mut actions = std::mem::take(&mut self.actions);
        actions.pop();
        self.restart();
        actions.into_iter().for_each(|action| self.apply(action));
    }

    pub fn apply(&mut self, action: DebuggerAction) {
        self.skipped = None;
        match &action {
            DebuggerAction::Step => self.step(),
            DebuggerAction::StepOver => self.step_over(),
            DebuggerAction::Finish => {
                if self.current().answer().is_some() {
                    self.step();
                }
                self.skipped = self.finish(self.frames.len() - 1);
            }
            DebuggerAction::Choose(turns) => self.choose(turns),
            &DebuggerAction::RunTo(target) => self.run_to(target),
        }
        self.actions.push(action);
    }

    fn step(&mut self) {
        let depth = self.frames.len() - 1;
        let CallFrame { call, line, choice, rest, least, .. } = self.current();
        let (call, choice, rest, least) = (call.clone(), choice.clone(), *rest, *least);
        match (*line, choice) {
            (CodeLine::Start, _) if self.will_look_up() => {
                self.return_from_table(depth, CodeLine::ReturnFromMemo)
            }
            (CodeLine::Start, _) if depth == base_depth(&self.lock) => {
                self.return_from_table(depth, CodeLine::ReturnBaseCase)
            }
            (CodeLine::Start, _) => self.frames[depth].line = CodeLine::InitialiseLeast,
            (CodeLine::InitialiseLeast | CodeLine::UpdateLeast, _) => match self.next_turns() {
                Some(turns) => self.set_choice(&turns, CodeLine::Loop),
                None => self.set_answer(CodeLine::ReturnLeast, least.unwrap_or_default()),
            },
            (CodeLine::Loop, _) => self.frames[depth].line = CodeLine::CountMoves,
            (CodeLine::CountMoves, Some(choice)) => {
                self.frames[depth].line = CodeLine::Recurse;
                self.frames.push(CallFrame::new(call.after(&choice)));
            }
            (CodeLine::Recurse, Some(choice)) => {
                let total = choice.moves + rest.unwrap_or_default();
                let frame = &mut self.frames[depth];
                frame.least = Some(least.unwrap_or(total).min(total));
                frame.tried.insert(choice.turns[1..].to_vec());
                frame.line = CodeLine::UpdateLeast;
            }
            _ if depth > 0 => {
                self.frames.pop();
                self.frames[depth - 1].rest = least;
            }
            _ => {}
        }
    }

    /// Returns the turns of the current call's next choice, or `None` if it has tried every choice.
    fn next_turns(&self) -> Option<Vec<u8>> {
        let frame @ CallFrame { call, tried, .. } = self.current();
        if tried.is_empty() {
            return Some(self.turns_in(frame));
        }
        every(call.groups(&self.lock), self.lock.rules().base())
            .into_iter()
            .find(|turns| !tried.contains(turns))
    }

    fn set_choice(&mut self, turns: &[u8], line: CodeLine) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.choice = Some(frame.call.choice(&self.lock, turns));
        frame.rest = None;
        frame.line = line;
    }

    fn set_answer(&mut self, line: CodeLine, answer: usize) {
        let Some(frame) = self.frames.last_mut() else { return };
        *frame = CallFrame { line, least: Some(answer), ..CallFrame::new(frame.call.clone()) };
        self.memo.store(&frame.call, answer);
    }

    /// Makes the call at `depth` jump to the `return` on `line`, with the answer from the solver's
    /// tables. Any deeper calls are dropped.
    fn return_from_table(&mut self, depth: usize, line: CodeLine) {
        self.frames.truncate(depth + 1);
        self.cached_table.take_if(|(cached, _)| *cached != depth);
        let (_, table) = self.cached_table.get_or_insert_with(|| (depth, self.tables.of(depth)));
        let answer = table.best(&self.frames[depth].call.needs);
        self.set_answer(line, answer);
    }

    /// Runs the call at `depth` up to its `return`. Returns the number of choices that were
    /// skipped, or `None` if the call had no loop left to run.
    fn finish(&mut self, depth: usize) -> Option<usize> {
        let CallFrame { call, tried, .. } = &self.frames[depth];
        if depth <= self.choosing().call.settled {
            let untried = call.choice_count(&self.lock) - tried.len();
            self.return_from_table(depth, CodeLine::ReturnLeast);
            return Some(untried);
        }
        if self.current().answer().is_none() {
            self.step();
        }
        None
    }

    fn step_over(&mut self) {
        let depth = self.choosing().call.settled;
        loop {
            if self.frames.len() > depth + 1 && self.current().answer().is_none() {
                self.skipped = self.finish(depth + 1).or(Some(0));
            }
            self.step();
            if self.current().line >= CodeLine::UpdateLeast {
                return;
            }
        }
    }

    fn choose(&mut self, turns: &[u8]) {
        let depth = self.choosing().call.settled;
        // If a recursive call has already shown its answer to the user, let its caller compare that
        // total with `least` before the choice changes.
        if self.current().answer().is_some() {
            self.step_over();
        }
        self.frames.truncate(depth + 1);
        self.set_choice(turns, CodeLine::CountMoves);
    }

    fn run_to(&mut self, target: usize) {
        if target < self.progress() {
            self.restart();
        }
        // A playing replay sends a `RunTo` in every frame. Store only the latest, so that the whole
        // run counts as one action when the user steps back.
        self.actions.pop_if(|last| matches!(last, DebuggerAction::RunTo(_)));
        while self.progress() < target && !self.is_over() {
            // To save time, find the outermost call that would return before the target is reached,
            // and finish it with the answer from the tables.
            if self.current().line == CodeLine::Start {
                let depth = self.frames.partition_point(|CallFrame { call, .. }| {
                    self.memo.len_after_finishing(&self.lock, call.settled) + call.settled >= target
                });
                if depth < self.frames.len() {
                    self.finish(depth);
                }
            }
            self.step();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::super::memo::calls_from;
    use super::*;
    use crate::lock::{Rules, recurrence};
    use crate::puzzle::generate::LockShape;
    use crate::seeded::{SeededRng, repeatable};

    fn start(lock: &Lock, has_memo: bool) -> Execution {
        Execution::new(Arc::new(lock.clone()), Arc::new(CostTables::new(lock)), &[], has_memo)
    }

    fn small_locks() -> impl Strategy<Value = Lock> {
        (1..=4_u8, 1..=2_u8, 2..=3_u8, 1..7_usize, any::<u64>()).prop_map(
            |(span, clicks, base, discs, seed)| {
                let rules = Rules::new(span, clicks, base).unwrap();
                LockShape::Random.generate(discs, rules, seed).unwrap()
            },
        )
    }

    /// Returns the correct answer for a call, by solving a separate lock that is made of the call's
    /// unsettled discs.
    fn answer_by_recurrence(lock: &Lock, call: &Call) -> usize {
        let needs = Vec::from_iter((call.settled..lock.discs()).map(|disc| call.need(lock, disc)));
        let rest = Lock::new(lock.rules(), vec![0; needs.len()], needs);
        rest.map_or(0, |rest| recurrence::fewest_moves(&rest))
    }

    proptest! {
        #![proptest_config(repeatable(150))]

        #[test]
        fn line_by_line_every_call_returns_what_the_recurrence_does(lock in small_locks()) {
            for has_memo in [true, false].into_iter().take(1 + usize::from(lock.discs() < 5)) {
                let mut execution = start(&lock, has_memo);
                let mut returned = HashSet::new();
                while !execution.is_over() {
                    execution.apply(DebuggerAction::Step);
                    prop_assert_eq!(execution.skipped, None);
                    let frame = execution.current();
                    if let Some(answer) = frame.answer() {
                        prop_assert_eq!(answer, answer_by_recurrence(&lock, &frame.call));
                        let is_new = returned.insert(frame.call.key(&lock));
                        prop_assert_eq!(frame.line == CodeLine::ReturnFromMemo, has_memo && !is_new);
                        prop_assert_eq!(execution.memo.len(&lock), returned.len());
                    }
                }
                prop_assert_eq!(execution.progress(), calls_from(&lock, 1) + 1);
            }
        }

        #[test]
        fn running_ends_where_stepping_would(lock in small_locks(), stride in 1..20_usize) {
            let mut stepped = start(&lock, true);
            let mut running = start(&lock, true);
            for target in (0..calls_from(&lock, 1) + 1).step_by(stride).chain([calls_from(&lock, 1) + 1]) {
                while stepped.progress() < target {
                    stepped.apply(DebuggerAction::Step);
                }
                let mut jumped = start(&lock, true);
                for execution in [&mut running, &mut jumped] {
                    execution.apply(DebuggerAction::RunTo(target));
                    prop_assert_eq!(&execution.frames, &stepped.frames);
                    prop_assert_eq!(&execution.memo, &stepped.memo);
                }
            }
        }

        #[test]
        fn any_actions_keep_every_variable_true_and_can_be_taken_back(
            lock in small_locks(),
            has_memo: bool,
            seed: u64,
        ) {
            let mut rng = SeededRng::new(seed);
            let mut execution = start(&lock, has_memo);
            let describe = |it: &Execution| format!("{:?}", (&it.frames, &it.memo, it.skipped));
            let mut earlier = Vec::new();
            while !execution.is_over() && earlier.len() < 60 {
                earlier.push(describe(&execution));
                let mut turns = execution.turns_in(execution.choosing());
                turns.fill_with(|| rng.below(lock.rules().base().into()) as u8);
                execution.apply(match rng.below(12) {
                    0 => DebuggerAction::Finish,
                    1..3 => DebuggerAction::StepOver,
                    3..5 => DebuggerAction::Choose(turns),
                    _ => DebuggerAction::Step,
                });
                for frame @ CallFrame { call, choice, rest, least, tried, .. } in &execution.frames {
                    if let Some(answer) = frame.answer() {
                        prop_assert_eq!(answer, answer_by_recurrence(&lock, call));
                        continue;
                    }
                    let rest_after = |choice: &Choice| answer_by_recurrence(&lock, &call.after(choice));
                    prop_assert!(rest.is_none() || *rest == choice.as_ref().map(rest_after));
                    let total = |turns: &Vec<u8>| {
                        let choice = &recurrence::choice(&lock, call.settled, &call.needs, turns);
                        choice.moves + rest_after(choice)
                    };
                    prop_assert_eq!(*least, tried.iter().map(total).min());
                }
            }
            while let Some(before) = earlier.pop() {
                execution.step_back();
                prop_assert_eq!(describe(&execution), before);
            }
        }
    }
}
