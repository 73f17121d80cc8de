//! The recursion, walked by hand: try a way, go down into the call that it makes, and come back with a number.
//!
//! With a depth of n, the first n steps each go down a call, and the next n each come back from one.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Styled;

use super::call::{Call, TURNS, depth, from_disc};
use super::memo::{Memo, Route};
use super::outline::AS_CODE;
use super::staircase::{MOST_STAIRS, Stair, Staircase};
use super::{plans, tables};
use crate::draw::bars::signed;
use crate::lock::recurrence::Way;
use crate::lock::tables::Tables;
use crate::lock::{Lock, Move};
use crate::playground::app::{
    App, Command, Menu, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo,
};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, SELECTED, STRONG};
use crate::playground::widgets::{Cut, Gesture, Outcome, require, unbroken};
use crate::playground::work::ViewId;
use crate::puzzle::Exercise;
use crate::text::{count, joined, window};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::CALLS,
    keys: "b",
    about: "walk the recursion that proves the plan optimal",
    help: "Order is free, so settle the discs from the left. best(d, p, q) is the fewest moves to come, \
once d discs are settled and the next need p and q. It tries every way to settle one more: a turn for each group \
that starts there. It calls itself on what each way leaves, and returns the least total. The memo keeps each answer.",
    shared_commands: &[&[RUN, AS_CODE]],
    new: |_| Box::new(Walk::default()),
};

/// These names open the walk with its ways ranked, with only its first call, and with its memo.
pub static RANKED: ViewInfo = ViewInfo {
    id: ViewId::TABLE,
    keys: "",
    about: "walk it, with the ways ranked",
    new: |_| Box::new(Walk { is_ranked: true, ..Walk::default() }),
    ..VIEW
};
pub static ONE_CALL: ViewInfo =
    ViewInfo { id: ViewId::WAYS, keys: "", about: "try the ways of its first call", ..VIEW };
pub static WITH_MEMO: ViewInfo =
    ViewInfo { id: ViewId::JOBS, keys: "", about: "walk it, and meet a call again", ..VIEW };

const COMMANDS: &[ViewCommand<Walk>] = &[
    Command::new("step on", "Right", "go down into the next call, or come back from this one")
        .footer("←→ step")
        .when(can_go_down)
        .acts(Walk::step_on),
    Command::new("step back", "Left", "take that step back")
        .when(can_go_down)
        .acts(Walk::step_back),
    Command::new("way below", "Down", "take the next way in the ranking")
        .footer("↑↓ choose")
        .acts(|walk: &mut Walk, state| walk.pick(state, 1))
        .only_if(Walk::has_ranking),
    Command::new("way above", "Up", "take the way before")
        .acts(|walk: &mut Walk, state| walk.pick(state, -1))
        .only_if(Walk::has_ranking),
    Command::new("turn up", "Up", "try another way: turn the chosen bar up a click")
        .footer("↑↓ turn")
        .acts(|walk: &mut Walk, state| walk.turn(state, 1))
        .only_if(Walk::has_bars),
    Command::new("turn down", "Down", "turn it down a click")
        .acts(|walk: &mut Walk, state| walk.turn(state, -1))
        .only_if(Walk::has_bars),
    Command::new("other bar", "x Right Left", "choose the next bar")
        .footer("x other bar")
        .acts(|walk: &mut Walk, _| {
            walk.chosen += 1;
            Ok(())
        })
        .only_if(|walk, state| {
            require(walk.groups(state) > 1 && !walk.is_ranked, "There is no other bar to choose.")
        }),
    Command::new(
        "rank the ways",
        "Enter",
        "list this call's ways, the least total first, or put the list away",
    )
    .footer("Enter rank")
    .when(|state| state.brief().require_unguarded())
    .acts(|walk: &mut Walk, _| {
        walk.is_ranked ^= true;
        Ok(())
    })
    .only_if(|walk, state| require(walk.lowest(state).is_some(), IS_OVER)),
    Command::new("to the start", "Home", "start again from the first way, with the memo as it is")
        .acts(|walk, _| {
            walk.calls.clear();
            walk.chosen = 0;
            walk.replay.go_to(0)
        }),
    Command::new("to the end", "End", "let every call return")
        .when(|state| can_go_down(state).and(state.brief().require_unguarded()))
        .acts(|walk, _| walk.replay.go_to(usize::MAX)),
];

const RUN: Command = Command::new("run", "Space", "let the program run")
    .footer("Space run")
    .when(|state| state.brief().require_view(ViewId::FILL))
    .runs(|app| {
        app.state.desk.show(ViewId::FILL)?;
        app.focused().0.replay_mut().into_iter().for_each(|replay| replay.play_from(0));
        Ok(())
    });

const IS_OVER: &str = "The first call has returned. Home starts again.";

/// As many as one pair of discs has, under the usual rules.
const ENOUGH_WAYS: usize = 10;

/// A walk that is resumed any deeper than this starts again, since each call takes a table.
const DEEPEST_JUMP: usize = 100;

#[derive(Default)]
pub struct Walk {
    replay: Replay,
    /// From the first call down, each with the way that it is trying.
    calls: Vec<(Call, Way)>,
    /// The totals of the first call's ways that have been tried, by their turns.
    totals: BTreeMap<Vec<u8>, usize>,
    memo: Memo,
    /// The last step was answered from the memo.
    was_looked_up: bool,
    /// Counts round the lowest call's groups.
    chosen: usize,
    is_ranked: bool,
}

/// Here the call below answers at once, so that the first call's ways can be compared.
fn is_one_call(state: &State) -> bool {
    state.desk.place().shown.lock == ViewId::WAYS
        || state.brief().exercise() == Some(Exercise::Ways)
}

fn can_go_down(state: &State) -> Outcome {
    require(!is_one_call(state), "Here the rest of the lock is solved for you.")
}

/// A page of one view has a memo only if it is about that.
fn has_memo(state: &State) -> bool {
    let is_only_calls = state.brief().is_terse() && state.desk.place().shown.lock == ViewId::CALLS;
    !is_one_call(state) && !is_only_calls
}

/// Opens the walk at the call for `disc`, with the ways of `plan` down to there.
pub fn open_along(app: &mut App, plan: &[Move], disc: usize) -> Outcome {
    app.state.desk.show(ViewId::CALLS)?;
    app.with(|walk: &mut Walk, state| {
        let lock = &state.lock().puzzle;
        let lowest = disc.min(depth(lock) - 1);
        *walk = Walk { is_ranked: true, ..Walk::default() };
        let mut call = Call::untouched(lock, 0);
        for disc in 0..=lowest {
            let way = call.way_in(lock, from_disc(plan, disc));
            let next = call.after(&way);
            walk.calls.push((std::mem::replace(&mut call, next), way));
        }
        walk.replay.pause_at(lowest);
        Ok(())
    })
}

impl Walk {
    /// The index of the call that is being worked on, until the first has returned.
    fn lowest(&self, state: &State) -> Option<usize> {
        let (step, depth) = (self.replay.place(), depth(&state.lock().puzzle));
        if step < depth { Some(step) } else { (2 * depth).checked_sub(step + 1) }
    }

    /// Whether the call that the lowest makes has returned.
    fn is_back(&self, state: &State) -> bool {
        self.replay.place() >= depth(&state.lock().puzzle) || is_one_call(state)
    }

    fn groups(&self, state: &State) -> usize {
        let lock = &state.lock().puzzle;
        self.lowest(state).map_or(0, |lowest| Call::untouched(lock, lowest).groups(lock))
    }

    fn has_bars(&self, state: &State) -> Outcome {
        require(self.lowest(state).is_some(), IS_OVER)?;
        require(
            self.groups(state) > 0,
            "No two discs turn together here, so there is only this way.",
        )
    }

    fn has_ranking(&self, state: &State) -> Outcome {
        require(self.is_ranked, "")?;
        self.has_bars(state)
    }

    /// Makes the calls down to the lowest, and returns that one. Each starts on the way that was
    /// played by hand or, outside a lesson, on its best.
    fn reach(&mut self, state: &State) -> Result<(Call, Way), NoAnswer> {
        let (lock, tables) = (&state.lock().puzzle, tables(state)?);
        self.replay.lasting(2 * depth(lock));
        if self.lowest(state) > Some(self.calls.len() + DEEPEST_JUMP) {
            self.replay.pause_at(0);
        }
        let lowest = self.lowest(state).ok_or(IS_OVER)?;
        let starts_on_best =
            state.lock().moves.is_empty() && !state.brief().has_goal() && !is_one_call(state);
        while self.calls.len() <= lowest {
            let call =
                self.calls.last().map_or(Call::untouched(lock, 0), |(call, way)| call.after(way));
            let way = if starts_on_best {
                call.best_way(lock, &tables, &plans(state)?.best)
            } else {
                call.way_in(lock, &state.lock().moves)
            };
            self.calls.push((call, way));
        }
        let (call, way) = self.calls[lowest].clone();
        if lowest == 0 && self.is_back(state) {
            self.totals
                .insert(way.turns[1..].to_vec(), way.moves + call.after(&way).answer(&tables));
        }
        Ok((call, way))
    }

    fn route(&self, calls: usize) -> Route {
        self.calls[..calls].iter().map(|(_, way)| way.turns.clone()).collect()
    }

    fn step_on(&mut self, state: &mut State) -> Outcome {
        let (call, way) = self.reach(state)?;
        if self.is_back(state) {
            self.memo.store(call.clone(), call.answer(&*tables(state)?), self.route(call.settled));
            self.was_looked_up = false;
            self.replay.step_by(1)?;
            return self.check(state);
        }
        let made = call.after(&way);
        if !state.brief().is_by_hand || !has_memo(state) {
            return self.make_call(state, has_memo(state) && self.memo.has(&made));
        }
        let about =
            format!("The call is {}. What does it do first?", made.name(&state.lock().puzzle));
        let choose = |looks_up| {
            move |app: &mut App| app.with(|walk: &mut Self, state| walk.make_call(state, looks_up))
        };
        let mut menu = Menu::new("The memo", about).keyed();
        menu.add("Its key is in the memo, so it returns what is stored.", "1", "", choose(true));
        menu.add("Its key is new, so it works the answer out.", "2", "", choose(false));
        state.open_menu(menu)
    }

    fn make_call(&mut self, state: &mut State, looks_up: bool) -> Outcome {
        let (call, way) = self.reach(state)?;
        let (made, route, depth) =
            (call.after(&way), self.route(call.settled + 1), depth(&state.lock().puzzle));
        require(
            !looks_up || self.memo.has(&made),
            "Not that: no key in the memo is the same in every part.",
        )?;
        require(
            looks_up || !has_memo(state) || !self.memo.has(&made),
            "Not that: its key is stored, so the work would be wasted.",
        )?;
        self.was_looked_up = looks_up;
        if looks_up {
            self.memo.look_up(&made, &route);
            self.replay.go_to(2 * depth - made.settled)?;
        } else {
            if made.settled == depth {
                self.memo.store(made.clone(), made.answer(&*tables(state)?), route);
            }
            self.replay.step_by(1)?;
        }
        self.check(state)
    }

    fn step_back(&mut self, state: &mut State) -> Outcome {
        match self.lowest(state) {
            Some(lowest) if std::mem::take(&mut self.was_looked_up) => self.replay.go_to(lowest),
            _ => self.replay.step_by(-1),
        }
    }

    fn turn(&mut self, state: &mut State, by: i8) -> Outcome {
        let (call, Way { mut turns, .. }) = self.reach(state)?;
        let lock = &state.lock().puzzle;
        let bar = 1 + self.chosen % self.groups(state).max(1);
        turns[bar] = lock.rules().turned(turns[bar], by);
        let way = call.way(lock, &turns[1..]);
        self.take(state, call, way)
    }

    fn pick(&mut self, state: &mut State, by: isize) -> Outcome {
        let (call, way) = self.reach(state)?;
        let mut ranked = call.ranked(&state.lock().puzzle, &*tables(state)?);
        let row = ranked.iter().position(|(other, _)| other.turns == way.turns).unwrap_or(0);
        let (way, _) = ranked.swap_remove(row.saturating_add_signed(by).min(ranked.len() - 1));
        self.take(state, call, way)
    }

    /// The calls that the old way made are gone.
    fn take(&mut self, state: &mut State, call: Call, way: Way) -> Outcome {
        self.replay.pause_at(call.settled);
        self.calls.truncate(call.settled);
        self.calls.push((call, way));
        self.was_looked_up = false;
        self.reach(state)?;
        self.check(state)
    }

    fn check(&self, state: &mut State) -> Outcome {
        let lock = &state.lock().puzzle;
        let first = Call::untouched(lock, 0);
        let has_least = self.totals.values().min() == Some(&first.answer(&*tables(state)?));
        let has_tried_enough =
            has_least && self.totals.len() >= first.way_count(lock).min(ENOUGH_WAYS);
        // With one call below the first, only the same way leads to it again.
        let has_met_again = self.memo.has_met_again || depth(lock) == 1 && self.memo.look_ups > 0;
        if has_tried_enough {
            state.desk.finish(Exercise::Ways);
        }
        let has_used_the_memo =
            if state.brief().is_by_hand { self.memo.is_enough_by_hand() } else { has_met_again };
        if has_used_the_memo {
            state.desk.finish(Exercise::Jobs);
        }
        Ok(())
    }

    fn staircase(&self, state: &State, tables: &Tables) -> Result<Staircase, NoAnswer> {
        let lock = &state.lock().puzzle;
        let open = &self.calls[..self.lowest(state).map_or(0, |lowest| lowest + 1)];
        let open = &open[open.len().saturating_sub(MOST_STAIRS)..];
        let mut stairs: Vec<_> = open
            .iter()
            .map(|(call, way)| Stair { call: call.clone(), answer: None, way: Some(way.clone()) })
            .collect();
        let call = open.last().map_or(Call::untouched(lock, 0), |(call, way)| call.after(way));
        let remark = if self.was_looked_up && self.is_back(state) { "in the memo" } else { "" };
        if self.is_back(state) && !is_one_call(state) && !self.was_looked_up {
            stairs.extend(Stair::winners(call, lock, tables, &plans(state)?.best));
        } else if !state.brief().awaits_prediction() {
            stairs.push(Stair {
                answer: self.is_back(state).then(|| call.answer(tables)),
                call,
                way: None,
            });
        }
        let groups = self.groups(state);
        Ok(Staircase {
            stairs,
            lowest: open.len().saturating_sub(1),
            chosen: (groups > 0 && !self.is_ranked).then(|| self.chosen % groups),
            is_plain: is_one_call(state),
            remark,
            on_bar: Some(|app, bar, gesture| {
                app.with(|walk: &mut Self, state| {
                    walk.chosen = bar;
                    match gesture {
                        Gesture::Wheel { up, .. } => {
                            walk.has_bars(state).and_then(|()| walk.turn(state, up as i8))
                        }
                        _ => Ok(()),
                    }
                })
            }),
        })
    }

    fn caption(&self, state: &State, tables: &Tables) -> String {
        let lock = &state.lock().puzzle;
        let Some((call, way)) = self.lowest(state).map(|lowest| &self.calls[lowest]) else {
            let fewest = count(Call::untouched(lock, 0).answer(tables), "move");
            return format!(
                "The first call returns {fewest}. Every plan takes one way at each call, and each call returned its least, so no plan is shorter."
            );
        };
        let made = call.after(way);
        let (name, rest, ways) = (made.name(lock), made.answer(tables), call.way_count(lock));
        let total = unbroken(format!("{} + {rest} = {}", way.moves, way.moves + rest));
        if is_one_call(state) {
            let least = self.totals.values().min().unwrap_or(&0);
            return format!(
                "Its bars and what is left take {total}. You have tried {} of {ways} ways, and the least is {least}.",
                self.totals.len()
            );
        }
        let how = match made.settled {
            _ if !self.is_back(state) => {
                return format!(
                    "This way settles disc {}, and leaves a shorter lock. How many moves does that take? `→` calls {name} to find out, while this call waits.",
                    made.settled
                );
            }
            _ if self.was_looked_up => "was called before, so the memo answers".to_owned(),
            settled if settled == depth(lock) => format!(
                "has {} left, so with no more calls it returns",
                count(lock.discs() - settled, "disc")
            ),
            _ => {
                format!(
                    "tried its {}. The best now shows, and it returns",
                    count(made.way_count(lock), "way")
                )
            }
        };
        format!(
            "{name} {how} {rest}. So this way takes {total}. `→` lets this call try its other ways, and return."
        )
    }

    fn paint_ranking(
        &self,
        pen: &mut Pen,
        mut area: Rect,
        lock: &Lock,
        (call, taken): &(Call, Way),
        tables: &Tables,
    ) {
        let ranked = call.ranked(lock, tables);
        let least = ranked[0].0.moves + ranked[0].1;
        let row = ranked.iter().position(|(way, _)| way.turns == taken.turns).unwrap_or(0);
        let title = format!(
            "{} = {least}, the least of {}. This is number {}.",
            call.name(lock),
            count(ranked.len(), "way"),
            row + 1
        );
        pen.say_centred(&mut area, &title, STRONG);
        area.keep_middle(60, area.height.into());
        for index in window(ranked.len(), area.height.into(), row) {
            let (way, rest) = &ranked[index];
            let turns = TURNS
                .iter()
                .zip(&way.turns[1..])
                .map(|(name, &turn)| format!("{name} {:>2}  ", signed(lock, turn, "0")));
            let line = format!(
                "{}{:>8} + {rest} = {}",
                joined(turns, ""),
                count(way.moves, "move"),
                way.moves + rest
            );
            let (mark, style) = if index == row { ("> ", SELECTED) } else { ("  ", PLAIN) };
            let loss = if way.moves + rest == least {
                "  least".set_style(RIGHT)
            } else {
                format!("  {} too many", way.moves + rest - least).set_style(FAINT)
            };
            let place = pen.line(&mut area, [format!("{mark}{line}").set_style(style), loss]);
            pen.on_click(place, move |app| {
                app.with(|walk: &mut Self, state| walk.pick(state, index as isize - row as isize))
            });
        }
    }
}

impl View for Walk {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let (lock, tables) = (&state.lock().puzzle, tables(state)?);
        // Any step may need the plan, which a frame forgets unless it asks for it.
        plans(state)?;
        if self.lowest(state).is_some_and(|lowest| lowest >= self.calls.len()) {
            return Err(NoAnswer::Pending);
        }
        let lowest = self.lowest(state).map(|lowest| self.calls[lowest].clone());
        area.keep_middle(120, 40);
        area.skip_row_if_over(14);
        if !state.brief().awaits_prediction() {
            pen.say_below_centred(&mut area, &self.caption(state, &tables), PLAIN);
        }
        let staircase = self.staircase(state, &tables)?;
        if self.is_ranked
            && let Some(lowest) = &lowest
        {
            self.paint_ranking(
                pen,
                area.cut_bottom(usize::from(area.height) / 2),
                lock,
                lowest,
                &tables,
            );
        } else if has_memo(state) {
            self.memo.paint(pen, &mut area, lock);
        }
        staircase.paint(pen, &mut area, lock);
        Ok(())
    }

    fn update(&mut self, state: &State) {
        _ = self.reach(state);
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn can_seek(&self) -> bool {
        false
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(2 * depth(&state.lock().puzzle))
    }
}
