//! Where "the rest" comes from: the tables, filled from the right.

use ratatui::layout::Rect;

use super::map::{self, Map, cell_name, cell_value, needs_of, way_in_words};
use super::outline::AS_CODE;
use super::{plans, state_discs, table, tables};
use crate::lock::Lock;
use crate::lock::recurrence::ways;
use crate::lock::tables::Table;
use crate::playground::app::{
    App, Command, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::theme::PLAIN;
use crate::playground::widgets::{Cut, Outcome, require};
use crate::playground::work::ViewId;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::FILL,
    keys: "",
    about: "watch the tables being filled, from the right",
    help: "Each disc has a table with a cell for each state: the fewest moves from that disc on. \
           A cell reads only the next disc's table, \
           so filling them from the last disc back needs no guess.",
    shared_commands: &[&[AS_CODE], replay::COMMANDS],
    new: || Box::new(Filling::default()),
};

const COMMANDS: &[ViewCommand<Filling>] = &[
    Command::new("cell below", "Down Shift-Down", "explain the cell below")
        .footer("↑↓ cell")
        .acts(|view: &mut Filling, state| view.shift(state, Axis::Down, 1))
        .only_if(|view, state| {
            require(
                view.replay.place() > 0 && state.lock().rules.span() > 2,
                "This table has one row.",
            )
        }),
    Command::new("cell above", "Up Shift-Up", "explain the cell above")
        .acts(|view, state| view.shift(state, Axis::Down, -1)),
    Command::new("cell left", "Shift-Left", "explain the cell to the left")
        .acts(|view, state| view.shift(state, Axis::Across, -1)),
    Command::new("cell right", "Shift-Right", "explain the cell to the right")
        .acts(|view, state| view.shift(state, Axis::Across, 1)),
    Command::new("next slice", "]", "at span 4, show the next slice of the table")
        .acts(|view, state| view.shift(state, Axis::Slice, 1)),
    Command::new("slice before", "[", "at span 4, show the slice before")
        .acts(|view, state| view.shift(state, Axis::Slice, -1)),
    Command::new("walk", "f", "go back to walking the table")
        .footer("f walk")
        .acts(|_, state| state.desk.show(table::VIEW.id)),
];

/// Which need of a state, counted from its end.
#[derive(Clone, Copy)]
enum Axis {
    Across = 1,
    Down = 2,
    Slice = 3,
}

#[derive(Clone)]
struct Cell {
    disc: usize,
    needs: Vec<u8>,
}

#[derive(Default)]
struct Filling {
    /// A step is a table.
    replay: Replay,
    picked: Option<Cell>,
}

struct Model {
    heading: String,
    map: Map,
    /// `None` for the table past the last disc, which reads no other.
    source: Option<Source>,
}

/// Where the marked cell's number comes from.
struct Source {
    caption: String,
    map: Map,
}

impl Filling {
    /// The cell to explain in the table last filled: the picked one, or the one on the best plan.
    fn cell(&mut self, state: &State) -> Result<Cell, NoAnswer> {
        let lock = &state.lock().puzzle;
        // It is asked for before the tables are awaited, so that both are worked on together.
        let plans = plans(state);
        let disc = lock.discs() - self.replay_in(state)?.step();
        let best = &plans?.best;
        if let Some(picked) = self.picked.as_ref().filter(|picked| picked.disc == disc) {
            return Ok(picked.clone());
        }
        let made = &best[..best.partition_point(|step| step.discs().start < disc)];
        Ok(Cell { disc, needs: lock.after(made).needs(state_discs(lock, disc)) })
    }

    fn pick(&mut self, state: &State, needs: Vec<u8>) -> Outcome {
        self.picked = Some(Cell { needs, ..self.cell(state)? });
        Ok(())
    }

    fn shift(&mut self, state: &State, axis: Axis, by: isize) -> Outcome {
        let Cell { disc, mut needs } = self.cell(state)?;
        let nth = needs.len().checked_sub(axis as usize);
        let nth = nth.ok_or("This span's table has no cell that way.")?;
        let order = needs_of(&state.lock().puzzle, disc + nth);
        let here = order.iter().position(|&need| need == needs[nth]).unwrap_or(0);
        needs[nth] = order[(here + order.len()).saturating_add_signed(by) % order.len()];
        self.pick(state, needs)
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let lock = &state.lock().puzzle;
        let cell = self.cell(state)?;
        let tables = tables(state)?;
        let table = tables.of(cell.disc);
        let mut model = Model {
            heading: heading(lock, &cell, &table),
            map: Map::of(lock, cell.disc, &table, &cell.needs),
            source: None,
        };
        if cell.disc < lock.discs() {
            model.source = source(lock, &cell, &table, &tables.of(cell.disc + 1));
        }
        if let Some(source) = &mut model.source {
            model.map.share_scale(&mut source.map);
        }
        Ok(model)
    }
}

fn heading(lock: &Lock, Cell { disc, needs }: &Cell, table: &Table) -> String {
    if *disc == lock.discs() {
        format!(
            "A table holds the fewest moves from one disc on, for each state there. \
             Past the last disc there is nothing to do, so {}. `→` fills disc {disc}'s table from it.",
            cell_value(lock, *disc, needs, table)
        )
    } else if *disc == 0 {
        let start = lock.needs(state_discs(lock, 0));
        let answer = format!("{} = {}", cell_name(lock, 0, &start), table.best(&start));
        format!("All filled. The lock starts in one state, so the answer is {answer}.")
    } else {
        let this = disc + 1;
        let next = disc + 2;
        format!(
            "Each cell of best[{this}] tries every way to settle disc {this}, and reads best[{next}]."
        )
    }
}

fn source(
    lock: &Lock,
    &Cell { disc, ref needs }: &Cell,
    table: &Table,
    next: &Table,
) -> Option<Source> {
    let ways = ways(lock, disc, needs);
    let way = ways.iter().min_by_key(|way| (way.moves + next.best(&way.leaves), way.moves))?;
    let which = match ways.len() {
        1 => "Its only way".to_owned(),
        ways => format!("The cheapest of its {ways} ways"),
    };
    let value = cell_value(lock, disc, needs, table);
    Some(Source {
        caption: format!("{value}. {which}: {}.", way_in_words(lock, disc, way, next)),
        map: Map::of(lock, disc + 1, next, &way.leaves),
    })
}

fn paint(pen: &mut Pen, mut area: Rect, model: &Model) {
    let pick = |app: &mut App, needs| app.with(|view: &mut Filling, state| view.pick(state, needs));
    let is_vast = area.width >= 156 && area.height >= 38;
    if is_vast {
        area.keep_middle(156, 38)
    } else {
        area.keep_middle(114, 28)
    }
    pen.say(&mut area, &model.heading, PLAIN);
    let Some(source) = &model.source else {
        area.cut_top(1);
        return model.map.paint(pen, area, Some(pick));
    };
    pen.say_below(&mut area, 2, &source.caption, PLAIN);
    area.skip_row_if_over(13);
    let left = area.cut_left((usize::from(area.width) / 2).max(map::COLUMNS));
    model.map.paint(pen, left, Some(pick));
    source.map.paint(pen, area, None);
}

impl View for Filling {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        paint(pen, area, &self.model(state)?);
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
    use super::*;
    use crate::playground::tests::small;
    use crate::playground::widgets::unbroken;

    #[test]
    fn each_table_but_the_first_filled_says_where_its_cell_comes_from() {
        let mut playground = small();
        assert!(
            playground
                .paste("00 42")
                .press("Esc b f")
                .model(Filling::model)
                .unwrap()
                .source
                .is_none()
        );

        let last = playground.press("End").model(Filling::model).unwrap();
        assert!(last.heading.ends_with(&format!("{} = 2.", unbroken("best[1](+4, +2)"))));
        assert!(last.source.unwrap().caption.contains("The cheapest of its 10 ways"));
    }
}
