//! Runs the playground without a terminal, threads or a clock. Tests, benchmarks and the picture in
//! the README use it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::app::{App, BackgroundJob, Effect, PendingQuery};
use super::files::Disk;
use super::widgets::key::Key;
use super::{REGISTRY, StartOptions, Theme};
use crate::playground::app::Event;
use crate::store::Store;
use crate::text::Overwrite;

/// A [`Disk`] that holds its files in memory, so that tests which press random keys can save and
/// open files without touching real ones.
#[derive(Default)]
pub(super) struct MemoryDisk {
    /// The text of each file, by path. Two playgrounds can share the same map.
    pub files: Rc<RefCell<BTreeMap<PathBuf, String>>>,
    /// The store for autosaved work and progress. It cannot save anything unless a test gives it a
    /// folder.
    pub store: Store,
    /// If this is set, every write fails with this kind of error.
    pub refusal: Option<io::ErrorKind>,
}

impl Disk for MemoryDisk {
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = self.files.borrow().get(path).cloned();
        text.map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, text: &str, overwrite: Overwrite) -> io::Result<()> {
        let mut files = self.files.borrow_mut();
        if let Some(refusal) = self.refusal {
            return Err(refusal.into());
        }
        if matches!(overwrite, Overwrite::Refuse) && files.contains_key(path) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        files.insert(path.to_owned(), text.to_owned());
        Ok(())
    }

    fn list(&self, _: &Path) -> Vec<String> {
        self.files.borrow().keys().map(|path| path.display().to_string()).collect()
    }

    fn store(&self) -> &Store {
        &self.store
    }
}

/// A playground that is driven by method calls and draws into a buffer instead of a terminal.
pub struct HeadlessApp {
    pub(super) app: App,
    pub(super) disk: MemoryDisk,
    pub(super) has_quit: bool,
    /// The effects that the app requested but that only the real shell can carry out.
    pub(super) unhandled_effects: Vec<Effect>,
    /// The queries that are waiting to run. The real shell would run them on background threads.
    pub(super) tasks: Vec<PendingQuery>,
    jobs: Vec<BackgroundJob>,
}

impl HeadlessApp {
    /// Creates a playground that shows the opening screen at the given size.
    pub fn new(columns: u16, rows: u16) -> Self {
        Self::starting(
            StartOptions::default(),
            MemoryDisk::default(),
            Rect::new(0, 0, columns, rows),
        )
    }

    pub(super) fn starting(start: StartOptions, disk: MemoryDisk, screen: Rect) -> Self {
        let mut app = start.app(&disk, Theme { colour: true, ascii: false }, &REGISTRY);
        app.screen = screen;
        Self {
            app,
            disk,
            has_quit: false,
            unhandled_effects: Vec::new(),
            tasks: Vec::new(),
            jobs: Vec::new(),
        }
    }

    /// Handles one input event as the UI thread would, without running any job that the event
    /// starts.
    pub fn begin(&mut self, input: Input) -> &mut Self {
        self.send(Event::Input(input))
    }

    /// Handles one input event, and then runs any job that it starts, because later keys would wait
    /// for that job.
    pub fn input(&mut self, input: Input) -> &mut Self {
        self.begin(input).run_jobs()
    }

    /// Converts a script of space-separated words into key events. A word that is a key's name in
    /// the help, such as `Enter`, presses that key. Any other word is typed one character at a
    /// time.
    pub fn keys(script: &str) -> impl Iterator<Item = Input> {
        let typed =
            |word: &str| word.chars().map(|character| KeyCode::Char(character).into()).collect();
        script
            .split(' ')
            .flat_map(move |word| {
                Key::named(word).map_or_else(|| typed(word), |key| vec![key.into()])
            })
            .map(Input::Key)
    }

    pub fn press(&mut self, script: &str) -> &mut Self {
        Self::keys(script).fold(self, Self::input)
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.to_owned()))
    }

    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.send(Event::Tick(time))
    }

    pub fn is_playing(&mut self) -> bool {
        self.app.is_animating()
    }

    /// Runs all waiting jobs, and then answers every query that the screen needs, on the calling
    /// thread. A headless playground cannot run the user's programs.
    pub fn finish_work(&mut self) -> &mut Self {
        self.run_jobs().frame();
        while !self.tasks.is_empty() {
            self.answer(0);
        }
        self
    }

    /// Answers the waiting query at `index`, as its background thread would, and draws a frame.
    pub(super) fn answer(&mut self, index: usize) -> &mut Self {
        (self.tasks.remove(index).run)(&|| ());
        self.send(Event::Answered).frame();
        self
    }

    /// Draws a frame, and returns the screen's contents and the position of the cursor.
    pub fn frame(&mut self) -> (Buffer, Option<Position>) {
        let frame = self.app.draw();
        self.tasks.extend(self.app.state.take_queries());
        frame
    }

    fn run_jobs(&mut self) -> &mut Self {
        while let Some(job) = self.jobs.pop() {
            self.send(Event::JobDone(job(&self.disk)));
        }
        self
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event);
        for change in self.app.state.autosaver.take_changes() {
            self.disk.store.queue(change);
        }
        while let Some(effect) = self.app.state.take_effect() {
            match effect {
                Effect::Job(job) => self.jobs.push(job),
                Effect::Quit => self.has_quit = true,
                other => self.unhandled_effects.push(other),
            }
        }
        self
    }
}
