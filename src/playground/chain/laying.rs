//! The player lays the edges one by one against the box, and finds outward's rule.
//! By hand, they also update the program's variables after each edge.

use ratatui::layout::Rect;

use super::outward::{by_the_rule, in_sight, lane, to_scale};
use super::variables::{self, Variables};
use super::{laid, picture};
use crate::chain::Chain;
use crate::draw::Picture;
use crate::playground::app::{Command, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo};
use crate::playground::random;
use crate::playground::widgets::theme::{PLAIN, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{Cut, Outcome, Refusal, Sentence, require};
use crate::playground::work::ViewId;
use crate::puzzle::Exercise;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::BOX,
    keys: "",
    about: "lay the edges yourself, so that none can meet another",
    help: "The shaded box holds every edge that is laid. The next edge will turn along the dashed lane, \
           and you are not told which way. Give each edge the least length that leaves that lane clear. \
           A gap is the room between the chain's tip and one side of the box.",
    shared_commands: &[],
    new: || Box::new(Laying { replay: Replay::default(), length: 1, update: None }),
};

const COMMANDS: &[ViewCommand<Laying>] = &[
    Command::new("next variable", "Down", "choose the variable below")
        .footer("↑↓ choose")
        .acts(|laying: &mut Laying, _| laying.choose(1))
        .only_if(Laying::is_updating),
    Command::new("variable before", "Up", "choose the variable above")
        .acts(|laying: &mut Laying, _| laying.choose(variables::ROWS - 1))
        .only_if(Laying::is_updating),
    Command::new("raise it", "Right", "add 1 to the chosen variable")
        .footer("←→ change")
        .acts(|laying: &mut Laying, _| laying.change(1))
        .only_if(Laying::is_updating),
    Command::new("lower it", "Left", "take 1 from it")
        .acts(|laying: &mut Laying, _| laying.change(-1))
        .only_if(Laying::is_updating),
    Command::new("check them", "Enter", "check the variables, and go on to the next edge")
        .footer("Enter check")
        .acts(Laying::check)
        .only_if(Laying::is_updating),
    Command::new("another chain", "Enter", "practise on another chain")
        .footer("Enter another")
        .when(|state| require(state.brief().is_practice, "Only practice has another."))
        .acts(|_, state| random::another(state))
        .only_if(|laying: &Laying, state| {
            require(laying.replay.place() >= state.chain().puzzle.edges(), "Lay every edge first.")
        }),
    Command::new("longer", "Up", "make this edge 1 longer")
        .footer("↑↓ length")
        .acts(|laying: &mut Laying, state| laying.stretch(state, 1))
        .only_if(Laying::has_edge_in_hand),
    Command::new("shorter", "Down", "make it 1 shorter")
        .acts(|laying, state| laying.stretch(state, -1)),
    Command::new("lay it", "Enter", "lay this edge, and go on to the next")
        .footer("Enter lay it")
        .acts(Laying::lay)
        .only_if(Laying::has_edge_in_hand),
];

struct Laying {
    /// A step is an edge that is laid.
    replay: Replay,
    /// That of the edge in hand.
    length: u32,
    /// By hand, an edge is not done until this is right.
    update: Option<Update>,
}

#[derive(Clone, Copy)]
struct Update {
    variables: Variables,
    row: usize,
}

struct Model {
    heading: String,
    caption: Sentence,
    picture: Picture,
    /// There are none once every edge is laid.
    variables: Option<Variables>,
}

impl Laying {
    /// The least length that is safe for the edge in hand.
    fn safe_length(&mut self, state: &State) -> Result<u32, Refusal> {
        let edge = self.replay_in(state)?.step();
        Ok(*by_the_rule(state)?.chain.lengths().get(edge).ok_or("Every edge is laid.")?)
    }

    fn has_edge_in_hand(&self, state: &State) -> Outcome {
        require(self.update.is_none(), "Update the variables first.")?;
        require(self.replay.place() < by_the_rule(state)?.chain.edges(), "Every edge is laid.")
    }

    fn is_updating(&self, _: &State) -> Outcome {
        require(self.update.is_some(), "↑ and ↓ change this edge's length, and Enter lays it.")
    }

    fn choose(&mut self, rows_down: usize) -> Outcome {
        self.update.iter_mut().for_each(|it| it.row = (it.row + rows_down) % variables::ROWS);
        Ok(())
    }

    fn change(&mut self, by: i64) -> Outcome {
        self.update.iter_mut().for_each(|it| it.variables.change(it.row, by));
        Ok(())
    }

    fn check(&mut self, state: &mut State) -> Outcome {
        let right = Variables::before(self.replay.step() + 1, &*by_the_rule(state)?);
        if let Some(update) = &mut self.update
            && let Some((row, advice)) = update.variables.first_mistake(right)
        {
            update.row = row;
            return Err(advice);
        }
        self.take_next_edge(state)
    }

    fn stretch(&mut self, state: &mut State, by: i32) -> Outcome {
        self.has_edge_in_hand(state)?;
        self.length = self.length.saturating_add_signed(by).clamp(1, self.safe_length(state)? + 1);
        Ok(())
    }

    fn lay(&mut self, state: &mut State) -> Outcome {
        let safe = self.safe_length(state)?;
        require(
            self.length >= safe,
            "Not safe yet: the lane meets the chain. ↑ makes this edge longer.",
        )?;
        require(self.length == safe, "Safe, but a shorter edge would be safe too. ↓ shortens it.")?;
        let (edge, whole) = (self.replay.step(), by_the_rule(state)?);
        if state.brief().is_by_hand && edge + 1 < whole.chain.edges() {
            self.update = Some(Update { variables: Variables::before(edge, &whole), row: 0 });
            return Ok(());
        }
        self.take_next_edge(state)
    }

    fn take_next_edge(&mut self, state: &mut State) -> Outcome {
        (self.length, self.update) = (1, None);
        self.replay.step_by(1)?;
        if self.replay.is_over() {
            state.desk.finish(Exercise::Box);
        }
        Ok(())
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let whole = by_the_rule(state)?;
        let edge = self.replay_in(state)?.step();
        if self.replay.is_over() {
            let caption = Sentence::new("Every edge is laid, and none meets another.", RIGHT);
            let picture = Picture::of(whole);
            return Ok(Model { heading: String::new(), caption, picture, variables: None });
        }

        let lengths = [&whole.chain.lengths()[..edge], &[self.length]].concat();
        let so_far = Chain::new(lengths, whole.chain.turns()[..edge].to_vec())
            .map_err(|error| error.to_string())?;
        let mut picture = to_scale(laid(state, so_far)?, &whole).selecting(Some(edge));
        picture.sight = picture.sight.union(in_sight(&whole, edge + 1));
        let heading = whole.heading(edge);
        let (number, way, length) = (edge + 1, heading.name(), self.length);
        if let Some(update) = self.update {
            let side = whole.chain.turns()[edge].name();
            picture.shaded = Some(whole.bounds_of_first(edge + 1));
            return Ok(Model {
                heading: format!("Edge {number} went {length} {way}. Then the chain turns {side}."),
                caption: Sentence::plain(
                    "The variables are out of date. Mend them, and press `Enter`.",
                ),
                picture,
                variables: Some(update.variables),
            });
        }

        let end = whole.points[edge].step(heading, length.into());
        let is_blocked = length < whole.chain.lengths()[edge];
        picture.shaded = Some(whole.bounds_of_first(edge));
        picture.lane = Some(lane(end, heading, picture.sight));
        picture.is_lane_blocked = is_blocked;

        let caption = match is_blocked {
            true => Sentence::new(
                "The lane meets the chain, so a next edge might too. `↑` goes farther.",
                WRONG,
            ),
            false => Sentence::new("The lane is clear. `Enter` lays this edge.", RIGHT),
        };
        let heading = format!("Edge {number} heads {way}, and is {length} long so far.");
        Ok(Model { heading, caption, picture, variables: Some(Variables::before(edge, &whole)) })
    }
}

impl View for Laying {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = self.model(state)?;
        area.keep_middle(120, 40);
        let purpose = match state.brief().is_by_hand {
            true => "Lay each edge so that the next is safe, and then update the variables.",
            false => "Lay each edge so that the next is safe, whichever way it turns.",
        };
        pen.say_centred(&mut area, &state.brief().instruction(purpose), PLAIN);
        pen.say_centred(&mut area, &model.heading, STRONG);
        if !state.brief().has_question() {
            pen.say_centred(&mut area.cut_bottom(1), &model.caption.text, model.caption.style);
        }
        let panel = area.cut_right(variables::COLUMNS);
        if let Some(variables) = model.variables {
            let marked = self.update.map_or(variables.row_ahead(), |update| update.row);
            variables.paint(pen, panel, marked, self.update.is_some());
        }
        picture::show(pen, area, state, model.picture);
        pen.on_wheel(area, |app, down| {
            app.with(|laying: &mut Self, state| laying.stretch(state, -down as i32))
        });
        Ok(())
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn can_seek(&self) -> bool {
        false
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(by_the_rule(state)?.chain.edges())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::playground::tests::small;
    use crate::puzzle::generate::ChainShape;
    use crate::seeded::repeatable;

    proptest! {
        #![proptest_config(repeatable(30))]

        #[test]
        fn a_lane_is_called_blocked_just_when_an_earlier_edge_lies_on_it(edges in 2..10_usize, seed: u64) {
            let mut playground = small();
            playground.paste(&ChainShape::Random.generate(edges, seed).unwrap().to_string()).open("chain box");
            loop {
                let Picture { figure, lane, is_lane_blocked, .. } = playground.model(Laying::model).unwrap().picture;
                let Some(lane) = lane else { break };
                let meets = (0..figure.chain.edges() - 1).any(|edge| figure.edge(edge).meets(lane));
                prop_assert_eq!(is_lane_blocked, meets);
                prop_assert!(figure.tangle.is_simple());
                playground.press(if meets { "Enter Up" } else { "Enter" });
            }
            playground.shows("Every edge is laid");
        }

        #[test]
        fn the_courses_program_keeps_the_variables_that_the_picture_has(edges in 2..40_usize, seed: u64) {
            let whole = crate::draw::Figure::new(crate::chain::outward(&ChainShape::Random.generate(edges, seed).unwrap()));
            let mut kept = Variables::before(0, &whole);
            for (edge, turn) in whole.chain.turns().iter().enumerate() {
                let (ahead, length) = (kept.row_ahead(), i64::from(whole.chain.lengths()[edge]));
                kept.change(ahead, 1 - length);
                kept.change((ahead + 2) % 4, length);
                prop_assert_eq!(kept.first_mistake(Variables::before(edge + 1, &whole)).unwrap().0, 4);
                kept.change(4, turn.sign());
                prop_assert_eq!(kept, Variables::before(edge + 1, &whole));
            }
        }
    }
}
