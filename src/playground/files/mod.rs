//! Saving, reloading, autosaving and resuming the user's work. This module reaches files and the
//! store only through a [`Disk`], and does not deal with the screen.

mod autosaver;
mod disk;
pub mod entry;
mod exit;
mod reloader;
mod resuming;
mod save;
mod version_1;

pub use autosaver::Autosaver;
pub use disk::{Disk, TextToWrite, read_if_there};
pub use exit::ExitCheck;
pub use reloader::{Reloader, read_again};
pub use resuming::{ResumedWork, described};
pub use save::PagesToSave;
