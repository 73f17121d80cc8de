//! The user's editor: opening a file in it, and noticing when a file is saved.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use editor_command::{Editor, EditorBuilder};

use crate::judge::{Spared, stamp};
use crate::playground::widgets::outcome::Outcome;
use crate::text::plainly;

const WATCH_INTERVAL: Duration = Duration::from_millis(200);
/// For a user who has named no editor.
const USUAL_EDITORS: &[&str] = if cfg!(windows) { &["notepad"] } else { &["nano", "vi"] };

/// Watches until it is dropped.
pub struct Watcher {
    _alive: Sender<()>,
}

impl Watcher {
    /// Calls `saved` whenever the [`stamp`] of the `files` is other than `last`.
    ///
    /// It looks for itself, since some disks send no events, and a folder that is replaced ends them.
    pub fn start(
        mut last: Option<u64>,
        files: impl Fn() -> Vec<PathBuf> + Send + 'static,
        saved: impl Fn() + Send + 'static,
    ) -> Self {
        let (_alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            while dropped.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = Some(stamp(&files()));
                if now != last {
                    last = now;
                    saved();
                }
            }
        });
        Self { _alive }
    }
}

/// Returns when the editor has ended.
pub fn edit(file: &Path, line: Option<usize>) -> Outcome {
    let mut reason = String::new();
    for usual in USUAL_EDITORS {
        let editor = EditorBuilder::new().environment().string(Some(*usual)).build();
        let editor = editor.map_err(|error| format!("Cannot read VISUAL or EDITOR: {error}."))?;
        // So that a name that starts with a dash is not taken for a flag.
        let file = if file.to_string_lossy().starts_with(['-', '+']) {
            &Path::new(".").join(file)
        } else {
            file
        };
        let mut command = opening(&editor, file, line);
        // Our own stdin may be the pipe that the puzzle came through.
        if !io::IsTerminal::is_terminal(&io::stdin())
            && let Ok(terminal) = std::fs::File::open("/dev/tty")
        {
            command.stdin(terminal);
        }
        let _spared = Spared::new(&mut command);
        let name = command.get_program().to_string_lossy().into_owned();
        match command.status() {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => return Err(format!("The editor, {name}, ended with {status}.")),
            Err(error) => reason = format!("Cannot run {name}: {}.", plainly(&error)),
        }
    }
    Err(format!("{reason} Set VISUAL or EDITOR to your editor's command."))
}

/// An editor that is not known to take a line gets none, or it might make a file of that name.
fn opening(editor: &Editor, file: &Path, line: Option<usize>) -> Command {
    let plain = editor.open(file);
    let Some(line) = line else { return plain };
    let name = Path::new(plain.get_program()).file_stem().unwrap_or_default().to_string_lossy();
    let (flag, place) = match &*name {
        "vi" | "vim" | "nvim" | "gvim" | "nano" | "micro" | "emacs" | "emacsclient" | "gedit"
        | "kak" => (format!("+{line}"), file.into()),
        "code" | "codium" => {
            ("--goto".to_owned(), PathBuf::from(format!("{}:{line}", file.display())))
        }
        "hx" | "subl" | "zed" => return editor.open_at(file, line as u32, 1),
        _ => return plain,
    };
    let mut command = editor.open(flag);
    command.arg(place);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_editor_that_takes_a_line_is_given_one() {
        for (editor, arguments) in [
            ("/usr/bin/vim", "+3 a.toml"),
            ("code --wait", "--wait --goto a.toml:3"),
            ("hx", "a.toml:3:1"),
            ("notepad", "a.toml"),
        ] {
            let editor = EditorBuilder::new().string(Some(editor)).build().unwrap();
            let command = opening(&editor, Path::new("a.toml"), Some(3));
            assert_eq!(
                crate::text::joined(command.get_args().map(|word| word.display()), " "),
                arguments
            );
        }
    }
}
