//! The menus that list the course's levels and a lesson's pages, and show which are completed.

use crate::playground::app::{Menu, State};
use crate::playground::widgets::CommandResult;
use crate::playground::work::OpenedPages;
use crate::puzzle::PuzzleKind;
use crate::puzzle::course::{label, levels};
use crate::puzzle::progress::{LessonId, PageProgress, heading};
use crate::text::joined;

/// One level of the course, with the details that the course menu shows about it.
struct ListedLevel {
    track: PuzzleKind,
    index: usize,
    title: String,
    page_progress: PageProgress,
    is_here: bool,
}

fn list(state: &State) -> Vec<ListedLevel> {
    let mut list = Vec::new();
    for track in PuzzleKind::ALL {
        let levels = levels(track);
        let is_open = is_open(state, track);
        let progress_of_pages =
            state.workspace.progress().in_lesson(LessonId::Track(track), &levels);
        for (index, (level, page_progress)) in levels.into_iter().zip(progress_of_pages).enumerate()
        {
            let is_here = is_open && index == state.workspace.page_index();
            list.push(ListedLevel { track, index, title: level.title, page_progress, is_here });
        }
    }
    list
}

/// Returns whether the open pages are exactly the levels of this track of the course.
fn is_open(state: &State, track: PuzzleKind) -> bool {
    let open = state.workspace.pages().map(|(_, page_state)| &page_state.level);
    open.eq(LessonId::Track(track).names(&levels(track)).iter().map(|names| &names.in_lesson))
}

fn progress_label(page_progress: PageProgress, is_here: bool) -> String {
    let progress_label = [
        is_here.then(|| "you are here".to_owned()),
        Some(page_progress.remarks())
            .filter(|remarks| page_progress.has_goal && !remarks.is_empty()),
        (page_progress.is_done && page_progress.has_goal).then(|| "✓ done".to_owned()),
    ];
    joined(progress_label.into_iter().flatten(), "  ")
}

pub fn choose_page(state: &mut State) -> CommandResult {
    let about = "Each goal that you reach is recorded. Run lockchain progress to print this list.";
    let mut menu = Menu::new("Pages", about);
    for (index, (page, page_progress)) in
        state.workspace.work().pages.iter().zip(state.workspace.progress_of_pages()).enumerate()
    {
        let label = format!("{:>2}  {}", index + 1, heading(page.title(), page.note()));
        menu.add(
            label,
            progress_label(page_progress, index == state.workspace.page_index()),
            "",
            move |app| app.state.workspace.turn_to(index),
        );
    }
    menu.at = Some(state.workspace.page_index());
    state.open_menu(menu)
}

/// Opens the course menu, and selects the next level that is not completed. The search for that
/// level starts at the current level or, if none is open, at the last completed level.
pub fn choose_level(state: &mut State) -> CommandResult {
    state.environment.is_new_here = false;
    let about = "You try each idea by hand, and then write it as code. Take the levels in order, or jump to any of them. The Write levels are optional.";
    let mut menu = Menu::new("Course", about);
    let list = list(state);
    // Start from the last completed level, so that the menu does not send the learner back to a
    // level that they skipped.
    let latest = list.iter().rposition(|level| level.page_progress.is_done);
    let here = list.iter().position(|level| level.is_here).or(latest).unwrap_or(0);
    let to_do = (here..list.len()).chain(0..here).find(|&nth| !list[nth].page_progress.is_done);
    menu.at = to_do.or(Some(here));

    for ListedLevel { track, index, title, page_progress, is_here } in list {
        let label = format!("{}  {title}", label(track, index));
        menu.add(label, progress_label(page_progress, is_here), "", move |app| {
            open(&mut app.state, track, index)
        });
    }
    state.open_menu(menu)
}

fn open(state: &mut State, track: PuzzleKind, index: usize) -> CommandResult {
    let opened = OpenedPages::new(levels(track), "", Default::default());
    let mut opened = opened.map_err(|error| error.to_string())?.in_lesson(LessonId::Track(track));
    if is_open(state, track) {
        state.workspace.restart_page(index, opened.0.swap_remove(index));
    } else {
        state.workspace.open(opened);
    }
    state.workspace.turn_to(index)
}
