//! Reads and writes files and the standard streams for the subcommands. Error messages name the
//! file that failed.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::text::{
    Error, Overwrite, ParsedWithNotice, io_error_message, printable, read_capped, read_file,
    resolve, write_atomically,
};

/// The reason why a subcommand ends early.
pub enum EarlyExit {
    /// The program that reads our output has closed the pipe, as `head` does. This is not an error.
    PipeClosed,
    Refused(String),
}

impl From<io::Error> for EarlyExit {
    /// Converts an error from writing to stdout. For other I/O errors, use [`EarlyExit::about`].
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Refused(format!("cannot write the output: {}", io_error_message(&error))),
        }
    }
}

impl From<Error> for EarlyExit {
    fn from(error: Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl EarlyExit {
    pub fn about(path: &Path, fault: impl Display) -> Self {
        Self::Refused(format!("{}: {fault}", name(path)))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !is_stdin(path) {
        return read_file(path);
    }
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        print_notice(&format!("reading from the keyboard; end with {key} on a line of its own"));
    }
    read_capped(io::stdin().lock(), 0)
}

/// Reads the bytes of a puzzle from a file, or from stdin if `path` is `-`.
pub fn read_puzzle(path: &Path) -> Result<Vec<u8>, EarlyExit> {
    read(path).map_err(|error| {
        let is_puzzle_text = path.to_str().is_some_and(|text| {
            text.chars().all(|character| "0123456789LRlr -".contains(character))
        });
        let advice = match error.kind() {
            io::ErrorKind::NotFound if is_puzzle_text => {
                "; this takes a file, so pipe a puzzle in, or open it with --lock or --chain"
            }
            _ => "",
        };
        EarlyExit::about(path, io_error_message(&error) + advice)
    })
}

/// Reads and parses a file or stdin, and prints any notice from the parser on stderr.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<ParsedWithNotice<T>, Error>,
) -> Result<T, EarlyExit> {
    let bytes = read_puzzle(path)?;
    let ParsedWithNotice { value, notice } =
        parse(&bytes).map_err(|error| EarlyExit::about(path, error))?;
    if let Some(notice) = notice {
        print_notice(&format!("{}: {notice}", name(path)));
    }
    Ok(value)
}

/// Returns an error if the output file `written` is also one of the input files in `read`.
pub fn ensure_not_an_input<'a>(
    written: Option<&Path>,
    read: impl IntoIterator<Item = &'a Path>,
) -> Result<(), EarlyExit> {
    let Some(written) = written.filter(|path| !is_stdin(path) && path.is_file()) else {
        return Ok(());
    };
    let read =
        read.into_iter().map(|path| if is_stdin(path) { Path::new("/dev/stdin") } else { path });
    match read.map(resolve).any(|read| read == resolve(written)) {
        true => Err(EarlyExit::about(
            written,
            "is an input of this command, so it is not overwritten; name another file",
        )),
        false => Ok(()),
    }
}

/// Writes `text` to a file that the user named on the command line. The name `-` means stdout.
pub fn save(path: &Path, text: &str) -> Result<(), EarlyExit> {
    // Treat the other names of stdout like `-`. If stdout is redirected to a file, opening it by
    // name would replace that file, or the text and later output would overwrite each other.
    let is_stdout =
        ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name));
    if is_stdin(path) || is_stdout {
        return print(text);
    }
    write_atomically(path, text, Overwrite::Allow)
        .map_err(|error| EarlyExit::about(path, io_error_message(&error)))
}

/// Calls `write` with buffered stdout, and then flushes it so that errors such as a full disk are
/// reported.
pub fn with_stdout(
    write: impl FnOnce(&mut dyn Write) -> Result<(), EarlyExit>,
) -> Result<(), EarlyExit> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn print(text: &str) -> Result<(), EarlyExit> {
    with_stdout(|out| Ok(out.write_all(text.as_bytes())?))
}

/// Prints a verdict on stdout. A closed pipe is ignored, so that the exit code still gives the
/// verdict.
pub fn print_verdict(text: &str) -> Result<(), EarlyExit> {
    match print(text) {
        Err(EarlyExit::PipeClosed) => Ok(()),
        outcome => outcome,
    }
}

pub fn print_notice(message: &str) {
    print_stderr(&format!("lockchain: {}", printable(message)));
}

/// Writes lines to stderr, made safe for a terminal.
pub fn print_stderr(text: &str) {
    for line in text.lines() {
        // If stderr cannot be written, there is nowhere to report that error.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
