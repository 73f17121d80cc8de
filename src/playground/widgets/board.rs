//! A lock's discs in a row, with plans as bars below them, as large as the room allows.
//!
//! A short plan gets a row for each move. A long one is packed, and wraps onto several staves.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::{Bars, LABELS, Stave};
use super::drums::{Drums, Face, digit_rows, draw_large_text};
use super::outcome::Outcome;
use super::pen::{Cut, Gesture, Pen, Sentence};
use super::shackle;
use super::theme::{ACTIVE, FAINT, PLAIN, RIGHT, SELECTED, STRONG};
use crate::draw::bars::{lanes, signed};
use crate::lock::Lock;
use crate::puzzle::{RowKind, Show};
use crate::text::window;

const LEAST_PITCH: usize = 3;
/// Each face with the columns that a disc may have, the largest first.
const SIZES: [(Face, &[usize]); 7] = [
    (Face::Large(4), &[19]),
    (Face::Large(3), &[16, 14]),
    (Face::Large(2), &[11, 9]),
    (Face::Large(1), &[8, 6]),
    (Face::Drum, &[6, 4, LEAST_PITCH]),
    (Face::Window, &[6, 4, LEAST_PITCH]),
    (Face::Bare, &[6, 4, LEAST_PITCH]),
];
/// The same, where only the needs show. A large need takes two glyphs.
const NEED_SIZES: [(Face, &[usize]); 4] = [
    (Face::Large(3), &[28]),
    (Face::Large(2), &[20, 17]),
    (Face::Large(1), &[12, 10]),
    (Face::Bare, &[9, 6, 4, LEAST_PITCH]),
];
/// The columns for the remarks beside the bars.
const REMARKS: usize = 10;
/// With fewer rows than this, the screen is one that is read from near by.
const PROJECTOR_ROWS: u16 = 22;

pub struct Board<'a, A> {
    /// With the digits that show now.
    pub lock: &'a Lock,
    pub plans: &'a [Bars<'a>],
    /// These discs are highlighted, and kept in sight.
    pub selected: Range<usize>,
    /// The clicks by which they are past their digits.
    pub offset: f64,
    /// Without them, only the needs show.
    pub has_digits: bool,
    /// Which of the rows above the bars show.
    pub show: Show,
    /// How far its shackle is open, from 0 to 1. Without this, or room, it has none.
    pub openness: Option<f64>,
    /// A row below the bars, with what each disc is left needing.
    pub left: &'a [Sentence],
    /// It leaves rows for so many moves, whatever the plan, and so holds still as a plan grows.
    pub expected_moves: Option<usize>,
    /// Hears of a gesture on a disc. A drag to the right counts discs, not columns.
    pub on_disc: Option<fn(&mut A, usize, Gesture) -> Outcome>,
    /// Hears the index of a bar of the first plan that was clicked.
    pub on_bar: Option<fn(&mut A, usize) -> Outcome>,
}

/// What fits in an area.
struct Arrangement {
    staves: Vec<Stave>,
    face: Face,
    /// Those above the head, for a shackle.
    shackle_rows: usize,
    /// The blank rows between moves, if each move has a row of its own.
    listed_gap: Option<usize>,
    /// With those left for moves to come.
    rows: usize,
}

impl<'a, A: 'static> Board<'a, A> {
    pub fn of(lock: &'a Lock, plans: &'a [Bars<'a>], selected: Range<usize>) -> Self {
        Self {
            lock,
            plans,
            selected,
            offset: 0.0,
            has_digits: true,
            show: Show::default(),
            openness: None,
            left: &[],
            expected_moves: None,
            on_disc: None,
            on_bar: None,
        }
    }

    /// How many rows of `area` it expects to take.
    pub fn rows(&self, pen: &Pen<A>, area: Rect) -> usize {
        self.layout(pen, area).rows.min(area.height.into())
    }

    /// Draws at the top of `area`, in the middle.
    pub fn draw(&self, pen: &mut Pen<A>, area: Rect) {
        self.draw_below(pen, area, 0);
    }

    /// Draws at the size that fits `area`, below so many of its spare rows.
    /// Returns the rows that are left, from the column of its labels on, and its first stave.
    pub fn draw_below(&self, pen: &mut Pen<A>, mut area: Rect, blank_rows: usize) -> (Rect, Stave) {
        let Arrangement { mut staves, face, shackle_rows, mut listed_gap, rows } =
            self.layout(pen, area);
        area.cut_top(blank_rows);
        // More moves than were expected may not fit in what is left.
        let moves: usize = self.plans.iter().map(|bars| bars.plan.len()).sum();
        if self.expected_moves.is_some_and(|expected| moves > expected) {
            let spare = usize::from(area.height)
                .max(rows)
                .saturating_sub(self.head_rows(face) + shackle_rows);
            listed_gap = listed_gap.filter(|_| moves <= spare).map(|_| 0);
        }
        let width = staves[0].column(staves[0].discs.end) + 1;
        // The drums are in the middle, as far as their labels allow.
        let spare = usize::from(area.width).saturating_sub(width + LABELS.max(self.remarks()));
        area.cut_left(spare / 2);
        let mut above_case = area;
        area.cut_top(shackle_rows);

        for (nth, stave) in staves.iter().enumerate() {
            area.cut_top(usize::from(nth > 0));
            let head = area.cut_top(self.head_rows(face));
            self.draw_head(pen, head, stave, face);
            self.make_discs_clickable(pen, head, stave);
            self.draw_plans(pen, &mut area, stave, listed_gap);
        }
        if shackle_rows > 0
            && let Some(openness) = self.openness
        {
            let place = above_case.cut_top(shackle::rows(face) + 1);
            shackle::draw(pen, place, &staves[0], face, openness, self.case());
        }
        let row = area.cut_top(self.left_rows(face));
        pen.put(row, 0, usize::from(row.height.saturating_sub(1) / 2), "left", FAINT);
        for (disc, Sentence { text, style }) in self.left.iter().enumerate() {
            draw_number(pen, row, staves[0].middle(disc), text, self.need_dot(face), *style);
        }

        let shown = staves[0].discs.start..staves[staves.len() - 1].discs.end;
        if self.has_digits && shown.len() < self.lock.discs() {
            let caption =
                format!("discs {}-{} of {}", shown.start + 1, shown.end, self.lock.discs());
            pen.text(&mut area, &caption, FAINT);
        }
        (area, staves.swap_remove(0))
    }

    fn remarks(&self) -> usize {
        if self.plans.iter().any(|bars| !bars.notes.is_empty()) { REMARKS } else { 0 }
    }

    fn case(&self) -> Style {
        if self.openness > Some(0.0) { RIGHT } else { FAINT }
    }

    /// The size of a need's dots, or 0 for plain text. Below drums, the needs matter less.
    fn need_dot(&self, face: Face) -> usize {
        match face {
            Face::Large(dot) if !self.has_digits => dot,
            _ => 0,
        }
    }

    fn left_rows(&self, face: Face) -> usize {
        if self.left.is_empty() { 0 } else { number_rows(self.need_dot(face)) }
    }

    /// The rows above the bars, each with its height.
    fn head(&self, face: Face) -> Vec<(RowKind, usize)> {
        let mut rows = vec![
            (RowKind::Disc, 1),
            (RowKind::Now, face.rows()),
            (RowKind::Target, number_rows(target_dot(face))),
            (RowKind::Need, number_rows(self.need_dot(face))),
        ];
        rows.retain(|&(row, _)| {
            self.show.has_row(row)
                && (self.has_digits || matches!(row, RowKind::Disc | RowKind::Need))
        });
        rows
    }

    fn head_rows(&self, face: Face) -> usize {
        self.head(face).iter().map(|(_, rows)| rows).sum()
    }

    /// The largest size at which the whole lock fits on one stave, or else the smallest on several.
    fn layout(&self, pen: &Pen<A>, area: Rect) -> Arrangement {
        let discs = self.lock.discs();
        let height = usize::from(area.height);
        let room = usize::from(area.width).saturating_sub(LABELS + 1 + self.remarks());
        let names = if self.plans.len() > 1 { self.plans.len() } else { 0 };
        let listed = names + self.plans.iter().map(|bars| bars.plan.len()).sum::<usize>();
        let expected = self.expected_moves.unwrap_or(listed);

        let is_allowed = |face| match face {
            // ASCII has no half blocks.
            Face::Large(dot) => area.height >= PROJECTOR_ROWS && !(pen.theme.ascii && dot % 2 == 1),
            Face::Drum => area.height >= PROJECTOR_ROWS,
            _ => true,
        };
        let sizes = if self.has_digits { &SIZES[..] } else { &NEED_SIZES };
        // Its legs pass through the row of disc numbers, or through one of their own.
        let for_shackle =
            |face| shackle::rows(face) + usize::from(!self.show.has_row(RowKind::Disc));
        let fitting = |bar_rows: usize, has_shackle: bool| {
            sizes.iter().filter(|&&(face, _)| is_allowed(face)).find_map(|&(face, pitches)| {
                let pitch = *pitches.iter().find(|&pitch| pitch * discs <= room)?;
                let shackle_rows = if has_shackle { for_shackle(face) } else { 0 };
                let spare = height
                    .checked_sub(self.head_rows(face) + self.left_rows(face) + shackle_rows)?;
                (bar_rows <= spare).then_some((face, pitch, spare, shackle_rows))
            })
        };
        // Packing a long plan's bars is better than a lock with no case.
        let packed = || self.packed_rows(0..discs);
        let has_shackle = self.openness.is_some() && self.show.has_row(RowKind::Now);
        let packed_fit = |has_shackle| {
            (discs * LEAST_PITCH <= room).then(|| fitting(packed(), has_shackle)).flatten()
        };
        let fits = [
            fitting(expected, has_shackle),
            packed_fit(has_shackle),
            fitting(expected, false),
            packed_fit(false),
        ];
        let with_case =
            fits.iter().flatten().find(|(face, ..)| *face != Face::Bare || !self.has_digits);
        let Some(&(face, pitch, spare, shackle_rows)) =
            with_case.or(fits[2..].iter().flatten().next())
        else {
            return self.wrapped((room / LEAST_PITCH).max(1), height);
        };

        let gap =
            usize::from(2 * expected.max(listed) + 2 <= spare && area.height >= PROJECTOR_ROWS);
        let bar_rows = if expected <= spare { expected * (1 + gap) + gap } else { packed() };
        Arrangement {
            staves: vec![Stave { discs: 0..discs, pitch }],
            face,
            shackle_rows,
            listed_gap: (listed <= spare).then_some(gap),
            rows: height - spare + bar_rows,
        }
    }

    fn packed_rows(&self, discs: Range<usize>) -> usize {
        self.plans.iter().map(|bars| lanes(bars.plan, discs.clone()).len()).sum()
    }

    /// As many even staves as fit around the selection.
    fn wrapped(&self, most_discs: usize, height: usize) -> Arrangement {
        let discs = self.lock.discs();
        let focus = self.selected.start.min(discs - 1);
        let each = discs.div_ceil(discs.div_ceil(most_discs));
        let stave = |nth: usize| nth * each..discs.min((nth + 1) * each);
        let rows = |nth: usize| self.head_rows(Face::Bare) + self.packed_rows(stave(nth));

        let mut shown = focus / each..focus / each + 1;
        let mut used = rows(shown.start);
        while shown.end * each < discs && used + 1 + rows(shown.end) < height {
            used += 1 + rows(shown.end);
            shown.end += 1;
        }
        while shown.start > 0 && used + 1 + rows(shown.start - 1) < height {
            shown.start -= 1;
            used += 1 + rows(shown.start);
        }

        let has_room_for_cases = used + 2 * shown.len() < height;
        let staves = match shown.len() {
            // A lone stave slides, so that the selection stays in its middle.
            1 => vec![window(discs, most_discs, focus + self.selected.len() / 2)],
            _ => shown.map(stave).collect(),
        };
        Arrangement {
            staves: staves.into_iter().map(|discs| Stave { discs, pitch: LEAST_PITCH }).collect(),
            face: if has_room_for_cases { Face::Window } else { Face::Bare },
            shackle_rows: 0,
            listed_gap: None,
            rows: height,
        }
    }

    fn draw_head(&self, pen: &mut Pen<A>, mut area: Rect, stave: &Stave, face: Face) {
        let head = self.head(face);
        let has_drums = head.iter().any(|&(row, _)| row == RowKind::Now);
        for (row, rows) in head {
            let place = area.cut_top(rows);
            pen.put(place, 0, (rows - 1) / 2, row.name(), FAINT);
            if row == RowKind::Now {
                let Self { lock, offset, .. } = *self;
                Drums {
                    lock,
                    stave,
                    face,
                    selected: self.selected.clone(),
                    offset,
                    case: self.case(),
                }
                .draw(pen, place);
                continue;
            }
            for disc in stave.discs.clone() {
                self.draw_cell(pen, place, stave, (row, disc), face, !has_drums);
            }
        }
    }

    /// With no drums to show the selection, the needs do.
    fn draw_cell(
        &self,
        pen: &mut Pen<A>,
        area: Rect,
        stave: &Stave,
        (row, disc): (RowKind, usize),
        face: Face,
        marks_needs: bool,
    ) {
        let need = self.lock.need(disc);
        let (text, dot, style) = match row {
            // Numbers of three digits would run into each other.
            RowKind::Disc if stave.discs.end > 99 && !(disc + 1).is_multiple_of(5) => return,
            RowKind::Disc => ((disc + 1).to_string(), 0, FAINT),
            RowKind::Target => {
                let dot = target_dot(face);
                (self.lock.target()[disc].to_string(), dot, if dot > 0 { FAINT } else { PLAIN })
            }
            _ if marks_needs && self.selected.contains(&disc) => {
                let style = if self.need_dot(face) > 0 { ACTIVE } else { SELECTED };
                (signed(self.lock, need, " ="), self.need_dot(face), style)
            }
            _ if need == 0 => ("=".to_owned(), self.need_dot(face), RIGHT),
            _ => (
                signed(self.lock, need, ""),
                self.need_dot(face),
                if marks_needs { STRONG } else { PLAIN },
            ),
        };
        draw_number(pen, area, stave.middle(disc), &text, dot, style);
    }

    fn make_discs_clickable(&self, pen: &mut Pen<A>, mut head: Rect, stave: &Stave) {
        let Some(on_disc) = self.on_disc else { return };
        let pitch = stave.pitch as f64;
        head.cut_left(LABELS);
        for disc in stave.discs.clone() {
            pen.on(head.cut_left(stave.pitch), move |app, mut gesture| {
                if let Gesture::Drag { right, .. } = &mut gesture {
                    *right = (*right as f64 / pitch).round() as i64;
                }
                on_disc(app, disc, gesture)
            });
        }
    }

    fn draw_plans(
        &self,
        pen: &mut Pen<A>,
        area: &mut Rect,
        stave: &Stave,
        listed_gap: Option<usize>,
    ) {
        for (nth, bars) in self.plans.iter().enumerate() {
            let drawn = match listed_gap {
                Some(gap) => {
                    area.cut_top(gap);
                    if self.plans.len() > 1 {
                        bars.draw_name(pen, area);
                    }
                    bars.draw_listed(pen, area, stave, gap)
                }
                None => bars.draw_packed(pen, area, stave),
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

/// The target is lighter than the lock itself: faint and half its size, or plain text.
fn target_dot(face: Face) -> usize {
    if let Face::Large(dot) = face { dot / 2 } else { 0 }
}

fn number_rows(dot: usize) -> usize {
    digit_rows(dot).max(1)
}

/// In blocks of this size, or as text if that is 0.
fn draw_number<A>(
    pen: &mut Pen<A>,
    area: Rect,
    middle: usize,
    text: &str,
    dot: usize,
    style: Style,
) {
    // ASCII has no half blocks.
    if dot == 0 || pen.theme.ascii && dot % 2 == 1 || !text.is_ascii() {
        let row = usize::from(area.height.saturating_sub(1) / 2);
        pen.put(area, (middle + 1).saturating_sub(text.chars().count()), row, text, style);
    } else {
        draw_large_text(pen, area, middle, text, dot, style);
    }
}
