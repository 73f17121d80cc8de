//! On quitting: whether any work would be lost, and the command that opens it again.

use super::autosaver::Autosaver;
use super::disk::Disk;
use crate::playground::work::{Page, Snapshot, Work, Workspace};
use crate::puzzle::{PerKind, RuleOverrides};
use crate::text::{joined, shell_word};

/// What a job needs to see the user out.
pub struct ExitCheck {
    current: Snapshot,
    /// The work that was changed in this playground, and has not been saved whole since.
    unsaved: Vec<Snapshot>,
}

pub struct ExitMessage {
    /// To print once the terminal is back.
    pub words: String,
    /// Work that is neither saved nor stored, and why it is not stored.
    pub at_risk: Option<(Snapshot, String)>,
}

impl ExitCheck {
    pub fn of(workspace: &Workspace, autosaver: &Autosaver) -> Self {
        let current = workspace.snapshot();
        let mut unsaved: Vec<_> = autosaver.unsaved().cloned().collect();
        unsaved.sort_by_key(|snapshot| snapshot.work.id != current.work.id);
        Self { current, unsaved }
    }

    /// Stores what is not yet stored.
    pub fn finish(self, disk: &dyn Disk) -> ExitMessage {
        let store = disk.store();
        let trouble = store.flush().err().unwrap_or_default();
        let at_risk =
            self.unsaved.into_iter().find(|snapshot| store.is_waiting(snapshot.work.id.0));
        let resume = |name: String| {
            format!("To open this again:\n  lockchain --resume {}", shell_word(&name))
        };
        let lines = [
            store.name_of(self.current.work.id.0).map(resume),
            at_risk.is_some().then(|| format!("Some work could not be stored. {trouble}")),
            puzzles_command(&self.current.work)
                .map(|command| format!("To open just its puzzles:\n  {command}")),
        ];
        ExitMessage {
            words: joined(lines.into_iter().flatten(), "\n"),
            at_risk: at_risk.map(|work| (work, trouble)),
        }
    }
}

/// For a lone page, if its puzzles are short enough to go in a command.
fn puzzles_command(work: &Work) -> Option<String> {
    let [page] = &work.pages[..] else { return None };
    let both = Page { has_puzzle: PerKind::BOTH, ..Page::clone(page) }.document(false);
    let command = both.command()?;
    if !page.is_complete() || page.is_text() {
        return None;
    }
    let Some(judge) = work.judge else { return Some(command) };
    // The judge is left out if its rules would replace those of the page.
    let rules = judge.under(RuleOverrides::unusual(page.lock.rules, page.chain.method)).rules();
    Some(if rules == Ok(page.lock.rules) {
        format!("{command} --judge {}", judge.name)
    } else {
        command
    })
}
