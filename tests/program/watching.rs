//! The Code tab, with real programs. Rust is the one compiler that is sure to be here.

use crate::pty::{Pty, eventually};

/// Solves the lock of cf-540a if `COST` counts the clicks in the shorter direction.
const SOURCE: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<_> = input.split_whitespace().collect();
    let apart = rows[1].bytes().zip(rows[2].bytes()).map(|(from, to)| u32::from(from.abs_diff(to)));
    println!("{}", apart.map(|clicks| COST).sum::<u32>());
}"#;

#[test]
fn a_solution_is_judged_on_every_save_until_it_passes() {
    let mut pty = Pty::playground("watch lock --judge cf-540a");
    pty.shows("Write a program").keys("ia.rs\r").shows("Wrote a.rs").shows("The smallest failure");
    assert!(pty.file("a.rs").contains("fn main"));
    pty.save("a.rs", SOURCE).shows("does not compile").shows("cannot find value `COST`");
    pty.save("a.rs", &SOURCE.replace("COST", "clicks"))
        .shows("The smallest failure: 1 disc")
        .shows("wrong answer");
    pty.keys("\r").shows("your program printed").shows("best(0) = ").keys("j");
    pty.save("a.rs", &SOURCE.replace("COST", "clicks.min(10 - clicks)"))
        .shows("passed: ")
        .shows("s of the 2 s");
    pty.keys("q").exits(0);
    let names =
        std::fs::read_dir(pty.folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != "state").collect::<Vec<_>>(), ["a.rs"]);
}

#[test]
fn a_chain_that_is_answered_wrongly_is_drawn() {
    Pty::playground("watch chain -- awk 'NR > 1 { print 1 }'")
        .shows("wrong answer")
        .shows("A failure: 4 edges")
        .shows("@ start, met again");
}

#[test]
fn the_last_level_is_done_by_a_program_that_passes() {
    let mut pty = Pty::shell("lockchain learn");
    pty.shows("Course")
        .keys("\x1b[F\r")
        .shows("Write: any turns")
        .keys(":name a command\rlockchain chain\r")
        .shows("passed")
        .shows("Done");
}

#[test]
fn output_stays_text_and_nothing_outlives_the_playground() {
    let mut pty = Pty::playground(r#"watch lock -- printf '\033]0;owned\007'"#);
    assert!(!pty.shows("\\u{1b}]0;owned").bytes().contains(&0x07));

    let mut pty =
        Pty::playground("watch lock --timeout 500 -- sh -c 'echo $$ > pid; exec sleep 500'");
    let pid = || {
        std::fs::read_to_string(pty.folder.path().join("pid"))
            .ok()?
            .trim()
            .parse()
            .ok()
            .and_then(rustix::process::Pid::from_raw)
    };
    assert!(eventually(|| pid().is_some()));
    let pid = pid().unwrap();
    pty.keys("q").exits(0);
    assert!(rustix::process::test_kill_process(pid).is_err());
}

/// A script that prints this number, which is wrong for every lock.
fn printing(number: u32) -> String {
    format!("echo {number}\n")
}

#[test]
fn a_save_is_noticed_through_a_new_folder_a_new_link_and_an_interpreters_path() {
    let mut pty = Pty::shell(
        "mkdir real; echo echo 701 > real/s; ln -s real/s link; exec lockchain watch lock -- /bin/sh link",
    );
    let folder = pty.folder.path().to_owned();
    pty.shows("says 701").save("real/s", &printing(702)).shows("says 702");

    std::fs::remove_dir_all(folder.join("real")).unwrap();
    std::fs::create_dir(folder.join("real")).unwrap();
    pty.save("real/s", &printing(703)).shows("says 703");

    pty.save("other", &printing(704));
    std::os::unix::fs::symlink("other", folder.join("new-link")).unwrap();
    std::fs::rename(folder.join("new-link"), folder.join("link")).unwrap();
    pty.shows("says 704").save("other", &printing(705)).shows("says 705");
}

#[test]
fn the_editor_gets_the_terminal_and_the_keys_and_its_save_is_judged() {
    let mut pty = Pty::shell(
        r#"echo echo 701 > s; echo 'sleep 500 & echo $! > daemon; echo Editing; read line; echo "$line" > "$1"' > editor
           EDITOR=false VISUAL='sh editor' exec lockchain watch lock -- sh s"#,
    );
    pty.shows("says 701").keys("e").shows("Editing").is_restored();
    pty.keys("echo 702\r").shows("says 702").shows("The smallest failure").keys("?").shows("Help");

    // A process that an editor leaves running, such as its window, must not be killed as if a
    // solution had left it.
    let daemon =
        rustix::process::Pid::from_raw(pty.file("daemon").trim().parse().unwrap()).unwrap();
    assert!(rustix::process::kill_process(daemon, rustix::process::Signal::KILL).is_ok());
}

#[test]
fn a_missing_editor_is_named() {
    let mut pty =
        Pty::shell("echo echo 7 > s; VISUAL=no-such-editor exec lockchain watch lock -- sh s");
    pty.shows("says 7").keys("e").shows("Cannot run no-such-editor").keys("q").exits(0);
}

#[test]
fn an_empty_visual_is_passed_over_and_a_killed_editor_leaves_no_trace() {
    let mut pty = Pty::shell(
        r#"echo echo 7 > s; printf '#!/bin/sh\nstty -echo; kill -9 $$' > ed; chmod +x ed
           HOME=$PWD VISUAL= EDITOR='~/ed' exec lockchain watch lock -- sh s"#,
    );
    pty.shows("says 7").keys("e").shows("ended with").keys("q").exits(0);
}

#[test]
fn saves_are_judged_while_an_editor_waits_in_a_window_of_its_own() {
    let mut pty = Pty::shell(
        r#"echo echo 701 > s; printf '#!/bin/sh\necho echo 702 > s; while [ -e s ]; do sleep 1; done' > any; chmod +x any
           VISUAL='no-such-editor || A=b ./any --wait' exec lockchain watch lock -- sh s"#,
    );
    pty.shows("says 701").keys("e").shows("says 702").keys("q").exits(0);
}

#[test]
fn a_line_that_the_editor_leaves_unread_comes_back_to_the_playground() {
    let mut pty = Pty::shell(
        r#"echo echo 701 > s; printf '#!/bin/sh\nwhile [ -e s ]; do sleep 1; done' > any; chmod +x any
           VISUAL=./any exec lockchain watch lock -- sh s"#,
    );
    pty.shows("says 701").keys("e").shows("Waiting for your editor").keys("\r");
    pty.shows("says 701").keys("q").exits(0);
}
