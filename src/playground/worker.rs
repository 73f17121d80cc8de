//! A thread that works on one puzzle's latest task, and drops those that it replaces.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::solving::{Solved, Task};

/// A search improves thousands of times, and each report costs a frame.
const NEWS_INTERVAL: Duration = Duration::from_millis(60);

pub struct Worker {
    tasks: mpsc::Sender<(Task, Arc<AtomicBool>)>,
    latest: Arc<AtomicBool>,
}

impl Worker {
    pub fn start(report: impl Fn(Solved) + Send + 'static) -> Self {
        let (tasks, queue) = mpsc::channel::<(Task, Arc<AtomicBool>)>();
        thread::spawn(move || {
            for (task, cancelled) in queue
                .iter()
                .filter(|(_, cancelled)| !cancelled.load(Ordering::Relaxed))
            {
                let last_news = Cell::new(Instant::now());
                let wants_news = || {
                    let is_due = last_news.get().elapsed() >= NEWS_INTERVAL;
                    if is_due {
                        last_news.set(Instant::now());
                    }
                    is_due
                };
                task.run(&cancelled, wants_news, &report);
            }
        });
        Self {
            tasks,
            latest: Arc::default(),
        }
    }

    pub fn cancel(&self) {
        self.latest.store(true, Ordering::Relaxed);
    }

    pub fn submit(&mut self, task: Task) {
        self.cancel();
        self.latest = Arc::default();
        // The thread is gone only if it panicked, which ends the program anyway.
        let _ = self.tasks.send((task, Arc::clone(&self.latest)));
    }
}
