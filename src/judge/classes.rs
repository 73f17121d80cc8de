//! Java wants a file to be named after its public class, but judges let a solution be named anything.

#[derive(Debug, PartialEq)]
pub struct ClassNames {
    /// What the file must be called, without its ending.
    pub file: String,
    /// The class with `main`, after its package.
    pub main_class: String,
}

impl ClassNames {
    pub fn of(source: &str) -> Self {
        let code = without_comments_and_strings(source);
        let mut package = String::new();
        let mut public = None;
        let mut main = None;
        for (head, body) in outermost_parts(&code) {
            let words: Vec<_> = head
                .split(|mark: char| !is_in_name(mark))
                .filter(|word| !word.is_empty())
                .collect();
            if let ["package", name @ ..] = &words[..] {
                package = name.join(".") + ".";
            }
            let declares = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
            let Some(&name) = words.iter().skip_while(|word| !declares(word)).nth(1) else {
                continue;
            };
            let is_public = words.contains(&"public");
            if is_public {
                public = Some(name);
            }
            if has_main(body) && (is_public || main.is_none()) {
                main = Some(name);
            }
        }
        let main = main.or(public).unwrap_or("Main");
        Self { file: public.unwrap_or(main).to_owned(), main_class: package + main }
    }
}

fn is_in_name(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_' || mark == '$'
}

fn has_main(body: &str) -> bool {
    body.split_whitespace().collect::<String>().contains("voidmain(")
}

/// Each statement or declaration outside all braces: what comes before its braces, and what is in them.
fn outermost_parts(code: &str) -> Vec<(&str, &str)> {
    let mut parts = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    for (at, mark) in code.match_indices(['{', '}', ';']) {
        match mark {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            let part = &code[start..at];
            parts.push(part.split_once('{').unwrap_or((part, "")));
            start = at + 1;
        }
    }
    parts
}

fn without_comments_and_strings(mut rest: &str) -> String {
    const ENDS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    while let Some(first) = rest.chars().next() {
        let Some((open, close)) = ENDS.iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        rest = &rest[open.len()..];
        while !rest.is_empty() && !rest.starts_with(close) {
            let mut characters = rest.chars();
            if characters.next() == Some('\\') && first != '/' {
                characters.next();
            }
            rest = characters.as_str();
        }
        rest = rest.strip_prefix(close).unwrap_or(rest);
        code.push(' ');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_found_however_the_source_is_laid_out() {
        let main =
            "{ public static void main (String[] a) { char c = '}'; String s = \"\\\"}\"; } }";
        for (before, file, main_class) in [
            ("public class Main", "Main", "Main"),
            ("package boj.gold;\n  public final class Lock", "Lock", "boj.gold.Lock"),
            ("import java.util.*; public\nclass A", "A", "A"),
            ("// public class Old {\n/* public class Older { */ public class New", "New", "New"),
            ("class Pair { public class Inner {} } class Solver", "Solver", "Solver"),
            ("public class Tools {} @SuppressWarnings(\"all\") class B", "Tools", "B"),
        ] {
            let names = ClassNames { file: file.to_owned(), main_class: main_class.to_owned() };
            assert_eq!(ClassNames::of(&format!("{before} {main}")), names);
        }
    }
}
