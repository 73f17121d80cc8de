//! Starting a lesson's file, and adding a page to its end. The optional keys go in once, as comments.

use super::saving::page_text;
use super::{Document, Settings, from_toml};

/// A heading starts with `##`. Every other line is an example.
const EXAMPLES: &str = include_str!("../../assets/optional-keys.txt");
const HEADER: &str = "[[page]]\n";
/// The newest version, so that every example can be used.
const TOP: &str = "version = 3\n";

/// The page with the index `commented` gets the examples.
pub fn new_lesson(pages: &[Document], commented: usize) -> String {
    let text =
        |(index, page)| if index == commented { with_examples(page, TOP) } else { page_text(page) };
    TOP.to_owned() + &String::from_iter(pages.iter().enumerate().map(text))
}

/// Every byte of `old` stays. `None` if it is not a list of `[[page]]` that could hold this one.
pub fn appended(old: &str, page: &Document) -> Option<String> {
    let read = |text: &str| from_toml(text, Settings::default()).ok();
    let mut pages = read(old)?;
    pages.push(page.clone());

    let has_examples = EXAMPLES.lines().next().is_some_and(|heading| old.contains(heading));
    let is_newest = read(&format!("{old}\n{HEADER}title = 'Only words'")).is_some();
    let top = if is_newest { TOP } else { "version = 2\n" };
    let added = if has_examples { page_text(page) } else { with_examples(page, top) };
    let added = if old.ends_with('\n') { added } else { format!("\n{added}") };
    let new =
        old.to_owned() + &if old.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
    (read(&new)? == pages).then_some(new)
}

/// With each example that the page could use in a file that starts with `top`.
fn with_examples(page: &Document, top: &str) -> String {
    let plain = page_text(page);
    let below_header = |lines: &str| plain.replacen(HEADER, &format!("{HEADER}{lines}"), 1);
    let mut comments = String::new();
    for line in EXAMPLES.lines() {
        if line.starts_with('#') {
            comments += &format!("{line}\n");
        } else if from_toml(
            &(top.to_owned() + &below_header(&format!("{line}\n"))),
            Settings::default(),
        )
        .is_ok()
        {
            comments += &format!("# {line}\n");
        }
    }
    below_header(&comments)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<Document> {
        from_toml(text, Settings::default()).unwrap()
    }

    fn both() -> Document {
        read("version = 1\nlock = { current = '1', target = '2' }\nchain.edges = 'L'").remove(0)
    }

    #[test]
    fn every_example_suits_a_new_lesson_and_works_where_it_stands() {
        let text = new_lesson(&[both()], 0);
        assert_eq!(read(&text), [both()]);
        for example in EXAMPLES.lines().filter(|line| !line.starts_with('#')) {
            assert_ne!(
                read(&text.replace(&format!("# {example}"), example)),
                [both()],
                "{example}"
            );
        }
    }

    #[test]
    fn an_older_file_is_offered_only_its_own_keys_and_only_once() {
        let old = "\u{feff}version = 2\r\n[[page]]\r\nchain.edges = 'L' # mine";
        let once = appended(old, &Document { chain: None, ..both() }).unwrap();
        assert!(once.starts_with(old) && once.contains("# goal.moves = 2\r\n"), "{once}");
        assert!(!once.contains("show.") && !once.contains("goal.changes"), "{once}");
        let twice = appended(&once, &both()).unwrap();
        assert!(!twice[once.len()..].contains('#') && read(&twice).len() == 3, "{twice}");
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
