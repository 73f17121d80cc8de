//! The playground, driven with no terminal.

mod behaviour;
mod screens;
mod storm;

use super::Offline;

impl Offline {
    fn text(&self) -> String {
        let buffer = self.frame().0;
        let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.text().contains(words),
            "{words:?} in\n{}",
            self.text()
        );
        self
    }
}

fn small() -> Offline {
    Offline::new(80, 24)
}
