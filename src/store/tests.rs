//! Tests how the store writes, skips and locks files, using a real folder.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::*;
use crate::puzzle::PuzzleKind;
use crate::puzzle::progress::{LessonId, ProgressKind};

fn store(folder: &Path) -> Store {
    Store::at(Some(folder.join("store")))
}

/// Stores a piece of work that is padded with `bytes` bytes, and returns the name of its entry.
fn keep(store: &Store, key: WorkKey, bytes: usize) -> Result<String, String> {
    let header = EntryHeader { version: VERSION, ..EntryHeader::default() };
    let text = format!("{}[work]\n#{}", toml::to_string(&header).unwrap(), "x".repeat(bytes));
    store.queue(StoreChange::Work(key, Box::new(move || Ok(text.clone()))));
    store.flush().map(|()| store.name_of(key).unwrap())
}

fn names(store: &Store) -> Vec<String> {
    store.entries().into_iter().map(|entry| entry.name).collect()
}

#[test]
fn work_that_cannot_be_written_out_leaves_its_entry_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(folder.path());
    keep(&store, 0, 9).unwrap();
    let before = store.entries()[0].text().unwrap();
    store.queue(StoreChange::Work(0, Box::new(|| Err(io::Error::other("no text")))));
    assert!(store.flush().unwrap_err().contains("no text") && store.is_waiting(0));
    assert_eq!(store.entries()[0].text().unwrap(), before);
}

#[test]
fn work_is_kept_however_much_the_store_holds() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(folder.path());
    keep(&store, 0, 0).unwrap();
    let entry = fs::File::options().write(true).open(&store.entries()[0].file).unwrap();
    entry.set_len(200_000_000).unwrap();
    assert!(keep(&store, 1, 1000).is_ok());
}

#[test]
fn an_entry_that_is_open_elsewhere_is_copied_and_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| store(folder.path()));
    let name = keep(&one, 0, 0).unwrap();
    let entry = one.entries().remove(0);
    assert_eq!(other.claim(&entry, 7), (7, false));
    assert!(other.remove(&entry).is_err());
    assert_ne!(keep(&other, 7, 0).unwrap(), name);

    drop(one);
    assert_eq!(other.claim(&entry, 8), (8, true));
    assert_eq!(other.claim(&entry, 9), (8, true));
    assert_eq!(keep(&other, 8, 0).unwrap(), name);
}

#[test]
fn an_entry_that_is_dated_ahead_does_not_pass_for_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(folder.path());
    let ahead = keep(&store, 0, 0).unwrap();
    let file = File::options().write(true).open(&store.entries()[0].file).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(86_400)).unwrap();
    assert_eq!(names(&store).len(), 1);
    let latest = keep(&store, 1, 0).unwrap();
    assert_eq!(names(&store), [latest, ahead]);
}

#[test]
fn progress_of_both_versions_is_read_past_a_bad_file_and_can_be_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(folder.path());
    let chain = crate::puzzle::course::levels(PuzzleKind::Chain);
    let level = LessonId::Track(PuzzleKind::Chain).names(&chain).remove(0).in_lesson.unwrap();
    store.queue(StoreChange::Progress(ProgressRecord {
        level: level.clone(),
        mark: ProgressKind::Hint(2),
    }));
    store.flush().unwrap();
    let put = |name: &str, text| fs::write(folder.path().join("store").join(name), text).unwrap();
    put("done-1.toml", include_str!("../../tests/cases/store-version-1-done.toml"));
    put("mark-2.toml", include_str!("../../tests/cases/store-version-2-mark.toml"));
    put("done-3.toml", "version = 9");

    let (progress, skipped) = store.progress();
    assert_eq!(Vec::from_iter(progress.marks(&level)), [ProgressKind::Hint(2)]);
    assert_eq!(progress.0.len(), 3);
    assert!(SkippedFile::notice(&skipped).unwrap().contains("newer lockchain"));

    store.forget_progress(|level| LessonId::Track(PuzzleKind::Lock).has(level)).unwrap();
    assert_eq!(store.progress().0.0.len(), 1);
    assert!(folder.path().join("store/done-3.toml").exists());
}

#[test]
fn an_exercise_file_is_read_from_version_2() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("store")).unwrap();
    let fixture = include_str!("../../tests/cases/store-version-2-source.toml");
    fs::write(folder.path().join("store/source-lock.toml"), fixture).unwrap();
    let store = store(folder.path());
    assert_eq!(store.source(PuzzleKind::Lock), Some("/course/lock.py".into()));
    assert_eq!(store.source(PuzzleKind::Chain), None);
}

#[cfg(unix)]
#[test]
fn the_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    keep(&store(folder.path()), 0, 0).unwrap();
    let mode = folder.path().join("store").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);
}
