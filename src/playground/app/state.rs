//! All that a view or a command may look at and change.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::dialog::Dialog;
use super::disk::Disk;
use super::history::History;
use super::keeping::Keeper;
use super::page_state::PageState;
use super::prelude::*;
use super::query::Queries;
use super::registry::Registry;
use super::submission::{BuildProgram, Submission};
use super::typed::{TypedChain, TypedLock};
use super::work::{Id, Page, Work};
use crate::judge::{Defect, Solution};
use crate::playground::widgets::camera::Camera;
use crate::playground::widgets::field::Field;
use crate::puzzle::progress::Progress;
use crate::seeded::Dice;
use crate::text::Error;

/// What to do with a job's result, back on the screen's thread.
pub type Callback = Box<dyn FnOnce(&mut State) -> Outcome + Send>;
/// Work for another thread, which later keys wait for.
pub type Job = Box<dyn FnOnce(&dyn Disk) -> Callback + Send>;

/// What only the shell can do.
pub enum Effect {
    Job(Job),
    /// Report each save of this solution's file.
    Watch(Kind, Solution),
    /// Open this solution's source in the user's editor, at the defect if it is in that file.
    Edit(Solution, Option<Defect>),
    /// Open this file in the user's editor, at this line.
    EditLesson(PathBuf, usize),
    CaptureMouse(bool),
    Repaint,
    Suspend,
    Quit,
}

pub struct State {
    pub registry: &'static Registry,
    pub work: Work,
    /// The index of the page that shows.
    pub page_index: usize,
    pub history: History,
    pub page_states: HashMap<Id, PageState>,
    pub progress: Progress,
    pub keeper: Keeper,
    pub submissions: PerKind<Submission>,
    pub build_program: Option<BuildProgram>,

    pub focus: Pane,
    /// The view in each half.
    pub shown: PerKind<&'static ViewInfo>,
    /// The focused half has the whole screen.
    pub enlarged: bool,
    /// The text and the caret of each of [`Pane::INPUTS`].
    fields: [Field; 3],
    /// The input that the last key edited.
    pub typing: Option<Pane>,
    /// Since the focus came to it.
    pub is_input_edited: bool,
    pub camera: Camera,
    pub has_solid_lines: bool,
    /// Where a form has sent the focused view's replay.
    pub wanted_step: Option<usize>,
    pub note_scroll: Cell<usize>,
    pub dialogs: Vec<Dialog>,
    /// Shown until the next key.
    pub notice: Option<Sentence>,

    pub queries: Queries,
    /// For the shell to carry out after this event.
    pub effects: Vec<Effect>,
    /// A job is out, and keys wait for it.
    pub is_waiting: bool,
    pub has_mouse: bool,
    /// The folder that the user is in.
    pub folder: PathBuf,
    /// Puzzle files that wait to be read again.
    pub changed_files: BTreeSet<PathBuf>,
    /// Why these puzzle files could not be read again.
    pub mistakes: HashMap<PathBuf, Error>,
    /// The user has agreed to that.
    pub files_captured_into: BTreeSet<PathBuf>,
    pub dice: Dice,
}

impl State {
    pub fn new(registry: &'static Registry, work: Work) -> Self {
        Self {
            registry,
            history: History::new(work.clone(), 0),
            page_states: work.pages.iter().map(|page| (page.id, PageState::default())).collect(),
            work,
            page_index: 0,
            progress: Progress::default(),
            keeper: Keeper::default(),
            submissions: PerKind::default(),
            build_program: None,
            focus: Pane::default(),
            shown: PerKind::from_fn(|half| registry.first_on(Tab::Answer, half)),
            enlarged: false,
            fields: Default::default(),
            typing: None,
            is_input_edited: false,
            camera: Camera::default(),
            has_solid_lines: false,
            wanted_step: None,
            note_scroll: Cell::new(0),
            dialogs: Vec::new(),
            notice: None,
            queries: Queries::default(),
            effects: Vec::new(),
            is_waiting: false,
            has_mouse: true,
            folder: PathBuf::new(),
            changed_files: BTreeSet::new(),
            mistakes: HashMap::new(),
            files_captured_into: BTreeSet::new(),
            dice: Dice::new(0),
        }
    }

    pub fn page(&self) -> &Page {
        &self.work.pages[self.page_index]
    }

    pub fn page_mut(&mut self) -> &mut Page {
        Arc::make_mut(&mut self.work.pages[self.page_index])
    }

    pub fn lock(&self) -> &TypedLock {
        &self.page().lock
    }

    pub fn chain(&self) -> &TypedChain {
        &self.page().chain
    }

    pub fn lock_mut(&mut self) -> &mut TypedLock {
        self.page_mut().has_puzzle.lock = true;
        &mut self.page_mut().lock
    }

    pub fn chain_mut(&mut self) -> &mut TypedChain {
        self.page_mut().has_puzzle.chain = true;
        &mut self.page_mut().chain
    }

    /// `input` must be one of [`Pane::INPUTS`].
    pub fn field(&self, input: Pane) -> &Field {
        &self.fields[input as usize]
    }

    pub fn field_mut(&mut self, input: Pane) -> &mut Field {
        &mut self.fields[input as usize]
    }

    /// Makes the focused input's text part of the work.
    pub(super) fn take_typed_text(&mut self) {
        let input = self.focus;
        let text = self.field(input).text();
        if text != self.page().typed(input) {
            let text = Arc::new(text.to_owned());
            self.is_input_edited = true;
            match input.half() {
                Kind::Lock => self.lock_mut().retype(input, text),
                Kind::Chain => self.chain_mut().retype(text),
            }
        }
        self.camera.follow();
    }

    pub fn page_state(&self) -> &PageState {
        &self.page_states[&self.page().id]
    }

    pub fn page_state_mut(&mut self) -> &mut PageState {
        self.page_states.entry(self.page().id).or_default()
    }

    pub fn half(&self) -> Kind {
        self.focus.half()
    }

    /// The view in the focused half.
    pub fn view(&self) -> &'static ViewInfo {
        self.shown[self.half()]
    }

    /// Whether the focused half has the whole screen, however wide that is.
    pub fn is_half_alone(&self) -> bool {
        self.enlarged || self.view().is_wide()
    }

    /// Every answer reaches the screen through here, so a hidden one cannot.
    pub fn ask<Q: Query>(&self, query: Q) -> Result<Arc<Q::Answer>, NoAnswer> {
        if Q::IS_SECRET && self.hides_answers() {
            return Err(NoAnswer::Hidden);
        }
        self.queries.ask(query).ok_or(NoAnswer::Pending)
    }

    /// Does `work` off the screen's thread, and `then` before any later key.
    pub fn start_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&dyn Disk) -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> Outcome + Send + 'static,
    ) -> Outcome {
        self.is_waiting = true;
        self.effects.push(Effect::Job(Box::new(|disk| {
            let result = work(disk);
            Box::new(|state| then(state, result?))
        })));
        Ok(())
    }

    /// A key, a paste or a click clears the notice, and ends a run of typing.
    pub(super) fn begin_input(&mut self) {
        self.notice = None;
        self.typing = None;
    }

    pub fn effect(&mut self, effect: Effect) -> Outcome {
        self.effects.push(effect);
        Ok(())
    }

    /// Shows a notice.
    pub fn say(&mut self, text: impl Into<String>) -> Outcome {
        self.notice = Some(Sentence::new(text, STRONG));
        Ok(())
    }

    /// Refuses while the focused half's puzzle is half typed.
    pub fn require_complete(&self) -> Outcome {
        match self.page().error(self.half()) {
            Some(error) => {
                Err(format!("Finish the {} first: {}.", self.half().name(), error.message))
            }
            None => Ok(()),
        }
    }

    pub fn set_focus(&mut self, mut pane: Pane) -> Outcome {
        self.require_half(pane.half())?;
        if !self.page().has_inputs() {
            pane = Pane::view_of(pane.half());
        }
        // A wide view would keep the half that the focus goes to out of sight.
        if pane.half() != self.half() && self.view().is_wide() && !self.enlarged {
            let half = self.half();
            self.shown[half] = self.first_shown(half);
        }
        self.is_input_edited &= pane == self.focus;
        self.focus = pane;
        Ok(())
    }

    pub fn show(&mut self, view: &'static ViewInfo) -> Outcome {
        self.require_view(view)?;
        self.shown[view.half] = view;
        self.set_focus(Pane::view_of(view.half))
    }

    pub fn show_tab(&mut self, tab: Tab) -> Outcome {
        self.show(self.registry.first_on(tab, self.half()))
    }
}
