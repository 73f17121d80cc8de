//! Checks on quitting whether any work would be lost, and builds the message that says how to open
//! the work again.

use super::autosaver::Autosaver;
use super::disk::Disk;
use crate::playground::work::{Page, Work, WorkSnapshot, Workspace};
use crate::puzzle::{PerKind, RuleOverrides};
use crate::text::{joined, shell_word};

/// The data needed to check for unsaved work on quitting. It can be sent to a background job.
pub struct ExitCheck {
    current: WorkSnapshot,
    /// Each work that has been autosaved or resumed in this run, but whose latest version has not
    /// been saved completely to a file. The current work comes first.
    unsaved: Vec<WorkSnapshot>,
}

/// The result of an [`ExitCheck`]: the text to print, and any work that would be lost.
pub struct ExitMessage {
    /// The text to print after the terminal has been restored.
    pub words: String,
    /// A work that is neither saved to a file nor in the store, and the reason why storing it
    /// failed.
    pub at_risk: Option<(WorkSnapshot, String)>,
}

impl ExitCheck {
    pub fn of(workspace: &Workspace, autosaver: &Autosaver) -> Self {
        let current = workspace.snapshot();
        let mut unsaved: Vec<_> = autosaver.unsaved().cloned().collect();
        unsaved.sort_by_key(|snapshot| snapshot.work.id != current.work.id);
        Self { current, unsaved }
    }

    /// Writes all pending changes to the store, and returns the message to show on exit.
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

/// Returns a command line that opens the work's puzzles again. Returns `None` unless the work has
/// exactly one page, whose puzzles are complete and short enough to fit in a command.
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
