//! `check`, as each kind of judge calls it.

use std::fs;

use crate::{SAMPLE, run_in};

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("chain", SAMPLE),
        ("lock", "3\n555\n737\n"),
        ("broken", "3\n555\n"),
        ("right", "1 1 1\n2 3 1"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn exit_codes_follow_testlib() {
    let cases = [
        ("chain chain right", "", 0),
        ("chain chain right missing", "", 0),
        ("chain chain right  ", "", 0),
        ("chain chain -", "7 1 1 2 3 1", 1),
        ("chain chain -", "", 2),
        ("chain chain missing", "", 2),
        ("lock lock -", "3", 0),
        ("lock lock - --span 1", "3", 0),
        ("lock lock - --clicks 1", "3", 1),
        ("lock broken -", "3", 3),
        ("lock - -", "3", 3),
        ("lock lock", "", 3),
        ("door lock -", "", 3),
    ];
    let folder = folder();
    for (arguments, output, code) in cases {
        assert_eq!(
            run_in(folder.path(), &format!("check {arguments}"), output).code,
            code,
            "{arguments}"
        );
    }
}

#[test]
fn a_wrong_answer_is_explained_drawn_and_can_be_opened() {
    let folder = folder();
    insta::assert_snapshot!(
        "chain",
        run_in(folder.path(), "check chain chain -", "1 2 1 1 2 1").stdout
    );
    insta::assert_snapshot!(
        "lock",
        run_in(folder.path(), "check lock lock - --span 2", "4").stdout
    );
}

#[test]
fn kattis_hears_42_or_43_and_the_reason() {
    let folder = folder();
    for (output, code, reason) in [
        ("1 1 1 2 3 1", 42, "accepted"),
        ("4 5 2 2 4 5", 43, "cross at (4, 3)"),
        ("x", 43, "unreadable"),
    ] {
        assert_eq!(
            run_in(
                folder.path(),
                "check chain --kattis chain missing .",
                output
            )
            .code,
            code
        );
        assert!(
            fs::read_to_string(folder.path().join("judgemessage.txt"))
                .unwrap()
                .contains(reason)
        );
    }
    assert_eq!(
        run_in(folder.path(), "check lock --kattis broken missing .", "3").code,
        3
    );
}
