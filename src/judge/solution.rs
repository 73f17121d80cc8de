//! Describes a user's solution, and finds the files that it depends on, so that changes to them can
//! be detected.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use regex_lite::Captures;

use super::{Language, regex};
use crate::text::{decode, joined, shell_word};

/// A file with more bytes than this is assumed not to be source code. Its contents are not read,
/// and only its size and modification time are compared.
const LARGEST_SOURCE: u64 = 1 << 20;
const MOST_FILES: usize = 100;

/// A user's solution: a source file to build, or a command to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A source file, and the user's extra flags for the compiler.
    File { path: PathBuf, flags: Vec<String> },
    /// A program and its arguments. The list is never empty.
    Command(Vec<OsString>),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::File { path, .. } => path.display().to_string(),
            Self::Command(words) => {
                joined(words.iter().map(|word| shell_word(&word.to_string_lossy())), " ")
            }
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        match self {
            Self::File { path, .. } => Language::of(path),
            Self::Command(words) => Language::of_command(words),
        }
    }

    /// Returns the file that the user edits. For a command, this is the first word that names a
    /// source file, or else the first that names any file. The arguments are checked before the
    /// program.
    pub fn source(&self) -> Option<&Path> {
        let words = match self {
            Self::File { path, .. } => return Some(path),
            Self::Command(words) => words,
        };
        let arguments_first = words[1..].iter().chain(&words[..1]);
        let mut files = arguments_first.map(Path::new).filter(|word| word.is_file());
        files.clone().find(|file| Language::of(file).is_some()).or_else(|| files.next())
    }

    /// Returns the files that the solution depends on: its source file, the program of a command,
    /// and the files that those include, directly or indirectly.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.source().map(Path::to_owned));
        if let Self::Command(words) = self {
            files.push(PathBuf::from(&words[0]));
        }
        for nth in 0..MOST_FILES {
            let Some(file) = files.get(nth) else { break };
            let mut more = included(file, &decode(&small_file(file).unwrap_or_default()));
            more.retain(|other| !files.contains(other));
            files.extend(more);
        }
        files
    }
}

fn small_file(file: &Path) -> Option<Vec<u8>> {
    file.metadata().ok().filter(|found| found.is_file() && found.len() <= LARGEST_SOURCE)?;
    std::fs::read(file).ok()
}

/// Returns a hash that changes whenever one of `files` is saved.
///
/// Each call looks the files up by path, so it also notices when a folder or a symbolic link is
/// replaced.
pub fn hash_files(files: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for file in files {
        file.metadata().ok().map(|found| (found.len(), found.modified().ok())).hash(&mut hasher);
        // Some disks store modification times only to the second, so hash the contents too.
        small_file(file).hash(&mut hasher);
    }
    hasher.finish()
}

/// Returns the existing files that `text` refers to with `#include`, `import` or `mod`. The names
/// are looked up relative to the folder of `source`.
fn included(source: &Path, text: &str) -> Vec<PathBuf> {
    let line =
        regex(r#"(?m)^\s*(?:#\s*include\s*"([^"]+)|(?:pub\S* )?(?:import|from|mod) +([^\s;,]+))"#);
    let named = |found: Captures| match found.get(1) {
        Some(file) => Some(source.with_file_name(file.as_str())),
        None => Some(source.with_file_name(&found[2]).with_extension(source.extension()?)),
    };
    line.captures_iter(text).filter_map(named).filter(|file| file.is_file()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_fingerprint_follows_what_a_source_includes_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write("a.cpp", "#include <vector>\n  # include \"b.h\"\nfreopen(\"out.txt\");");
        write("b.h", "#include\"c.h\"\n#include \"b.h\"");
        write("a.py", "import sys\nfrom helper import cost");
        write("a.rs", "pub(crate) mod x;");
        for (source, saved, is_noticed) in [
            ("a.cpp", "out.txt", false),
            ("a.cpp", "c.h", true),
            ("a.cpp", "b.h", true),
            ("a.py", "helper.py", true),
            ("a.py", "other.py", false),
            ("a.rs", "x.rs", true),
        ] {
            let solution = Solution::File { path: folder.path().join(source), flags: Vec::new() };
            let before = hash_files(&solution.files());
            write(saved, "changed");
            assert_eq!(hash_files(&solution.files()) != before, is_noticed, "{saved}");
        }
    }

    #[test]
    fn a_commands_source_is_its_script_and_not_its_interpreter() {
        let interpreter = std::env::current_exe().unwrap();
        let script = tempfile::NamedTempFile::new().unwrap();
        let command =
            Solution::Command(vec![interpreter.into(), "-x".into(), script.path().into()]);
        assert_eq!(command.source(), Some(script.path()));
    }
}
