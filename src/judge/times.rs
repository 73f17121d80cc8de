//! Records a program's running time for each input size, and explains how that time grows when the
//! program is too slow.

use std::collections::BTreeMap;
use std::time::Duration;

use super::JudgedRun;
use super::inputs::TOO_MANY_FOR_RECURSION;
use crate::puzzle::PuzzleKind;

const WIDEST_BAR: f64 = 30.0;
const MOST_ROWS: usize = 6;

/// A map from each input size to that size as text, and the time of the slowest passing run of that
/// size.
#[derive(Clone, Default)]
pub struct TimesBySize(BTreeMap<usize, (String, Duration)>);

impl TimesBySize {
    pub(super) fn add(&mut self, pass: &JudgedRun) {
        let (_, time) =
            self.0.entry(pass.case.size()).or_insert((pass.case.size_in_words(), Duration::ZERO));
        *time = pass.run.time.max(*time);
    }

    pub(super) fn largest(&self) -> usize {
        self.0.keys().last().copied().unwrap_or(0)
    }

    /// Returns the times of the few largest sizes below `size`, or `None` if there are no smaller
    /// sizes.
    pub(super) fn below(&self, size: usize) -> Option<Self> {
        let last = self.0.clone().into_iter().filter(|(it, _)| *it < size).rev().take(MOST_ROWS);
        Some(Self(last.collect())).filter(|times| !times.0.is_empty())
    }

    /// Returns a table with one line for each size, which shows its time as a number and as a bar.
    /// The last line is the `slow` run, which timed out.
    pub fn table(&self, slow: &JudgedRun, limit: Duration) -> String {
        let failing = slow.case.size_in_words();
        let width = failing.len();
        let line = |size: &str, over: &str, time: Duration| {
            let bar = "#".repeat((WIDEST_BAR * time.div_duration_f64(limit)).round() as usize);
            let seconds = time.as_secs_f64();
            format!("{size:>width$} {over:>4} {seconds:.3} s  {bar}").trim_end().to_owned()
        };
        let passed = self.0.values().map(|(size, time)| line(size, "", *time) + "\n");
        passed.chain([line(&failing, "over", limit)]).collect()
    }

    /// Returns advice based on how fast the time grew over the last few sizes. `slow` is the size
    /// at which the program exceeded `limit`.
    pub(super) fn meaning(&self, kind: PuzzleKind, slow: usize, limit: Duration) -> String {
        let steps = self.0.iter().map(|(&size, &(_, time))| (size, time)).chain([(slow, limit)]);
        let steps: Vec<_> = steps.collect();
        let outgrows_the_size = steps.windows(2).rev().take(2).any(|step| {
            let [(small, short), (large, long)] = [step[0], step[1]];
            long.div_duration_f64(short) > 2.0 * large as f64 / small as f64
        });
        let part = kind.part();
        match outgrows_the_size {
            true if kind == PuzzleKind::Lock && slow <= 2 * TOO_MANY_FOR_RECURSION => {
                "Each extra disc multiplies its time. This usually means that the same calls are worked out many times. A loop that never ends could also cause it."
                    .to_owned()
            }
            true => format!(
                "Its time grows much faster than its input. Look for a loop over all earlier {part}s inside the main loop, or for a loop that never ends."
            ),
            false => {
                format!("Its time grows in proportion to its input, so it must do less work for each {part}.")
            }
        }
    }
}
