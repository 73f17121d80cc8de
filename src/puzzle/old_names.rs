//! The names under which earlier releases stored progress: a 32-bit hash of the page as TOML.
//!
//! The store in tests/cases/store-version-2-tasks has such a name for every kind of page.

use super::{Document, Goal, Question, to_toml};
use crate::text::fingerprint;

/// A hash of the page's puzzles, title, note and goal.
pub fn page_digest(page: &Document) -> String {
    let Document { title, note, lock, chain, goal, .. } = page.clone();
    let page = Document { title, note, lock, chain, goal, ..Document::default() };
    format!("{:08x}", fingerprint(to_toml(&[page]).as_bytes()))
}

/// The same hash, but for a page with a goal it leaves out all text that is only there to help.
pub fn task_digest(page: &Document) -> String {
    let mut page = page.clone();
    match &mut page.goal {
        None => return page_digest(&page),
        Some(Goal::Answer(question)) => {
            let Question { text, choices, answer, .. } = question.clone();
            *question = Question { text, choices, answer, ..Question::default() };
        }
        Some(Goal::Passes(task)) => task.idioms.clear(),
        Some(_) => {}
    }
    page_digest(&Document { title: String::new(), note: String::new(), ..page })
}
