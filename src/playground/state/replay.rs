//! A position in a replay, and how time moves it.

use std::time::Duration;

use crate::playground::action::Playback;

const STEP_TIME: Duration = Duration::from_millis(900);
/// The part of a step that shows what is about to happen, before it moves.
const PAUSE: f64 = 0.3;
/// The speed is 2 to the power of one of these.
const SPEEDS: (i8, i8) = (-2, 10);

#[derive(Clone, Copy, Debug, Default)]
pub struct Replay {
    /// In steps. The end is infinite, so that it stays the end when a better answer comes.
    position: f64,
    playing: bool,
    speed: i8,
}

impl Replay {
    pub fn is_playing(self) -> bool {
        self.playing
    }

    /// How many of `steps` are complete.
    pub fn step(self, steps: usize) -> usize {
        (self.position as usize).min(steps)
    }

    /// How far the next step's motion has got, from 0 to 1.
    pub fn motion(self, steps: usize) -> f64 {
        if self.step(steps) == steps {
            0.0
        } else {
            ((self.position.fract() - PAUSE) / (1.0 - PAUSE)).max(0.0)
        }
    }

    /// How much of the whole is done, from 0 to 1.
    pub fn progress(self, steps: usize) -> f64 {
        if steps == 0 {
            1.0
        } else {
            (self.position / steps as f64).min(1.0)
        }
    }

    pub fn speed(self) -> f64 {
        2_f64.powi(self.speed.into())
    }

    pub fn pause_at(&mut self, step: usize) {
        (self.position, self.playing) = (step as f64, false);
    }

    pub fn play_from(&mut self, step: usize) {
        (self.position, self.playing) = (step as f64, true);
    }

    pub fn finish(&mut self) {
        (self.position, self.playing) = (f64::INFINITY, false);
    }

    pub fn control(&mut self, playback: Playback, steps: usize) {
        let step = self.step(steps);
        match playback {
            Playback::Toggle if self.playing => self.pause_at(step),
            Playback::Toggle => self.play_from(if step == steps { 0 } else { step }),
            Playback::Step(by) if step.saturating_add_signed(by) >= steps => self.finish(),
            Playback::Step(by) => self.pause_at(step.saturating_add_signed(by)),
            Playback::Start => self.pause_at(0),
            Playback::End => self.finish(),
            Playback::Speed(by) => self.speed = (self.speed + by).clamp(SPEEDS.0, SPEEDS.1),
        }
    }

    pub fn advance(&mut self, time: Duration, steps: usize) {
        if self.playing {
            self.position += time.div_duration_f64(STEP_TIME) * self.speed();
            if self.step(steps) == steps {
                self.finish();
            }
        }
    }
}
