//! Opens a file in the user's editor. The editor's command is run by the system shell, as git does
//! it, so the command can include arguments.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

use crate::judge::ExemptFromOrphanCleanup;
use crate::playground::widgets::CommandResult;
use crate::text::{io_error_message, joined};

const EDITORS_WITH_PLUS_LINE: [&str; 10] =
    ["vi", "vim", "nvim", "gvim", "nano", "micro", "emacs", "emacsclient", "gedit", "kak"];
/// The exit code with which the system shell reports that it could not find a command.
const NOT_FOUND: i32 = if cfg!(windows) { 9009 } else { 127 };

/// The user's text editor, taken from `VISUAL` or `EDITOR`, or else a default for the system.
pub struct Editor {
    command: String,
    /// The name of the editor's program, without its folder or extension.
    name: String,
}

impl Editor {
    pub fn chosen() -> Self {
        let named = ["VISUAL", "EDITOR"].into_iter().flat_map(std::env::var);
        let Some(command) = named.into_iter().find(|command| !command.trim().is_empty()) else {
            let (command, name) = if cfg!(windows) {
                ("notepad", "notepad")
            } else {
                ("$(command -v nano || echo vi)", "vi")
            };
            return Self { command: command.to_owned(), name: name.to_owned() };
        };
        // Find the program that receives the file. In a command such as `a || b` it is the last
        // one, and it may come after assignments such as `VAR=x`.
        let last = command.rsplit(['|', '&', ';']).next().unwrap_or_default();
        let words = last.split_whitespace().skip_while(|word| word.contains('='));
        let program = joined(words.take_while(|word| !word.starts_with('-')), " ");
        let name = Path::new(program.trim_matches(['"', '\'']))
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Self { command, name }
    }

    /// Opens `file` in the editor, at `line` if the editor supports that, and waits until the
    /// editor exits.
    pub fn open(&self, file: &Path, line: Option<usize>) -> CommandResult {
        let (flags, suffix) = line.map_or_else(Default::default, |line| self.going_to(line));
        // Use an absolute path, so that a name that starts with a dash is not mistaken for a flag.
        let absolute = std::path::absolute(file).map_err(|error| io_error_message(&error))?;
        // Many Windows editors cannot open the `\\?\` form of a path.
        let mut place = dunce::simplified(&absolute).as_os_str().to_owned();
        place.push(suffix);
        let mut shell = in_the_shell(&format!("{} {flags}", self.command));
        shell.env("LOCKCHAIN_FILE", place);
        if !io::stdin().is_terminal()
            && let Ok(terminal) = std::fs::File::open("/dev/tty")
        {
            // The playground's stdin may be a pipe that supplied the puzzle, so give the editor the
            // terminal instead.
            shell.stdin(terminal);
        }

        let _spared = ExemptFromOrphanCleanup::new(&mut shell);
        let name = &self.name;
        match shell
            .status()
            .map_err(|error| format!("Cannot run {name}: {}.", io_error_message(&error)))?
        {
            status if status.success() => Ok(()),
            status if status.code() == Some(NOT_FOUND) => {
                Err(format!("Cannot run {name}. Set VISUAL or EDITOR to your editor's command."))
            }
            status => Err(format!("The editor, {name}, ended with {status}.")),
        }
    }

    /// Returns the flags to put before the file name, and the suffix to add to it, to make the
    /// editor open at `line`. Both are empty for an unknown editor, which might treat them as the
    /// name of a file to create.
    fn going_to(&self, line: usize) -> (String, String) {
        match &*self.name {
            name if EDITORS_WITH_PLUS_LINE.contains(&name) => (format!("+{line}"), String::new()),
            "code" | "code-insiders" | "codium" | "cursor" => {
                ("--goto".to_owned(), format!(":{line}"))
            }
            "hx" | "subl" | "zed" => (String::new(), format!(":{line}")),
            _ => Default::default(),
        }
    }
}

/// Returns a shell command that runs `command` on the file named in `LOCKCHAIN_FILE`. Passing the
/// name in a variable means that the shell never interprets it as code.
#[cfg(not(windows))]
fn in_the_shell(command: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    // The trap keeps the shell alive when a key sends a signal meant for the editor, as Ctrl-G does
    // in Emacs.
    shell.arg("-c").arg(format!("trap : INT QUIT; {command} \"$LOCKCHAIN_FILE\""));
    shell
}

#[cfg(windows)]
fn in_the_shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command} \"%LOCKCHAIN_FILE%\"\""));
    shell
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_editor_gets_the_file_as_one_word_and_a_line_only_if_it_takes_one() {
        let folder = tempfile::tempdir().unwrap();
        let heard = folder.path().join("heard");
        let command = format!("sh -c 'printf \"%s|\" \"$@\" > {}' -", heard.display());
        for (name, arguments) in [
            ("vim", "+3|/a $b.py|"),
            ("code", "--goto|/a $b.py:3|"),
            ("hx", "/a $b.py:3|"),
            ("ed", "/a $b.py|"),
        ] {
            let editor = Editor { command: command.clone(), name: name.to_owned() };
            editor.open("/a $b.py".as_ref(), Some(3)).unwrap();
            assert_eq!(std::fs::read_to_string(&heard).unwrap(), arguments);
        }
    }
}
