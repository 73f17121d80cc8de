//! The state that views and commands can read and change, and the operations that involve more than
//! one part of it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::style::Style;

use super::Menu;
use super::dialog::{Dialog, FormDialog};
use super::inputs::Inputs;
use super::query::{NoAnswer, PendingQuery, Queries, Query};
use super::registry::ViewAndCommandRegistry;
use super::submission::{BuildProgram, ProgramToJudge};
use crate::judge::{Solution, SourceDefect};
use crate::playground::files::{Autosaver, Disk, Reloader, ResumedWork};
use crate::playground::overlays::Pager;
use crate::playground::widgets::camera::ChainCamera;
use crate::playground::widgets::disc_window::DiscWindow;
use crate::playground::widgets::theme::STRONG;
use crate::playground::widgets::{CommandResult, RefusalMessage, StyledText};
use crate::playground::work::{
    OpenedPages, Page, PageRules, Pane, PuzzleItem, TypedChain, TypedLock, ViewId, Workspace,
};
use crate::puzzle::{PageDocument, PerKind, PuzzleKind, Tab, gallery};
use crate::seeded::SeededRng;

/// A function that applies the result of a job to the state. It runs on the UI thread.
pub type JobCallback = Box<dyn FnOnce(&mut State) -> CommandResult + Send>;

/// Background work that a command starts. Later keys wait until the job has finished.
pub type BackgroundJob = Box<dyn FnOnce(&dyn Disk) -> JobCallback + Send>;

/// A request from the app for something that only the shell can do, such as I/O.
pub enum Effect {
    Job(BackgroundJob),
    /// Watch this solution's files, and send an event each time that one is saved.
    Watch(PuzzleKind, Solution),
    /// Open this solution's source file in the user's editor. If there is a defect in that file, go
    /// to its line.
    Edit(Solution, Option<SourceDefect>),
    /// Open this file in the user's editor, at this line.
    EditLesson(PathBuf, usize),
    CaptureMouse(bool),
    Repaint,
    Suspend,
    Quit,
}

/// Facts about the environment in which the playground runs.
pub struct Environment {
    /// The user's working directory.
    pub folder: PathBuf,
    pub build_program: Option<BuildProgram>,
    pub has_mouse: bool,
    /// True if, as far as the playground knows, the user has never typed a puzzle or opened the
    /// course.
    pub is_new_here: bool,
    pub rng: SeededRng,
}

/// Everything that views and commands can read and change. The public fields are independent parts,
/// each of which maintains its own invariants.
pub struct State {
    pub registry: &'static ViewAndCommandRegistry,
    pub environment: Environment,
    pub workspace: Workspace,
    pub autosaver: Autosaver,
    pub reloader: Reloader,
    pub inputs: Inputs,
    pub camera: ChainCamera,
    pub window: DiscWindow,
    pub submissions: PerKind<ProgramToJudge>,
    /// The first visible line of a lesson's note. `report_scroll` is the same for the report on the
    /// user's program.
    pub note_scroll: usize,
    pub report_scroll: usize,
    /// The step that the user entered in the "Go to step" form. The focused view's replay jumps to
    /// it after the current event.
    pub(super) wanted_step: Option<usize>,
    pub(super) dialogs: Vec<Dialog>,
    pub(super) queries: Queries,
    /// True while a job is running. Input events are queued until it finishes.
    pub(super) is_waiting: bool,
    /// The message for the user, which is shown until the next key, paste or click.
    notice: Option<StyledText>,
    effects: VecDeque<Effect>,
}

impl State {
    pub fn new(
        registry: &'static ViewAndCommandRegistry,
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
            camera: ChainCamera::default(),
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
        &mut self.workspace.edit(PuzzleKind::Lock).lock
    }

    pub fn chain_mut(&mut self) -> &mut TypedChain {
        &mut self.workspace.edit(PuzzleKind::Chain).chain
    }

    pub fn focus(&self) -> Pane {
        self.workspace.place().focus
    }

    pub fn half(&self) -> PuzzleKind {
        self.focus().half()
    }

    /// Returns the view that the focused half shows.
    pub fn view(&self) -> ViewId {
        self.workspace.place().view()
    }

    /// Returns the index of the disc or the edge that this half's Play tab acts on.
    pub fn index_in_play(&self, half: PuzzleKind) -> usize {
        self.inputs.index_in_play(self.page(), half)
    }

    /// Returns the item at this half's cursor, even if none of its inputs has the focus.
    pub fn item_at_cursor(&self, half: PuzzleKind) -> Option<PuzzleItem> {
        self.inputs.highlighted(self.page(), half)
    }

    /// Returns the page as it was before the latest series of edits to this half. Returns `None` if
    /// there are no such edits, or if the old puzzle cannot be compared with the new one.
    pub fn before_change(&self, half: PuzzleKind) -> Option<&Page> {
        self.inputs.before_change(self.page(), half)
    }

    /// Returns true if this half's inputs should scroll to show their cursor. Until the user
    /// focuses them or places the cursor, they show the start of their text.
    pub fn follows_cursor(&self, half: PuzzleKind) -> bool {
        let field = self.inputs.field(self.inputs.input_with_cursor(half));
        field.is_placed() || self.focus().is_input() && self.half() == half
    }

    pub fn show_tab(&mut self, tab: Tab) -> CommandResult {
        self.workspace.show(ViewId::first_on(tab, self.half()))
    }

    /// Returns an error if the text of the focused half's puzzle is unfinished or has a mistake.
    pub fn require_complete(&self) -> CommandResult {
        match self.page().error(self.half()) {
            Some(error) => {
                Err(format!("Finish the {} first: {}.", self.half().name(), error.message))
            }
            None => Ok(()),
        }
    }

    /// Returns the answer to a query, and starts computing it if necessary.
    ///
    /// Every answer reaches the screen through this function, so this one check is enough to keep
    /// hidden answers off the screen.
    pub fn ask<Q: Query>(&self, query: Q) -> Result<Arc<Q::Answer>, NoAnswer> {
        if Q::IS_SECRET && self.page_rules().hides_answers {
            return Err(NoAnswer::Hidden);
        }
        self.queries.ask(query).ok_or(NoAnswer::Pending)
    }

    /// Runs `work` on a background thread. If it succeeds, `then` receives its result on the UI
    /// thread, before any later key is handled.
    pub fn start_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&dyn Disk) -> Result<T, RefusalMessage> + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> CommandResult + Send + 'static,
    ) -> CommandResult {
        self.is_waiting = true;
        self.effects.push_back(Effect::Job(Box::new(|disk| {
            let result = work(disk);
            Box::new(|state| then(state, result?))
        })));
        Ok(())
    }

    pub fn effect(&mut self, effect: Effect) -> CommandResult {
        self.effects.push_back(effect);
        Ok(())
    }

    /// Removes and returns the next requested effect. The shell calls this after each event.
    pub fn take_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// Removes and returns the queries that need a background thread. The shell calls this after
    /// each frame.
    pub fn take_queries(&mut self) -> Vec<PendingQuery> {
        self.queries.take_tasks()
    }

    pub fn notice(&self) -> Option<&StyledText> {
        self.notice.as_ref()
    }

    pub fn notify(&mut self, text: impl Into<String>, style: Style) {
        self.notice = Some(StyledText::new(text, style));
    }

    pub fn show_message(&mut self, text: impl Into<String>) -> CommandResult {
        self.notify(text, STRONG);
        Ok(())
    }

    pub fn clear_notice(&mut self) -> Option<StyledText> {
        self.notice.take()
    }

    /// Prepares for a new key, paste or click. Clears the notice, and ends the current series of
    /// edits unless the new input turns out to continue it.
    pub(super) fn begin_input(&mut self) {
        self.notice = None;
        self.inputs.end_run();
    }

    /// Returns the open dialogs, with the top one last.
    pub fn dialogs(&self) -> &[Dialog] {
        &self.dialogs
    }

    pub fn open_form(&mut self, form: FormDialog) -> CommandResult {
        form.list_folder(self)?;
        self.dialogs.push(Dialog::Form(form));
        Ok(())
    }

    pub fn open_menu(&mut self, menu: Menu) -> CommandResult {
        self.dialogs.push(Dialog::Menu(menu));
        Ok(())
    }

    pub fn open_pager(&mut self, pager: Pager) -> CommandResult {
        self.dialogs.push(Dialog::Pager(pager));
        Ok(())
    }

    /// Closes every dialog, and discards any change that a dialog was previewing.
    pub fn cancel_dialogs(&mut self) {
        self.dialogs.clear();
        self.workspace.return_to_recorded();
    }

    pub fn close_dialogs(&mut self) {
        self.dialogs.clear();
    }

    /// Returns a file's name as the user would type it: relative to the working directory if the
    /// file is inside that directory.
    pub fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(&self.environment.folder).unwrap_or(file).display().to_string()
    }

    /// Replaces the work with these pages, and tells the user if completed pages were skipped.
    pub fn open(&mut self, pages: OpenedPages) -> CommandResult {
        self.workspace.open(pages);
        if self.workspace.page_index() > 0 {
            self.show_message("This is the first page that you have not completed. Press Ctrl-G to list all pages.")?;
        }
        Ok(())
    }

    pub fn resume(&mut self, work: ResumedWork) -> CommandResult {
        let changed_file = work.restore_into(&mut self.workspace, &mut self.autosaver);
        match changed_file {
            Some(file) => self.show_message(format!(
                "{} has changed since you did this work. Press Ctrl-O to open the new version.",
                self.name_of(&file)
            )),
            None => Ok(()),
        }
    }

    /// Copies into the current page the puzzles that the original document of `page` contains, and
    /// changes nothing else on it. If there is only one such puzzle, the focus moves to its half.
    pub fn copy_puzzles_from(&mut self, page: Page) -> CommandResult {
        if page.original.holds(PuzzleKind::Lock) {
            *self.lock_mut() = page.lock;
            self.inputs.reset_half(self.workspace.page(), PuzzleKind::Lock);
        }
        if page.original.holds(PuzzleKind::Chain) {
            *self.chain_mut() = page.chain;
            self.inputs.reset_half(self.workspace.page(), PuzzleKind::Chain);
            self.camera = ChainCamera::default();
        }
        match page.original.only().filter(|&half| half != self.half()) {
            Some(half) if self.focus().is_input() => {
                self.workspace.set_focus(Pane::inputs_of(half)[0])
            }
            Some(half) => self.workspace.set_focus(Pane::view_of(half)),
            None => Ok(()),
        }
    }

    /// Puts `puzzle` on the current page, and then calls `then`. This runs as a job, because
    /// converting a large puzzle to text for the inputs is slow.
    pub fn take_puzzle(
        &mut self,
        puzzle: PageDocument,
        then: impl FnOnce(&mut Self) -> CommandResult + Send + 'static,
    ) -> CommandResult {
        let puzzle = PageDocument { layout: self.chain().method, ..puzzle };
        let example = gallery::opening(self.lock().rules);
        self.start_job(
            move |_| Ok(Page::of(puzzle, &example)),
            |state, page| {
                state.copy_puzzles_from(page)?;
                then(state)
            },
        )
    }

    pub fn judge_again(&mut self, kind: PuzzleKind) -> CommandResult {
        self.submissions[kind].saves += 1;
        self.submissions[kind].saved_on = Some(self.page().id);
        self.notice = None;
        Ok(())
    }
}
