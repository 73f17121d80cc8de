//! What a save writes. It never loses anything that was written by hand.

use std::path::{Path, PathBuf};

use super::disk::{Disk, Draft, read_if_there};
use super::keeper::Keeper;
use crate::playground::widgets::{Outcome, Refusal, require};
use crate::playground::work::{Desk, Id, Opened, Page, PageState, SourceFile};
use crate::puzzle::{Document, Kind, Settings, from_toml, to_toml, updated};
use crate::text::fingerprint;

/// Pages that are to be saved.
#[derive(Clone)]
pub struct Save {
    ids: Vec<Id>,
    pub pages: Vec<Document>,
    /// The files whose pages are all among these.
    files: Vec<SourceFile>,
    /// Otherwise it is a copy of one page, which stays where it is.
    pub is_all: bool,
}

impl Save {
    pub fn of(desk: &Desk, is_all: bool) -> Self {
        let is_saved = |page: &Page| is_all || page.id == desk.page().id;
        let saved = desk.pages().filter(|(page, _)| is_saved(page));
        let (ids, pages) = saved.map(|(page, state)| (page.id, as_saved(page, state))).unzip();
        let mut files: Vec<_> = desk.puzzle_files().into_iter().cloned().collect();
        files.retain(|file| {
            desk.pages_in(&file.path).into_iter().all(|index| is_saved(&desk.work().pages[index]))
        });
        Self { ids, pages, files, is_all }
    }

    pub fn require_complete(&self, desk: &Desk) -> Outcome {
        for ((page, _), number) in
            desk.pages().zip(1..).filter(|((page, _), _)| self.ids.contains(&page.id))
        {
            if let Some(error) = Kind::ALL.into_iter().find_map(|half| page.error(half)) {
                return Err(format!("Finish page {number} first: {}.", error.message));
            }
        }
        Ok(())
    }

    pub fn draft(&self, path: &Path, old: Option<&[u8]>) -> Result<Draft, Refusal> {
        const BY_HAND: &str = "that would lose what was written in it by hand; choose another name";
        let fresh = to_toml(&self.pages);
        from_toml(&fresh, Settings::default()).map_err(|error| error.reason().to_owned())?;
        let Some(old) = old else { return Ok(Draft::Write(fresh)) };
        let text = str::from_utf8(old).map_err(|_| BY_HAND)?;
        let old_pages = from_toml(text, Settings::default()).map_err(|_| BY_HAND)?;
        let is_lesson = old_pages.iter().any(|page| page.goal.is_some());
        require(!is_lesson, "it is a lesson, which only your editor changes; choose another name")?;

        let own = self
            .files
            .iter()
            .find(|file| file.path == path && file.fingerprint == fingerprint(old));
        if let (Some(_), [page]) = (own, &self.pages[..]) {
            return Ok(Draft::Write(updated(text, page).ok_or(BY_HAND)?));
        }
        require(to_toml(&old_pages) == text, BY_HAND)?;
        match own {
            Some(file) if file.reading.flags == Settings::default() => Ok(Draft::Write(fresh)),
            Some(_) => {
                Err("its pages would all take on the flags that you gave; choose another name"
                    .to_owned())
            }
            None => Ok(Draft::Replace(fresh)),
        }
    }

    /// `wanted` if it can be written unasked, and otherwise a name like it that is not taken.
    pub fn free_name(&self, disk: &dyn Disk, wanted: PathBuf) -> PathBuf {
        let is_free = |path: &PathBuf| {
            let draft = read_if_there(disk, path)
                .and_then(|old| self.draft(&disk.resolve(path), old.as_deref()));
            matches!(draft, Ok(Draft::Write(_)))
        };
        let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
        let stem = numbered.map_or(&*stem, |(stem, _)| stem);
        let others = (2..100).map(|number| wanted.with_file_name(format!("{stem}-{number}.toml")));
        [wanted.clone()].into_iter().chain(others).find(is_free).unwrap_or(wanted.clone())
    }

    /// Whether the pages now belong to the file at `path`, which is not just a copy of one of them.
    pub fn is_home(&self, path: &Path) -> bool {
        self.is_all || self.files.iter().any(|file| file.path == path)
    }

    /// `written` are the pages as that file has them.
    pub fn adopt(&self, written: Opened, desk: &mut Desk, keeper: &mut Keeper) {
        desk.adopt(&self.ids, written);
        if self.is_all && !desk.pages().any(|(page, _)| page.is_worked_on()) {
            keeper.note_saved(desk.work());
        }
        keeper.keep_at_once(desk);
    }
}

/// A page with a goal is saved as it was set, or students would open it solved.
fn as_saved(page: &Page, state: &PageState) -> Document {
    match page.original.goal {
        Some(_) => Document::clone(&page.original),
        None => page.document(state.answers_hidden),
    }
}
