//! The playground, driven with no terminal.

mod behaviour;
mod claims;
mod code;
mod course;
mod editing;
mod editing_model;
mod every_view;
mod exercises;
mod faults;
mod footer;
mod guide;
mod keeping;
mod keys;
mod layers;
mod lesson_files;
mod nothing_lost;
mod pages;
mod pictures;
mod progress;
mod random_events;
mod screens;
mod whole_answer;
mod why;

use std::any::Any;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind as Mouse};

use super::HeadlessApp;
use crate::playground::app::{State, View};
use crate::playground::files::ExitCheck;
use crate::playground::work::{Pane, ViewId};

const SAMPLE: &str = "4L 5R 2R 2R 4L 5";

pub fn small() -> HeadlessApp {
    HeadlessApp::new(80, 24)
}

impl HeadlessApp {
    fn state(&self) -> &State {
        &self.app.state
    }

    /// The focused view's model, once every query is answered.
    pub(super) fn model<V: View, M>(&mut self, model: impl FnOnce(&V, &State) -> M) -> M {
        let (view, state) = self.finish_work().app.focused();
        model((view as &dyn Any).downcast_ref().expect("another view has the focus"), state)
    }

    /// Runs a command from the palette.
    pub(super) fn run(&mut self, name: &str) -> &mut Self {
        self.press("Ctrl-P").paste(name).press("Enter")
    }

    /// Opens a view by its name, as `--view` would.
    pub(super) fn open(&mut self, view: &str) -> &mut Self {
        let state = &mut self.app.state;
        state.workspace.show(ViewId::named(view, state.half()).unwrap()).unwrap();
        self.send(super::app::Event::Answered)
    }

    fn inputs(&self) -> [&str; 3] {
        Pane::INPUTS.map(|input| self.state().inputs.field(input).text())
    }

    /// Returns the screen's text without waiting for unfinished queries.
    fn text_now(&mut self) -> String {
        let buffer = self.frame().0;
        let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    pub(super) fn text(&mut self) -> String {
        self.finish_work().text_now()
    }

    /// Whether the screen has these words, even if they wrap.
    fn has(&mut self, words: &str) -> bool {
        let text = self.text();
        let column = |nth: usize| {
            let cells = text.lines().filter_map(|line| line.split(['┃', '│']).nth(nth));
            crate::text::joined(cells.flat_map(str::split_whitespace), " ")
        };
        text.contains(words) || (0..4).any(|nth| column(nth).contains(words))
    }

    #[track_caller]
    pub(super) fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has(words), "no {words:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.has(words), "{words:?} in\n{}", self.text());
        self
    }

    /// The column and row at which these words last start.
    #[track_caller]
    fn place_of(&mut self, words: &str) -> (u16, u16) {
        let text = self.text();
        let places = text.lines().zip(0..).filter_map(|(line, row)| {
            Some((line[..line.rfind(words)?].chars().count() as u16, row))
        });
        places.last().unwrap_or_else(|| panic!("no {words:?} in\n{text}"))
    }

    pub(super) fn mouse(&mut self, kind: Mouse, (column, row): (u16, u16)) -> &mut Self {
        self.input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let left = MouseButton::Left;
        self.mouse(Mouse::Down(left), from).mouse(Mouse::Drag(left), to).mouse(Mouse::Up(left), to)
    }

    #[track_caller]
    pub(super) fn click(&mut self, words: &str) -> &mut Self {
        let place = self.place_of(words);
        self.drag(place, place)
    }

    fn exit_message(&self) -> String {
        ExitCheck::of(&self.state().workspace, &self.state().autosaver).finish(&self.disk).words
    }

    fn file(&self, name: &str) -> String {
        self.disk.files.borrow()[std::path::Path::new(name)].clone()
    }

    fn put_file(&mut self, name: &str, text: &str) -> &mut Self {
        self.disk.files.borrow_mut().insert(name.into(), text.to_owned());
        self
    }

    /// Saves a file as the user's editor would, and lets the playground notice it.
    fn save_elsewhere(&mut self, name: &str, text: &str) -> &mut Self {
        self.put_file(name, text).send(super::app::Event::FileChanged(name.into())).finish_work()
    }
}
