//! A pseudo-terminal to type into and read the screen of. It waits for text, never for time.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const UP: &str = "\x1b[A";
pub const F5: &str = "\x1b[15~";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const END: &str = "\x1b[F";
pub const BACK_TAB: &str = "\x1b[Z";
pub const PAGE_DOWN: &str = "\x1b[6~";
/// Esc, in an encoding that cannot be mistaken for the start of another key.
pub const ESC: &str = "\x1b[27u";

/// Whether `is_so` comes true. The deadline only keeps a failure from hanging.
pub fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_so() {
        if start.elapsed() > Duration::from_secs(60) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub fn command(script: &str, folder: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script]);
    command.cwd(folder);
    command.env("PATH", crate::path());
    command.env("TERM", "xterm-256color");
    command.env("TMPDIR", folder);
    command.env("XDG_STATE_HOME", folder.join("state"));
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");
    command
}

pub struct Pty {
    pub folder: tempfile::TempDir,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    /// The emulated screen, and every byte that the program has written to it.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    settings_before: String,
}

impl Pty {
    /// Starts the playground at 80x24, and waits for its first frame.
    pub fn playground(arguments: &str) -> Self {
        let mut pty = Self::shell(&format!("exec lockchain {arguments}"));
        pty.shows("? help");
        pty
    }

    /// Runs a shell script in a new temporary folder.
    pub fn shell(script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command(script, folder.path())).unwrap();
        let output = Arc::new(Mutex::new((vt100::Parser::new(24, 80, 0), Vec::new())));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&output));
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(read @ 1..) = reader.read(&mut buffer) {
                let (screen, bytes) = &mut *shared.lock().unwrap();
                screen.process(&buffer[..read]);
                bytes.extend(&buffer[..read]);
            }
        });
        Self {
            folder,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            settings_before,
        }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.keys(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.output.lock().unwrap().1.clone()
    }

    /// How many times a playground has taken the terminal.
    pub fn starts(&self) -> usize {
        self.bytes().windows(8).filter(|bytes| bytes == b"\x1b[?1049h").count()
    }

    /// Saves a file as many editors do, by writing a new file and renaming it over the old one.
    pub fn save(&mut self, name: &str, text: &str) -> &mut Self {
        let draft = self.folder.path().join("draft");
        std::fs::write(&draft, text).unwrap();
        std::fs::rename(draft, self.folder.path().join(name)).unwrap();
        self
    }

    pub fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        assert!(eventually(|| is_so(self)), "waited for {what}:\n{}", self.screen().contents());
        self
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.screen().contents().contains(words))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.output.lock().unwrap().0.screen_mut().set_size(rows, columns);
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    /// Waits until the terminal is as it was found.
    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        self.until("a restored terminal", |pty| {
            let screen = pty.screen();
            let has_modes =
                screen.alternate_screen() || screen.bracketed_paste() || screen.hide_cursor();
            !has_modes
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && format!("{:?}", pty.master.get_termios()) == pty.settings_before
        })
    }

    #[track_caller]
    pub fn exits(&mut self, code: u32) -> &mut Self {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.screen().contents()
        );
        assert_eq!(self.child.wait().unwrap().exit_code(), code, "{}", self.screen().contents());
        self.is_restored()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
