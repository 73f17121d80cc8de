//! A file owns its pages. When it changes they are replaced, and that is no undo step.

use std::collections::HashMap;
use std::path::Path;

use super::disk::Disk;
use super::history::Moment;
use super::opening::{Opened, check_count};
use super::page_state::PageState;
use super::prelude::*;
use super::source::SourceFile;
use super::work::{Id, Page};
use crate::puzzle::{from_toml, is_saved};
use crate::text::{Error, decode, fingerprint, plainly};

/// For each of a file's new pages, the old one that has the same puzzles, if there is one.
pub fn counterparts<'a>(old: &[&Page], new: impl Iterator<Item = &'a Document>) -> Vec<Option<Id>> {
    let new = Vec::from_iter(new);
    let mut found = vec![None; new.len()];
    let mut untaken = old.to_vec();
    // Where pages share their puzzles, the titles tell them apart.
    for needs_same_title in [true, false] {
        for (new, found) in new.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            let is_alike = |Page { original: old, .. }: &&Page| {
                (!needs_same_title || old.title == new.title)
                    && old.lock == new.lock
                    && old.chain == new.chain
            };
            *found = untaken.iter().position(is_alike).map(|index| untaken.remove(index).id);
        }
    }
    found
}

/// Whether something on the page would be lost with it.
pub fn has_own_work(page: &Page, page_state: &PageState) -> bool {
    page_state.was_written_here || Kind::ALL.into_iter().any(|half| page.has_own(half))
}

impl State {
    pub fn look_at_files(&mut self) {
        let paths: Vec<_> = self.puzzle_files().iter().map(|file| file.path.clone()).collect();
        self.changed_files.extend(paths);
    }

    /// It waits for any dialog, which may be about a page that is to go.
    pub(super) fn reload_if_due(&mut self) {
        while !self.is_waiting
            && self.dialogs.is_empty()
            && let Some(path) = self.changed_files.pop_first()
        {
            let Some(old) = self.puzzle_files().into_iter().find(|file| file.path == path).cloned()
            else {
                continue;
            };
            let registry = self.registry;
            let read = move |disk: &dyn Disk| {
                let Some(bytes) = changed_bytes(disk, &old)? else { return Ok(None) };
                Ok(Some(Opened::read(&bytes, Some(old.path), old.reading, registry)?.value))
            };
            _ = self.start_job(
                move |disk| Ok(read(disk)),
                move |state, found| {
                    state.mistakes.remove(&path);
                    if let Err(mistake) =
                        found.and_then(|new| new.map_or(Ok(()), |new| state.reload(&path, new)))
                    {
                        state.notice = None;
                        state.mistakes.insert(path, mistake);
                    }
                    Ok(())
                },
            );
        }
    }

    pub fn reload(&mut self, file: &Path, mut new: Opened) -> Result<(), Error> {
        let ids = self.pages_in(file);
        check_count(self.work.pages.len() - ids.len() + new.0.len())?;
        let old: Vec<_> = self
            .work
            .pages
            .iter()
            .map(|page| &**page)
            .filter(|page| ids.contains(&page.id))
            .collect();
        let found = counterparts(&old, new.0.iter().map(|new| &*new.page.original));
        let is_lost = |page: &&Page| {
            !found.contains(&Some(page.id)) && has_own_work(page, &self.page_states[&page.id])
        };
        let leaves_work_behind = old.iter().any(is_lost);
        for (new, id) in new.0.iter_mut().zip(found) {
            new.page.id = id.unwrap_or(new.page.id);
        }

        // The old work keeps its entry in the store, and the rest goes on as new work.
        let work = if leaves_work_behind { Id::fresh() } else { self.work.id };
        self.replace_pages(&ids, new, work);
        self.keep_afresh();
        let rest = if leaves_work_behind {
            " What you had on a page that it changed is in Ctrl-R."
        } else {
            ""
        };
        self.notice = Some(Sentence::new(format!("Reloaded {}.{rest}", self.name_of(file)), RIGHT));
        Ok(())
    }

    /// Puts `new` in place of the `old` pages, now and in every undo step. A new page that has an
    /// old one's id keeps what was typed and played on that.
    pub fn replace_pages(&mut self, old: &[Id], Opened(new): Opened, work: Id) {
        let mut successors = Vec::new();
        for new in new {
            let before = self.work.pages.iter().find(|page| page.id == new.page.id).cloned();
            let keeps = PerKind::from_fn(|half| {
                before.as_ref().is_some_and(|page| {
                    page.has_own(half) || page.agrees_with(&new.page.original, half)
                })
            });
            successors.push((self.readmit(new, before.as_deref()), keeps));
        }
        let old_work = self.work.id;
        self.history.rewrite(|moment| {
            if moment.work.id == old_work {
                moment.work.id = work;
                replace_in(moment, old, &successors);
            }
        });
        self.return_to_recorded();
    }
}

/// Each successor comes with the halves that it takes from the page that it succeeds.
fn replace_in(moment: &mut Moment, old: &[Id], successors: &[(Arc<Page>, PerKind<bool>)]) {
    let pages = &mut moment.work.pages;
    let showing = pages[moment.page_index].id;
    let first = pages.iter().position(|page| old.contains(&page.id)).unwrap_or(pages.len());
    let replaced: HashMap<_, _> =
        pages.extract_if(.., |page| old.contains(&page.id)).map(|page| (page.id, page)).collect();
    let new = successors.iter().map(|(new, keeps)| match replaced.get(&new.id) {
        Some(old) => Arc::new(new.with_halves_of(old, *keeps)),
        None => Arc::clone(new),
    });
    pages.splice(first..first, new);
    let here = pages.iter().position(|page| page.id == showing);
    moment.page_index = here.unwrap_or(moment.page_index.min(pages.len() - 1));
}

/// `None` if the file is as it was.
fn changed_bytes(disk: &dyn Disk, old: &SourceFile) -> Result<Option<Vec<u8>>, Error> {
    let bytes = disk.read(&old.path).map_err(|error| Error::new(plainly(&error)))?;
    if fingerprint(&bytes) == old.fingerprint {
        return Ok(None);
    }
    // It must not pass for a judge's input, whose mistakes are put in other words.
    if !is_saved(&decode(&bytes)) {
        from_toml(&decode(&bytes), old.reading.flags)?;
    }
    Ok(Some(bytes))
}
