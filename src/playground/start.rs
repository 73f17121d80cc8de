//! The playground as the command line asks for it.

use std::path::PathBuf;

use super::app::disk::Disk;
use super::app::history::History;
use super::app::keeping::resuming::Resumed;
use super::app::opening::Opened;
use super::app::prelude::*;
use super::app::registry::Registry;
use super::app::state::Effect;
use super::app::submission::Submission;
use super::app::work::{Id, Page, Work};
use super::lesson;
use crate::judge::Judge;
use crate::puzzle::{Settings, gallery};
use crate::seeded::Dice;
use crate::store::Skipped;

const EARLIER_WORK: &str = "Ctrl-R opens your earlier work.";

#[derive(Default)]
pub struct Start {
    pub flags: Settings,
    pub judge: Option<&'static Judge>,
    /// The puzzles given by flag, which outrank those on the first page.
    pub typed: Document,
    pub files: Opened,
    /// The folder that the user is in.
    pub folder: PathBuf,
    pub view: Option<String>,
    /// What to judge, for which puzzle.
    pub submission: Option<(Kind, Submission)>,
    pub learns: bool,
    pub resumes: bool,
    /// The entry to resume, if not the latest.
    pub entry: Option<String>,
    pub notice: Option<String>,
    pub seed: u64,
}

impl Start {
    pub fn app(mut self, disk: &dyn Disk, theme: Theme, registry: &'static Registry) -> App {
        let example = gallery::opening(self.flags.rules().unwrap_or_default());
        let typed = Page::of(self.typed.clone(), &example);
        let first = Page { original: Arc::default(), has_puzzle: PerKind::BOTH, ..typed.clone() };
        let work = Work { id: Id::fresh(), pages: vec![Arc::new(first)], judge: self.judge };

        let mut state = State::new(registry, work);
        let mut skipped;
        (state.progress, skipped) = disk.store().progress();
        for kind in Kind::ALL {
            state.submissions[kind].earlier_file = disk.store().source(kind);
        }
        state.folder = self.folder.clone();
        state.dice = Dice::new(self.seed);

        let has_earlier_work = self.is_idle() && !disk.store().entries().is_empty();
        let opened = if self.resumes {
            Resumed::named(self.entry.as_deref(), disk, &mut skipped)
                .map(|work| work.show(&mut state))
        } else {
            self.open_pages(&mut state, typed)
        };
        let sentences = [
            self.notice.take(),
            state.notice.take().map(|notice| notice.text),
            opened.err(),
            Skipped::notice(&skipped),
            has_earlier_work.then(|| EARLIER_WORK.to_owned()),
        ];
        let greeting = joined(sentences.into_iter().flatten(), " ");
        state.notice = (!greeting.is_empty()).then(|| Sentence::new(greeting, STRONG));

        state.history = History::new(state.work.clone(), state.page_index);
        self.open_view(&mut state);
        let outcome = if self.learns { lesson::choose_level(&mut state) } else { Ok(()) };
        App::new(state, theme, outcome)
    }

    /// Whether the command line asks for nothing but the example.
    fn is_idle(&self) -> bool {
        let has_task = self.resumes || self.learns || self.submission.is_some();
        self.files.0.is_empty() && self.typed.is_blank() && !has_task
    }

    /// The one puzzle that the command line is about, if there is one.
    fn subject(&self) -> Option<Kind> {
        self.submission.as_ref().map(|&(kind, _)| kind).or(self.typed.only())
    }

    fn open_pages(&mut self, state: &mut State, typed: Page) -> Outcome {
        if self.files.0.is_empty() {
            state.page_state_mut().focus = Pane::inputs_of(self.subject().unwrap_or(Kind::Lock))[0];
            return Ok(());
        }
        let is_piped = self.files.0.iter().any(|page| page.source.is_none());
        state.open(std::mem::take(&mut self.files));
        if is_piped {
            state.keep_at_once();
        }
        state.take_puzzles_of(typed)?;
        if state.page().has_puzzle == PerKind::BOTH {
            state.page_state_mut().enlarged = false;
        }
        Ok(())
    }

    /// The view that was named, or else the Code tab if there is something to judge.
    fn open_view(&mut self, state: &mut State) {
        let half = self.subject().unwrap_or(state.page_state().focus.half());
        let mut view = self.view.as_ref().and_then(|name| state.registry.view_named(name, half));
        if let Some((kind, submission)) = self.submission.take() {
            if let Some(solution) = &submission.solution {
                state.effects.push(Effect::Watch(kind, solution.clone()));
            }
            state.submissions[kind] = submission;
            view = view.or(Some(state.registry.first_on(Tab::Code, kind)));
        }
        if let Some(view) = view {
            state.page_state_mut().view = view.full_name();
            state.page_state_mut().focus = Pane::view_of(view.half);
        }
    }
}
