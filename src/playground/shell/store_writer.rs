//! The thread that writes the store, a little after each change.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::store::{Store, StoreChange};

/// The changes within this are written together.
const DELAY: Duration = Duration::from_millis(500);

pub struct StoreWriter {
    store: Arc<Store>,
    wake: Sender<()>,
}

impl StoreWriter {
    /// `report` hears why writing has begun to fail, and `None` once it works again.
    pub fn start(store: Arc<Store>, report: impl Fn(Option<String>) + Send + 'static) -> Self {
        let (wake, woken) = mpsc::channel();
        let shared = Arc::clone(&store);
        thread::spawn(move || {
            let mut trouble = None;
            // What could not be written is tried again, with no need for a new change.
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
