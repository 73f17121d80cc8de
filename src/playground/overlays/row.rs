//! One row of a form, which asks for text, for the name of a file, or for one of several options.

use std::path::PathBuf;

use super::FolderListing;
use crate::playground::widgets::field::TextField;
use crate::playground::widgets::key::Key;
use crate::playground::widgets::{CommandResult, RefusalMessage, require};
use crate::text::{clean, printable, whole_number};

/// A labelled row of a form, which holds either a text field or a list of options.
#[derive(Default)]
pub struct FormRow {
    pub(super) label: &'static str,
    pub(super) field: TextField,
    /// The row's initial text, including any line breaks, which the field itself cannot hold.
    offered: String,
    pub(super) is_path: bool,
    /// The options that the user can choose from. If this is empty, the row is a text field.
    options: Vec<String>,
    chosen: usize,
    pub(super) is_hidden: bool,
}

impl FormRow {
    pub fn text(label: &'static str, text: impl ToString) -> Self {
        let offered = text.to_string();
        Self { label, field: TextField::with_selected_text(&offered), offered, ..Self::default() }
    }

    /// Creates a row that asks for the name of a file. Such a row must be the first in its form.
    pub fn path(label: &'static str, text: &str) -> Self {
        Self { is_path: true, ..Self::text(label, text) }
    }

    pub fn choice(
        label: &'static str,
        options: impl IntoIterator<Item = impl ToString>,
        chosen: usize,
    ) -> Self {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        Self { label, options, chosen, ..Self::default() }
    }

    /// Returns this row, hidden unless `is_shown` is true. Hidden rows must come after all of the
    /// form's visible rows.
    pub fn shown_if(self, is_shown: bool) -> Self {
        Self { is_hidden: !is_shown, ..self }
    }

    /// Returns the row's text. If the user has not edited it, this returns the initial text with
    /// its line breaks, which the one-line field does not keep. Edited text is trimmed.
    pub fn value(&self) -> String {
        if self.field.text() == printable(&self.offered) {
            self.offered.clone()
        } else {
            self.field.text().trim().to_owned()
        }
    }

    /// Returns the row's text without surrounding spaces, and without commas such as those in
    /// `1,000`.
    pub fn digits(&self) -> String {
        clean(self.field.text()).trim().replace(',', "")
    }

    pub fn number(&self) -> Option<i64> {
        whole_number(&self.digits())
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// Returns the path that the user typed. No shell has processed the text, so this expands `~/`,
    /// and removes the quoting that a terminal adds when a file is dragged into it.
    pub fn file(&self) -> Result<PathBuf, RefusalMessage> {
        let name = self.field.text().trim();
        require(!name.is_empty(), "Type the name of a file.")?;
        // On Windows a backslash separates folders, and is not an escape character.
        if cfg!(windows) {
            return Ok(expanded(name.trim_matches(['\'', '"'])));
        }
        let is_quoted = name.starts_with(['\'', '"']) || name.contains('\\');
        Ok(match shlex::split(name).as_deref() {
            Some([unquoted]) if is_quoted => expanded(unquoted),
            _ => expanded(name),
        })
    }

    /// Returns the selected option, or `None` if this row is a text field.
    pub(super) fn chosen_option(&self) -> Option<&str> {
        self.options.get(self.chosen).map(String::as_str)
    }

    pub(super) fn cycle(&mut self, by: isize) {
        let options = self.options.len().max(1);
        self.chosen = (self.chosen + options).saturating_add_signed(by) % options;
    }

    /// Applies a key press to this row. Returns `None` if this kind of row does not use the key.
    pub(super) fn press(&mut self, key: Key) -> Option<CommandResult> {
        if self.options.is_empty() {
            return self.field.press(key);
        }
        if key.is_among("Left") {
            self.cycle(-1);
        } else if key.is_among("Right Space") {
            self.cycle(1);
        } else {
            let typed = key.character()?;
            let found = self.options.iter().position(|option| option.starts_with(typed));
            self.chosen = found.unwrap_or(self.chosen);
        }
        Some(Ok(()))
    }

    /// Splits the path that has been typed so far into its folder and the incomplete file name that
    /// follows the folder.
    pub(super) fn folder_and_start(&self) -> (PathBuf, &str) {
        let text = if self.field.is_selected() { "" } else { self.field.text() };
        let name_starts = text.rfind(std::path::is_separator).map_or(0, |slash| slash + 1);
        let (folder, start) = text.split_at(name_starts);
        (expanded(if folder.is_empty() { "." } else { folder }), start)
    }

    /// Returns the names in `listed` that could complete the typed path. A name that starts with a
    /// dot is included only once the user has typed the dot.
    pub(super) fn matches<'a>(&self, listed: &'a FolderListing) -> Vec<&'a str> {
        let (folder, start) = self.folder_and_start();
        if folder != listed.path {
            return Vec::new();
        }
        let names = listed.names.iter().map(String::as_str);
        let is_hidden = |name: &str| start.is_empty() && name.starts_with('.');
        names.filter(|name| name.starts_with(start) && !is_hidden(name)).collect()
    }

    /// Extends the typed file name to the longest prefix that all of `names` share. Returns whether
    /// any text was added.
    pub(super) fn complete(&mut self, names: &[&str]) -> bool {
        let Some(shared) = names.iter().copied().reduce(shared_start) else {
            return false;
        };
        let (_, typed) = self.folder_and_start();
        let more = shared.get(typed.len()..).unwrap_or("");
        if !self.field.is_selected() {
            self.field.set_cursor(usize::MAX);
        }
        !more.is_empty() && self.field.insert(more).is_ok()
    }
}

fn shared_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other);
    &one[..shared.map(|(character, _)| character.len_utf8()).sum()]
}

fn expanded(name: &str) -> PathBuf {
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
