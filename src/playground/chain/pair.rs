//! Lays out and draws two chain pictures side by side, if there is room for both to be readable.

use ratatui::layout::Rect;

use super::picture::{self, PlacedPicture};
use crate::chain::crossings::ContactList;
use crate::draw::{GlyphSet, Picture, Size, Viewport};
use crate::playground::app::{Painter, State};
use crate::playground::widgets::picture::size_of;
use crate::playground::widgets::theme::{RIGHT, WRONG};
use crate::playground::widgets::{SplitRect, StyledText};
use crate::text::count;

/// The number of columns between the two pictures.
const GAP: u64 = 3;

/// The smallest width of the first picture, which leaves room for a title such as
/// `2 → 0 crossings`.
const TITLE: u16 = 15;

/// A chain's picture, and the title to show above it.
pub struct TitledPicture {
    pub title: StyledText,
    pub picture: Picture,
}

/// Returns the number of places where a chain meets itself, as text such as `2 crossings`. Touches
/// and overlaps are counted as crossings here. The picture's legend tells them apart.
pub fn about_tangle(tangle: &ContactList) -> StyledText {
    let or_more = if tangle.capped { "+" } else { "" };
    let text = count(tangle.contacts.len(), "crossing").replace(' ', &format!("{or_more} "));
    StyledText::new(text, if tangle.is_simple() { RIGHT } else { WRONG })
}

/// Returns a viewport for each of two pictures, or `None` if they cannot both be drawn readably
/// below their titles in `area`. The pictures have the same scale if possible.
pub fn fit(mut area: Rect, state: &State, [first, second]: [&Picture; 2]) -> Option<[Viewport; 2]> {
    area.cut_top(1);
    picture::cut_legend(&mut area);
    let Size { columns, rows } = size_of(area);
    let room = Size::new(columns.checked_sub(GAP)?, rows);
    let with_second = |own: Viewport| {
        let rest = Size::new(room.columns.checked_sub(own.size.columns)?, rows);
        let other = own.beside(&second.figure.points, second.required_area, rest)?;
        (own.glyphs == GlyphSet::Ascii).then_some([own, other])
    };
    // If the camera is holding the first picture still, keep that viewport, even if the second
    // picture then has to shrink to an overview.
    if let Some(held) = picture::held(state, first).filter(|held| held.size.rows == rows) {
        let rest = Size::new(room.columns.checked_sub(held.size.columns)?, rows);
        return with_second(held.clone()).or_else(|| Some([held, second.whole(rest)]));
    }

    // The first picture gets the columns that it needs, plus half of the columns that neither
    // picture needs.
    let share = |needs: [Size; 2]| {
        let own = needs[0].columns.max(TITLE.into());
        let other = needs[1].columns.max("untangled".len() as u64);
        let spare = room.columns.checked_sub(own + other)?;
        needs.iter().all(|need| need.rows <= rows).then_some(Size::new(own + spare / 2, rows))
    };
    let mut pitches =
        GlyphSet::Ascii.pitches().iter().map(|&(columns, rows)| Size::new(columns, rows));
    for pitch in pitches.clone() {
        if let Some(size) =
            share([pitch.times(first.required_area), pitch.times(second.required_area)])
        {
            return with_second(Viewport::ascii(pitch, first.required_area, first.focus, size));
        }
    }
    let least = |picture: &Picture| {
        Viewport::least_size(&picture.figure.points, picture.required_area, room)
    };
    let (own, other) = (least(first)?, least(second)?);
    let to_scale =
        pitches.next_back().and_then(|pitch| share([pitch.times(first.required_area), other]));
    with_second(first.whole(to_scale.or(share([own, other]))?))
}

/// Draws one or two pictures under their titles, and returns where the first was drawn. If `second`
/// is `None`, the first picture has all of `area`.
pub fn paint(
    painter: &mut Painter,
    mut area: Rect,
    state: &State,
    first: TitledPicture,
    second: Option<(TitledPicture, [Viewport; 2])>,
) -> Option<PlacedPicture> {
    let mut titles = area.cut_top(1);
    let Some((second, [own, other])) = second else {
        painter.band(&mut titles, &first.title.text, first.title.style);
        return picture::show(painter, area, state, first.picture);
    };
    painter.band(
        &mut titles.cut_left(own.size.columns as usize),
        &first.title.text,
        first.title.style,
    );
    painter.band(
        &mut titles.cut_right(other.size.columns as usize),
        &second.title.text,
        second.title.style,
    );
    picture::show_both(painter, area, state, [(first.picture, own), (second.picture, other)])
}
