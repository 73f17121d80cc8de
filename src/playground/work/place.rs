//! Where the user is on a page.

use serde::{Deserialize, Serialize};

use super::page_rules::PageRules;
use super::pane::Pane;
use super::view_id::{CallsMode, ViewId};
use crate::puzzle::{Kind, PerKind, Tab};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredViewPosition", into = "StoredViewPosition")]
pub struct ViewPosition {
    pub focus: Pane,
    /// The view in each half.
    pub shown: PerKind<ViewId>,
    /// It goes back to the usual mode once the lock's half shows another view.
    pub calls_mode: CallsMode,
    /// The focused half has the whole screen.
    pub enlarged: bool,
    /// Where the focused view's replay is.
    pub step: usize,
}

/// The store keeps these fields by name.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredViewPosition {
    /// The full names of the views in the focused half, and in the other.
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
        let calls_mode = CallsMode::named(if focus.half() == Kind::Lock { &view } else { &beside });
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
    /// The view in the focused half.
    pub fn view(self) -> ViewId {
        self.shown[self.focus.half()]
    }

    /// Whether the focused half has the whole screen, however wide that is.
    pub fn is_half_alone(self) -> bool {
        self.enlarged || self.view().is_wide()
    }

    pub(super) fn showing(mut self, view: ViewId) -> Self {
        self.shown[view.half] = view;
        self.focusing(Pane::view_of(view.half))
    }

    pub(super) fn focusing(mut self, pane: Pane) -> Self {
        let half = self.focus.half();
        // A wide view would keep the half that the focus goes to out of sight.
        if pane.half() != half && self.view().is_wide() && !self.enlarged {
            self.shown[half] = ViewId::first_on(Tab::Answer, half);
        }
        Self { focus: pane, ..self }
    }

    /// Moves away from whatever the page leaves out.
    pub(super) fn within(mut self, page_rules: &PageRules) -> Self {
        let first_tab = Tab::ALL.into_iter().find(|&tab| page_rules.show.has_tab(tab));
        for half in Kind::ALL {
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
