//! The work's files, and the store. It reaches them only through a [`Disk`], and knows no screen.

mod disk;
pub mod entry;
mod keeper;
mod leaving;
mod reloader;
mod resuming;
mod save;
mod version_1;

pub use disk::{Disk, Draft, read_if_there};
pub use keeper::Keeper;
pub use leaving::Leaving;
pub use reloader::{Reloader, read_again};
pub use resuming::{Resumed, described};
pub use save::Save;
