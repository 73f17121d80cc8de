//! Draws a lock's discs, with plans as bars below them, as large as the space allows.
//!
//! A lock that is too wide for one row of discs wraps onto several rows. If those do not fit
//! either, the diagram shows a scrolling window of the discs, above a strip that shows where the
//! window is. The layout depends on the number of discs and not on the moves in the plan, so the
//! diagram does not jump when the user changes a digit.

use std::ops::{Range, RangeInclusive};

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::{DiscRow, LABELS, PlanBars, totals};
use super::digits::{DigitFrame, DigitRow};
use super::disc_window::{DiscWindow, WindowAccessor};
use super::outcome::CommandResult;
use super::painter::{MouseGesture, Painter, SplitRect};
use super::shackle;
use super::theme::{FAINT, PLAIN, RIGHT, SELECTED};
use crate::lock::{Lock, Rules};
use crate::puzzle::ScreenRow;

/// The width of each disc, in columns, when a lock is too long to be shown whole. With fewer
/// columns, neighbouring bars could not share a row.
const WRAPPED_PITCH: usize = 4;

/// The range of widths, in columns, that a disc may have.
const PITCHES: RangeInclusive<usize> = 3..=6;

/// The number of rows of bars that is enough for almost any plan. [`BAR_ROWS`] is enough for most
/// plans, and [`FEWEST_BAR_ROWS`] is accepted only if it lets the whole lock fit on the screen.
const AMPLE_BAR_ROWS: usize = 5;
const BAR_ROWS: usize = 4;
const FEWEST_BAR_ROWS: usize = 3;

/// A function that handles a mouse gesture on a disc, in one of the rows above the bars. The
/// function is given the row and the disc's index. A drag's horizontal distance is given in discs,
/// not in columns.
pub type DiscHandler<A> = fn(&mut A, ScreenRow, usize, MouseGesture) -> CommandResult;

/// A widget that draws a lock's digits and needs, with one or more plans as bars below them.
pub struct LockDiagram<'a, A> {
    pub rules: Rules,
    /// The current digits, and then the target digits. If one list is shorter than the other, its
    /// missing digits are drawn as `_`.
    pub digits: [&'a [u8]; 2],
    pub plans: &'a [PlanBars<'a>],
    /// True if the first plan's remaining moves open the lock. Each need is then shown as the sum
    /// of the bars under its disc. For example, a need of +4 is shown as -6 if the plan turns the
    /// disc the long way round.
    pub opens: bool,
    pub selected: Range<usize>,
    /// True if `selected` highlights the target digits, and false if it highlights the current
    /// digits.
    pub is_target_selected: bool,
    /// The rows to show above the bars. `None` shows all of them.
    pub rows: Option<&'a [ScreenRow]>,
    /// How far the shackle is open, from 0 to 1. No shackle is drawn if this is `None`, or if there
    /// is no room for one.
    pub openness: Option<f64>,
    /// The discs that a long lock scrolls to show. If this is `None`, a window that has no position
    /// yet starts at the plan's first move.
    pub follow: Option<Range<usize>>,
    pub on_disc: Option<DiscHandler<A>>,
    /// The function to call when the user clicks a bar of the first plan. The function is given the
    /// index of that bar's move.
    pub on_bar: Option<fn(&mut A, usize) -> CommandResult>,
}

/// The sizes and the optional parts that a diagram uses in order to fit in a given area.
#[derive(Clone, Copy)]
struct DiagramLayout {
    frame: DigitFrame,
    has_shackle: bool,
    pitch: usize,
    disc_rows: usize,
    discs_per_row: usize,
    lines_per_row: usize,
}

impl<'a, A: 'static> LockDiagram<'a, A> {
    pub fn of(lock: &'a Lock, plans: &'a [PlanBars<'a>], selected: Range<usize>) -> Self {
        Self::of_digits(lock.rules(), [lock.current(), lock.target()], plans, selected)
    }

    pub fn of_digits(
        rules: Rules,
        digits: [&'a [u8]; 2],
        plans: &'a [PlanBars<'a>],
        selected: Range<usize>,
    ) -> Self {
        Self {
            rules,
            digits,
            plans,
            opens: false,
            follow: (!selected.is_empty()).then(|| selected.clone()),
            selected,
            is_target_selected: false,
            rows: None,
            openness: None,
            on_disc: None,
            on_bar: None,
        }
    }

    fn has_row(&self, row: ScreenRow) -> bool {
        self.rows.is_none_or(|rows| rows.contains(&row))
    }

    fn discs(&self) -> usize {
        self.digits[0].len().max(self.digits[1].len()).max(1)
    }

    /// Returns how many rows of `area` the diagram takes.
    pub fn rows(&self, area: Rect) -> usize {
        let DiagramLayout { has_shackle, disc_rows, discs_per_row, lines_per_row, .. } =
            self.arrange(area);
        if disc_rows > 1 || discs_per_row < self.discs() {
            return area.height.into();
        }
        lines_per_row + usize::from(has_shackle) * shackle::ROWS
    }

    /// Returns how many discs would be visible in `area`, and how many useful rows there would be
    /// for bars. Callers compare these pairs to learn whether a smaller area would hide anything.
    pub fn capacity(&self, area: Rect) -> (usize, usize) {
        let DiagramLayout { frame, disc_rows, discs_per_row, .. } = self.arrange(area);
        let bar_rows = usize::from(area.height).saturating_sub(disc_rows * self.head_rows(frame));
        let enough = disc_rows * self.plans.len().max(1) * BAR_ROWS + 1;
        (self.discs().min(disc_rows * discs_per_row), bar_rows.min(enough))
    }

    /// Draws the diagram at the top of `area`, centred horizontally.
    pub fn draw(
        &self,
        painter: &mut Painter<A>,
        mut area: Rect,
        window: &DiscWindow,
        window_in: WindowAccessor<A>,
    ) {
        let layout @ DiagramLayout { frame, pitch, discs_per_row, .. } = self.arrange(area);
        let plan = self.plans.first().map_or(&[][..], |bars| bars.plan);
        let first_move =
            if window.is_placed() { None } else { plan.first().map(|step| step.discs()) };
        let window = window.fitted(
            self.discs(),
            layout.disc_rows * discs_per_row,
            self.follow.clone().or(first_move),
        );
        let shown = window.shown(self.discs());
        // Centre the discs themselves, as far as the row labels at their left allow.
        let width = LABELS + discs_per_row * pitch + 1;
        area.cut_left(usize::from(area.width).saturating_sub(width + LABELS) / 2);
        if shown.len() < self.discs() {
            window.draw_strip(painter, area.cut_bottom(1), self.discs(), plan, window_in);
        }
        painter.scrolled.discs = Some(window);

        for first in shown.clone().step_by(discs_per_row) {
            let disc_row = DiscRow { discs: first..shown.end.min(first + discs_per_row), pitch };
            if layout.has_shackle
                && let Some(openness) = self.openness
            {
                shackle::draw(
                    painter,
                    area.cut_top(shackle::ROWS),
                    &disc_row,
                    openness,
                    self.case(),
                );
            }
            // Share the height between the rows of discs. The earlier rows get any extra lines
            // first, and the last row takes all that is left.
            let disc_rows_left = (shown.end - first).div_ceil(discs_per_row);
            let share = usize::from(area.height).div_ceil(disc_rows_left);
            let most = if disc_rows_left == 1 { share } else { layout.lines_per_row + 1 };
            let mut place = area.cut_top(share.min(most));
            for (row, rows) in self.head(frame) {
                self.draw_row(painter, place.cut_top(rows), &disc_row, row, frame);
            }
            self.draw_plans(painter, place, &disc_row);
        }
    }

    /// Chooses the layout that best fits `area`. If there are too few rows, the shackle is left out
    /// first, and then the case around the digits.
    fn arrange(&self, area: Rect) -> DiagramLayout {
        let discs = self.discs();
        let height = usize::from(area.height);
        let room = usize::from(area.width).saturating_sub(LABELS + 1);
        let rows_with =
            |frame, bar_rows| self.head_rows(frame) + self.plans.len().max(1) * bar_rows;
        let most_discs = (room / WRAPPED_PITCH).max(1);
        let disc_rows =
            if room / discs >= *PITCHES.start() { 1 } else { discs.div_ceil(most_discs) };
        let discs_per_row = discs.div_ceil(disc_rows);
        let pitch = (room / discs_per_row).clamp(*PITCHES.start(), *PITCHES.end());

        let wanted = rows_with(DigitFrame::Cased, AMPLE_BAR_ROWS.min(discs + 1));
        let frame = if wanted * disc_rows <= height { DigitFrame::Cased } else { DigitFrame::Bare };
        let wants_shackle = self.openness.is_some() && self.has_row(ScreenRow::Now);
        let has_shackle = wants_shackle && disc_rows == 1 && wanted + shackle::ROWS <= height;
        let spare = height - usize::from(has_shackle) * shackle::ROWS;
        let most_bar_rows =
            if disc_rows == 1 { discs.max(AMPLE_BAR_ROWS) + 2 } else { AMPLE_BAR_ROWS };
        let lines_per_row = (spare / disc_rows).min(rows_with(frame, most_bar_rows));
        let whole =
            DiagramLayout { frame, has_shackle, pitch, disc_rows, discs_per_row, lines_per_row };
        if disc_rows == 1 || rows_with(frame, FEWEST_BAR_ROWS) <= lines_per_row {
            return whole;
        }

        let above_strip = height.saturating_sub(1);
        let disc_rows = (above_strip / rows_with(frame, BAR_ROWS)).max(1);
        let lines_per_row = above_strip / disc_rows;
        DiagramLayout {
            pitch: WRAPPED_PITCH,
            disc_rows,
            discs_per_row: most_discs,
            lines_per_row,
            ..whole
        }
    }

    fn case(&self) -> Style {
        if self.openness > Some(0.0) { RIGHT } else { FAINT }
    }

    /// Returns the rows to draw above the bars, each with its height. If the digits have a case,
    /// the disc numbers go in the case's top border and need no row of their own.
    fn head(&self, frame: DigitFrame) -> Vec<(ScreenRow, usize)> {
        let has_digits = self.has_row(ScreenRow::Now);
        let rows = [
            (ScreenRow::Disc, usize::from(frame == DigitFrame::Bare || !has_digits)),
            (ScreenRow::Now, frame.rows()),
            (ScreenRow::Target, 1),
            (ScreenRow::Need, 1),
        ];
        rows.into_iter().filter(|&(row, rows)| rows > 0 && self.has_row(row)).collect()
    }

    fn head_rows(&self, frame: DigitFrame) -> usize {
        self.head(frame).iter().map(|(_, rows)| rows).sum()
    }

    fn draw_row(
        &self,
        painter: &mut Painter<A>,
        area: Rect,
        disc_row: &DiscRow,
        row: ScreenRow,
        frame: DigitFrame,
    ) {
        painter.put(area, 0, usize::from(area.height / 2), row.name(), FAINT);
        self.make_clickable(painter, area, disc_row, row);
        if row == ScreenRow::Now {
            let selected = if self.is_target_selected { 0..0 } else { self.selected.clone() };
            DigitRow { digits: self.digits, disc_row, frame, selected, case: self.case() }
                .draw(painter, area);
            if frame != DigitFrame::Bare && self.has_row(ScreenRow::Disc) {
                self.draw_row(painter, area.clone().cut_top(1), disc_row, ScreenRow::Disc, frame);
            }
            return;
        }
        let bars = self.plans.first().filter(|_| self.opens && row == ScreenRow::Need);
        let planned = bars.map(|bars| totals(&bars.plan[bars.made..], disc_row.discs.clone()));
        for (nth, disc) in disc_row.discs.clone().enumerate() {
            let (text, style) = self.cell(row, disc, planned.as_ref().map(|totals| totals[nth]));
            let is_crowded = row == ScreenRow::Disc && text.len() >= disc_row.pitch && nth % 2 == 0;
            if !is_crowded {
                disc_row.put(painter, area, disc, &text, style);
            }
        }
    }

    /// Returns the text and the style for one disc in the row of disc numbers, targets or needs.
    /// `planned` is the total turn that the plan's remaining moves give to this disc.
    fn cell(&self, row: ScreenRow, disc: usize, planned: Option<i64>) -> (String, Style) {
        let [now, target] = self.digits.map(|digits| digits.get(disc).copied());
        let is_selected = self.selected.contains(&disc);
        let need = now.zip(target).map(|(now, target)| {
            let short = i64::from(self.rules.short_way(self.rules.need(now, target)));
            // Of the needs that differ by whole revolutions, show the one nearest to `planned`.
            // `planned` itself may be wrong, because an animation may have turned part of a move.
            let base = i64::from(self.rules.base());
            short + base * (planned.unwrap_or(short) - short + base / 2).div_euclid(base)
        });
        match (row, need) {
            (ScreenRow::Disc, _) => ((disc + 1).to_string(), FAINT),
            (ScreenRow::Target, _) => (
                target.map_or("_".to_owned(), |digit| digit.to_string()),
                if is_selected && self.is_target_selected { SELECTED } else { PLAIN },
            ),
            (_, None) => (String::new(), PLAIN),
            // If the row of current digits is hidden, the row of needs shows the selection instead.
            (_, Some(need)) if is_selected && !self.has_row(ScreenRow::Now) => {
                (format!("{need:+}").replace("+0", "="), SELECTED)
            }
            (_, Some(0)) => ("=".to_owned(), RIGHT),
            (_, Some(need)) => (format!("{need:+}"), PLAIN),
        }
    }

    fn make_clickable(
        &self,
        painter: &mut Painter<A>,
        mut area: Rect,
        disc_row: &DiscRow,
        row: ScreenRow,
    ) {
        let Some(on_disc) = self.on_disc else { return };
        let pitch = disc_row.pitch as f64;
        area.cut_left(LABELS + usize::from(disc_row.pitch % 2 == 1));
        for disc in disc_row.discs.clone() {
            painter.on_mouse(area.cut_left(disc_row.pitch), move |app, mut gesture| {
                if let MouseGesture::Drag { right, .. } = &mut gesture {
                    *right = (*right as f64 / pitch).round() as i64;
                }
                on_disc(app, row, disc, gesture)
            });
        }
    }

    /// Draws the bars of every plan. Each move has a row of its own if there are enough rows.
    /// Otherwise several bars share a row.
    fn draw_plans(&self, painter: &mut Painter<A>, mut area: Rect, disc_row: &DiscRow) {
        let has_names = self.plans.len() > 1;
        let rows: usize =
            self.plans.iter().map(|bars| bars.plan.len() + usize::from(has_names)).sum();
        let is_listed = disc_row.discs.len() == self.discs() && rows <= area.height.into();
        for (nth, bars) in self.plans.iter().enumerate() {
            if is_listed && has_names {
                bars.draw_name(painter, &mut area);
            }
            let mut rows_of_bars = match is_listed {
                true => (0..bars.plan.len()).map(|index| vec![index]).collect(),
                false => disc_row.rows_of_bars(bars.plan, true),
            };
            // If there are too few rows, or several plans must share them, leave out the move
            // numbers so that the bars can be packed more tightly.
            let has_numbers = is_listed || !has_names && rows_of_bars.len() <= area.height.into();
            if !has_numbers {
                rows_of_bars = disc_row.rows_of_bars(bars.plan, false);
            }
            let drawn = bars.draw_rows(painter, &mut area, disc_row, &rows_of_bars, has_numbers);
            if nth == 0
                && let Some(on_bar) = self.on_bar
            {
                for (index, place) in drawn {
                    painter.on_click(place, move |app| on_bar(app, index));
                }
            }
        }
    }
}
