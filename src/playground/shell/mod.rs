//! The playground's I/O: the terminal, signals, threads, the disk and the user's programs.
//!
//! All messages from other threads arrive on one channel. A new frame is drawn only after a message
//! arrives or while a replay is playing.

#[cfg(not(unix))]
mod console;
#[cfg(unix)]
mod decoder;
mod disk;
mod editor;
mod keyboard;
#[cfg(unix)]
mod signals;
mod store_writer;
mod terminal;
#[cfg(unix)]
mod tty;
mod watcher;
mod workers;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::{REGISTRY, StartOptions, Theme};
use crate::judge::{Solution, SourceDefect};
use crate::playground::app::{App, Effect, Event};
use crate::playground::files::ExitCheck;
use crate::playground::widgets::CommandResult;
use crate::store::Store;
use disk::RealDisk;
use keyboard::Keyboard;
use store_writer::StoreWriter;
use terminal::Terminal;
use workers::Workers;

const FRAME: Duration = Duration::from_millis(33);
/// The exit code after SIGHUP. It is also used when the terminal disappears without that signal.
const HANG_UP: u8 = 129;
/// The exit codes after SIGINT and SIGQUIT, the signals that keys such as Ctrl-C send. They are
/// ignored while the user's editor has the terminal, because the keys were meant for the editor.
const FROM_KEYS: [u8; 2] = [130, 131];

const WAITING: &str = if cfg!(unix) {
    "Waiting for your editor. If it opened in another window, save the file or press Enter to come back.\n"
} else {
    "Waiting for your editor. If it opened in another window, save the file to come back.\n"
};

/// A message from another thread to the main loop.
enum ShellMessage {
    Event(Event),
    EditorClosed(CommandResult),
    #[cfg(unix)]
    Suspend,
    /// Exit with this exit code.
    End(u8),
}

/// The main loop's state: the app, the terminal, and the threads that do I/O for them.
struct Shell {
    app: App,
    terminal: Terminal,
    keyboard: Keyboard,
    workers: Workers,
    store_writer: StoreWriter,
    messages: Receiver<ShellMessage>,
    /// The time of the last tick sent to the app, or `None` if no replay is playing.
    last_tick: Option<Instant>,
}

/// Runs the playground until it exits. Returns the exit code, and the text to print now that the
/// terminal has been restored.
pub fn run(start: StartOptions, theme: Theme) -> io::Result<(u8, String)> {
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    signals::forward(sender.clone())?;
    let disk = RealDisk(Arc::new(Store::usual()));
    let mut app = start.app(&disk, theme, &REGISTRY);
    app.state.environment.build_program = Some(Solution::build);
    let workers = Workers::new(disk.clone(), sender.clone());
    let tell = workers.event_sender();
    let mut shell = Shell {
        terminal: Terminal::take(true)?,
        keyboard: Keyboard::forward(sender)?,
        store_writer: StoreWriter::start(Arc::clone(&disk.0), move |trouble| {
            tell(Event::Stored(trouble))
        }),
        app,
        workers,
        messages,
        last_tick: None,
    };

    let outcome = shell.serve();
    let Shell { mut app, terminal, workers, store_writer, .. } = shell;
    drop(terminal);
    store_writer.keep(app.state.autosaver.take_changes());
    let exit_message =
        ExitCheck::of(&app.state.workspace, &app.state.autosaver).finish(&disk).words;
    // Dropping the app cancels every query, which stops any program that a query is running.
    drop(app);
    workers.finish();
    match outcome {
        Err(_) if !io::IsTerminal::is_terminal(&io::stdout()) => Ok((HANG_UP, exit_message)),
        outcome => Ok((outcome?, exit_message)),
    }
}

impl Shell {
    fn serve(&mut self) -> io::Result<u8> {
        self.run_effects()?;
        loop {
            self.terminal.draw(&mut self.app)?;
            for task in self.app.state.take_queries() {
                self.workers.run_task(task);
            }
            let files = self.app.state.workspace.puzzle_files();
            self.workers.watch_lesson(files.iter().map(|file| file.path.clone()).collect());

            // Handle all queued messages before drawing again, but spend at most one frame's time
            // on them.
            let mut next = self.wait();
            let woke = Instant::now();
            while let Some(message) = next.take() {
                if let Some(code) = self.handle(message)? {
                    return Ok(code);
                }
                if woke.elapsed() < FRAME {
                    next = self.messages.try_recv().ok();
                }
            }
        }
    }

    /// Waits for the next message and returns it. During a replay, waits only until the next frame
    /// is due, and then advances the replay.
    fn wait(&mut self) -> Option<ShellMessage> {
        if !self.app.is_animating() {
            self.last_tick = None;
            return self.messages.recv().ok();
        }
        let last_tick = self.last_tick.unwrap_or_else(Instant::now);
        let next = || self.messages.recv_timeout(FRAME.saturating_sub(last_tick.elapsed())).ok();
        // Skip `Answered` events, because the next frame will show the answer anyway. Drawing
        // earlier would only start another query.
        let message = std::iter::from_fn(next)
            .find(|message| !matches!(message, ShellMessage::Event(Event::Answered)));
        self.last_tick = Some(Instant::now());
        self.app.handle(Event::Tick(last_tick.elapsed()));
        self.store_writer.keep(self.app.state.autosaver.take_changes());
        message
    }

    /// Handles one message. Returns an exit code if the playground should exit.
    fn handle(&mut self, message: ShellMessage) -> io::Result<Option<u8>> {
        match message {
            ShellMessage::Event(event) => self.app.handle(event),
            ShellMessage::End(code) => return Ok(Some(code)),
            #[cfg(unix)]
            ShellMessage::Suspend => return self.suspend(),
            ShellMessage::EditorClosed(Err(reason)) => self.app.handle(Event::Trouble(reason)),
            ShellMessage::EditorClosed(Ok(())) => {}
        }
        self.run_effects()
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<Option<u8>> {
        terminal::restore();
        // `kill` continues a stopped process in the background, where taking over the terminal
        // would stop it again. So until this process is in the foreground, only handle pending
        // messages, which may tell it to exit.
        while !signals::stop()? {
            while let Ok(message) = self.messages.recv_timeout(10 * FRAME) {
                match message {
                    ShellMessage::End(code) => return Ok(Some(code)),
                    ShellMessage::Event(event) => self.app.handle(event),
                    ShellMessage::Suspend | ShellMessage::EditorClosed(_) => {}
                }
            }
        }
        self.terminal.enter(self.app.state.environment.has_mouse)?;
        self.run_effects()
    }

    fn edit_solution(
        &mut self,
        solution: &Solution,
        defect: Option<SourceDefect>,
    ) -> io::Result<Option<u8>> {
        let Some(file) = solution.source() else {
            self.app.handle(Event::Trouble(
                "Your solution is a command, so there is no file to edit.".to_owned(),
            ));
            return Ok(None);
        };
        let line = defect.filter(|defect| defect.file == file).and_then(|defect| defect.line);
        self.edit(file.to_owned(), line)
    }

    /// Opens `file` in the user's editor, and lets the editor use the terminal until it exits or
    /// turns out to have its own window. Returns an exit code if the playground should exit.
    fn edit(&mut self, file: PathBuf, line: Option<usize>) -> io::Result<Option<u8>> {
        let _paused = self.keyboard.pause();
        terminal::restore();
        io::Write::write_all(&mut io::stdout(), WAITING.as_bytes())?;
        // Save the terminal's modes, because an editor that is killed does not restore them.
        #[cfg(unix)]
        let modes = rustix::termios::tcgetattr(io::stdout())?;
        self.workers.edit(editor::Editor::chosen(), file, line);
        let mut was_unread = false;
        loop {
            let Ok(message) = self.messages.recv_timeout(10 * FRAME) else {
                // If a typed line is still unread at two checks in a row, the editor is not using
                // this terminal, and the user has pressed Enter to come back.
                let is_unread = terminal::is_in_line_mode() && terminal::has_unread_line();
                if std::mem::replace(&mut was_unread, is_unread) && is_unread {
                    break;
                }
                continue;
            };
            match message {
                ShellMessage::EditorClosed(Ok(())) => break,
                ShellMessage::EditorClosed(Err(reason)) => {
                    self.app.handle(Event::Trouble(reason));
                    break;
                }
                ShellMessage::Event(event) => {
                    let is_a_save = matches!(event, Event::Saved(_) | Event::FileChanged(_));
                    self.app.handle(event);
                    if is_a_save && terminal::is_in_line_mode() {
                        break;
                    }
                }
                ShellMessage::End(code) if FROM_KEYS.contains(&code) => {}
                ShellMessage::End(code) => return Ok(Some(code)),
                // The editor was suspended, and the user's shell is waiting for this process to
                // stop too.
                #[cfg(unix)]
                ShellMessage::Suspend => _ = signals::stop()?,
            }
        }
        // Restore the modes. Flushing discards the Enter that the user pressed to come back.
        #[cfg(unix)]
        rustix::termios::tcsetattr(io::stdout(), rustix::termios::OptionalActions::Flush, &modes)?;
        self.terminal.enter(self.app.state.environment.has_mouse)?;
        Ok(None)
    }

    fn run_effects(&mut self) -> io::Result<Option<u8>> {
        self.store_writer.keep(self.app.state.autosaver.take_changes());
        while let Some(effect) = self.app.state.take_effect() {
            match effect {
                Effect::Job(job) => self.workers.run_job(job),
                Effect::Watch(kind, solution) => self.workers.watch(kind, solution),
                Effect::Edit(solution, defect) => {
                    if let Some(code) = self.edit_solution(&solution, defect)? {
                        return Ok(Some(code));
                    }
                }
                Effect::EditLesson(file, line) => {
                    if let Some(code) = self.edit(file, Some(line))? {
                        return Ok(Some(code));
                    }
                }
                Effect::CaptureMouse(on) => terminal::capture_mouse(on)?,
                #[cfg(unix)]
                Effect::Suspend => {
                    // Restore the terminal before suspending, so that the user's shell finds it in
                    // its original state.
                    terminal::restore();
                    signals::suspend_job()?;
                }
                #[cfg(not(unix))]
                Effect::Suspend => self
                    .app
                    .handle(Event::Trouble("This system cannot suspend a program.".to_owned())),
                Effect::Repaint => self.terminal.repaint(),
                Effect::Quit => return Ok(Some(0)),
            }
        }
        Ok(None)
    }
}
