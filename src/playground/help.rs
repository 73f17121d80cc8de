//! The text of the help: the puzzles' rules, then the keys, those that work here first.

use super::keymap::SECTIONS;
use super::state::Context;
use crate::lock::Rules;
use crate::text::count;

const KEY_COLUMN: usize = 22;

#[derive(Clone)]
pub enum HelpLine {
    Heading(&'static str),
    Text(String),
    /// Keys, padded to their column, and what they do.
    Keys(String, String),
}

pub fn lines(context: Context, rules: Rules, width: usize) -> Vec<HelpLine> {
    let up_to = |most: u8, noun| {
        if most == 1 {
            count(1, noun)
        } else {
            format!("1 to {most} {noun}s")
        }
    };
    let lock = format!(
        "Turn the discs from Current to Target in the fewest moves. One move turns {} together by {}, up or down; {} wraps to 0. \
         Below the dials, = marks a disc that is right, and arrows those about to turn.",
        up_to(rules.span(), "neighbouring disc"),
        up_to(rules.clicks(), "click"),
        rules.base() - 1,
    );
    let chain = "4L 5R 2 goes 4 east from o, turns left, goes 5, turns right and goes 2. Keep the turns, and choose lengths from 1 to \
                 the number of edges so that the chain is simple: no crossing (X), touch (*) or overlap (#).";
    let pasting = "Paste a whole judge input into any pane, and it goes where it belongs.";

    let mut lines = Vec::new();
    for (heading, text) in [
        ("The lock (BOJ 1514)", lock.as_str()),
        ("The chain (BOJ 14961)", chain),
        ("Pasting", pasting),
    ] {
        lines.push(HelpLine::Heading(heading));
        lines.extend(
            textwrap::wrap(text, width)
                .into_iter()
                .map(|line| HelpLine::Text(line.into_owned())),
        );
        lines.push(HelpLine::Text(String::new()));
    }
    let is_a_pane = |context: &Context| Context::PANES.contains(context);
    let mut sections: Vec<_> = SECTIONS
        .iter()
        .filter(|section| {
            section.contexts.contains(&context) || section.contexts.iter().any(is_a_pane)
        })
        .collect();
    sections.sort_by_key(|section| !section.contexts.contains(&context));
    for section in sections {
        lines.push(HelpLine::Heading(section.title));
        for binding in section.bindings {
            let names = binding.names();
            let keys = if names.join(", ").len() < KEY_COLUMN {
                vec![names.join(", ")]
            } else {
                names
            };
            let help = textwrap::wrap(binding.help, width.saturating_sub(KEY_COLUMN).max(10));
            for row in 0..keys.len().max(help.len()) {
                let keys = format!("{:KEY_COLUMN$}", keys.get(row).map_or("", String::as_str));
                lines.push(HelpLine::Keys(
                    keys,
                    help.get(row).map(ToString::to_string).unwrap_or_default(),
                ));
            }
        }
        lines.push(HelpLine::Text(String::new()));
    }
    lines.pop();
    lines
}
