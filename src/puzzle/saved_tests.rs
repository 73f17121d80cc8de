//! Tests reading and writing puzzle files.

use std::collections::BTreeMap;

use super::document::HiddenContent;
use super::{
    Goal, PageDocument, PuzzleKind, Question, RuleOverrides, from_toml, read_locks, to_toml,
    was_written_by_us,
};
use crate::chain;
use crate::chain::layout::LayoutMethod;
use crate::lock::{self, Lock, Move, Rules};
use crate::text::Error;

/// This file and the next were saved by real releases. They must never be edited, and must always
/// open with nothing lost.
const VERSION_1: &str = include_str!("../../tests/cases/version-1.toml");
const VERSION_2: &str = include_str!("../../tests/cases/version-2.toml");

fn open(text: &str) -> Result<Vec<PageDocument>, Error> {
    from_toml(text, RuleOverrides::default())
}

fn first_page() -> PageDocument {
    PageDocument {
        title: "Lesson 1: \"greedy\" 자물쇠".into(),
        note: "Try it first.\nThen reveal.".into(),
        lock: Some(Lock::new(Rules::new(2, 2, 8).unwrap(), vec![0, 1, 2], vec![7, 7, 0]).unwrap()),
        moves: vec![Move::new(1, 2, -1).unwrap(), Move::new(3, 3, 2).unwrap()],
        chain: Some(chain::parse("4L 5R 2R 2R 4L 5").unwrap()),
        layout: LayoutMethod::Repair,
        hidden: HiddenContent::Answers,
        ..PageDocument::default()
    }
}

#[test]
fn a_version_1_file_opens_whole_and_stays_version_1() {
    let expected = [first_page()];
    let copied = format!("```toml\n{}```", VERSION_1.replace(" = ", "\u{a0}= "));
    let written = to_toml(&expected);
    for text in [VERSION_1, &VERSION_1.replace('\n', "\r"), &copied, &written] {
        assert_eq!(open(text).unwrap(), expected);
    }
    assert!(written.starts_with("version = 1\n"));
    assert_eq!(written, VERSION_1);
}

#[test]
fn a_version_2_file_opens_whole() {
    let question = Question {
        text: "Which is the state?".into(),
        choices: vec!["the digits".into(), "two needs".into()],
        answer: 2,
        reasons: BTreeMap::from([(1, "Only the needs matter.".into())]),
        otherwise: "Look again.".into(),
        is_prediction: false,
    };
    let lock = lock::parse("123456789 451926121", Rules::default()).unwrap().remove(0);
    let expected = [
        PageDocument {
            title: "Lesson 2: \"greedy\" 자물쇠".into(),
            view: "lock play".into(),
            hints: vec!["Share a move.".into(), "Split the 4 as 2 + 2.".into()],
            success: "That beats greedy.".into(),
            tried: chain::parse("4L 5R 2R 2R 3L 5").ok(),
            goal: Some(Goal::Moves(3)),
            ..first_page()
        },
        PageDocument {
            view: "table".into(),
            step: 2,
            goal: Some(Goal::Answer(question)),
            ..lock.into()
        },
        PageDocument { goal: Some(Goal::Changes(1)), ..chain::parse("2L 2L 2L 2").unwrap().into() },
        PageDocument {
            goal: Some(Goal::Passes(super::CodingTask {
                kind: PuzzleKind::Chain,
                size: None,
                shape: None,
                idioms: Vec::new(),
            })),
            ..chain::parse("LR").unwrap().into()
        },
    ];
    assert_eq!(open(VERSION_2).unwrap(), expected);
    assert_eq!(open(&to_toml(&expected)).unwrap(), expected);
}

#[test]
fn files_that_any_release_saved_are_ours_and_files_written_by_hand_are_not() {
    let is_ours = |text: &str| was_written_by_us(text, &open(text).unwrap());
    let plain = "version = 1\n\n[lock]\ncurrent = \"12\"\ntarget = \"34\"\n";
    // The first release wrote keys even when they had their default values, and later releases kept
    // any key that a file already had.
    let first_release = format!(
        "{plain}span = 3\nclicks = 3\nbase = 10\n\n[chain]\nedges = \"1\"\nlayout = \"outward\"\n"
    );
    let once_had_lengths = "version = 2\n\n[[page]]\ntitle = \"\"\n\n[page.chain]\nedges = \"1\"\n";
    for text in [VERSION_1, plain, &first_release, once_had_lengths] {
        assert!(is_ours(text), "{text}");
    }
    for (ours, theirs) in [
        ("\"12\"", "\"12\" # mine"),
        ("12", "1 2"),
        ("\"12\"", "'12'"),
        ("[lock]", "# mine\n[lock]"),
    ] {
        assert!(!is_ours(&plain.replace(ours, theirs)), "{theirs}");
    }
}

#[test]
fn any_spelling_of_valid_toml_is_a_puzzle_file() {
    for text in [
        "\"version\" = 1\n[ lock ]\ncurrent = '555'\ntarget = '464'",
        "'version'=1\nlock={current='555',target='464'}",
    ] {
        assert_eq!(
            read_locks(text.as_bytes(), RuleOverrides::default()).unwrap().value[0].target(),
            [4, 6, 4]
        );
    }
}

#[test]
fn faults_are_placed_in_the_file() {
    let page = "version = 2\n[[page]]\nchain.edges = '1'\n";
    let cases = [
        (
            "version = 4\ncolour = 1",
            "line 1, column 11: this file is version 4, and this lockchain reads versions 1 to 3; it needs a newer lockchain",
        ),
        (
            "[chain]\nedges = '1'",
            "line 1, column 1: a puzzle file starts with version = 1, or version = 2 for pages",
        ),
        ("version = 1", "line 1, column 12: the file has neither [lock] nor [chain]"),
        ("version = 2", "line 1, column 12: the file has no [[page]]"),
        ("version = 1\n[chain]\nedges = '4L 5X'", "line 3, column 14: a turn is L or R, not 'X'"),
        (
            "version = 1\n[chain]\nedges = '''\n4L\n 5R 5X 2'''",
            "line 5, column 6: a turn is L or R, not 'X'",
        ),
        (
            "version = 1\n[chain]\nedges = \"\"\"4L \\\n 5R\\n5X 2\"\"\"",
            "line 4, column 7: a turn is L or R, not 'X'",
        ),
        (
            "version = 1\n[chain]\nedges = '4'\nlayuot = 'repair'",
            "line 4, column 1: there is no key `layuot`, expected one of `edges`, `layout`, `lengths`",
        ),
        (
            "version = 1\n[lock]\ncurrent = '1'\ntarget = '2'\nspan = 5",
            "line 5, column 8: span must be 1 to 4, not 5",
        ),
        (
            "version = 1\n[lock]\ncurrent = '1'\ntarget = '22'",
            "line 4, column 10: the current row has 1 digit but the target has 2",
        ),
        (&format!("{page}goal.moves = 1"), "line 2, column 1: page 1 has a goal that needs a lock"),
        (
            &format!("{page}goal.question = 'Why?'"),
            "line 4, column 1: page 1 has a bad goal: a question needs an answer",
        ),
        (
            &format!("{page}run = 'rm'"),
            "line 4, column 1: there is no key `run`, expected one of `id`, `show`, `title`, `note`, `hidden`, `view`, `step`, `hints`, `success`, `lock`, `chain`, `goal`",
        ),
    ];
    for (text, fault) in cases {
        assert_eq!(open(text).unwrap_err().to_string(), fault);
    }
}

#[test]
fn every_goal_of_the_course_is_written_as_it_was_read_and_needs_version_3() {
    for level in PuzzleKind::ALL.into_iter().flat_map(super::course::levels) {
        let pages = [level];
        assert_eq!(open(&to_toml(&pages)).unwrap(), pages);
    }
    for goal in [
        "draws = 'LL'",
        "finishes = 'box'",
        "idioms = ['memo']\ngoal.passes = 'chain'",
        "predict = true\ngoal.question = 'Why?'\ngoal.answer = 1",
    ] {
        let file =
            |version| format!("version = {version}\n[[page]]\nchain.edges = '1'\ngoal.{goal}");
        assert!(open(&file(3)).is_ok(), "{goal}");
        assert!(open(&file(2)).unwrap_err().to_string().contains("needs version = 3"), "{goal}");
    }
}

#[test]
fn a_short_file_that_would_take_gigabytes_is_refused_unread() {
    let refusal = |page: &str, times| {
        let text = format!("version = 3\n{}", page.repeat(times));
        from_toml(&text, RuleOverrides::default()).unwrap_err().to_string()
    };
    assert!(
        refusal("[[page]]\nchain.edges = 'L*99999'\n", 1000)
            .contains("with page 101, repeats add over 10,000,000")
    );
    assert!(refusal("[[page]]\ntitle = 'a'\n", 1_000_000).contains("holds 2,000,000 keys"));
}
