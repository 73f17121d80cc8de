//! A lock's discs, with plans as bars below them, as large as the room allows.
//!
//! A lock too wide for one stave wraps onto several, and one too long for those is a window over a
//! strip. The layout goes by the number of discs and not by the plan, so it holds still under edits.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::{Bars, LABELS, Stave};
use super::disc_window::DiscWindow;
use super::drums::{Drums, Face};
use super::outcome::Outcome;
use super::pen::{Cut, Gesture, Pen};
use super::shackle;
use super::theme::{FAINT, PLAIN, RIGHT, SELECTED};
use crate::lock::{Lock, Rules};
use crate::puzzle::{RowKind, Show};

/// The columns that a disc has on a lock that wraps. With fewer, neighbouring bars could not share a row.
const WRAPPED_PITCH: usize = 4;

/// The rows kept for each plan's bars, on one stave and on each of several.
const BAR_ROWS: usize = 5;
const WRAPPED_BAR_ROWS: usize = 3;

/// Hears of a gesture on a disc, in one of the rows above the bars. A drag to the right counts discs.
pub type OnDisc<A> = fn(&mut A, RowKind, usize, Gesture) -> Outcome;

pub struct Board<'a, A> {
    pub rules: Rules,
    /// The digits that show now, and the target's. Where one row is shorter, the rest of it is blank.
    pub digits: [&'a [u8]; 2],
    pub plans: &'a [Bars<'a>],
    pub selected: Range<usize>,
    /// The target's digits are selected, and not the drums.
    pub is_target_selected: bool,
    /// The clicks by which the selected drums are past their digits.
    pub offset: f64,
    /// Which of the rows above the bars show.
    pub show: Show,
    /// How far its shackle is open, from 0 to 1. Without this, or room, it has none.
    pub openness: Option<f64>,
    pub window: DiscWindow,
    /// What the window keeps in sight. With nothing, it opens at the first move.
    pub follow: Option<Range<usize>>,
    pub on_disc: Option<OnDisc<A>>,
    /// Hears the index of a bar of the first plan that was clicked.
    pub on_bar: Option<fn(&mut A, usize) -> Outcome>,
}

/// What fits in an area.
#[derive(Clone, Copy)]
struct Arrangement {
    face: Face,
    has_needs: bool,
    has_shackle: bool,
    pitch: usize,
    staves: usize,
    discs_a_stave: usize,
    rows_a_stave: usize,
}

impl<'a, A: 'static> Board<'a, A> {
    pub fn of(lock: &'a Lock, plans: &'a [Bars<'a>], selected: Range<usize>) -> Self {
        Self::of_digits(lock.rules(), [lock.current(), lock.target()], plans, selected)
    }

    pub fn of_digits(
        rules: Rules,
        digits: [&'a [u8]; 2],
        plans: &'a [Bars<'a>],
        selected: Range<usize>,
    ) -> Self {
        Self {
            rules,
            digits,
            plans,
            follow: (!selected.is_empty()).then(|| selected.clone()),
            selected,
            is_target_selected: false,
            offset: 0.0,
            show: Show::default(),
            openness: None,
            window: DiscWindow::default(),
            on_disc: None,
            on_bar: None,
        }
    }

    fn discs(&self) -> usize {
        self.digits[0].len().max(self.digits[1].len()).max(1)
    }

    /// How many rows of `area` it takes.
    pub fn rows(&self, area: Rect) -> usize {
        let Arrangement { face, has_shackle, staves, discs_a_stave, rows_a_stave, .. } =
            self.arrange(area);
        if staves > 1 || discs_a_stave < self.discs() {
            return area.height.into();
        }
        rows_a_stave + usize::from(has_shackle) * shackle::rows(face)
    }

    /// Draws from the top of `area`, in the middle.
    pub fn draw(&self, pen: &mut Pen<A>, mut area: Rect) {
        let layout @ Arrangement { face, pitch, discs_a_stave, .. } = self.arrange(area);
        let plan = self.plans.first().map_or(&[][..], |bars| bars.plan);
        let first_move =
            if self.window.is_placed() { None } else { plan.first().map(|step| step.discs()) };
        let shown = self.window.place(
            self.discs(),
            layout.staves * discs_a_stave,
            self.follow.clone().or(first_move),
        );
        // The drums are in the middle, as far as their labels allow.
        let width = LABELS + discs_a_stave * pitch + 1;
        area.cut_left(usize::from(area.width).saturating_sub(width + LABELS) / 2);
        if shown.len() < self.discs() {
            self.window.draw_strip(pen, area.cut_bottom(1), self.discs(), shown.clone(), plan);
        }

        let head = self.head(layout);
        let head_rows = self.head_rows(layout);
        for first in shown.clone().step_by(discs_a_stave) {
            let stave = Stave { discs: first..shown.end.min(first + discs_a_stave), pitch };
            if layout.has_shackle
                && let Some(openness) = self.openness
            {
                shackle::draw(
                    pen,
                    area.cut_top(shackle::rows(face)),
                    &stave,
                    openness,
                    self.case(),
                );
            }
            // A stave with more bars than were expected borrows rows from those below it.
            let later = (shown.end - stave.discs.end).div_ceil(discs_a_stave);
            let spare = usize::from(area.height).saturating_sub(later * (head_rows + 1));
            let wanted = layout.rows_a_stave.max(head_rows + self.lanes(&stave));
            let mut place = area.cut_top(if later == 0 { spare } else { wanted.min(spare) });
            for &(row, rows) in &head {
                self.draw_row(pen, place.cut_top(rows), &stave, row, face);
            }
            self.draw_plans(pen, place, &stave);
        }
    }

    fn arrange(&self, area: Rect) -> Arrangement {
        let (discs, height) = (self.discs(), usize::from(area.height));
        let room = usize::from(area.width).saturating_sub(LABELS + 1);
        let plans = self.plans.len().max(1);
        let mut layout = Arrangement {
            face: Face::Bare,
            has_needs: true,
            has_shackle: false,
            pitch: WRAPPED_PITCH,
            staves: 1,
            discs_a_stave: discs,
            rows_a_stave: height,
        };

        let wants_shackle = self.openness.is_some() && self.show.has_row(RowKind::Now);
        for (face, has_shackle) in [
            (Face::Large, wants_shackle),
            (Face::Cased, wants_shackle),
            (Face::Cased, false),
            (Face::Bare, false),
        ] {
            let pitch = (room / discs).min(*face.pitches().end());
            let one = Arrangement { face, has_shackle, pitch, ..layout };
            let spare = height.saturating_sub(usize::from(has_shackle) * shackle::rows(face));
            let has_rows = self.head_rows(one) + plans * BAR_ROWS.min(discs + 1) <= spare;
            if face.pitches().contains(&pitch) && (has_rows || face == Face::Bare) {
                return Arrangement {
                    rows_a_stave: spare
                        .min(self.head_rows(one) + plans * (discs + 2).max(BAR_ROWS + 2)),
                    ..one
                };
            }
        }

        let most_discs = (room / WRAPPED_PITCH).max(1);
        let staves = discs.div_ceil(most_discs);
        let discs_a_stave = discs.div_ceil(staves);
        let pitch = (room / discs_a_stave).clamp(WRAPPED_PITCH, *Face::Cased.pitches().end());
        for (face, has_needs) in [(Face::Cased, true), (Face::Cased, false), (Face::Bare, false)] {
            let whole = Arrangement {
                face,
                has_needs,
                pitch,
                staves,
                discs_a_stave,
                rows_a_stave: height / staves,
                ..layout
            };
            let head_rows = self.head_rows(whole);
            let rows_from = |first: usize| {
                whole.rows_a_stave.min(head_rows + WRAPPED_BAR_ROWS).max(
                    head_rows
                        + self.lanes(&Stave {
                            discs: first..discs.min(first + discs_a_stave),
                            pitch,
                        }),
                )
            };
            let has_all_bars = || {
                face == Face::Bare
                    || (0..discs).step_by(discs_a_stave).map(rows_from).sum::<usize>() <= height
            };
            if head_rows + plans * WRAPPED_BAR_ROWS <= whole.rows_a_stave && has_all_bars() {
                return Arrangement {
                    rows_a_stave: whole.rows_a_stave.min(head_rows + plans * BAR_ROWS + 1),
                    ..whole
                };
            }
        }

        let above_strip = height.saturating_sub(1);
        layout.has_needs = false;
        layout.staves =
            (above_strip / (self.head_rows(layout) + plans * WRAPPED_BAR_ROWS + 1)).max(1);
        layout.rows_a_stave = above_strip / layout.staves;
        layout.has_needs =
            layout.rows_a_stave > self.head_rows(layout) + plans * WRAPPED_BAR_ROWS + 1;
        Arrangement { discs_a_stave: most_discs, ..layout }
    }

    fn lanes(&self, stave: &Stave) -> usize {
        self.plans.iter().map(|bars| stave.lanes(bars.plan).len()).sum()
    }

    fn case(&self) -> Style {
        if self.openness > Some(0.0) { RIGHT } else { FAINT }
    }

    /// The rows above the bars, each with its height. A case has the discs' numbers in its top.
    fn head(&self, Arrangement { face, has_needs, .. }: Arrangement) -> Vec<(RowKind, usize)> {
        let has_drums = self.show.has_row(RowKind::Now);
        let rows = [
            (RowKind::Disc, usize::from(face == Face::Bare || !has_drums)),
            (RowKind::Now, face.rows()),
            (RowKind::Target, 1),
            (RowKind::Need, usize::from(has_needs || !has_drums)),
        ];
        rows.into_iter().filter(|&(row, rows)| rows > 0 && self.show.has_row(row)).collect()
    }

    fn head_rows(&self, layout: Arrangement) -> usize {
        self.head(layout).iter().map(|(_, rows)| rows).sum()
    }

    fn draw_row(&self, pen: &mut Pen<A>, area: Rect, stave: &Stave, row: RowKind, face: Face) {
        pen.put(area, 0, usize::from(area.height / 2), row.name(), FAINT);
        self.make_clickable(pen, area, stave, row);
        if row == RowKind::Now {
            let Self { rules, digits, offset, .. } = *self;
            let selected = if self.is_target_selected { 0..0 } else { self.selected.clone() };
            Drums { rules, digits, stave, face, selected, offset, case: self.case() }
                .draw(pen, area);
            if face != Face::Bare && self.show.has_row(RowKind::Disc) {
                self.draw_row(pen, area.clone().cut_top(1), stave, RowKind::Disc, face);
            }
            return;
        }
        for disc in stave.discs.clone() {
            let (text, style) = self.cell(row, disc);
            let is_crowded =
                text.len() >= stave.pitch && (disc - stave.discs.start).is_multiple_of(2);
            if !is_crowded {
                stave.put(pen, area, disc, &text, style);
            }
        }
    }

    fn cell(&self, row: RowKind, disc: usize) -> (String, Style) {
        let [now, target] = self.digits.map(|digits| digits.get(disc).copied());
        let is_selected = self.selected.contains(&disc);
        match (
            row,
            now.zip(target).map(|(now, target)| self.rules.short_way(self.rules.need(now, target))),
        ) {
            (RowKind::Disc, _) => ((disc + 1).to_string(), FAINT),
            (RowKind::Target, _) => (
                target.map_or("_".to_owned(), |digit| digit.to_string()),
                if is_selected && self.is_target_selected { SELECTED } else { PLAIN },
            ),
            (_, None) => (String::new(), PLAIN),
            // With no drums to show the selection, the needs do.
            (_, Some(need)) if is_selected && !self.show.has_row(RowKind::Now) => {
                (format!("{need:+}").replace("+0", "="), SELECTED)
            }
            (_, Some(0)) => ("=".to_owned(), RIGHT),
            (_, Some(need)) => (format!("{need:+}"), PLAIN),
        }
    }

    fn make_clickable(&self, pen: &mut Pen<A>, mut area: Rect, stave: &Stave, row: RowKind) {
        let Some(on_disc) = self.on_disc else { return };
        let pitch = stave.pitch as f64;
        area.cut_left(LABELS + usize::from(stave.pitch % 2 == 1));
        for disc in stave.discs.clone() {
            pen.on(area.cut_left(stave.pitch), move |app, mut gesture| {
                if let Gesture::Drag { right, .. } = &mut gesture {
                    *right = (*right as f64 / pitch).round() as i64;
                }
                on_disc(app, row, disc, gesture)
            });
        }
    }

    /// Each move has a row of its own if there are enough.
    fn draw_plans(&self, pen: &mut Pen<A>, mut area: Rect, stave: &Stave) {
        let has_names = self.plans.len() > 1;
        let rows: usize =
            self.plans.iter().map(|bars| bars.plan.len() + usize::from(has_names)).sum();
        let is_listed = stave.discs.len() == self.discs() && rows <= area.height.into();
        for (nth, bars) in self.plans.iter().enumerate() {
            if is_listed && has_names {
                bars.draw_name(pen, &mut area);
            }
            let drawn = if is_listed {
                bars.draw_listed(pen, &mut area, stave)
            } else {
                bars.draw_packed(pen, &mut area, stave)
            };
            if nth == 0
                && let Some(on_bar) = self.on_bar
            {
                for (index, place) in drawn {
                    pen.on_click(place, move |app| on_bar(app, index));
                }
            }
        }
    }
}
