//! docs/keys.md is made from the commands. `LOCKCHAIN_BLESS=1 cargo test` rewrites it.

use crate::playground::REGISTRY;
use crate::playground::app::{Command, dispatch, replay};
use crate::playground::general::palette;
use crate::playground::widgets::field::EDITING;
use crate::playground::widgets::key::Key;
use crate::playground::work::ViewId;
use crate::puzzle::Tab;
use crate::text::joined;

/// A command that has no key is listed by the name under which the palette finds it.
fn row(keys: &str, name: &str, about: &str) -> String {
    let keys = joined(keys.split_whitespace().map(|key| format!("`{key}`")), " ");
    let how = if keys.is_empty() { format!("*{name}*") } else { keys };
    format!("| {how} | {about} |\n")
}

fn table<'a>(title: &str, commands: impl IntoIterator<Item = &'a Command>) -> String {
    let mut commands = Vec::from_iter(commands);
    commands.dedup_by_key(|command| command.name);
    let rows = commands.into_iter().map(|command| row(command.keys, command.name, command.about));
    format!("\n## {title}\n\n| Keys | Action |\n|---|---|\n{}", joined(rows, ""))
}

#[test]
fn the_page_of_keys_is_current() {
    let mut page =
        "# Keys\n\nIn an input, letters are typed as text, so press `Esc` first to use them as commands. \
         A name in *italics* is a command with no key. Press `Ctrl-P` and type that name.\n"
            .to_owned();
    page += &table("Opening a view", []);
    let with_keys = REGISTRY.views.iter().filter(|view| !view.keys.is_empty());
    page.extend(with_keys.map(|view| row(view.keys, view.id.name, view.about)));
    let is_general = |own: &Command| {
        REGISTRY
            .anywhere
            .concat()
            .iter()
            .any(|other| (other.name, other.keys) == (own.name, own.keys))
    };
    page += &table("In an input", REGISTRY.in_an_input.iter().filter(|own| !is_general(own)));
    let editing =
        EDITING.iter().flat_map(|(keys, _)| keys.split(' ')).map(|key| format!("`{key}`"));
    page += &format!("\nText is edited as in a shell, with {}.\n", joined(editing, " "));
    let shared = [
        ("In a replay", replay::COMMANDS),
        ("In a chain's picture", REGISTRY.info(ViewId::BOX).shared_commands[1]),
        ("On a lesson's page", REGISTRY.on_a_page),
    ];
    let titles = ["Anywhere", "Files", "Lessons", "Making a lesson"];
    assert_eq!(titles.len(), REGISTRY.anywhere.len());
    for (title, commands) in titles.into_iter().zip(REGISTRY.anywhere.iter().copied()).chain(shared)
    {
        page += &table(title, commands);
    }
    for view in REGISTRY.views.iter().filter(|view| view.id != ViewId::CHAIN_CODE) {
        let is_shared = |own: &Command| {
            shared.iter().any(|(_, all)| all.iter().any(|it| it.about == own.about))
        };
        let own: Vec<_> = dispatch::of_view(view).map(|binding| binding.command).collect();
        page += &table(
            &format!(
                "In {}",
                if view.id.tab == Tab::Code { "code".to_owned() } else { view.id.full_name() }
            ),
            own.iter().filter(|command| !is_general(command) && !is_shared(command)),
        );
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("LOCKCHAIN_BLESS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace('\r', ""), page);
}

#[test]
fn every_key_in_the_registry_exists_and_is_neither_a_capital_nor_a_turn() {
    let bindings = dispatch::all(super::small().state());
    for command in bindings.iter().map(|binding| &binding.command).chain(REGISTRY.in_an_input) {
        for name in command.keys.split_whitespace() {
            let key = Key::named(name)
                .unwrap_or_else(|| panic!("{} has no such key as {name}", command.name));
            // A terminal reports Ctrl with a capital, and Shift-Tab as a key of its own.
            assert_eq!(Key::of(key.into()), key, "no terminal sends {name}");
            assert!(
                command.starts_typing
                    || !key.character().is_some_and(|key| key.is_uppercase() || "lr".contains(key)),
                "{name}"
            );
        }
    }
}

#[test]
fn the_palette_is_short_and_has_every_command_that_has_no_key() {
    let all = dispatch::all(super::small().state());
    let names: Vec<_> = all.iter().map(palette::name_of).collect();
    for (binding, name) in all.iter().zip(&names) {
        let is_reached = !binding.command.keys.is_empty()
            || matches!(binding.scope, dispatch::CommandScope::Opener(_));
        assert!(is_reached || palette::LISTED.contains(&name.as_str()), "{name}");
    }
    for &listed in palette::LISTED {
        assert!(names.iter().any(|name| name == listed), "{listed}");
    }
    assert!(palette::LISTED.len() < 50);
}
