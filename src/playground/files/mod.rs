//! The work's files, and the store. It reaches them only through a [`Disk`], and knows no screen.

mod autosaver;
mod disk;
pub mod entry;
mod exit;
mod reloader;
mod resuming;
mod save;
mod version_1;

pub use autosaver::Autosaver;
pub use disk::{Disk, WritePlan, read_if_there};
pub use exit::ExitCheck;
pub use reloader::{Reloader, read_again};
pub use resuming::{ResumedWork, described};
pub use save::PagesToSave;
