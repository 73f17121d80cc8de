//! Text handling that the rest of the crate shares: reading and decoding files, cleaning text,
//! splitting it into words, wording messages, and errors that have a line and column.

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
pub use phrase::{capitalised, count, excerpt, io_error_message, joined, with_commas};
pub use repeats::RepeatRules;
#[cfg(feature = "playground")]
pub use shell::{quoted, shell_word, shell_words};
pub use words::{Separator, SourceText, Word, whole_number};

/// The size limit of any input, in bytes. It is enough for a lock of ten million discs, written in
/// UTF-16 with spaces between the digits.
pub const MAX_BYTES: u64 = 100_000_000;

/// The value that a parser read, and an optional notice about how it was read.
#[derive(Debug)]
pub struct ParsedWithNotice<T> {
    pub value: T,
    /// A message to show to the user, for example that a title line was skipped.
    pub notice: Option<String>,
}

impl<T> ParsedWithNotice<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> ParsedWithNotice<U> {
        ParsedWithNotice { value: change(self.value), notice: self.notice }
    }
}
