//! The work that is open, with its undo history and the user's position on each page.
//!
//! All changes to these go through [`Workspace`]. This guarantees that every page has a state, that
//! the focus is never on something that the page hides, and that each progress record is passed to
//! the store once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::history::{History, UndoGroup, WorkState, what_differs};
use super::opened::{OpenedPage, OpenedPages, check_count};
use super::page::{Page, UniqueId, Work};
use super::page_rules::PageRules;
use super::page_state::PageUiState;
use super::pane::Pane;
use super::snapshot::WorkSnapshot;
use super::source::SourceFile;
use super::view_id::{CallsMode, ViewId};
use super::view_position::ViewPosition;
use crate::judge::OnlineJudge;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::puzzle::progress::{
    PageProgress, Progress, ProgressKey, ProgressKeys, ProgressKind, ProgressRecord,
    complete_pages_without_goals,
};
use crate::puzzle::{PageDocument, PuzzleKind};
use crate::text::Error;

/// The open pages, with their undo history, the state of each page, and the user's progress.
pub struct Workspace {
    /// The current work and page index. While a dialog is previewing a change, this includes that
    /// change and the history does not.
    now: WorkState,
    history: History,
    page_states: HashMap<UniqueId, PageUiState>,
    progress: Progress,
    /// The progress records that have not been passed to the store yet.
    new_records: Vec<ProgressRecord>,
}

impl Workspace {
    pub fn new(page: Page, judge: Option<&'static OnlineJudge>, progress: Progress) -> Self {
        let page_states = HashMap::from([(page.id, PageUiState::default())]);
        let work = Work { id: UniqueId::fresh(), pages: vec![Arc::new(page)], judge };
        let now = WorkState { work, page_index: 0 };
        Self {
            history: History::new(now.clone()),
            now,
            page_states,
            progress,
            new_records: Vec::new(),
        }
    }

    // Methods that read and edit the pages.

    pub fn work(&self) -> &Work {
        &self.now.work
    }

    pub fn pages(&self) -> impl Iterator<Item = (&Page, &PageUiState)> {
        self.now.work.pages.iter().map(|page| (&**page, &self.page_states[&page.id]))
    }

    pub fn page_count(&self) -> usize {
        self.now.work.pages.len()
    }

    pub fn page_index(&self) -> usize {
        self.now.page_index
    }

    pub fn page(&self) -> &Arc<Page> {
        &self.now.work.pages[self.now.page_index]
    }

    pub fn page_state(&self) -> &PageUiState {
        &self.page_states[&self.page().id]
    }

    fn page_state_mut(&mut self) -> &mut PageUiState {
        self.page_states.entry(self.page().id).or_default()
    }

    pub fn page_rules(&self) -> PageRules<'_> {
        PageRules::of(self.page(), self.page_state(), &self.now.work.pages)
    }

    pub fn turn_to(&mut self, index: usize) -> CommandResult {
        require(index < self.page_count(), "This is the last page.")?;
        self.now.page_index = index;
        Ok(())
    }

    /// Returns the current page so that the caller can change this half's puzzle. Also marks that
    /// puzzle to be included when the page is saved.
    pub fn edit(&mut self, half: PuzzleKind) -> &mut Page {
        let page = Arc::make_mut(&mut self.now.work.pages[self.now.page_index]);
        page.has_puzzle[half] = true;
        page
    }

    pub fn set_judge(&mut self, judge: Option<&'static OnlineJudge>) {
        self.now.work.judge = judge;
    }

    /// Returns the puzzle files that the open pages belong to, without duplicates.
    pub fn puzzle_files(&self) -> Vec<&SourceFile> {
        let mut files = Vec::new();
        for file in self.pages().filter_map(|(_, state)| state.puzzle_file()) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// Returns the indices of the pages that belong to this puzzle file.
    pub fn pages_in(&self, file: &Path) -> Vec<usize> {
        let is_in_it =
            |state: &PageUiState| state.puzzle_file().is_some_and(|own| own.path == file);
        self.pages()
            .enumerate()
            .filter(|(_, (_, state))| is_in_it(state))
            .map(|(index, _)| index)
            .collect()
    }

    // Methods for the user's position on the current page.

    pub fn place(&self) -> ViewPosition {
        self.page_state().place
    }

    fn go_to(&mut self, place: ViewPosition) {
        self.page_state_mut().place = place.restricted_to(&self.page_rules());
    }

    pub fn set_focus(&mut self, pane: Pane) -> CommandResult {
        self.page_rules().require_half(pane.half())?;
        self.go_to(self.place().focusing(pane));
        Ok(())
    }

    pub fn show(&mut self, view: ViewId) -> CommandResult {
        self.page_rules().require_view(view)?;
        self.go_to(self.place().showing(view));
        Ok(())
    }

    pub fn show_ranked_calls(&mut self) -> CommandResult {
        self.show(ViewId::CALLS)?;
        self.go_to(ViewPosition { calls_mode: CallsMode::Ranked, ..self.place() });
        Ok(())
    }

    pub fn set_enlarged(&mut self, enlarged: bool) {
        self.go_to(ViewPosition { enlarged, ..self.place() });
    }

    pub fn set_step(&mut self, step: usize) {
        self.go_to(ViewPosition { step, ..self.place() });
    }

    pub fn toggle_answers(&mut self) {
        self.page_state_mut().answers_hidden ^= true;
    }

    // Methods for undo and redo.

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Records any change to the work as an undo step. If the last step has the same `group`, the
    /// change is merged into that step.
    pub fn record(&mut self, group: Option<UndoGroup>) {
        self.history.record(&self.now, group);
    }

    /// Discards any change that has not been recorded as an undo step.
    pub fn return_to_recorded(&mut self) {
        self.now = self.history.now().clone();
    }

    pub fn forget_history(&mut self) {
        self.history = History::new(self.now.clone());
    }

    /// Undoes the last step, and returns a phrase that names what changed, such as "the lock".
    pub fn undo(&mut self) -> Result<&'static str, RefusalMessage> {
        self.history.undo()?;
        Ok(self.follow_history())
    }

    pub fn redo(&mut self) -> Result<&'static str, RefusalMessage> {
        self.history.redo()?;
        Ok(self.follow_history())
    }

    fn follow_history(&mut self) -> &'static str {
        let what = what_differs(&self.now.work, self.history.now());
        self.return_to_recorded();
        what
    }

    // Methods that open, restore and reload pages.

    /// Replaces the work with these pages, and goes to the first page that is not yet completed.
    pub fn open(&mut self, OpenedPages(pages): OpenedPages) {
        let pages = pages.into_iter().map(|opened| self.register_opened_page(opened)).collect();
        self.now.work = Work { id: UniqueId::fresh(), pages, judge: self.now.work.judge };
        self.now.page_index =
            self.progress_of_pages().iter().position(|page| !page.is_done).unwrap_or(0);
    }

    /// Replaces the page at `index` with a newly opened one. The other pages are not changed.
    pub fn restart_page(&mut self, index: usize, page: OpenedPage) {
        self.now.work.pages[index] = self.register_opened_page(page);
    }

    fn register_opened_page(&mut self, opened: OpenedPage) -> Arc<Page> {
        let state = PageUiState::new(&opened, self.place().focus.half());
        self.register_page_state(&opened.page, state, &opened.names.earlier);
        Arc::new(opened.page)
    }

    /// Registers the state of a page. Any progress recorded under the page's `earlier` keys is
    /// copied to its current keys.
    fn register_page_state(
        &mut self,
        page: &Page,
        mut state: PageUiState,
        earlier: &[ProgressKey],
    ) {
        state.place = state.place.restricted_to(&PageRules::of(page, &state, &[]));
        self.page_states.insert(page.id, state);
        let marks: Vec<_> = earlier.iter().flat_map(|name| self.progress.marks(name)).collect();
        for mark in marks {
            self.mark(page.id, mark);
        }
    }

    /// Returns a snapshot of the work as last recorded in the history. It leaves out any change
    /// that a dialog is only previewing.
    pub fn snapshot(&self) -> WorkSnapshot {
        let WorkState { work, page_index } = self.history.now().clone();
        let page_states = work.pages.iter().map(|page| self.page_states[&page.id].clone());
        WorkSnapshot { page_states: page_states.collect(), work, page_index }
    }

    pub fn restore(&mut self, WorkSnapshot { work, page_index, page_states }: WorkSnapshot) {
        for (page, state) in work.pages.iter().zip(page_states) {
            let has_task =
                page.original.has_progress() && !PageRules::of(page, &state, &[]).is_in_the_course;
            let names = if has_task {
                ProgressKeys::of_task(&page.original)
            } else {
                ProgressKeys::default()
            };
            self.register_page_state(
                page,
                PageUiState { task: names.task, ..state },
                &names.earlier,
            );
        }
        self.now = WorkState { work, page_index };
    }

    /// Replaces the pages of `file` with these newly read pages, and stays at the same page number.
    /// The result counts as new work, with no undo history. Pages from other files are not changed.
    pub fn reopen(&mut self, file: &Path, OpenedPages(pages): OpenedPages) -> Result<(), Error> {
        let old = self.pages_in(file);
        check_count(self.page_count() - old.len() + pages.len())?;
        let new: Vec<_> =
            pages.into_iter().map(|opened| self.register_opened_page(opened)).collect();
        let WorkState { work, page_index } = &mut self.now;
        for &index in old.iter().rev() {
            work.pages.remove(index);
        }
        let first = old.first().copied().unwrap_or(0);
        work.pages.splice(first..first, new);
        work.id = UniqueId::fresh();
        *page_index = (work.pages.len() - 1).min(*page_index);
        self.forget_history();
        Ok(())
    }

    /// Records that these pages have been saved in this file.
    pub fn set_source(&mut self, pages: &[UniqueId], file: &SourceFile) {
        for &page in pages {
            self.page_states.entry(page).or_default().source = Some(file.clone());
        }
    }

    pub fn set_title_and_note(&mut self, title: String, note: String) {
        let page = Arc::make_mut(&mut self.now.work.pages[self.now.page_index]);
        page.original =
            Arc::new(PageDocument { title, note, ..PageDocument::clone(&page.original) });
        page.is_from_gallery = false;
    }

    // Methods for goals and progress.

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn page_progress(&self) -> PageProgress {
        self.progress.page_progress(&self.page().original, self.page_state().levels())
    }

    /// Returns the user's progress on each page, in page order.
    pub fn progress_of_pages(&self) -> Vec<PageProgress> {
        complete_pages_without_goals(
            self.pages()
                .map(|(page, state)| self.progress.page_progress(&page.original, state.levels())),
        )
    }

    pub fn mark_goal_reached(&mut self) {
        self.page_state_mut().is_reached = true;
    }

    pub fn reveal_hint(&mut self) {
        self.page_state_mut().hints_shown += 1;
        self.mark(self.page().id, ProgressKind::Hint(self.page_state().hints_shown));
    }

    pub fn give_up(&mut self) {
        self.page_state_mut().is_unlocked = true;
        self.page_state_mut().answers_hidden = false;
        self.mark(self.page().id, ProgressKind::GaveUp);
    }

    /// Allows the current page's answer to be shown if its goal has been reached or given up,
    /// either in this run of the playground or in an earlier one.
    pub fn reveal_if_finished(&mut self) {
        let PageProgress { is_done, gave_up, .. } = self.page_progress();
        let state = self.page_state_mut();
        state.is_unlocked |= state.is_reached || is_done || gave_up;
    }

    pub fn set_goal_met(&mut self, is_met: bool) {
        self.page_state_mut().shows_success = is_met;
        if is_met {
            self.page_state_mut().is_unlocked = true;
            self.mark(self.page().id, ProgressKind::Done);
        }
    }

    fn mark(&mut self, page: UniqueId, mark: ProgressKind) {
        for level in self.page_states[&page].levels() {
            let record = ProgressRecord { level: level.clone(), mark };
            if self.progress.0.insert(record.clone()) {
                self.new_records.push(record);
            }
        }
    }

    pub fn take_new_records(&mut self) -> Vec<ProgressRecord> {
        std::mem::take(&mut self.new_records)
    }
}
