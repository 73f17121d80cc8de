//! Finds the *contacts* of a chain: the places where it crosses, touches or overlaps itself. For n
//! edges and k contacts this takes O((n + k) log n) time, however long the edges are.
//!
//! Parallel edges can meet only if they lie on the same line, so sorting them by line and then by
//! start makes those edges adjacent. To find the perpendicular pairs, a vertical line sweeps east
//! and stores the horizontal edges that it currently cuts, ordered by y. Each vertical edge meets
//! exactly the stored edges within its range of y. Consecutive edges always share their joint and
//! nothing else, so those pairs are ignored.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use super::geometry::{Bounds, Point};
use crate::text::count;

/// The maximum number of contacts that are collected for a drawing. A chain can have billions.
pub const LISTED: usize = 10_000;

/// How two edges meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    /// Each edge passes through the other.
    Crossing,
    /// The edges share one point, which is an end of at least one of them.
    Touch,
    /// The edges lie on the same line and share more than one point.
    Overlap,
}

/// A place where two edges meet, which a simple chain must not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The indices of the two edges, with the smaller index first.
    pub edges: [usize; 2],
    pub kind: ContactKind,
    /// The points that the edges share: a segment for an overlap, and otherwise a single point.
    pub place: Bounds,
}

impl fmt::Display for Contact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { min, max } = self.place;
        write!(out, "edges {} and {} ", self.edges[0] + 1, self.edges[1] + 1)?;
        match self.kind {
            ContactKind::Crossing => write!(out, "cross at {min}"),
            ContactKind::Touch => write!(out, "touch at {min}"),
            ContactKind::Overlap => write!(out, "overlap from {min} to {max}"),
        }
    }
}

/// The places where a chain meets itself. It is displayed as a summary: `2 crossings, 1 touch`.
#[derive(Clone, Debug, Default)]
pub struct ContactList {
    /// The contacts, sorted by their later edge and then by their earlier edge.
    pub contacts: Vec<Contact>,
    /// True if the search stopped at its limit, so there may be more contacts.
    pub capped: bool,
}

impl ContactList {
    /// Finds the contacts of the chain through `points`. The search stops after it has found `cap`
    /// pairs of edges that meet.
    pub fn find(points: &[Point], cap: usize) -> Self {
        let mut pairs = PairCollector { found: Vec::new(), cap };
        let (horizontal, vertical) = (segments(points, 0), segments(points, 1));
        let finished = perpendicular(&horizontal, &vertical, &mut pairs)
            .and_then(|()| parallel(&horizontal, &mut pairs))
            .and_then(|()| parallel(&vertical, &mut pairs));
        pairs.found.sort_unstable_by_key(|&[earlier, later]| (later, earlier));
        let mut contacts: Vec<_> =
            pairs.found.iter().filter_map(|&edges| contact(points, edges)).collect();

        // Two corners at the same point make four pairs of touching edges, but the user sees one
        // contact. So report one touch for each point, and none at the end of an overlap.
        let overlaps = contacts.iter().filter(|contact| contact.kind == ContactKind::Overlap);
        let mut shown: HashSet<Point> =
            overlaps.flat_map(|overlap| [overlap.place.min, overlap.place.max]).collect();
        contacts.retain(|contact| {
            contact.kind != ContactKind::Touch || shown.insert(contact.place.min)
        });
        Self { contacts, capped: finished.is_err() }
    }

    pub fn is_simple(&self) -> bool {
        self.contacts.is_empty()
    }
}

impl fmt::Display for ContactList {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_simple() {
            return out.write_str("simple");
        }
        let mut lead = if self.capped { "at least " } else { "" };
        for (kind, noun) in [
            (ContactKind::Crossing, "crossing"),
            (ContactKind::Touch, "touch"),
            (ContactKind::Overlap, "overlap"),
        ] {
            let found = self.contacts.iter().filter(|contact| contact.kind == kind).count();
            if found > 0 {
                write!(out, "{lead}{}", count(found, noun))?;
                lead = ", ";
            }
        }
        Ok(())
    }
}

fn contact(points: &[Point], edges: [usize; 2]) -> Option<Contact> {
    let [earlier, later] = edges.map(|edge| Bounds::between(points[edge], points[edge + 1]));
    let place = earlier.intersection(later)?;
    let kind = if place.min != place.max {
        ContactKind::Overlap
    } else if [earlier.min, earlier.max, later.min, later.max].contains(&place.min) {
        ContactKind::Touch
    } else {
        ContactKind::Crossing
    };
    Some(Contact { edges, kind, place })
}

/// An edge, stored as the grid line that it lies on and the interval that it covers on that line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Segment {
    line: i64,
    low: i64,
    high: i64,
    edge: usize,
}

/// Returns every second edge, starting at `first`, in sorted order. Edges alternate in direction,
/// so 0 gives the horizontal edges and 1 gives the vertical edges.
fn segments(points: &[Point], first: usize) -> Vec<Segment> {
    let stretch = |edge: usize| {
        let Bounds { min, max } = Bounds::between(points[edge], points[edge + 1]);
        let (line, low, high) =
            if first == 0 { (min.y, min.x, max.x) } else { (min.x, min.y, max.y) };
        Segment { line, low, high, edge }
    };
    let mut segments: Vec<_> = (first..points.len() - 1).step_by(2).map(stretch).collect();
    segments.sort_unstable();
    segments
}

/// Collects the pairs of non-consecutive edges that meet, up to a limit of `cap` pairs.
struct PairCollector {
    found: Vec<[usize; 2]>,
    cap: usize,
}

/// The error that stops the search when a [`PairCollector`] is full.
struct CapReached;

impl PairCollector {
    fn add(&mut self, one: usize, other: usize) -> Result<(), CapReached> {
        if one.abs_diff(other) > 1 {
            self.found.push([one.min(other), one.max(other)]);
        }
        if self.found.len() < self.cap { Ok(()) } else { Err(CapReached) }
    }
}

fn parallel(segments: &[Segment], pairs: &mut PairCollector) -> Result<(), CapReached> {
    for (index, stretch) in segments.iter().enumerate() {
        let reaches = |other: &&Segment| other.line == stretch.line && other.low <= stretch.high;
        for other in segments[index + 1..].iter().take_while(reaches) {
            pairs.add(stretch.edge, other.edge)?;
        }
    }
    Ok(())
}

fn perpendicular(
    horizontal: &[Segment],
    vertical: &[Segment],
    pairs: &mut PairCollector,
) -> Result<(), CapReached> {
    let events = |x_of: fn(&Segment) -> i64| {
        let mut events: Vec<_> = horizontal
            .iter()
            .map(|stretch| (x_of(stretch), (stretch.line, stretch.edge)))
            .collect();
        events.sort_unstable_by_key(|&(x, _)| x);
        events.into_iter().peekable()
    };
    let (mut starts, mut ends) = (events(|stretch| stretch.low), events(|stretch| stretch.high));
    let mut cut = BTreeSet::new();
    for stretch in vertical {
        while let Some((_, edge)) = starts.next_if(|&(x, _)| x <= stretch.line) {
            cut.insert(edge);
        }
        while let Some((_, edge)) = ends.next_if(|&(x, _)| x < stretch.line) {
            cut.remove(&edge);
        }
        for &(_, edge) in cut.range((stretch.low, 0)..=(stretch.high, usize::MAX)) {
            pairs.add(stretch.edge, edge)?;
        }
    }
    Ok(())
}
