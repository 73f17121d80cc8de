//! Carries out the reads and writes that `update` asks for.

use std::io;
use std::path::Path;

use super::action::{Event, FileRequest};
use crate::text::{read_file, write_atomically};

impl FileRequest {
    pub fn perform(self) -> Event {
        match self {
            Self::Read(path) => {
                let bytes = refuse_special(&path).and_then(|()| read_file(&path));
                Event::Read(path, bytes)
            }
            Self::Write(path, text, overwrite) => {
                let result =
                    refuse_special(&path).and_then(|()| write_atomically(&path, &text, overwrite));
                Event::Written(path, result)
            }
        }
    }
}

/// A pipe or a device could block for ever, with the screen frozen.
fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => Ok(()),
    }
}
