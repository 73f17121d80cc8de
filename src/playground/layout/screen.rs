//! The panes, and the strips above and below them.

use ratatui::layout::Rect;

use super::{cut_bottom, cut_left, cut_top, wrap};
use crate::playground::state::{LockView, Pane, State};
use crate::playground::theme::Role;
use crate::puzzle::Kind;
use crate::text::printable;

/// Below this, the focused half shows alone.
const BOTH_HALVES: u16 = 80;
/// Room for the nine dials of the opening example.
const LEAST_LOCK_WIDTH: usize = 37;
/// From this height the footer takes two rows.
const TALL: u16 = 30;

pub struct Screen {
    pub banner: Rect,
    /// Both halves, or the one that shows.
    pub body: Rect,
    pub message: Rect,
    pub footer: Rect,
    lock: Option<Rect>,
    chain: Option<Rect>,
}

impl Screen {
    pub fn of(state: &State) -> Self {
        let (rest, footer) = cut_bottom(
            state.screen,
            if state.screen.height >= TALL { 2 } else { 1 },
        );
        let message_rows = message(state).map_or(0, |(text, _)| {
            wrap(&text, rest.width.saturating_sub(2)).len().min(3)
        });
        let (rest, message) = cut_bottom(rest, message_rows);
        let (banner, body) = cut_top(rest, banner_lines(state).len());
        let (lock, chain) = match Self::alone(state) {
            Some(Kind::Lock) => (Some(body), None),
            Some(Kind::Chain) => (None, Some(body)),
            None => {
                let (lock, chain) = cut_left(body, lock_width(state));
                (Some(lock), Some(chain))
            }
        };
        Self {
            banner,
            body,
            message,
            footer,
            lock,
            chain,
        }
    }

    /// What the help and the gallery cover.
    pub fn above_footer(&self) -> Rect {
        Rect {
            y: 0,
            height: self.footer.y,
            ..self.footer
        }
    }

    /// The half that fills the screen, if one does.
    pub fn alone(state: &State) -> Option<Kind> {
        let half = state.focus.half();
        let needs_width =
            half == Kind::Lock && matches!(state.lock.view, LockView::Compare | LockView::Search);
        (state.enlarged || needs_width || state.screen.width < BOTH_HALVES).then_some(half)
    }

    /// With its border. Current and Target share one.
    pub fn pane(&self, pane: Pane) -> Option<Rect> {
        Some(match pane {
            Pane::Current => cut_top(self.lock?, 3).0,
            Pane::Target => cut_top(cut_top(self.lock?, 2).1, 3).0,
            Pane::Plan => cut_top(self.lock?, 5).1,
            Pane::Chain => cut_top(self.chain?, 3).0,
            Pane::Drawing => cut_top(self.chain?, 3).1,
        })
    }

    /// Whether a half's fault can be told in the border below its input.
    pub fn has_room_for(state: &State, half: Kind, fault: &str) -> bool {
        let width = usize::from(state.screen.width);
        let room = match (Self::alone(state), half) {
            (Some(_), _) => width,
            (None, Kind::Lock) => lock_width(state),
            (None, Kind::Chain) => width - lock_width(state),
        };
        fault.chars().count() + 4 <= room
    }
}

fn lock_width(state: &State) -> usize {
    (usize::from(state.screen.width) * 2 / 5).max(LEAST_LOCK_WIDTH)
}

/// The words above the footer: a notice, or a fault too long for its pane.
pub fn message(state: &State) -> Option<(String, Role)> {
    let half = state.focus.half();
    let fault = state
        .fault(half)
        .filter(|fault| !Screen::has_room_for(state, half, &fault.message));
    let notice = state
        .notice
        .as_ref()
        .map(|notice| (printable(&notice.text), notice.role));
    notice.or_else(|| fault.map(|fault| (fault.message.clone(), Role::Wrong)))
}

/// The title, with the place in the lesson, and then the note.
pub fn banner_lines(state: &State) -> Vec<(String, Role)> {
    let place = state
        .lesson
        .place()
        .map(|(page, pages)| format!("{page}/{pages} (PageUp, PageDown)"));
    let name = state
        .source
        .as_ref()
        .filter(|_| place.is_some())
        .map(|source| source.path.display().to_string());
    let title = Some(state.title.clone())
        .filter(|title| !title.is_empty())
        .or(name);
    let heading: Vec<_> = place.into_iter().chain(title).collect();
    let mut lines: Vec<_> = (!heading.is_empty())
        .then(|| (printable(&heading.join("  ")), Role::Strong))
        .into_iter()
        .collect();

    let most = usize::from(state.screen.height / 6).max(1);
    let width = state.screen.width.saturating_sub(2);
    // No more of a very long note is wrapped than could show.
    let start: String = state
        .note
        .chars()
        .take((most + 1) * (usize::from(width) + 1))
        .collect();
    let mut note: Vec<_> = start
        .lines()
        .flat_map(|line| wrap(&printable(line), width))
        .collect();
    if note.len() > most {
        note.truncate(most);
        note[most - 1].push('…');
    }
    lines.extend(note.into_iter().map(|line| (line, Role::Plain)));
    lines
}
