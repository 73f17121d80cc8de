//! Builds the playground's initial state from the command-line options.

use std::path::PathBuf;
use std::sync::Arc;

use super::app::{App, Effect, Environment, ProgramToJudge, ViewAndCommandRegistry};
use super::files::{Disk, ResumedWork};
use super::lesson;
use super::widgets::theme::{STRONG, Theme};
use super::work::{OpenedPages, Page, Pane, ViewId, Workspace};
use crate::judge::OnlineJudge;
use crate::playground::app::State;
use crate::playground::widgets::CommandResult;
use crate::puzzle::{PageDocument, PerKind, PuzzleKind, RuleOverrides, Tab, gallery};
use crate::seeded::SeededRng;
use crate::store::SkippedFile;
use crate::text::joined;

const EARLIER_WORK: &str = "Press Ctrl-R for your earlier work.";

/// The options that the playground starts with, most of which come from the command line.
#[derive(Default)]
pub struct StartOptions {
    pub flags: RuleOverrides,
    pub judge: Option<&'static OnlineJudge>,
    /// The puzzles given in command-line flags. They override the puzzles on the first page shown.
    pub typed: PageDocument,
    pub files: OpenedPages,
    /// The user's working directory.
    pub folder: PathBuf,
    pub view: Option<String>,
    /// The solution or output to judge, and the puzzle that it is for.
    pub submission: Option<(PuzzleKind, ProgramToJudge)>,
    pub learns: bool,
    pub resumes: bool,
    /// The name of the stored entry to resume. `None` means the latest entry.
    pub entry: Option<String>,
    pub notice: Option<String>,
    pub seed: u64,
}

impl StartOptions {
    pub fn app(
        mut self,
        disk: &dyn Disk,
        theme: Theme,
        registry: &'static ViewAndCommandRegistry,
    ) -> App {
        let example = gallery::opening(self.flags.rules().unwrap_or_default());
        let typed = Page::of(self.typed.clone(), &example);
        let first = Page { original: Arc::default(), has_puzzle: PerKind::BOTH, ..typed.clone() };
        let (progress, mut skipped) = disk.store().progress();
        let has_entries = !disk.store().entries().is_empty();
        let environment = Environment {
            folder: self.folder.clone(),
            build_program: None,
            has_mouse: true,
            is_new_here: !has_entries && progress.0.is_empty(),
            rng: SeededRng::new(self.seed),
        };
        let mut state =
            State::new(registry, environment, Workspace::new(first, self.judge, progress));
        for kind in PuzzleKind::ALL {
            state.submissions[kind].earlier_file = disk.store().source(kind);
        }

        let has_earlier_work = self.wants_only_example() && has_entries;
        let opened = if self.resumes {
            ResumedWork::named(self.entry.as_deref(), disk, &mut skipped)
                .and_then(|work| state.resume(work))
        } else {
            self.open_pages(&mut state, typed)
        };
        state.workspace.forget_history();
        let shown = self.open_view(&mut state);
        let sentences = [
            self.notice.take(),
            state.clear_notice().map(|notice| notice.text),
            opened.err(),
            shown.err(),
            SkippedFile::notice(&skipped),
            has_earlier_work.then(|| EARLIER_WORK.to_owned()),
        ];
        let greeting = joined(sentences.into_iter().flatten(), " ");
        if !greeting.is_empty() {
            state.notify(greeting, STRONG);
        }
        let outcome = if self.learns { lesson::choose_level(&mut state) } else { Ok(()) };
        App::new(state, theme, outcome)
    }

    /// Returns true if the command line gives no file, puzzle or solution, and does not ask to
    /// resume work or to open the course. The playground then just shows the example.
    fn wants_only_example(&self) -> bool {
        let has_task = self.resumes || self.learns || self.submission.is_some();
        self.files.0.is_empty() && self.typed.is_blank() && !has_task
    }

    /// Returns the kind of puzzle that the command line is about: the kind being judged, or else
    /// the only kind given in flags. Returns `None` if there is no such kind.
    fn subject(&self) -> Option<PuzzleKind> {
        self.submission.as_ref().map(|&(kind, _)| kind).or(self.typed.only())
    }

    fn open_pages(&mut self, state: &mut State, typed: Page) -> CommandResult {
        if self.files.0.is_empty() {
            return state
                .workspace
                .set_focus(Pane::inputs_of(self.subject().unwrap_or(PuzzleKind::Lock))[0]);
        }
        let is_piped = self.files.0.iter().any(|page| page.source.is_none());
        state.open(std::mem::take(&mut self.files))?;
        if is_piped {
            state.autosaver.store_now(&state.workspace);
        }
        state.copy_puzzles_from(typed)?;
        if state.page().has_puzzle == PerKind::BOTH {
            state.workspace.set_enlarged(false);
        }
        Ok(())
    }

    /// Shows the view that the command line named. If it named none but gave something to judge,
    /// shows the Code tab. Also starts watching the file of the solution, if there is one.
    fn open_view(&mut self, state: &mut State) -> CommandResult {
        let half = self.subject().unwrap_or(state.half());
        let mut view = self.view.as_ref().and_then(|name| ViewId::named(name, half));
        if let Some((kind, submission)) = self.submission.take() {
            if let Some(solution) = &submission.solution {
                state.effect(Effect::Watch(kind, solution.clone()))?;
            }
            state.submissions[kind] = submission;
            view = view.or(Some(ViewId::first_on(Tab::Code, kind)));
        }
        view.map_or(Ok(()), |view| state.workspace.show(view))
    }
}
