//! Draws a chain as text characters in a window of a given size, and draws either puzzle as SVG.

mod axis;
pub mod bars;
mod canvas;
mod figure;
mod picture;
mod svg;
#[cfg(test)]
mod tests;
mod untangling;
mod viewport;

pub use canvas::{Canvas, CellSymbol, ColourRole, LineGlyphs};
pub use figure::TracedChain;
pub use picture::{Framing, GrowthProgress, Picture, RenderedPicture};
pub use svg::svg;
pub use untangling::UntangleAnimation;
pub use viewport::{GlyphSet, ScaleFit, Size, SqueezePolicy, Viewport};

use crate::chain::Chain;
use crate::chain::geometry::{Bounds, Point};

/// The columns and rows that one unit of length takes in a drawing printed by the command line.
const PRINTED_PITCH: Size = Size::new(3, 2);

/// Draws the whole chain in ASCII, as the command line prints it. If the drawing would be larger
/// than `most`, returns the size that it needs as the error.
pub fn ascii(chain: &Chain, most: Size) -> Result<String, Size> {
    let size = PRINTED_PITCH.times(chain.bounds());
    if size.fits_in(most) { Ok(ascii_around(chain, Point::ORIGIN, size)) } else { Err(size) }
}

/// Draws as much of the chain around `focus` as fits in `size`, to scale and without labels.
pub fn ascii_around(chain: &Chain, focus: Point, size: Size) -> String {
    let viewport = Viewport::ascii(PRINTED_PITCH, chain.bounds(), focus, size);
    let mut canvas = Canvas::new(size, GlyphSet::Ascii);
    let pixels: Vec<_> =
        chain.points().iter().map(|&at| canvas.pixel(viewport.place(at))).collect();
    for (edge, ends) in pixels.windows(2).enumerate() {
        canvas.edge(edge, Bounds::between(ends[0], ends[1]), ColourRole::Faint);
    }
    if let Some(heading) = chain.headings().last() {
        canvas.mark(Bounds::of(pixels[chain.edges()]), CellSymbol::end(heading), ColourRole::End);
    }
    if !canvas.is_met_at(pixels[0]) {
        canvas.mark(Bounds::of(pixels[0]), CellSymbol::Start, ColourRole::End);
    }
    canvas.to_string()
}
