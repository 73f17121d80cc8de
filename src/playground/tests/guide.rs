//! The screens in docs/playground.md are copied from the snapshots, so they cannot go out of date.
//! `LOCKCHAIN_BLESS=1 cargo test` copies them again.

use std::fs;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const MARKER: &str = "<!-- screen: ";

/// Returns the screen that a marker asks for: the name of a snapshot, and perhaps `left` for only
/// the lock's half of it.
fn screen(request: &str) -> String {
    let (name, part) = request.split_once(' ').unwrap_or((request, ""));
    let (columns, rows) = if part == "left" { (40, 23) } else { (80, 24) };
    let path =
        format!("{ROOT}/src/playground/tests/snapshots/lockchain__playground__tests__{name}.snap");
    let snapshot = fs::read_to_string(path).unwrap();
    let after_header = snapshot.lines().skip(1).skip_while(|&line| line != "---").skip(1);
    after_header
        .take(rows)
        .map(|line| line.chars().take(columns).chain(['\n']).collect::<String>())
        .collect()
}

#[test]
fn the_screens_in_the_guide_are_the_tested_ones() {
    let path = format!("{ROOT}/docs/playground.md");
    let guide = fs::read_to_string(&path).unwrap().replace('\r', "");
    let mut parts = guide.split(MARKER);
    let mut expected = parts.next().unwrap().to_owned();
    for part in parts {
        let (request, block) = part.split_once(" -->\n```text\n").unwrap();
        let (_, rest) = block.split_once("```").unwrap();
        expected += &format!("{MARKER}{request} -->\n```text\n{}```{rest}", screen(request));
    }
    assert!(expected.contains(MARKER));
    if std::env::var_os("LOCKCHAIN_BLESS").is_some() {
        fs::write(&path, &expected).unwrap();
    } else {
        assert_eq!(guide, expected);
    }
}
