//! The background thread that writes changes to the store shortly after they are made.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::store::{Store, StoreChange};

/// The time to wait after a change before writing. All changes made in this time are written
/// together.
const DELAY: Duration = Duration::from_millis(500);

/// A handle that queues changes for the store and wakes the thread that writes them.
pub struct StoreWriter {
    store: Arc<Store>,
    wake: Sender<()>,
}

impl StoreWriter {
    /// Starts the writing thread. It calls `report` with the reason when writing starts to fail,
    /// and with `None` when writing works again.
    pub fn start(store: Arc<Store>, report: impl Fn(Option<String>) + Send + 'static) -> Self {
        let (wake, woken) = mpsc::channel();
        let shared = Arc::clone(&store);
        thread::spawn(move || {
            let mut trouble = None;
            // After a failure, keep retrying without waiting for a new change.
            while trouble.is_some() || woken.recv().is_ok() {
                thread::sleep(DELAY);
                woken.try_iter().count();
                let now = shared.flush().err();
                if now != trouble {
                    trouble = now;
                    report(trouble.clone());
                }
            }
        });
        Self { store, wake }
    }

    pub fn keep(&self, changes: Vec<StoreChange>) {
        for change in changes {
            self.store.queue(change);
            _ = self.wake.send(());
        }
    }
}
