//! The one table of keys. It dispatches them, and writes the footer and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::InputRequest as Text;

use super::action::Action::{self, App, Chain, Dialog, Edit, Hand, Lock, Replay};
use super::action::{
    App as A, ChainAction as C, DialogAction as D, HandAction as H, LockAction as L, Playback as P,
};
use super::state::Context::{self, *};

/// Keys that belong together, such as the two directions of one command.
pub struct Binding {
    /// Alternatives are separated by spaces, and the footer shows the first.
    pub keys: &'static [(&'static str, Action)],
    /// Its word in the footer.
    pub hint: &'static str,
    /// The footer has room for the lowest ranks only.
    pub rank: u8,
    pub help: &'static str,
}

pub struct Section {
    pub title: &'static str,
    pub contexts: &'static [Context],
    pub bindings: &'static [Binding],
}

/// The rank of what the footer always shows, at its end.
pub const PINNED: u8 = 0;
/// The rank of what only the help lists.
pub const UNLISTED: u8 = u8::MAX;
const FAR: isize = isize::MAX / 2;

const fn bind(
    keys: &'static [(&'static str, Action)],
    hint: &'static str,
    rank: u8,
    help: &'static str,
) -> Binding {
    Binding {
        keys,
        hint,
        rank,
        help,
    }
}

/// The first section that fits the context and has the key wins.
#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { title: "Typing a puzzle", contexts: &[Input], bindings: &[
        bind(&[("Enter", App(A::Enter))], "to Target", 2, "go to Target, or start the replay"),
        bind(&[("Esc", App(A::Escape))], "commands", 3, "go to the view, where letters are commands"),
    ] },
    Section { title: "Editing text", contexts: &[Input, Form, Prose], bindings: &[
        bind(&[("Left", Edit(Text::GoToPrevChar)), ("Right", Edit(Text::GoToNextChar))], "move", 30, "move the caret, or change a choice"),
        bind(&[("Ctrl-Left", Edit(Text::GoToPrevWord)), ("Ctrl-Right", Edit(Text::GoToNextWord))], "", UNLISTED, "move by a word"),
        bind(&[("Home Ctrl-A", Edit(Text::GoToStart)), ("End Ctrl-E", Edit(Text::GoToEnd))], "", UNLISTED, "go to the start or the end"),
        bind(&[("Backspace Ctrl-H", Edit(Text::DeletePrevChar)), ("Delete", Edit(Text::DeleteNextChar))], "", UNLISTED, "delete a character"),
        bind(&[("Ctrl-W", Edit(Text::DeletePrevWord))], "", UNLISTED, "delete a word"),
        bind(&[("Ctrl-U", Edit(Text::DeleteLine))], "clear", 9, "clear the input"),
    ] },
    Section { title: "Playing the lock by hand", contexts: &[LockHand], bindings: &[
        bind(&[("Left", Hand(H::Select(-1))), ("Right", Hand(H::Select(1)))], "select", 1, "select discs, or drag over them"),
        bind(&[("Home", Hand(H::Select(-FAR))), ("End", Hand(H::Select(FAR)))], "", UNLISTED, "select the first or last discs"),
        bind(&[("1", Hand(H::Width(1))), ("2", Hand(H::Width(2))), ("3", Hand(H::Width(3))), ("4", Hand(H::Width(4)))], "width", 2, "select so many discs"),
        bind(&[("Shift-Left", Hand(H::Widen(-1))), ("Shift-Right", Hand(H::Widen(1)))], "", UNLISTED, "select fewer or more discs"),
        bind(&[("Up", Hand(H::Turn(1))), ("Down", Hand(H::Turn(-1)))], "turn", 1, "turn them, or use the wheel"),
        bind(&[("Enter", Hand(H::Commit))], "commit", 1, "commit the move, or right-click"),
        bind(&[("h Space", Hand(H::Hint))], "hint", 3, "set up a best next move"),
        bind(&[("f", Hand(H::Finish))], "finish", 8, "finish from here, and replay that"),
        bind(&[("R", Hand(H::Restart))], "restart", 9, "take back every move"),
    ] },
    Section { title: "Playing the chain by hand", contexts: &[ChainHand], bindings: &[
        bind(&[("Left", Chain(C::Select(-1))), ("Right", Chain(C::Select(1)))], "select", 1, "select an edge, or click it"),
        bind(&[("Home", Chain(C::Select(-FAR))), ("End", Chain(C::Select(FAR)))], "", UNLISTED, "select the first or last edge"),
        bind(&[("Up", Chain(C::Lengthen(1))), ("Down", Chain(C::Lengthen(-1)))], "length", 1, "lengthen or shorten it, or use the wheel"),
        bind(&[("Space", Chain(C::Flip))], "flip", 1, "flip its turn"),
        bind(&[("i Insert", Chain(C::Insert))], "insert", 3, "insert an edge after it"),
        bind(&[("d Delete", Chain(C::Delete))], "delete", 3, "delete it"),
    ] },
    Section { title: "Playing either by hand", contexts: &[LockHand, ChainHand], bindings: &[
        bind(&[("Esc p F2", App(A::Escape))], "end", 1, "end play"),
        bind(&[("u Backspace", App(A::Undo))], "undo", 4, "undo"),
    ] },
    Section { title: "Replaying", contexts: &[Plan, Study, Drawing], bindings: &[
        bind(&[("Space", Replay(P::Toggle))], "play", 1, "play or pause"),
        bind(&[("Left Up", Replay(P::Step(-1))), ("Right Down", Replay(P::Step(1)))], "step", 1, "step back or on"),
        bind(&[("Home", Replay(P::Start)), ("End", Replay(P::End))], "ends", 14, "jump to the start or the end"),
        bind(&[("+ =", Replay(P::Speed(1))), ("- _", Replay(P::Speed(-1)))], "speed", 9, "faster or slower"),
        bind(&[("p F2", App(A::Play))], "by hand", 2, "play this puzzle by hand"),
        bind(&[("Enter", App(A::Enter))], "edit", 12, "go back to the input"),
        bind(&[("u Backspace", App(A::Undo))], "undo", 21, "undo"),
    ] },
    Section { title: "The plan", contexts: &[Plan, Study], bindings: &[
        bind(&[("c", Lock(L::Compare))], "compare", 4, "compare the best plan with greedy's"),
        bind(&[("w", Lock(L::Watch))], "watch search", 8, "watch Dijkstra's search"),
        bind(&[("s", Lock(L::NextSolver))], "solver", 10, "next solver: table, dijkstra, greedy"),
    ] },
    Section { title: "A comparison, a search or your own plan", contexts: &[Study], bindings: &[
        bind(&[("Esc", App(A::Escape))], "back", 1, "go back to the plan"),
    ] },
    Section { title: "Your own plan", contexts: &[Plan, Study, LockHand], bindings: &[
        bind(&[("t", Lock(L::TypePlan))], "type a plan", 11, "type a plan, such as 1-2 -3, 1 -3"),
    ] },
    Section { title: "Layouts", contexts: &[Drawing], bindings: &[
        bind(&[("l", Chain(C::NextLayout))], "layout", 3, "next layout: outward, compact, repair"),
        bind(&[("k", Chain(C::Adopt))], "keep result", 13, "keep the result as the typed chain"),
        bind(&[("v", Chain(C::NextPanels))], "view", 15, "view both chains, the result, or the typed one"),
    ] },
    Section { title: "The drawing", contexts: &[Drawing, ChainHand], bindings: &[
        bind(&[("f .", Chain(C::Fit))], "fit", 4, "fit the whole chain, or go back to ASCII"),
        bind(&[("[", Chain(C::ZoomOut)), ("]", Chain(C::ZoomIn))], "zoom", 10, "zoom out or in; in a replay, so does the wheel"),
        bind(&[("Shift-Left H", Chain(C::Pan(-1, 0))), ("Shift-Right L", Chain(C::Pan(1, 0)))], "pan", 16, "pan sideways, or drag"),
        bind(&[("Shift-Up K", Chain(C::Pan(0, -1))), ("Shift-Down J", Chain(C::Pan(0, 1)))], "", UNLISTED, "pan up or down"),
        bind(&[("x", Chain(C::NextContact))], "next crossing", 11, "jump to the next crossing"),
        bind(&[("t", Chain(C::TryAnswer))], "try my answer", 8, "try my answer: new lengths, the same turns"),
        bind(&[("E", Chain(C::Picture))], "SVG", 22, "export a picture as SVG"),
    ] },
    Section { title: "In either view", contexts: &[Plan, Study, Drawing, LockHand, ChainHand], bindings: &[
        bind(&[("g F3", App(A::Gallery))], "gallery", 6, "open the gallery of edge cases"),
        bind(&[("z F4", App(A::Enlarge))], "enlarge", 7, "enlarge this half, or show both"),
        bind(&[("a", App(A::Hide))], "answers", 12, "hide or reveal the answers"),
        bind(&[("n", App(A::Random))], "random", 17, "make a random puzzle"),
        bind(&[("r", App(A::Rules))], "rules", 17, "change the lock's span, clicks and base"),
        bind(&[("S", App(A::Save))], "save", 18, "save a puzzle file"),
        bind(&[("o", App(A::Open))], "open", 19, "open a file"),
        bind(&[("e", App(A::Export))], "export", 20, "export this puzzle as judge input"),
        bind(&[("U", App(A::Redo))], "redo", 23, "redo"),
        bind(&[("m", App(A::Mouse))], "mouse", 24, "turn the mouse off to copy text, or on"),
        bind(&[("q", App(A::Leave))], "quit", PINNED, "quit"),
    ] },
    Section { title: "In an input", contexts: &[Input], bindings: &[
        bind(&[("F2", App(A::Play))], "by hand", 10, "play this puzzle by hand"),
        bind(&[("F3", App(A::Gallery))], "gallery", 4, "open the gallery of edge cases"),
        bind(&[("F4", App(A::Enlarge))], "enlarge", 11, "enlarge this half, or show both"),
    ] },
    Section { title: "Panes, lessons, undo and files", contexts: &[Input, Plan, Study, Drawing, LockHand, ChainHand], bindings: &[
        bind(&[("Tab", App(A::Pane(1)))], "next pane", 5, "go to the next pane"),
        bind(&[("Shift-Tab", App(A::Pane(-1)))], "", UNLISTED, "go to the pane before"),
        bind(&[("PageUp", App(A::Page(-1))), ("PageDown", App(A::Page(1)))], "", UNLISTED, "move through a lesson of several files"),
        bind(&[("Ctrl-X", App(A::Undo)), ("Ctrl-Y", App(A::Redo))], "", UNLISTED, "undo or redo"),
        bind(&[("Ctrl-S", App(A::Save)), ("Ctrl-O", App(A::Open))], "", UNLISTED, "save or open"),
    ] },
    Section { title: "A form", contexts: &[Form, Prose], bindings: &[
        bind(&[("Enter", Dialog(D::Accept))], "done", 1, "do it"),
        bind(&[("Up Shift-Tab", Dialog(D::Move(-1))), ("Down Tab", Dialog(D::Move(1)))], "field", 2, "go to another field"),
        bind(&[("Esc", Dialog(D::Close))], "cancel", 1, "cancel"),
    ] },
    Section { title: "The gallery", contexts: &[Gallery], bindings: &[
        bind(&[("Enter", Dialog(D::Accept))], "open", 2, "open the puzzle"),
    ] },
    Section { title: "The gallery and the help", contexts: &[Gallery, Help], bindings: &[
        bind(&[("Up", Dialog(D::Move(-1))), ("Down", Dialog(D::Move(1)))], "move", 1, "move by a line"),
        bind(&[("PageUp", Dialog(D::Page(-1))), ("PageDown Space", Dialog(D::Page(1)))], "page", 2, "move by a page"),
        bind(&[("Home", Dialog(D::Move(-FAR))), ("End", Dialog(D::Move(FAR)))], "", UNLISTED, "go to the top or the bottom"),
        bind(&[("Esc q", Dialog(D::Close))], "close", 3, "close it"),
    ] },
    Section { title: "A question", contexts: &[Question], bindings: &[
        bind(&[("y Y", Dialog(D::Accept))], "yes", 1, "yes"),
        bind(&[("n N", Dialog(D::Decline))], "no", 1, "no"),
        bind(&[("Esc", Dialog(D::Close))], "go back", 1, "go back"),
    ] },
    Section { title: "A title or a note", contexts: &[Prose], bindings: &[
        bind(&[("F1", App(A::Help))], "help", PINNED, "help, since ? is text here"),
    ] },
    Section { title: "Getting help", contexts: &[Input, Plan, Study, Drawing, LockHand, ChainHand, Form, Gallery, Help, Question], bindings: &[
        bind(&[("? F1", App(A::Help))], "help", PINNED, "open or close this help"),
    ] },
    Section { title: "The terminal", contexts: Context::ALL, bindings: &[
        bind(&[("Ctrl-C", App(A::Quit))], "quit", PINNED, "quit at once"),
        bind(&[("Ctrl-Z", App(A::Suspend))], "", UNLISTED, "suspend to the shell"),
        bind(&[("Ctrl-L", App(A::Repaint))], "", UNLISTED, "repaint the screen"),
    ] },
];

impl Binding {
    /// Its keys by their first names: `Left/Right`.
    pub fn name(&self) -> String {
        joined(&self.nth_names(0))
    }

    /// Its keys by each of their names: `Home/End`, then `Ctrl-A/Ctrl-E`.
    pub fn names(&self) -> Vec<String> {
        let names = (0..)
            .map(|nth| self.nth_names(nth))
            .take_while(|names| !names.is_empty());
        names.map(|names| joined(&names)).collect()
    }

    fn nth_names(&self, nth: usize) -> Vec<&'static str> {
        self.keys
            .iter()
            .filter_map(|(names, _)| names.split(' ').nth(nth))
            .collect()
    }
}

/// `Left/Right`, `Shift-Left/Right` or `[ ]`, where a slash would read as a key.
fn joined(names: &[&str]) -> String {
    let separator = if names.contains(&"[") { " " } else { "/" };
    let shortened = names.iter().enumerate().map(|(index, name)| {
        name.strip_prefix("Shift-")
            .filter(|_| index > 0 && names[0].starts_with("Shift-"))
            .unwrap_or(name)
    });
    shortened.collect::<Vec<_>>().join(separator)
}

pub fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    SECTIONS
        .iter()
        .filter(move |section| section.contexts.contains(&context))
        .flat_map(|section| section.bindings)
}

pub fn action(context: Context, key: KeyEvent) -> Option<Action> {
    // Windows reports releases too, which would make every key count twice.
    if key.kind == KeyEventKind::Release {
        return None;
    }
    let takes_text = matches!(context, Input | Form | Prose);
    // AltGr arrives as both modifiers, and is typing.
    let control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    let name = match key.code {
        KeyCode::Char(letter) if control => format!("Ctrl-{}", latin(letter).to_ascii_uppercase()),
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(letter) => latin(letter).to_string(),
        KeyCode::BackTab => "Shift-Tab".to_owned(),
        KeyCode::F(number) => format!("F{number}"),
        code if control => format!("Ctrl-{code:?}"),
        code if key.modifiers.contains(KeyModifiers::SHIFT) => format!("Shift-{code:?}"),
        code => format!("{code:?}"),
    };
    let mut keys = bindings(context).flat_map(|binding| binding.keys);
    match (
        keys.find(|(names, _)| names.split(' ').any(|known| known == name)),
        key.code,
    ) {
        (Some(&(_, action)), _) => Some(action),
        (None, KeyCode::Char(letter)) if takes_text && !control => {
            Some(Edit(Text::InsertChar(letter)))
        }
        _ => None,
    }
}

/// The letter on the key that types this jamo under a Korean input method.
fn latin(letter: char) -> char {
    const JAMO: &str = "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㄸㄲ";
    const KEYS: &str = "qwertyuiopasdfghjklzxcvbnmER";
    JAMO.chars()
        .zip(KEYS.chars())
        .find(|&(jamo, _)| jamo == letter)
        .map_or(letter, |(_, key)| key)
}

/// The key that the table calls `name`, for driving the playground from a script.
pub fn key_named(name: &str) -> Option<KeyEvent> {
    use KeyCode::*;
    let (modifiers, name) = match name.split_once('-') {
        Some(("Ctrl", rest)) => (KeyModifiers::CONTROL, rest),
        Some(("Shift", rest)) => (KeyModifiers::SHIFT, rest),
        _ => (KeyModifiers::NONE, name),
    };
    let named = [
        Left, Right, Up, Down, Home, End, PageUp, PageDown, Enter, Esc, Tab, Backspace, Delete,
        Insert,
    ];
    let code = match name {
        "Space" => Char(' '),
        _ if name.chars().count() == 1 => Char(name.chars().next()?),
        _ => named
            .into_iter()
            .find(|code| format!("{code:?}") == name)
            .or_else(|| name.strip_prefix('F')?.parse().ok().map(F))?,
    };
    Some(KeyEvent::new(code, modifiers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_in_the_table_does_what_the_table_says() {
        for &context in Context::ALL {
            let mut seen = std::collections::HashSet::new();
            for &(names, expected) in bindings(context).flat_map(|binding| binding.keys) {
                for name in names.split(' ') {
                    assert!(seen.insert(name), "{name} is bound twice in {context:?}");
                    assert_eq!(
                        action(context, key_named(name).unwrap()),
                        Some(expected),
                        "{name} in {context:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn releases_are_dropped_and_hangul_commands_work() {
        let release = KeyEvent {
            kind: KeyEventKind::Release,
            ..KeyCode::Tab.into()
        };
        assert_eq!(action(Input, release), None);
        assert_eq!(
            action(Plan, KeyCode::Char('ㅂ').into()),
            Some(App(A::Leave))
        );
    }

    #[test]
    fn the_manual_lists_exactly_these_keys() {
        let rows = SECTIONS.iter().map(|section| {
            let rows = section.bindings.iter().map(|binding| {
                format!("| `{}` | {} |\n", binding.names().join(", "), binding.help)
            });
            format!(
                "\n| {} | |\n|---|---|\n{}",
                section.title,
                rows.collect::<String>()
            )
        });
        let tables: String = rows.collect();
        let manual = include_str!("../../docs/keys.md").replace("\r\n", "\n");
        assert!(
            manual.ends_with(&tables),
            "docs/keys.md should end with:\n{tables}"
        );
    }
}
