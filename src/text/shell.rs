//! Quotes and splits shell words. Where possible, a word is quoted in a form that means the same in
//! sh, fish, PowerShell and cmd, so that the user can paste a printed command into any of them.

use std::path::Path;

use super::printable;

pub fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "./_-+:".contains(character);
    // These characters are safe inside double quotes. Other punctuation can have a special meaning
    // there in at least one shell.
    let is_inert = |character: char| {
        is_plain(character)
            || " ,;=@#~()[]{}<>&|*?'".contains(character)
            || (cfg!(windows) && character == '\\')
    };
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if text.chars().all(is_inert) {
        format!("\"{text}\"")
    } else if printable(text) == text
        && let Ok(word) = shlex::try_quote(text)
    {
        word.into_owned()
    } else {
        // Control characters must not reach the terminal, so escape them with the shell's `$'...'`
        // syntax.
        format!("$'{}'", text.as_bytes().escape_ascii())
    }
}

/// Returns `path` as one shell word. It adds `./` if the path could be mistaken for a flag or a
/// subcommand.
pub fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.contains(['.', '/']) && !name.starts_with('-') {
        shell_word(&name)
    } else {
        shell_word(&format!("./{name}"))
    }
}

/// Splits `line` into words as a shell would. Returns `None` if a quote is not closed.
pub fn shell_words(line: &str) -> Option<Vec<String>> {
    // On Windows a backslash separates folders and is not an escape, so double it for `shlex`.
    shlex::split(&if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_stays_one_harmless_word() {
        let cases = [
            ("a.toml", "a.toml"),
            ("lock", "./lock"),
            ("-x.toml", "./-x.toml"),
            ("it's my (1).txt", "\"it's my (1).txt\""),
            ("$(a) b.txt", "'$(a) b.txt'"),
            ("\x1b'.txt", r"$'\x1b\'.txt'"),
        ];
        for (name, word) in cases {
            assert_eq!(quoted(Path::new(name)), word);
        }
    }
}
