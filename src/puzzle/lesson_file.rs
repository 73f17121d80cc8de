//! Starting a lesson's file, and adding a page to its end.

use super::saving::page_text;
use super::{Document, RuleOverrides, from_toml};
use crate::text::joined;

const EXAMPLES: &str = include_str!("../../assets/optional-keys.txt");
/// The newest version, so that every example can be used.
const TOP: &str = "version = 3\n";

pub fn new_lesson(pages: &[Document]) -> String {
    TOP.to_owned() + &joined(pages.iter().map(page_text), "")
}

/// For an author who is about to edit it: with the optional keys on its first page, as comments.
pub fn with_examples(lesson: &str) -> String {
    lesson.replacen("[[page]]\n", &format!("[[page]]\n{EXAMPLES}"), 1)
}

/// Every byte of `old` stays. `None` if it is not a list of `[[page]]` that could hold this one.
pub fn appended(old: &str, page: &Document) -> Option<String> {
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

    fn read(text: &str) -> Vec<Document> {
        from_toml(text, RuleOverrides::default()).unwrap()
    }

    fn both() -> Document {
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
        let once = appended(old, &Document { chain: None, ..both() }).unwrap();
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
