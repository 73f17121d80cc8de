//! Writes the puzzle file, in the oldest version that holds the pages.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::document::Hidden;
use super::saved::as_copied_from_a_page;
use super::{Document, Goal, Settings, Show, Task, from_toml};
use crate::lock::Rules;
use crate::lock::moves::write_plan;
use crate::lock::notation::write_row;
use crate::text::joined;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn to_toml(pages: &[Document]) -> String {
    let version = pages.iter().map(Document::version).fold(pages.len().min(2) as i64, i64::max);
    if version > 1 {
        return format!("version = {version}\n{}", joined(pages.iter().map(page_text), ""));
    }
    let mut file = DocumentMut::new();
    set(file.as_table_mut(), "version", version);
    write_page(file.as_table_mut(), &pages[0], None);
    file.to_string()
}

/// A blank line, and then `[[page]]` and its keys.
pub(super) fn page_text(page: &Document) -> String {
    let mut table = Table::new();
    write_page(&mut table, page, None);
    let mut alone = DocumentMut::new();
    alone.insert("page", Item::ArrayOfTables(ArrayOfTables::from_iter([table])));
    format!("\n{alone}")
}

/// A file of one page and no goal, with only what differs changed, so that its comments and layout stay.
pub fn updated(old: &str, page: &Document) -> Option<String> {
    if let Some(rest) = old.strip_prefix(BYTE_ORDER_MARK) {
        return Some(format!("{BYTE_ORDER_MARK}{}", updated(rest, page)?));
    }
    if old.contains("\r\n") {
        return Some(updated(&old.replace("\r\n", "\n"), page)?.replace('\n', "\r\n"));
    }
    let [old_page] = &from_toml(old, Settings::default()).ok()?[..] else { return None };
    let mut file: DocumentMut = old.parse().or_else(|_| as_copied_from_a_page(old).parse()).ok()?;
    if page.version() > 1 && !file.contains_key("page") {
        set(file.as_table_mut(), "version", page.version());
        let table = take_only_page(&mut file);
        file.insert("page", Item::ArrayOfTables(ArrayOfTables::from_iter([table])));
    }
    match file.get_mut("page").and_then(|pages| pages.get_mut(0)) {
        Some(Item::Table(table)) => write_page(table, page, Some(old_page)),
        Some(inline) => write_page(inline.as_inline_table_mut()?, page, Some(old_page)),
        None => write_page(file.as_table_mut(), page, Some(old_page)),
    }
    Some(file.to_string())
        .filter(|new| from_toml(new, Settings::default()).is_ok_and(|new| new == [page.clone()]))
}

/// Version 1's keys become the first page's.
fn take_only_page(file: &mut DocumentMut) -> Table {
    let mut page = Table::new();
    for name in ["title", "note", "hidden", "lock", "chain"] {
        if let Some((key, item)) = file.remove_entry(name) {
            page.insert_formatted(&key, item);
        }
    }
    page
}

fn write_page(table: &mut impl PageLike, page: &Document, old: Option<&Document>) {
    if old == Some(page) {
        return;
    }
    set_optional(table, "id", &page.id, page.id.is_empty());
    set_optional(table, "title", &page.title, page.title.is_empty());
    set_optional(table, "note", &page.note, page.note.is_empty());
    let is_hidden = page.hidden != Hidden::Nothing;
    set_optional(table, "hidden", is_hidden, !is_hidden);
    set_optional(table, "view", &page.view, page.view.is_empty());
    set_optional(table, "step", page.step as i64, page.step == 0);
    set_optional(table, "hints", Array::from_iter(&page.hints), page.hints.is_empty());
    set_optional(table, "success", &page.success, page.success.is_empty());

    write_show(table, &page.show);

    // A puzzle may be spelt in many ways, so an unchanged one is left as it is written.
    if let Some((table, lock)) = section(table, "lock", &page.lock) {
        let old = old.and_then(|old| old.lock.as_ref());
        if old.is_none_or(|old| old.current() != lock.current()) {
            set(table, "current", write_row(lock.current()));
        }
        if old.is_none_or(|old| old.target() != lock.target()) {
            set(table, "target", write_row(lock.target()));
        }
        write_rules(table, lock.rules());
        set_optional(table, "moves", write_plan(&page.moves), page.moves.is_empty());
    }
    if let Some((table, chain)) = section(table, "chain", &page.chain) {
        if old.is_none_or(|old| old.chain != page.chain) {
            set(table, "edges", chain.to_string());
        }
        set_optional(table, "layout", page.layout.name(), page.layout == Default::default());
        match &page.tried {
            Some(tried) => set(table, "lengths", joined(tried.lengths(), " ")),
            None => drop(table.remove("lengths")),
        }
    }
    if let Some((table, goal)) = section(table, "goal", &page.goal) {
        write_goal(table, goal);
    }
}

fn write_show(page: &mut impl PageLike, show: &Show) {
    let wanted = Some(show).filter(|&show| *show != Show::default());
    if let Some((table, _)) = section(page, "show", &wanted) {
        set_or_remove(table, "puzzle", &show.puzzle);
        set_or_remove(table, "drawing", &show.drawing);
        set_or_remove(table, "tabs", &show.tabs);
        set_or_remove(table, "rows", &show.rows);
    }
}

fn write_rules(table: &mut dyn TableLike, rules: Rules) {
    let usual = Rules::default();
    set_optional(table, "span", i64::from(rules.span()), rules.span() == usual.span());
    set_optional(table, "clicks", i64::from(rules.clicks()), rules.clicks() == usual.clicks());
    set_optional(table, "base", i64::from(rules.base()), rules.base() == usual.base());
}

fn write_goal(table: &mut dyn TableLike, goal: &Goal) {
    match goal {
        Goal::Moves(moves) => set(table, "moves", *moves as i64),
        Goal::Changes(changes) => set(table, "changes", *changes as i64),
        Goal::Passes(Task { kind, size, shape, idioms }) => {
            set(table, "passes", kind.name());
            if let Some(size) = size {
                set(table, "size", *size as i64);
            }
            if let Some(shape) = shape {
                set(table, "shape", shape.name());
            }
            set_or_remove(table, "idioms", &Some(idioms).filter(|idioms| !idioms.is_empty()));
        }
        Goal::Draws(chain) => set(table, "draws", chain.to_string()),
        Goal::Finishes(exercise) => set(table, "finishes", exercise.name()),
        Goal::Answer(question) => {
            let reasons =
                question.reasons.iter().map(|(given, reason)| (given.to_string(), reason));
            set(table, "question", &question.text);
            set_optional(
                table,
                "choices",
                Array::from_iter(&question.choices),
                question.choices.is_empty(),
            );
            set(table, "answer", question.answer);
            set_optional(table, "predict", question.is_prediction, !question.is_prediction);
            set_optional(
                table,
                "reasons",
                InlineTable::from_iter(reasons),
                question.reasons.is_empty(),
            );
            set_optional(table, "otherwise", &question.otherwise, question.otherwise.is_empty());
        }
    }
}

/// A page as it is written. An inline one can hold only inline tables.
trait PageLike: TableLike {
    fn new_section() -> Item;
}

impl PageLike for Table {
    fn new_section() -> Item {
        Item::Table(Self::new())
    }
}

impl PageLike for InlineTable {
    fn new_section() -> Item {
        Item::Value(Self::new().into())
    }
}

/// The table under `key` and what belongs in it. With no content, the table is removed.
fn section<'a, P: PageLike, T>(
    table: &'a mut P,
    key: &str,
    content: &'a Option<T>,
) -> Option<(&'a mut dyn TableLike, &'a T)> {
    let Some(content) = content else {
        table.remove(key);
        return None;
    };
    let section = table.entry(key).or_insert(P::new_section());
    Some((section.as_table_like_mut()?, content))
}

/// A default is written only where its key stands already.
fn set_optional(table: &mut dyn TableLike, key: &str, value: impl Into<Value>, is_default: bool) {
    if !is_default || table.contains_key(key) {
        set(table, key, value);
    }
}

/// Changes a value in place, between its comments.
fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    let meaning =
        |value: &Value| value.clone().decorated("", "").to_string().parse::<toml::Value>().ok();
    match table.get_mut(key) {
        Some(Item::Value(old)) if meaning(old) == meaning(&value) => {}
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => drop(table.insert(key, Item::Value(value))),
    }
}

fn set_or_remove(table: &mut dyn TableLike, key: &str, value: &Option<impl Serialize>) {
    match toml::Value::try_from(value)
        .ok()
        .and_then(|value| value.to_string().parse::<Value>().ok())
    {
        Some(value) => set(table, key, value),
        None => drop(table.remove(key)),
    }
}
