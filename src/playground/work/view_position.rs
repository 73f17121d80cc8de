//! The user's position on a page: the focus, the views shown and the replay step.

use serde::{Deserialize, Serialize};

use super::page_rules::PageRules;
use super::pane::Pane;
use super::view_id::{CallsMode, ViewId};
use crate::puzzle::{PerKind, PuzzleKind, Tab};

/// Which pane has the focus, which view each half shows, and the step of the focused replay.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredViewPosition", into = "StoredViewPosition")]
pub struct ViewPosition {
    pub focus: Pane,
    /// The view that each half shows.
    pub shown: PerKind<ViewId>,
    /// The mode of the Calls view. It is reset to the usual mode once the lock's half shows another
    /// view.
    pub calls_mode: CallsMode,
    /// True if the focused half has been enlarged to fill the screen.
    pub enlarged: bool,
    /// The current step of the focused view's replay.
    pub step: usize,
}

/// A [`ViewPosition`] in the form in which it is stored.
///
/// The field names appear in stored entries, so renaming a field changes the format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredViewPosition {
    /// The full name of the view in the focused half. `beside` is the same for the other half.
    view: String,
    beside: String,
    step: usize,
    focus: Pane,
    enlarged: bool,
}

impl From<StoredViewPosition> for ViewPosition {
    fn from(
        StoredViewPosition { view, beside, step, focus, enlarged }: StoredViewPosition,
    ) -> Self {
        let shown = PerKind::from_fn(|half| {
            let mut named =
                [&view, &beside].into_iter().filter_map(|name| ViewId::named(name, half));
            named.find(|view| view.half == half).unwrap_or(ViewId::first_on(Tab::Answer, half))
        });
        let calls_mode =
            CallsMode::named(if focus.half() == PuzzleKind::Lock { &view } else { &beside });
        Self { focus, shown, calls_mode, enlarged, step }
    }
}

impl From<ViewPosition> for StoredViewPosition {
    fn from(ViewPosition { focus, shown, calls_mode, enlarged, step }: ViewPosition) -> Self {
        let [view, beside] =
            [focus.half(), focus.half().other()].map(|half| calls_mode.name_of(shown[half]));
        Self { view, beside, step, focus, enlarged }
    }
}

impl Default for ViewPosition {
    fn default() -> Self {
        StoredViewPosition::default().into()
    }
}

impl ViewPosition {
    /// Returns the view that the focused half shows.
    pub fn view(self) -> ViewId {
        self.shown[self.focus.half()]
    }

    /// Returns true if the focused half fills the screen, however wide the terminal is.
    pub fn is_half_alone(self) -> bool {
        self.enlarged || self.view().is_wide()
    }

    pub(super) fn showing(mut self, view: ViewId) -> Self {
        self.shown[view.half] = view;
        self.focusing(Pane::view_of(view.half))
    }

    pub(super) fn focusing(mut self, pane: Pane) -> Self {
        let half = self.focus.half();
        // Close a full-screen view in the half that is losing the focus, because it would hide the
        // half that is getting the focus.
        if pane.half() != half && self.view().is_wide() && !self.enlarged {
            self.shown[half] = ViewId::first_on(Tab::Answer, half);
        }
        Self { focus: pane, ..self }
    }

    /// Returns this position, adjusted so that it uses no tab, half or input that the page hides.
    pub(super) fn restricted_to(mut self, page_rules: &PageRules) -> Self {
        let first_tab = Tab::ALL.into_iter().find(|&tab| page_rules.show.has_tab(tab));
        for half in PuzzleKind::ALL {
            if !page_rules.show.has_tab(self.shown[half].tab) {
                self.shown[half] = ViewId::first_on(first_tab.unwrap_or(Tab::Answer), half);
            }
        }
        if let Some(only) = page_rules.only_view {
            self.shown[only.half] = only;
        }
        if self.shown.lock != ViewId::CALLS {
            self.calls_mode = CallsMode::Usual;
        }
        self.enlarged |= page_rules.only_half.is_some();
        let half = page_rules.only_half.unwrap_or(self.focus.half());
        if half != self.focus.half() || !page_rules.has_inputs {
            self.focus = Pane::view_of(half);
        }
        self
    }
}
