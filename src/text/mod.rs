//! Bytes to clean text, text to words, and errors that carry a position.

mod abridge;
mod clean;
mod error;
#[cfg(feature = "playground")]
mod file;
mod phrase;
mod repeats;
#[cfg(feature = "playground")]
mod shell;
mod words;

pub use abridge::{lines_around, tokens_around, window};
pub use clean::{clean, escape_xml, printable};
pub use error::{Error, Position};
#[cfg(feature = "playground")]
pub use file::{
    Overwrite, decode, decode_exactly, fingerprint, read_capped, read_file, resolve,
    write_atomically,
};
pub use phrase::{capitalised, count, excerpt, grouped, joined, plainly};
pub use repeats::RepeatRules;
#[cfg(feature = "playground")]
pub use shell::{quoted, shell_word, shell_words};
pub use words::{Separator, SourceText, Word, whole_number};

/// Enough for ten million discs with spaced digits in UTF-16.
pub const MAX_BYTES: u64 = 100_000_000;

/// What a parser understood, and what it passed over on the way.
#[derive(Debug)]
pub struct Parsed<T> {
    pub value: T,
    /// For the user to hear about, such as a skipped title line.
    pub notice: Option<String>,
}

impl<T> Parsed<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: change(self.value), notice: self.notice }
    }
}
