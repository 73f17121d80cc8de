//! Finds the class names in a Java source file. Java requires a file to be named after its public
//! class, but a solution's file may have any name, so we compile a copy that has the right name.

use super::regex;

const COMMENT_OR_STRING: &str =
    r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"#;
const DECLARATION: &str = r"(?:^|\s)(?:class|interface|enum|record)\s+([^\s<(]+)";

/// The names that are needed to compile and run a Java source file.
#[derive(Debug, PartialEq)]
pub struct ClassNames {
    /// The name that the file must have, without its extension.
    pub file: String,
    /// The name of the class that has `main`, including its package.
    pub main_class: String,
}

impl ClassNames {
    pub fn of(source: &str) -> Self {
        let code = regex(COMMENT_OR_STRING).replace_all(source, " ");
        let mut package = String::new();
        let mut public = None;
        let mut main = None;
        for (head, body) in outermost_parts(&code) {
            if let Some(name) = head.trim().strip_prefix("package") {
                package = name.split_whitespace().collect::<String>() + ".";
            }
            let Some(declared) = regex(DECLARATION).captures(head) else { continue };
            let name = declared.get(1).map(|name| name.as_str());
            let is_public = regex(r"\bpublic\s").is_match(head);
            if is_public {
                public = name;
            }
            if regex(r"void\s+main\s*\(").is_match(body) && (is_public || main.is_none()) {
                main = name;
            }
        }
        let main = main.or(public).unwrap_or("Main");
        Self { file: public.unwrap_or(main).to_owned(), main_class: package + main }
    }
}

/// Splits `code` into its top-level statements and declarations. Returns two parts for each: the
/// text before its braces, and the text inside them.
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
