//! The playground: the interactive terminal interface, with one module for each feature.
//!
//! Only [`shell`] does I/O, and the passing of time arrives as an event, so [`HeadlessApp`] can
//! drive everything else without a terminal.

mod app;
mod chain;
mod code;
mod files;
mod game;
mod general;
mod headless;
mod lesson;
mod lock;
mod overlays;
mod random;
mod saving;
mod screen;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod widgets;
mod work;

use app::ViewAndCommandRegistry;

pub use app::ProgramToJudge;
pub use headless::HeadlessApp;
pub use shell::run;
pub use start::StartOptions;
pub use work::{OpenedPages, ReadOptions, ViewId, check_size};

pub use widgets::svg::SvgTheme;
pub use widgets::theme::Theme;

/// The list of all views and commands in the playground.
static REGISTRY: ViewAndCommandRegistry = ViewAndCommandRegistry {
    views: &[
        &lock::answer::VIEW,
        &lock::play::VIEW,
        &lock::calls::VIEW,
        &lock::greedy::VIEW,
        &lock::search::VIEW,
        &code::LOCK_VIEW,
        &chain::answer::VIEW,
        &chain::play::VIEW,
        &chain::box_view::VIEW,
        &code::CHAIN_VIEW,
        &chain::draw::VIEW,
    ],
    in_an_input: general::IN_AN_INPUT,
    on_a_page: lesson::ON_A_PAGE,
    anywhere: &[
        general::COMMANDS,
        general::files::COMMANDS,
        &[lesson::COURSE],
        lesson::authoring::COMMANDS,
    ],
    draw: screen::frame,
    after_event: lesson::check_goal,
};
