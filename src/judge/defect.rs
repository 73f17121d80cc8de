//! Turns compiler warnings, sanitizer reports and stack traces into a source line and a plain
//! sentence.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::regex;
use crate::text::lines_around;

const MOST_WARNINGS: usize = 3;
const TOO_DEEP: &str = "its calls never stop, or go too deep: where should they return?";

/// A problem in the user's source code, with its location and a sentence that explains it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceDefect {
    pub file: PathBuf,
    /// The line number, counting from 1, or `None` if the report gives no line.
    pub line: Option<usize>,
    pub sentence: String,
    /// The source code on that line.
    pub code: String,
}

impl fmt::Display for SourceDefect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map_or(", at an unknown line".to_owned(), |line| format!(":{line}"));
        write!(out, "{}{line}: {}", self.file.display(), self.sentence)
    }
}

impl SourceDefect {
    fn new(file: &Path, line: Option<usize>, sentence: String) -> Self {
        Self { file: file.to_owned(), line, sentence, code: String::new() }
    }

    /// Creates a defect at the `file:line` location in `report_line`. Returns `None` unless that
    /// file is one of the user's own, inside the folder `sources`.
    fn at(report_line: &str, sources: &Path, sentence: String) -> Option<Self> {
        // On macOS, a report gives only the file's name, without its folder.
        let bare = || report_line.rsplit(' ').next().filter(|word| !word.contains('/'));
        let rest = report_line.split_once(sources.to_str()?).map(|(_, rest)| rest).or_else(bare)?;
        let (name, rest) = rest.split_once(':')?;
        let line = Some(leading_number(rest)?);
        let file = sources.join(name.trim_start_matches(['/', '\\']));
        // If the source is in `/` or `/usr`, its folder also contains the C++ library's headers,
        // which are not the user's code.
        let is_library = file.components().any(|part| part.as_os_str() == "c++");
        (file.is_file() && !is_library).then(|| Self::new(&file, line, sentence))
    }

    pub fn is_at_the_place_of(&self, other: &Self) -> bool {
        self.file == other.file && self.line == other.line
    }
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|mark: char| !mark.is_ascii_digit()).next()?.parse().ok()
}

pub fn warnings(compiler_output: &str, sources: &Path) -> Vec<SourceDefect> {
    let warning = |line: &str| {
        let (place, message) = line.split_once(": warning: ")?;
        let message = message.rsplit_once(" [-W").map_or(message, |(message, _)| message);
        let message = message.replace(['‘', '’'], "'");
        SourceDefect::at(place, sources, format!("the compiler warns: {message}"))
    };
    let mut warnings: Vec<_> = compiler_output.lines().filter_map(warning).collect();
    warnings.dedup_by(|one, other| one.is_at_the_place_of(other));
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// Returns the defect that a sanitizer's report in `stderr` describes, or `None` if there is no
/// report. The defect is at the first location that the report gives in the user's own files. If it
/// gives none, the defect has no line number.
pub fn from_sanitizer(stderr: &str, source: &Path) -> Option<SourceDefect> {
    let starts_report = |line: &&str| {
        line.contains(": runtime error: ") || line.contains("ERROR: AddressSanitizer: ")
    };
    stderr.lines().find(starts_report)?;
    let sentence = in_plain_words(stderr)?;
    let mut report = stderr.lines().skip_while(|line| !starts_report(line));
    let placed = report.find_map(|line| SourceDefect::at(line, source.parent()?, sentence.clone()));
    Some(placed.unwrap_or(SourceDefect::new(source, None, sentence)))
}

/// Returns a defect at the innermost line of the user's source file in a Python traceback or a Java
/// stack trace, or `None` if `stderr` has no such line.
pub fn from_traceback(stderr: &str, source: &Path, java_name: &str) -> Option<SourceDefect> {
    let is_too_deep = ["RecursionError", "StackOverflowError"].iter().any(|it| stderr.contains(it));
    // If the recursion went too deep, the line with the recursive call is more useful than the line
    // that happened to be running.
    let calls = if is_too_deep { stderr.split("[Previous line repeated").next() } else { None };
    let in_python = calls.unwrap_or(stderr).rsplit_once(&format!("{}\", line ", source.display()));
    let (_, rest) = in_python.or_else(|| stderr.split_once(&format!("({java_name}:")))?;
    let line = Some(leading_number(rest)?);
    // Java prints the error before the stack trace, and Python prints it after.
    let in_java =
        stderr.lines().find_map(|line| line.split_once("\" java.lang.")).map(|(_, error)| error);
    let error = if in_python.is_some() { stderr.lines().last() } else { in_java };
    let sentence = match error {
        _ if is_too_deep => TOO_DEEP.to_owned(),
        Some(error) => format!("it crashes here, with {}", lines_around(error, 1, 0).trim_end()),
        None => "it crashes here".to_owned(),
    };
    Some(SourceDefect::new(source, line, sentence))
}

/// Returns the sentence from assets/findings.toml that explains a sanitizer's report.
fn in_plain_words(report: &str) -> Option<String> {
    let asset = toml::from_str(include_str!("../../assets/findings.toml"));
    let asset: HashMap<String, Vec<[String; 2]>> = asset.expect("the tests read every asset");
    let verb = if report.contains("WRITE") { "writes" } else { "reads" };
    asset["findings"].iter().find_map(|[pattern, words]| {
        let mut sentence = String::new();
        regex(pattern).captures(report)?.expand(&words.replace("VERB", verb), &mut sentence);
        Some(sentence)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_becomes_the_users_own_line_and_a_sentence() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my sol.cpp");
        std::fs::write(&file, "").unwrap();
        let reports = [
            (
                "@:7:12: runtime error: index 100 out of bounds for type 'int [100][10]'",
                "index 100 is outside an array of 100, whose first index is 0",
            ),
            (
                "@:7:3: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'",
                "2147483647 + 1 does not fit in int",
            ),
            (
                "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\nWRITE of size 4\n  #0 0x1 in f /usr/include/c++/12/vector:9\n  #1 0x2 in main @:7\n",
                "it writes outside a vector, or a block from new or malloc",
            ),
        ];
        for (report, sentence) in reports {
            let report = report.replace('@', file.to_str().unwrap());
            let defect = from_sanitizer(&report, &file).unwrap();
            assert_eq!((&defect.file, defect.line, &*defect.sentence), (&file, Some(7), sentence));
        }
        assert_eq!(from_sanitizer(&format!("debug {}:7", file.display()), &file), None);
    }

    #[test]
    fn endless_recursion_is_placed_on_the_line_that_repeats() {
        let stderr = "File \"/a.py\", line 9, in best\n[Previous line repeated 994 more times]\n\
                      File \"/a.py\", line 2, in cost\nRecursionError: maximum recursion depth";
        let defect = from_traceback(stderr, "/a.py".as_ref(), "A.java").unwrap();
        assert_eq!((defect.line, &*defect.sentence), (Some(9), TOO_DEEP));
    }

    #[test]
    fn a_bare_name_is_placed_and_a_finding_with_no_place_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.cpp");
        std::fs::write(&file, "").unwrap();
        for (frame, line) in [("in main a.cpp:7", Some(7)), ("(/tmp/x/sanitized+0x1f)", None)] {
            let report =
                format!("==1==ERROR: AddressSanitizer: SEGV on address\n  #0 0x2 {frame}\n");
            assert_eq!(from_sanitizer(&report, &file).unwrap().line, line);
        }
    }
}
