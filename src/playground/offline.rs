//! The playground with no terminal, threads or clock: for tests, benchmarks and the README's picture.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::action::{Effect, Event};
use super::keymap::key_named;
use super::solving::Task;
use super::state::{Start, State};
use super::theme::Theme;
use super::update::update;
use super::view::view;
use crate::lock::Rules;
use crate::puzzle::{Document, Settings};

pub struct Offline {
    pub(super) state: State,
    /// What the workers would be doing: the lock's task, then the chain's.
    tasks: [Option<Task>; 2],
    pub(super) has_quit: bool,
}

impl Offline {
    /// The opening screen at this size.
    pub fn new(columns: u16, rows: u16) -> Self {
        let theme = Theme {
            colour: true,
            ascii: false,
        };
        let start = Start {
            rules: Rules::default(),
            flags: Settings::default(),
            typed: Document::default(),
            opened: Vec::new(),
            notice: None,
            theme,
            seed: 0,
        };
        let mut playground = Self {
            state: State::new(start),
            tasks: [None, None],
            has_quit: false,
        };
        playground.input(Input::Resize(columns, rows));
        playground
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.send(Event::Terminal(input))
    }

    /// Presses keys by their names in the help. Any other word is typed.
    pub fn press(&mut self, script: &str) -> &mut Self {
        for word in script.split(' ') {
            let typed = || {
                word.chars()
                    .map(|character| KeyCode::Char(character).into())
                    .collect()
            };
            for key in key_named(word).map_or_else(typed, |key| vec![key]) {
                self.input(Input::Key(key));
            }
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.to_owned()))
    }

    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.send(Event::Tick(time))
    }

    /// Does the workers' tasks, here and now.
    pub fn finish_work(&mut self) -> &mut Self {
        let answers = RefCell::new(Vec::new());
        for task in self.tasks.iter_mut().filter_map(Option::take) {
            task.run(
                &AtomicBool::new(false),
                || false,
                |solved| answers.borrow_mut().push(solved),
            );
        }
        answers
            .into_inner()
            .into_iter()
            .fold(self, |playground, solved| {
                playground.send(Event::Solved(solved))
            })
    }

    /// The screen, and where the cursor is.
    pub fn frame(&self) -> (Buffer, Option<Position>) {
        let mut buffer = Buffer::empty(self.state.screen);
        let cursor = view(&self.state, &mut buffer);
        (buffer, cursor)
    }

    fn send(&mut self, event: Event) -> &mut Self {
        for effect in update(&mut self.state, event) {
            match effect {
                Effect::Solve(task) => {
                    let half = task.kind();
                    self.tasks[half as usize] = Some(task);
                }
                Effect::Cancel(half) => self.tasks[half as usize] = None,
                Effect::Quit { .. } => self.has_quit = true,
                // It has no disk either, so that random keys cannot write files.
                Effect::File(_) | Effect::CaptureMouse(_) | Effect::Repaint | Effect::Suspend => {}
            }
        }
        self
    }
}
