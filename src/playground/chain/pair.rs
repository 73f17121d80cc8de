//! Two pictures side by side, where both can be read.

use ratatui::layout::Rect;

use super::SMALL;
use super::picture::{self, Placed};
use crate::chain::crossings::Tangle;
use crate::draw::{Fit, Glyphs, Picture, Size, Viewport};
use crate::playground::app::{Pen, State};
use crate::playground::widgets::picture::{cut_legend, draw_legend, size_of};
use crate::playground::widgets::theme::{RIGHT, WRONG};
use crate::playground::widgets::{Cut, Sentence};
use crate::text::count;

/// The columns between the two.
const GAP: usize = 3;

pub struct Titled {
    pub title: Sentence,
    pub picture: Picture,
}

/// `24 crossings, 1 touch`, or just `25 meetings` if that would not fit in so many columns.
pub fn about_tangle(tangle: &Tangle, columns: u16) -> Sentence {
    let mut text = tangle.to_string();
    if tangle.is_simple() {
        text = "no meetings".to_owned();
    } else if text.len() > columns.into() {
        let least = if tangle.capped { "at least " } else { "" };
        text = format!("{least}{}", count(tangle.contacts.len(), "meeting"));
    }
    Sentence::new(text, if tangle.is_simple() { RIGHT } else { WRONG })
}

/// The columns for the first picture, if that leaves both readable below their titles in `area`.
/// A second picture is not worth the first's being squeezed for it.
pub fn first_columns(mut area: Rect, [first, second]: [&Titled; 2]) -> Option<u16> {
    if first.picture.figure.chain.edges() > SMALL {
        return None;
    }
    area.cut_top(1);
    cut_legend(&mut area, first.picture.figure.bounds);
    let fit_in = |titled: &Titled, columns: u16| {
        let viewport = titled.picture.whole(Size { columns: columns.into(), ..size_of(area) });
        let has_room = titled.title.text.len() <= columns.into();
        (has_room && viewport.glyphs == Glyphs::Ascii).then_some(viewport.fit)
    };
    let least = fit_in(first, area.width)?.min(Fit::ToScale(3));
    let room = area.width.checked_sub(GAP as u16)?;
    let splits = (room / 3..=room - room / 3).filter_map(|columns| {
        let (own, other) = (fit_in(first, columns)?, fit_in(second, room - columns)?);
        let evenness = room - (2 * columns).abs_diff(room);
        (own >= least).then_some(((own.min(other), own, evenness), columns))
    });
    splits.max().map(|(_, columns)| columns)
}

/// With no `second`, the first has all of `area`.
pub fn paint(
    pen: &mut Pen,
    mut area: Rect,
    state: &State,
    first: Titled,
    second: Option<(Titled, u16)>,
    held: Option<&Viewport>,
) -> Option<Placed> {
    let mut titles = area.cut_top(1);
    // It goes by the typed chain, so that the picture's room stays the same all through a replay.
    let legend = cut_legend(&mut area, state.chain().puzzle.bounds());
    let Some((second, columns)) = second else {
        pen.band(&mut titles, &first.title.text, first.title.style);
        let placed = picture::show_bare(pen, area, state, first.picture, held)?;
        draw_legend(pen, legend, &[&placed.drawing]);
        return Some(placed);
    };
    pen.band(&mut titles.cut_left(columns.into()), &first.title.text, first.title.style);
    titles.cut_left(GAP);
    pen.band(&mut titles, &second.title.text, second.title.style);

    let placed =
        picture::show_bare(pen, area.cut_left(columns.into()), state, first.picture, held)?;
    area.cut_left(GAP);
    let beside = picture::show_beside(pen, area, state, second.picture)?;
    draw_legend(pen, legend, &[&placed.drawing, &beside]);
    Some(placed)
}
