//! A position in a replay, how time moves it, and the keys that every replay shares.

use std::ops::Range;
use std::time::Duration;

use super::App;
use super::command::Command;
use super::dialog::FormDialog;
use super::query::NoAnswer;
use super::state::State;
use crate::playground::overlays::Row;
use crate::playground::widgets::{Outcome, require};
use crate::text::grouped;

/// In seconds. A short replay takes so long for each step, but for the least and the most in all.
const STEP_TIME: f64 = 0.9;
const LEAST_TIME: f64 = 2.2;
const MOST_TIME: f64 = 12.0;
/// The moment after the last step, which shows that it is done.
const END_PAUSE_TIME: f64 = 0.9;
/// With more, each would be too brief to follow.
const MOST_BATCHES: usize = 44;
/// The part of a slow step that shows what is about to happen, before it moves.
const PAUSE: f64 = 0.3;
/// As powers of 2.
const SLOWEST: i8 = -2;
const FASTEST: i8 = 3;

pub const COMMANDS: &[Command] = &[
    Command::new("step forward", "Right", "go forward one step in the replay")
        .footer("←→ step")
        .when(is_shown)
        .runs(|app| app.step_replay(1)),
    Command::new("step back", "Left", "go back one step").runs(|app| app.step_replay(-1)),
    Command::new("replay", "Space", "run or pause the replay")
        .footer("Space run")
        .when(is_shown)
        .runs(App::toggle_replay),
    Command::new("to the start", "Home", "jump to the replay's start")
        .runs(|app| app.each_linked_replay(|replay| replay.go_to(0))),
    Command::new("to the end", "End", "jump to the replay's end")
        .runs(|app| app.each_linked_replay(|replay| replay.go_to(usize::MAX))),
    Command::new("go to step", "#", "jump to a step by its number").runs(ask_for_step),
    SPEED[0],
    SPEED[1],
];

pub const SPEED: &[Command] = &[
    Command::new("faster", "+ =", "double the replay's speed")
        .runs(|app| app.replay()?.speed_up(1)),
    Command::new("slower", "- _", "halve the replay's speed")
        .runs(|app| app.replay()?.speed_up(-1)),
];

/// For a view that has no other use for them.
pub const UP_AND_DOWN: &[Command] =
    &[Command { footer: None, ..COMMANDS[0].keys("Down") }, COMMANDS[1].keys("Up")];

pub(super) fn moves_the_replay(command: &Command) -> bool {
    COMMANDS.iter().any(|own| own.name == command.name)
}

fn is_shown(state: &State) -> Outcome {
    require(!state.page_rules().hides_answers, NoAnswer::Hidden)
}

fn ask_for_step(app: &mut App) -> Outcome {
    let replay = *app.replay()?;
    let steps = replay.steps();
    let rows = [Row::text("Step", replay.step())];
    let about = format!("From 0 to {}.", grouped(steps));
    app.state.open_form(FormDialog::new("Go to step", about, rows, move |state, [step]| {
        let step = step.number().and_then(|step| usize::try_from(step).ok());
        let step = step.filter(|&step| step <= steps);
        state.wanted_step = Some(step.ok_or(format!("The steps are 0 to {}.", grouped(steps)))?);
        Ok(())
    }))
}

/// Time passes in *beats*. A short replay takes one step in each. A long one starts so, and then
/// takes more and more, so that its beginning can be followed and its end still comes soon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Replay {
    /// The steps done before this beat. The end is past any length, so that it stays the end when
    /// a better answer comes, and is small enough to store.
    done: usize,
    /// How much of this beat, or of the finale, has passed: from 0 to 1.
    phase: f64,
    steps: usize,
    pace: ReplayPace,
    playing: bool,
    speed: i8,
}

const END: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, Default)]
struct ReplayPace {
    /// A beat takes one step more for each time that so many are done.
    steps_per_speedup: usize,
    batch_seconds: f64,
}

impl ReplayPace {
    /// The gentlest that gets through so many steps in time.
    fn of(steps: usize) -> Self {
        let batches = |steps_per_speedup| {
            let pace = Self { steps_per_speedup, batch_seconds: 0.0 };
            let starts = std::iter::successors(Some(0), |&done| Some(done + pace.stride(done)));
            starts.take_while(|&done| done < steps).take(MOST_BATCHES + 1).count()
        };
        let steps_per_speedup =
            (1..=MOST_BATCHES).rfind(|&speedup| batches(speedup) <= MOST_BATCHES).unwrap_or(1);
        let seconds = (steps as f64 * STEP_TIME).clamp(LEAST_TIME, MOST_TIME);
        Self {
            steps_per_speedup,
            batch_seconds: seconds / batches(steps_per_speedup).max(1) as f64,
        }
    }

    fn stride(self, done: usize) -> usize {
        1 + done.checked_div(self.steps_per_speedup).unwrap_or(0)
    }
}

impl Replay {
    pub fn ended() -> Self {
        Self { done: END, ..Self::default() }
    }

    pub fn with_length(&mut self, steps: usize) -> &mut Self {
        if steps != self.steps {
            (self.steps, self.pace) = (steps, ReplayPace::of(steps));
        }
        self
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The steps that this beat takes. At a pause there are none.
    pub fn batch(&self) -> Range<usize> {
        let done = self.done.min(self.steps);
        let stride = if self.playing { self.pace.stride(done) } else { 0 };
        done..self.steps.min(done + stride)
    }

    /// How far this beat's motion has got, from 0 to 1. A quick one does not stop to gather itself.
    pub fn batch_motion(&self) -> f64 {
        if self.batch_seconds() < STEP_TIME / 2.0 {
            return self.phase;
        }
        let moved = ((self.phase - PAUSE) / (1.0 - PAUSE)).max(0.0);
        moved * moved * (3.0 - 2.0 * moved)
    }

    /// The first beat is never quick, since the camera may have far to go.
    fn batch_seconds(&self) -> f64 {
        match self.done {
            done if done >= self.steps => END_PAUSE_TIME,
            0 => self.pace.batch_seconds.max(STEP_TIME),
            _ => self.pace.batch_seconds,
        }
    }

    /// In steps.
    fn position(&self) -> f64 {
        self.batch().start as f64 + self.batch().len() as f64 * self.batch_motion()
    }

    /// How many steps are complete.
    pub fn step(&self) -> usize {
        self.position() as usize
    }

    /// How far the next step's motion has got, from 0 to 1.
    pub fn motion(&self) -> f64 {
        self.position().fract()
    }

    /// The step to come back to.
    pub fn place(&self) -> usize {
        self.done
    }

    pub fn is_over(&self) -> bool {
        self.step() == self.steps
    }

    /// Whether it rests before its first step.
    pub fn is_at_start(&self) -> bool {
        self.done == 0 && !self.playing
    }

    /// How much of the moment after the last step has passed, while it lasts.
    pub fn end_pause(&self) -> Option<f64> {
        (self.playing && self.done >= self.steps).then_some(self.phase)
    }

    /// The index of the step being taken or, at a pause, last taken.
    pub fn current(&self) -> Option<usize> {
        if self.playing && !self.is_over() { Some(self.step()) } else { self.step().checked_sub(1) }
    }

    pub fn speed(&self) -> f64 {
        2_f64.powi(self.speed.into())
    }

    pub fn pause_at(&mut self, step: usize) {
        (self.done, self.phase, self.playing) = (step.min(END), 0.0, false);
    }

    pub fn play_from(&mut self, step: usize) {
        self.pause_at(step);
        self.playing = true;
    }

    pub fn go_to(&mut self, step: usize) -> Outcome {
        self.pause_at(if step >= self.steps { END } else { step });
        Ok(())
    }

    pub fn step_by(&mut self, steps: isize) -> Outcome {
        self.go_to(self.step().saturating_add_signed(steps))
    }

    pub fn toggle(&mut self) -> Outcome {
        if self.playing {
            return self.go_to(self.step());
        }
        self.play_from(if self.is_over() { 0 } else { self.step() });
        Ok(())
    }

    fn speed_up(&mut self, doublings: i8) -> Outcome {
        self.speed = (self.speed + doublings).clamp(SLOWEST, FASTEST);
        Ok(())
    }

    pub fn advance(&mut self, time: Duration) {
        let mut seconds = time.as_secs_f64() * self.speed();
        while self.playing {
            let left = (1.0 - self.phase) * self.batch_seconds();
            if seconds < left {
                self.phase += seconds / self.batch_seconds();
                return;
            }
            seconds -= left;
            match self.end_pause() {
                Some(_) => self.pause_at(END),
                None => self.play_from(self.batch().end),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_replay_lasts_from_3_to_15_seconds_and_never_goes_back() {
        let tick = Duration::from_millis(20);
        for steps in (1..200).chain([2000, 10_000, 100_000, 500_000]) {
            let mut replay = Replay::default();
            replay.with_length(steps).play_from(0);
            let mut seen = Vec::new();
            while replay.is_playing() {
                seen.push(replay.step());
                replay.advance(tick);
            }
            let seconds = (tick * seen.len() as u32).as_secs();
            assert!((3..15).contains(&seconds), "{steps} steps take {seconds} s");
            assert!(seen.is_sorted() && seen.contains(&1) && replay.is_over(), "{steps} steps");
        }
    }
}
