//! The Draw view, where the user draws a chain with the arrow keys or the mouse. The untangled
//! version of the chain is shown beside the drawing, and is updated after every change.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::answer::{self, finished, verdict, with_cursor};
use super::pair::{self, TitledPicture};
use super::picture::{self, PlacedPicture};
use super::{in_words, mouse, typed, untangled};
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::{Chain, Turn};
use crate::draw::{
    GlyphSet, GrowthProgress, Picture, RenderedPicture, Size, SqueezePolicy, TracedChain, Viewport,
};
use crate::playground::app::edit::{self, Edit};
use crate::playground::app::{Command, NoAnswer, Painter, State, View, ViewCommand, ViewInfo};
use crate::playground::game;
use crate::playground::widgets::theme::{ACTIVE, PLAIN, WRONG};
use crate::playground::widgets::{
    CommandResult, MouseGesture, RefusalMessage, SplitRect, StyledText, require,
};
use crate::playground::work::{MAX_SIZE, Permission, PuzzleItem, TypedChain, ViewId};
use crate::text::{capitalised, with_commas};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::DRAW,
    keys: "d",
    about: "draw a chain with the arrows or the mouse",
    help: "Press an arrow key to extend the chain by one step, or drag with the mouse. Go back along the last edge to shorten it.\n\nThe chain starts at o, and a label such as e4 marks edge 4. The Edges input shows your drawing as text.",
    shared_commands: &[&[UNTANGLE, game::UNDO.keys("u")], picture::COMMANDS],
    new: |options| Box::new(DrawView { shape_to_copy: options.shape_to_copy }),
};

const COMMANDS: &[ViewCommand<DrawView>] = &[
    Command::new("draw right", "Right", "move the chain's end one step to the right")
        .footer("←↑↓→ draw")
        .runs_on_view(|_, state| extend(state, &[(Heading::East, 1)])),
    Command::new("draw up", "Up", "move the chain's end one step up")
        .runs_on_view(|_, state| extend(state, &[(Heading::North, 1)])),
    Command::new("draw left", "Left", "move the chain's end one step to the left")
        .runs_on_view(|_, state| extend(state, &[(Heading::West, 1)])),
    Command::new("draw down", "Down", "move the chain's end one step down")
        .runs_on_view(|_, state| extend(state, &[(Heading::South, 1)])),
    Command::new("erase", "Backspace", "erase the last step").runs_on_view(|_, state| {
        let &(heading, _) = DrawnChain::of(state).0.last().ok_or("Nothing is drawn yet.")?;
        extend(state, &[(heading.opposite(), 1)])
    }),
    Command::new("clear", "c", "start a new chain")
        .footer("c clear")
        .when(|state| require(!state.chain().is_blank(), "Nothing is drawn yet."))
        .runs_on_view(|_, state| DrawnChain::default().put_in(state)),
];

const UNTANGLE: Command = Command::new("untangle", "Enter Space", "watch the drawing untangle")
    .footer("Enter untangle")
    .needs(Permission::Open(answer::VIEW.id))
    .when(|state| require(!is_blank(state), "Draw something first."))
    .runs(|app| {
        app.state.workspace.show(answer::VIEW.id)?;
        app.focused().0.replay_mut().into_iter().for_each(|replay| replay.play_from(0));
        Ok(())
    });

const HOW: &str = "Press the arrows, or drag anywhere, to extend the chain.";
/// The smallest area of the grid that is shown. The spare room means that the first few steps of a
/// drawing do not move the picture.
const LEAST_GRID: Bounds = Bounds { min: Point { x: -3, y: -3 }, max: Point { x: 3, y: 3 } };

/// The view in which the user draws a chain.
struct DrawView {
    shape_to_copy: Option<Chain>,
}

/// A chain that is being drawn, stored as the heading and the length of each edge. Unlike a
/// [`Chain`], it may have no edges.
#[derive(Default)]
struct DrawnChain(Vec<(Heading, u32)>);

/// Returns whether nothing has been drawn: the chain's input is empty, or still holds the example.
fn is_blank(state: &State) -> bool {
    state.chain().is_blank() || state.chain().is_example
}

impl DrawnChain {
    fn of(state: &State) -> Self {
        let TypedChain { puzzle, facing, .. } = state.chain();
        if is_blank(state) {
            return Self::default();
        }
        let headings = puzzle.headings().map(|heading| heading.facing(*facing));
        Self(headings.zip(puzzle.lengths().iter().copied()).collect())
    }

    fn end(&self) -> Point {
        self.0.iter().fold(Point::ORIGIN, |end, &(way, length)| end.step(way, length.into()))
    }

    fn go(&mut self, heading: Heading, steps: u32) {
        match self.0.pop_if(|&mut (last, _)| last.is_horizontal() == heading.is_horizontal()) {
            Some((last, length)) if last == heading => {
                self.0.push((last, length.saturating_add(steps)))
            }
            Some((last, length)) if length > steps => self.0.push((last, length - steps)),
            Some((_, length)) if length < steps => self.0.push((heading, steps - length)),
            None if steps > 0 => self.0.push((heading, steps)),
            _ => {}
        }
    }

    fn chain(&self) -> Result<Chain, RefusalMessage> {
        require(
            self.0.len() <= MAX_SIZE,
            format!("The playground holds {} edges.", with_commas(MAX_SIZE)),
        )?;
        let turn = |pair: &[(Heading, u32)]| {
            if pair[0].0.turned(Turn::Left) == pair[1].0 { Turn::Left } else { Turn::Right }
        };
        let lengths = self.0.iter().map(|&(_, length)| length).collect();
        Chain::new(lengths, self.0.windows(2).map(turn).collect())
            .map_err(|error| error.to_string())
    }

    /// Replaces the typed chain with this drawing. The heading of the first edge is stored too, so
    /// that the picture does not rotate.
    fn put_in(&self, state: &mut State) -> CommandResult {
        let edit = match self.0.first() {
            Some(&(facing, _)) => Edit::ReplaceChain(self.chain()?, facing),
            None => Edit::Clear,
        };
        edit::apply(state, edit)?;
        state.camera.is_zoomed_in = true;
        state.camera.follow();
        Ok(())
    }
}

fn extend(state: &mut State, strokes: &[(Heading, u32)]) -> CommandResult {
    if !is_blank(state) {
        state.require_complete()?;
    }
    let mut drawn = DrawnChain::of(state);
    for &(heading, steps) in strokes {
        drawn.go(heading, steps);
    }
    drawn.put_in(state)
}

/// Handles a mouse gesture in the Draw view. A drag that starts on the empty grid or on the last
/// edge extends the chain. Any other gesture works as it does on the Answer tab.
///
/// `from` is the point at which the chain ended when the gesture began.
fn gesture(
    state: &mut State,
    figure: &TracedChain,
    drawing: &RenderedPicture,
    from: Point,
    gesture: MouseGesture,
) -> CommandResult {
    let last_edge = PuzzleItem::Length(figure.chain.edges() - 1);
    let draws = mouse::item_under(figure, drawing, gesture).is_none_or(|item| item == last_edge);
    let (MouseGesture::Drag { right, down, .. }, true) = (gesture, draws) else {
        return mouse::gesture(state, figure, drawing, gesture);
    };
    let mut viewport = drawing.viewport.clone();
    // Drawing needs a picture that is zoomed in and to scale, so switch to one if necessary.
    if viewport.glyphs == GlyphSet::Braille || !viewport.is_to_scale() {
        viewport = Viewport::ascii(Size::new(2, 1), figure.bounds, from, viewport.size);
    }
    state.workspace.show(VIEW.id)?;
    state.camera.drag_in(&viewport);

    let drawn = DrawnChain::of(state);
    let heading = drawn.0.last().map_or(Heading::East, |last| last.0);
    let end = drawn.end();
    let pointer = viewport.moved(from, right, down);
    let stroke = |way: Heading| {
        let ahead = (pointer.along(way) - end.along(way)) * way.sign();
        let steps = u32::try_from(ahead.abs()).unwrap_or(u32::MAX);
        (if ahead < 0 { way.opposite() } else { way }, steps)
    };
    // Move parallel to the last edge first and then at a right angle to it, so that a diagonal drag
    // adds only one corner.
    extend(state, &[stroke(heading), stroke(heading.turned(Turn::Left))])
}

/// Everything that the Draw view shows in one frame.
struct ViewModel {
    status_line: StyledText,
    drawn: TitledPicture,
    /// The picture to show beside the drawing. This is the shape that the user must copy if there
    /// is one, and otherwise the untangled chain.
    beside: Option<TitledPicture>,
}

fn model(state: &State, shape_to_copy: Option<&Chain>) -> Result<ViewModel, NoAnswer> {
    let untangled = untangled(state, state.chain().method).ok();
    let wanted = shape_to_copy.map(to_copy);

    if is_blank(state) {
        let mut picture =
            on_grid(Arc::new(TracedChain::new(DrawnChain(vec![(Heading::East, 1)]).chain()?)));
        picture.growth = Some(GrowthProgress { edges: 0, fraction: 0.0 });
        let drawn = TitledPicture { title: StyledText::default(), picture };
        let status_line = StyledText::plain("The first edge can go in any direction.");
        // An empty second picture reserves the space for the untangled chain, so that the grid does
        // not move when the first edge is drawn.
        let beside = TitledPicture {
            title: StyledText::default(),
            picture: Picture { has_grid: false, ..drawn.picture.clone() },
        };
        return Ok(ViewModel { status_line, drawn, beside: wanted.or(Some(beside)) });
    }
    let figure = typed(state)?;
    let newest = figure.tangle.contacts.iter().max_by_key(|contact| contact.edges[1]);
    let mut picture = on_grid(Arc::clone(&figure)).labelling_edges_of(newest);
    picture.focus = figure.points[figure.chain.edges()];
    picture = with_cursor(state, picture);
    if state.camera.is_zoomed_in {
        picture.squeezing = SqueezePolicy::Never;
    }
    Ok(ViewModel {
        status_line: match newest {
            Some(contact) => StyledText::new(capitalised(&in_words(contact)) + ".", WRONG),
            None => StyledText::plain(about_last_edge(&figure)),
        },
        drawn: TitledPicture { title: verdict(state, &figure.tangle), picture },
        beside: wanted.or(untangled.map(|untangled| finished(state, &untangled))),
    })
}

fn on_grid(figure: Arc<TracedChain>) -> Picture {
    Picture {
        required_area: figure.bounds.union(LEAST_GRID),
        has_grid: true,
        ..Picture::of(figure)
    }
}

fn to_copy(chain: &Chain) -> TitledPicture {
    let picture = on_grid(Arc::new(TracedChain::new(chain.clone())));
    TitledPicture { title: StyledText::new("to copy", ACTIVE), picture }
}

fn about_last_edge(figure: &TracedChain) -> String {
    let last = figure.chain.edges() - 1;
    let way = figure.heading(last).name();
    format!("Edge {} goes {way}, and is {} long.", last + 1, figure.chain.lengths()[last])
}

impl View for DrawView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = model(state, self.shape_to_copy.as_ref())?;
        painter.caption_centred(&mut area, HOW, PLAIN);
        painter.caption_centred(
            &mut area.cut_bottom(1),
            &model.status_line.text,
            model.status_line.style,
        );
        let beside = model.beside.and_then(|beside| {
            let pictures = [&model.drawn.picture, &beside.picture];
            // The user must always be able to see a shape to copy. If the two pictures do not fit
            // at a readable size, each is shrunk to half of the area.
            let half = Size::new(
                (area.width / 2).saturating_sub(1).into(),
                area.height.saturating_sub(2).into(),
            );
            let halves =
                self.shape_to_copy.is_some().then(|| pictures.map(|picture| picture.whole(half)));
            let viewports = pair::fit(area, state, pictures).or(halves)?;
            Some((beside, viewports))
        });
        let figure = Arc::clone(&model.drawn.picture.figure);
        if let Some(PlacedPicture { area, drawing }) =
            pair::paint(painter, area, state, model.drawn, beside)
        {
            let end =
                if is_blank(state) { Point::ORIGIN } else { figure.points[figure.chain.edges()] };
            painter.on_mouse(area, move |app, mouse| {
                gesture(&mut app.state, &figure, &drawing, end, mouse)
            });
        }
        Ok(())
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
        let status_line =
            |_: &DrawView, state: &State| model(state, None).unwrap().status_line.text;
        playground.press("Shift-Tab Esc d c Right Right Up Left Down");
        assert!(playground.model(status_line).starts_with("Edges 1 and 4 touch"));
        assert!(playground.press("Down").model(status_line).starts_with("Edges 1 and 4 cross"));
        assert_eq!(
            playground.press("Up Up").model(status_line),
            "Edge 3 goes west, and is 1 long."
        );
    }

    proptest! {
        #![proptest_config(repeatable(200))]

        #[test]
        fn a_sketch_is_the_walk_with_its_backward_steps_cancelled(
            strokes in prop::collection::vec((0..4_usize, 1..4_u32), 0..30),
        ) {
            let mut drawn = DrawnChain::default();
            let mut walk: Vec<Heading> = Vec::new();
            for (way, steps) in strokes {
                let heading = Heading::ALL[way];
                drawn.go(heading, steps);
                for _ in 0..steps {
                    if walk.pop_if(|last| last.opposite() == heading).is_none() {
                        walk.push(heading);
                    }
                }
            }
            prop_assume!(!walk.is_empty());
            let chain = drawn.chain().unwrap();
            let edges = chain.headings().map(|heading| heading.facing(walk[0])).zip(chain.lengths());
            let steps = edges.flat_map(|(heading, &length)| vec![heading; length as usize]);
            prop_assert_eq!(steps.collect::<Vec<_>>(), walk);
        }
    }
}
