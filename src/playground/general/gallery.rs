//! The list of edge cases.

use crate::playground::app::opening::Opened;
use crate::playground::app::prelude::*;
use crate::playground::app::work::Page;
use crate::puzzle::gallery;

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
            open(&mut app.state, page.clone())
        });
    }
    state.open_menu(menu)
}

fn open(state: &mut State, page: Page) -> Outcome {
    if state.work.pages.len() > 1 {
        state.require_room_for_a_page()?;
        let page = state.admit(page.into());
        state.page_index += 1;
        state.work.pages.insert(state.page_index, page);
    } else {
        state.open(Opened::unsaved(page));
    }
    Ok(())
}
