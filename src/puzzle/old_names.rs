//! Computes the names under which earlier releases stored progress. Each name is a 32-bit hash of
//! the page, written as TOML.
//!
//! The test store in tests/cases/store-version-2-tasks has such a name for every kind of page.

use super::{Goal, PageDocument, Question, to_toml};
use crate::text::fingerprint;

/// Returns a hash of the page's puzzles, title, note and goal.
pub fn page_digest(page: &PageDocument) -> String {
    let PageDocument { title, note, lock, chain, goal, .. } = page.clone();
    let page = PageDocument { title, note, lock, chain, goal, ..PageDocument::default() };
    format!("{:08x}", fingerprint(to_toml(&[page]).as_bytes()))
}

/// Returns a hash like [`page_digest`]. If the page has a goal, the hash leaves out the text that
/// only helps the learner: the title, the note, the idioms and the explanations of wrong answers.
pub fn task_digest(page: &PageDocument) -> String {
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
    page_digest(&PageDocument { title: String::new(), note: String::new(), ..page })
}
