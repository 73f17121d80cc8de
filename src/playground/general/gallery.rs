//! The list of edge cases.

use crate::playground::app::{Menu, State};
use crate::playground::widgets::Outcome;
use crate::playground::work::{Opened, Page};
use crate::puzzle::{Kind, gallery};
use crate::text::count;

pub fn choose(state: &mut State) -> Outcome {
    let mut menu = Menu::new("Gallery", "Edge cases, each with what it is there to show.");
    for entry in gallery::entries() {
        let page = Page {
            is_from_gallery: true,
            ..Page::of(entry, &gallery::opening(state.lock().rules))
        };
        let kind = page.original.only().unwrap_or(Kind::Lock);
        let size = format!("{}, {}", kind.name(), count(page.size(kind), kind.part()));
        menu.add(page.title().to_owned(), size, page.note().to_owned(), move |app| {
            app.state.open(Opened::unsaved(page.clone()))
        });
    }
    state.open_menu(menu)
}
