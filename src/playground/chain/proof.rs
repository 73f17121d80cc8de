//! Why outward never meets itself and never passes n, edge by edge.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Styled;

use super::outward::{by_the_rule, in_sight, lane, to_scale};
use super::{in_words, laid, picture, untangled};
use crate::chain::Chain;
use crate::chain::layout::{Method, outward};
use crate::draw::{Figure, Growth, Picture};
use crate::playground::app::{
    Command, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::axes::draw_axes;
use crate::playground::widgets::picture::draw_legend;
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{Cut, Outcome, Refusal, Sentence, require, unbroken};
use crate::playground::work::ViewId;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::PROOF,
    keys: "y",
    about: "see why outward never meets itself",
    help: "The shaded box holds every edge before the newest, and is measured in grid points. \
           The dashed lane lies just outside it, so nothing is there but the newest edge's end. \
           The next edge turns, so it runs along that lane. The typed lengths play no part.",
    shared_commands: &[replay::COMMANDS, picture::COMMANDS],
    new: || Box::new(Proof::default()),
};

const COMMANDS: &[ViewCommand<Proof>] = &[
    Command::new("stop short", "Down", "stop the newest edge short, and see what follows")
        .footer("↓ stop short")
        .acts(Proof::shorten)
        .only_if(|proof, state| proof.shortened(state).map(drop)),
    Command::new("go the whole way", "Up", "let the newest edge leave the box again")
        .acts(Proof::restore),
];

const RULE: &str = "Outward's rule: end each edge 1 past the box round all the edges before it.";
const AT_THE_START: &str = "The chain starts at o, and the box is that one point. `→` lays an edge, \
                            and shows the empty lane that keeps the next one from meeting anything.";
const WITHIN_N: &str = "Why within n: the box starts as 1x1 grid points, \
                        and gains one column or row an edge. \
                        So before edge k no side is over k, and k is enough to cross it and leave.";

#[derive(Default)]
struct Proof {
    /// A step lays an edge.
    replay: Replay,
    /// It lasts for as long as that edge is the newest.
    short: Option<Short>,
}

/// An edge that is held to less than the rule gives it.
#[derive(Clone, Copy)]
struct Short {
    edge: usize,
    length: u32,
}

struct Model {
    caption: Sentence,
    picture: Picture,
    /// How many edges have been laid.
    laid: usize,
    /// How the other layouts did, once the proof is over.
    other_layouts: Vec<String>,
}

impl Proof {
    fn shorten(&mut self, state: &mut State) -> Outcome {
        let short = self.shortened(state)?;
        self.replay.pause_at(short.edge + 1);
        self.short = Some(short);
        Ok(())
    }

    /// The newest edge, 1 shorter than it now is.
    fn shortened(&self, state: &State) -> Result<Short, Refusal> {
        let chain = &by_the_rule(state)?.chain;
        let edge = self
            .replay
            .clone()
            .lasting(chain.edges())
            .current()
            .ok_or("Lay an edge first, with →.")?;
        let is_last = "Nothing follows the last edge. ← goes back to an earlier one.";
        require(edge + 1 < chain.edges(), is_last)?;

        let short = self.short.filter(|short| short.edge == edge);
        let length = short.map_or(chain.lengths()[edge], |short| short.length);
        require(
            length > 1,
            format!("Edge {} is only 1 long. → goes on to a longer one.", edge + 1),
        )?;
        Ok(Short { edge, length: length - 1 })
    }

    fn restore(&mut self, _: &mut State) -> Outcome {
        require(self.short.is_some(), "No edge is stopped short. ↓ does that.")?;
        self.short = None;
        Ok(())
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let figure = by_the_rule(state)?;
        let replay = *self.replay_in(state)?;
        let newest = replay.current();
        self.short = self.short.filter(|short| Some(short.edge) == newest);

        let mut picture = to_scale(Arc::clone(&figure), &figure).numbered();
        picture.growth = Some(Growth { edges: replay.step(), fraction: replay.motion() });
        let mut caption = about_step(&figure, newest);
        if let Some(short) = self.short {
            picture = to_scale(stopped_short(state, &figure, short)?, &figure).numbered();
            caption = about_short(&picture.figure, short.edge);
        }
        self.mark_box_and_lane(&mut picture, &figure);

        let others = [Method::Compact, Method::Repair].into_iter().filter(|_| replay.is_over());
        let summary = |method| match untangled(state, method) {
            Ok(untangled) => untangled.summary(method),
            Err(reason) => reason.to_string(),
        };
        let laid = newest.map_or(0, |edge| edge + 1);
        Ok(Model { caption, picture, laid, other_layouts: others.map(summary).collect() })
    }

    fn mark_box_and_lane(&self, picture: &mut Picture, figure: &Figure) {
        picture.sight = in_sight(figure, self.replay.step());
        let Some(edge) = self.replay.current() else { return };

        let end = figure.points[edge + 1];
        picture.focus = end;
        let contact = picture.figure.tangle.contacts.first();
        picture.named = contact.map_or(vec![edge], |contact| contact.edges.into());
        picture.shaded = Some(figure.bounds_of_first(edge));
        if self.short.is_none() {
            picture.lane = Some(lane(end, figure.heading(edge), picture.sight));
        }
    }
}

/// The chain up to the short edge, and then one more edge by the rule.
fn stopped_short(
    state: &State,
    figure: &Figure,
    Short { edge, length }: Short,
) -> Result<Arc<Figure>, NoAnswer> {
    let end = figure.points[edge].step(figure.heading(edge), length.into());
    let next = outward::to_pass(figure.bounds_of_first(edge), end, figure.heading(edge + 1));
    let lengths = [&figure.chain.lengths()[..edge], &[length, next]].concat();
    let turns = figure.chain.turns()[..=edge].to_vec();
    let traced = laid(state, Chain::new(lengths, turns).map_err(|error| error.to_string())?)?;
    // A stale answer would be about another edge.
    if traced.chain.edges() == edge + 2 { Ok(traced) } else { Err(NoAnswer::Pending) }
}

/// The line across the end of `edge`, as `x = 3`.
fn line_at(figure: &Figure, edge: usize) -> String {
    let heading = figure.heading(edge);
    let axis = if heading.is_horizontal() { 'x' } else { 'y' };
    unbroken(format!("{axis} = {}", figure.points[edge + 1].along(heading)))
}

fn about_step(figure: &Figure, newest: Option<usize>) -> Sentence {
    let Some(edge) = newest else {
        return Sentence::plain(AT_THE_START);
    };
    let edges = figure.chain.edges();
    if edge + 1 == edges {
        let longest = figure.chain.lengths().iter().max().unwrap_or(&1);
        let text = format!(
            "Each edge ran in an empty lane, so the chain is simple. \
             Edge k is at most k long, so none passes n = {edges}: the longest is {longest}."
        );
        return Sentence::new(text, RIGHT);
    }
    let line = line_at(figure, edge);
    Sentence::plain(format!(
        "Edge {} heads {} and stops at {line}, 1 past the box. \
         So the lane {line} is empty, and edge {} runs along it, whichever way it turns.",
        edge + 1,
        figure.heading(edge).name(),
        edge + 2
    ))
}

fn about_short(figure: &Figure, edge: usize) -> Sentence {
    let line = line_at(figure, edge);
    let start =
        format!("Edge {} stops short, at {line}, a line that runs through the box.", edge + 1);
    if let Some(contact) = figure.tangle.contacts.first() {
        let contact = in_words(contact);
        let text = format!("{start} The next edge follows it, and {contact}. `↑` mends it.");
        return Sentence::new(text, WRONG);
    }
    Sentence::plain(format!(
        "{start} Edge {} meets nothing this time, but only its turn saved it: \
         no lane is sure to be free.",
        edge + 2
    ))
}

fn paint(pen: &mut Pen, mut area: Rect, state: &State, model: Model) {
    area.keep_middle(150, 40);
    pen.text(&mut area, RULE, STRONG);
    pen.say_below(&mut area, 2, &model.caption.text, model.caption.style);

    let mut right = area.cut_right((usize::from(area.width) / 3).max(37));
    right.cut_left(1);
    pen.text(&mut right, WITHIN_N, PLAIN);
    for summary in model.other_layouts.iter().rev() {
        pen.say_below(&mut right, 2, summary, FAINT);
    }
    if !model.other_layouts.is_empty() {
        pen.say_below(&mut right, 1, "The Answer tab has two more layouts:", PLAIN);
    }
    right.skip_row_if_over(8);
    paint_ledger(pen, right, &model.picture.figure, model.laid);

    let legend = area.cut_bottom(1);
    let below = area.cut_bottom(1);
    let beside = area.cut_left(model.picture.sight.height().to_string().len() + 2);
    if let Some(placed) = picture::show_bare(pen, area, state, model.picture) {
        draw_axes(pen, &placed.drawing.viewport, below, beside);
        draw_legend(pen, legend, &[&placed.drawing]);
    }
}

/// How the box has grown with each of the latest edges.
fn paint_ledger(pen: &mut Pen, mut area: Rect, figure: &Figure, laid: usize) {
    let columns = |edge: &str, way: &str, length: &str, size: &str| {
        format!("{edge:>6} {way:<5} {length:>6}  {size}")
    };
    pen.line(&mut area, [columns("edge", "heads", "length", "box after").set_style(FAINT)]);
    let first = laid.saturating_sub(area.height.into());
    let mut bounds = figure.bounds_of_first(first);
    for edge in first..laid {
        bounds = bounds.including(figure.points[edge + 1]);
        let length = figure.chain.lengths()[edge].to_string();
        let size = format!("{}x{}", bounds.width(), bounds.height());
        let row = columns(&(edge + 1).to_string(), figure.heading(edge).name(), &length, &size);
        let place =
            pen.line(&mut area, [row.set_style(if edge + 1 == laid { STRONG } else { PLAIN })]);
        pen.on_click(place, move |app| app.replay()?.go_to(edge + 1));
    }
}

impl View for Proof {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        paint(pen, area, state, self.model(state)?);
        Ok(())
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(by_the_rule(state)?.chain.edges())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chain::geometry::Point;
    use crate::playground::tests::small;
    use crate::puzzle::generate::ChainShape;
    use crate::seeded::repeatable;

    proptest! {
        #![proptest_config(repeatable(40))]

        #[test]
        fn the_lane_misses_the_box_and_holds_the_next_edge(edges in 2..14_usize, seed: u64) {
            let chain = ChainShape::Random.generate(edges, seed).unwrap();
            let mut playground = small();
            playground.paste(&chain.to_string()).press("Esc y");
            for laid in 1..edges {
                let model = playground.press("Right").model(Proof::model).unwrap();
                let Picture { figure, lane, .. } = model.picture;
                let lane = lane.unwrap();
                let is_in_lane = |&point: &Point| lane.including(point) == lane;
                prop_assert_eq!(model.laid, laid);
                prop_assert!(!figure.points[..laid].iter().any(is_in_lane));
                prop_assert!(figure.points[laid..=laid + 1].iter().all(is_in_lane));
            }
        }
    }
}
