//! Why the plan is shortest: a walk through the tables, disc by disc.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Styled;

use super::choices::{Choices, part};
use super::map::{self, Map, cell_name, way_in_words};
use super::outline::AS_CODE;
use super::{fill, is_small, stage, state_discs, tables};
use crate::lock::{self, Lock, Move};
use crate::playground::app::{
    App, Command, NoAnswer, Pen, Query, Replay, Running, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::bars::Bars;
use crate::playground::widgets::board::Board;
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, WRONG};
use crate::playground::widgets::{Cut, Gesture, Outcome, Sentence, require, unbroken, wrap};
use crate::playground::work::ViewId;
use crate::puzzle::RowKind;
use crate::text::count;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::TABLE,
    keys: "b",
    about: "walk the table that proves the plan optimal",
    help: "Order is free, so settle the discs from the left. \
           best[d](state) is the fewest moves from disc d on. A row is one way to settle d: \
           a net turn for each group that starts there (. is none), the moves that takes, \
           the state it leaves, and the best for the rest, read from the map. \
           Every plan takes one of the rows, so the least total is the fewest.",
    shared_commands: &[&[AS_CODE], replay::COMMANDS],
    new: || Box::new(TableWalk::default()),
};

const COMMANDS: &[ViewCommand<TableWalk>] = &[
    Command::new("next row", "Down", "choose the way below")
        .footer("↑↓ choose")
        .acts(|walk: &mut TableWalk, state| walk.move_choice(state, 1))
        .only_if(TableWalk::is_under_way),
    Command::new("row before", "Up", "choose the way above")
        .acts(|walk, state| walk.move_choice(state, -1)),
    Command::new("take the row", "Right", "settle this disc the chosen way")
        .footer("→ take it")
        .acts(TableWalk::take)
        .only_if(TableWalk::is_under_way),
    Command::new("fill", "f", "watch the tables being filled, from the right")
        .footer("f fill")
        .acts(|_, state| state.desk.show(fill::VIEW.id)),
    Command::new("restart", "c", "forget the rows taken, and start again").acts(TableWalk::restart),
];

/// The moves that the user's own choices have made, which settle the discs before `next_disc`.
#[derive(Clone, Default, PartialEq)]
struct Detour {
    moves: Arc<Vec<Move>>,
    next_disc: usize,
}

/// A detour, and then a shortest plan for the rest.
#[derive(Clone, PartialEq)]
struct Finish(Arc<Lock>, Detour);

impl Query for Finish {
    type Answer = Vec<Move>;

    fn is_instant(&self) -> bool {
        is_small(&self.0, 1)
    }

    fn answer(&self, _: &Running<Vec<Move>>) -> Vec<Move> {
        let Self(lock, Detour { moves, next_disc }) = self;
        let rest = part(&lock.after(moves), *next_disc, usize::MAX);
        let mut plan = moves.to_vec();
        for step in rest.iter().flat_map(lock::solve) {
            let discs = step.discs();
            plan.push(Move::of(discs.start + next_disc..discs.end + next_disc, step.clicks()));
        }
        plan
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Row(usize),
    Greedys,
}

#[derive(Default)]
struct TableWalk {
    /// A step is a disc.
    replay: Replay,
    detour: Detour,
    /// A disc, and the way chosen there. At any other disc, the plan's way is chosen.
    choice: Option<(usize, Choice)>,
}

/// Opens this view at `disc`, after greedy's moves on the discs before, with greedy's way chosen.
pub fn open_after_greedy(app: &mut App, disc: usize, moves: Vec<Move>) -> Outcome {
    app.state.desk.show(VIEW.id)?;
    app.with(|walk: &mut TableWalk, _| {
        walk.replay = Replay::default();
        walk.replay.pause_at(disc);
        walk.detour = Detour { moves: Arc::new(moves), next_disc: disc };
        walk.choice = Some((disc, Choice::Greedys));
        Ok(())
    })
}

impl TableWalk {
    fn plan(&self, state: &State) -> Result<Arc<Vec<Move>>, NoAnswer> {
        state.ask(Finish(Arc::clone(&state.lock().puzzle), self.detour.clone()))
    }

    fn choices(&mut self, state: &State) -> Result<Choices, NoAnswer> {
        let lock = &state.lock().puzzle;
        let disc = self.replay_in(state)?.step();
        require(disc < lock.discs(), "Every disc is settled. ← goes back.")?;
        Ok(Choices::at(lock, &self.plan(state)?, disc, tables(state)?.of(disc + 1)))
    }

    fn is_under_way(&self, state: &State) -> Outcome {
        tables(state)?;
        require(
            self.replay.place() < state.lock().puzzle.discs(),
            "Every disc is settled. ← goes back.",
        )
    }

    fn chosen(&self, choices: &Choices) -> usize {
        match self.choice.filter(|&(disc, _)| disc == choices.disc) {
            Some((_, Choice::Row(row))) => row.min(choices.ways.len() - 1),
            Some((_, Choice::Greedys)) => choices.greedy,
            None => choices.planned,
        }
    }

    fn move_choice(&mut self, state: &mut State, by: isize) -> Outcome {
        let choices = self.choices(state)?;
        self.choice =
            Some((choices.disc, Choice::Row(self.chosen(&choices).saturating_add_signed(by))));
        Ok(())
    }

    fn take(&mut self, state: &mut State) -> Outcome {
        let choices = self.choices(state)?;
        let chosen = self.chosen(&choices);
        if chosen != choices.planned {
            self.detour = Detour {
                moves: Arc::new(choices.plan_through(chosen)),
                next_disc: choices.disc + 1,
            };
        }
        self.choice = None;
        self.replay.step_by(1)
    }

    fn gesture(&mut self, state: &mut State, row: usize, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Press { .. } => self.click(state, row),
            Gesture::Wheel { up, .. } => self.move_choice(state, -up),
            _ => Ok(()),
        }
    }

    /// One click chooses a row, and a second takes it.
    fn click(&mut self, state: &mut State, row: usize) -> Outcome {
        let choices = self.choices(state)?;
        if row == self.chosen(&choices) {
            return self.take(state);
        }
        self.choice = Some((choices.disc, Choice::Row(row)));
        Ok(())
    }

    fn restart(&mut self, _: &mut State) -> Outcome {
        *self = Self::default();
        Ok(())
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let lock = &state.lock().puzzle;
        // It is asked for before the tables are awaited, so that both are worked on together.
        let plan = self.plan(state);
        let fewest = tables(state)?.of(0).best(&lock.needs(state_discs(lock, 0)));
        let plan = plan?;
        if self.replay_in(state)?.is_over() {
            return Ok(Model::Settled(Settled::new(lock, plan, fewest)));
        }
        let choices = self.choices(state)?;
        let chosen = self.chosen(&choices);
        Ok(Model::AtDisc(Box::new(AtDisc::new(choices, chosen, fewest))))
    }
}

enum Model {
    AtDisc(Box<AtDisc>),
    Settled(Settled),
}

struct AtDisc {
    choices: Choices,
    chosen: usize,
    about_state: String,
    legend: String,
    /// `best[3](-2, +5) = 4`, and what that means.
    formula: String,
    meaning: String,
    /// Adds up the chosen row.
    caption: String,
    map: Map,
}

struct Settled {
    verdict: Sentence,
    caption: String,
    lock: Arc<Lock>,
    plan: Arc<Vec<Move>>,
}

impl AtDisc {
    fn new(choices: Choices, chosen: usize, fewest: usize) -> Self {
        let Choices { disc, ref now, ref next, ref ways, .. } = choices;
        let total = choices.total(chosen);
        let made = choices.made.len();
        let cell = cell_name(now, disc, &now.needs(state_discs(now, disc)));
        let all_ways = count(ways.len(), "way");
        let is_greedys = chosen == choices.greedy && total > choices.total(0);
        let row = if is_greedys { "Greedy's row" } else { "This row" };
        Self {
            about_state: about_state(now, disc),
            legend: format!(
                "In a row, . is no turn, and rest is best[{}] of the state that it leaves.",
                disc + 2
            ),
            formula: format!("{cell} = {}", choices.total(0)),
            meaning: format!(" moves from disc {} on: the least total of the {all_ways}", disc + 1),
            caption: format!(
                "{row}: {}, makes {total}. With {made} made before, that is {}.",
                way_in_words(now, disc, &ways[chosen], next),
                in_all(made + total, fewest)
            ),
            map: Map::of(now, disc + 1, next, &ways[chosen].leaves),
            chosen,
            choices,
        }
    }
}

impl Settled {
    fn new(lock: &Arc<Lock>, plan: Arc<Vec<Move>>, fewest: usize) -> Self {
        let verdict = format!("Every disc is settled. Moves: {}.", in_all(plan.len(), fewest));
        let caption = format!(
            "Every plan takes one row at each disc, and no row at disc 1 totals less than {fewest}. \
             `←` goes back, and `f` shows how the tables were filled."
        );
        let style = if plan.len() == fewest { RIGHT } else { WRONG };
        Self { verdict: Sentence::new(verdict, style), caption, lock: Arc::clone(lock), plan }
    }
}

fn in_all(total: usize, fewest: usize) -> String {
    match total - fewest {
        0 => format!("{total} in all, optimal"),
        extra => format!("{total} in all, {extra} more than optimal"),
    }
}

/// What the state is at this disc, and why it is all that matters.
fn about_state(lock: &Lock, disc: usize) -> String {
    let last = state_discs(lock, disc).end.min(lock.discs());
    if last == disc {
        return "A move turns one disc, so the past does not matter, and there is no state."
            .to_owned();
    }
    let discs = unbroken(Move::of(disc..last, 1).named_group());
    if disc == 0 {
        format!("Order is free, so settle discs from the left. The state is the need of {discs}.")
    } else {
        format!(
            "Earlier moves reach disc {last} at most, \
             so all they leave is the need of {discs}: the state."
        )
    }
}

fn paint_at_disc(pen: &mut Pen, mut area: Rect, model: &AtDisc) {
    area.keep_middle(124, 36);
    pen.say_below(&mut area, 2, &model.caption, PLAIN);
    let width = usize::from(area.width);
    let list_columns = if width > 120 { width / 2 } else { width.saturating_sub(map::COLUMNS) };
    let top = area.cut_top(match area.height {
        ..14 => 3,
        14..30 => 5,
        _ => 9,
    });
    paint_state(pen, top, list_columns.min((width / 2).saturating_sub(1)), model);

    pen.line(&mut area, [model.formula.as_str().set_style(RIGHT), model.meaning.as_str().into()]);
    area.skip_row_if_over(14);
    model.choices.paint(pen, area.cut_left(list_columns), model.chosen, |app, row, gesture| {
        app.with(|walk: &mut TableWalk, state| walk.gesture(state, row, gesture))
    });
    model.map.paint(pen, area, None);
}

/// The lock so far, with its state highlighted, and beside it the words about that state.
fn paint_state(pen: &mut Pen, mut area: Rect, board_columns: usize, model: &AtDisc) {
    let Choices { disc, now, made, .. } = &model.choices;
    let bars = [Bars { name: "taken", plan: made, ..Bars::default() }];
    let mut board = Board::of(now, &bars, *disc..state_discs(now, *disc).end.max(disc + 1));
    if area.height <= 5 {
        board.show.rows = Some(vec![RowKind::Disc, RowKind::Need]);
    }
    board.draw(pen, area.cut_left(board_columns));

    pen.text(&mut area, &model.about_state, PLAIN);
    if wrap(&model.legend, area.width).len() <= area.height.into() {
        pen.text(&mut area, &model.legend, FAINT);
    }
}

fn paint_settled(pen: &mut Pen, area: Rect, state: &State, model: &Settled) {
    let bars = [Bars { name: "taken", plan: &model.plan, ..Bars::default() }];
    let board = Board::of(&model.lock, &bars, 0..0);
    stage::paint(
        pen,
        area,
        state,
        std::slice::from_ref(&model.verdict),
        board,
        (&model.caption, 1),
    );
}

impl View for TableWalk {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        match self.model(state)? {
            Model::AtDisc(model) => paint_at_disc(pen, area, &model),
            Model::Settled(model) => paint_settled(pen, area, state, &model),
        }
        Ok(())
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        tables(state)?;
        Ok(state.lock().puzzle.discs())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lock::tests::{any_rules, distances};
    use crate::playground::tests::small;
    use crate::puzzle::generate::LockShape;
    use crate::puzzle::to_toml;
    use crate::seeded::{Dice, repeatable};

    fn by_brute_force(lock: &Lock) -> usize {
        let base = usize::from(lock.rules().base());
        let needs = (0..lock.discs()).rev().map(|disc| usize::from(lock.need(disc)));
        distances(lock.rules(), lock.discs())[needs.fold(0, |row, need| row * base + need)]
    }

    proptest! {
        #![proptest_config(repeatable(40))]

        #[test]
        fn any_walk_ends_in_a_plan_of_the_total_that_its_rows_promised(
            rules in any_rules(),
            discs in 1..=4_usize,
            seed: u64,
        ) {
            let lock = LockShape::Random.generate(discs, rules, seed).unwrap();
            let mut dice = Dice::new(seed);
            let mut playground = small();
            playground.paste(&to_toml(&[lock.clone().into()])).press("Esc b").finish_work();

            let mut promised = by_brute_force(&lock);
            let settled = loop {
                for _ in 0..dice.below(12) {
                    playground.press("Down");
                }
                let at = match playground.model(TableWalk::model).unwrap() {
                    Model::AtDisc(at) => at,
                    Model::Settled(settled) => break settled,
                };
                prop_assert_eq!(at.choices.made.len() + at.choices.total(0), promised);
                promised = at.choices.made.len() + at.choices.total(at.chosen);
                let in_words = format!("that is {promised} in all");
                prop_assert!(at.caption.contains(&in_words));
                playground.press("Right").finish_work();
            };
            prop_assert_eq!(settled.plan.len(), promised);
            prop_assert!(lock.after(&settled.plan).is_open());
        }
    }
}
