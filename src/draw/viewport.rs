//! How a chain is fitted into a window of cells.
//!
//! Whether a chain meets itself depends only on the order of its corners' coordinates, and n edges
//! have only about n/2 + 1 distinct coordinates on each axis. So a chain that does not fit to scale
//! is *squeezed*: each distinct x gets at least two columns, and each distinct y at least one row.
//! That preserves every contact between edges, and adds none.

use std::collections::BTreeSet;

use super::axis::ScreenAxis;
use crate::chain::geometry::{Bounds, Point};

/// A width and a height, measured in terminal cells or in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: u64,
    pub rows: u64,
}

impl Size {
    pub const fn new(columns: u64, rows: u64) -> Self {
        Self { columns, rows }
    }

    pub fn fits_in(self, room: Self) -> bool {
        self.columns <= room.columns && self.rows <= room.rows
    }

    /// Returns the size needed to draw `bounds`, if one unit of length takes `self` columns and
    /// rows.
    pub fn times(self, bounds: Bounds) -> Self {
        Self::new((bounds.width() - 1) * self.columns + 1, (bounds.height() - 1) * self.rows + 1)
    }
}

/// The kind of characters that a chain is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphSet {
    /// ASCII lines, in which each edge and corner can be seen clearly.
    Ascii,
    /// Braille dots, which give an overview of a chain that is too large for ASCII.
    Braille,
}

impl GlyphSet {
    /// Returns the number of pixels across and down one terminal cell.
    pub(super) fn cell(self) -> Size {
        match self {
            Self::Ascii => Size::new(1, 1),
            Self::Braille => Size::new(2, 4),
        }
    }

    pub(super) fn pixels_in(self, size: Size) -> Size {
        Size::new(size.columns * self.cell().columns, size.rows * self.cell().rows)
    }

    /// Returns the available scales, as the pixels across and down for one unit of length. They go
    /// from the largest to the smallest that still keeps two lines apart.
    pub fn pitches(self) -> &'static [(u64, u64)] {
        match self {
            Self::Ascii => {
                &[(16, 8), (12, 6), (10, 5), (8, 4), (6, 3), (4, 2), (3, 2), (3, 1), (2, 1)]
            }
            Self::Braille => &[(3, 3), (2, 2)],
        }
    }

    fn least_pitch(self) -> Size {
        let (columns, rows) = self.pitches()[self.pitches().len() - 1];
        Size::new(columns, rows)
    }
}

/// How accurately a viewport shows the chain. The variants are ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScaleFit {
    /// The drawing is so small that neighbouring lines merge.
    Merged,
    /// The lines are separate and in the right order, but the distances are not to scale.
    Squeezed,
    /// The drawing is to scale. The value is the width of one unit of length, in pixels.
    ToScale(u64),
}

/// What to do when a chain does not fit to scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SqueezePolicy {
    /// Do not squeeze the chain.
    Never,
    /// Squeeze the chain, and give each gap between lines more room the longer it is.
    ByDistance,
    /// Squeeze the chain, but treat any gap longer than this many units as having this length, so
    /// that short gaps get more room. This also applies to a chain that fits to scale with only one
    /// row for each unit.
    UpTo(i64),
}

/// A position in fractional columns and rows from the window's top left corner. The first cell
/// covers 0 to 1 on both axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CellPosition {
    pub column: f64,
    pub row: f64,
}

impl CellPosition {
    /// Interpolates linearly between `self`, when `share` is 0, and `other`, when `share` is 1.
    pub fn toward(self, other: Self, share: f64) -> Self {
        Self {
            column: self.column + (other.column - self.column) * share,
            row: self.row + (other.row - self.row) * share,
        }
    }
}

/// A mapping from a chain's grid points to the cells of a window.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    pub glyphs: GlyphSet,
    pub fit: ScaleFit,
    across: ScreenAxis,
    /// The vertical axis. Row numbers increase southward, so it maps -y instead of y.
    down: ScreenAxis,
}

impl Viewport {
    /// Returns the clearest viewport that shows all of the area `required_area`, for the chain through
    /// `points`. It prefers ASCII, then Braille with separate lines, then Braille with merged
    /// lines.
    pub fn fitting(
        points: &[Point],
        required_area: Bounds,
        size: Size,
        squeezing: SqueezePolicy,
    ) -> Self {
        let with_separate_lines =
            |glyphs| Self::with_separate_lines(glyphs, points, required_area, size, squeezing);
        with_separate_lines(GlyphSet::Ascii)
            .or_else(|| with_separate_lines(GlyphSet::Braille))
            .unwrap_or_else(|| {
                let room = GlyphSet::Braille.pixels_in(size);
                let pitch = |room: u64, points: u64| (room.max(2) - 1) as f64 / (points - 1) as f64;
                let pitch = pitch(room.columns, required_area.width())
                    .min(pitch(room.rows, required_area.height()));
                let uniform_scale = Self::uniform_scale(
                    GlyphSet::Braille,
                    (pitch, pitch),
                    required_area,
                    required_area.centre(),
                    size,
                );
                Self { fit: ScaleFit::Merged, ..uniform_scale }
            })
    }

    /// Returns an ASCII viewport that shows as much of `whole` around `focus` as it can while
    /// keeping the lines separate.
    pub fn close_up(
        points: &[Point],
        whole: Bounds,
        focus: Point,
        size: Size,
        squeezing: SqueezePolicy,
    ) -> Self {
        let mut best = Self::ascii(GlyphSet::Ascii.least_pitch(), whole, focus, size);
        let mut required_area = best.visible();
        while required_area.union(whole) != required_area {
            required_area = doubled(required_area, whole);
            match Self::with_separate_lines(GlyphSet::Ascii, points, required_area, size, squeezing)
            {
                Some(wider) => best = wider,
                None => break,
            }
        }
        best
    }

    /// Returns an ASCII viewport in which one unit of length takes `pitch` cells. If `whole` does
    /// not fit, the viewport shows the part around `focus`.
    pub fn ascii(pitch: Size, whole: Bounds, focus: Point, size: Size) -> Self {
        Self::uniform_scale(
            GlyphSet::Ascii,
            (pitch.columns as f64, pitch.rows as f64),
            whole,
            focus,
            size,
        )
    }

    /// Returns true if every chain with this number of edges fits in `size` in ASCII, when
    /// squeezed.
    pub fn holds_any(edges: usize, size: Size) -> bool {
        let gaps = Point { x: edges.div_ceil(2) as i64, y: (edges / 2) as i64 };
        GlyphSet::Ascii.least_pitch().times(Bounds::between(Point::ORIGIN, gaps)).fits_in(size)
    }

    /// Returns a viewport in which no two lines merge, or `None` if that is impossible with these
    /// glyphs.
    fn with_separate_lines(
        glyphs: GlyphSet,
        points: &[Point],
        required_area: Bounds,
        size: Size,
        squeezing: SqueezePolicy,
    ) -> Option<Self> {
        let room = glyphs.pixels_in(size);
        let mut pitches = glyphs.pitches().iter().map(|&(columns, rows)| Size::new(columns, rows));
        let to_scale = pitches.find(|pitch| pitch.times(required_area).fits_in(room));
        let longest = match (to_scale, squeezing) {
            (None | Some(Size { rows: 1, .. }), SqueezePolicy::UpTo(longest)) => longest,
            (Some(Size { columns, rows }), _) => {
                let pitch = (columns as f64, rows as f64);
                return Some(Self::uniform_scale(
                    glyphs,
                    pitch,
                    required_area,
                    required_area.centre(),
                    size,
                ));
            }
            (None, SqueezePolicy::ByDistance) => i64::MAX,
            (None, SqueezePolicy::Never) => return None,
        };
        Self::squeezed(glyphs, points, required_area, size, longest)
    }

    /// Returns the smallest size in which the area `required_area` of the chain can be drawn in ASCII, or
    /// `None` if that is larger than `room`.
    pub fn least_size(points: &[Point], required_area: Bounds, room: Size) -> Option<Size> {
        let [across, down] =
            coordinates(points, required_area, Size::new(room.columns.div_ceil(2), room.rows))?;
        Some(Size::new(2 * across.len() as u64 - 1, down.len() as u64))
    }

    /// Returns an ASCII viewport for a second picture next to this one, or `None` if it cannot fit.
    /// If this viewport is to scale, the second has the same scale where that fits, and is squeezed
    /// otherwise. If this viewport is squeezed, the second is fitted independently.
    pub fn beside(&self, points: &[Point], required_area: Bounds, size: Size) -> Option<Self> {
        let pitch = Size::new(self.across.least_gap() as u64, self.down.least_gap() as u64);
        if !self.is_to_scale() {
            return Self::with_separate_lines(
                GlyphSet::Ascii,
                points,
                required_area,
                size,
                SqueezePolicy::ByDistance,
            );
        }
        if pitch.times(required_area).fits_in(size) {
            return Some(Self::ascii(pitch, required_area, required_area.centre(), size));
        }
        Self::squeezed(GlyphSet::Ascii, points, required_area, size, i64::MAX)
    }

    fn squeezed(
        glyphs: GlyphSet,
        points: &[Point],
        required_area: Bounds,
        size: Size,
        longest: i64,
    ) -> Option<Self> {
        let room = glyphs.pixels_in(size);
        let least = glyphs.least_pitch();
        let most = Size::new(room.columns.div_ceil(least.columns), room.rows.div_ceil(least.rows));
        let [across, down] = coordinates(points, required_area, most)?;
        Some(Self {
            size,
            glyphs,
            fit: ScaleFit::Squeezed,
            across: ScreenAxis::squeezed(&across, least.columns, longest, room.columns),
            down: ScreenAxis::squeezed(&down, least.rows, longest, room.rows),
        })
    }

    fn uniform_scale(
        glyphs: GlyphSet,
        pitch: (f64, f64),
        whole: Bounds,
        focus: Point,
        size: Size,
    ) -> Self {
        let (Bounds { min, max }, room) = (whole, glyphs.pixels_in(size));
        Self {
            size,
            glyphs,
            fit: ScaleFit::ToScale(pitch.0 as u64),
            across: ScreenAxis::to_scale(pitch.0, min.x..=max.x, focus.x, room.columns),
            down: ScreenAxis::to_scale(pitch.1, -max.y..=-min.y, -focus.y, room.rows),
        }
    }

    pub fn is_to_scale(&self) -> bool {
        self.fit != ScaleFit::Squeezed
    }

    /// Returns true if there is at least one row of pixels between any two horizontal grid lines
    /// that the viewport separates.
    pub fn is_roomy(&self) -> bool {
        self.down.least_gap() >= 2.0
    }

    /// Returns the position of the centre of the pixel that shows `point`.
    pub(super) fn place(&self, point: Point) -> CellPosition {
        let cell = self.glyphs.cell();
        CellPosition {
            column: (self.across.pixel(point.x) + 0.5) / cell.columns as f64,
            row: (self.down.pixel(-point.y) + 0.5) / cell.rows as f64,
        }
    }

    /// Returns the column and row of a grid point. They may be outside the window.
    pub fn cell_of(&self, point: Point) -> (i64, i64) {
        let CellPosition { column, row } = self.place(point);
        (column.floor() as i64, row.floor() as i64)
    }

    pub fn shows(&self, Bounds { min, max }: Bounds) -> bool {
        let is_inside = |(column, row): (i64, i64)| {
            (0..self.size.columns as i64).contains(&column)
                && (0..self.size.rows as i64).contains(&row)
        };
        is_inside(self.cell_of(min)) && is_inside(self.cell_of(max))
    }

    /// Returns the grid point nearest to the position `right` columns and `down` rows from `point`.
    pub fn moved(&self, point: Point, right: i64, down: i64) -> Point {
        let cell = self.glyphs.cell();
        let x = self.across.pixel(point.x) + (right * cell.columns as i64) as f64;
        let y = self.down.pixel(-point.y) + (down * cell.rows as i64) as f64;
        Point { x: self.across.coordinate(x), y: -self.down.coordinate(y) }
    }

    /// Returns the visible area: the box between the grid points nearest to the window's top left
    /// and bottom right pixels.
    pub fn visible(&self) -> Bounds {
        let point = |x, y| Point { x: self.across.coordinate(x), y: -self.down.coordinate(y) };
        let room = self.glyphs.pixels_in(self.size);
        Bounds::between(point(0.0, 0.0), point(room.columns as f64 - 1.0, room.rows as f64 - 1.0))
    }
}

/// Returns the distinct values of x and of -y, in sorted order, for the corners of `required_area` and the
/// edges clipped to it. Returns `None` if there are more than `most.columns` values of x or more
/// than `most.rows` values of y.
fn coordinates(points: &[Point], required_area: Bounds, most: Size) -> Option<[Vec<i64>; 2]> {
    let edges = points.windows(2).map(|ends| Bounds::between(ends[0], ends[1]));
    let (mut across, mut down) = (BTreeSet::new(), BTreeSet::new());
    for Bounds { min, max } in
        edges.chain([required_area]).filter_map(|edge| edge.intersection(required_area))
    {
        across.extend([min.x, max.x]);
        down.extend([-min.y, -max.y]);
        if !Size::new(across.len() as u64, down.len() as u64).fits_in(most) {
            return None;
        }
    }
    Some([across, down].map(Vec::from_iter))
}

/// Returns the box with about twice its width and height, clipped to `whole`.
fn doubled(Bounds { min, max }: Bounds, whole: Bounds) -> Bounds {
    let (x, y) = ((max.x - min.x) / 2 + 1, (max.y - min.y) / 2 + 1);
    let min = Point { x: min.x - x, y: min.y - y };
    let max = Point { x: max.x + x, y: max.y + y };
    Bounds { min, max }.intersection(whole).unwrap_or(whole)
}
