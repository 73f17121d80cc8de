//! Key presses, and the names such as `Ctrl-P` by which commands, the help and scripts refer to
//! them.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const NAMES: [(&str, KeyCode); 16] = {
    use KeyCode::*;
    [
        ("Left", Left),
        ("Right", Right),
        ("Up", Up),
        ("Down", Down),
        ("Home", Home),
        ("End", End),
        ("PageUp", PageUp),
        ("PageDown", PageDown),
        ("Enter", Enter),
        ("Esc", Esc),
        ("Tab", Tab),
        ("Shift-Tab", BackTab),
        ("Backspace", Backspace),
        ("Delete", Delete),
        ("Insert", Insert),
        ("Space", Char(' ')),
    ]
};

/// The Korean and Russian keyboard layouts. Each entry pairs the characters that the layout types
/// with the characters that the same keys type on a Latin (QWERTY) layout.
const LAYOUTS: [(&str, &str); 2] = [
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㄸㄲ", "qwertyuiopasdfghjklzxcvbnmer"),
    ("йцукенгшщзхъфывапролдячсмитьЖБЮ", "qwertyuiop[]asdfghjklzxcvbnm:<>"),
];

/// A key and its modifiers, normalised so that the same key press compares equal on any terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(KeyCode, KeyModifiers);

impl Key {
    pub fn of(event: KeyEvent) -> Self {
        // Windows reports AltGr as Ctrl and Alt together. AltGr is used to type characters, so it
        // must not count as Ctrl.
        let is_alt_gr = cfg!(windows) && event.modifiers.contains(KeyModifiers::ALT);
        let control = event.modifiers.contains(KeyModifiers::CONTROL) && !is_alt_gr;
        match event.code {
            // Some terminals send Ctrl-H when the user presses Backspace.
            KeyCode::Char('h' | 'H') if control => Self(KeyCode::Backspace, KeyModifiers::NONE),
            code if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => {
                Self(code, KeyModifiers::ALT)
            }
            KeyCode::Char(letter) if control => {
                Self(KeyCode::Char(latin(letter).to_ascii_uppercase()), KeyModifiers::CONTROL)
            }
            KeyCode::Char(_) | KeyCode::BackTab => Self(event.code, KeyModifiers::NONE),
            code if control => Self(code, KeyModifiers::CONTROL),
            code => Self(code, event.modifiers & KeyModifiers::SHIFT),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let listed = NAMES.iter().find(|&&(known, _)| known == name).map(|&(_, code)| code);
        let code = listed.or_else(|| name.parse().ok().map(KeyCode::Char));
        match (code, name.split_once('-')) {
            (Some(code), _) => Some(Self(code, KeyModifiers::NONE)),
            (_, Some(("Ctrl", rest))) => Some(Self(Self::named(rest)?.0, KeyModifiers::CONTROL)),
            (_, Some(("Alt", rest))) => Some(Self(Self::named(rest)?.0, KeyModifiers::ALT)),
            (_, Some(("Shift", rest))) => Some(Self(Self::named(rest)?.0, KeyModifiers::SHIFT)),
            _ => Some(Self(KeyCode::F(name.strip_prefix('F')?.parse().ok()?), KeyModifiers::NONE)),
        }
    }

    /// Returns whether this key is one of `names`, a list of key names separated by spaces.
    pub fn is_among(self, names: &str) -> bool {
        names.split_whitespace().any(|name| {
            let named = Self::named(name);
            debug_assert!(named.is_some(), "no key is named {name}");
            named == Some(self)
        })
    }

    /// Returns whether this key is one of `names`, or would be if the user had a Latin keyboard
    /// layout and Caps Lock off.
    pub fn could_mean(self, names: &str) -> bool {
        self.readings().iter().any(|key| key.is_among(names))
    }

    pub fn without_alt(self) -> Self {
        Self(self.0, self.1 - KeyModifiers::ALT)
    }

    /// Returns the character that this key types, or `None` if it does not type one.
    pub fn character(self) -> Option<char> {
        if self.1.is_empty() { self.0.as_char() } else { None }
    }

    /// Returns whether this key can run a general command even while an input has the focus.
    pub fn works_in_inputs(self) -> bool {
        self.1 == KeyModifiers::CONTROL
            || matches!(self.0, KeyCode::F(_))
            || self.is_among("? Tab Shift-Tab PageUp PageDown")
    }

    /// Returns three keys that the user may have meant: this key, the same key on a Latin keyboard
    /// layout, and the same key on a Latin layout with Caps Lock off.
    pub fn readings(self) -> [Self; 3] {
        let Some(letter) = self.character() else {
            return [self; 3];
        };
        let lower = letter.to_lowercase().next().unwrap_or(letter);
        [letter, latin(letter), latin(lower)].map(|letter| Self(KeyCode::Char(letter), self.1))
    }
}

fn latin(letter: char) -> char {
    let mut pairs = LAYOUTS.iter().flat_map(|(typed, keys)| typed.chars().zip(keys.chars()));
    pairs.find(|&(typed, _)| typed == letter).map_or(letter, |(_, key)| key)
}

impl From<Key> for KeyEvent {
    fn from(Key(code, modifiers): Key) -> Self {
        Self::new(code, modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.1 {
            KeyModifiers::CONTROL => "Ctrl-",
            KeyModifiers::SHIFT => "Shift-",
            KeyModifiers::ALT => "Alt-",
            _ => "",
        })?;
        match NAMES.iter().find(|&&(_, code)| code == self.0) {
            Some((name, _)) => out.write_str(name),
            None => self.0.fmt(out),
        }
    }
}
