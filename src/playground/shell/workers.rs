//! The background threads that answer queries, run jobs and watch files. They sleep while they have
//! nothing to do.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::ShellMessage;
use super::disk::RealDisk;
use super::editor::Editor;
use super::watcher::Watcher;
use crate::judge::{Solution, hash_files};
use crate::playground::app::{BackgroundJob, Event, PendingQuery, QuerySlotId};
use crate::puzzle::{PerKind, PuzzleKind};

/// Starts and tracks the playground's background threads.
pub struct Workers {
    disk: RealDisk,
    sender: Sender<ShellMessage>,
    /// For each query slot, the channel to the thread that runs that slot's queries.
    queues: HashMap<QuerySlotId, Sender<PendingQuery>>,
    /// The query threads that run the user's programs.
    runners: Vec<JoinHandle<()>>,
    watchers: PerKind<Option<Watcher>>,
    /// The open puzzle files and their watcher, or `None` if no puzzle file is open.
    lesson: Option<(Vec<PathBuf>, Watcher)>,
}

impl Workers {
    pub fn new(disk: RealDisk, sender: Sender<ShellMessage>) -> Self {
        Self {
            disk,
            sender,
            queues: HashMap::new(),
            runners: Vec::new(),
            watchers: PerKind::default(),
            lesson: None,
        }
    }

    /// Returns a function that sends an event to the main loop. It ignores errors, because sending
    /// fails only when the playground is exiting.
    pub fn event_sender(&self) -> impl Fn(Event) + use<> {
        let sender = self.sender.clone();
        move |event| drop(sender.send(ShellMessage::Event(event)))
    }

    pub fn run_task(&mut self, task: PendingQuery) {
        let tell = self.event_sender();
        let queue = self.queues.entry(task.slot).or_insert_with(|| {
            let (queue, tasks) = mpsc::channel::<PendingQuery>();
            let thread = thread::spawn(move || {
                for task in tasks {
                    (task.run)(&|| tell(Event::Answered));
                }
            });
            if task.runs_programs {
                self.runners.push(thread);
            }
            queue
        });
        drop(queue.send(task));
    }

    pub fn run_job(&self, job: BackgroundJob) {
        let tell = self.event_sender();
        let disk = self.disk.clone();
        thread::spawn(move || tell(Event::JobDone(job(&disk))));
    }

    pub fn watch(&mut self, kind: PuzzleKind, solution: Solution) {
        let tell = self.event_sender();
        let last = Some(hash_files(&solution.files()));
        let files = move || solution.files();
        self.watchers[kind] = Some(Watcher::start(last, files, move || tell(Event::Saved(kind))));
    }

    /// Watches these puzzle files instead of those watched so far. A new watcher always reports its
    /// first check as a change, because a file may have changed since it was read.
    pub fn watch_lesson(&mut self, files: Vec<PathBuf>) {
        if files.is_empty() {
            self.lesson = None;
        } else if self.lesson.as_ref().is_none_or(|(watched, _)| *watched != files) {
            let tell = self.event_sender();
            let looked_at = files.clone();
            let reported = files.clone();
            let saved = move || reported.iter().cloned().map(Event::FileChanged).for_each(&tell);
            let watcher = Watcher::start(None, move || looked_at.clone(), saved);
            self.lesson = Some((files, watcher));
        }
    }

    pub fn edit(&self, editor: Editor, file: PathBuf, line: Option<usize>) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            // If Ctrl-C ended the editor, this process gets the signal too. Wait briefly after a
            // failure, so that the signal arrives while the main loop is still ignoring it.
            let outcome = editor.open(&file, line).inspect_err(|_| thread::sleep(3 * super::FRAME));
            drop(sender.send(ShellMessage::EditorClosed(outcome)))
        });
    }

    /// Waits for the threads that run the user's programs to end, so that no program is left
    /// running.
    pub fn finish(self) {
        drop(self.queues);
        for thread in self.runners {
            drop(thread.join());
        }
    }
}
