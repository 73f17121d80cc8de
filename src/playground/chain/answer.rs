//! The chain's Answer tab: the typed chain, and a replay that untangles it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::editing::{caret_edge, put_caret, retype};
use super::pair::{self, Titled, about_tangle};
use super::{NEVER_MEETS, Untangled, in_words, picture, play, typed, untangled};
use crate::chain::layout::{Method, Observer};
use crate::draw::{Figure, Picture, Untangling};
use crate::playground::app::{
    App, Command, NoAnswer, Pen, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::lengths_row::LengthsRow;
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG, WON, WRONG};
use crate::playground::widgets::{Gesture, Outcome, Sentence, require};
use crate::playground::work::{Pane, ViewId};
use crate::puzzle::{ChainShown, Kind};
use crate::text::capitalised;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::CHAIN_ANSWER,
    keys: "",
    about: "see the chain untangled",
    help: "4L is an edge 4 long, then a left turn. The chain starts at o. \
           X is a crossing, * a touch and # an overlap; a chain with none is simple. \
           The replay gives each edge a new length in turn, by one of three layouts: \
           outward ends each edge past all before it, \
           compact seeks the least area, and repair the fewest changes.",
    shared_commands: &[
        replay::COMMANDS,
        replay::UP_AND_DOWN,
        picture::COMMANDS,
        &[play::TYPE_LENGTHS],
    ],
    new: || Box::new(Untangler::default()),
};

const COMMANDS: &[ViewCommand<Untangler>] = &[
    Command::new("layout", "o", "untangle it another way: outward, compact or repair")
        .when(|state| require(!state.brief().hides_answers, NoAnswer::Hidden))
        .acts(Untangler::next_layout),
    Command::new("next crossing", "x", "go to the next place where the typed chain meets itself")
        .acts(Untangler::next_contact),
    Command::new("keep", "", "make the untangled chain the typed one").acts(|_, state| keep(state)),
];

const SHORT_GOAL: &str = "Resize the edges so none collide.";
/// With so many rows, the view can spare two for how its layout works.
const TALL: u16 = 30;

#[derive(Default)]
struct Untangler {
    /// A step gives an edge its new length.
    replay: Replay,
    /// The index of the typed chain's contact that is being looked at.
    contact: Option<usize>,
    /// Those that the typed chain had, beside the untangled one. The replay starts from there.
    own_columns: Option<u16>,
    has_been_drawn: bool,
}

/// A search that is still running is finished first, as a job, so that later keys wait for it.
fn keep(state: &mut State) -> Outcome {
    state.require_complete()?;
    let method = state.chain().method;
    let typed = Arc::clone(&state.chain().puzzle);
    let found = match untangled(state, method) {
        Err(NoAnswer::Hidden) => return Err(NoAnswer::Hidden.into()),
        so_far => so_far.ok().filter(|untangled| untangled.is_final),
    };
    let finish = move || match found {
        Some(found) => found.figure.chain.clone(),
        None => method.solve(&typed, Observer::none()).chain().clone(),
    };
    state.start_job(
        move |_| Ok(finish()),
        |state, chain| {
            let facing = state.chain().facing;
            retype(state, chain, 0);
            state.chain_mut().facing = facing;
            state.say("The untangled chain is now the typed one. u undoes that.")
        },
    )
}

impl Untangler {
    fn next_layout(&mut self, state: &mut State) -> Outcome {
        let next = (state.chain().method as usize + 1) % Method::ALL.len();
        state.chain_mut().method = Method::ALL[next];
        self.replay = Replay::ended();
        self.contact = None;
        Ok(())
    }

    fn next_contact(&mut self, state: &mut State) -> Outcome {
        let contacts = &typed(state)?.tangle.contacts;
        require(!contacts.is_empty(), NEVER_MEETS)?;
        let next = self.contact.map_or(0, |at| at + 1) % contacts.len();
        put_caret(state, contacts[next].edges[1]);
        state.camera.is_close = true;
        state.camera.follow();
        self.contact = Some(next);
        self.replay.pause_at(0);
        Ok(())
    }
}

struct Model {
    /// About the contact being looked at, or a layout that was searched for, or else the goal.
    heading: Sentence,
    /// How the usual layout works.
    footnote: String,
    /// The user's chain, as far as the replay has got.
    own: Titled,
    /// Where it will end, while the replay has not begun.
    beside: Option<Titled>,
}

impl Untangler {
    /// `columns` are those that a title may take.
    fn model(&mut self, state: &State, columns: u16) -> Result<Model, NoAnswer> {
        let method = state.chain().method;
        // It is asked for before the typed chain is awaited, so that both are worked on together.
        let untangled = untangled(state, method);
        let typed = typed(state)?;
        let only = state.brief().show.drawing;
        let is_first_frame = !std::mem::replace(&mut self.has_been_drawn, true);
        if is_first_frame && only == Some(ChainShown::Untangled) && self.replay.is_at_start() {
            self.replay = Replay::ended();
        }
        let replay = self.replay_in(state).ok().copied().filter(|replay| !replay.is_at_start());
        if replay.is_some() {
            self.contact = None;
        }

        let (own, beside) = match (&untangled, replay) {
            (Ok(untangled), Some(replay)) => {
                (replayed(&typed, finished(state, untangled), &replay), None)
            }
            _ => {
                let beside = untangled.as_ref().ok().filter(|_| only.is_none());
                (self.as_typed(state, &typed, columns), beside.map(|it| finished(state, it)))
            }
        };
        let goal = state.brief().instruction(SHORT_GOAL);
        let (heading, footnote) = match untangled {
            Err(reason) => (Sentence::new(reason.to_string(), STRONG), String::new()),
            Ok(found) if method == Method::default() => {
                (Sentence::plain(goal), found.summary(method))
            }
            Ok(found) => {
                let style = if found.is_optimal() { RIGHT } else { PLAIN };
                (Sentence::new(found.summary(method), style), String::new())
            }
        };
        Ok(Model { heading: self.about_contact(&typed).unwrap_or(heading), footnote, own, beside })
    }

    fn about_contact(&self, typed: &Figure) -> Option<Sentence> {
        let contacts = &typed.tangle.contacts;
        let at = self.contact?;
        let text = format!("{} of {}: {}.", at + 1, contacts.len(), in_words(contacts.get(at)?));
        Some(Sentence::new(text, WRONG))
    }

    fn as_typed(&self, state: &State, typed: &Arc<Figure>, columns: u16) -> Titled {
        let is_editing = state.half() == Kind::Chain
            && state.brief().has_inputs
            && !state.inputs.field(Pane::Chain).selected;
        let mut picture =
            Picture::of(Arc::clone(typed)).selecting(is_editing.then(|| caret_edge(state)));
        // A lesson that shows it alone is likely to speak of its edges.
        if state.brief().show.drawing.is_some() {
            picture = picture.numbered();
        }
        if let Some(contact) = self.contact.and_then(|at| typed.tangle.contacts.get(at)) {
            picture.focus = contact.place.min;
            picture = picture.naming(Some(contact));
        }
        Titled { title: about_tangle(&typed.tangle, columns), picture }
    }
}

/// The chain with all of its new lengths.
pub(super) fn finished(state: &State, untangled: &Untangled) -> Titled {
    let mut picture = Picture::of(Arc::clone(&untangled.figure));
    if state.chain().method == Method::Repair {
        picture.changed_from = Some(Arc::clone(&state.chain().puzzle));
    }
    let was_simple = typed(state).is_ok_and(|typed| typed.tangle.is_simple());
    let title = if was_simple { "resized" } else { "untangled" };
    Titled { title: Sentence::new(title, RIGHT), picture }
}

/// The `typed` chain, on its way to the `finished` one.
pub fn replayed(typed: &Arc<Figure>, finished: Titled, replay: &Replay) -> Titled {
    let Titled { mut picture, title: done } = finished;
    let edges = typed.chain.edges();
    if replay.is_over() {
        // A gleam runs along it, from the start to the end.
        let reached = replay.finale().map_or(0.0, |passed| passed * 1.2);
        let edge_at = |share: f64| (share * edges as f64).ceil() as usize;
        picture.selected = edge_at(reached - 0.2)..edge_at(reached);
        let title = format!("✓ {}: it never meets itself", capitalised(&done.text));
        return Titled { title: Sentence::new(title, WON), picture };
    }

    let sliding = replay.beat();
    let newest = sliding.end.saturating_sub(1);
    let [from, to] = [typed, &picture.figure].map(|figure| figure.chain.lengths()[newest]);
    let title = match sliding.len() {
        2.. => format!("Edges {}-{} of {edges}", sliding.start + 1, sliding.end),
        _ if from == to => format!("Edge {} stays {to} long", newest + 1),
        _ if from < to => format!("Edge {} grows from {from} to {to}", newest + 1),
        _ => format!("Edge {} shrinks from {from} to {to}", newest + 1),
    };
    let into = std::mem::replace(&mut picture.figure, Arc::clone(typed));
    picture.sight = typed.bounds;
    if sliding.len() <= 1 {
        picture.selected = newest..newest + 1;
    }
    picture.untangling =
        Some(Untangling { into, sliding, share: replay.beat_motion(), opening_columns: u64::MAX });
    Titled { title: Sentence::new(title, STRONG), picture }
}

impl Untangler {
    fn paint(&mut self, pen: &mut Pen, mut area: Rect, state: &State, mut model: Model) {
        pen.band(&mut area, &model.heading.text, model.heading.style);
        if area.height >= TALL {
            pen.say_below_centred(&mut area, &model.footnote, FAINT);
        }
        if let Some(untangling) = &mut model.own.picture.untangling {
            untangling.opening_columns = self.own_columns.unwrap_or(area.width).into();
        }
        let beside = model.beside.and_then(|beside| {
            let columns = pair::first_columns(area, [&model.own, &beside])?;
            Some((beside, columns))
        });
        if self.replay.is_at_start() {
            self.own_columns = beside.as_ref().map(|&(_, columns)| columns);
        }
        let Some(placed) = pair::paint(pen, area, state, model.own, beside, None) else { return };

        // A click on an edge takes the input's caret there.
        pen.on(placed.area, move |App { state, .. }, gesture| {
            if let Gesture::Press { column, row } = gesture
                && let Some(edge) = placed.drawing.canvas.edge_near(column, row)
            {
                put_caret(state, edge);
            }
            state.camera.gesture(&placed.drawing.viewport, gesture)
        });
    }
}

impl View for Untangler {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = self.model(state, area.width)?;
        self.paint(pen, area, state, model);
        Ok(())
    }

    fn lengths(&mut self, state: &State) -> Option<LengthsRow> {
        let Titled { picture, .. } =
            finished(state, &*untangled(state, state.chain().method).ok()?);
        let replay =
            self.replay_in(state).ok().filter(|replay| !replay.is_at_start() && !replay.is_over());
        let reached = replay.map(|replay| replay.beat().end);
        Some(LengthsRow {
            label: "new lengths".to_owned(),
            figure: picture.figure,
            changed_from: picture.changed_from,
            selected: reached.map(|reached| reached - 1),
            unreached: reached.unwrap_or(usize::MAX),
        })
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        let is_typed_only = state.brief().show.drawing == Some(ChainShown::Typed);
        require(!is_typed_only, "This page shows only the typed chain.")?;
        Ok(untangled(state, state.chain().method)?.figure.chain.edges())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    fn model(view: &mut Untangler, state: &State) -> Model {
        view.model(state, 80).unwrap()
    }

    #[test]
    fn every_layout_is_replayed_from_the_typed_chain_to_its_own() {
        let mut playground = small();
        playground.paste("3L 2L 2L 3").press("Esc");
        for (last_step, lengths) in [
            ("Edge 4 shrinks from 3 to 2", [1, 1, 2, 2]),
            ("Edge 4 shrinks from 3 to 1", [1, 2, 1, 1]),
            ("Edge 4 shrinks from 3 to 1", [3, 2, 2, 1]),
        ] {
            let start = playground.finish_work().press("Home").model(model);
            assert_eq!(start.own.picture.figure.chain.lengths(), [3, 2, 2, 3]);
            playground.press("End Left Space").shows(last_step);
            let end = playground.press("End").model(model);
            assert_eq!(end.own.picture.figure.chain.lengths(), lengths);
            playground.press("o");
        }
    }

    #[test]
    fn with_the_answers_hidden_only_the_typed_chain_is_left() {
        let model = small().paste("3L 2L 2L 3").press("Esc End a").model(model);
        assert_eq!(model.own.title, Sentence::new("1 crossing", WRONG));
        assert!(model.beside.is_none() && model.footnote.is_empty());
        assert_eq!(model.heading.text, NoAnswer::Hidden.to_string());
    }
}
