//! Going back to earlier work, or forgetting it.

use std::path::PathBuf;
use std::time::Duration;

use super::{Kept, Snapshot};
use crate::playground::app::disk::Disk;
use crate::playground::app::prelude::*;
use crate::playground::app::reload::{counterparts, has_own_work};
use crate::playground::app::source::SourceFile;
use crate::playground::app::work::Id;
use crate::puzzle::from_toml;
use crate::store::{Entry, Header, Skipped};
use crate::text::{decode, fingerprint, plainly};

const NO_WORK: &str = "There is no earlier work to resume.";

pub struct Resumed {
    snapshot: Snapshot,
    /// No other playground has its entry open.
    is_ours: bool,
    /// A file that has changed so that reloading it would hide some of the work. Its pages now have no file.
    left_file: Option<PathBuf>,
}

impl Resumed {
    fn open(entry: &Entry, disk: &dyn Disk) -> Result<Self, Skipped> {
        // Claimed first, so that the last playground to have it has written all that it will.
        entry.header()?;
        let (key, is_ours) = disk.store().claim(entry, Id::fresh().0);
        let mut snapshot =
            Snapshot::read(&entry.text()?).ok_or_else(|| Skipped::damaged(&entry.file))?;
        snapshot.work.id = Id(key);
        let mut files: Vec<_> =
            snapshot.page_states.iter().filter_map(|state| state.source.clone()).collect();
        files.dedup();
        let mut left_file = None;
        for file in files {
            let found = snapshot.find_again(&file, disk);
            left_file = left_file.or(found.is_none().then(|| file.path.clone()));
            for state in
                snapshot.page_states.iter_mut().filter(|state| state.source.as_ref() == Some(&file))
            {
                state.source = found.clone();
            }
        }
        Ok(Self { snapshot, is_ours, left_file })
    }

    /// The entry with this name, or else the latest that can be read.
    pub fn named(
        name: Option<&str>,
        disk: &dyn Disk,
        skipped: &mut Vec<Skipped>,
    ) -> Result<Self, Refusal> {
        let mut entries = disk.store().entries();
        entries.retain(|entry| name.is_none_or(|name| entry.name == name));
        for entry in entries {
            match Self::open(&entry, disk) {
                Ok(resumed) => return Ok(resumed),
                Err(trouble) => skipped.push(trouble),
            }
        }
        Err(match name {
            Some(name) => {
                format!("There is no work named {name} to resume. Ctrl-R lists what there is.")
            }
            None => NO_WORK.to_owned(),
        })
    }

    pub fn show(self, state: &mut State) {
        if self.is_ours {
            state.keeper.works.insert(self.snapshot.work.id, Kept::Resumed);
        }
        self.snapshot.restore(state);
        state.look_at_files();
        if let Some(file) = self.left_file {
            _ = state.say(format!("{} has changed since. Ctrl-O opens it.", state.name_of(&file)));
        }
    }
}

impl Snapshot {
    /// `None` if the work can no longer follow this file.
    fn find_again(&self, old: &SourceFile, disk: &dyn Disk) -> Option<SourceFile> {
        let path = disk.resolve(&old.path);
        let bytes = disk.read(&path).unwrap_or_default();
        if fingerprint(&bytes) == old.fingerprint {
            return Some(SourceFile { path, ..old.clone() });
        }
        let (pages, states): (Vec<_>, Vec<_>) =
            self.pages().filter(|(_, state)| state.source.as_ref() == Some(old)).unzip();
        let has_room_for_the_work = |new: Vec<Document>| {
            let found = counterparts(&pages, new.iter());
            pages
                .iter()
                .zip(states)
                .all(|(page, state)| found.contains(&Some(page.id)) || !has_own_work(page, state))
        };
        // A broken file shows its mistake. Version 1 kept a path as typed, which may be another folder's.
        let can_follow =
            from_toml(&decode(&bytes), old.reading.flags).map_or(true, has_room_for_the_work);
        (path == old.path && can_follow).then(|| old.clone())
    }
}

pub fn choose(state: &mut State) -> Outcome {
    list(state, "Resume", "Earlier work, the latest first.", |state, entry| {
        let read = move |disk: &dyn Disk| {
            Resumed::open(&entry, disk)
                .map_err(|skipped| Skipped::notice(&[skipped]).unwrap_or_default())
        };
        state.start_job(read, |state, resumed| {
            resumed.show(state);
            Ok(())
        })
    })
}

pub fn choose_to_forget(state: &mut State) -> Outcome {
    list(state, "Forget", "Earlier work, the latest first. Which is to go?", |state, entry| {
        let about = format!(
            "Forget that work, for good? It takes {} kB.",
            grouped(entry.bytes.div_ceil(1000) as usize)
        );
        let forget = move |app: &mut App| {
            let entry = entry.clone();
            let remove = move |disk: &dyn Disk| {
                disk.store()
                    .remove(&entry)
                    .map_err(|error| format!("Cannot forget it: {}.", plainly(&error)))?;
                disk.store().flush()
            };
            app.state.start_job(remove, |state, ()| state.say("It is forgotten."))
        };
        state.open_menu(Menu::question(
            "Forget",
            about,
            ("Forget it", forget),
            ("Keep it", |_: &mut App| Ok(())),
        ))
    })
}

fn list(
    state: &mut State,
    title: &'static str,
    about: &'static str,
    then: fn(&mut State, Entry) -> Outcome,
) -> Outcome {
    state.start_job(
        |disk| Ok(described(disk)),
        move |state, (entries, skipped)| {
            let notice = Skipped::notice(&skipped);
            require(!entries.is_empty(), notice.clone().unwrap_or(NO_WORK.to_owned()))?;
            let mut menu = Menu::new(title, about);
            for (entry, header) in entries {
                let detail = entry.age.map_or("dated ahead".to_owned(), ago);
                menu.add(header.title, detail, header.about, move |app| {
                    then(&mut app.state, entry.clone())
                });
            }
            state.notice = notice.map(|notice| Sentence::new(notice, WRONG));
            state.open_menu(menu)
        },
    )
}

fn described(disk: &dyn Disk) -> (Vec<(Entry, Header)>, Vec<Skipped>) {
    // A failure has had its notice, and must not keep the user from earlier work.
    drop(disk.store().flush());
    let mut described = Vec::new();
    let mut skipped = Vec::new();
    for entry in disk.store().entries() {
        match header_of(&entry) {
            Ok(header) => described.push((entry, header)),
            Err(trouble) => skipped.push(trouble),
        }
    }
    (described, skipped)
}

/// Version 1 has no title of its own, and so is read whole.
fn header_of(entry: &Entry) -> Result<Header, Skipped> {
    let header = entry.header()?;
    if !header.title.is_empty() {
        return Ok(header);
    }
    let snapshot = Snapshot::read(&entry.text()?).ok_or_else(|| Skipped::damaged(&entry.file))?;
    Ok(snapshot.header())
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
