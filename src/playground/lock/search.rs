//! The Search view, which replays Dijkstra's search on the lock. Each step of the replay shows the
//! states that can be reached with one more move.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Styled;

use super::captioned::Captions;
use super::search_trace::{GridSquare, SearchGrids, SearchTrace, VisitedState, trace};
use super::{captioned, in_words};
use crate::draw::bars::signed;
use crate::lock::dijkstra::SearchNode;
use crate::lock::{Lock, Move};
use crate::playground::app::{
    Command, NoAnswer, Painter, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::overlays::Pager;
use crate::playground::widgets::bars::PlanBars;
use crate::playground::widgets::diagram::LockDiagram;
use crate::playground::widgets::theme::{FAINT, FRONTIER, PLAIN, RIGHT, STRONG, VISITED};
use crate::playground::widgets::{CommandResult, StyledText, require, unbroken};
use crate::playground::work::ViewId;
use crate::playground::work::ViewOptions;
use crate::text::{count, joined};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::SEARCH,
    keys: "w",
    about: "watch Dijkstra's search spread until it opens the lock",
    help: "This is another way to solve the lock. Dijkstra's search finds every state that one move can reach, then every state that two moves can reach, and so on. \
           The first state in which the lock is open gives the fewest moves.\n\n\
           A state is the first disc that is not settled, and the needs of the discs that a move from there can turn. \
           A grid shows only two of those needs, so several states may share a square. The search holds a million states, which is 1,000 discs under the usual rules.",
    shared_commands: &[replay::COMMANDS],
    new: |options| Box::new(SearchView { options, ..Default::default() }),
};

const COMMANDS: &[ViewCommand<SearchView>] = &[
    Command::new("next square", "Down", "select the next square that the last move reached")
        .footer("↑↓ select")
        .runs_on_view(|view: &mut SearchView, state| view.pick_along(state, 1))
        .only_if(SearchView::shows_grids),
    Command::new("previous square", "Up", "select the previous one")
        .runs_on_view(|view, state| view.pick_along(state, -1)),
    Command::new("list moves", "Enter", "list the moves that can be made from the selected square")
        .footer("Enter list moves")
        .runs_on_view(SearchView::list_moves)
        .only_if(SearchView::shows_grids),
];

const WHAT_A_SQUARE_MEANS: &str = "Each square stands for states of the lock. Its grid is the first unsettled disc, its row is that disc's need, and its column is the next disc's need.";

/// The view that replays Dijkstra's search on a grid for each disc.
#[derive(Default)]
struct SearchView {
    options: ViewOptions,
    /// The position in the replay. Each step lets the search make one more move, except for the
    /// last step, which shows the path that the search found.
    replay: Replay,
    picked: Option<GridSquare>,
}

/// Everything that the Search view shows in one frame.
struct ViewModel {
    heading: StyledText,
    caption: String,
    trace: Arc<SearchTrace>,
    cost: usize,
    picked: Option<GridSquare>,
    /// The index of the farthest disc that the search has reached so far.
    reach: usize,
    shows_path: bool,
}

impl SearchView {
    fn model(&self, state: &State) -> Result<ViewModel, NoAnswer> {
        let lock = &state.lock().puzzle;
        let trace = trace(state)?;
        let replay = self.replay_in(state)?;
        let cost = replay.step().min(trace.path.len());
        let visited = trace.squares.iter().rfind(|(_, visited)| visited.cost <= cost);
        // One square is always selected, so that the caption has an example to explain.
        let picked = self
            .picked
            .filter(|square| trace.squares[square].cost <= cost)
            .or(visited.map(|(&square, _)| square));

        let moves = count(cost, "move");
        let so_far = count(trace.tally[..=cost].iter().sum(), "state");
        let heading = if cost == trace.path.len() {
            StyledText::new(
                format!("The lock opens after {moves}. The search visited {so_far}."),
                RIGHT,
            )
        } else {
            StyledText::new(
                format!("After {moves}, Dijkstra's search has visited {so_far}."),
                STRONG,
            )
        };
        let caption = match picked {
            _ if self.options.hides_next_step => String::new(),
            _ if replay.is_over() => {
                "The bars are the moves on the path that the search found.".to_owned()
            }
            _ if cost == trace.path.len() && self.picked.is_none() => {
                "Fewer moves did not open it, so this is optimal. Press `→` to see the path."
                    .to_owned()
            }
            Some(square) => format!(
                "Look at the square marked @. There, {}. Press `→` to try one more move.",
                about(lock, trace.squares[&square])
            ),
            None => String::new(),
        };
        let reach = visited.map_or(0, |(square, _)| square.disc);
        Ok(ViewModel { heading, caption, cost, picked, reach, shows_path: replay.is_over(), trace })
    }

    fn shows_grids(&self, state: &State) -> CommandResult {
        require(self.replay.place() <= trace(state)?.path.len(), "Press ← to go back to the grids.")
    }

    fn pick_along(&mut self, state: &mut State, by: isize) -> CommandResult {
        let ViewModel { trace, cost, picked, .. } = self.model(state)?;
        self.replay.pause_at(cost);
        // The squares of the farthest discs are listed first, because those discs' grids are the
        // ones on the screen.
        let frontier: Vec<_> =
            trace.squares.iter().rev().filter(|(_, visited)| visited.cost == cost).collect();
        require(!frontier.is_empty(), "This move reached no new square.")?;
        let here = frontier.iter().position(|&(&square, _)| Some(square) == picked);
        let next = here
            .map_or(0, |here| (here + frontier.len()).saturating_add_signed(by) % frontier.len());
        self.picked = Some(*frontier[next].0);
        Ok(())
    }

    fn list_moves(&mut self, state: &mut State) -> CommandResult {
        let square = self.model(state)?.picked.ok_or("Press ↑ or ↓ to select a square first.")?;
        let visited = trace(state)?.squares[&square];
        let text = format!(
            "In this state, {}.\n\n{}",
            about(&state.lock().puzzle, visited),
            moves_from(&state.lock().puzzle, visited.node)
        );
        state.open_pager(Pager::new("One state", text))
    }
}

fn needs_in_words(lock: &Lock, node: SearchNode) -> String {
    let discs = usize::from(lock.rules().span()).min(lock.discs() - node.disc);
    unbroken(joined(node.window.0[..discs].iter().map(|&need| signed(lock, need, "0")), " "))
}

/// Describes a visited state in words. For example:
/// `2 discs are settled after 3 moves, and the next discs need +2 0 -1`.
fn about(lock: &Lock, VisitedState { node, cost }: VisitedState) -> String {
    format!(
        "{} {} settled after {}, and the next discs need {}",
        count(node.disc, "disc"),
        if node.disc == 1 { "is" } else { "are" },
        count(cost, "move"),
        needs_in_words(lock, node)
    )
}

fn moves_from(lock: &Lock, node: SearchNode) -> String {
    if node.window.0[0] == 0 {
        return "The next disc already shows its target, so the search settles it without a move."
            .to_owned();
    }
    let lines = node.moves(lock).map(|(group, turn)| {
        let step = Move::of(node.disc..node.disc + group, lock.rules().short_way(turn));
        let next = SearchNode { window: node.window.after(lock.rules(), group, turn), ..node };
        format!("{} leaves {}", in_words(step), needs_in_words(lock, next))
    });
    joined(lines, "\n")
}

/// The number of rows that are reserved for the heading, the legend and the explanation.
const TEXT_ROWS: u16 = 8;

fn paint(painter: &mut Painter, area: Rect, state: &State, model: &ViewModel) {
    let lock = &state.lock().puzzle;
    if model.shows_path {
        let bars = [PlanBars { name: "path", plan: &model.trace.path, ..PlanBars::default() }];
        let words = Captions::new(&model.heading, &model.caption);
        return captioned::paint(
            painter,
            area,
            state,
            words,
            LockDiagram { opens: true, ..LockDiagram::of(lock, &bars, 0..0) },
        );
    }

    let search_grids = SearchGrids {
        lock,
        trace: &model.trace,
        cost: model.cost,
        picked: model.picked,
        focus: model.picked.map_or(model.reach, |square| square.disc),
        on_square: |app, square| {
            app.with(|view: &mut SearchView, _| {
                view.picked = Some(square);
                Ok(())
            })
        },
    };
    // The grids take only the rows that they need. Any spare rows are split evenly between the top
    // and the bottom of the view.
    let room = Rect { height: area.height.saturating_sub(TEXT_ROWS), ..area };
    let [_, mut heading, grids, mut legend_row, mut text, _] = Layout::vertical([
        Fill(1),
        Length(2),
        Length(search_grids.rows(room) as u16),
        Length(2),
        Length(4),
        Fill(1),
    ])
    .areas(area);

    painter.caption_centred(&mut heading, &model.heading.text, model.heading.style);
    search_grids.paint(painter, grids);
    let legend = vec![
        "█".set_style(FRONTIER),
        " reached by the last move   ".set_style(FAINT),
        "▒".set_style(VISITED[0]),
        " reached earlier   · not reached".set_style(FAINT),
    ];
    painter.line_centred(&mut legend_row, legend);
    painter.caption_centred(&mut text, WHAT_A_SQUARE_MEANS, PLAIN);
    painter.caption_centred(&mut text, &model.caption, PLAIN);
}

impl View for SearchView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, area: Rect, state: &State) -> Result<(), NoAnswer> {
        paint(painter, area, state, &self.model(state)?);
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(trace(state)?.path.len() + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn the_search_advances_one_move_at_a_time_and_ends_on_the_path() {
        let mut playground = small();
        let one = playground.paste("00 42").press("Esc w Right").model(SearchView::model).unwrap();
        // The 13 states are the start, six turns of the first disc, and six turns of both discs.
        assert_eq!(one.heading.text, "After 1 move, Dijkstra's search has visited 13 states.");
        assert_eq!((one.reach, one.shows_path), (0, false));

        playground.press("Down Enter").shows("after 1 move").shows("discs 1-2 by -3 leaves");
        let end = playground.press("Esc End").model(SearchView::model).unwrap();
        assert_eq!((end.trace.path.len(), end.shows_path), (2, true));
    }
}
