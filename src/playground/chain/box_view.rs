//! The Box view, which shows why the outward layout works. Each edge ends just outside the bounding
//! box of the earlier edges, so the next edge runs along a line that no earlier edge touches.

use std::cmp::Ordering;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::variables::{self, Variables};
use super::{picture, placed_so_far, untangled};
use crate::chain::geometry::Bounds;
use crate::chain::layout::LayoutMethod;
use crate::chain::{Chain, Turn};
use crate::draw::{Picture, SqueezePolicy, TracedChain};
use crate::playground::app::{
    Command, NoAnswer, Painter, Replay, State, View, ViewCommand, ViewInfo, replay,
};
use crate::playground::widgets::theme::{FAINT, RIGHT, STRONG, WRONG};
use crate::playground::widgets::{CommandResult, SplitRect, StyledText, require};
use crate::playground::work::ViewId;
use crate::playground::work::ViewOptions;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::BOX,
    keys: "y",
    about: "see why the outward layout never meets itself, and needs no length over n",
    help: "The dotted box holds every edge that has been placed. The next edge turns left or right, so it will run along the dashed line.\n\n\
           The outward layout gives each edge the shortest length that keeps that line outside the box. It ignores the lengths that you typed. \
           A gap is the distance from the start of the new edge to one side of the box.",
    shared_commands: &[replay::COMMANDS, picture::COMMANDS],
    new: |options| Box::new(BoxView { options, ..Default::default() }),
};

const COMMANDS: &[ViewCommand<BoxView>] = &[
    Command::new("add 1", "Up", "add 1 to this edge's length, or to the selected variable")
        .footer("↑↓ change")
        .runs_on_view(|view: &mut BoxView, state| view.change(state, 1))
        .only_if(BoxView::has_edge),
    Command::new("subtract 1", "Down", "subtract 1 from it")
        .runs_on_view(|view: &mut BoxView, state| view.change(state, -1))
        .only_if(BoxView::has_edge),
    Command::new("next variable", "Right", "when you update the variables, select the next one")
        .footer("←→ variable")
        .runs_on_view(|view: &mut BoxView, _| view.select_variable(1))
        .only_if(|view, _| require(view.update.is_some(), "")),
    Command::new(
        "check",
        "Enter Right",
        "when you choose the lengths, check this edge or its variables",
    )
    .footer("Enter check")
    .runs_on_view(BoxView::check)
    .only_if(|view, state| view.is_asking().and(view.has_edge(state))),
    Command::new(
        "go back",
        "Left",
        "when you choose the lengths, go back to the previous variable or edge",
    )
    .runs_on_view(BoxView::go_back)
    .only_if(|view, _| view.is_asking()),
];

/// The view that builds the outward layout one edge at a time.
#[derive(Default)]
pub struct BoxView {
    options: ViewOptions,
    /// The position in the replay. Each step places one edge.
    replay: Replay,
    /// The index of the current edge and its length, if the user has changed that length.
    chosen: Option<(usize, u32)>,
    /// The values that the user has entered for the variables, and the index of the selected
    /// variable. This is `None` unless the user is updating the variables.
    update: Option<(Variables, usize)>,
    /// True once the user has found the correct length for every edge.
    pub has_placed_every_edge: bool,
}

fn outward_figure(state: &State) -> Result<Arc<TracedChain>, NoAnswer> {
    Ok(Arc::clone(&untangled(state, LayoutMethod::Outward)?.figure))
}

impl BoxView {
    /// Returns the index of the edge that is being placed, or `None` if every edge has been placed.
    fn edge(&self, state: &State) -> Option<usize> {
        let edges = state.chain().puzzle.edges();
        Some(self.replay.clone().with_length(edges).step()).filter(|&edge| edge < edges)
    }

    fn is_asking(&self) -> CommandResult {
        require(self.options.asks_for_lengths, "")
    }

    fn select_variable(&mut self, by: isize) -> CommandResult {
        if let Some((_, selected)) = &mut self.update {
            *selected = selected.saturating_add_signed(by).min(variables::COUNT - 1);
        }
        Ok(())
    }

    fn has_edge(&self, state: &State) -> CommandResult {
        require(self.edge(state).is_some(), "Every edge is placed.")
    }

    /// Returns the index of the current edge, its length, and the shortest safe length. A length is
    /// safe if the edge ends outside the bounding box of the earlier edges.
    fn current_edge(&self, state: &State) -> Result<(usize, u32, u32), NoAnswer> {
        let edge = self.edge(state).ok_or("Every edge is placed.")?;
        let safe = outward_figure(state)?.chain.lengths()[edge];
        let length = match self.chosen {
            Some((chosen, length)) if chosen == edge => length,
            _ if self.options.asks_for_lengths => 1,
            _ => safe,
        };
        Ok((edge, length, safe))
    }

    fn change(&mut self, state: &mut State, by: i32) -> CommandResult {
        if let Some((variables, selected)) = &mut self.update {
            variables.change(*selected, by.into());
            return Ok(());
        }
        let (edge, length, safe) = self.current_edge(state)?;
        self.replay.pause_at(edge);
        self.chosen = Some((edge, length.saturating_add_signed(by).clamp(1, safe + 1)));
        Ok(())
    }

    /// Checks the length that the user chose for the current edge. If the options also ask the user
    /// to update the variables, those are entered and checked next. When everything is correct, the
    /// view moves on to the next edge.
    fn check(&mut self, state: &mut State) -> CommandResult {
        let (edge, length, safe) = self.current_edge(state)?;
        let whole = outward_figure(state)?;
        require(
            length >= safe,
            "The dashed line still meets the chain. Press ↑ to make this edge longer.",
        )?;
        require(
            length == safe,
            "This is safe, but a shorter edge would be safe too. Press ↓ to shorten it.",
        )?;
        match &mut self.update {
            None if self.options.is_by_hand && edge + 1 < whole.chain.edges() => {
                self.update = Some((Variables::before(edge, &whole), 0));
                return Ok(());
            }
            Some((variables, _)) => variables.check(Variables::before(edge + 1, &whole))?,
            None => {}
        }
        self.update = None;
        self.replay_mut_in(state)?.step_by(1)?;
        self.has_placed_every_edge |= self.replay.is_over();
        Ok(())
    }

    fn go_back(&mut self, state: &mut State) -> CommandResult {
        match &mut self.update {
            Some((_, selected @ 1..)) => *selected -= 1,
            Some(_) => self.update = None,
            None => self.replay_mut_in(state)?.step_by(-1)?,
        }
        Ok(())
    }

    /// Returns what the view shows: the heading, the caption, and the picture that goes between
    /// them.
    fn model(&self, state: &State) -> Result<(String, StyledText, Picture), NoAnswer> {
        let whole = outward_figure(state)?;
        let Ok((edge, length, safe)) = self.current_edge(state) else {
            let (edges, longest) =
                (whole.chain.edges(), whole.chain.lengths().iter().max().copied().unwrap_or(1));
            let heading =
                format!("Every edge is placed. The longest is {longest}, and n is {edges}.");
            return Ok((
                heading,
                StyledText::new(
                    "Each edge ran along an empty line, so no edge meets another.",
                    RIGHT,
                ),
                Picture::of(whole),
            ));
        };
        let lengths = [&whole.chain.lengths()[..edge], &[length]].concat();
        let so_far = Chain::new(lengths, whole.chain.turns()[..edge].to_vec())
            .map_err(|error| error.to_string())?;
        // The user has to count the gaps, so the picture is always drawn to scale. The visible area
        // grows only when the number of edges doubles, so that the picture rarely moves.
        let mut picture = Picture {
            edges_in_all: whole.chain.edges(),
            squeezing: SqueezePolicy::Never,
            ..Picture::of(placed_so_far(state, so_far)?)
        }
        .selecting(Some(edge));
        picture.required_area = picture.required_area.union(
            whole.bounds_of_first((edge + 2).max(8).next_power_of_two().min(whole.chain.edges())),
        );
        let (number, heading) = (edge + 1, whole.heading(edge));
        let way = heading.name();
        if self.update.is_some() {
            picture.shaded = Some(whole.bounds_of_first(edge + 1));
            let heading = format!(
                "Edge {number} went {length} {way}. Then the chain turns {}.",
                whole.chain.turns()[edge].name()
            );
            return Ok((
                heading,
                StyledText::plain(
                    "Press `←→` to select a variable, `↑↓` to change it, and `Enter` to check.",
                ),
                picture,
            ));
        }

        let sides = whole.bounds_of_first(edge);
        let end = whole.points[edge].step(heading, length.into());
        let (across, reach) = (
            heading.turned(Turn::Left),
            (picture.required_area.width() + picture.required_area.height()) as i64,
        );
        picture.shaded = Some(sides);
        picture.guide_line =
            Some(Bounds::between(end.step(across, reach), end.step(across, -reach)));
        picture.is_guide_line_blocked = length < safe;
        let caption = match length.cmp(&safe) {
            Ordering::Less => StyledText::new(
                "The dashed line meets the chain, so the next edge might too. Press `↑`.",
                WRONG,
            ),
            Ordering::Equal => StyledText::new(
                "It ends 1 step outside the box, so the next edge's line is clear.",
                RIGHT,
            ),
            Ordering::Greater => StyledText::plain(
                "The dashed line is clear, but this edge is longer than it has to be.",
            ),
        };
        let size =
            format!("The box is {} wide and {} high. ", sides.width() - 1, sides.height() - 1);
        let size = if self.options.asks_for_lengths { "" } else { &size };
        let heading = format!("{size}Edge {number} goes {way}, and is {length} long.");
        Ok((heading, caption, picture))
    }
}

const WHY_N: &str = "Each edge adds just 1 to the box's width or height. So before edge k, the box is less than k across, and k is long enough to leave it.";

impl View for BoxView {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let (heading, caption, picture) = self.model(state)?;
        area.keep_middle(120, 40);
        painter.caption_centred(&mut area, &heading, STRONG);
        if !self.options.asks_for_lengths {
            painter.caption_below_centred(&mut area, self.options.instruction(WHY_N), FAINT);
        }
        if !self.options.hides_next_step {
            painter.caption_below_centred(&mut area, &caption.text, caption.style);
        }
        if self.options.asks_for_lengths
            && let Some(edge) = self.edge(state)
        {
            let variables = self
                .update
                .map_or(Variables::before(edge, &*outward_figure(state)?), |(variables, _)| {
                    variables
                });
            variables.paint(painter, area.cut_bottom(2), self.update.map(|(_, selected)| selected));
        }
        picture::show(painter, area, state, picture);
        painter.on_wheel(area, |app, down| {
            app.with(|view: &mut Self, state| view.change(state, -down as i32))
        });
        Ok(())
    }

    fn replay(&self) -> Option<Replay> {
        Some(self.replay)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(&mut self.replay)
    }

    fn steps(&self, state: &State) -> Result<usize, NoAnswer> {
        Ok(outward_figure(state)?.chain.edges())
    }

    fn can_seek(&self) -> bool {
        !self.options.asks_for_lengths
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn the_dashed_line_is_blocked_exactly_when_the_edge_is_too_short() {
        let mut playground = small();
        playground.paste("1L 1L 1L 1").press("Esc y Right Right");
        for (key, length, is_blocked) in [("Down", 1, true), ("Up", 2, false), ("Up", 3, false)] {
            let (_, _, picture) = playground.press(key).model(BoxView::model).unwrap();
            assert_eq!(
                (picture.figure.chain.lengths(), picture.is_guide_line_blocked),
                (&[1, 1, length][..], is_blocked)
            );
        }
    }
}
