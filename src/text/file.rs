//! Reads, decodes and writes files. Reads have a size limit, and a write that fails leaves the old
//! file unchanged.

use std::borrow::Cow;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Error, MAX_BYTES};

fn too_large() -> io::Error {
    let reason = format!("the input is over the limit of {} MB", MAX_BYTES / 1_000_000);
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

/// Reads all of `reader`, or fails if it has more than [`MAX_BYTES`]. `expected` is the likely
/// number of bytes, and sets the buffer's initial capacity.
pub fn read_capped(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    if expected > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_capped(file, size)
}

/// Returns the absolute form of `path`, with symbolic links resolved where possible. The file does
/// not have to exist.
pub fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or(path)
}

/// Returns a 32-bit hash of `bytes`. Comparing two hashes shows whether a file has changed.
pub fn fingerprint(bytes: &[u8]) -> u32 {
    rustc_hash::FxBuildHasher.hash_one(bytes) as u32
}

/// Says whether a write may replace an existing file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Allow,
    /// If the file exists, the write fails with [`io::ErrorKind::AlreadyExists`].
    Refuse,
}

/// Writes `text` to a temporary file in the same folder as `path`, and then renames that file to
/// `path`. If anything fails, the old file is unchanged.
pub fn write_atomically(path: &Path, text: &str, overwrite: Overwrite) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to directly, not replaced. If the path is a folder,
        // this write fails.
        return fs::write(path, text);
    }
    if path.starts_with("/dev/stderr") || path.starts_with("/dev/fd") {
        // The path refers to a file that is already open. Replacing it with a new file would not
        // affect the open one, so append to it instead.
        return File::options().append(true).open(path)?.write_all(text.as_bytes());
    }
    // Resolve symbolic links, so that the rename replaces a link's target and not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    // We create the file ourselves. If `tempfile` created it, only its owner could read it, and
    // error messages would include the temporary name.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    let draft = draft.into_temp_path();
    match overwrite {
        // Unlike `tempfile`'s `persist`, `rename` can replace a file that is open on Windows.
        Overwrite::Allow => fs::rename(&draft, &path),
        Overwrite::Refuse => draft.persist_noclobber(&path).map_err(|failure| failure.error),
    }
}

/// Decodes UTF-8, or UTF-16 that starts with a byte order mark.
///
/// Invalid bytes become U+FFFD. A parser then rejects that character, and gives its line and
/// column.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes like [`decode`], but returns an error for invalid bytes instead of replacing them. Use
/// this for text that must be preserved exactly.
pub fn decode_exactly(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(Error::at(&text, offset, "this is not UTF-8 text; save the file as UTF-8"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_decoded_in_both_byte_orders() {
        assert_eq!(decode(b"\xff\xfe5\0\n\0"), "5\n");
        assert_eq!(decode(b"\xfe\xff\x005\0\n"), "5\n");
    }

    #[test]
    fn broken_bytes_are_placed() {
        let error = decode_exactly(b"a\nb\xff").unwrap_err();
        assert!(error.to_string().starts_with("line 2, column 2"));
    }

    #[test]
    fn endless_input_is_refused() {
        let error = read_capped(io::repeat(b'1'), 0).unwrap_err();
        assert_eq!(error.to_string(), "the input is over the limit of 100 MB");
    }

    #[test]
    fn a_file_that_another_reader_has_open_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        write_atomically(&path, "old", Overwrite::Allow).unwrap();
        let _reader = File::open(&path).unwrap();
        write_atomically(&path, "new", Overwrite::Allow).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_refused_write_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        write_atomically(&path, "old", Overwrite::Refuse).unwrap();
        let error = write_atomically(&path, "new", Overwrite::Refuse).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        write_atomically(&path, "new", Overwrite::Allow).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
