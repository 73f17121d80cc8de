//! Writes a puzzle file, using the oldest version of the format that can hold its pages.
//!
//! The exact text must not change between releases. It is how we recognise a file as one that
//! lockchain wrote, and earlier releases stored progress under a hash of it. That is why the TOML
//! is written here and not by a library.

use std::collections::HashSet;

use serde::Serialize;

use super::document::HiddenContent;
use super::{Goal, PageDisplayOptions, PageDocument, RuleOverrides};
use crate::lock::moves::write_plan;
use crate::lock::notation::write_row;
use crate::text::joined;

/// Earlier releases also wrote these lines, which change nothing about a page.
const REDUNDANT_LINES: &str = r#"version = 2
title = ""
note = ""
hidden = false
span = 3
clicks = 3
base = 10
moves = ""
layout = "outward"
"#;

pub fn to_toml(pages: &[PageDocument]) -> String {
    let version = pages.iter().map(PageDocument::version).fold(pages.len().min(2) as i64, i64::max);
    let body = if version > 1 {
        joined(pages.iter().map(page_text), "")
    } else {
        page_keys(&pages[0], "")
    };
    format!("version = {version}\n{body}")
}

/// Returns the text of one page in a list of pages: a blank line, `[[page]]`, and the page's keys.
pub(super) fn page_text(page: &PageDocument) -> String {
    format!("\n[[page]]\n{}", page_keys(page, "page."))
}

/// Returns whether some release of lockchain could have written every line of `text`, which holds
/// these `pages`. If so, replacing the file loses no comments or formatting that a person wrote.
pub fn was_written_by_us(text: &str, pages: &[PageDocument]) -> bool {
    let ours = to_toml(pages) + &page_text(&pages[0]) + REDUNDANT_LINES;
    let ours: HashSet<_> = ours.lines().collect();
    text.lines().all(|line| ours.contains(line))
}

/// Returns the page's keys and tables as TOML. `parent` is a prefix for the name of each table,
/// such as `page.`.
fn page_keys(page: &PageDocument, parent: &str) -> String {
    let table = |name: &str, keys: String| {
        if keys.is_empty() { keys } else { format!("\n[{parent}{name}]\n{keys}") }
    };
    let PageDisplayOptions { puzzle, drawing, tabs, rows } = &page.show;
    let mut text = [
        string("id", &page.id),
        string("title", &page.title),
        string("note", &page.note),
        optional("hidden", (page.hidden != HiddenContent::Nothing).then_some(true)),
        string("view", &page.view),
        optional("step", Some(page.step).filter(|&step| step > 0)),
        list("hints", ["[", "]"], page.hints.iter().map(|hint| quoted(hint))),
        string("success", &page.success),
        table(
            "show",
            optional("puzzle", *puzzle)
                + &optional("drawing", *drawing)
                + &optional("tabs", tabs.as_ref())
                + &optional("rows", rows.as_ref()),
        ),
    ]
    .concat();
    if let Some(lock) = &page.lock {
        let RuleOverrides { span, clicks, base, .. } =
            RuleOverrides::unusual(lock.rules(), page.layout);
        let keys = [
            string("current", &write_row(lock.current())),
            string("target", &write_row(lock.target())),
            optional("span", span),
            optional("clicks", clicks),
            optional("base", base),
            string("moves", &write_plan(&page.moves)),
        ];
        text += &table("lock", keys.concat());
    }
    if let Some(chain) = &page.chain {
        let keys = [
            string("edges", &chain.to_string()),
            optional("layout", (page.layout != Default::default()).then_some(page.layout.name())),
            optional("lengths", page.tried.as_ref().map(|tried| joined(tried.lengths(), " "))),
        ];
        text += &table("chain", keys.concat());
    }
    text.extend(page.goal.as_ref().map(|goal| table("goal", goal_keys(goal))));
    text
}

fn goal_keys(goal: &Goal) -> String {
    match goal {
        Goal::Moves(most) => format!("moves = {most}\n"),
        Goal::Changes(most) => format!("changes = {most}\n"),
        Goal::Draws(chain) => string("draws", &chain.to_string()),
        Goal::Finishes(activity) => string("finishes", activity.name()),
        Goal::Passes(task) => [
            string("passes", task.kind.name()),
            optional("size", task.size),
            optional("shape", task.shape.map(|shape| shape.name())),
            optional("idioms", Some(&task.idioms).filter(|idioms| !idioms.is_empty())),
        ]
        .concat(),
        Goal::Answer(question) => [
            string("question", &question.text),
            list("choices", ["[", "]"], question.choices.iter().map(|choice| quoted(choice))),
            format!("answer = {}\n", question.answer),
            optional("predict", question.is_prediction.then_some(true)),
            list(
                "reasons",
                ["{ ", " }"],
                question.reasons.iter().map(|(given, why)| format!("{given} = {}", quoted(why))),
            ),
            string("otherwise", &question.otherwise),
        ]
        .concat(),
    }
}

/// Returns the line `key = value`, or an empty string if `value` is `None`. The value must be a
/// number, a boolean, a fixed word or a list of fixed words. Use [`string`] for other text.
fn optional(key: &str, value: Option<impl Serialize>) -> String {
    toml::Value::try_from(value).map_or(String::new(), |value| format!("{key} = {value}\n"))
}

/// Returns the line `key = value` with the value quoted, or an empty string if `value` is empty.
fn string(key: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{key} = {}\n", quoted(value)) }
}

fn list(key: &str, [open, close]: [&str; 2], items: impl Iterator<Item = String>) -> String {
    let items = joined(items, ", ");
    if items.is_empty() { items } else { format!("{key} = {open}{items}{close}\n") }
}

/// Returns `text` as a TOML string. It uses the first style of quotes that needs no escapes, or
/// double quotes with escapes if there is no such style.
fn quoted(text: &str) -> String {
    let has_lines = text.contains('\n');
    let has_controls = text
        .contains(|character: char| character.is_ascii_control() && !"\t\n".contains(character));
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

fn escaped(character: char) -> String {
    match character {
        '\\' | '\t' | '\r' => character.escape_default().to_string(),
        '\u{8}' => "\\b".to_owned(),
        '\u{c}' => "\\f".to_owned(),
        _ if character.is_ascii_control() && character != '\n' => {
            format!("\\u{:04X}", u32::from(character))
        }
        _ => character.to_string(),
    }
}
