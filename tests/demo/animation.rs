//! Remakes the README's animation from the playground's own frames: `cargo run --example demo`.

use std::time::Duration;

use lockchain::internal::{HeadlessApp, SvgTheme};
use ratatui::buffer::Buffer;

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;
const PAPER: SvgTheme = SvgTheme { background: "#16181d", foreground: "#e6edf3" };

struct Film {
    playground: HeadlessApp,
    /// Each frame, and the milliseconds for which it shows.
    frames: Vec<(Buffer, u64)>,
}

impl Film {
    fn hold(&mut self, milliseconds: u64) {
        self.frames.push((self.playground.finish_work().frame().0, milliseconds));
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.playground.press(key);
            self.hold(160);
        }
    }

    fn watch(&mut self) {
        while self.playground.is_playing() {
            self.playground.wait(Duration::from_millis(200));
            self.hold(200);
        }
    }

    /// Each row is drawn once for each time that it changes, and is visible only meanwhile.
    fn svg(&self) -> String {
        let total: u64 = self.frames.iter().map(|(_, time)| time).sum();
        let mut content = String::new();
        for row in 0..usize::from(ROWS) {
            let drawn: Vec<_> =
                self.frames.iter().map(|(frame, time)| (PAPER.row(frame, row), time)).collect();
            let mut start = 0;
            for still in drawn.chunk_by(|one, other| one.0 == other.0) {
                let end = start + still.iter().map(|(_, time)| *time).sum::<u64>();
                let [from, to] = [start, end].map(|time| time as f64 / total as f64);
                // A viewer that cannot animate shows the first frame.
                let at_rest = if start == 0 { "visible" } else { "hidden" };
                let values = r#"attributeName="visibility" values="hidden;visible;hidden" calcMode="discrete""#;
                let times = format!(
                    r#"keyTimes="0;{from:.4};{to:.4}" dur="{total}ms" repeatCount="indefinite""#
                );
                content += &format!(
                    "<g visibility=\"{at_rest}\"><animate {values} {times}/>{}</g>\n",
                    still[0].0
                );
                start = end;
            }
        }
        PAPER.document(&self.frames[0].0, &content)
    }
}

fn main() -> color_eyre::Result<()> {
    let mut film = Film { playground: HeadlessApp::new(COLUMNS, ROWS), frames: Vec::new() };
    film.hold(1500);
    film.press("3 1 4 1 Tab 2 7 1 8");
    film.hold(1200);
    for key in ["Up", "Up"] {
        film.playground.press(key);
        film.hold(700);
    }
    film.playground.press("Enter");
    film.watch();
    film.hold(1000);
    film.press("Tab Left Left Left Left");
    for _ in 0..3 {
        film.playground.press("Down");
        film.hold(900);
    }
    film.hold(2500);
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.svg"), film.svg())?)
}
