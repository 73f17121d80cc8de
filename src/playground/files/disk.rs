//! The file operations that a job can use. The shell implements them with the real file system, and
//! tests implement them in memory.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::playground::widgets::RefusalMessage;
use crate::store::Store;
use crate::text::{Overwrite, io_error_message};

/// Access to files and to the store.
pub trait Disk {
    /// Returns the canonical absolute path of a file, whether or not the file exists.
    fn resolve(&self, path: &Path) -> PathBuf;
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn write(&self, path: &Path, text: &str, overwrite: Overwrite) -> io::Result<()>;
    /// Returns the sorted names of the entries in a folder. The name of a subfolder ends in `/`.
    fn list(&self, folder: &Path) -> Vec<String>;
    fn store(&self) -> &Store;
}

/// The text to write to a file, and whether the user must confirm first.
pub enum TextToWrite {
    Write(String),
    /// Writing this text would replace the file's contents, so the user is asked first.
    Replace(String),
}

/// Returns the bytes of a file, or `None` if the file does not exist.
pub fn read_if_there(disk: &dyn Disk, path: &Path) -> Result<Option<Vec<u8>>, RefusalMessage> {
    match disk.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| io_error_message(&error)),
    }
}
