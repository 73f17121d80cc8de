//! The work that is open, with its history and the user's place on each page.
//!
//! Only the desk changes these. So every page has its state, the focus is never on something that
//! its page leaves out, and each mark of progress is offered to the store once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::history::{History, UndoGroup, WorkState, what_differs};
use super::opened::{OpenedPage, OpenedPages, check_count};
use super::page::{Page, UniqueId, Work};
use super::page_rules::PageRules;
use super::page_state::PageState;
use super::pane::Pane;
use super::place::ViewPosition;
use super::snapshot::Snapshot;
use super::source::SourceFile;
use super::view_id::{CallsMode, ViewId};
use crate::judge::Judge;
use crate::playground::widgets::{Outcome, Refusal, require};
use crate::puzzle::progress::{
    PageProgress, Progress, ProgressKey, ProgressKeys, ProgressKind, ProgressRecord, in_order,
};
use crate::puzzle::{Document, Kind};
use crate::text::Error;

pub struct Workspace {
    /// It is ahead of the history during a drag, and while a dialog tries something out.
    now: WorkState,
    history: History,
    page_states: HashMap<UniqueId, PageState>,
    progress: Progress,
    /// Marks that the store has not been given yet.
    new_records: Vec<ProgressRecord>,
}

impl Workspace {
    pub fn new(page: Page, judge: Option<&'static Judge>, progress: Progress) -> Self {
        let page_states = HashMap::from([(page.id, PageState::default())]);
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

    // The pages.

    pub fn work(&self) -> &Work {
        &self.now.work
    }

    pub fn pages(&self) -> impl Iterator<Item = (&Page, &PageState)> {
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

    pub fn page_state(&self) -> &PageState {
        &self.page_states[&self.page().id]
    }

    fn page_state_mut(&mut self) -> &mut PageState {
        self.page_states.entry(self.page().id).or_default()
    }

    pub fn page_rules(&self) -> PageRules<'_> {
        PageRules::of(self.page(), self.page_state(), &self.now.work.pages)
    }

    pub fn turn_to(&mut self, index: usize) -> Outcome {
        require(index < self.page_count(), "This is the last page.")?;
        self.now.page_index = index;
        Ok(())
    }

    /// For a change to this half's puzzle, which a save then keeps.
    pub fn edit(&mut self, half: Kind) -> &mut Page {
        let page = Arc::make_mut(&mut self.now.work.pages[self.now.page_index]);
        page.has_puzzle[half] = true;
        page
    }

    pub fn set_judge(&mut self, judge: Option<&'static Judge>) {
        self.now.work.judge = judge;
    }

    /// The puzzle files that the pages are in, each once.
    pub fn puzzle_files(&self) -> Vec<&SourceFile> {
        let mut files = Vec::new();
        for file in self.pages().filter_map(|(_, state)| state.puzzle_file()) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// The indices of a file's pages.
    pub fn pages_in(&self, file: &Path) -> Vec<usize> {
        let is_in_it = |state: &PageState| state.puzzle_file().is_some_and(|own| own.path == file);
        self.pages()
            .enumerate()
            .filter(|(_, (_, state))| is_in_it(state))
            .map(|(index, _)| index)
            .collect()
    }

    // The user's place.

    pub fn place(&self) -> ViewPosition {
        self.page_state().place
    }

    fn go_to(&mut self, place: ViewPosition) {
        self.page_state_mut().place = place.within(&self.page_rules());
    }

    pub fn set_focus(&mut self, pane: Pane) -> Outcome {
        self.page_rules().require_half(pane.half())?;
        self.go_to(self.place().focusing(pane));
        Ok(())
    }

    pub fn show(&mut self, view: ViewId) -> Outcome {
        self.page_rules().require_view(view)?;
        self.go_to(self.place().showing(view));
        Ok(())
    }

    pub fn show_ranked_calls(&mut self) -> Outcome {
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

    // The history.

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Makes any change an undo step. If the last step is of the same `group`, it joins that.
    pub fn record(&mut self, group: Option<UndoGroup>) {
        self.history.record(&self.now, group);
    }

    /// Puts back whatever has changed since the last undo step.
    pub fn return_to_recorded(&mut self) {
        self.now = self.history.now().clone();
    }

    pub fn forget_history(&mut self) {
        self.history = History::new(self.now.clone());
    }

    /// Returns what the step had changed, in words.
    pub fn undo(&mut self) -> Result<&'static str, Refusal> {
        self.history.undo()?;
        Ok(self.follow_history())
    }

    pub fn redo(&mut self) -> Result<&'static str, Refusal> {
        self.history.redo()?;
        Ok(self.follow_history())
    }

    fn follow_history(&mut self) -> &'static str {
        let what = what_differs(&self.now.work, self.history.now());
        self.return_to_recorded();
        what
    }

    // Other pages.

    /// Begins new work with these pages, at the first that is still to do.
    pub fn open(&mut self, OpenedPages(pages): OpenedPages) {
        let pages = pages.into_iter().map(|opened| self.admit(opened)).collect();
        self.now.work = Work { id: UniqueId::fresh(), pages, judge: self.now.work.judge };
        self.now.page_index =
            self.progress_of_pages().iter().position(|page| !page.is_done).unwrap_or(0);
    }

    /// One page starts afresh, and the others keep what was played on them.
    pub fn restart_page(&mut self, index: usize, page: OpenedPage) {
        self.now.work.pages[index] = self.admit(page);
    }

    fn admit(&mut self, opened: OpenedPage) -> Arc<Page> {
        let state = PageState::new(&opened, self.place().focus.half());
        self.take_in(&opened.page, state, &opened.names.earlier);
        Arc::new(opened.page)
    }

    /// Marks under a page's `earlier` names are stored again under its present ones.
    fn take_in(&mut self, page: &Page, mut state: PageState, earlier: &[ProgressKey]) {
        state.place = state.place.within(&PageRules::of(page, &state, &[]));
        self.page_states.insert(page.id, state);
        let marks: Vec<_> = earlier.iter().flat_map(|name| self.progress.marks(name)).collect();
        for mark in marks {
            self.mark(page.id, mark);
        }
    }

    /// What a dialog is trying out is not yet the work, and so is left out.
    pub fn snapshot(&self) -> Snapshot {
        let WorkState { work, page_index } = self.history.now().clone();
        let page_states = work.pages.iter().map(|page| self.page_states[&page.id].clone());
        Snapshot { page_states: page_states.collect(), work, page_index }
    }

    pub fn restore(&mut self, Snapshot { work, page_index, page_states }: Snapshot) {
        for (page, state) in work.pages.iter().zip(page_states) {
            let has_task =
                page.original.has_progress() && !PageRules::of(page, &state, &[]).is_in_the_course;
            let names = if has_task {
                ProgressKeys::of_task(&page.original)
            } else {
                ProgressKeys::default()
            };
            self.take_in(page, PageState { task: names.task, ..state }, &names.earlier);
        }
        self.now = WorkState { work, page_index };
    }

    /// Opens a file again with these pages, and stays at the same page number. This begins new
    /// work with no undo history. Pages from other files stay as they are.
    pub fn reopen(&mut self, file: &Path, OpenedPages(pages): OpenedPages) -> Result<(), Error> {
        let old = self.pages_in(file);
        check_count(self.page_count() - old.len() + pages.len())?;
        let new: Vec<_> = pages.into_iter().map(|opened| self.admit(opened)).collect();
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
        page.original = Arc::new(Document { title, note, ..Document::clone(&page.original) });
        page.is_from_gallery = false;
    }

    // Goals.

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn page_progress(&self) -> PageProgress {
        self.progress.page_progress(&self.page().original, self.page_state().levels())
    }

    /// One for each page.
    pub fn progress_of_pages(&self) -> Vec<PageProgress> {
        in_order(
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

    /// A page's answer may show once its goal has been reached or given up, in any run.
    pub fn unlock_if_earned(&mut self) {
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
