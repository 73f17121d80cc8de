//! Dijkstra's search as a picture: a column a disc, a row a cost, shaded by the states settled.

use std::ops::Range;

use ratatui::layout::Rect;

use super::pen::{Pen, run};
use crate::lock::dijkstra::Search;
use crate::playground::layout::{cut_bottom, cut_left, cut_top, window};
use crate::playground::state::State;
use crate::playground::theme::Role;
use crate::text::{count, grouped};

const SHADES: [char; 3] = ['░', '▒', '▓'];
const COST_WIDTH: usize = 13;
const TOTAL_WIDTH: usize = 9;

pub fn draw(pen: &mut Pen, state: &State, area: Rect) {
    let side = &state.lock;
    let search = match &side.answer.search {
        Some(Ok(search)) => search,
        Some(Err(error)) => {
            pen.paragraph(area, &format!("Refused: {error}."), Role::Wrong);
            return;
        }
        None => return,
    };
    let (step, last) = (
        side.replay.step(search.layers.len()),
        search.layers.len() - 1,
    );
    let picture = Picture {
        search,
        discs: side.answer.lock.discs(),
        frontier: step.min(last),
        is_done: step > last,
    };
    let (grid, words) = cut_bottom(area, 3 + usize::from(area.height >= 12));
    picture.draw(pen, grid);

    let settled = grouped(
        search.layers[..=picture.frontier]
            .iter()
            .map(|layer| layer.total())
            .sum(),
    );
    let news = if picture.is_done {
        run(
            format!(
                "Open at cost {last}, after settling {settled} states. * marks the winning path."
            ),
            Role::Right,
        )
    } else {
        let layer = &search.layers[picture.frontier];
        let farthest = layer.first_disc + layer.settled.len();
        run(
            format!(
                "The frontier, at cost {step}, has reached disc {farthest}; {settled} settled so far."
            ),
            Role::Active,
        )
    };
    let about = format!(
        "Each cell counts the states settled at that disc and cost; denser is more. A state is the first unsolved disc and the needs of {} from there. A move costs 1; passing a right disc is free.",
        count(side.rules.span().into(), "disc")
    );
    let rest = pen.paragraph(words, &news.0, news.1);
    pen.paragraph(rest, &about, Role::Plain);
}

struct Picture<'a> {
    search: &'a Search,
    discs: usize,
    /// The cost being settled.
    frontier: usize,
    is_done: bool,
}

impl Picture<'_> {
    fn draw(&self, pen: &mut Pen, area: Rect) {
        let (header, rows) = cut_top(area, 1);
        let room = usize::from(area.width).saturating_sub(COST_WIDTH + TOTAL_WIDTH);
        let pitch = (room / self.discs).clamp(1, 14);
        let layer = &self.search.layers[self.frontier];
        let discs = window(
            self.discs,
            room / pitch,
            layer.first_disc + layer.settled.len() / 2,
        );
        let layers = self.search.layers.len();
        let height = (usize::from(rows.height) / layers).clamp(1, 6);
        let costs = window(layers, usize::from(rows.height) / height, self.frontier);
        let most = self.search.layers[costs.clone()]
            .iter()
            .flat_map(|layer| layer.settled.iter().copied())
            .max()
            .unwrap_or(1);

        pen.line(
            header,
            0,
            [run(self.header(discs.clone(), pitch), Role::Faint)],
        );
        for (row, cost) in costs.enumerate() {
            let band = cut_top(cut_top(rows, row * height).1, height).0;
            let is_frontier = cost == self.frontier && !self.is_done;
            pen.line(
                band,
                0,
                [run(
                    format!("{}{cost:>5}", if is_frontier { '>' } else { ' ' }),
                    if is_frontier {
                        Role::Active
                    } else {
                        Role::Faint
                    },
                )],
            );
            if cost > self.frontier {
                continue;
            }
            let cells = cut_left(band, COST_WIDTH).1;
            for line in 0..height.saturating_sub(1).max(1) {
                pen.line(
                    cells,
                    line,
                    discs
                        .clone()
                        .flat_map(|disc| self.cell(cost, disc, pitch, most, line == 0)),
                );
            }
            let total = format!(
                "{:>1$}",
                grouped(self.search.layers[cost].total()),
                TOTAL_WIDTH - 1
            );
            pen.line(
                cut_left(cells, discs.len() * pitch).1,
                0,
                [run(total, Role::Plain)],
            );
        }
    }

    fn header(&self, discs: Range<usize>, pitch: usize) -> String {
        let mut text = format!("{:COST_WIDTH$}", "  cost  disc");
        for (place, disc) in discs.clone().enumerate() {
            let label = (disc + 1).to_string();
            let column = COST_WIDTH + place * pitch;
            let is_round = pitch > 2 || place == 0 || (disc + 1) % 10 == 0;
            if is_round
                && column + usize::from(place == 0) > text.len()
                && column + label.len() <= COST_WIDTH + discs.len() * pitch + 1
            {
                text = format!("{text:column$}{label}");
            }
        }
        format!(
            "{text:0$}{1:>2$}",
            COST_WIDTH + discs.len() * pitch,
            "states",
            TOTAL_WIDTH - 1
        )
    }

    /// A shade for the states of one disc and cost and, where there is room, their number.
    fn cell(
        &self,
        cost: usize,
        disc: usize,
        pitch: usize,
        most: usize,
        has_label: bool,
    ) -> Vec<(String, Role)> {
        let settled = self.search.layers[cost].at(disc);
        let is_on_path = self.is_done && self.path(cost).contains(&disc);
        let role = match () {
            () if is_on_path => Role::Right,
            () if cost == self.frontier && !self.is_done => Role::Active,
            () => Role::Faint,
        };
        let width = pitch - usize::from(pitch > 2);
        let number = if pitch >= 6 && settled > 0 {
            settled.to_string()
        } else {
            String::new()
        };
        let label: String = if has_label {
            is_on_path
                .then_some('*')
                .into_iter()
                .chain(number.chars())
                .collect()
        } else {
            String::new()
        };
        let shade = if settled == 0 {
            ' '
        } else {
            SHADES[(settled - 1) * SHADES.len() / most]
        };
        let filled = shade.to_string().repeat(width.saturating_sub(label.len()));
        let gap = " ".repeat(pitch - width);
        vec![
            run(
                label,
                if role == Role::Faint {
                    Role::Plain
                } else {
                    role
                },
            ),
            run(filled + &gap, role),
        ]
    }

    /// The discs that the winning path passes while it has made `cost` moves.
    fn path(&self, cost: usize) -> Range<usize> {
        let plan = &self.search.plan;
        let from = cost.checked_sub(1).map_or(0, |last| plan[last].first() - 1);
        from..plan.get(cost).map_or(self.discs, |next| next.first())
    }
}
