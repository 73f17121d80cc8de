//! Tests of `check`, called in the way that each kind of judge calls it.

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
            run_in(folder.path(), "check chain --kattis chain missing .", output).code,
            code
        );
        assert!(
            fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap().contains(reason)
        );
    }
    assert_eq!(run_in(folder.path(), "check lock --kattis broken missing .", "3").code, 3);
}

#[test]
fn whole_calls_of_testlib_and_kattis_are_understood() {
    let folder = folder();
    let report = || fs::read_to_string(folder.path().join("report")).unwrap();
    for (arguments, output, code, written) in [
        (
            "chain --testset tests --group 1 chain right right report",
            "",
            0,
            "accepted: the chain is simple",
        ),
        (
            "lock lock - right report -appes",
            "4",
            1,
            "<result outcome=\"wrong-answer\">wrong answer: the output says 4",
        ),
        (
            "lock lock - right report -appes",
            "<",
            2,
            "\"presentation-error\">unreadable output: token 1 is '&lt;'",
        ),
        ("lock broken - right report -appes --span 2", "3", 3, "\"fail\">broken: line 2"),
    ] {
        assert_eq!(
            run_in(folder.path(), &format!("check {arguments}"), output).code,
            code,
            "{arguments}"
        );
        assert!(report().contains(written), "{}", report());
    }
    assert_eq!(
        run_in(
            folder.path(),
            "check lock --kattis lock missing . case_sensitive float_tolerance 1e-6",
            "3"
        )
        .code,
        42
    );
}

#[test]
fn a_validators_own_flags_change_nothing_and_ours_still_count() {
    let folder = folder();
    for (arguments, code) in [
        ("--kattis lock missing . --strict", 42),
        ("--kattis lock missing . case_sensitive --tolerance 1e-6 -x --a=b --", 42),
        ("lock missing . --strict --kattis", 42),
        ("--kattis lock missing . --strict --span 1 --clicks=1", 43),
        ("--kattis lock missing . -- --span 1 --clicks 1", 42),
        ("--kattis lock missing . --group -", 42),
        ("--kattis --strict lock missing .", 3),
    ] {
        assert_eq!(
            run_in(folder.path(), &format!("check lock {arguments}"), "3").code,
            code,
            "{arguments}"
        );
    }
}

#[test]
fn a_suite_is_right_for_its_judge_and_overwrites_nothing() {
    for puzzle in ["lock --judge hdu-4433", "chain --judge boj"] {
        let folder = tempfile::tempdir().unwrap();
        let make = |seed| {
            run_in(folder.path(), &format!("gen {puzzle} --seed {seed} --suite test"), "").code
        };
        let files = || {
            let mut paths: Vec<_> = fs::read_dir(folder.path().join("test"))
                .unwrap()
                .map(|file| file.unwrap().path())
                .collect();
            paths.sort();
            paths
                .into_iter()
                .map(|path| {
                    (path.file_name().unwrap().display().to_string(), fs::read(path).unwrap())
                })
                .collect::<Vec<_>>()
        };
        assert_eq!(make(1), 0);
        let written = files();
        for pair in written.chunks(2) {
            let check = run_in(
                folder.path(),
                &format!("check {puzzle} test/{} test/{}", pair[0].0, pair[1].0),
                "",
            );
            assert_eq!(check.code, 0, "{check:?}");
        }
        assert!(
            ["edge", "random", "largest"]
                .iter()
                .all(|family| written.iter().any(|(name, _)| name.contains(family)))
        );
        assert_eq!((make(2), files() == written), (2, true));
    }
}

#[test]
fn a_judge_sets_rules_and_format_and_flags_outrank_it() {
    use crate::answer;
    assert_eq!(answer("lock --judge hdu-4433", "111111 222222\n896521 183995\n"), "2\n12\n");
    assert_eq!(answer("lock --judge cf-540a", "5\n82195\n64723\n"), "13\n");
    assert_eq!(answer("lock --judge cf-540a --clicks 9", "5\n82195\n64723\n"), "5\n");
    assert_eq!(
        answer("gen lock --judge luggage-lock --shape hardest --cases 2 --seed 1", ""),
        "2\n0000 4826\n0000 4826\n"
    );
    assert!(crate::run("gen chain --judge cf-540a", "").stderr.contains("sets only the lock"));
}

#[test]
fn a_package_has_the_suite_overwrites_nothing_and_refuses_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let make = |arguments: &str| run_in(folder.path(), &format!("gen {arguments} --seed 1"), "");
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((make("chain --package chain").code, make("chain --suite test").code), (0, 0));
    for file in fs::read_dir(folder.path().join("test")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let secret = format!("chain/data/secret/{}", name.replace(".out", ".ans"));
        assert_eq!(read(&secret), read(&format!("test/{name}")));
    }
    assert!(!read("chain/problem.yaml").contains("licen"));

    fs::create_dir(folder.path().join("mine")).unwrap();
    fs::write(folder.path().join("mine/problem.yaml"), "mine").unwrap();
    for (arguments, reason) in [
        ("lock --package mine", "problem.yaml: already exists"),
        ("lock --package new --size 1001", "--size of up to 1,000"),
        ("lock --package new --size 1000 --span 4", "--span 4"),
        ("chain --package new --judge cf-540a", "cf-540a sets only the lock"),
    ] {
        let refused = make(arguments);
        assert!(refused.code == 2 && refused.stderr.contains(reason), "{refused:?}");
    }
    assert_eq!(fs::read_dir(folder.path().join("mine")).unwrap().count(), 1);
    assert!(!folder.path().join("new").exists());
}
