//! The implementation of [`Disk`] that uses the real file system.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::playground::files::Disk;
use crate::store::Store;
use crate::text::{Overwrite, read_file, resolve, write_atomically};

const MOST_NAMES: usize = 5000;

/// Gives jobs access to the real file system and to the store.
#[derive(Clone)]
pub struct RealDisk(pub Arc<Store>);

impl Disk for RealDisk {
    fn resolve(&self, path: &Path) -> PathBuf {
        resolve(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        refuse_special(path).and_then(|()| read_file(path))
    }

    fn write(&self, path: &Path, text: &str, overwrite: Overwrite) -> io::Result<()> {
        refuse_special(path).and_then(|()| write_atomically(path, text, overwrite))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |entry: std::fs::DirEntry| {
            entry.file_name().to_string_lossy().into_owned()
                + if entry.path().is_dir() { "/" } else { "" }
        };
        let mut names: Vec<_> =
            folder.read_dir().into_iter().flatten().flatten().take(MOST_NAMES).map(name).collect();
        names.sort();
        names
    }

    fn store(&self) -> &Store {
        &self.0
    }
}

/// Returns an error if `path` exists but is not a regular file. Reading or writing a pipe or a
/// device could block forever.
fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => Ok(()),
    }
}
