//! Each part of the playground imports only from the layers below it.

use std::path::Path;

/// The layers, lowest first. Parts in the same layer must not import each other.
const LAYERS: &[&[&str]] = &[
    &["widgets"],
    &["overlays", "work"],
    &["files"],
    &["app"],
    &["game", "saving", "random"],
    &["lock", "chain"],
    &["code"],
    &["lesson"],
    &["screen"],
    &["general", "start"],
    &["headless", "shell"],
];

fn layer_of(part: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&part))
}

/// The names that follow `prefix` in paths, as in `prefix::one` and `prefix::{one, other}`.
fn named_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let is_no_name = |mark: char| !mark.is_alphanumeric() && mark != '_';
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{').and_then(|list| list.split_once('}')) {
            Some((list, _)) => names.extend(list.split(is_no_name)),
            None => names.extend(rest.split(is_no_name).next()),
        }
    }
    names
}

fn check(part: &str, file: &Path) {
    if let Ok(inner) = file.read_dir() {
        return inner.for_each(|entry| check(part, &entry.unwrap().path()));
    }
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]").next().unwrap();
    let is_top_of_part = file.file_stem().is_some_and(|stem| stem == "mod" || stem == part);
    let mut used = named_after(code, "playground::");
    used.extend(named_after(code, if is_top_of_part { "super::" } else { "super::super::" }));

    let layer = layer_of(part).unwrap_or_else(|| panic!("{part} has no layer"));
    for other in used.into_iter().filter(|&other| other != part) {
        let is_below = layer_of(other).is_none_or(|other| other < layer);
        assert!(is_below, "{} uses {other}", file.display());
    }
}

#[test]
fn no_part_imports_from_its_own_layer_or_above() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/playground");
    for entry in root.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let part = path.file_stem().unwrap().to_str().unwrap();
        if part != "mod" && part != "tests" {
            check(part, &path);
        }
    }
}

/// The words in all of the source files under this path, in lower case.
fn words_in(path: &Path) -> Vec<String> {
    if let Ok(entries) = path.read_dir() {
        return entries.flat_map(|entry| words_in(&entry.unwrap().path())).collect();
    }
    // A capital starts a new word, so that `PageRules` counts as naming a page.
    let text = std::fs::read_to_string(path).unwrap();
    let words = regex_lite::Regex::new("[A-Z]?[a-z]+|[A-Z]+").unwrap();
    words.find_iter(&text).map(|word| word.as_str().to_lowercase()).collect()
}

#[test]
fn the_views_of_the_two_puzzles_know_nothing_about_lessons() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/playground");
    for forbidden in ["page", "goal", "exercise", "brief", "lesson"] {
        let has_it = |part: &str| {
            words_in(&root.join(part)).iter().any(|word| word.trim_end_matches('s') == forbidden)
        };
        assert!(!has_it("lock") && !has_it("chain"), "{forbidden}");
        assert!(has_it("lesson") || forbidden == "brief", "{forbidden}");
    }
}
