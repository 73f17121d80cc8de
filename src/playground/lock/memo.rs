//! The calls that have returned during a walk by hand.

use ratatui::layout::Rect;

use super::call::Call;
use crate::lock::Lock;
use crate::playground::app::Pen;
use crate::playground::widgets::theme::CHANGED;
use crate::playground::widgets::unbroken;
use crate::text::joined;

/// By hand, so many calls are to be stored, and as many looked up.
pub const ENOUGH: usize = 2;

#[derive(Default)]
pub struct Memo {
    /// The earliest first.
    entries: Vec<Stored>,
    pub look_ups: usize,
    /// A call has been looked up that was first reached by other ways.
    pub has_met_again: bool,
}

struct Stored {
    call: Call,
    answer: usize,
    route: Route,
}

/// The turns of each way that led to a call.
pub type Route = Vec<Vec<u8>>;

impl Memo {
    pub fn has(&self, call: &Call) -> bool {
        self.entries.iter().any(|entry| entry.call == *call)
    }

    pub fn store(&mut self, call: Call, answer: usize, route: Route) {
        if !self.has(&call) {
            self.entries.push(Stored { call, answer, route });
        }
    }

    pub fn look_up(&mut self, call: &Call, route: &Route) {
        self.look_ups += 1;
        self.has_met_again |=
            self.entries.iter().any(|entry| entry.call == *call && entry.route != *route);
    }

    pub fn is_enough_by_hand(&self) -> bool {
        self.entries.len().min(self.look_ups) >= ENOUGH
    }

    /// The latest that fit on two rows.
    pub fn paint(&self, pen: &mut Pen, area: &mut Rect, lock: &Lock) {
        let item = |entry: &Stored| unbroken(format!("{}: {}", entry.call.key(lock), entry.answer));
        let room = self.entries.last().map_or(0, |last| {
            2 * usize::from(area.width.saturating_sub(16)) / (item(last).chars().count() + 4)
        });
        let hidden = self.entries.len().saturating_sub(room);
        let items = joined(self.entries[hidden..].iter().map(item), ", ");
        pen.say_below_centred(
            area,
            &format!("your memo = {{{}{items}}}", if hidden > 0 { "…, " } else { "" }),
            CHANGED,
        );
    }
}
