//! Notices when a file is saved.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::judge::stamp;

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// Watches until it is dropped.
pub struct Watcher {
    _alive: Sender<()>,
}

impl Watcher {
    /// Calls `saved` whenever the [`stamp`] of the `files` is other than `last`.
    ///
    /// It looks for itself, since some disks send no events, and a folder that is replaced ends them.
    pub fn start(
        mut last: Option<u64>,
        files: impl Fn() -> Vec<PathBuf> + Send + 'static,
        saved: impl Fn() + Send + 'static,
    ) -> Self {
        let (_alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            while dropped.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = Some(stamp(&files()));
                if now != last {
                    last = now;
                    saved();
                }
            }
        });
        Self { _alive }
    }
}
