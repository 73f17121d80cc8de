//! Laying a chain by hand, with the arrows or the mouse, while its untangled twin keeps up.

use super::answer::finished;
use super::editing::retype;
use super::pair::{self, Titled, about_tangle};
use super::picture::{self, Placed};
use super::{in_words, typed, untangled};
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::{Chain, Turn};
use crate::draw::{Figure, Glyphs, Picture, Size, Squeezing, Viewport};
use crate::playground::app::prelude::*;
use crate::playground::app::typed::MAX_SIZE;
use crate::puzzle::Goal;

pub static VIEW: ViewInfo = ViewInfo {
    name: "draw",
    half: Kind::Chain,
    tab: Tab::Answer,
    keys: "d",
    about: "draw a chain with the arrows or the mouse",
    help: "The chain grows from its end, one step for each arrow, or as you drag. Going back shortens it. \
           Every chain starts at o with an edge to the right, and e4 marks edge 4. \
           The Edges input spells what you have drawn.",
    commands: &[COMMANDS, picture::COMMANDS],
    new: || Box::new(Pad::default()),
};

const COMMANDS: &[Command] = &[
    Command::new("draw right", "Right", "take the chain's end a step to the right")
        .footer("←↑↓→ draw")
        .runs(|app| lay(&mut app.state, &[(Heading::East, 1)])),
    Command::new("draw up", "Up", "take it a step up")
        .runs(|app| lay(&mut app.state, &[(Heading::North, 1)])),
    Command::new("draw left", "Left", "take it a step to the left")
        .runs(|app| lay(&mut app.state, &[(Heading::West, 1)])),
    Command::new("draw down", "Down", "take it a step down")
        .runs(|app| lay(&mut app.state, &[(Heading::South, 1)])),
    Command::new("clear", "c", "start a new chain")
        .footer("c clear")
        .runs(|app| clear(&mut app.state)),
    crate::playground::game::UNDO,
];

const HOW: &str = "The arrows, or a drag, draw on from the end. Going back rubs out; `c` clears.";
/// A small chain gets this much paper, so that its first strokes do not move the picture.
const PAPER: Bounds = Bounds { min: Point { x: -2, y: -2 }, max: Point { x: 4, y: 3 } };

#[derive(Default)]
struct Pad {
    drag: Option<Drag>,
}

/// How things stood when the button went down.
struct Drag {
    viewport: Viewport,
    /// Whether there was a second picture.
    is_paired: bool,
    end: Point,
}

/// A chain that is being drawn.
struct Sketch {
    lengths: Vec<u32>,
    turns: Vec<Turn>,
    /// That of the last edge.
    heading: Heading,
}

impl Sketch {
    fn of(chain: &Chain) -> Self {
        let heading = chain.headings().last().unwrap_or(Heading::East);
        Self { lengths: chain.lengths().to_vec(), turns: chain.turns().to_vec(), heading }
    }

    fn go(&mut self, heading: Heading, mut steps: u32) -> Outcome {
        let last = self.lengths.len() - 1;
        if heading == self.heading {
            self.lengths[last] = self.lengths[last].saturating_add(steps);
            return Ok(());
        }
        if heading == self.heading.opposite() {
            if steps < self.lengths[last] {
                self.lengths[last] -= steps;
                return Ok(());
            }
            let turn = self.turns.pop().ok_or("Every chain starts with an edge to the right.")?;
            steps -= self.lengths.remove(last);
            self.heading = self.heading.turned(turn.flipped());
        }
        if steps > 0 {
            require(
                self.lengths.len() < MAX_SIZE,
                format!("The playground holds {} edges.", grouped(MAX_SIZE)),
            )?;
            let is_left = self.heading.turned(Turn::Left) == heading;
            self.turns.push(if is_left { Turn::Left } else { Turn::Right });
            self.lengths.push(steps);
            self.heading = heading;
        }
        Ok(())
    }
}

fn lay(state: &mut State, strokes: &[(Heading, u32)]) -> Outcome {
    state.require_complete()?;
    let mut sketch = Sketch::of(&state.chain().puzzle);
    for &(heading, steps) in strokes {
        sketch.go(heading, steps)?;
    }
    replace(state, sketch.lengths, sketch.turns)
}

fn clear(state: &mut State) -> Outcome {
    replace(state, vec![1], Vec::new())?;
    state.say("Cleared to one step: every chain starts to the right.")
}

fn replace(state: &mut State, lengths: Vec<u32>, turns: Vec<Turn>) -> Outcome {
    let last = turns.len();
    retype(state, Chain::new(lengths, turns).map_err(|error| error.to_string())?, last);
    state.camera.is_close = true;
    state.camera.follow();
    Ok(())
}

/// The last edge's heading, and where it ends.
fn end_of(chain: &Chain) -> (Heading, Point) {
    (Sketch::of(chain).heading, chain.points()[chain.edges()])
}

impl Pad {
    fn gesture(
        &mut self,
        state: &mut State,
        placed: &Placed,
        is_paired: bool,
        gesture: Gesture,
    ) -> Outcome {
        let (heading, end) = end_of(&state.chain().puzzle);
        match (gesture, &self.drag) {
            (Gesture::Press { .. }, _) => {
                let mut viewport = placed.drawing.viewport.clone();
                // Strokes are drawn close up, and to scale.
                if viewport.glyphs == Glyphs::Braille || !viewport.is_to_scale() {
                    let whole = state.chain().puzzle.bounds();
                    viewport = Viewport::ascii(Size::new(2, 1), whole, end, viewport.size);
                }
                self.drag = Some(Drag { viewport, is_paired, end });
            }
            (Gesture::Drag { right, down }, Some(drag)) => {
                let mouse = drag.viewport.moved(drag.end, right, down);
                let stroke = |way: Heading| {
                    let ahead = (mouse.along(way) - end.along(way)) * way.sign();
                    let steps = u32::try_from(ahead.abs()).unwrap_or(u32::MAX);
                    (if ahead < 0 { way.opposite() } else { way }, steps)
                };
                // Along the last edge first, so that a slanting drag makes one corner.
                return lay(state, &[stroke(heading), stroke(heading.turned(Turn::Left))]);
            }
            (Gesture::Wheel { up: 1.. }, _) => return state.camera.zoom_in(),
            (Gesture::Wheel { .. }, _) => return state.camera.zoom_out(),
            _ => self.drag = None,
        }
        Ok(())
    }
}

struct Model {
    news: Sentence,
    drawn: Titled,
    /// The shape that the page asks for, or else the untangled chain.
    beside: Option<Titled>,
}

/// `columns` are those that a title may take.
fn model(state: &State, columns: u16) -> Result<Model, NoAnswer> {
    let untangled = untangled(state, state.chain().method).ok();
    let wanted = match &state.page().original.goal {
        Some(Goal::Draws(chain)) => Some(to_copy(chain)),
        _ => None,
    };

    let figure = typed(state)?;
    let newest = figure.tangle.contacts.iter().max_by_key(|contact| contact.edges[1]);
    let mut picture = Picture::of(Arc::clone(&figure)).numbered().naming(newest);
    picture.sight = picture.sight.union(PAPER);
    picture.focus = figure.points[figure.chain.edges()];
    picture.has_grid = true;
    if state.camera.is_close {
        picture.squeezing = Squeezing::Never;
    }
    Ok(Model {
        news: match newest {
            Some(contact) => Sentence::new(capitalised(&in_words(contact)) + ".", WRONG),
            None => Sentence::plain(about_last_edge(&figure)),
        },
        drawn: Titled { title: about_tangle(&figure.tangle, columns), picture },
        beside: wanted.or(untangled.map(|untangled| finished(state, &untangled))),
    })
}

fn to_copy(chain: &Chain) -> Titled {
    let mut picture = Picture::of(Arc::new(Figure::new(chain.clone())));
    picture.sight = picture.sight.union(PAPER);
    picture.has_grid = true;
    Titled { title: Sentence::new("to copy", ACTIVE), picture }
}

fn about_last_edge(figure: &Figure) -> String {
    let last = figure.chain.edges() - 1;
    let way = figure.heading(last).name();
    format!("Edge {} heads {way}, and is {} long.", last + 1, figure.chain.lengths()[last])
}

impl View for Pad {
    fn draw(&mut self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = model(state, area.width)?;
        pen.say_centred(&mut area, HOW, PLAIN);
        pen.say_centred(&mut area.cut_bottom(1), &model.news.text, model.news.style);
        let held = self.drag.as_ref();
        let beside = model.beside.and_then(|beside| {
            let columns = match held {
                Some(drag) => drag.is_paired.then_some(drag.viewport.size.columns as u16),
                None => pair::first_columns(area, [&model.drawn, &beside]),
            };
            // A shape to copy must show, however small.
            let is_needed = state.page().original.goal.is_some();
            Some((beside, columns.or(is_needed.then_some(area.width / 2))?))
        });
        let is_paired = beside.is_some();
        let held = held.map(|drag| &drag.viewport);
        if let Some(placed) = pair::paint(pen, area, state, model.drawn, beside, held) {
            pen.on(placed.area, move |app, gesture| {
                app.with(|pad: &mut Self, state| pad.gesture(state, &placed, is_paired, gesture))
            });
        }
        Ok(())
    }

    fn edits_its_puzzle(&self) -> bool {
        true
    }

    fn let_go(&mut self) {
        self.drag = None;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::playground::tests::small;
    use crate::seeded::repeatable;

    #[test]
    fn a_contact_is_named_as_it_happens_and_goes_when_it_is_rubbed_out() {
        let mut playground = small();
        let news = |_: &mut Pad, state: &State| model(state, 80).unwrap().news.text;
        playground.press("Shift-Tab d c Right Up Left Down");
        assert!(playground.model(news).starts_with("Edges 1 and 4 touch"));
        assert!(playground.press("Down").model(news).starts_with("Edges 1 and 4 cross"));
        assert_eq!(playground.press("Up Up").model(news), "Edge 3 heads west, and is 1 long.");
    }

    proptest! {
        #![proptest_config(repeatable(200))]

        #[test]
        fn a_sketch_is_the_walk_with_its_backward_steps_cancelled(
            strokes in prop::collection::vec((0..4_usize, 1..4_u32), 0..30),
        ) {
            let mut sketch = Sketch { lengths: vec![100], turns: Vec::new(), heading: Heading::East };
            let mut walk = vec![Heading::East; 100];
            for (way, steps) in strokes {
                let heading = Heading::ALL[way];
                sketch.go(heading, steps).unwrap();
                for _ in 0..steps {
                    if walk.pop_if(|last| last.opposite() == heading).is_none() {
                        walk.push(heading);
                    }
                }
            }
            let chain = Chain::new(sketch.lengths, sketch.turns).unwrap();
            let edges = chain.headings().zip(chain.lengths());
            let steps = edges.flat_map(|(heading, &length)| vec![heading; length as usize]);
            prop_assert_eq!(steps.collect::<Vec<_>>(), walk);
        }
    }
}
