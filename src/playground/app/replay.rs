//! Replays: the position in a step-by-step animation, how it advances with time, and the commands
//! that control every replay.

use std::ops::Range;
use std::time::Duration;

use super::App;
use super::command::Command;
use super::dialog::FormDialog;
use super::query::NoAnswer;
use super::state::State;
use crate::playground::overlays::FormRow;
use crate::playground::widgets::{CommandResult, require};
use crate::text::with_commas;

/// The seconds that each step of a replay takes, except that the total for all steps is clamped to
/// the range from `LEAST_TIME` to `MOST_TIME`.
const STEP_TIME: f64 = 0.9;
const LEAST_TIME: f64 = 2.2;
const MOST_TIME: f64 = 12.0;
/// The length in seconds of the pause after the last step, which shows that the replay is finished.
const END_PAUSE_TIME: f64 = 0.9;
/// The largest number of batches in a replay. With more, each batch would be too quick to follow.
const MOST_BATCHES: usize = 44;
/// The fraction of a slow step during which nothing moves, so that the user can see what is about
/// to happen.
const PAUSE: f64 = 0.3;
/// The slowest replay speed, as a power of 2. `FASTEST` is the fastest, in the same form.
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

/// Commands that make `Down` and `Up` step through the replay, for views that have no other use for
/// those keys.
pub const UP_AND_DOWN: &[Command] =
    &[Command { footer: None, ..COMMANDS[0].keys("Down") }, COMMANDS[1].keys("Up")];

pub(super) fn moves_the_replay(command: &Command) -> bool {
    COMMANDS.iter().any(|own| own.name == command.name)
}

fn is_shown(state: &State) -> CommandResult {
    require(!state.page_rules().hides_answers, NoAnswer::Hidden)
}

fn ask_for_step(app: &mut App) -> CommandResult {
    let replay = *app.replay()?;
    let steps = replay.steps();
    let rows = [FormRow::text("Step", replay.step())];
    let about = format!("From 0 to {}.", with_commas(steps));
    app.state.open_form(FormDialog::new("Go to step", about, rows, move |state, [step]| {
        let step = step.number().and_then(|step| usize::try_from(step).ok());
        let step = step.filter(|&step| step <= steps);
        state.wanted_step =
            Some(step.ok_or(format!("The steps are 0 to {}.", with_commas(steps)))?);
        Ok(())
    }))
}

/// The position and speed of a step-by-step animation.
///
/// The steps are played in *batches*. In a short replay, each batch is one step. A long replay
/// starts with one step in each batch and then uses larger and larger batches, so that its
/// beginning is easy to follow and it still ends soon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Replay {
    /// The number of steps completed before the current batch, or [`END`] at the end of the replay.
    /// `END` is larger than any real length, so the replay stays at its end if a better answer
    /// changes the length. It is also small enough to be written to the store.
    done: usize,
    /// The fraction of the current batch, or of the pause at the end, that has passed, from 0 to 1.
    phase: f64,
    steps: usize,
    pace: ReplayPace,
    playing: bool,
    speed: i8,
}

const END: usize = u32::MAX as usize;

/// How quickly the batches of a replay grow, and how long each batch lasts.
#[derive(Clone, Copy, Debug, Default)]
struct ReplayPace {
    /// The replay speeds up: each time that this many steps are completed, batches grow by one
    /// step.
    steps_per_speedup: usize,
    batch_seconds: f64,
}

impl ReplayPace {
    /// Returns the pace that speeds up the least while still playing `steps` steps in at most
    /// [`MOST_BATCHES`] batches.
    fn of(steps: usize) -> Self {
        let batches = |steps_per_speedup| {
            let pace = Self { steps_per_speedup, batch_seconds: 0.0 };
            let starts = std::iter::successors(Some(0), |&done| Some(done + pace.batch_size(done)));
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

    fn batch_size(self, done: usize) -> usize {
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

    /// Returns the range of steps in the current batch. The range is empty while the replay is
    /// paused.
    pub fn batch(&self) -> Range<usize> {
        let done = self.done.min(self.steps);
        let batch_size = if self.playing { self.pace.batch_size(done) } else { 0 };
        done..self.steps.min(done + batch_size)
    }

    /// Returns how far the animation of the current batch has moved, from 0 to 1. A slow batch
    /// waits briefly and then eases in and out. A quick batch moves at a constant speed.
    pub fn batch_motion(&self) -> f64 {
        if self.batch_seconds() < STEP_TIME / 2.0 {
            return self.phase;
        }
        let moved = ((self.phase - PAUSE) / (1.0 - PAUSE)).max(0.0);
        moved * moved * (3.0 - 2.0 * moved)
    }

    /// Returns the duration of the current batch in seconds. The first batch is never quick,
    /// because the camera may have a long way to move.
    fn batch_seconds(&self) -> f64 {
        match self.done {
            done if done >= self.steps => END_PAUSE_TIME,
            0 => self.pace.batch_seconds.max(STEP_TIME),
            _ => self.pace.batch_seconds,
        }
    }

    /// Returns the current position in steps, including the fraction of the step in progress.
    fn position(&self) -> f64 {
        self.batch().start as f64 + self.batch().len() as f64 * self.batch_motion()
    }

    /// Returns the number of steps that are complete.
    pub fn step(&self) -> usize {
        self.position() as usize
    }

    /// Returns how far the animation of the step in progress has moved, from 0 to 1.
    pub fn motion(&self) -> f64 {
        self.position().fract()
    }

    /// Returns the position to remember, so that [`Self::pause_at`] can return to it later.
    pub fn place(&self) -> usize {
        self.done
    }

    pub fn is_over(&self) -> bool {
        self.step() == self.steps
    }

    /// Returns true if the replay is paused before its first step.
    pub fn is_at_start(&self) -> bool {
        self.done == 0 && !self.playing
    }

    /// Returns the fraction of the pause after the last step that has passed, or `None` if the
    /// replay is not in that pause.
    pub fn end_pause(&self) -> Option<f64> {
        (self.playing && self.done >= self.steps).then_some(self.phase)
    }

    /// Returns the index of the step in progress. If the replay is paused or over, returns the
    /// index of the last completed step, or `None` if there is none.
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

    pub fn go_to(&mut self, step: usize) -> CommandResult {
        self.pause_at(if step >= self.steps { END } else { step });
        Ok(())
    }

    pub fn step_by(&mut self, steps: isize) -> CommandResult {
        self.go_to(self.step().saturating_add_signed(steps))
    }

    pub fn toggle(&mut self) -> CommandResult {
        if self.playing {
            return self.go_to(self.step());
        }
        self.play_from(if self.is_over() { 0 } else { self.step() });
        Ok(())
    }

    fn speed_up(&mut self, doublings: i8) -> CommandResult {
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
            let mut shown_steps = Vec::new();
            while replay.is_playing() {
                shown_steps.push(replay.step());
                replay.advance(tick);
            }
            let seconds = (tick * shown_steps.len() as u32).as_secs();
            assert!((3..15).contains(&seconds), "{steps} steps take {seconds} s");
            assert!(
                shown_steps.is_sorted() && shown_steps.contains(&1) && replay.is_over(),
                "{steps} steps"
            );
        }
    }
}
