//! The commands that the README, the docs and `--help` show.

use std::fs;
use std::path::Path;

use crate::pty::Pty;
use crate::{answer, run, shell};

fn pages() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let in_page = |page: &String| {
        page.split(&format!("```{language}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    pages().iter().flat_map(in_page).collect()
}

#[test]
fn every_console_block_prints_what_it_shows() {
    let blocks = blocks("console");
    assert!(blocks.len() > 5);
    for block in blocks {
        let folder = tempfile::tempdir().unwrap();
        let commands = block.lines().filter_map(|line| line.strip_prefix("$ "));
        let transcript: String = commands
            .map(|command| {
                format!(
                    "$ {command}\n{}",
                    shell(folder.path(), &format!("exec 2>&1; {command}")).stdout
                )
            })
            .collect();
        assert_eq!(crate::without_output_count(&transcript), crate::without_output_count(&block));
    }
}

#[test]
fn the_documented_puzzle_file_opens() {
    assert_eq!(
        blocks("toml").into_iter().map(|file| answer("lock", file)).collect::<Vec<_>>(),
        ["2\n", "2\n"]
    );
}

fn examples(subcommand: &str) -> Vec<String> {
    let help = run(format!("{subcommand} --help").trim(), "").stdout;
    let examples: Vec<_> = help
        .rsplit_once("Examples:\n")
        .unwrap()
        .1
        .lines()
        .map(|line| line.trim().to_owned())
        .collect();
    assert!(examples.iter().all(|example| example.contains("lockchain")), "{help}");
    examples
}

#[test]
fn every_help_ends_with_examples_that_work() {
    for subcommand in ["lock", "chain", "check", "gen", "stress", "progress", "completions", "man"]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("first.toml"), "version = 1\nchain.edges = 'L'").unwrap();
        for example in examples(subcommand) {
            let outcome = shell(folder.path(), &example);
            assert_eq!(
                (outcome.code, outcome.stdout.starts_with("wrong")),
                (example.contains("greedy").into(), example.contains("greedy")),
                "{example}: {outcome:?}"
            );
        }
    }
    for example in ["", "learn", "watch"].into_iter().flat_map(examples) {
        let setup = "for name in first second third; do echo 0 1 > $name.toml; done";
        Pty::shell(&format!("{setup}; {example}")).shows("quit").keys("\x03").exits(0);
    }
}
