//! The interactive screen, cut by feature. Only [`shell`] does I/O, and time is an event,
//! so [`Offline`] drives all the rest with no terminal.

mod app;
mod chain;
mod code;
mod game;
mod general;
mod lesson;
mod lock;
mod offline;
mod overlays;
mod random;
mod saving;
mod screen;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod widgets;

use std::path::PathBuf;

use crate::text::{Error, Parsed};
use app::registry::Registry;

pub use app::opening::Opened;
pub use app::source::Reading;
pub use app::submission::Submission;
pub use app::typed::check_size;
pub use offline::Offline;
pub use shell::run;
pub use start::Start;

pub use widgets::still::Paper;
pub use widgets::theme::Theme;

/// The one list of views and commands.
static REGISTRY: Registry = Registry {
    views: &[
        &lock::answer::VIEW,
        &lock::play::VIEW,
        &lock::greedy::VIEW,
        &lock::ways::VIEW,
        &lock::jobs::VIEW,
        &lock::table::VIEW,
        &lock::fill::VIEW,
        &lock::search::VIEW,
        &code::LOCK_VIEW,
        &chain::answer::VIEW,
        &chain::play::VIEW,
        &chain::proof::VIEW,
        &chain::laying::VIEW,
        &code::CHAIN_VIEW,
        &chain::draw::VIEW,
    ],
    in_an_input: general::IN_AN_INPUT,
    on_a_page: lesson::ON_A_PAGE,
    anywhere: &[
        general::COMMANDS,
        general::files::COMMANDS,
        &[lesson::COURSE],
        lesson::editing::COMMANDS,
    ],
    after_event: lesson::check_goal,
};

/// What `--view` takes.
pub fn view_names() -> Vec<&'static str> {
    REGISTRY.view_names()
}

/// Reads pages that the playground can show. `path` is absolute, and a pipe has none.
pub fn open(
    bytes: &[u8],
    path: Option<PathBuf>,
    reading: Reading,
) -> Result<Parsed<Opened>, Error> {
    Opened::read(bytes, path, reading, &REGISTRY)
}
