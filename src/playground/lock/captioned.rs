//! Draws a lock in the middle of a view, with a heading above it and a caption below it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::playground::app::{App, Command, Painter, State};
use crate::playground::widgets::diagram::LockDiagram;
use crate::playground::widgets::theme::PLAIN;
use crate::playground::widgets::{CommandResult, SplitRect, StyledText, require, wrap};
use crate::puzzle::PuzzleKind;

/// The greatest width of the heading and the caption. Longer lines are hard to read.
const TEXT_COLUMNS: usize = 96;

pub const WINDOW: &[Command] = &[
    Command::new("later discs", "Shift-Right", "scroll a long lock to the right")
        .when(hides_discs)
        .runs(|app| app.state.window.shift(1)),
    Command::new("earlier discs", "Shift-Left", "scroll a long lock to the left")
        .when(hides_discs)
        .runs(|app| app.state.window.shift(-1)),
];

fn hides_discs(state: &State) -> CommandResult {
    require(state.window.hides_discs(), "The whole lock is already on the screen.")
}

/// The text above and below a lock.
pub struct Captions<'a> {
    /// A reminder of the task or the rules, shown above the heading. The reminder is left out if
    /// the lock needs the space.
    pub reminder: &'a str,
    pub heading: &'a StyledText,
    pub caption: &'a str,
    /// The number of rows that are reserved for the caption, so that the lock does not move when
    /// the caption's length changes. If this is 0, no rows are reserved, and the caption is left
    /// out if the lock needs the space.
    pub caption_rows: usize,
}

impl<'a> Captions<'a> {
    pub fn new(heading: &'a StyledText, caption: &'a str) -> Self {
        Self { reminder: "", heading, caption, caption_rows: 1 }
    }
}

pub fn paint(
    painter: &mut Painter,
    area: Rect,
    state: &State,
    words: Captions,
    diagram: LockDiagram<App>,
) {
    let Captions { mut reminder, heading, mut caption, caption_rows } = words;
    let narrowed = |mut rows: Rect| {
        rows.keep_middle(TEXT_COLUMNS, rows.height.into());
        rows
    };
    let rows_of = |text: &str| wrap(text, narrowed(area).width).len();
    let gap = usize::from(area.height > 30);
    let kept_rows = if area.height > 10 { caption_rows } else { caption_rows.min(1) };
    let rows_above = |reminder| rows_of(reminder) + rows_of(&heading.text) + gap;
    let rows_below = |caption| rows_of(caption).max(kept_rows);
    let capacity = |reminder, caption| {
        let taken = rows_above(reminder) + rows_below(caption) + gap;
        diagram.capacity(Rect { height: area.height.saturating_sub(taken as u16), ..area })
    };
    let most = capacity("", if caption_rows == 0 { "" } else { caption });
    if capacity(reminder, caption) < most {
        reminder = "";
    }
    if capacity(reminder, caption) < most {
        caption = "";
    }
    let rows = [
        Length(rows_above(reminder) as u16),
        Fill(1),
        Length(gap as u16),
        Length(rows_below(caption) as u16),
    ];
    let [above, mut middle, _, below] = Layout::vertical(rows).areas(area);
    let [mut above, mut below] = [above, below].map(narrowed);

    painter.caption_centred(&mut above, reminder, PLAIN);
    match heading.style.bg {
        Some(_) => painter.band(&mut above, &heading.text, heading.style),
        None => painter.caption_centred(&mut above, &heading.text, heading.style),
    }
    middle.keep_middle(middle.width.into(), diagram.rows(middle));
    diagram.draw(painter, middle, &state.window, |app| &mut app.state.window);
    // A notice covers the last two rows of the half. The caption is hidden while there is a notice,
    // because a partly covered caption would be more confusing than none.
    if state.notice().is_none() || state.half() != PuzzleKind::Lock {
        painter.caption_centred(&mut below, caption, PLAIN);
    }
}
