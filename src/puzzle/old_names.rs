//! The digests under which earlier releases ticked a page: 32 bits of a hash of the page as TOML.
//!
//! They are spelt out here, so that no change to how pages are written can lose a stored tick.
//! The store in tests/cases/store-version-2-tasks has one for every kind of page.

use super::{Document, Goal, Question};
use crate::lock::notation::write_row;
use crate::text::{fingerprint, joined};

/// That of the page's puzzles, words and goal.
pub fn page_digest(page: &Document) -> String {
    let Document { title, note, lock, chain, goal, .. } = page.clone();
    let page = Document { title, note, lock, chain, goal, ..Document::default() };
    format!("{:08x}", fingerprint(printed(&page).as_bytes()))
}

/// The same, without the words that only help to reach a goal.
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

fn printed(page: &Document) -> String {
    let (top, prefix) = if page.goal.is_some() { ("\n[[page]]\n", "page.") } else { ("", "") };
    let mut text = format!("version = {}\n{top}", page.version());
    text += &words("title", &page.title);
    text += &words("note", &page.note);
    if let Some(lock) = &page.lock {
        text += &format!("\n[{prefix}lock]\n");
        text += &words("current", &write_row(lock.current()));
        text += &words("target", &write_row(lock.target()));
        let rules = lock.rules();
        for (key, number, usual) in
            [("span", rules.span(), 3), ("clicks", rules.clicks(), 3), ("base", rules.base(), 10)]
        {
            if number != usual {
                text += &format!("{key} = {number}\n");
            }
        }
    }
    if let Some(chain) = &page.chain {
        text += &format!("\n[{prefix}chain]\nedges = \"{chain}\"\n");
    }
    if let Some(goal) = &page.goal {
        text += &format!("\n[page.goal]\n{}", printed_goal(goal));
    }
    text
}

fn printed_goal(goal: &Goal) -> String {
    match goal {
        Goal::Moves(most) => format!("moves = {most}\n"),
        Goal::Changes(most) => format!("changes = {most}\n"),
        Goal::Draws(chain) => words("draws", &chain.to_string()),
        Goal::Finishes(exercise) => words("finishes", exercise.name()),
        Goal::Passes(task) => {
            let mut text = words("passes", task.kind.name());
            text.extend(task.size.map(|size| format!("size = {size}\n")));
            text.extend(task.shape.map(|shape| words("shape", shape.name())));
            let idioms = task.idioms.iter().flat_map(serde_json::to_string);
            text + &list("idioms", ["[", "]"], idioms)
        }
        Goal::Answer(question) => {
            let mut text = words("question", &question.text);
            text +=
                &list("choices", ["[", "]"], question.choices.iter().map(|choice| quoted(choice)));
            text += &format!("answer = {}\n", question.answer);
            text.extend(question.is_prediction.then_some("predict = true\n"));
            let reasons =
                question.reasons.iter().map(|(given, why)| format!("{given} = {}", quoted(why)));
            text += &list("reasons", ["{ ", " }"], reasons);
            text + &words("otherwise", &question.otherwise)
        }
    }
}

fn words(key: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{key} = {}\n", quoted(value)) }
}

fn list(key: &str, [open, close]: [&str; 2], items: impl Iterator<Item = String>) -> String {
    let items = joined(items, ", ");
    if items.is_empty() { items } else { format!("{key} = {open}{items}{close}\n") }
}

/// In the first kind of quotes that needs no escape, or else in double ones.
fn quoted(text: &str) -> String {
    let has_lines = text.contains('\n');
    let has_controls =
        text.contains(|mark: char| mark.is_ascii_control() && !"\t\n".contains(mark));
    let fits = |quotes: &&str| {
        let needs_escape = has_controls || quotes.starts_with('"') && text.contains('\\');
        !needs_escape && !text.contains(quotes) && (quotes.len() == 3 || !has_lines)
    };
    let double = if has_lines { "\"\"\"" } else { "\"" };
    let quotes = ["\"", "'", "\"\"\"", "'''"].into_iter().find(fits).unwrap_or(double);
    let mut inside = text.to_owned();
    if let Some(other_quotes) = quotes.strip_prefix('"') {
        inside =
            joined(text.chars().map(escaped), "").replace(quotes, &format!("{other_quotes}\\\""));
    }
    format!("{quotes}{}{inside}{quotes}", if has_lines { "\n" } else { "" })
}

fn escaped(mark: char) -> String {
    match mark {
        '\\' | '\t' | '\r' => mark.escape_default().to_string(),
        '\u{8}' => "\\b".to_owned(),
        '\u{c}' => "\\f".to_owned(),
        _ if mark.is_ascii_control() && mark != '\n' => format!("\\u{:04X}", u32::from(mark)),
        _ => mark.to_string(),
    }
}
