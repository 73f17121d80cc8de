//! All that the app knows of its features. `playground/mod.rs` fills it in.

use super::command::Command;
use super::view::ViewInfo;
use super::{App, Frame};
use crate::playground::work::ViewId;

pub struct Registry {
    /// One for each of [`ViewId::ALL`].
    pub views: &'static [&'static ViewInfo],
    /// Offered a key first, while the caret is in an input.
    pub in_an_input: &'static [Command],
    /// Offered a key next, before the view's own.
    pub on_a_page: &'static [Command],
    /// Offered a key last.
    pub anywhere: &'static [&'static [Command]],
    pub draw: fn(&App) -> Frame,
    /// Runs after every event, once the rest has settled.
    pub after_event: fn(&mut App),
}

impl Registry {
    pub fn info(&self, view: ViewId) -> &'static ViewInfo {
        self.views[self.index_of(view)]
    }

    pub(super) fn index_of(&self, view: ViewId) -> usize {
        self.views.iter().position(|info| info.id == view).expect("the registry has every view")
    }
}
