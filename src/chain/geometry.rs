//! Points, headings and boxes on the integer grid. North is up.

use std::fmt;

use super::Turn;

/// A point with integer coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };

    pub fn step(self, heading: Heading, length: i64) -> Self {
        let (east, north) = heading.unit();
        Self { x: self.x + east * length, y: self.y + north * length }
    }

    /// Returns x if `heading` is horizontal, and y if it is vertical.
    pub fn along(self, heading: Heading) -> i64 {
        if heading.is_horizontal() { self.x } else { self.y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// The compass direction in which an edge runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    East,
    North,
    West,
    South,
}

impl Heading {
    /// The four headings, in anticlockwise order.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    pub fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as i64 + turn.sign()).rem_euclid(4) as usize]
    }

    /// Returns this heading after the rotation that turns east into the heading `east`.
    pub fn facing(self, east: Self) -> Self {
        Self::ALL[(self as usize + east as usize) % 4]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::East | Self::West)
    }

    /// Returns 1 for east and north, where the coordinate increases, and -1 for west and south.
    pub fn sign(self) -> i64 {
        if matches!(self, Self::East | Self::North) { 1 } else { -1 }
    }

    pub fn unit(self) -> (i64, i64) {
        if self.is_horizontal() { (self.sign(), 0) } else { (0, self.sign()) }
    }

    pub fn name(self) -> &'static str {
        ["east", "north", "west", "south"][self as usize]
    }
}

/// Returns the heading of each edge of a chain that has these turns.
pub fn headings(turns: &[Turn]) -> impl Iterator<Item = Heading> + Clone {
    let turned = turns.iter().scan(Heading::East, |heading, &turn| {
        *heading = heading.turned(turn);
        Some(*heading)
    });
    std::iter::once(Heading::East).chain(turned)
}

/// An axis-aligned box that includes its boundary. An edge is a box with no thickness, so two edges
/// meet exactly when their boxes do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(point: Point) -> Self {
        Self { min: point, max: point }
    }

    pub fn between(from: Point, to: Point) -> Self {
        Self::of(from).including(to)
    }

    /// Returns the bounding box of `points` and the origin.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::of(Point::ORIGIN), Self::including)
    }

    pub fn including(self, point: Point) -> Self {
        self.union(Self::of(point))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Point { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        self.meets(other).then(|| Self {
            min: Point { x: self.min.x.max(other.min.x), y: self.min.y.max(other.min.y) },
            max: Point { x: self.max.x.min(other.max.x), y: self.max.y.min(other.max.y) },
        })
    }

    /// Returns the coordinate of the side that faces `heading`, such as the largest x for east.
    pub fn side(self, heading: Heading) -> i64 {
        if heading.sign() > 0 { self.max.along(heading) } else { self.min.along(heading) }
    }

    /// Returns the distance from `point`, which is inside the box, to the side that faces
    /// `heading`.
    pub fn gap(self, point: Point, heading: Heading) -> i64 {
        (self.side(heading) - point.along(heading)).abs()
    }

    pub fn centre(self) -> Point {
        Point { x: self.min.x.midpoint(self.max.x), y: self.min.y.midpoint(self.max.y) }
    }

    /// Returns the width, counted in grid points, so it is at least 1.
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x) + 1
    }

    /// Returns the height, counted in grid points, so it is at least 1.
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y) + 1
    }

    pub fn area(self) -> u64 {
        self.width().saturating_mul(self.height())
    }
}
