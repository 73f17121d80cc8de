//! The chain's Answer tab, which shows the typed chain and a replay that untangles it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::pair::{self, TitledPicture, about_tangle};
use super::picture::{self, PlacedPicture};
use super::{
    NEVER_MEETS, UntangledChain, WhichLengths, in_words, mouse, play, trace, typed, untangled,
};
use crate::chain::crossings::ContactList;
use crate::chain::layout::{LayoutMethod, Observer};
use crate::draw::{Picture, TracedChain, UntangleAnimation, Viewport};
use crate::playground::app::edit::{self, Edit};
use crate::playground::app::{
    Command, NoAnswer, Painter, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::overlays::Pager;
use crate::playground::widgets::lengths_row::LengthsRow;
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG, WON, WRONG};
use crate::playground::widgets::{CommandResult, MouseGesture, SplitRect, StyledText, require};
use crate::playground::work::ViewOptions;
use crate::playground::work::{PuzzleItem, ViewId};
use crate::puzzle::{PuzzleKind, ShownChainPicture};
use crate::text::{capitalised, joined};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::CHAIN_ANSWER,
    keys: "",
    about: "see the chain untangled",
    help: "4L means an edge of length 4, and then a left turn. The chain starts at o. X marks a crossing, * a touch and # an overlap. Click an edge or a corner, and then type or scroll to change it. Drag along an edge to stretch it.\n\nThe replay gives each edge a new length. Press o to change the layout: outward ends each edge beyond all earlier ones, compact looks for the smallest area, and repair changes the fewest edges.",
    shared_commands: &[
        replay::COMMANDS,
        replay::UP_AND_DOWN,
        picture::COMMANDS,
        &[play::TYPE_LENGTHS],
    ],
    new: |options| {
        let starts_untangled = options.only_drawing == Some(ShownChainPicture::Untangled);
        let replay = if starts_untangled { Replay::ended() } else { Replay::default() };
        Box::new(ChainAnswerView { options, replay, ..Default::default() })
    },
};

const COMMANDS: &[ViewCommand<ChainAnswerView>] = &[
    Command::new("layout", "o", "switch to the next layout: outward, compact or repair")
        .when(|state| {
            require(
                untangled(state, state.chain().method).err() != Some(NoAnswer::Hidden),
                NoAnswer::Hidden,
            )
        })
        .runs_on_view(ChainAnswerView::next_layout),
    Command::new("next crossing", "x", "go to the next place where the typed chain meets itself")
        .runs_on_view(ChainAnswerView::next_contact),
    Command::new("keep", "", "replace your chain with the untangled one")
        .runs_on_view(|_, state| keep(state)),
];

const INSTRUCTION: &str = "Resize it so it never meets itself.";
/// The height, in rows, from which the view has room for a footnote that explains the layout.
const TALL: u16 = 30;
/// The fraction of the chain that is covered by the highlight which runs along it after a replay.
const HIGHLIGHTED_SHARE: f64 = 0.2;

/// The view that shows the typed chain and replays its untangling.
#[derive(Default)]
struct ChainAnswerView {
    options: ViewOptions,
    /// The position in the replay. Each step gives one edge its new length.
    replay: Replay,
    /// The index of the selected contact, if any. A contact is a place where the typed chain meets
    /// itself.
    contact: Option<usize>,
    /// The viewport in which the typed chain was last drawn. The replay's animation starts from
    /// this viewport.
    opening: Option<Viewport>,
    /// True if the replay was at its start before the current event.
    was_at_start: bool,
}

/// Replaces the typed chain with the untangled chain. If the search has not finished, a background
/// job runs a search to its end first. Keys that the user presses meanwhile wait for that job.
fn keep(state: &mut State) -> CommandResult {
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
            edit::apply(state, Edit::ReplaceChain(chain, state.chain().facing))?;
            state.show_message("The untangled chain has replaced yours. Press u to undo that.")
        },
    )
}

pub fn open_as_text(state: &mut State) -> CommandResult {
    let found = untangled(state, state.chain().method)?;
    state.start_job(
        move |_| Ok(Pager::new("The new lengths", joined(found.figure.chain.lengths(), " "))),
        State::open_pager,
    )
}

/// Returns the title of the typed chain's picture, such as `2 crossings`. Just after a change, the
/// title also gives the earlier count, as in `2 → 0 crossings`.
pub(super) fn verdict(state: &State, tangle: &ContactList) -> StyledText {
    let mut verdict = about_tangle(tangle);
    let before = state.before_change(PuzzleKind::Chain);
    let before = before.and_then(|before| {
        trace(state, WhichLengths::Earlier, Arc::clone(&before.chain.puzzle)).ok()
    });
    if let Some(before) = before
        && !before.tangle.capped
        && !tangle.capped
    {
        verdict.text = format!("{} → {}", before.tangle.contacts.len(), verdict.text);
    }
    verdict
}

impl ChainAnswerView {
    fn next_layout(&mut self, state: &mut State) -> CommandResult {
        let next = (state.chain().method as usize + 1) % LayoutMethod::ALL.len();
        state.chain_mut().method = LayoutMethod::ALL[next];
        self.replay = Replay::ended();
        self.contact = None;
        Ok(())
    }

    fn next_contact(&mut self, state: &mut State) -> CommandResult {
        let contacts = &typed(state)?.tangle.contacts;
        require(!contacts.is_empty(), NEVER_MEETS)?;
        let next = self.contact.map_or(0, |at| at + 1) % contacts.len();
        edit::select(state, PuzzleItem::Length(contacts[next].edges[1]));
        state.camera.release();
        state.camera.is_zoomed_in = true;
        self.contact = Some(next);
        self.replay.pause_at(0);
        Ok(())
    }
}

/// Everything that the chain's Answer view shows in one frame.
struct ViewModel {
    /// The line above the picture. This describes the selected contact if there is one. Otherwise
    /// it gives the reason why there is no answer, the score of the Compact or Repair layout, or
    /// the instruction.
    heading: StyledText,
    /// A sentence that explains how the default layout works. This is empty for the other layouts.
    footnote: String,
    /// The picture of the user's chain at the current position in the replay.
    own: TitledPicture,
    /// The picture of the untangled chain, which is shown beside the user's chain until the replay
    /// starts.
    beside: Option<TitledPicture>,
}

impl ChainAnswerView {
    fn model(&self, state: &State) -> Result<ViewModel, NoAnswer> {
        let method = state.chain().method;
        // Start this query before `typed(state)?` can return early, so that both queries run at the
        // same time.
        let untangled = untangled(state, method);
        let typed = typed(state)?;
        let only = self.options.only_drawing;
        let replay = self.replay_in(state).ok().filter(|replay| !replay.is_at_start());
        let (own, beside) = match (&untangled, replay) {
            (Ok(untangled), Some(replay)) => {
                (replayed(&typed, finished(state, untangled), &replay, self.opening.clone()), None)
            }
            _ => {
                let beside = if only.is_none() { untangled.as_ref().ok() } else { None };
                (self.as_typed(state, &typed), beside.map(|it| finished(state, it)))
            }
        };
        let (heading, footnote) = match untangled {
            Err(reason) => (StyledText::new(reason.to_string(), STRONG), String::new()),
            Ok(found) if method == LayoutMethod::default() => {
                (StyledText::plain(self.options.instruction(INSTRUCTION)), found.summary(method))
            }
            Ok(found) => {
                let style = if found.is_optimal() { RIGHT } else { PLAIN };
                (StyledText::new(found.summary(method), style), String::new())
            }
        };
        Ok(ViewModel {
            heading: self.about_contact(&typed).unwrap_or(heading),
            footnote,
            own,
            beside,
        })
    }

    fn about_contact(&self, typed: &TracedChain) -> Option<StyledText> {
        let contacts = &typed.tangle.contacts;
        let at = self.contact?;
        let text = format!("{} of {}: {}.", at + 1, contacts.len(), in_words(contacts.get(at)?));
        Some(StyledText::new(text, WRONG))
    }

    fn as_typed(&self, state: &State, typed: &Arc<TracedChain>) -> TitledPicture {
        let mut picture = with_cursor(state, Picture::of(Arc::clone(typed)));
        // When only one picture is shown, there is room to label the edges with their
        // numbers.
        if self.options.only_drawing.is_some() {
            picture = picture.numbered();
        }
        if let Some(contact) = self.contact.and_then(|at| typed.tangle.contacts.get(at)) {
            picture.focus = contact.place.min;
            picture = picture.labelling_edges_of(Some(contact));
        }
        TitledPicture { title: verdict(state, &typed.tangle), picture }
    }
}

/// Returns the picture of the typed chain with the highlighted edge or corner marked. If the input
/// ends with a turn that has no edge after it yet, the picture shows that turn too.
pub(super) fn with_cursor(state: &State, picture: Picture) -> Picture {
    let item = edit::highlighted(state, PuzzleKind::Chain);
    let mut picture = picture
        .with_trailing_turn(state.chain().trailing_turn)
        .selecting(item.map(PuzzleItem::index));
    if let Some(PuzzleItem::Turn(edge)) = item {
        (picture.selected, picture.corner) = (0..0, Some(edge));
    }
    picture
}

/// Returns the picture of the untangled chain, in which every edge has its new length.
pub(super) fn finished(state: &State, untangled: &UntangledChain) -> TitledPicture {
    let mut picture = Picture::of(Arc::clone(&untangled.figure));
    if state.chain().method == LayoutMethod::Repair {
        picture.changed_from = Some(Arc::clone(&state.chain().puzzle));
    }
    let was_simple = typed(state).is_ok_and(|typed| typed.tangle.is_simple());
    let title = match was_simple {
        _ if untangled.changed.is_empty() => "unchanged",
        true => "resized",
        false => "untangled",
    };
    TitledPicture { title: StyledText::new(title, RIGHT), picture }
}

/// Returns the picture for the current position in `replay`, which changes the `typed` chain into
/// the `finished` chain. `opening` is the viewport from which the animation starts.
pub fn replayed(
    typed: &Arc<TracedChain>,
    finished: TitledPicture,
    replay: &Replay,
    opening: Option<Viewport>,
) -> TitledPicture {
    let TitledPicture { mut picture, title: done } = finished;
    let edges = typed.chain.edges();
    if replay.is_over() {
        // During the pause after the last step, a highlight moves along the chain from its start to
        // its end.
        let reached = replay.end_pause().map_or(0.0, |passed| passed * (1.0 + HIGHLIGHTED_SHARE));
        let edge_at = |share: f64| (share * edges as f64).ceil() as usize;
        picture.selected = edge_at(reached - HIGHLIGHTED_SHARE)..edge_at(reached);
        let title = format!("✓ {}: it never meets itself", capitalised(&done.text));
        return TitledPicture { title: StyledText::new(title, WON), picture };
    }

    let sliding = replay.batch();
    let newest = sliding.end.saturating_sub(1);
    let [from, to] = [typed, &picture.figure].map(|figure| figure.chain.lengths()[newest]);
    let title = match sliding.len() {
        2.. => format!("Edges {}-{} of {edges}", sliding.start + 1, sliding.end),
        _ if from == to => format!("Edge {} stays {to} long", newest + 1),
        _ if from < to => format!("Edge {} grows from {from} to {to}", newest + 1),
        _ => format!("Edge {} shrinks from {from} to {to}", newest + 1),
    };
    let into = std::mem::replace(&mut picture.figure, Arc::clone(typed));
    picture.required_area = typed.bounds;
    if sliding.len() <= 1 {
        picture.selected = newest..newest + 1;
    }
    picture.untangling =
        Some(UntangleAnimation { into, sliding, share: replay.batch_motion(), opening });
    TitledPicture { title: StyledText::new(title, STRONG), picture }
}

impl ChainAnswerView {
    fn paint(&self, painter: &mut Painter, mut area: Rect, state: &State, mut model: ViewModel) {
        painter.caption_centred(&mut area, &model.heading.text, model.heading.style);
        if area.height >= TALL {
            painter.caption_below_centred(&mut area, &model.footnote, FAINT);
        }
        // If there is no answer to replay, the picture shows the typed chain, so the replay does
        // not count as over.
        let is_over = self.replay_in(state).is_ok_and(|replay| replay.is_over());
        let is_at_start = model.own.picture.untangling.is_none() && !is_over;
        let answer = model.beside.as_ref().map(|beside| beside.title.text.clone());
        let has_answer = answer.is_some();
        let beside = model.beside.and_then(|beside| {
            let viewports = pair::fit(area, state, [&model.own.picture, &beside.picture])?;
            Some((beside, viewports))
        });
        let columns =
            beside.as_ref().map_or(area.width.into(), |(_, [own, _])| own.size.columns as usize);
        if has_answer && model.own.title.text.chars().count() + "yours: ".len() <= columns {
            model.own.title.text.insert_str(0, "yours: ");
        }
        if let Some(answer) = answer
            && beside.is_none()
        {
            let key = if state.focus().is_input() { "Enter" } else { "End" };
            let advice = format!("Press `{key}` to see it {answer}.");
            let advice = if state.chain().error.is_some() {
                "Finish it to see the answer."
            } else {
                &advice
            };
            painter.caption_below_centred(&mut area, advice, PLAIN);
        } else if is_over && self.options.only_drawing.is_none() {
            let has_the_keys = state.half() == PuzzleKind::Chain && !state.focus().is_input();
            let how = if has_the_keys { "Press `Home`" } else { "Click it" };
            painter.caption_below_centred(
                &mut area,
                &format!("{how} to see your chain again."),
                PLAIN,
            );
        } else if untangled(state, state.chain().method).err() == Some(NoAnswer::Pending) {
            // Reserve the bottom row while the answer is being worked out, so that the picture does
            // not change size when the answer arrives.
            area.cut_bottom(1);
        }

        let figure = Arc::clone(&model.own.picture.figure);
        let Some(PlacedPicture { area, drawing }) =
            pair::paint(painter, area, state, model.own, beside)
        else {
            return;
        };
        painter.on_mouse(area, move |app, gesture| {
            let state = &mut app.state;
            match (mouse::item_under(&figure, &drawing, gesture), gesture) {
                _ if is_at_start => mouse::gesture(state, &figure, &drawing, gesture),
                // Once the replay has started, the picture does not show the typed lengths, so the
                // mouse does not change them.
                (Some(_), MouseGesture::Wheel { up, .. }) => app.replay()?.step_by(-up),
                (Some(item), MouseGesture::Press { .. }) => edit::pick(state, item),
                _ => state.camera.gesture(&drawing.viewport, gesture),
            }
        });
    }
}

impl View for ChainAnswerView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = self.model(state)?;
        self.paint(painter, area, state, model);
        Ok(())
    }

    fn lengths(&self, state: &State) -> Option<LengthsRow> {
        let TitledPicture { picture, .. } =
            finished(state, &*untangled(state, state.chain().method).ok()?);
        let replay =
            self.replay_in(state).ok().filter(|replay| !replay.is_at_start() && !replay.is_over());
        let reached = replay.map(|replay| replay.batch().end);
        let highlighted = edit::highlighted(state, PuzzleKind::Chain);
        let at_cursor = state.item_at_cursor(PuzzleKind::Chain);
        Some(LengthsRow {
            label: "new lengths".to_owned(),
            figure: picture.figure,
            changed_from: picture.changed_from,
            selected: reached.map(|reached| reached - 1).or(highlighted.map(PuzzleItem::index)),
            shown: at_cursor
                .filter(|_| state.follows_cursor(PuzzleKind::Chain))
                .map_or(0, PuzzleItem::index),
            unreached: reached.unwrap_or(usize::MAX),
        })
    }

    fn update(&mut self, state: &State) {
        // While the user is typing, hold the replay at its start, so that the picture shows the
        // chain that was typed.
        if state.focus().is_input() && state.half() == PuzzleKind::Chain {
            self.replay.pause_at(0);
        }
        if self.was_at_start {
            self.opening =
                state.camera.last_drawing.as_ref().map(|drawing| drawing.viewport.clone());
        }
        self.was_at_start = self.replay.is_at_start();
        self.contact = self.contact.filter(|_| self.was_at_start);
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        let is_typed_only = self.options.only_drawing == Some(ShownChainPicture::Typed);
        require(!is_typed_only, "Only the typed chain is shown here.")?;
        Ok(untangled(state, state.chain().method)?.figure.chain.edges())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    fn model(view: &ChainAnswerView, state: &State) -> ViewModel {
        view.model(state).unwrap()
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
        assert_eq!(model.own.title, StyledText::new("1 crossing", WRONG));
        assert!(model.beside.is_none() && model.footnote.is_empty());
        assert_eq!(model.heading.text, NoAnswer::Hidden.to_string());
    }
}
