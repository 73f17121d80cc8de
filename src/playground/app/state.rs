//! All that a view or a command may look at and change: the parts, and what has to go between them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::style::Style;

use super::Menu;
use super::dialog::{Dialog, FormDialog};
use super::inputs::Inputs;
use super::query::{NoAnswer, Queries, Query, QueryRun};
use super::registry::Registry;
use super::submission::{BuildProgram, Submission};
use crate::judge::{Solution, SourceDefect};
use crate::playground::files::{Autosaver, Disk, Reloader, ResumedWork};
use crate::playground::overlays::Pager;
use crate::playground::widgets::camera::Camera;
use crate::playground::widgets::disc_window::DiscWindow;
use crate::playground::widgets::theme::STRONG;
use crate::playground::widgets::{Outcome, Refusal, StyledText};
use crate::playground::work::{
    OpenedPages, Page, PageRules, Pane, PuzzleItem, TypedChain, TypedLock, ViewId, Workspace,
};
use crate::puzzle::{Document, Kind, PerKind, Tab, gallery};
use crate::seeded::SeededRng;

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
    Edit(Solution, Option<SourceDefect>),
    /// Open this file in the user's editor, at this line.
    EditLesson(PathBuf, usize),
    CaptureMouse(bool),
    Repaint,
    Suspend,
    Quit,
}

/// What the playground was started in.
pub struct Environment {
    /// The folder that the user is in.
    pub folder: PathBuf,
    pub build_program: Option<BuildProgram>,
    pub has_mouse: bool,
    /// The user has never typed a puzzle or opened the course, as far as we know.
    pub is_new_here: bool,
    pub rng: SeededRng,
}

/// Each public field is a part that keeps its own rules.
pub struct State {
    pub registry: &'static Registry,
    pub environment: Environment,
    pub workspace: Workspace,
    pub autosaver: Autosaver,
    pub reloader: Reloader,
    pub inputs: Inputs,
    pub camera: Camera,
    pub window: DiscWindow,
    pub submissions: PerKind<Submission>,
    /// The first line to show of a lesson's note, and of a program's report.
    pub note_scroll: usize,
    pub report_scroll: usize,
    /// Where a form has sent the focused view's replay.
    pub(super) wanted_step: Option<usize>,
    pub(super) dialogs: Vec<Dialog>,
    pub(super) queries: Queries,
    /// A job is out, and keys wait for it.
    pub(super) is_waiting: bool,
    /// Shown until the next key.
    notice: Option<StyledText>,
    effects: VecDeque<Effect>,
}

impl State {
    pub fn new(
        registry: &'static Registry,
        environment: Environment,
        workspace: Workspace,
    ) -> Self {
        Self {
            registry,
            environment,
            workspace,
            autosaver: Autosaver::default(),
            reloader: Reloader::default(),
            inputs: Inputs::default(),
            camera: Camera::default(),
            window: DiscWindow::default(),
            submissions: PerKind::default(),
            note_scroll: 0,
            report_scroll: 0,
            wanted_step: None,
            dialogs: Vec::new(),
            queries: Queries::default(),
            is_waiting: false,
            notice: None,
            effects: VecDeque::new(),
        }
    }

    pub fn page(&self) -> &Page {
        self.workspace.page()
    }

    pub fn page_rules(&self) -> PageRules<'_> {
        self.workspace.page_rules()
    }

    pub fn lock(&self) -> &TypedLock {
        &self.page().lock
    }

    pub fn chain(&self) -> &TypedChain {
        &self.page().chain
    }

    pub fn lock_mut(&mut self) -> &mut TypedLock {
        &mut self.workspace.edit(Kind::Lock).lock
    }

    pub fn chain_mut(&mut self) -> &mut TypedChain {
        &mut self.workspace.edit(Kind::Chain).chain
    }

    pub fn focus(&self) -> Pane {
        self.workspace.place().focus
    }

    pub fn half(&self) -> Kind {
        self.focus().half()
    }

    /// The view in the focused half.
    pub fn view(&self) -> ViewId {
        self.workspace.place().view()
    }

    /// The index of the disc or the edge that Play acts on.
    pub fn index_in_play(&self, half: Kind) -> usize {
        self.inputs.index_in_play(self.page(), half)
    }

    /// The item at this half's cursor, even while its inputs do not have the focus.
    pub fn item_at_cursor(&self, half: Kind) -> Option<PuzzleItem> {
        self.inputs.highlighted(self.page(), half)
    }

    /// Both puzzles as they were before the latest edits to this half, if they can be compared.
    pub fn before_change(&self, half: Kind) -> Option<&Page> {
        self.inputs.before_change(self.page(), half)
    }

    /// Whether this half's inputs are scrolled to their cursor. Until the user goes there, they
    /// show the start of their text.
    pub fn follows_cursor(&self, half: Kind) -> bool {
        let field = self.inputs.field(self.inputs.input_with_cursor(half));
        field.is_placed() || self.focus().is_input() && self.half() == half
    }

    pub fn show_tab(&mut self, tab: Tab) -> Outcome {
        self.workspace.show(ViewId::first_on(tab, self.half()))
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

    /// Every answer reaches the screen through here, so a hidden one cannot.
    pub fn ask<Q: Query>(&self, query: Q) -> Result<Arc<Q::Answer>, NoAnswer> {
        if Q::IS_SECRET && self.page_rules().hides_answers {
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
        self.effects.push_back(Effect::Job(Box::new(|disk| {
            let result = work(disk);
            Box::new(|state| then(state, result?))
        })));
        Ok(())
    }

    pub fn effect(&mut self, effect: Effect) -> Outcome {
        self.effects.push_back(effect);
        Ok(())
    }

    /// For the shell, after each event.
    pub fn take_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// For the shell, after each frame.
    pub fn take_queries(&mut self) -> Vec<QueryRun> {
        self.queries.take_tasks()
    }

    pub fn notice(&self) -> Option<&StyledText> {
        self.notice.as_ref()
    }

    pub fn notify(&mut self, text: impl Into<String>, style: Style) {
        self.notice = Some(StyledText::new(text, style));
    }

    pub fn say(&mut self, text: impl Into<String>) -> Outcome {
        self.notify(text, STRONG);
        Ok(())
    }

    pub fn clear_notice(&mut self) -> Option<StyledText> {
        self.notice.take()
    }

    /// A key, a paste or a click clears the notice, and ends any run of edits that it does not join.
    pub(super) fn begin_input(&mut self) {
        self.notice = None;
        self.inputs.end_run();
    }

    /// The top one is last.
    pub fn dialogs(&self) -> &[Dialog] {
        &self.dialogs
    }

    pub fn open_form(&mut self, form: FormDialog) -> Outcome {
        form.list_folder(self)?;
        self.dialogs.push(Dialog::Form(form));
        Ok(())
    }

    pub fn open_menu(&mut self, menu: Menu) -> Outcome {
        self.dialogs.push(Dialog::Menu(menu));
        Ok(())
    }

    pub fn open_pager(&mut self, pager: Pager) -> Outcome {
        self.dialogs.push(Dialog::Pager(pager));
        Ok(())
    }

    /// Closes every dialog, and puts back whatever a form was trying out.
    pub fn cancel_dialogs(&mut self) {
        self.dialogs.clear();
        self.workspace.return_to_recorded();
    }

    pub fn close_dialogs(&mut self) {
        self.dialogs.clear();
    }

    /// A file's name as the user would type it.
    pub fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(&self.environment.folder).unwrap_or(file).display().to_string()
    }

    /// Begins new work with these pages.
    pub fn open(&mut self, pages: OpenedPages) -> Outcome {
        self.workspace.open(pages);
        if self.workspace.page_index() > 0 {
            self.say("This is the first page that you have not completed. Press Ctrl-G to list all pages.")?;
        }
        Ok(())
    }

    pub fn resume(&mut self, work: ResumedWork) -> Outcome {
        let left_file = work.restore_into(&mut self.workspace, &mut self.autosaver);
        match left_file {
            Some(file) => self.say(format!(
                "{} has changed since you did this work. Press Ctrl-O to open the new version.",
                self.name_of(&file)
            )),
            None => Ok(()),
        }
    }

    /// Puts in whichever puzzles `page` came with, keeps the rest, and takes the focus to a lone one.
    pub fn take_puzzles_of(&mut self, page: Page) -> Outcome {
        if page.original.holds(Kind::Lock) {
            *self.lock_mut() = page.lock;
            self.inputs.renew(self.workspace.page(), Kind::Lock);
        }
        if page.original.holds(Kind::Chain) {
            *self.chain_mut() = page.chain;
            self.inputs.renew(self.workspace.page(), Kind::Chain);
            self.camera = Camera::default();
        }
        match page.original.only().filter(|&half| half != self.half()) {
            Some(half) if self.focus().is_input() => {
                self.workspace.set_focus(Pane::inputs_of(half)[0])
            }
            Some(half) => self.workspace.set_focus(Pane::view_of(half)),
            None => Ok(()),
        }
    }

    /// Writing a large puzzle out for the inputs is slow, so this is a job.
    pub fn take_puzzle(
        &mut self,
        puzzle: Document,
        then: impl FnOnce(&mut Self) -> Outcome + Send + 'static,
    ) -> Outcome {
        let puzzle = Document { layout: self.chain().method, ..puzzle };
        let example = gallery::opening(self.lock().rules);
        self.start_job(
            move |_| Ok(Page::of(puzzle, &example)),
            |state, page| {
                state.take_puzzles_of(page)?;
                then(state)
            },
        )
    }

    pub fn judge_again(&mut self, kind: Kind) -> Outcome {
        self.submissions[kind].saves += 1;
        self.submissions[kind].saved_on = Some(self.page().id);
        self.notice = None;
        Ok(())
    }
}
