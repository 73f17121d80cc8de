//! A form: a dialog with rows that the user fills in.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::{FooterItem, FormRow, OverlayClick, OverlayContext, moved};
use crate::playground::widgets::key::Key;
use crate::playground::widgets::painter::Painter;
use crate::playground::widgets::theme::{ACTIVE, FAINT, PLAIN, SELECTED};
use crate::playground::widgets::{RefusalMessage, SplitRect};
use crate::text::{printable, window};

const LABEL_COLUMNS: usize = 10;
const ROWS_OF_NAMES: usize = 3;
const MOST_NAMES: usize = 200;

/// What a key press, a click or a paste did to a form.
pub enum FormEvent {
    Moved,
    /// The user edited the row with this index.
    Edited(usize),
    Submitted,
    Cancelled,
}

/// The names of the entries in a folder, which a form uses to complete a file name.
#[derive(Default)]
pub struct FolderListing {
    pub path: PathBuf,
    pub names: Vec<String>,
}

/// A dialog with one or more rows that the user fills in.
pub struct Form {
    title: String,
    about: String,
    /// The form's rows. There must be at least one.
    pub rows: Vec<FormRow>,
    /// The index of the row that has the focus.
    at: usize,
    /// The listing of the folder that the user is typing a path in. The form cannot read the disk,
    /// so the code that opened the form must fill this in.
    pub folder: FolderListing,
}

impl Form {
    pub fn new(title: String, about: String, rows: Vec<FormRow>) -> Self {
        Self { title, about, rows, at: 0, folder: FolderListing::default() }
    }

    /// Returns the folder whose entries the form needs for completing a file name, or `None` if the
    /// form does not ask for a file.
    pub fn folder_to_list(&self) -> Option<PathBuf> {
        self.asks_for_a_file().then(|| self.rows[0].folder_and_start().0)
    }

    /// Moves the focus to the file name, if the form asks for one. This is for use after a
    /// submitted form has failed, because the file name is the most likely cause.
    pub fn return_to_file_name(&mut self) {
        if self.asks_for_a_file() {
            self.at = 0;
        }
    }

    fn asks_for_a_file(&self) -> bool {
        self.rows[0].is_path
    }

    fn rows_shown(&self) -> usize {
        self.rows.iter().filter(|row| !row.is_hidden).count()
    }

    pub fn press(&mut self, key: Key) -> Result<FormEvent, RefusalMessage> {
        if key.is_among("Esc") {
            return Ok(FormEvent::Cancelled);
        }
        if key.is_among("Enter") {
            return Ok(FormEvent::Submitted);
        }
        let row = &mut self.rows[self.at];
        let can_complete = row.is_path && !row.field.is_selected();
        if key.is_among("Tab") && can_complete && row.complete(&row.matches(&self.folder)) {
            return Ok(FormEvent::Edited(self.at));
        }
        if let Some(outcome) = row.press(key) {
            outcome?;
            return Ok(FormEvent::Edited(self.at));
        }
        self.at = moved(key, self.at, self.rows_shown() - 1).unwrap_or(self.at);
        Ok(FormEvent::Moved)
    }

    pub fn click(&mut self, click: OverlayClick) -> FormEvent {
        match click {
            OverlayClick::Row(row) if row == self.at => self.rows[row].cycle(1),
            OverlayClick::Row(row) => self.at = row.min(self.rows.len() - 1),
            OverlayClick::FileName(nth) => {
                self.at = 0;
                if let Some(&name) = self.rows[0].matches(&self.folder).get(nth) {
                    self.rows[0].complete(&[name]);
                }
            }
        }
        FormEvent::Edited(self.at)
    }

    pub fn paste(&mut self, text: &str) -> Result<FormEvent, RefusalMessage> {
        self.rows[self.at].field.insert(text)?;
        Ok(FormEvent::Edited(self.at))
    }

    pub fn footer(&self) -> &'static [FooterItem] {
        const SUBMIT: FooterItem = ("Enter", "Enter confirm");
        const NEXT_ROW: FooterItem = ("Down", "↑↓ row");
        const CANCEL: FooterItem = ("Esc", "Esc cancel");
        let row = &self.rows[self.at];
        if row.is_path && !row.field.is_selected() && !row.matches(&self.folder).is_empty() {
            &[SUBMIT, ("Tab", "Tab complete"), CANCEL]
        } else if row.chosen_option().is_some() {
            &[SUBMIT, ("Right", "←→ change"), NEXT_ROW, CANCEL]
        } else if self.rows_shown() > 1 {
            &[SUBMIT, NEXT_ROW, CANCEL]
        } else {
            &[SUBMIT, CANCEL]
        }
    }

    pub fn draw<A: 'static>(&self, painter: &mut Painter<A>, context: &OverlayContext<A>) {
        let rows_of_names = if self.asks_for_a_file() { ROWS_OF_NAMES } else { 0 };
        let rows = 1 + self.rows_shown() + rows_of_names;
        let mut area = context.draw_box(painter, &self.title, &self.about, rows);
        area.cut_top(1);
        for index in window(self.rows_shown(), area.height.into(), self.at) {
            let line = area.cut_top(1);
            context.make_clickable(painter, line, OverlayClick::Row(index));
            draw_row(painter, line, &self.rows[index], index == self.at);
        }
        if self.asks_for_a_file() {
            area.cut_left(LABEL_COLUMNS);
            self.draw_names(painter, area, context);
        }
    }

    fn draw_names<A: 'static>(
        &self,
        painter: &mut Painter<A>,
        mut area: Rect,
        context: &OverlayContext<A>,
    ) {
        let names = self.rows[0].matches(&self.folder);
        let mut line = area.cut_top(1);
        for (nth, name) in names.into_iter().take(MOST_NAMES).enumerate() {
            if name.len() > line.width.into() && area.height > 0 {
                line = area.cut_top(1);
            }
            let place = painter.word(&mut line, &printable(name), FAINT);
            context.make_clickable(painter, place, OverlayClick::FileName(nth));
            line.cut_left(2);
        }
    }
}

fn draw_row<A>(painter: &mut Painter<A>, mut line: Rect, row: &FormRow, has_focus: bool) {
    let label = format!("{:LABEL_COLUMNS$}", row.label);
    painter.word(&mut line, &label, if has_focus { ACTIVE } else { FAINT });
    if let Some(option) = row.chosen_option() {
        painter.word(&mut line, &format!("‹ {option} ›"), if has_focus { SELECTED } else { PLAIN });
    } else {
        row.field.draw(painter, line, row.field.scroll(line.width), has_focus, None);
    }
}
