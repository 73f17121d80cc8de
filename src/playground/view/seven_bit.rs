//! `--ascii`: the finished frame with a 7-bit stand-in for every other glyph.

use ratatui::buffer::Buffer;

pub fn convert(buffer: &mut Buffer) {
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii())
    {
        cell.set_char(cell.symbol().chars().next().map_or(' ', stand_in));
    }
}

fn stand_in(glyph: char) -> char {
    match glyph {
        '─' => '-',
        '━' => '=',
        '│' | '┃' => '|',
        // A chain's corners: unlike `+`, these leave a gap between one row and the next.
        '┌' | '┐' => '.',
        '└' | '┘' => '\'',
        '─'..='╿' => '+',
        '■' | '█' => '#',
        '·' | '░' => '.',
        '…' => '~',
        '▒' => ':',
        '▓' => '%',
        '▲' => '^',
        '▼' => 'v',
        '→' | '›' => '>',
        '‹' => '<',
        '\u{2800}'..='\u{28ff}' => match (glyph as u32 & 0x1b != 0, glyph as u32 & 0xe4 != 0) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, _) => '.',
        },
        _ => '?',
    }
}
