//! Which of a file's new pages takes over from which old one.

use std::collections::HashMap;
use std::sync::Arc;

use super::history::Moment;
use super::page::{Id, Page};
use crate::puzzle::{Document, PerKind};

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

/// Each successor comes with the halves that it takes from the page that it succeeds.
pub(super) fn replace_in(
    moment: &mut Moment,
    old: &[Id],
    successors: &[(Arc<Page>, PerKind<bool>)],
) {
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
