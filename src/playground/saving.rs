//! `Ctrl-S`, which never loses anything that was written by hand.

use std::path::{Path, PathBuf};

use crate::playground::app::disk::Disk;
use crate::playground::app::files::{self, Draft, read_if_there};
use crate::playground::app::opening::Opened;
use crate::playground::app::prelude::*;
use crate::playground::app::source::{Reading, SourceFile};
use crate::playground::app::work::Id;
use crate::puzzle::{Settings, from_toml, to_toml, updated};
use crate::text::fingerprint;

const ABOUT: &str = "Keeps the puzzles, the rules, what you played and whether the answers are hidden. \
                     Title and Note are this page's.";

/// Pages that are to be saved.
#[derive(Clone)]
pub struct Save {
    ids: Vec<Id>,
    pub pages: Vec<Document>,
    /// The files whose pages are all among these.
    files: Vec<SourceFile>,
    /// Otherwise it is a copy of one page, which stays where it is.
    is_all: bool,
}

impl Save {
    pub fn of(state: &State, is_all: bool) -> Self {
        let pages = state.work.pages.iter().filter(|page| is_all || page.id == state.page().id);
        let (ids, pages): (Vec<_>, _) = pages
            .map(|page| (page.id, page.document(state.page_states[&page.id].answers_hidden)))
            .unzip();
        let mut files: Vec<_> = state.puzzle_files().into_iter().cloned().collect();
        files.retain(|file| state.pages_in(&file.path).iter().all(|id| ids.contains(id)));
        Self { ids, pages, files, is_all }
    }

    fn draft(&self, path: &Path, old: Option<&[u8]>) -> Result<Draft, Refusal> {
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
    fn free_name(&self, disk: &dyn Disk, wanted: PathBuf) -> PathBuf {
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

    /// From now on, these pages are those of the file that was written.
    pub fn adopt(
        &self,
        state: &mut State,
        path: &Path,
        text: String,
        then: fn(&mut State) -> Outcome,
    ) -> Outcome {
        if !self.is_all && self.files.iter().all(|file| file.path != path) {
            return Ok(());
        }
        let (ids, is_all, registry, path) =
            (self.ids.clone(), self.is_all, state.registry, path.to_owned());
        let read = move |_: &dyn Disk| {
            Opened::read(text.as_bytes(), Some(path), Reading::default(), registry)
                .map_err(|error| error.to_string())
        };
        state.start_job(read, move |state, mut opened| {
            for (new, &id) in opened.value.0.iter_mut().zip(&ids) {
                new.page.id = id;
            }
            state.replace_pages(&ids, opened.value, state.work.id);
            state.note_written(&ids, is_all);
            then(state)
        })
    }
}

pub fn ask(state: &mut State) -> Outcome {
    // Of several files that were opened together, it is likely that only this one is meant.
    let save = Save::of(state, state.puzzle_files().len() < 2);
    let wanted = state.page_state().source.as_ref().or(state.puzzle_files().pop());
    let wanted = wanted.map_or("puzzle.toml".into(), |file| {
        if file.is_puzzle_file { file.path.clone() } else { file.path.with_extension("toml") }
    });
    let choice = usize::from(!save.is_all);
    state.start_job(
        move |disk| Ok(save.free_name(disk, wanted)),
        move |state, path| {
            let pages = state.work.pages.len();
            let rows = [
                Row::path("File", &state.name_of(&path)),
                Row::text("Title", state.page().title()),
                Row::text("Note", state.page().note()),
                Row::choice("Pages", [format!("all {pages}"), "this one".to_owned()], choice)
                    .shown_if(pages > 1),
            ];
            state.open_form(FormDialog::new("Save", ABOUT, rows, submit))
        },
    )
}

fn submit(state: &mut State, [file, title, note, which]: &[Row; 4]) -> Outcome {
    let has_lines = "This note has several lines, which a form would lose. Choose edit in Ctrl-P.";
    require(
        note.value() == state.page().note() || !state.page().note().trim().contains('\n'),
        has_lines,
    )?;
    let mut save = Save::of(state, which.chosen() == 0);
    require_complete(state, &save)?;
    let page = &mut save.pages[if save.is_all { state.page_index } else { 0 }];
    (page.title, page.note) = (title.value(), note.value());

    let written = save.clone();
    let then =
        move |state: &mut State, path: &Path, text| written.adopt(state, path, text, |_| Ok(()));
    files::write(state, named_in(file)?, move |path, old| save.draft(path, old), Arc::new(then))
}

pub fn require_complete(state: &State, save: &Save) -> Outcome {
    for (page, number) in
        state.work.pages.iter().zip(1..).filter(|(page, _)| save.ids.contains(&page.id))
    {
        if let Some(error) = Kind::ALL.into_iter().find_map(|half| page.error(half)) {
            return Err(format!("Finish page {number} first: {}.", error.message));
        }
    }
    Ok(())
}

/// A name with no ending gets a puzzle file's.
pub fn named_in(row: &Row) -> Result<PathBuf, Refusal> {
    let path = row.file()?;
    Ok(if path.extension().is_none() { path.with_extension("toml") } else { path })
}
