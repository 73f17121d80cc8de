//! Tests the text and SVG drawings of chains, including a cell-by-cell comparison with the
//! geometry.

use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::chain::notation::{TextOrigin, read};
use crate::puzzle::generate::ChainShape;
use crate::seeded::repeatable;

const ROOM: Size = Size { columns: 100, rows: 100 };

fn chain(text: &str) -> Chain {
    read(text, TextOrigin::Typed).unwrap().value
}

fn painted(picture: &Picture, size: Size, framing: &Framing) -> (RenderedPicture, Vec<Vec<char>>) {
    let drawing = picture.paint(size, framing);
    let rows = drawing.canvas.rows(LineGlyphs::ROUND);
    let glyphs = rows.map(|row| row.map(|(glyph, _)| glyph).collect()).collect();
    (drawing, glyphs)
}

#[test]
fn a_left_turn_is_drawn_to_the_left() {
    assert_eq!(ascii(&chain("2L 1"), ROOM).unwrap(), "      ^\n      |\no-----+\n");
    assert_eq!(ascii(&chain("2R 1"), ROOM).unwrap(), "o-----+\n      |\n      v\n");
}

#[test]
fn each_kind_of_contact_has_its_own_mark() {
    let bottom_rows =
        |text| ascii(&chain(text), ROOM).unwrap().lines().skip(2).collect::<Vec<_>>().join("/");
    assert_eq!(bottom_rows("2L 1L 1L 2"), "o--X--+/   |/   v");
    assert_eq!(bottom_rows("2L 1L 1L 1"), "o--*--+");
    assert_eq!(bottom_rows("3L 1L 2L 1L 1"), "o--####--+");
}

#[test]
fn a_window_on_a_vast_chain_shows_its_part() {
    let vast = chain("1000000000L 1000000000");
    let corner = Point { x: 1_000_000_000, y: 0 };
    assert_eq!(ascii_around(&vast, corner, Size::new(4, 2)), "   |\n---+\n");
    assert_eq!(ascii(&vast, ROOM), Err(Size::new(3_000_000_001, 2_000_000_001)));
}

#[test]
fn svg_marks_contacts_and_changes_and_keeps_words_as_text() {
    let (typed, result) =
        (TracedChain::new(chain("2L 1L 1L 2")), TracedChain::new(chain("2L 3L 1L 2")));
    let picture = svg(&typed, &result, "</text><script>&\x07");
    assert!(
        picture.contains(r"&lt;/text&gt;&lt;script&gt;&amp;\u{7}") && !picture.contains("<script")
    );
    assert!(picture.contains("typed: 1 crossing") && picture.contains(">1→3<"));
    assert_eq!(picture.matches("<circle").count(), 3, "two starts and one crossing");
}

/// Returns twice the coordinate that each of `cells` cells represents. The value is odd for a cell
/// between two corners. `corners` holds the coordinate and the cell of each corner. Those cells are
/// the only results of the drawing code that this relies on, and it checks their order.
fn doubled_coordinates(mut corners: Vec<(i64, i64)>, cells: u64, least_gap: i64) -> Vec<i64> {
    corners.sort_unstable();
    corners.dedup();
    let is_shown = |&(_, cell): &(i64, i64)| (0..cells as i64).contains(&cell);
    for pair in corners.windows(2).filter(|pair| pair.iter().all(is_shown)) {
        assert!(pair[1].1 - pair[0].1 >= least_gap, "{pair:?}");
    }
    let coordinate = |cell| match corners.iter().rfind(|&&(_, at)| at <= cell) {
        Some(&(corner, at)) => 2 * corner + i64::from(at < cell),
        None => i64::MIN,
    };
    (0..cells as i64).map(coordinate).collect()
}

/// Returns the characters that are allowed at a point of the chain, whose coordinates have been
/// doubled. It checks every pair of edges at that point.
fn true_glyphs(corners: &[Point], at: Point, edges_here: &[usize]) -> &'static str {
    let line = |edge: usize| Bounds::between(corners[edge], corners[edge + 1]);
    let passes = |edge: usize| corners[edge] != at && corners[edge + 1] != at;
    let pairs =
        edges_here.iter().flat_map(|&one| edges_here.iter().map(move |&other| (one, other)));
    let pairs: Vec<_> = pairs.filter(|&(one, other)| one + 1 < other).collect();
    let crosses =
        |&(one, other): &(usize, usize)| one % 2 != other % 2 && passes(one) && passes(other);
    let overlaps =
        |&(one, other): &(usize, usize)| line(one).intersection(line(other)).unwrap().area() > 1;
    match edges_here {
        [] => " 0123456789",
        _ if at == Point::ORIGIN && pairs.is_empty() => "o",
        _ if at == Point::ORIGIN => "@",
        _ if pairs.iter().any(crosses) => "X",
        _ if pairs.iter().any(overlaps) => "#",
        _ if !pairs.is_empty() => "*",
        &[edge] if !passes(edge) => ">^<v",
        [edge] if edge % 2 == 0 => "-",
        [_] => "|",
        _ if edges_here.iter().any(|&edge| line(edge).min.y < at.y) => ".",
        _ => "'",
    }
}

/// Checks each cell's character, and the edge that a click on that cell selects, against the
/// chain's geometry.
fn assert_is_true(chain: &Chain, drawing: &RenderedPicture, glyphs: &[Vec<char>]) {
    let RenderedPicture { viewport, canvas, .. } = drawing;
    let text = crate::text::joined(glyphs.iter().map(String::from_iter), "\n");
    assert_eq!(viewport.glyphs, GlyphSet::Ascii, "{chain}\n{text}");
    let points = chain.points();
    // A close-up only separates the corners of the edges that it shows.
    let in_sight = |ends: &&[Point]| Bounds::between(ends[0], ends[1]).meets(viewport.visible());
    let mut shown: Vec<_> = points.windows(2).filter(in_sight).flatten().copied().collect();
    if !drawing.hidden_sides.is_empty() {
        let Bounds { min, max } = viewport.visible();
        shown.extend([
            Point { x: min.x - 1, y: min.y - 1 },
            min,
            max,
            Point { x: max.x + 1, y: max.y + 1 },
        ]);
    }
    let across = shown.iter().map(|&point| (point.x, viewport.cell_of(point).0)).collect();
    let down = shown.iter().map(|&point| (-point.y, viewport.cell_of(point).1)).collect();
    let across = doubled_coordinates(across, viewport.size.columns, 2);
    let down = doubled_coordinates(down, viewport.size.rows, 1);

    let corners: Vec<_> = points.iter().map(|at| Point { x: 2 * at.x, y: 2 * at.y }).collect();
    for (row, &y) in down.iter().enumerate() {
        for (column, &x) in across.iter().enumerate() {
            let at = Point { x, y: y.saturating_neg() };
            let is_here = |&edge: &usize| {
                Bounds::between(corners[edge], corners[edge + 1]).meets(Bounds::of(at))
            };
            let edges_here: Vec<_> = (0..chain.edges()).filter(is_here).collect();
            let wanted = true_glyphs(&corners, at, &edges_here);
            // A digit of an edge's length may replace a straight part of that edge, but never a
            // corner or a contact.
            let is_length = ["-", "|"].contains(&wanted)
                && chain.lengths()[edges_here[0]].to_string().contains(glyphs[row][column]);
            assert!(
                wanted.contains(glyphs[row][column]) || is_length,
                "{wanted} at {column}, {row} of {chain}\n{text}"
            );
            let hit = canvas.edge_near(column as i64, row as i64);
            assert!(edges_here.is_empty() || edges_here.contains(&hit.unwrap()));
        }
    }
}

/// Generates random chains. Short lengths cause touches and overlaps, and long lengths force the
/// drawing to be squeezed.
fn chains(edges: Range<usize>) -> impl Strategy<Value = Chain> {
    let length = prop_oneof![4 => 1..4_u32, 1 => 999..1002_u32, 1 => 1..=1_000_000_000_u32];
    (prop::collection::vec(length, edges), any::<u64>(), any::<bool>()).prop_map(
        |(lengths, seed, is_short)| {
            let lengths: Vec<_> = lengths
                .iter()
                .map(|&length| if is_short { 1 + length % 3 } else { length })
                .collect();
            ChainShape::Random.generate(lengths.len(), seed).unwrap().with_lengths(lengths)
        },
    )
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn a_picture_has_every_meeting_and_no_other(chain in chains(1..45), columns in 0..30_u64, rows in 0..12_u64) {
        let gaps = chain.edges() as u64;
        let size = Size::new(2 * gaps.div_ceil(2) + 1 + columns, gaps / 2 + 1 + rows);
        let picture = Picture::of(Arc::new(TracedChain::new(chain.clone())));
        let (drawing, glyphs) = painted(&picture, size, &Framing::Whole);
        assert_is_true(&chain, &drawing, &glyphs);
        prop_assert!(drawing.hidden_sides.is_empty());
    }

    #[test]
    fn so_has_a_close_up_of_a_long_chain(chain in chains(60..150), edge in 0..60_usize) {
        let picture = Picture::of(Arc::new(TracedChain::new(chain.clone())));
        let focus = chain.points()[edge];
        let (drawing, glyphs) = painted(&picture, Size::new(36, 14), &Framing::CloseUp(Some(focus)));
        assert_is_true(&chain, &drawing, &glyphs);
        prop_assert!(drawing.viewport.visible().meets(Bounds::of(focus)));
    }

    #[test]
    fn so_has_every_pause_in_a_replay(chain in chains(1..25), done in 0..24_usize) {
        let (into, done) = (crate::chain::outward(&chain), done % chain.edges());
        let posed = chain.with_lengths([&into.lengths()[..done], &chain.lengths()[done..]].concat());
        let mut picture = Picture::of(Arc::new(TracedChain::new(chain)));
        let into = Arc::new(TracedChain::of_simple(into));
        picture.untangling = Some(UntangleAnimation { into, sliding: done..done, share: 0.0, opening: None});
        let (drawing, glyphs) = painted(&picture, Size::new(36, 13), &Framing::Whole);
        assert_is_true(&posed, &drawing, &glyphs);
    }
}
