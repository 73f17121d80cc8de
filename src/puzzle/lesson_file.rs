//! Creates the text of a new lesson file, and appends a page to an existing one.

use super::saving::page_text;
use super::{PageDocument, RuleOverrides, from_toml};
use crate::text::joined;

const EXAMPLES: &str = include_str!("../../assets/optional-keys.txt");
/// The first line of a new lesson. It gives the newest version, so that the author can use every
/// key in `EXAMPLES`.
const TOP: &str = "version = 3\n";

pub fn new_lesson(pages: &[PageDocument]) -> String {
    TOP.to_owned() + &joined(pages.iter().map(page_text), "")
}

/// Returns `lesson` with examples of the optional keys added to its first page as comments. They
/// help an author who is about to edit the file.
pub fn with_examples(lesson: &str) -> String {
    lesson.replacen("[[page]]\n", &format!("[[page]]\n{EXAMPLES}"), 1)
}

/// Returns the lesson text `old` with `page` added at its end, and with every existing byte
/// unchanged. Returns `None` if `old` is not a valid list of `[[page]]` tables, or if the result
/// would not be read back correctly, for example because its version is too old for the page.
pub fn appended(old: &str, page: &PageDocument) -> Option<String> {
    let read = |text: &str| from_toml(text, RuleOverrides::default()).ok();
    let mut pages = read(old)?;
    pages.push(page.clone());

    let added = page_text(page);
    let added = if old.ends_with('\n') { added } else { format!("\n{added}") };
    let new =
        old.to_owned() + &if old.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
    (read(&new)? == pages).then_some(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<PageDocument> {
        from_toml(text, RuleOverrides::default()).unwrap()
    }

    fn both() -> PageDocument {
        read("version = 1\nlock = { current = '1', target = '2' }\nchain.edges = 'L'").remove(0)
    }

    #[test]
    fn every_example_suits_a_new_lesson_and_works_where_it_stands() {
        let text = with_examples(&new_lesson(&[both()]));
        assert_eq!(read(&text), [both()]);
        for example in EXAMPLES.lines().filter_map(|line| line.strip_prefix("# ")) {
            assert_ne!(
                read(&text.replace(&format!("# {example}"), example)),
                [both()],
                "{example}"
            );
        }
    }

    #[test]
    fn a_file_keeps_its_bytes_and_its_line_ends() {
        let old = "\u{feff}version = 2\r\n[[page]]\r\nchain.edges = 'L' # mine";
        let once = appended(old, &PageDocument { chain: None, ..both() }).unwrap();
        assert!(once.starts_with(old) && once.ends_with("target = \"2\"\r\n"), "{once}");
    }

    #[test]
    fn a_file_of_another_form_takes_no_page() {
        for old in
            ["version = 1\nchain.edges = 'L'", "version = 2\npage = [{ chain.edges = 'L' }]", "x"]
        {
            assert_eq!(appended(old, &both()), None, "{old}");
        }
    }
}
