//! Runs a solution on several inputs in parallel, and gives the same result as running them one at
//! a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::inputs::Input;
use super::{CancelCheck, JudgedRun, NoVerdict, Problem, Runner};

/// Runs `program` on `inputs`, using `workers` threads. Returns the index and the result of the
/// first input that fails, or `None` if none fails.
///
/// `passed` is called, in order, for each input that passes before that failure. If it returns
/// false, the batch stops early.
pub fn until_failure(
    program: &dyn Runner,
    problem: &Problem,
    inputs: &[Input],
    workers: usize,
    cancelled: CancelCheck,
    mut passed: impl FnMut(&Input, JudgedRun) -> bool,
) -> Result<Option<(usize, JudgedRun)>, NoVerdict> {
    let next = AtomicUsize::new(0);
    // Only inputs with an index below this are still needed. When an input fails, the later inputs
    // are cancelled, but the earlier ones must still finish.
    let wanted = AtomicUsize::new(inputs.len());
    let work = |finished: mpsc::Sender<_>| loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let is_unwanted = || index >= wanted.load(Ordering::Relaxed);
        if is_unwanted() {
            return;
        }
        let trial = JudgedRun::run(program, problem, inputs[index].case.clone(), &|| {
            cancelled() || is_unwanted()
        });
        if !trial.as_ref().is_ok_and(|trial| trial.failure.is_none()) {
            wanted.fetch_min(index + 1, Ordering::Relaxed);
        }
        drop(finished.send((index, trial)));
    };
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; workers] {
            scope.spawn(|| work(sender));
        }
        let mut early = HashMap::new();
        for (index, input) in inputs.iter().enumerate() {
            while !early.contains_key(&index) {
                early.extend([finished.recv().map_err(|_| NoVerdict::Interrupted)?]);
            }
            match early.remove(&index).ok_or(NoVerdict::Interrupted)?? {
                trial if trial.failure.is_some() => return Ok(Some((index, trial))),
                trial => {
                    if !passed(input, trial) {
                        wanted.store(0, Ordering::Relaxed);
                        break;
                    }
                }
            }
        }
        Ok(None)
    })
}
