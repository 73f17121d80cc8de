//! A painted chain on the screen: its colours, and its legend.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style, Styled};
use ratatui::text::Span;

use super::pen::{Cut, Pen};
use super::theme::{FAINT, MEETING, RIGHT, SELECTED, STRONG, WRONG, along};
use crate::chain::geometry::{Bounds, Heading};
use crate::draw::{Drawing, Fit, Glyphs, Ink, Size, Strokes};

/// With fewer columns, a legend may need a second row.
const LEGEND_COLUMNS: u16 = 64;
/// With fewer rows, the picture cannot spare it.
const TALL: u16 = 15;
/// From so many rows, a short chain is drawn as a ribbon of colour.
const LARGE: usize = 20;

pub fn size_of(area: Rect) -> Size {
    Size::new(area.width.into(), area.height.into())
}

/// Takes the legend's rows off the bottom of `area`. A chain that is too large needs a caveat too.
pub fn cut_legend(area: &mut Rect, chain: Bounds) -> Rect {
    let is_to_scale = Size::new(2, 1).times(chain).fits_in(size_of(*area));
    let needs_two = !is_to_scale && area.width < LEGEND_COLUMNS && area.height >= TALL;
    area.cut_bottom(if needs_two { 2 } else { usize::from(area.height > 5) })
}

/// How a picture's inks turn into colours.
#[derive(Clone, Copy)]
pub struct Look {
    /// How many the whole chain has.
    pub edges: usize,
    /// Meetings come and go in a replay, and must not outshine what it does.
    pub is_replaying: bool,
}

pub fn draw<A>(pen: &mut Pen<A>, area: Rect, drawing: &Drawing, look: Look) {
    let is_roomy = drawing.viewport.glyphs == Glyphs::Ascii && drawing.viewport.is_roomy();
    let strokes = if is_roomy { Strokes::SQUARE } else { Strokes::ROUND };
    // Beside a lock's large digits, a thin line would be lost.
    let is_large = usize::from(area.height) >= LARGE.max(3 * look.edges / 2);
    let is_ribbon = is_roomy && is_large && pen.theme.colour;
    let style_of = |ink| match ink {
        Ink::Edge(edge) if is_ribbon => along(edge, look.edges).add_modifier(Modifier::REVERSED),
        Ink::Selected(_) | Ink::End if is_ribbon => STRONG.add_modifier(Modifier::REVERSED),
        Ink::Meeting if look.is_replaying && !is_ribbon => WRONG,
        _ => style_of(ink, look.edges),
    };
    for (glyphs, row) in drawing.canvas.rows(strokes).zip(area.rows()) {
        for ((glyph, ink), place) in glyphs.zip(row.columns()) {
            if glyph != ' '
                && let Some(cell) = pen.buffer.cell_mut(place.as_position())
            {
                cell.set_char(glyph).set_style(style_of(ink));
            }
        }
    }
}

/// Arrows at the rim say which way there is more.
pub fn draw_arrows<A>(pen: &mut Pen<A>, area: Rect, drawing: &Drawing) {
    let right = usize::from(area.width).saturating_sub(1);
    let bottom = usize::from(area.height).saturating_sub(1);
    for side in &drawing.hidden_sides {
        let (column, row, arrow) = match side {
            Heading::East => (right, bottom / 2, "→"),
            Heading::North => (right / 2, 0, "↑"),
            Heading::West => (0, bottom / 2, "←"),
            Heading::South => (right / 2, bottom, "↓"),
        };
        pen.put(area, column, row, arrow, SELECTED);
    }
}

/// Says how far these drawings can be trusted, and what the marks in them mean.
/// Where the rows run out, the last and least are left out.
pub fn draw_legend<A>(pen: &mut Pen<A>, mut area: Rect, drawings: &[&Drawing]) {
    let item = |glyph: char, ink, meaning: &str| {
        vec![glyph.to_string().set_style(style_of(ink, 1)), format!(" {meaning}").set_style(FAINT)]
    };
    let mut items = Vec::new();
    if let Some(caveat) = drawings.iter().find_map(|drawing| caveat(drawing)) {
        match area.height {
            2 => pen.band(&mut area.cut_bottom(1), caveat, FAINT),
            _ => items.push(vec![caveat.set_style(FAINT)]),
        }
    }
    if drawings.iter().any(|drawing| drawing.canvas.has_tint(Ink::Blocked)) {
        items.push(item('⠶', Ink::Blocked, "meetings"));
    }
    let marks: BTreeMap<_, _> = drawings.iter().flat_map(|each| each.canvas.marks()).collect();
    let mut marks: Vec<_> = marks.into_iter().rev().collect();
    marks.dedup_by_key(|(mark, _)| mark.meaning());
    marks.sort_by_key(|&(_, ink)| ink != Ink::Meeting);
    items.extend(
        marks.iter().filter_map(|&(mark, ink)| Some(item(mark.glyph(), ink, mark.meaning()?))),
    );

    let width = |spans: &[Span]| spans.iter().map(Span::width).sum::<usize>();
    let mut row = Vec::new();
    for item in items {
        if width(&row) + 2 + width(&item) > area.width.into() && !row.is_empty() {
            pen.line_centred(&mut area, std::mem::take(&mut row));
        }
        row.extend((!row.is_empty()).then(|| "  ".into()));
        row.extend(item);
    }
    pen.line_centred(&mut area, row);
}

fn caveat(drawing: &Drawing) -> Option<&'static str> {
    match (drawing.viewport.glyphs, drawing.viewport.fit) {
        (Glyphs::Ascii, Fit::Squeezed) => Some("not to scale"),
        (Glyphs::Ascii, _) => None,
        (Glyphs::Braille, Fit::ToScale(_)) => Some("overview"),
        (Glyphs::Braille, Fit::Squeezed) => Some("overview, not to scale"),
        (Glyphs::Braille, Fit::Merged) => Some("overview: near lines merge"),
    }
}

fn style_of(ink: Ink, edges: usize) -> Style {
    match ink {
        Ink::Faint => FAINT,
        Ink::Edge(edge) | Ink::Label(edge) => along(edge, edges),
        Ink::Selected(edge) => along(edge, edges).add_modifier(Modifier::REVERSED),
        Ink::End => STRONG,
        Ink::Clear => RIGHT,
        Ink::Blocked => WRONG,
        Ink::Meeting => MEETING,
    }
}
