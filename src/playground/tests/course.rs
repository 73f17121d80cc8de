//! Plays every level of the course to its goal, and checks what each one hides until then.

use super::{HeadlessApp, small};
use crate::puzzle::course::levels;
use crate::puzzle::{Goal, PageDocument, PuzzleKind};
use crate::text::joined;

/// The keys that reach the goal of each level that is not a coding exercise.
const LOCK: [&str; 12] = [
    "Down Down Enter Right Up Up Up Enter Up Enter",
    "3 Up Up Enter 1 Right Right Right Down Down Down Enter",
    "] ] Enter 2",
    "2 Up Up Enter 1 Up Up Enter",
    "Up Up Up Up Up Up Up Up Up",
    "3 Up Enter Right Up Enter Right Down Down Enter",
    "Enter +4 Enter",
    "o o Enter 4 Enter",
    "Enter 3",
    "o Right Right Right Right Right Right Right Right",
    "Enter 4",
    "Space End Enter 100 Enter",
];
const CHAIN: [&str; 5] = [
    "Right Up Up Right Down",
    "Down Down",
    "Enter Enter Up Enter Up Enter Up Up Enter Enter Up Up Up Enter",
    "Right Right Enter 2",
    "Enter Right Right Up Right Right Down Enter \
Enter Right Up Right Right Right Down Enter \
Up Enter Up Up Right Right Down Right Right Down Enter \
Up Enter Right Down Right Right Up Up Right Up Enter \
Enter",
];

const FIX: &str = "A fix that breaks something later";

fn all_levels() -> Vec<PageDocument> {
    PuzzleKind::ALL.into_iter().flat_map(levels).collect()
}

pub fn level(title: &str) -> PageDocument {
    all_levels().into_iter().find(|level| level.title == title).expect(title)
}

impl HeadlessApp {
    pub(super) fn pick_level(&mut self, title: &str) -> &mut Self {
        let index = all_levels().iter().position(|level| level.title == title).expect(title);
        self.press(&format!("F5 Home {}Enter", "Down ".repeat(index))).finish_work()
    }
}

pub fn at_level(title: &str) -> HeadlessApp {
    let mut playground = small();
    playground.pick_level(title);
    playground
}

fn is_coding_exercise(level: &PageDocument) -> bool {
    matches!(level.goal, Some(Goal::Passes(_)))
}

#[test]
fn both_tracks_are_played_through_with_their_exercises_skipped() {
    for (track, scripts) in [(PuzzleKind::Lock, &LOCK[..]), (PuzzleKind::Chain, &CHAIN)] {
        let levels = levels(track);
        let mut playground = at_level(&levels[0].title);
        let mut unplayed = scripts.iter();
        for level in &levels {
            playground.shows(&level.title).lacks("Done").lacks("A taller window");
            playground.shows(&joined(level.note.split_whitespace(), " "));
            if is_coding_exercise(level) {
                playground.press("PageDown");
            } else {
                playground.press(unplayed.next().unwrap()).shows("✓ Done");
                playground.shows(&level.success).press("Enter");
            }
        }
        assert_eq!(unplayed.next(), None);
        assert_eq!(playground.state().workspace.progress().0.len(), scripts.len());
    }
}

#[test]
fn the_course_has_24_levels() {
    assert_eq!(PuzzleKind::ALL.map(|track| levels(track).len()), [18, 6]);
}

#[test]
fn a_level_opens_with_few_words_and_numbers() {
    for level in all_levels() {
        let text = at_level(&level.title).text();
        // The title's row and the footer are the same on every level.
        let lines: Vec<_> = text.lines().skip(1).take(22).collect();
        let runs = |is_part: fn(&char) -> bool, shortest: usize| {
            let runs = lines.iter().flat_map(|line| line.split(|glyph| !is_part(&glyph)));
            runs.filter(|run| run.len() >= shortest).count()
        };
        let words = runs(char::is_ascii_alphabetic, 2);
        let numbers = runs(char::is_ascii_digit, 1);
        assert!(words <= 140 && numbers <= 50, "{words} words, {numbers} numbers:\n{text}");
    }
}

#[test]
fn no_term_shows_before_the_level_that_introduces_it() {
    let terms = [
        ("cost", "The short way round"),
        (" bar", "Sharing a move"),
        ("settle", "In another order"),
        ("greedy", "Beating greedy"),
        ("best(", "Write: three discs"),
        ("memo", "The same call twice"),
        ("dictionary", "The same call twice"),
        ("tangled", FIX),
        ("box", "Staying outside the box"),
        ("gap", "Staying outside the box"),
    ];
    for levels in PuzzleKind::ALL.map(levels) {
        let words = |level: &PageDocument| {
            let screen = at_level(&level.title).text();
            format!("{screen} {} {}", level.hints.join(" "), level.success).to_lowercase()
        };
        let words: Vec<_> = levels.iter().map(words).collect();
        for (term, title) in terms {
            level(title);
            let Some(home) = levels.iter().position(|level| level.title == title) else { continue };
            assert_eq!(words.iter().position(|words| words.contains(term)), Some(home), "{term}");
        }
    }
}

#[test]
fn no_stray_key_passes_a_level_or_changes_what_it_shows() {
    for level in all_levels().into_iter().filter(|level| !is_coding_exercise(level)) {
        at_level(&level.title).press("Enter Enter").lacks("Done");
        let opening = at_level(&level.title).text();
        for key in ["Esc", "Tab", "i", "y", "b", "n", "v", ">", "Space", "F2"] {
            if key == "Space" && (level.note.contains(key) || opening.contains("memo = {")) {
                continue;
            }
            let text = at_level(&level.title).press(key).press("Esc Ctrl-L").text();
            assert_eq!(text, opening, "{key}");
        }
    }
}

#[test]
fn every_wrong_answer_has_a_reason_and_every_choice_its_own() {
    for level in all_levels() {
        assert!(level.hints.len() >= 2 && !level.success.is_empty(), "{}", level.title);
        let Some(Goal::Answer(question)) = level.goal else { continue };
        match question.choices.len() {
            0 => assert!(!question.otherwise.is_empty() && question.reasons.len() >= 3),
            choices => assert_eq!(question.reasons.len(), choices - 1, "{}", level.title),
        }
        assert!(!question.reasons.contains_key(&question.answer));
    }
    let mut playground = at_level("In another order");
    playground.press("Enter 1").shows("Try another").lacks("Done");
    playground.press("Enter 2").shows("Done");
}

#[test]
fn picking_a_level_again_restores_it() {
    let mut playground = at_level(FIX);
    let opening = playground.text();
    assert_ne!(playground.press("Up Right Up").text(), opening);
    let above_the_footer = |screen: &str| joined(screen.lines().take(23), "\n");
    assert_eq!(above_the_footer(&playground.pick_level(FIX).text()), above_the_footer(&opening));
}

#[test]
fn a_changed_puzzle_never_reaches_the_goal() {
    let mut playground = small();
    playground
        .paste("version = 2\n[[page]]\nlock = { current = '00', target = '42' }\ngoal.moves = 2");
    playground
        .paste("00 11")
        .press("2 Up Enter")
        .shows("optimal!")
        .lacks("✓")
        .shows("the original puzzle");
}

#[test]
fn the_list_opens_where_the_learner_is() {
    let mut playground = at_level(FIX);
    playground.press("F5").shows("you are here").shows("> Chain  2");
    playground.press("Esc Down Down F5").shows("> Chain  3");
}

#[test]
fn a_merged_level_keeps_the_progress_of_either_part() {
    let home = super::keeping::Home::new();
    std::fs::create_dir_all(home.store_folder()).unwrap();
    let parts = [
        ("lock: Four clicks cost two moves", "The short way round"),
        ("lock: the-same-job", "The same call twice"),
        ("lock: why-greedy-fails", "Beating greedy"),
        ("lock: where-it-stops", "A function that calls itself"),
        ("lock: settle-other-rules", "Write: other rules"),
        ("chain: why-it-is-safe", "Staying outside the box"),
        ("chain: Fixing one edge", FIX),
        ("chain: Why n is enough", "Why n is enough"),
    ];
    for (nth, (id, title)) in parts.into_iter().enumerate() {
        home.open(&[]).pick_level(title).lacks("completed earlier");
        let mark = format!("version = 2\nlevel = '{id}'\nmark = 'done'");
        std::fs::write(home.store_folder().join(format!("mark-{nth}.toml")), mark).unwrap();
        home.open(&[]).pick_level(title).shows("completed earlier");
    }
}

#[test]
fn a_goal_below_the_minimum_says_so() {
    let page = |goal: &str| {
        let mut playground = small();
        playground.paste(&format!(
            "version = 2\n[[page]]\nlock = {{ current = '00', target = '42' }}\nchain.edges = '3L 2L 2L 3'\ngoal.{goal}"
        ));
        playground
    };
    page("moves = 1").shows("it takes at least 2");
    page("changes = 0").shows("it takes at least 1");
    // The puzzle that the goal is not about is not shown.
    page("moves = 2").lacks("cannot be done").lacks("Edges");
    page("changes = 1").lacks("cannot be done").lacks("Target");
}

#[test]
fn the_palette_knows_the_word_lesson() {
    small().press("Ctrl-P lesson").shows("capture");
}

#[test]
fn a_long_note_scrolls() {
    let mut playground = small();
    playground
        .paste(&format!("version = 1\nnote = '{}end'\nchain.edges = '1'", "word ".repeat(100)))
        .lacks("word end");
    playground.press("Ctrl-Down Ctrl-Down Ctrl-Down Ctrl-Down").shows("word end");
}
