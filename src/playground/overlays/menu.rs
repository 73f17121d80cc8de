//! A menu: a dialog with a list to choose from. Menus are used for the command palette, the
//! gallery, the course and multiple-choice questions.

use std::rc::Rc;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{FooterItem, OverlayClick, OverlayContext, moved};
use crate::playground::widgets::field::TextField;
use crate::playground::widgets::key::Key;
use crate::playground::widgets::painter::Painter;
use crate::playground::widgets::theme::{ACTIVE, FAINT, PLAIN, SELECTED};
use crate::playground::widgets::{CommandResult, RefusalMessage, SplitRect, wrap};
use crate::text::{joined, window};

const MOST_ROWS: usize = 24;

/// The function that runs when the user chooses or previews a menu item.
type Action<A> = Rc<dyn Fn(&mut A) -> CommandResult>;

/// What a key press or a click did to a menu.
pub enum MenuEvent<A> {
    Moved,
    Previewed(Action<A>),
    Chosen(Action<A>),
    Closed,
}

/// One entry of a menu.
struct Item<A> {
    label: String,
    /// The text that is shown at the right of the item's row. In a menu with keys, this is the
    /// item's key, and is shown at the left.
    detail: String,
    /// The text that is shown below the list while this item is selected.
    note: String,
    action: Action<A>,
}

/// A dialog with a list of items to choose from. `A` is the type that the items' actions change.
pub struct Menu<A> {
    title: String,
    about: String,
    items: Vec<Item<A>>,
    filter: Option<TextField>,
    /// True if each item's `detail` is the name of a key that chooses the item.
    has_keys: bool,
    /// True if an item's action runs as a preview as soon as the item is selected. Closing the menu
    /// without choosing undoes the preview.
    pub is_previewing: bool,
    /// The index of the selected item, among the items that match the filter. A question opens with
    /// no item selected, so that pressing Enter by accident does not answer it.
    pub at: Option<usize>,
}

impl<A: 'static> Menu<A> {
    pub fn footer(&self) -> Vec<FooterItem> {
        let matching_items = self.matching_items().len();
        let choose = (matching_items > 1).then_some(("Down", "↑↓ choose"));
        let take = self.at.filter(|&at| at < matching_items).map(|_| ("Enter", "Enter select"));
        let close = if self.is_previewing { "Esc cancel" } else { "Esc close" };
        [choose, take, Some(("Esc", close))].into_iter().flatten().collect()
    }

    pub fn new(title: impl Into<String>, about: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            about: about.into(),
            items: Vec::new(),
            filter: None,
            has_keys: false,
            is_previewing: false,
            at: Some(0),
        }
    }

    pub fn filtered(self) -> Self {
        Self { filter: Some(TextField::default()), ..self }
    }

    pub fn previewing(self) -> Self {
        Self { is_previewing: true, ..self }
    }

    pub fn keyed(self) -> Self {
        Self { has_keys: true, at: None, ..self }
    }

    /// Creates a yes-or-no question, which the keys `y` and `n` answer. Each answer is given as its
    /// label and its action.
    pub fn question(
        title: &str,
        about: impl Into<String>,
        (yes, on_yes): (&str, impl Fn(&mut A) -> CommandResult + 'static),
        (no, on_no): (&str, impl Fn(&mut A) -> CommandResult + 'static),
    ) -> Self {
        let mut menu = Self::new(title, about).keyed();
        menu.add(yes, "y", "", on_yes);
        menu.add(no, "n", "", on_no);
        menu
    }

    pub fn add(
        &mut self,
        label: impl Into<String>,
        detail: impl Into<String>,
        note: impl Into<String>,
        action: impl Fn(&mut A) -> CommandResult + 'static,
    ) {
        self.items.push(Item {
            label: label.into(),
            detail: detail.into(),
            note: note.into(),
            action: Rc::new(action),
        });
    }

    /// Returns the items whose label or note contains every word in the filter. The items whose
    /// labels match the filter most closely come first.
    fn matching_items(&self) -> Vec<&Item<A>> {
        let wanted = self.filter.as_ref().map_or("", TextField::text).trim().to_lowercase();
        let has_all = |text: &str| wanted.split(' ').all(|word| text.to_lowercase().contains(word));
        let passes = |item: &&Item<A>| has_all(&format!("{} {}", item.label, item.note));
        let mut matching_items: Vec<_> = self.items.iter().filter(passes).collect();
        matching_items.sort_by_key(|Item { label, .. }| {
            (!label.ends_with(&wanted), !label.starts_with(&wanted), !has_all(label))
        });
        matching_items
    }

    /// Handles a click on the item in `row`. In a menu with previews, the first click only selects
    /// and previews the item, and a second click chooses it.
    pub fn click(&mut self, row: usize) -> MenuEvent<A> {
        if !self.is_previewing || self.at == Some(row) {
            return self.choose(row);
        }
        self.at = Some(row);
        self.preview()
    }

    fn preview(&self) -> MenuEvent<A> {
        match self.choose(self.at.unwrap_or(0)) {
            MenuEvent::Chosen(action) if self.is_previewing => MenuEvent::Previewed(action),
            _ => MenuEvent::Moved,
        }
    }

    fn choose(&self, row: usize) -> MenuEvent<A> {
        match self.matching_items().get(row) {
            Some(item) => MenuEvent::Chosen(Rc::clone(&item.action)),
            None => MenuEvent::Moved,
        }
    }

    pub fn press(&mut self, key: Key) -> Result<MenuEvent<A>, RefusalMessage> {
        let has_key = |item: &Item<A>| self.has_keys && key.could_mean(&item.detail);
        if let Some(row) = self.items.iter().position(has_key) {
            return Ok(self.choose(row));
        }
        if key.is_among("Enter")
            && let Some(at) = self.at
        {
            return Ok(self.choose(at));
        }
        if let Some(at) =
            moved(key, self.at.unwrap_or(0), self.matching_items().len().saturating_sub(1))
        {
            self.at = Some(self.at.map_or(0, |_| at));
        } else if let Some(outcome) = self.filter.as_mut().and_then(|filter| filter.press(key)) {
            self.at = Some(0);
            outcome?;
        } else if key.could_mean("Esc q") {
            return Ok(MenuEvent::Closed);
        } else if self.has_keys {
            let keys = joined(self.items.iter().map(|item| &item.detail), " or ");
            return Err(format!("Press {keys}, or Esc to go back."));
        }
        Ok(self.preview())
    }

    pub fn paste(&mut self, text: &str) -> CommandResult {
        self.at = self.at.map(|_| 0);
        self.filter.as_mut().map_or(Ok(()), |filter| filter.insert(text))
    }

    pub fn draw(&self, painter: &mut Painter<A>, context: &OverlayContext<A>) {
        // The text is wrapped narrower than the box, to leave room for the `>` marker and the
        // item's detail.
        let lines = |text: &str| wrap(text, context.text_width().saturating_sub(8));
        let label_lines = |item: &Item<A>| {
            let beside = (item.detail.width() + 4).max(8);
            wrap(&item.label, context.text_width().saturating_sub(beside as u16))
        };
        let label_rows: usize = self.items.iter().map(|item| label_lines(item).len()).sum();
        let note_rows = self.items.iter().map(|item| lines(&item.note).len()).max().unwrap_or(0);
        let rows = 1 + label_rows.min(MOST_ROWS) + note_rows + usize::from(note_rows > 0);
        let mut area = context.draw_box(painter, &self.title, &self.about, rows);

        let mut first_row = area.cut_top(1);
        if let Some(filter) = &self.filter {
            painter.word(&mut first_row, ": ", ACTIVE);
            filter.draw(painter, first_row, filter.scroll(first_row.width), true, None);
        }
        let matching_items = self.matching_items();
        let at = self.at.unwrap_or(0);
        let note =
            matching_items.get(at).map_or("No command matches those words.", |item| &item.note);
        painter.text(&mut area.cut_bottom(note_rows), note, PLAIN);

        let gap = area
            .cut_bottom(usize::from(note_rows > 0 || matching_items.len() > area.height.into()));
        let shown = window(matching_items.len(), area.height.into(), at);
        if shown.end < matching_items.len() {
            painter.put(gap, 2, 0, &format!("▼ {} more", matching_items.len() - shown.end), FAINT);
        }
        for index in shown {
            let label = label_lines(matching_items[index]);
            let place = area.cut_top(label.len());
            let detail = matching_items[index].detail.as_str();
            // In a menu with keys, draw the item's key before its label, unless the key is the same
            // as the label.
            let [key, detail] = if self.has_keys { [detail, ""] } else { ["", detail] };
            let key = if key == matching_items[index].label { "" } else { key };
            draw_item(painter, place, key, &label, detail, Some(index) == self.at);
            context.make_clickable(painter, place, OverlayClick::Row(index));
        }
    }
}

fn draw_item<A>(
    painter: &mut Painter<A>,
    area: Rect,
    key: &str,
    label: &[String],
    detail: &str,
    is_selected: bool,
) {
    let width = usize::from(area.width);
    for (row, line) in label.iter().enumerate() {
        let mark = if is_selected && row == 0 { ">" } else { " " };
        let indent = if key.is_empty() { "" } else { "   " };
        let text = format!("{mark} {indent}{line:width$}");
        painter.put(area, 0, row, &text, if is_selected { SELECTED } else { PLAIN });
    }
    painter.put(area, 2, 0, key, if is_selected { SELECTED } else { ACTIVE });
    let column = width.saturating_sub(detail.width() + 1);
    painter.put(area, column, 0, detail, if is_selected { SELECTED } else { FAINT });
}
