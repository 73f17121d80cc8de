//! A grid of terminal cells on which edges and symbols are drawn. Everything is clipped to the grid
//! before it is drawn.
//!
//! In ASCII, the canvas marks a contact wherever two non-consecutive edges share a cell, so the
//! marks always agree with the lines on the screen.

use std::fmt;

use super::viewport::{CellPosition, GlyphSet, Size};
use crate::chain::geometry::{Bounds, Heading, Point};

/// The meaning of a cell's colour. The caller chooses the actual colour for each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourRole {
    /// The background, and the part of a chain that a replay has not reached yet.
    #[default]
    Faint,
    /// An ordinary edge. This variant and the next two hold the edge's index.
    Edge(usize),
    Selected(usize),
    Label(usize),
    /// The start or the end of the chain.
    End,
    /// A guide line that is not blocked.
    Clear,
    /// A guide line that is blocked, or a contact in a Braille drawing that has too many to mark.
    Blocked,
    /// The symbol for a crossing, a touch or an overlap.
    Meeting,
}

/// A symbol that a cell shows instead of its lines. If two symbols fall in the same cell, the
/// variant that is declared later is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellSymbol {
    GridPoint,
    Box,
    /// Part of the dashed guide line. The value is the dash character.
    GuideLine(char),
    Letter(char),
    /// The end of the chain. The value is the arrow character.
    End(char),
    Touch,
    Overlap,
    Crossing,
    Start,
    StartMetAgain,
}

impl CellSymbol {
    pub fn end(heading: Heading) -> Self {
        Self::End(['>', '^', '<', 'v'][heading as usize])
    }

    pub fn glyph(self) -> char {
        match self {
            // This is a middle dot, because a full stop would look like a corner.
            Self::GridPoint | Self::Box => '·',
            Self::GuideLine(glyph) | Self::Letter(glyph) | Self::End(glyph) => glyph,
            Self::Touch => '*',
            Self::Overlap => '#',
            Self::Crossing => 'X',
            Self::Start => 'o',
            Self::StartMetAgain => '@',
        }
    }

    /// Returns the text that explains this symbol in the legend, or `None` if it is not listed
    /// there.
    pub fn meaning(self) -> Option<&'static str> {
        Some(match self {
            Self::GridPoint | Self::Letter(_) => return None,
            Self::Box => "box",
            Self::GuideLine(_) => "next edge's line",
            Self::End(_) => "end",
            Self::Touch => "touch",
            Self::Overlap => "overlap",
            Self::Crossing => "crossing",
            Self::Start => "start",
            Self::StartMetAgain => "start, met again",
        })
    }
}

/// The characters for drawing lines in ASCII, indexed by a bit mask of the sides through which
/// lines leave a cell.
#[derive(Clone, Copy)]
pub struct LineGlyphs([char; 16]);

impl LineGlyphs {
    /// Draws corners as `+`. This style needs two rows for each unit of length, or neighbouring
    /// corners would look joined.
    pub const SQUARE: Self = Self::of('-', '|', ['+'; 4]);
    pub const ROUND: Self = Self::of('-', '|', ['\'', '\'', '.', '.']);

    const fn of(level: char, upright: char, [ne, nw, se, sw]: [char; 4]) -> Self {
        let (l, u) = (level, upright);
        Self([' ', l, l, l, u, ne, nw, l, u, se, sw, l, u, u, u, u])
    }
}

const EAST: u8 = 1;
const WEST: u8 = 2;
const NORTH: u8 = 4;
const SOUTH: u8 = 8;
/// The bits of a Braille character for each column of dots. `DOT_ROWS` has them for each row.
const DOT_COLUMNS: [u8; 2] = [0x47, 0xb8];
const DOT_ROWS: [u8; 4] = [0x09, 0x12, 0x24, 0xc0];

/// Everything that has been drawn in one terminal cell.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// A bit mask. In ASCII it holds the sides through which edges leave the cell, and in Braille
    /// it holds the dots.
    strokes: u8,
    /// A bit mask of the sides used by edges that pass straight through the cell.
    passes: u8,
    /// The index of the last edge that was drawn in this cell.
    edge: Option<usize>,
    mark: Option<CellSymbol>,
    ink: ColourRole,
}

impl Cell {
    fn is_empty(self) -> bool {
        self.strokes == 0 && self.mark.is_none()
    }

    /// Returns the symbol for the contact, if any, between the edges already in this cell and a new
    /// edge that leaves it through `sides`.
    fn meeting(self, edge: usize, sides: u8) -> Option<CellSymbol> {
        if sides.count_ones() == 2 && self.passes & !sides != 0 {
            Some(CellSymbol::Crossing)
        } else if self.strokes & sides != 0 {
            Some(CellSymbol::Overlap)
        } else {
            self.edge.filter(|other| other.abs_diff(edge) > 1).map(|_| CellSymbol::Touch)
        }
    }

    fn put(&mut self, mark: CellSymbol, ink: ColourRole) {
        if Some(mark) > self.mark {
            (self.mark, self.ink) = (Some(mark), ink);
        }
    }
}

/// A grid of cells that holds the lines, symbols and colours of a drawing.
#[derive(Clone)]
pub struct Canvas {
    size: Size,
    pub glyphs: GlyphSet,
    cells: Vec<Cell>,
}

impl Canvas {
    pub(super) fn new(size: Size, glyphs: GlyphSet) -> Self {
        Self { size, glyphs, cells: vec![Cell::default(); (size.columns * size.rows) as usize] }
    }

    /// Returns the pixel at a position. A position outside the window is clamped to one pixel
    /// outside it.
    pub(super) fn pixel(&self, CellPosition { column, row }: CellPosition) -> Point {
        let along = |at: f64, each: u64, cells: u64| {
            ((at * each as f64).floor() as i64).clamp(-1, (cells * each) as i64)
        };
        let cell = self.glyphs.cell();
        Point {
            x: along(column, cell.columns, self.size.columns),
            y: along(row, cell.rows, self.size.rows),
        }
    }

    /// Draws an edge over the pixels `line`. Edges must be drawn in their order along the chain, or
    /// in the reverse order.
    pub(super) fn edge(&mut self, edge: usize, line: Bounds, ink: ColourRole) {
        let is_ascii = self.glyphs == GlyphSet::Ascii;
        self.each_cell(line, |cell, corner| {
            if is_ascii {
                let sides = sides(line, corner);
                if let Some(meeting) = cell.meeting(edge, sides) {
                    cell.put(meeting, ColourRole::Meeting);
                }
                cell.passes |= if sides.count_ones() == 2 { sides } else { 0 };
                cell.strokes |= sides;
            } else {
                cell.strokes |= dots(line, corner);
            }
            cell.edge = Some(edge);
            if cell.mark.is_none() && !matches!(cell.ink, ColourRole::Selected(_)) {
                cell.ink = ink;
            }
        });
    }

    pub(super) fn mark(&mut self, pixels: Bounds, mark: CellSymbol, ink: ColourRole) {
        self.each_cell(pixels, |cell, _| cell.put(mark, ink));
    }

    /// Sets the colour of the cells that contain `pixels`, without changing their characters.
    pub(super) fn tint(&mut self, pixels: Bounds, ink: ColourRole) {
        self.each_cell(pixels, |cell, _| cell.ink = ink);
    }

    /// Puts `mark` in each empty cell that contains any of `pixels`.
    pub(super) fn underlay(&mut self, pixels: Bounds, mark: CellSymbol, ink: ColourRole) {
        self.each_cell(pixels, |cell, _| {
            if cell.is_empty() {
                cell.put(mark, ink);
            }
        });
    }

    pub(super) fn is_met_at(&self, pixel: Point) -> bool {
        let cell = self.cell_at(self.cell_of(pixel));
        cell.is_some_and(|cell| cell.mark >= Some(CellSymbol::Touch))
    }

    /// Writes `text` on top of the edge `line`, at the free position nearest to its middle. Returns
    /// false if there is no room.
    pub(super) fn write_on_edge(&mut self, line: Bounds, text: &str, ink: ColourRole) -> bool {
        let Point { x, y } = line.centre();
        let (width, is_level) = (text.len() as i64, line.height() == 1);
        let own = if is_level { EAST | WEST } else { NORTH | SOUTH };
        let is_free = |at: Point, strokes: u8| {
            self.cell_at(at).is_some_and(|cell| cell.mark.is_none() && cell.strokes == strokes)
        };
        let has_room = |start: &Point| {
            let is_clear = (start.x..start.x + width).map(|x| Point { x, ..*start }).all(|at| {
                is_free(
                    at,
                    if Bounds::of(at).meets(line) {
                        own
                    } else if is_level {
                        u8::MAX
                    } else {
                        0
                    },
                )
            });
            let is_marked = |x| {
                let mark = self.cell_at(Point { x, ..*start }).and_then(|cell| cell.mark);
                matches!(
                    mark,
                    Some(
                        CellSymbol::Letter(_)
                            | CellSymbol::Touch
                            | CellSymbol::Overlap
                            | CellSymbol::Crossing
                    )
                )
            };
            is_clear && !is_marked(start.x - 1) && !is_marked(start.x + width)
        };
        // Stay near the middle. Elsewhere, a length would seem to describe only part of the edge.
        let shifts = (0..=(line.area() as i64 / 4).min(4) + 1).flat_map(|shift| [shift, -shift]);
        let centred = x - (width - 1) / 2;
        let starts = shifts.flat_map(|shift| match is_level {
            true => vec![Point { x: centred + shift, y }],
            false => [centred, x, x + 1 - width].map(|x| Point { x, y: y + shift }).into(),
        });
        let Some(start) =
            starts.filter(|start| (line.min.y..=line.max.y).contains(&start.y)).find(has_room)
        else {
            return false;
        };
        self.write(start, text, ink);
        true
    }

    fn write(&mut self, start: Point, text: &str, ink: ColourRole) {
        let first = (start.y * self.size.columns as i64 + start.x) as usize;
        for (cell, letter) in self.cells[first..].iter_mut().zip(text.chars()) {
            cell.put(CellSymbol::Letter(letter), ink);
        }
    }

    /// Writes `text` next to the edge `line`, on either side, at the free position nearest to its
    /// middle. Returns false if there is no room.
    pub(super) fn label(&mut self, line: Bounds, text: &str, ink: ColourRole) -> bool {
        let Some(Bounds { min, max }) = line.intersection(self.window()) else { return false };
        let cells = Bounds::between(self.cell_of(min), self.cell_of(max));
        let width = text.chars().count() as i64;
        let is_level = line.height() == 1;
        let Point { x, y } = cells.centre();
        let sides = |shift: i64| match is_level {
            true => [y - 1, y + 1].map(|y| Point { x: x + shift - width / 2, y }),
            false => [x + 1, x - width].map(|x| Point { x, y: y + shift }),
        };
        // Stay away from the corners, where a label could belong to either of two edges.
        let reach = (cells.area() as i64 - if is_level { width } else { 1 } - 2).max(0) / 2;
        let shifts = (0..=reach).flat_map(|shift| [shift, -shift]);
        // On its left and right, the label must not touch anything except its own edge. Otherwise
        // it could be mistaken for the label of another edge.
        let has_room = |start: &Point| {
            let beside =
                [start.x - 1, start.x + width].into_iter().filter(|&at| is_level || at != x);
            let cell = |x| self.cell_at(Point { x, ..*start });
            (start.x..start.x + width).all(|x| cell(x).is_some_and(Cell::is_empty))
                && beside.filter_map(cell).all(Cell::is_empty)
        };
        let Some(start) = shifts.flat_map(sides).find(has_room) else { return false };
        self.write(start, text, ink);
        true
    }

    fn cell_at(&self, Point { x, y }: Point) -> Option<Cell> {
        let columns = self.size.columns as i64;
        let index = usize::try_from(y * columns + x).ok()?;
        if !(0..columns).contains(&x) {
            return None;
        }
        self.cells.get(index).copied()
    }

    fn cell_of(&self, pixel: Point) -> Point {
        // A cell's width and height in pixels are powers of two, so shifts can replace division.
        // Speed matters here, because this runs for every edge.
        let cell = self.glyphs.cell();
        Point { x: pixel.x >> cell.columns.ilog2(), y: pixel.y >> cell.rows.ilog2() }
    }

    pub(super) fn window(&self) -> Bounds {
        let Size { columns, rows } = self.glyphs.pixels_in(self.size);
        Bounds { min: Point::ORIGIN, max: Point { x: columns as i64 - 1, y: rows as i64 - 1 } }
    }

    /// Calls `visit` with each cell that contains any of `pixels`, and with that cell's top left
    /// pixel.
    fn each_cell(&mut self, pixels: Bounds, mut visit: impl FnMut(&mut Cell, Point)) {
        let Some(Bounds { min, max }) = pixels.intersection(self.window()) else { return };
        let (first, last, cell) = (self.cell_of(min), self.cell_of(max), self.glyphs.cell());
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let pixel = Point { x: column * cell.columns as i64, y: row * cell.rows as i64 };
                visit(&mut self.cells[(row * self.size.columns as i64 + column) as usize], pixel);
            }
        }
    }

    /// Returns the index of the edge that is drawn nearest to a cell, if there is one within two
    /// columns and one row.
    pub fn edge_near(&self, column: i64, row: i64) -> Option<usize> {
        let near = (-2..=2_i64).flat_map(|right| (-1..=1_i64).map(move |down| (right, down)));
        let edges = near.filter_map(|(right, down)| {
            let edge = self.cell_at(Point { x: column + right, y: row + down })?.edge?;
            // A cell is twice as tall as it is wide.
            Some((right.abs() + 2 * down.abs(), edge))
        });
        edges.min().map(|(_, edge)| edge)
    }

    /// Returns the symbol and colour role of each cell that shows a symbol.
    pub fn marks(&self) -> impl Iterator<Item = (CellSymbol, ColourRole)> {
        self.cells.iter().filter_map(|cell| Some((cell.mark?, cell.ink)))
    }

    pub fn has_tint(&self, ink: ColourRole) -> bool {
        self.cells.iter().any(|cell| cell.mark.is_none() && cell.ink == ink)
    }

    /// Returns the character and colour role of each cell, row by row from the top.
    pub fn rows(
        &self,
        strokes: LineGlyphs,
    ) -> impl Iterator<Item = impl Iterator<Item = (char, ColourRole)>> {
        let glyph = move |cell: &Cell| match (cell.mark, self.glyphs) {
            (Some(mark), _) => mark.glyph(),
            (None, GlyphSet::Ascii) => strokes.0[usize::from(cell.strokes)],
            (None, GlyphSet::Braille) if cell.strokes == 0 => ' ',
            (None, GlyphSet::Braille) => {
                char::from_u32('\u{2800}' as u32 + u32::from(cell.strokes)).unwrap_or(' ')
            }
        };
        let rows = self.cells.chunks(self.size.columns.max(1) as usize);
        rows.map(move |row| row.iter().map(move |cell| (glyph(cell), cell.ink)))
    }
}

fn sides(line: Bounds, at: Point) -> u8 {
    let sides = [
        (at.x < line.max.x, EAST),
        (at.x > line.min.x, WEST),
        (at.y > line.min.y, NORTH),
        (at.y < line.max.y, SOUTH),
    ];
    sides.iter().map(|&(goes_on, side)| if goes_on { side } else { 0 }).sum()
}

fn dots(line: Bounds, corner: Point) -> u8 {
    let covered = |bits: &[u8], start: i64, low: i64, high: i64| -> u8 {
        (start..).zip(bits).map(|(at, &bits)| if low <= at && at <= high { bits } else { 0 }).sum()
    };
    covered(&DOT_COLUMNS, corner.x, line.min.x, line.max.x)
        & covered(&DOT_ROWS, corner.y, line.min.y, line.max.y)
}

/// Formats the canvas as plain text, as the command line prints it.
impl fmt::Display for Canvas {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows(LineGlyphs::SQUARE) {
            writeln!(out, "{}", row.map(|(glyph, _)| glyph).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
