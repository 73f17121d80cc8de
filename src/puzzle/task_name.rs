//! Computes the name under which progress on a page's task is stored. docs/formats.md defines this
//! name, and the definition must never change.

use sha2::{Digest, Sha256};

use super::{Goal, HiddenContent, PageDocument};
use crate::lock::notation::write_row;
use crate::text::joined;

pub fn task_name(page: &PageDocument) -> String {
    let mut hash = Sha256::new();
    for (name, value) in fields(page) {
        hash.update(format!("{name} {} {value}\n", value.len()));
    }
    let digits = hash.finalize().into_iter().map(|byte| format!("{byte:02x}"));
    format!("task {}", joined(digits, ""))
}

/// Returns the names and values to hash. They describe the page's puzzles and goal, and leave out
/// text that only helps the learner. A page without a goal uses its title and note instead.
fn fields(page: &PageDocument) -> Vec<(&'static str, String)> {
    let mut fields = Vec::new();
    if let Some(lock) = &page.lock {
        let rules = lock.rules();
        fields.push(("current", write_row(lock.current())));
        fields.push(("target", write_row(lock.target())));
        fields.push(("rules", joined([rules.span(), rules.clicks(), rules.base()], " ")));
    }
    fields.extend(page.chain.iter().map(|chain| ("edges", chain.to_string())));
    match &page.goal {
        None => fields.extend([("title", page.title.clone()), ("note", page.note.clone())]),
        Some(Goal::Moves(most)) => fields.push(("moves", most.to_string())),
        Some(Goal::Changes(most)) => fields.push(("changes", most.to_string())),
        Some(Goal::Draws(chain)) => fields.push(("draws", chain.to_string())),
        Some(Goal::Finishes(activity)) => {
            let name = if page.hidden == HiddenContent::ByHand { "by-hand" } else { "finishes" };
            fields.push((name, activity.name().to_owned()));
        }
        Some(Goal::Passes(task)) => {
            fields.push(("passes", task.kind.name().to_owned()));
            fields.extend(task.size.map(|size| ("size", size.to_string())));
            fields.extend(task.shape.map(|shape| ("shape", shape.name().to_owned())));
        }
        Some(Goal::Answer(question)) => {
            fields.push(("question", question.text.clone()));
            fields.extend(question.choices.iter().map(|choice| ("choice", choice.clone())));
            fields.push(("answer", question.answer.to_string()));
        }
    }
    fields
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{RuleOverrides, from_toml};

    /// The expected name is the hash that `sha256sum` prints for the example in docs/formats.md.
    #[test]
    fn a_name_is_as_the_docs_define_it() {
        let page = "version = 2\n[[page]]\ntitle = 'Any'\nlock = { current = '0 0', target = '42' }\ngoal.moves = 2";
        let page = from_toml(page, RuleOverrides::default()).unwrap().remove(0);
        assert_eq!(
            task_name(&page),
            "task 7ff02b0b1f4c6fd09a7e328f4efdf6a825fbc43878fe8af90743977ade3e5f1f"
        );
    }
}
