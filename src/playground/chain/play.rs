//! The chain's Play tab, where the user tries to untangle the chain by changing as few edges as
//! possible.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::pair::about_tangle;
use super::{NEVER_MEETS, WhichLengths, mouse, picture, trace, typed, untangled};
use crate::chain::Chain;
use crate::chain::layout::LayoutMethod;
use crate::chain::notation::read_lengths;
use crate::draw::{Picture, TracedChain};
use crate::playground::app::edit::{self, Edit};
use crate::playground::app::{
    Command, FormDialog, NoAnswer, Painter, State, View, ViewCommand, ViewInfo,
};
use crate::playground::overlays::FormRow;
use crate::playground::widgets::lengths_row::LengthsRow;
use crate::playground::widgets::theme::{NEARLY, PLAIN, STRONG, WON, WRONG};
use crate::playground::widgets::{CommandResult, StyledText, require};
use crate::playground::work::{Permission, ViewOptions};
use crate::playground::work::{PuzzleItem, ViewId};
use crate::playground::{game, random};
use crate::puzzle::PuzzleKind;
use crate::text::{count, joined};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::CHAIN_PLAY,
    keys: "p F2",
    about: "untangle the chain yourself, in the fewest changes",
    help: "Untangle the chain by changing as few edges as you can. An edge counts once, however much you change it. When an edge changes, all of the later edges move with it.\n\nWith the mouse, drag along an edge, scroll on it, or click it and type a length.",
    shared_commands: &[game::COMMANDS, &[TYPE_LENGTHS], picture::COMMANDS],
    new: |options| Box::new(ChainPlayView { options, ..Default::default() }),
};

const COMMANDS: &[ViewCommand<ChainPlayView>] = &[
    Command::new("another chain", "Enter", "play a random chain of this size")
        .footer("Enter another")
        .needs(Permission::ReplaceSolvedPuzzle)
        .when(|state| require(untangled_in(state).is_some(), game::NOT_SOLVED))
        .runs_on_view(|_, state| random::another(state)),
    Command::new("check", "Enter", "say whether the chain is untangled")
        .runs_on_view(|_, state| check(state)),
    Command::new("next edge", "Right", "select the next edge")
        .footer("←→ edge")
        .when(|state| require(state.chain().puzzle.edges() > 1, "There is only this edge."))
        .runs_on_view(|_, state| select(state, selected_edge(state) + 1)),
    Command::new("previous edge", "Left", "select the previous edge")
        .runs_on_view(|_, state| select(state, selected_edge(state).saturating_sub(1))),
    Command::new("longer", "Up + =", "make the selected edge 1 longer")
        .footer("↑↓ length")
        .runs_on_view(|_, state| stretch(state, 1)),
    Command::new("shorter", "Down - _", "make the selected edge 1 shorter")
        .runs_on_view(|_, state| stretch(state, -1)),
    Command::new("hint", "h Space", "give a hint; press it again for a stronger one")
        .footer("h hint")
        .needs(Permission::RevealAnswer)
        .when(|state| require(!is_optimal(state), game::SOLVED))
        .runs_on_view(ChainPlayView::hint),
    Command::new("next crossing", "x", "select the next edge that runs into an earlier one")
        .runs_on_view(ChainPlayView::next_contact),
    Command::new("first edge", "Home", "select the first edge")
        .runs_on_view(|_, state| select(state, 0)),
    Command::new("last edge", "End", "select the last edge")
        .runs_on_view(|_, state| select(state, usize::MAX)),
    Command::new("restart", "c", "go back to the lengths that you typed")
        .footer("c restart")
        .when(|state| require(state.chain().tried != state.chain().puzzle, "No length is changed."))
        .runs_on_view(|_, state| try_lengths(state, Chain::clone(&state.chain().puzzle))),
];

pub const TYPE_LENGTHS: Command = Command::new("type lengths", "", "judge lengths that you type")
    .runs(|app| ask_for_lengths(&mut app.state));

/// The view in which the user untangles the chain by changing its lengths.
#[derive(Default)]
struct ChainPlayView {
    options: ViewOptions,
    /// The index of the edge that the hints are about, and how far the user has got through the
    /// hints for that edge. Each hint reveals more than the one before it.
    hinted: (usize, usize),
}

fn tried(state: &State) -> Result<Arc<TracedChain>, NoAnswer> {
    trace(state, WhichLengths::Tried, Arc::clone(&state.chain().tried))
}

/// Returns how many edges the user has changed, if the chain no longer meets itself. Returns `None`
/// if the chain is still tangled, or if the latest lengths have not been checked yet.
pub fn untangled_in(state: &State) -> Option<usize> {
    let figure = tried(state).ok()?;
    let is_stale = figure.chain != *state.chain().tried;
    if is_stale || !figure.tangle.is_simple() {
        return None;
    }
    Some(state.chain().puzzle.changed_in(&figure.chain).count())
}

/// Returns whether the user has untangled the chain with no more changes than the Repair method
/// needs.
fn is_optimal(state: &State) -> bool {
    untangled_in(state)
        .is_some_and(|changes| fewest(state).is_ok_and(|fewest| changes <= fewest.changes))
}

fn check(state: &mut State) -> CommandResult {
    state.show_message(match untangled_in(state) {
        Some(_) => "The chain is untangled. Press c to start again.",
        None => "The chain still meets itself. You do not have to press Enter after a change.",
    })
}

fn try_lengths(state: &mut State, lengths: Chain) -> CommandResult {
    state.chain_mut().tried = Arc::new(lengths);
    state.workspace.show(VIEW.id)
}

fn ask_for_lengths(state: &mut State) -> CommandResult {
    state.require_complete()?;
    let lengths = state.chain().tried.lengths();
    let about = format!("Type {}, one for each edge.", count(lengths.len(), "number"));
    let rows = [FormRow::text("Lengths", joined(game::unless_too_long_to_edit(lengths), " "))];
    state.open_form(FormDialog::new("Your lengths", about, rows, take_lengths))
}

fn take_lengths(state: &mut State, [row]: &[FormRow; 1]) -> CommandResult {
    let text = row.value();
    let chain = Arc::clone(&state.chain().puzzle);
    state.start_job(
        move |_| read_lengths(&text, &chain).map_err(|error| error.reason().to_owned()),
        |state, lengths| {
            state.close_dialogs();
            try_lengths(state, lengths)
        },
    )
}

fn selected_edge(state: &State) -> usize {
    state.index_in_play(PuzzleKind::Chain)
}

fn select(state: &mut State, edge: usize) -> CommandResult {
    edit::select(state, PuzzleItem::Length(edge.min(state.chain().puzzle.edges() - 1)));
    Ok(())
}

fn stretch(state: &mut State, by: i64) -> CommandResult {
    edit::apply(state, Edit::step(state, PuzzleItem::Length(selected_edge(state)), by)?)
}

impl ChainPlayView {
    fn hint(&mut self, state: &mut State) -> CommandResult {
        let best = &untangled(state, LayoutMethod::Repair)?.figure.chain;
        let now = tried(state)?;
        let edge =
            now.chain.changed_in(best).next().ok_or("There is no better solution to hint at.")?;
        let given = if self.hinted.0 == edge { self.hinted.1 } else { 0 };
        self.hinted = (edge, given + 1);

        let (number, length) = (edge + 1, best.lengths()[edge]);
        let is_put_back = length == state.chain().puzzle.lengths()[edge];
        let hint = match (given, now.tangle.contacts.first()) {
            (0, Some(contact)) if !is_put_back => {
                let [one, other] = contact.edges.map(|edge| edge + 1);
                format!("one of edges {one} to {other} must change. Press h to see which.")
            }
            (..=1, _) => {
                select(state, edge)?;
                self.hinted.1 = 2;
                let verb = if is_put_back { "restore the length of" } else { "try resizing" };
                format!("{verb} edge {number}. Press h to have it done for you.")
            }
            _ => {
                select(state, edge)?;
                edit::apply(state, Edit::Set(PuzzleItem::Length(edge), length.into()))?;
                return state.show_message(format!("Hint: edge {number} is now {length} long."));
            }
        };
        state.show_message(format!("Hint: {hint}"))
    }

    fn next_contact(&mut self, state: &mut State) -> CommandResult {
        let figure = tried(state)?;
        let mut edges = figure.tangle.contacts.iter().map(|contact| contact.edges[1]);
        let first = edges.clone().next().ok_or(NEVER_MEETS)?;
        select(state, edges.find(|&edge| edge > selected_edge(state)).unwrap_or(first))
    }
}

/// Everything that the chain's Play view shows in one frame.
struct ViewModel {
    score: StyledText,
    verdict: StyledText,
    picture: Picture,
}

/// The fewest changed edges that the Repair method found, and whether that number is proved
/// optimal.
#[derive(Clone, Copy)]
struct FewestChanges {
    changes: usize,
    is_proved: bool,
}

impl fmt::Display for FewestChanges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} is {}",
            if self.is_proved { "optimal" } else { "the best found" },
            self.changes
        )
    }
}

fn fewest(state: &State) -> Result<FewestChanges, NoAnswer> {
    let repair = untangled(state, LayoutMethod::Repair)?;
    if !repair.is_final {
        return Err(NoAnswer::Pending);
    }
    Ok(FewestChanges { changes: repair.changed.len(), is_proved: repair.is_optimal() })
}

impl ChainPlayView {
    fn model(&self, state: &State) -> Result<ViewModel, NoAnswer> {
        // Start all three queries before any `?` can return early, so that they run at the same
        // time.
        let fewest = fewest(state);
        let tried = tried(state);
        let typed = typed(state)?;
        let tried = tried?;

        let mut picture = Picture::of(Arc::clone(&tried))
            .numbered()
            .selecting(Some(selected_edge(state)))
            .labelling_edges_of(tried.tangle.contacts.first());
        picture.changed_from = Some(Arc::clone(&state.chain().puzzle));
        Ok(ViewModel {
            score: score(state, &typed, fewest),
            verdict: verdict(&tried, self.options.hides_instructions),
            picture,
        })
    }
}

fn score(
    state: &State,
    typed: &TracedChain,
    fewest: Result<FewestChanges, NoAnswer>,
) -> StyledText {
    match untangled_in(state) {
        Some(_) if typed.tangle.is_simple() => StyledText::new("It was never tangled.", STRONG),
        Some(changes) => win(changes, fewest.ok()),
        None => {
            let changes = state.chain().puzzle.changed_in(&state.chain().tried).count();
            StyledText::new(
                format!("{} You changed {changes}.", game::about_fewest(fewest)),
                STRONG,
            )
        }
    }
}

fn win(changes: usize, fewest: Option<FewestChanges>) -> StyledText {
    let untangled = format!("Untangled in {}", count(changes, "change"));
    match fewest {
        None => StyledText::new(format!("★ {untangled}! ★"), WON),
        Some(fewest) => match changes.cmp(&fewest.changes) {
            Ordering::Less => StyledText::new(format!("★ {untangled}: a new best! ★"), WON),
            Ordering::Equal if fewest.is_proved => {
                StyledText::new(format!("★ {untangled}: optimal! ★"), WON)
            }
            Ordering::Equal => StyledText::new(format!("★ {untangled}: the best found! ★"), WON),
            Ordering::Greater => StyledText::new(format!("{untangled}; {fewest}."), NEARLY),
        },
    }
}

/// Returns a message that says whether the chain meets itself with the lengths that the user has
/// tried. The message is kept to one line, so that a notice can cover it completely.
fn verdict(TracedChain { chain, tangle, .. }: &TracedChain, is_short: bool) -> StyledText {
    if let Some(contact) = tangle.contacts.first() {
        let all = about_tangle(tangle).text;
        let first = if tangle.contacts.len() > 1 { ", first" } else { "" };
        let [one, other] = contact.edges.map(|edge| edge + 1);
        return StyledText::new(format!("{all}{first}: edges {one} and {other}"), WRONG);
    }
    StyledText::plain(match chain.first_too_long() {
        Some(edge) if !is_short => {
            format!("But the contest limits edge {} to {}.", edge + 1, chain.edges())
        }
        _ => "It never meets itself.".to_owned(),
    })
}

impl View for ChainPlayView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn lengths(&self, state: &State) -> Option<LengthsRow> {
        Some(LengthsRow {
            label: "your lengths".to_owned(),
            figure: tried(state).ok()?,
            changed_from: Some(Arc::clone(&state.chain().puzzle)),
            selected: Some(selected_edge(state)),
            shown: 0,
            unreached: usize::MAX,
        })
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let ViewModel { score, verdict, picture } = self.model(state)?;
        painter.band(
            &mut area,
            self.options.instruction("Untangle it in the fewest changes."),
            PLAIN,
        );
        painter.band(&mut area, &score.text, score.style);
        painter.caption_below_centred(&mut area, &verdict.text, verdict.style);
        let figure = Arc::clone(&picture.figure);
        if let Some(placed) = picture::show(painter, area, state, picture) {
            painter.on_mouse(placed.area, move |app, gesture| {
                mouse::gesture(&mut app.state, &figure, &placed.drawing, gesture)
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn the_score_and_the_verdict_follow_the_lengths() {
        let mut playground = small();
        let start = playground.paste("3L 2L 2L 3").press("F2").model(ChainPlayView::model).unwrap();
        assert_eq!(start.score.text, "Optimal is 1. You changed 0.");
        assert!(start.verdict.text.starts_with("1 crossing: edges 1 and 4"));

        let won =
            playground.press("Right Right Right Down Down").model(ChainPlayView::model).unwrap();
        assert_eq!(won.score, StyledText::new("★ Untangled in 1 change: optimal! ★", WON));
        assert!(won.verdict.text.starts_with("It never meets itself."));
    }

    #[test]
    fn a_target_that_is_not_proved_says_so_and_can_be_beaten() {
        let fewest = Some(FewestChanges { changes: 3, is_proved: false });
        assert_eq!(win(4, fewest).text, "Untangled in 4 changes; the best found is 3.");
        assert_eq!(win(2, fewest).text, "★ Untangled in 2 changes: a new best! ★");
    }
}
