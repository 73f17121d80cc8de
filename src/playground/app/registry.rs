//! The table through which the app finds its views and commands. `playground/mod.rs` fills it in.

use super::command::Command;
use super::view::ViewInfo;
use super::{App, Frame};
use crate::playground::work::ViewId;

/// The views, the groups of commands and the hook functions that make up the playground.
pub struct ViewAndCommandRegistry {
    /// The description of each view in [`ViewId::ALL`].
    pub views: &'static [&'static ViewInfo],
    /// The commands that are offered a key first, but only while an input has the focus.
    pub in_an_input: &'static [Command],
    /// The commands for pages, which are offered a key after `in_an_input` and before the view.
    pub on_a_page: &'static [Command],
    /// The global commands, which are offered a key after the focused view's commands.
    pub anywhere: &'static [&'static [Command]],
    pub draw: fn(&App) -> Frame,
    /// A function that runs after every event, once the inputs and the views have been updated.
    pub after_event: fn(&mut App),
}

impl ViewAndCommandRegistry {
    pub fn info(&self, view: ViewId) -> &'static ViewInfo {
        self.views[self.index_of(view)]
    }

    pub(super) fn index_of(&self, view: ViewId) -> usize {
        self.views.iter().position(|info| info.id == view).expect("the registry has every view")
    }
}
