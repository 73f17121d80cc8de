//! The player lays the edges one by one against the box, and finds outward's rule.

use super::outward::{by_the_rule, in_sight, lane, to_scale};
use super::{laid, picture};
use crate::chain::Chain;
use crate::draw::Picture;
use crate::playground::app::prelude::*;
use crate::puzzle::Exercise;

pub static VIEW: ViewInfo = ViewInfo {
    name: "box",
    half: Kind::Chain,
    tab: Tab::Why,
    listing: Listing::Unlisted,
    keys: "",
    about: "lay the edges yourself, so that none can collide",
    help: "The shaded box holds every edge that is laid. The next edge will turn along the dashed lane, \
           and you are not told which way. Give each edge the least length that leaves that lane clear.",
    shared_commands: &[],
    new: || Box::new(Laying { replay: Replay::default(), length: 1 }),
};

const COMMANDS: &[ViewCommand<Laying>] = &[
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
}

struct Model {
    heading: String,
    caption: Sentence,
    picture: Picture,
}

impl Laying {
    /// The least length that is safe for the edge in hand.
    fn safe_length(&mut self, state: &State) -> Result<u32, Refusal> {
        let edge = self.replay_in(state)?.step();
        Ok(*by_the_rule(state)?.chain.lengths().get(edge).ok_or("Every edge is laid.")?)
    }

    fn has_edge_in_hand(&self, state: &State) -> Outcome {
        require(self.replay.place() < by_the_rule(state)?.chain.edges(), "Every edge is laid.")
    }

    fn stretch(&mut self, state: &mut State, by: i32) -> Outcome {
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
        self.length = 1;
        self.replay.step_by(1)?;
        if self.replay.is_over() {
            state.finish(Exercise::Box);
        }
        Ok(())
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let whole = by_the_rule(state)?;
        let edge = self.replay_in(state)?.step();
        let shaded = whole.bounds_of_first(edge);
        let size = format!("The box is {}x{} points.", shaded.width(), shaded.height());
        if self.replay.is_over() {
            let caption = Sentence::new("Every edge is laid, and none meets another.", RIGHT);
            return Ok(Model { heading: size, caption, picture: Picture::of(whole) });
        }

        let lengths = [&whole.chain.lengths()[..edge], &[self.length]].concat();
        let so_far = Chain::new(lengths, whole.chain.turns()[..edge].to_vec())
            .map_err(|error| error.to_string())?;
        let mut picture = to_scale(laid(state, so_far)?, &whole).selecting(Some(edge));
        picture.sight = picture.sight.union(in_sight(&whole, edge + 1));
        let heading = whole.heading(edge);
        let end = whole.points[edge].step(heading, self.length.into());
        let is_blocked = self.length < whole.chain.lengths()[edge];
        picture.shaded = Some(shaded);
        picture.lane = Some(lane(end, heading, picture.sight));
        picture.is_lane_blocked = is_blocked;

        let caption = match is_blocked {
            true => Sentence::new(
                "The lane meets the chain, so the next edge might too. `↑` goes farther.",
                WRONG,
            ),
            false => Sentence::new("The lane is clear. `Enter` lays this edge.", RIGHT),
        };
        let gap = whole.chain.lengths()[edge] - 1;
        let way = heading.name();
        let heading =
            format!("Edge {} heads {way}: gap {gap}, length {}. {size}", edge + 1, self.length);
        Ok(Model { heading, caption, picture })
    }
}

impl View for Laying {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = self.model(state)?;
        area.keep_middle(120, 40);
        let purpose = "Lay each edge so that the next is safe, whichever way it turns.";
        pen.say_centred(&mut area, &state.framing().instruction(purpose), PLAIN);
        pen.say_centred(&mut area, &model.heading, STRONG);
        if !state.framing().has_question {
            pen.say_centred(&mut area.cut_bottom(1), &model.caption.text, model.caption.style);
        }
        picture::show(pen, area, state, model.picture, None);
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
    }
}
