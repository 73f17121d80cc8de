//! Which chains the drawing shows, at what scale, and what each window looks at.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{Screen, cut_bottom, cut_left, inside};
use crate::chain::geometry::Point;
use crate::chain::layout::Method;
use crate::draw::{Figure, Growth, Scale, Size, Viewport};
use crate::playground::state::{Pane, Panels, Side, State, Zoom};

/// Two rows for the explanation, and one for the lengths.
const TEXT_ROWS: usize = 3;
const GAP: usize = 2;

pub struct Drawing {
    /// One or two, from the left.
    pub panels: Vec<Panel>,
    /// Below them.
    pub text: Rect,
    /// The edge that the caret or a crossing singles out.
    pub selected: Option<usize>,
    /// How far the replay has got, unless it is over.
    pub progress: Option<Growth>,
}

pub struct Panel {
    pub side: Side,
    pub figure: Arc<Figure>,
    /// Without the scroll bars, which lie just right of and below it.
    pub area: Rect,
    pub viewport: Viewport,
}

impl Panel {
    pub fn is_whole(&self) -> bool {
        self.viewport.share_across().is_none() && self.viewport.share_down().is_none()
    }
}

fn size(area: Rect) -> Size {
    Size {
        columns: area.width.into(),
        rows: area.height.into(),
    }
}

impl Drawing {
    pub fn of(state: &State) -> Option<Self> {
        let pane = inside(Screen::of(state).pane(Pane::Drawing)?);
        let (side, answer) = (&state.chain, &state.chain.answer);
        let (steps, step) = (answer.steps(), side.replay.step(answer.steps()));
        let progress = (step < steps).then(|| Growth {
            edges: step,
            fraction: side.replay.motion(steps),
        });
        let has_caret = state.focus == Pane::Chain && !side.field.selected;
        let singles_out =
            (has_caret || side.by_hand || side.camera.contact.is_some()) && side.fault.is_none();
        let selected = singles_out.then(|| side.caret_edge().min(answer.typed.chain.edges() - 1));

        let figures = figures(state, progress);
        // The words give way, rather than make a drawing scroll that nearly fits.
        let height = |figure: &Figure| match side.camera.zoom {
            Zoom::Ascii => Scale::ASCII.size_of(figure.bounds).rows,
            Zoom::Fit => Scale::OPEN_BRAILLE.size_of(figure.bounds).rows,
            Zoom::Fixed(scale) => scale.size_of(figure.bounds).rows,
        };
        let heights = figures.iter().map(|(_, figure)| height(figure));
        let tallest = heights
            .filter(|&rows| rows < pane.height.into())
            .max()
            .unwrap_or(0);
        let spare = u64::from(pane.height).saturating_sub(tallest) as usize;
        let (picture, text) = cut_bottom(
            pane,
            if (1..TEXT_ROWS).contains(&spare) {
                spare
            } else {
                TEXT_ROWS
            },
        );

        let mut drawing = Self {
            panels: Vec::new(),
            text,
            selected,
            progress,
        };
        let (areas, ascii) = share_out(picture, &figures, side.camera.zoom);
        for ((which, figure), area) in figures.into_iter().zip(areas) {
            let scale = match side.camera.zoom {
                Zoom::Ascii => ascii,
                Zoom::Fit => Scale::fitting(figure.bounds, size(area)),
                Zoom::Fixed(scale) => scale,
            };
            let area = without_scroll_bars(area, scale.size_of(figure.bounds));
            let focus = side.camera.panned[which as usize]
                .unwrap_or_else(|| drawing.interest(state, which, &figure));
            let viewport = Viewport::new(scale, size(area), figure.bounds, focus);
            drawing.panels.push(Panel {
                side: which,
                figure,
                area,
                viewport,
            });
        }
        Some(drawing)
    }

    /// The edge that the replay is laying or resizing or, at a pause, last laid.
    pub fn replayed_edge(&self, state: &State) -> Option<usize> {
        let (Growth { edges: step, .. }, answer) = (self.progress?, &state.chain.answer);
        let step = if state.chain.replay.is_playing() {
            step
        } else {
            step.checked_sub(1)?
        };
        match answer.method {
            Method::Outward => Some(step),
            Method::Compact | Method::Repair => {
                answer.changed.get(answer.morph_batch(step).start).copied()
            }
        }
    }

    /// What a window that cannot show everything keeps in view.
    fn interest(&self, state: &State, side: Side, figure: &Figure) -> Point {
        let contact = state
            .chain
            .camera
            .contact
            .and_then(|at| figure.tangle.contacts.get(at));
        match (contact, self.selected, self.progress) {
            (Some(contact), ..) => contact.place.min,
            (_, _, Some(Growth { edges, fraction }))
                if side == Side::Result && state.chain.answer.method == Method::Outward =>
            {
                let length = f64::from(figure.chain.lengths()[edges]) * fraction;
                figure.points[edges].step(figure.heading(edges), length as i64)
            }
            (_, _, Some(_)) => self
                .replayed_edge(state)
                .map_or(Point::ORIGIN, |edge| figure.points[edge + 1]),
            (_, Some(edge), _) => figure.points[edge + 1],
            _ => figure.points[figure.chain.edges()],
        }
    }
}

fn figures(state: &State, progress: Option<Growth>) -> Vec<(Side, Arc<Figure>)> {
    let (side, answer) = (&state.chain, &state.chain.answer);
    let (typed, result) = (
        (Side::Typed, Arc::clone(&answer.typed)),
        (Side::Result, Arc::clone(&answer.result)),
    );
    match (progress, side.camera.panels) {
        _ if side.by_hand || state.answers_hidden => vec![typed],
        (Some(Growth { edges, fraction }), _) if answer.method != Method::Outward => {
            vec![(
                Side::Result,
                Arc::new(Figure::new(answer.morphed(edges, fraction))),
            )]
        }
        (_, Panels::Both) => vec![typed, result],
        (_, Panels::Only(Side::Typed)) => vec![typed],
        (_, Panels::Only(Side::Result)) => vec![result],
    }
}

/// An area for each figure, and the larger ASCII scale if all then show whole.
fn share_out(picture: Rect, figures: &[(Side, Arc<Figure>)], zoom: Zoom) -> (Vec<Rect>, Scale) {
    let room = u64::from(picture.width).saturating_sub((GAP * (figures.len() - 1)) as u64);
    let sizes = |scale: Scale| {
        figures
            .iter()
            .map(move |(_, figure)| scale.size_of(figure.bounds))
    };
    let all_fit = |scale| {
        sizes(scale).map(|size| size.columns).sum::<u64>() <= room
            && sizes(scale).all(|size| size.rows <= picture.height.into())
    };
    let ascii = if all_fit(Scale::LARGE_ASCII) {
        Scale::LARGE_ASCII
    } else {
        Scale::ASCII
    };
    let [(_, typed), (_, result)] = figures else {
        return (vec![picture], ascii);
    };

    let scale = match zoom {
        Zoom::Fixed(scale) => scale,
        // The result is what is to be read, so it may take two thirds.
        Zoom::Fit if !all_fit(ascii) => Scale::fitting(
            result.bounds,
            Size {
                columns: room * 2 / 3,
                ..size(picture)
            },
        ),
        Zoom::Fit | Zoom::Ascii => ascii,
    };
    let (left, right) = (
        scale.size_of(typed.bounds).columns,
        scale.size_of(result.bounds).columns,
    );
    let left = match room.checked_sub(left + right) {
        Some(spare) => left + spare / 2,
        None if zoom == Zoom::Fit => room.saturating_sub(right).min(room / 2),
        None => room - right.min(room - left.min(room / 2)),
    };
    let (left, rest) = cut_left(picture, left as usize);
    (vec![left, cut_left(rest, GAP).1], ascii)
}

fn without_scroll_bars(area: Rect, whole: Size) -> Rect {
    if whole.fits_in(size(area)) {
        return area;
    }
    let too_wide = whole.columns + 1 > area.width.into();
    let height = area.height.saturating_sub(too_wide.into());
    Rect {
        width: area
            .width
            .saturating_sub((whole.rows > height.into()).into()),
        height,
        ..area
    }
}
