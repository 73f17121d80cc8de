//! Draws the typed chain and its untangled layout side by side, as SVG.

use super::TracedChain;
use crate::chain::crossings::ContactKind;
use crate::chain::geometry::{Bounds, Point};
use crate::text::{count, escape_xml, joined};

const PANEL: f64 = 520.0;
const MARGIN: f64 = 50.0;
const HEADER: f64 = 64.0;
const FOOTER: f64 = 36.0;
const LARGEST_UNIT: f64 = 64.0;
/// If one unit of length takes fewer pixels than this, grid dots would clutter the picture and are
/// omitted. So are the labels, unless there are only a few.
const ROOMY_UNIT: f64 = 16.0;
const FEW_LABELS: usize = 8;
/// The maximum number of edges in one SVG path. A renderer takes quadratic time on a path that
/// intersects itself often, so a chain is split into many short paths.
const PATH_EDGES: usize = 16;
pub(super) const INK: &str = "#24292f";
const CONTACT: &str = "#cf222e";
const CHANGED: &str = "#8250df";
pub(super) const END: &str = "#0969da";

/// Returns an SVG document that shows `typed` on the left and `result` on the right. `layout` is
/// the name of the method that produced `result`, for the heading.
pub fn svg(typed: &TracedChain, result: &TracedChain, layout: &str) -> String {
    let changed: Vec<_> = typed.chain.changed_in(&result.chain).collect();
    let unit = |figure: &TracedChain| {
        (PANEL / figure.bounds.width().max(figure.bounds.height()) as f64).min(LARGEST_UNIT)
    };
    let tallest = [typed, result]
        .map(|figure| (figure.bounds.height() - 1) as f64 * unit(figure))
        .into_iter()
        .fold(0.0, f64::max);
    let (width, height) =
        (2.0 * (PANEL + MARGIN), (HEADER + tallest + 2.0 * MARGIN + FOOTER).ceil());
    let panel = |figure, centre_x| SvgPanel {
        figure,
        unit: unit(figure),
        centre: (centre_x, HEADER + MARGIN + tallest / 2.0),
    };
    let (left, right) = (panel(typed, width / 4.0), panel(result, width * 0.75));
    let size = format!(
        "{}x{}, {} changed",
        result.bounds.width(),
        result.bounds.height(),
        count(changed.len(), "edge")
    );

    let mut parts = vec![
        text((left.centre.0, HEADER - 6.0), 16.0, INK, &format!("typed: {}", typed.tangle)),
        text((right.centre.0, HEADER - 6.0), 16.0, INK, &format!("{layout}: {size}")),
    ];
    for panel in [&left, &right] {
        parts.extend(panel.grid());
        parts.extend(panel.chain(&changed));
        parts.extend(panel.contacts());
    }
    if right.unit >= ROOMY_UNIT || changed.len() <= FEW_LABELS {
        parts.extend(changed.iter().map(|&edge| right.label(edge, typed.chain.lengths()[edge])));
    }
    let legend = [
        (END, "● start, ▸ end"),
        (CHANGED, "thick: changed edge"),
        (CONTACT, "ring or band: edges meet"),
    ];
    for (place, (colour, words)) in [0.3, 0.5, 0.7].into_iter().zip(legend) {
        parts.push(text((width * place, height - 16.0), 13.0, colour, words));
    }
    document(width, height, &parts)
}

pub(super) fn document(width: f64, height: f64, parts: &[String]) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" text-anchor="middle" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">
<rect width="100%" height="100%" fill="white"/>
{}
</svg>
"#,
        parts.join("\n")
    )
}

pub(super) fn text((x, y): (f64, f64), size: f64, colour: &str, words: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}">{}</text>"#,
        escape_xml(words)
    )
}

fn path(data: &str, colour: &str, width: f64) -> String {
    format!(r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:.2}"/>"#)
}

/// One half of the picture: a chain, with its scale and position.
struct SvgPanel<'a> {
    figure: &'a TracedChain,
    /// The number of pixels for one unit of length.
    unit: f64,
    centre: (f64, f64),
}

impl SvgPanel<'_> {
    fn place(&self, point: Point) -> (f64, f64) {
        let Bounds { min, max } = self.figure.bounds;
        let from_middle =
            |at: i64, low: i64, high: i64| (2 * at - low - high) as f64 * self.unit / 2.0;
        (
            self.centre.0 + from_middle(point.x, min.x, max.x),
            self.centre.1 - from_middle(point.y, min.y, max.y),
        )
    }

    fn through(&self, points: impl IntoIterator<Item = Point>) -> String {
        let places = points
            .into_iter()
            .map(|point| self.place(point))
            .map(|(x, y)| format!("{x:.2},{y:.2}"));
        format!("M{}", joined(places, " "))
    }

    fn stroke(&self) -> f64 {
        (self.unit / 4.0).clamp(0.3, 2.5)
    }

    fn grid(&self) -> Option<String> {
        let Bounds { min, max } = self.figure.bounds;
        let points = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| Point { x, y }));
        (self.unit >= ROOMY_UNIT).then(|| {
            path(&joined(points.map(|point| self.through([point; 2])), ""), "#c5ccd3", 2.5)
        })
    }

    fn chain(&self, changed: &[usize]) -> Vec<String> {
        let points = &self.figure.points;
        let pieces = (0..points.len() - 1)
            .step_by(PATH_EDGES)
            .map(|first| &points[first..points.len().min(first + PATH_EDGES + 1)]);
        let line =
            pieces.map(|piece| path(&self.through(piece.iter().copied()), INK, self.stroke()));
        let edge = |&edge: &usize| self.through([points[edge], points[edge + 1]]);
        let changed = changed
            .chunks(PATH_EDGES)
            .map(|edges| path(&joined(edges.iter().map(edge), ""), CHANGED, self.stroke() * 1.8));
        let size = (self.unit / 3.0).clamp(3.0, 6.0);
        let ((start_x, start_y), (x, y)) =
            (self.place(Point::ORIGIN), self.place(points[points.len() - 1]));
        let angle = -90 * self.figure.heading(points.len() - 2) as i32;
        let ends = [
            format!(r#"<circle cx="{start_x:.2}" cy="{start_y:.2}" r="{size:.1}" fill="{END}"/>"#),
            format!(
                r#"<path d="M-1,-1.2 1.4,0 -1,1.2z" transform="translate({x:.2} {y:.2}) rotate({angle}) scale({size:.1})" fill="{END}"/>"#
            ),
        ];
        line.chain(changed).chain(ends).collect()
    }

    fn contacts(&self) -> impl Iterator<Item = String> {
        self.figure.tangle.contacts.iter().map(|contact| {
            let ((x, y), stroke) = (self.place(contact.place.min), self.stroke());
            match contact.kind {
                ContactKind::Overlap => path(&self.through([contact.place.min, contact.place.max]), CONTACT, stroke * 2.8),
                ContactKind::Crossing | ContactKind::Touch => {
                    let radius = (stroke * 3.6).max(2.0);
                    format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.1}" fill="none" stroke="{CONTACT}" stroke-width="{stroke:.2}"/>"#)
                }
            }
        })
    }

    fn label(&self, edge: usize, typed: u32) -> String {
        let Bounds { min, max } = self.figure.edge(edge);
        let (from, to) = (self.place(min), self.place(max));
        let words = format!("{typed}→{}", self.figure.chain.lengths()[edge]);
        let (right, down) = if min.y == max.y {
            (0.0, -7.0)
        } else {
            (6.0 + 4.0 * words.chars().count() as f64, 4.0)
        };
        text((from.0.midpoint(to.0) + right, from.1.midpoint(to.1) + down), 12.0, CHANGED, &words)
    }
}
