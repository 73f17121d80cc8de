//! Maps the chain's coordinates on one axis to positions on the screen.
//!
//! A *pixel* is the smallest thing that can be drawn: a terminal cell in ASCII, or one dot of a
//! Braille character.

use std::ops::RangeInclusive;

/// On a squeezed axis, one unit of length takes at most this many times the minimum gap between
/// lines, however much room there is.
const MOST_STRETCH: f64 = 3.0;

/// A mapping from coordinates to pixels that preserves their order.
#[derive(Clone, Debug, PartialEq)]
pub struct ScreenAxis {
    /// Pairs of a coordinate and its pixel, in increasing order. Coordinates between two stops are
    /// interpolated linearly.
    stops: Vec<(i64, f64)>,
    /// The number of pixels for each unit of length before the first stop and after the last.
    pitch: f64,
}

impl ScreenAxis {
    /// Creates an axis with `pitch` pixels for each unit. If `range` fits in `room` pixels, it is
    /// centred. Otherwise the axis is centred as close to `focus` as it can be without showing
    /// anything outside `range`.
    pub fn to_scale(pitch: f64, range: RangeInclusive<i64>, focus: i64, room: u64) -> Self {
        let (low, high) = range.into_inner();
        let from_low = |at: i64| ((at - low) as f64 * pitch).round();
        let spare = room as f64 - 1.0 - from_low(high);
        let start = if spare >= 0.0 {
            (spare / 2.0).floor()
        } else {
            ((room / 2) as f64 - from_low(focus)).clamp(spare, 0.0)
        };
        Self { stops: vec![(low, start)], pitch }
    }

    /// Creates an axis that is not to scale. It puts the sorted `coordinates` at least `least`
    /// pixels apart, and divides the remaining room in proportion to the distances between them. A
    /// distance greater than `longest` counts as `longest`. The caller must make sure that the
    /// coordinates fit in `room` pixels.
    pub fn squeezed(coordinates: &[i64], least: u64, longest: i64, room: u64) -> Self {
        let distances = coordinates.windows(2).map(|pair| (pair[1] - pair[0]).min(longest) as f64);
        let whole: f64 = distances.clone().sum();
        let most = MOST_STRETCH * least as f64;
        // Raise the smallest gap to as much as twice `least`, as long as a third of the room
        // remains to be divided by distance.
        let even = 2 * room / (3 * distances.len().max(1) as u64);
        let (gap, room) = (even.clamp(least, 2 * least) as f64, room as f64 - 1.0);
        let spare = room - gap * distances.len() as f64;

        let mut pixels = vec![0.0];
        let mut reached = 0.0;
        for distance in distances {
            let share = (gap + spare * distance / whole).min(most * distance);
            // Round down to a multiple of 1/1024, which makes the sum exact. Otherwise a rounding
            // error could put two stops too close together.
            reached += (share * 1024.0).floor() / 1024.0;
            pixels.push(f64::round(reached));
        }
        let margin = ((room - reached.round()) / 2.0).floor();
        let stops = coordinates.iter().zip(pixels).map(|(&at, pixel)| (at, pixel + margin));
        Self { stops: stops.collect(), pitch: least as f64 }
    }

    pub fn pixel(&self, at: i64) -> f64 {
        let next = self.stops.partition_point(|&(stop, _)| stop <= at);
        let ((stop, pixel), pitch) = self.stretch_before(next);
        pixel + (at - stop) as f64 * pitch
    }

    /// Returns the smallest distance in pixels between two consecutive stops. An axis with only one
    /// stop returns the size of one unit.
    pub fn least_gap(&self) -> f64 {
        let gaps = self.stops.windows(2).map(|pair| pair[1].1 - pair[0].1);
        gaps.reduce(f64::min).unwrap_or(self.pitch)
    }

    /// Returns the coordinate that is nearest to `pixel`.
    pub fn coordinate(&self, pixel: f64) -> i64 {
        let next = self.stops.partition_point(|&(_, stop)| stop <= pixel);
        let ((stop, start), pitch) = self.stretch_before(next);
        stop.saturating_add(((pixel - start) / pitch).round() as i64)
    }

    /// Returns the values needed to interpolate just before the stop at index `next`: the stop to
    /// measure from, and the number of pixels for each unit there.
    fn stretch_before(&self, next: usize) -> ((i64, f64), f64) {
        let from = self.stops[next.saturating_sub(1)];
        match self.stops.get(next).filter(|_| next > 0) {
            Some(to) => (from, (to.1 - from.1) / (to.0 - from.0) as f64),
            None => (from, self.pitch),
        }
    }
}
