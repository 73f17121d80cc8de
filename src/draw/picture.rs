//! Describes a picture of a chain, with its highlights and labels, and paints it on a canvas.

use std::ops::Range;
use std::sync::Arc;

use super::TracedChain;
use super::canvas::{Canvas, CellSymbol, ColourRole};
use super::untangling::UntangleAnimation;
use super::viewport::{CellPosition, GlyphSet, ScaleFit, Size, SqueezePolicy, Viewport};
use crate::chain::crossings::{Contact, ContactKind};
use crate::chain::geometry::{Bounds, Heading, Point};
use crate::chain::{Chain, Turn};

/// The maximum number of contacts that get a symbol in Braille. A symbol replaces eight dots, so
/// more would hide the chain. If there are more, the contacts are only coloured.
const MOST_BRAILLE_MARKS: usize = 20;
/// If more edges than this are on the screen, they are not all labelled, because the labels would
/// clutter the picture.
const MOST_LABELLED_EDGES: usize = 30;

/// What the edges are labelled with, where there is room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeLabels {
    Lengths,
    /// Each edge's number, such as `e4`.
    Numbers,
}

/// How much of a chain is drawn, while it is shown growing one edge at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrowthProgress {
    /// The number of edges that are drawn completely.
    pub edges: usize,
    /// The fraction of the next edge that is drawn, from 0 to 1.
    pub fraction: f64,
}

/// A chain to draw, with the options that say what to show, highlight and label.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub figure: Arc<TracedChain>,
    /// The number of edges in the whole chain. The figure may be only the first part of that chain,
    /// and its edges then get the colours that they have in the whole.
    pub edges_in_all: usize,
    /// The area that must be visible, unless the user zooms in.
    pub required_area: Bounds,
    /// The point that a close-up keeps on the screen.
    pub focus: Point,
    pub squeezing: SqueezePolicy,
    /// The current frame, if the figure is being animated toward new lengths.
    pub untangling: Option<UntangleAnimation>,
    /// The part of the chain to draw. `None` draws the whole chain.
    pub growth: Option<GrowthProgress>,
    /// The chain to compare with. An edge whose length differs from that chain's is labelled with
    /// the old and new lengths, such as `4>2`.
    pub changed_from: Option<Arc<Chain>>,
    pub selected: Range<usize>,
    /// The selected corner, given as the index of the edge that ends there.
    pub corner: Option<usize>,
    /// The heading of the next edge, if its turn is known but its length is not. It is drawn as a
    /// short arrow at the end of the chain.
    pub trailing_turn: Option<Heading>,
    /// The edges that the accompanying text mentions. They are labelled with their numbers before
    /// any other label is placed.
    pub named: Vec<usize>,
    pub labels: EdgeLabels,
    /// A box to shade behind the chain.
    pub shaded: Option<Bounds>,
    /// A dashed guide line to draw behind the chain.
    pub guide_line: Option<Bounds>,
    pub is_guide_line_blocked: bool,
    /// If true, each empty grid point gets a dot, provided that the scale is large enough.
    pub has_grid: bool,
}

/// Which part of a picture is shown.
#[derive(Clone, PartialEq)]
pub enum Framing {
    Whole,
    /// Shows as much as fits in ASCII around the given point, or around the picture's `focus` if
    /// the point is `None`.
    CloseUp(Option<Point>),
    /// Reuses an earlier viewport, so that the picture does not move under the mouse pointer.
    Held(Viewport),
}

/// The result of painting a [`Picture`].
pub struct RenderedPicture {
    pub canvas: Canvas,
    pub viewport: Viewport,
    /// The sides of the window past which the chain continues.
    pub hidden_sides: Vec<Heading>,
}

impl Picture {
    /// Creates a picture with the default options. Its focus is the chain's first contact, or the
    /// start of the chain if there is no contact.
    pub fn of(figure: Arc<TracedChain>) -> Self {
        let first_contact = figure.tangle.contacts.first();
        Self {
            focus: first_contact.map_or(Point::ORIGIN, |contact| contact.place.min),
            required_area: figure.bounds,
            edges_in_all: figure.chain.edges(),
            figure,
            squeezing: SqueezePolicy::ByDistance,
            untangling: None,
            growth: None,
            changed_from: None,
            selected: 0..0,
            corner: None,
            trailing_turn: None,
            named: Vec::new(),
            labels: EdgeLabels::Lengths,
            shaded: None,
            guide_line: None,
            is_guide_line_blocked: false,
            has_grid: false,
        }
    }

    pub fn selecting(mut self, edge: Option<usize>) -> Self {
        if let Some(edge) = edge.filter(|&edge| edge < self.figure.chain.edges()) {
            self.selected = edge..edge + 1;
            self.focus = self.figure.points[edge + 1];
        }
        self
    }

    /// Adds a short arrow at the end of the chain for the edge that would follow `turn`, and
    /// enlarges the visible area to include it.
    pub fn with_trailing_turn(mut self, turn: Option<Turn>) -> Self {
        let last = self.figure.chain.edges() - 1;
        self.trailing_turn = turn.map(|turn| self.figure.heading(last).turned(turn));
        if let Some(way) = self.trailing_turn {
            self.required_area =
                self.required_area.including(self.figure.points[last + 1].step(way, 1));
        }
        self
    }

    pub fn numbered(self) -> Self {
        Self { labels: EdgeLabels::Numbers, ..self }
    }

    /// Labels the two edges of `contact` with their numbers, so that a message can refer to them.
    pub fn labelling_edges_of(mut self, contact: Option<&Contact>) -> Self {
        self.named.extend(contact.iter().flat_map(|contact| contact.edges));
        self
    }

    pub fn whole(&self, size: Size) -> Viewport {
        Viewport::fitting(&self.figure.points, self.required_area, size, self.squeezing)
    }

    /// Paints the picture on a new canvas of the given size. This is slow for a long chain.
    pub fn paint(&self, size: Size, framing: &Framing) -> RenderedPicture {
        let points = &self.figure.points;
        let (viewport, places) = match &self.untangling {
            Some(untangling) => untangling.lay_out(&self.figure, size, framing),
            None => {
                let viewport = framing.fit(
                    self.whole(size),
                    points,
                    self.required_area,
                    self.focus,
                    self.squeezing,
                );
                let places = points.iter().map(|&point| viewport.place(point)).collect();
                (viewport, places)
            }
        };
        let mut canvas = Canvas::new(size, viewport.glyphs);
        let pixels: Vec<_> =
            self.drawn_corners(places).into_iter().map(|at| canvas.pixel(at)).collect();
        let lines: Vec<_> =
            pixels.windows(2).map(|ends| Bounds::between(ends[0], ends[1])).collect();

        // Draw the edges in reverse order, so that the edges that a replay has finished appear on
        // top of the others.
        for (edge, &line) in lines.iter().enumerate().rev() {
            canvas.edge(edge, line, self.ink(edge));
        }
        // If the search for contacts stopped at its limit, it covered only one side of the chain.
        // Marking those contacts would make the rest look free of them, so mark none.
        if canvas.glyphs == GlyphSet::Braille && !self.figure.tangle.capped {
            self.paint_contacts(&mut canvas, &lines);
        }
        self.paint_ends(&mut canvas, &pixels);
        if let Some(&corner) = self.corner.and_then(|edge| pixels.get(edge + 1))
            && !canvas.is_met_at(corner)
        {
            canvas.tint(Bounds::of(corner), ColourRole::Selected(self.corner.unwrap_or(0)));
        }
        self.paint_labels(&mut canvas, &lines);
        self.paint_background(&mut canvas, &viewport);
        let (drawn, window) = (Bounds::around(pixels), canvas.window());
        // Row numbers increase southward.
        let beyond = [
            (Heading::East, drawn.max.x > window.max.x),
            (Heading::North, drawn.min.y < 0),
            (Heading::West, drawn.min.x < 0),
            (Heading::South, drawn.max.y > window.max.y),
        ];
        let hidden_sides =
            beyond.iter().filter(|(_, is_so)| *is_so).map(|&(side, _)| side).collect();
        RenderedPicture { canvas, viewport, hidden_sides }
    }

    /// Cuts the corner positions `places` down to the part of the chain that `growth` says to draw.
    fn drawn_corners(&self, mut places: Vec<CellPosition>) -> Vec<CellPosition> {
        if let Some(GrowthProgress { edges, fraction }) = self.growth {
            let next = if fraction > 0.0 { places.get(edges + 1) } else { None };
            let head = next.map(|&next| places[edges].toward(next, fraction));
            places.truncate(edges + 1);
            places.extend(head);
        }
        places
    }

    fn ink(&self, edge: usize) -> ColourRole {
        match &self.untangling {
            _ if self.selected.contains(&edge) => ColourRole::Selected(edge),
            Some(untangling) if edge >= untangling.sliding.end => ColourRole::Faint,
            _ => ColourRole::Edge(edge),
        }
    }

    /// Marks the contacts in a Braille drawing. There, edges can share a cell without meeting, so
    /// the contacts come from the chain's geometry instead of from the canvas. During a replay,
    /// only the contacts between edges that have not changed yet are marked.
    fn paint_contacts(&self, canvas: &mut Canvas, lines: &[Bounds]) {
        let contacts = &self.figure.tangle.contacts;
        let unmoved = self.untangling.as_ref().map_or(0, |untangling| untangling.sliding.end);
        for &Contact { edges: [earlier, later], kind, .. } in contacts {
            let later = if earlier >= unmoved { lines.get(later) } else { None };
            let Some(place) = later.and_then(|later| later.intersection(lines[earlier])) else {
                continue;
            };
            match kind {
                _ if contacts.len() > MOST_BRAILLE_MARKS => canvas.tint(place, ColourRole::Blocked),
                ContactKind::Crossing => {
                    canvas.mark(place, CellSymbol::Crossing, ColourRole::Meeting)
                }
                ContactKind::Touch => canvas.mark(place, CellSymbol::Touch, ColourRole::Meeting),
                ContactKind::Overlap => {
                    canvas.mark(place, CellSymbol::Overlap, ColourRole::Meeting)
                }
            }
        }
    }

    fn paint_ends(&self, canvas: &mut Canvas, pixels: &[Point]) {
        if let (Some(way), Some(&end)) = (self.trailing_turn, pixels.last()) {
            // Row numbers increase southward.
            let (east, north) = way.unit();
            let tip = Point { x: end.x + 2 * east, y: end.y - north };
            let goes_down = way == Heading::South
                || self.figure.heading(self.figure.chain.edges() - 1) == Heading::North;
            let corner = CellSymbol::Letter(if goes_down { '.' } else { '\'' });
            canvas.mark(Bounds::of(end), corner, ColourRole::End);
            canvas.underlay(Bounds::of(tip), CellSymbol::end(way), ColourRole::Faint);
            canvas.underlay(Bounds::between(end, tip), CellSymbol::Letter('-'), ColourRole::Faint);
        } else if let Some(last) = pixels.len().checked_sub(2) {
            let arrow = CellSymbol::end(self.figure.heading(last));
            canvas.mark(Bounds::of(pixels[last + 1]), arrow, ColourRole::End);
        }
        // In Braille, a contact can be in the same cell as the start without being at the start, so
        // only ASCII uses the symbol for a start that is met again.
        match canvas.glyphs == GlyphSet::Ascii && canvas.is_met_at(pixels[0]) {
            true => {
                canvas.mark(Bounds::of(pixels[0]), CellSymbol::StartMetAgain, ColourRole::Meeting)
            }
            false => canvas.mark(Bounds::of(pixels[0]), CellSymbol::Start, ColourRole::End),
        }
    }

    /// Labels the edges. The most important labels are placed first, so they get the best
    /// positions.
    fn paint_labels(&self, canvas: &mut Canvas, lines: &[Bounds]) {
        let window = canvas.window();
        let edges: Vec<_> = (0..lines.len()).filter(|&edge| lines[edge].meets(window)).collect();
        let ink = |edge| {
            if self.ink(edge) == ColourRole::Faint {
                ColourRole::Faint
            } else {
                ColourRole::Label(edge)
            }
        };
        let selected_edge = edges.iter().copied().find(|&edge| self.selected == (edge..edge + 1));
        let is_numbered = self.labels == EdgeLabels::Numbers;
        let is_named =
            |edge: usize| self.named.contains(&edge) || is_numbered && selected_edge == Some(edge);
        let number = |canvas: &mut Canvas, edge: usize| {
            canvas.label(lines[edge], &format!("e{}", edge + 1), ink(edge))
        };
        for &edge in edges.iter().filter(|&&edge| is_named(edge)) {
            number(canvas, edge);
        }
        if canvas.glyphs == GlyphSet::Braille {
            return;
        }
        for &edge in &edges {
            if let Some((from, to)) = self.change(edge) {
                canvas.label(lines[edge], &format!("{from}>{to}"), ink(edge));
            }
        }

        // Skip the other labels while edges are changing length. They would jump around and
        // distract from the animation.
        if self.untangling.as_ref().is_some_and(|untangling| !untangling.sliding.is_empty()) {
            return;
        }
        let is_crowded = edges.len() > MOST_LABELLED_EDGES;
        if is_numbered {
            for &edge in edges
                .iter()
                .filter(|&&edge| !is_crowded && !is_named(edge) && self.change(edge).is_none())
            {
                number(canvas, edge);
            }
            return;
        }
        let write_on_edge = |canvas: &mut Canvas, edge: usize| {
            canvas.write_on_edge(lines[edge], &self.length(edge).to_string(), self.ink(edge))
        };
        let mut with_all = canvas.clone();
        if !is_crowded && edges.iter().all(|&edge| write_on_edge(&mut with_all, edge)) {
            *canvas = with_all;
        } else if let Some(edge) = selected_edge
            && !write_on_edge(canvas, edge)
        {
            canvas.label(lines[edge], &self.length(edge).to_string(), ink(edge));
        }
    }

    /// Returns the length to display for `edge`. In an animation, this is the new length as soon as
    /// the edge starts to change.
    fn length(&self, edge: usize) -> u32 {
        match &self.untangling {
            Some(UntangleAnimation { into, sliding, .. }) if edge < sliding.end => {
                into.chain.lengths()[edge]
            }
            _ => self.figure.chain.lengths()[edge],
        }
    }

    fn change(&self, edge: usize) -> Option<(u32, u32)> {
        let from = self.changed_from.as_ref()?.lengths()[edge];
        Some((from, self.length(edge))).filter(|(from, to)| from != to)
    }

    fn paint_background(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let mut underlay = |Bounds { min, max }, mark, ink| {
            let [min, max] = [min, max].map(|corner| canvas.pixel(viewport.place(corner)));
            let Bounds { min, max } = Bounds::between(min, max);
            // The box is drawn with a margin. Otherwise a box with no height would be hidden under
            // the edge that it contains.
            let (x, y) =
                if mark == CellSymbol::Box { (1, viewport.is_roomy().into()) } else { (0, 0) };
            canvas.underlay(
                Bounds {
                    min: Point { x: min.x - x, y: min.y - y },
                    max: Point { x: max.x + x, y: max.y + y },
                },
                mark,
                ink,
            );
        };
        if let Some(guide_line) = self.guide_line {
            let dash = CellSymbol::GuideLine(if guide_line.height() == 1 { '┄' } else { '┆' });
            underlay(
                guide_line,
                dash,
                if self.is_guide_line_blocked { ColourRole::Blocked } else { ColourRole::Clear },
            );
        }
        if let Some(shaded) = self.shaded {
            underlay(shaded, CellSymbol::Box, ColourRole::Faint);
        }
        // At a smaller scale, the grid dots would look like corners.
        if self.has_grid && viewport.fit >= ScaleFit::ToScale(4) {
            let Bounds { min, max } = viewport.visible();
            for point in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| Point { x, y }))
            {
                underlay(Bounds::of(point), CellSymbol::GridPoint, ColourRole::Faint);
            }
        }
    }
}

impl Framing {
    /// Returns the viewport to use for this framing. `whole` is the viewport that shows all of the
    /// area `required_area`.
    pub(super) fn fit(
        &self,
        whole: Viewport,
        points: &[Point],
        required_area: Bounds,
        focus: Point,
        squeezing: SqueezePolicy,
    ) -> Viewport {
        match self {
            Self::Held(held) if held.size == whole.size => held.clone(),
            Self::CloseUp(centre) if whole.glyphs == GlyphSet::Braille => Viewport::close_up(
                points,
                required_area,
                centre.unwrap_or(focus),
                whole.size,
                squeezing,
            ),
            _ => whole,
        }
    }
}
