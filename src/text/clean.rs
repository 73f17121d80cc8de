//! Converts typed or pasted text into the plain characters that the parsers accept, and escapes
//! untrusted text for a terminal or for XML.

use std::borrow::Cow;

/// Replaces characters that look like ASCII with their ASCII forms, and removes invisible
/// characters. Each replacement is a single character, so column numbers in errors stay correct.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().filter_map(plain).collect())
}

fn plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        _ if is_invisible(character) => None,
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET),
        '\u{2212}' | '\u{2010}'..='\u{2013}' => Some('-'),
        '→' | '⇒' => Some('>'),
        '、' => Some(','),
        '×' => Some('*'),
        '“' | '”' | '‘' | '’' => Some('"'),
        // These are the letters that the L and R keys type when a Korean input method is on.
        'ㅣ' => Some('L'),
        'ㄱ' | 'ㄲ' => Some('R'),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
        || reorders_text(character)
}

fn reorders_text(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns untrusted text as one line that is safe to print on a terminal. Tabs and line breaks
/// become spaces. Other control characters, and characters that change the direction of text,
/// become escapes such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' | '\n' | '\r' => safe.push(' '),
            _ if character.is_control() || reorders_text(character) => {
                safe.extend(character.escape_unicode());
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// Returns untrusted text as one line that is safe to put inside an XML element. Markup characters
/// are escaped, and so are the characters that XML does not allow, or else they are replaced.
pub fn escape_xml(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_ascii() {
        assert_eq!(clean("\u{feff}４ㅣ\u{a0}−1\u{200b}2→ㄱ"), "4L -12>R");
    }

    #[test]
    fn escape_sequences_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n한"), "a\\u{1b}[2J\\u{9b} 한");
    }
}
