//! Decides what a save writes, and whether it may overwrite an existing file. A save never
//! overwrites a file that someone wrote by hand.

use std::path::{Path, PathBuf};

use super::autosaver::Autosaver;
use super::disk::{Disk, TextToWrite, read_if_there};
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::playground::work::{Page, PageUiState, SourceFile, UniqueId, Workspace};
use crate::puzzle::{
    PageDocument, PuzzleKind, RuleOverrides, from_toml, to_toml, was_written_by_us,
};
use crate::text::fingerprint;

/// Pages that are to be saved.
#[derive(Clone)]
pub struct PagesToSave {
    ids: Vec<UniqueId>,
    pub pages: Vec<PageDocument>,
    /// The index in `pages` of the page that is on the screen.
    pub current: usize,
    /// The open puzzle files whose pages are all included in this save.
    files: Vec<SourceFile>,
    /// True if all pages are being saved. False if only the current page is.
    pub is_all: bool,
}

impl PagesToSave {
    pub fn of(workspace: &Workspace, is_all: bool) -> Self {
        let is_saved = |page: &Page| is_all || page.id == workspace.page().id;
        let saved = workspace.pages().filter(|(page, _)| is_saved(page));
        let (ids, pages) = saved.map(|(page, state)| (page.id, as_saved(page, state))).unzip();
        let mut files: Vec<_> = workspace.puzzle_files().into_iter().cloned().collect();
        files.retain(|file| {
            workspace
                .pages_in(&file.path)
                .into_iter()
                .all(|index| is_saved(&workspace.work().pages[index]))
        });
        Self { ids, pages, current: if is_all { workspace.page_index() } else { 0 }, files, is_all }
    }

    pub fn require_complete(&self, workspace: &Workspace) -> CommandResult {
        for ((page, _), number) in
            workspace.pages().zip(1..).filter(|((page, _), _)| self.ids.contains(&page.id))
        {
            if let Some(error) = PuzzleKind::ALL.into_iter().find_map(|half| page.error(half)) {
                return Err(format!("Finish page {number} first: {}.", error.message));
            }
        }
        Ok(())
    }

    pub fn draft(&self, path: &Path, old: Option<&[u8]>) -> Result<TextToWrite, RefusalMessage> {
        const BY_HAND: &str = "someone wrote it by hand, and saving would lose their layout and comments; choose another name";
        let fresh = to_toml(&self.pages);
        from_toml(&fresh, RuleOverrides::default()).map_err(|error| error.reason().to_owned())?;
        let Some(old) = old else { return Ok(TextToWrite::Write(fresh)) };
        let text = str::from_utf8(old).map_err(|_| BY_HAND)?;
        let old_pages = from_toml(text, RuleOverrides::default()).map_err(|_| BY_HAND)?;
        let is_lesson = old_pages.iter().any(|page| page.goal.is_some());
        require(
            !is_lesson,
            "it is a lesson, and lockchain does not overwrite lessons; choose another name",
        )?;

        require(was_written_by_us(text, &old_pages), BY_HAND)?;
        // Overwrite without asking only if this file is open, unchanged on disk, and was opened
        // without flags. Flags alter every page as it is read, so saving would alter the file.
        let is_open = |file: &SourceFile| *file == saved_file(path, text);
        Ok(if self.files.iter().any(is_open) {
            TextToWrite::Write(fresh)
        } else {
            TextToWrite::Replace(fresh)
        })
    }

    /// Returns `wanted` if that file can be written without asking the user. Otherwise returns a
    /// similar name that can be, such as `puzzle-2.toml`, or `wanted` if it finds none.
    pub fn free_name(&self, disk: &dyn Disk, wanted: PathBuf) -> PathBuf {
        let is_free = |path: &PathBuf| {
            let draft = read_if_there(disk, path)
                .and_then(|old| self.draft(&disk.resolve(path), old.as_deref()));
            matches!(draft, Ok(TextToWrite::Write(_)))
        };
        let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
        let stem = numbered.map_or(&*stem, |(stem, _)| stem);
        let others = (2..100).map(|number| wanted.with_file_name(format!("{stem}-{number}.toml")));
        [wanted.clone()].into_iter().chain(others).find(is_free).unwrap_or(wanted.clone())
    }

    /// Updates the workspace after `text` has been written to `path`. The saved pages then belong
    /// to that file, unless the file is only a copy of one page.
    pub fn finish(
        &self,
        path: &Path,
        text: &str,
        workspace: &mut Workspace,
        autosaver: &mut Autosaver,
    ) {
        if !self.is_all && !self.files.iter().any(|file| file.path == path) {
            return;
        }
        workspace.set_source(&self.ids, &saved_file(path, text));
        let PageDocument { title, note, .. } = self.pages[self.current].clone();
        workspace.set_title_and_note(title, note);
        if workspace
            .pages()
            .map(|(page, state)| page.document(state.answers_hidden))
            .eq(self.pages.iter().cloned())
        {
            autosaver.note_saved(workspace.work());
        }
        autosaver.store_now(workspace);
    }
}

fn saved_file(path: &Path, text: &str) -> SourceFile {
    SourceFile {
        path: path.to_owned(),
        fingerprint: fingerprint(text.as_bytes()),
        is_puzzle_file: true,
        reading: Default::default(),
    }
}

/// Returns the document to save for a page. A page with a goal is saved in its original state,
/// because otherwise students would open it already solved.
fn as_saved(page: &Page, state: &PageUiState) -> PageDocument {
    match page.original.goal {
        Some(_) => PageDocument::clone(&page.original),
        None => page.document(state.answers_hidden),
    }
}
