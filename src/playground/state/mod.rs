//! Everything that the playground knows. The screen is a function of this alone.

mod camera;
mod chain_side;
mod dialog;
mod field;
mod focus;
mod hand;
mod history;
mod lock_side;
mod page;
mod replay;

use ratatui::layout::Rect;

pub use camera::{Camera, Panels, Side, Zoom};
pub use chain_side::ChainSide;
pub use dialog::{Dialog, Entry, Form, Label, Purpose};
pub use field::{Fault, Field};
pub use focus::{Context, Pane};
pub use hand::Hand;
pub use lock_side::{LockSide, LockView};
pub use page::{MAX_SIZE, Opened, Source, check_size};
pub use replay::Replay;

use super::theme::{Role, Theme};
use crate::chain::geometry::Point;
use crate::lock::Rules;
use crate::puzzle::{Document, Kind, Settings, gallery};
use crate::seeded::Dice;
use history::History;
use page::Lesson;

/// What the playground opens with.
pub struct Start {
    pub rules: Rules,
    pub flags: Settings,
    /// The puzzles and the layout given by flag.
    pub typed: Document,
    pub opened: Vec<Opened>,
    pub notice: Option<String>,
    pub theme: Theme,
    /// Where the seeds offered for random puzzles come from.
    pub seed: u64,
}

/// A message that lasts until the next key.
pub struct Notice {
    pub text: String,
    pub role: Role,
}

/// What the mouse button went down on.
#[derive(Clone, Copy)]
pub enum Drag {
    /// The dials hold still, from `first_shown`, until the button is up.
    Discs { anchor: usize, first_shown: usize },
    Drawing {
        side: Side,
        from: Point,
        viewport: crate::draw::Viewport,
    },
}

pub struct State {
    pub theme: Theme,
    pub screen: Rect,
    pub focus: Pane,
    pub enlarged: bool,
    pub answers_hidden: bool,
    pub title: String,
    pub note: String,
    pub source: Option<Source>,
    /// The flags that the source was opened with.
    pub flags: Settings,
    pub lock: LockSide,
    pub chain: ChainSide,
    pub dialog: Option<Dialog>,
    /// How far the help is scrolled, while it is open. It covers any dialog.
    pub help: Option<usize>,
    pub notice: Option<Notice>,
    pub mouse_captured: bool,
    pub drag: Option<Drag>,
    pub lesson: Lesson,
    pub history: History,
    pub dice: Dice,
}

impl State {
    pub fn new(start: Start) -> Self {
        let (lock, chain) = gallery::opening(start.rules);
        let mut state = Self {
            theme: start.theme,
            screen: Rect::ZERO,
            focus: Pane::Current,
            enlarged: false,
            answers_hidden: false,
            title: String::new(),
            note: String::new(),
            source: None,
            flags: start.flags,
            lock: LockSide::new(lock),
            chain: ChainSide::new(chain, start.typed.layout),
            dialog: None,
            help: None,
            notice: start.notice.map(|text| Notice {
                text,
                role: Role::Plain,
            }),
            mouse_captured: true,
            drag: None,
            lesson: Lesson::default(),
            history: History::default(),
            dice: Dice::new(start.seed),
        };
        state.open(start.opened);
        state.replace_puzzles(&start.typed);
        // A puzzle given by flag must not be hidden by a file's other half.
        state.enlarged &= start.typed.lock.is_none() && start.typed.chain.is_none();
        if state.source.is_none() && !state.enlarged {
            state.select_examples(&start.typed);
        }
        state
    }

    /// Selects the inputs that still hold the opening examples, so that typing replaces them.
    fn select_examples(&mut self, typed: &Document) {
        self.lock.current.selected = typed.lock.is_none();
        self.lock.target.selected = typed.lock.is_none();
        self.chain.field.selected = typed.chain.is_none();
    }

    pub fn say(&mut self, role: Role, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            role,
        });
    }

    pub fn context(&self) -> Context {
        match &self.dialog {
            _ if self.help.is_some() => Context::Help,
            Some(dialog) => dialog.context(),
            None => self.pane_context(),
        }
    }

    pub fn pane_context(&self) -> Context {
        match (self.focus, self.lock.view) {
            (Pane::Current | Pane::Target | Pane::Chain, _) => Context::Input,
            (Pane::Plan, LockView::Plan) => Context::Plan,
            (Pane::Plan, LockView::Hand) => Context::LockHand,
            (Pane::Plan, _) => Context::Study,
            (Pane::Drawing, _) if self.chain.by_hand => Context::ChainHand,
            (Pane::Drawing, _) => Context::Drawing,
        }
    }

    pub fn field(&self, pane: Pane) -> Option<&Field> {
        match pane {
            Pane::Current => Some(&self.lock.current),
            Pane::Target => Some(&self.lock.target),
            Pane::Chain => Some(&self.chain.field),
            Pane::Plan | Pane::Drawing => None,
        }
    }

    pub fn field_mut(&mut self, pane: Pane) -> Option<&mut Field> {
        match pane {
            Pane::Current => Some(&mut self.lock.current),
            Pane::Target => Some(&mut self.lock.target),
            Pane::Chain => Some(&mut self.chain.field),
            Pane::Plan | Pane::Drawing => None,
        }
    }

    pub fn fault(&self, half: Kind) -> Option<&Fault> {
        match half {
            Kind::Lock => self.lock.fault.as_ref(),
            Kind::Chain => self.chain.fault.as_ref(),
        }
    }

    /// Whether time must pass. At rest, nothing wakes the program.
    pub fn is_animating(&self) -> bool {
        self.lock.replay.is_playing() || self.chain.replay.is_playing()
    }
}
