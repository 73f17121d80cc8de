//! The menus in which the user reopens or deletes earlier work that was saved automatically.

use std::time::Duration;

use crate::playground::app::{App, Menu, State};
use crate::playground::files::{Disk, ResumedWork, described};
use crate::playground::widgets::theme::WRONG;
use crate::playground::widgets::{CommandResult, require};
use crate::store::{SkippedFile, StoredWorkEntry};
use crate::text::{count, io_error_message, with_commas};

pub fn choose(state: &mut State) -> CommandResult {
    list(
        state,
        "Resume",
        "Choose the work to open. The latest is first.",
        |_| true,
        |state, entry| {
            let read = move |disk: &dyn Disk| {
                ResumedWork::open(&entry, disk)
                    .map_err(|skipped| SkippedFile::notice(&[skipped]).unwrap_or_default())
            };
            state.start_job(read, State::resume)
        },
    )
}

pub fn choose_to_forget(state: &mut State) -> CommandResult {
    let about = "Choose the work to delete. Work that a playground has open is not listed.";
    list(
        state,
        "Forget",
        about,
        |entry| !entry.is_open(),
        |state, entry| {
            let about = format!(
                "Delete that work permanently? It uses {} kB.",
                with_commas(entry.bytes.div_ceil(1000) as usize)
            );
            let forget = move |app: &mut App| {
                let entry = entry.clone();
                let remove = move |disk: &dyn Disk| {
                    disk.store().remove(&entry).map_err(|error| {
                        format!("Cannot delete it: {}.", io_error_message(&error))
                    })?;
                    disk.store().flush()
                };
                app.state.start_job(remove, |state, ()| state.show_message("The work is deleted."))
            };
            state.open_menu(Menu::question(
                "Forget",
                about,
                ("Delete it", forget),
                ("Keep it", |_: &mut App| Ok(())),
            ))
        },
    )
}

fn list(
    state: &mut State,
    title: &'static str,
    about: &'static str,
    is_listed: fn(&StoredWorkEntry) -> bool,
    then: fn(&mut State, StoredWorkEntry) -> CommandResult,
) -> CommandResult {
    state.start_job(
        move |disk| {
            let (mut entries, skipped) = described(disk);
            entries.retain(|(entry, _)| is_listed(entry));
            Ok((entries, skipped))
        },
        move |state, (entries, skipped)| {
            let notice = SkippedFile::notice(&skipped);
            let none = format!("There is no earlier work to {}.", title.to_lowercase());
            require(!entries.is_empty(), notice.clone().unwrap_or(none))?;
            let mut menu = Menu::new(title, about);
            for (entry, header) in entries {
                let detail = entry.age.map_or("dated in the future".to_owned(), ago);
                menu.add(header.title, detail, header.about, move |app| {
                    then(&mut app.state, entry.clone())
                });
            }
            if let Some(notice) = notice {
                state.notify(notice, WRONG);
            }
            state.open_menu(menu)
        },
    )
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..120 => format!("{} ago", count(minutes, "minute")),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    }
}
