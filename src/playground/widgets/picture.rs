//! Copies a chain's [`RenderedPicture`] to the screen in colour, and draws its legend.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style, Styled};
use ratatui::text::Span;

use super::painter::Painter;
use super::theme::{FAINT, MEETING, RIGHT, SELECTED, STRONG, WRONG, edge_style};
use crate::chain::geometry::Heading;
use crate::draw::{ColourRole, GlyphSet, LineGlyphs, RenderedPicture, ScaleFit, Size};

pub fn size_of(area: Rect) -> Size {
    Size::new(area.width.into(), area.height.into())
}

/// The settings that decide which colour each [`ColourRole`] in a drawing gets.
#[derive(Clone, Copy)]
pub struct PictureStyle {
    /// The number of edges in the whole chain. An edge's colour depends on how far along it is.
    pub edges: usize,
    /// True during a replay. Crossings then appear and disappear, so they are drawn less brightly,
    /// to avoid distracting from the edge that is changing.
    pub is_replaying: bool,
}

pub fn draw<A>(
    painter: &mut Painter<A>,
    area: Rect,
    drawing: &RenderedPicture,
    look: PictureStyle,
) {
    let style_of = |ink| match ink {
        ColourRole::Meeting if look.is_replaying => WRONG,
        _ => style_of(ink, look.edges),
    };
    // Draw corners as rounded lines, which show the direction of a turn even when two corners are
    // in neighbouring rows. A `+` would not.
    for (glyphs, row) in drawing.canvas.rows(LineGlyphs::ROUND).zip(area.rows()) {
        for ((glyph, ink), place) in glyphs.zip(row.columns()) {
            if glyph != ' '
                && let Some(cell) = painter.buffer.cell_mut(place.as_position())
            {
                cell.set_char(glyph).set_style(style_of(ink));
            }
        }
    }
}

/// Draws an arrow at each side of `area` beyond which the chain continues off the screen.
pub fn draw_arrows<A>(painter: &mut Painter<A>, area: Rect, drawing: &RenderedPicture) {
    let right = usize::from(area.width).saturating_sub(1);
    let bottom = usize::from(area.height).saturating_sub(1);
    for side in &drawing.hidden_sides {
        let (column, row, arrow) = match side {
            Heading::East => (right.saturating_sub(1), bottom / 2, ">>"),
            Heading::North => (right / 2, 0, "^^ more"),
            Heading::West => (0, bottom / 2, "<<"),
            Heading::South => (right / 2, bottom, "vv more"),
        };
        painter.put(area, column, row, arrow, SELECTED);
    }
}

/// Draws a one-row legend, which warns if a drawing is an overview or is not to scale, and explains
/// the symbols in the drawings. The least important items are last, and are left out if the row is
/// too short.
pub fn draw_legend<A>(painter: &mut Painter<A>, mut area: Rect, drawings: &[&RenderedPicture]) {
    let item = |glyph: char, ink, meaning: &str| {
        vec![glyph.to_string().set_style(style_of(ink, 1)), format!(" {meaning}").set_style(FAINT)]
    };
    let mut items = Vec::new();
    let caveats: Vec<_> = drawings.iter().map(|drawing| caveat(drawing)).collect();
    let caveat = match caveats[..] {
        [Some(caveat), None] => Some(format!("left: {caveat}")),
        [None, Some(caveat)] => Some(format!("right: {caveat}")),
        _ => caveats[0].map(str::to_owned),
    };
    items.extend(caveat.map(|caveat| vec![caveat.set_style(FAINT)]));
    if drawings.iter().any(|drawing| drawing.canvas.has_tint(ColourRole::Blocked)) {
        items.push(item('⠶', ColourRole::Blocked, "crossings"));
    }
    let marks: BTreeMap<_, _> = drawings.iter().flat_map(|each| each.canvas.marks()).collect();
    let mut marks: Vec<_> = marks.into_iter().rev().collect();
    marks.dedup_by_key(|(mark, _)| mark.meaning());
    marks.sort_by_key(|&(_, ink)| ink != ColourRole::Meeting);
    items.extend(
        marks.iter().filter_map(|&(mark, ink)| Some(item(mark.glyph(), ink, mark.meaning()?))),
    );

    let width = |spans: &[Span]| spans.iter().map(Span::width).sum::<usize>();
    let mut row = Vec::new();
    for item in items {
        if width(&row) + 2 + width(&item) > area.width.into() && !row.is_empty() {
            break;
        }
        row.extend((!row.is_empty()).then(|| "  ".into()));
        row.extend(item);
    }
    painter.line_centred(&mut area, row);
}

fn caveat(drawing: &RenderedPicture) -> Option<&'static str> {
    match (drawing.viewport.glyphs, drawing.viewport.fit) {
        (GlyphSet::Ascii, ScaleFit::Squeezed) => Some("not to scale"),
        (GlyphSet::Ascii, _) => None,
        (GlyphSet::Braille, ScaleFit::ToScale(_)) => Some("overview"),
        (GlyphSet::Braille, ScaleFit::Squeezed) => Some("overview, not to scale"),
        (GlyphSet::Braille, ScaleFit::Merged) => Some("overview: near lines merge"),
    }
}

fn style_of(ink: ColourRole, edges: usize) -> Style {
    match ink {
        ColourRole::Faint => FAINT,
        ColourRole::Edge(edge) | ColourRole::Label(edge) => edge_style(edge, edges),
        ColourRole::Selected(edge) => edge_style(edge, edges).add_modifier(Modifier::REVERSED),
        ColourRole::End => STRONG,
        ColourRole::Clear => RIGHT,
        ColourRole::Blocked => WRONG,
        ColourRole::Meeting => MEETING,
    }
}
