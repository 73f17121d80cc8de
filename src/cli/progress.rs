//! The `lockchain progress` subcommand, which prints the levels that a student has completed, as
//! plain text that can be given to a teacher. It can also reset that progress.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::console::{EarlyExit, is_stdin, name, print, print_notice, read_puzzle};
use crate::puzzle::progress::{LessonId, PageProgress, heading};
use crate::puzzle::{PageDocument, PuzzleKind, RuleOverrides, course, from_toml};
use crate::store::{SkippedFile, Store};
use crate::text::{decode_exactly, io_error_message, resolve};

pub const EXAMPLES: &str = "Examples:
  lockchain progress
  lockchain progress first.toml > progress.txt
  lockchain progress first.toml --reset --yes";

// The arguments of `lockchain progress`.
#[derive(Args)]
pub struct ProgressArgs {
    /// A lesson [default: the course]
    file: Option<PathBuf>,
    /// Delete that progress, after asking
    #[arg(long)]
    reset: bool,
    /// Do not ask; needed where there is no terminal
    #[arg(long, requires = "reset")]
    yes: bool,
}

impl ProgressArgs {
    pub fn run(self) -> Result<(), EarlyExit> {
        let Some(file) = &self.file else {
            let tracks =
                PuzzleKind::ALL.map(|track| (LessonId::Track(track), course::levels(track)));
            return self.act_on(&tracks, "the course");
        };
        let bytes = read_puzzle(file)?;
        let text = decode_exactly(&bytes).map_err(|error| EarlyExit::about(file, error))?;
        let pages = from_toml(&text, RuleOverrides::default())
            .map_err(|error| EarlyExit::about(file, error))?;
        let path = resolve(file);
        let is_piped = is_stdin(file) || !file.is_file();
        let lesson = if is_piped { LessonId::Text(&text) } else { LessonId::File(&path) };
        self.act_on(&[(lesson, pages)], &name(file))
    }

    fn act_on(
        &self,
        lessons: &[(LessonId, Vec<PageDocument>)],
        name: &str,
    ) -> Result<(), EarlyExit> {
        let store = Store::usual();
        if self.reset {
            if !self.yes && !agrees(&format!("forget all progress in {name}?"))? {
                print_notice("nothing was forgotten");
                return Ok(());
            }
            let names = lessons.iter().flat_map(|(lesson, pages)| lesson.names(pages));
            let tasks: Vec<_> =
                names.flat_map(|names| Vec::from_iter(names.all().cloned())).collect();
            let forgotten = store.forget_progress(|level| {
                tasks.contains(level) || lessons.iter().any(|(lesson, _)| lesson.has(level))
            });
            forgotten.map_err(|error| {
                EarlyExit::Refused(format!("cannot reset: {}", io_error_message(&error)))
            })?;
        }
        let (progress, skipped) = store.progress();
        if let Some(notice) = SkippedFile::notice(&skipped) {
            print_notice(&notice);
        }
        let mut text = String::new();
        for (lesson, pages) in lessons {
            for (index, page_progress) in progress.in_lesson(*lesson, pages).into_iter().enumerate()
            {
                let label = match lesson {
                    LessonId::Track(track) => course::label(*track, index),
                    _ => format!("{:>2}", index + 1),
                };
                text += &line(page_progress, &label, &pages[index]);
            }
        }
        print(&text)
    }
}

fn line(page_progress: PageProgress, label: &str, page: &PageDocument) -> String {
    let state = if page_progress.is_done { "done" } else { "to do" };
    let line = format!("{state:5}  {label}  {}", heading(&page.title, &page.note));
    match page_progress.remarks().as_str() {
        "" => format!("{}\n", line.trim_end()),
        remarks => format!("{}  ({remarks})\n", line.trim_end()),
    }
}

fn agrees(question: &str) -> Result<bool, EarlyExit> {
    if !io::stdin().is_terminal() {
        return Err(EarlyExit::Refused(
            "--reset asks first; with no terminal, add --yes".to_owned(),
        ));
    }
    print_notice(&format!("{question} [y/N]"));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}
