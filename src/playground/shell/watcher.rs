//! Detects when files are saved, by polling them.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::judge::hash_files;

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// A handle to a thread that watches files. Dropping the handle stops the thread.
pub struct Watcher {
    _alive: Sender<()>,
}

impl Watcher {
    /// Starts a thread that calls `saved` whenever the [`hash_files`] of the `files` changes. `last` is
    /// the stamp to compare with first. If it is `None`, the first check always calls `saved`.
    ///
    /// The thread polls instead of using file system events, because some file systems send no
    /// events, and the events stop if a watched folder is replaced.
    pub fn start(
        mut last: Option<u64>,
        files: impl Fn() -> Vec<PathBuf> + Send + 'static,
        saved: impl Fn() + Send + 'static,
    ) -> Self {
        let (_alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            while dropped.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = Some(hash_files(&files()));
                if now != last {
                    last = now;
                    saved();
                }
            }
        });
        Self { _alive }
    }
}
