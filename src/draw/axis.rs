//! Where the coordinates of one axis lie on the screen.
//!
//! A *pixel* is the smallest thing that can be drawn: a cell, or one of a Braille cell's dots.

use std::ops::RangeInclusive;

/// However much room there is, a squeezed unit gets at most so many times the least gap.
const MOST_STRETCH: f64 = 3.0;

/// It keeps the order of the coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// Coordinates in rising order, each with its pixel. Others lie evenly between them.
    stops: Vec<(i64, f64)>,
    /// The pixels for each unit beyond the stops.
    pitch: f64,
}

impl Axis {
    /// Centred on `range` if that fits in `room`, and otherwise as near to `focus` as stays within it.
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

    /// Puts the rising `coordinates` at least `least` pixels apart, and shares the rest of the room
    /// by their distances, of which none counts for more than `longest`. They must fit.
    pub fn squeezed(coordinates: &[i64], least: u64, longest: i64, room: u64) -> Self {
        let distances = coordinates.windows(2).map(|pair| (pair[1] - pair[0]).min(longest) as f64);
        let whole: f64 = distances.clone().sum();
        let most = MOST_STRETCH * least as f64;
        // The closest lines get up to twice the least, while that leaves a third of the room to share.
        let even = 2 * room / (3 * distances.len().max(1) as u64);
        let (gap, room) = (even.clamp(least, 2 * least) as f64, room as f64 - 1.0);
        let spare = room - gap * distances.len() as f64;

        let mut pixels = vec![0.0];
        let mut reached = 0.0;
        for distance in distances {
            let share = (gap + spare * distance / whole).min(most * distance);
            // In whole 1024ths, so that no rounding error can bring two stops together.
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

    /// In pixels, between two coordinates that it keeps apart.
    pub fn least_gap(&self) -> f64 {
        let gaps = self.stops.windows(2).map(|pair| pair[1].1 - pair[0].1);
        gaps.reduce(f64::min).unwrap_or(self.pitch)
    }

    /// The coordinate nearest to a pixel.
    pub fn coordinate(&self, pixel: f64) -> i64 {
        let next = self.stops.partition_point(|&(_, stop)| stop <= pixel);
        let ((stop, start), pitch) = self.stretch_before(next);
        stop.saturating_add(((pixel - start) / pitch).round() as i64)
    }

    /// The stop from which to measure just before stop `next`, and the pixels for each unit there.
    fn stretch_before(&self, next: usize) -> ((i64, f64), f64) {
        let from = self.stops[next.saturating_sub(1)];
        match self.stops.get(next).filter(|_| next > 0) {
            Some(to) => (from, (to.1 - from.1) / (to.0 - from.0) as f64),
            None => (from, self.pitch),
        }
    }
}
