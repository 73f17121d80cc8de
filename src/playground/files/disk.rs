//! What a job may ask of the disk. The shell has the real one, and tests have one in memory.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::playground::widgets::Refusal;
use crate::store::Store;
use crate::text::{Overwrite, plainly};

pub trait Disk {
    /// The one absolute name of a file, whether or not it exists.
    fn resolve(&self, path: &Path) -> PathBuf;
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn write(&self, path: &Path, text: &str, overwrite: Overwrite) -> io::Result<()>;
    /// The names in a folder, in order. A folder's own ends in `/`.
    fn list(&self, folder: &Path) -> Vec<String>;
    fn store(&self) -> &Store;
}

/// What to put in a file, given what it holds.
pub enum WritePlan {
    Write(String),
    /// It would replace something, so the user is asked first.
    Replace(String),
}

/// `None` if there is no such file.
pub fn read_if_there(disk: &dyn Disk, path: &Path) -> Result<Option<Vec<u8>>, Refusal> {
    match disk.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| plainly(&error)),
    }
}
