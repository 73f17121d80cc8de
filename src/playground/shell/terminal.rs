//! Takes over the terminal, and gives it back by one path: on quit, error, panic, signal and suspend.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{TerminalOptions, Viewport};

use crate::playground::app::App;

static TAKEN: AtomicBool = AtomicBool::new(false);
/// Whether we have stopped the terminal from sending the wheel as arrow keys.
static WHEEL_KEYS_OFF: AtomicBool = AtomicBool::new(false);

type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Dropping it restores the terminal.
pub struct Terminal {
    /// Never dropped: ratatui's own clean-up panics if the terminal has hung up.
    screen: ManuallyDrop<Screen>,
    /// The size of the last frame, unless the screen must be painted afresh.
    painted: Option<Rect>,
}

impl Terminal {
    pub fn take(mouse: bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic on another thread would otherwise leave the main one waiting for it.
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        // `draw` measures the terminal itself.
        let screen = Screen::with_options(
            backend,
            TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) },
        )?;
        let mut terminal = Self { screen: ManuallyDrop::new(screen), painted: None };
        terminal.enter(mouse)?;
        Ok(terminal)
    }

    pub fn enter(&mut self, mouse: bool) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // An old Windows console has no bracketed paste, and works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.repaint();
        capture_mouse(mouse)
    }

    pub fn repaint(&mut self) {
        self.painted = None;
    }

    /// Measures the terminal for every frame, since news of a resize can be lost.
    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        // A container's terminal often has no size.
        let size =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let area = Rect::new(0, 0, columns, rows);
        app.screen = area;
        let (buffer, cursor) = app.draw();

        // While this lock is held, no other thread can give the terminal back.
        let _output = io::stdout().lock();
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        // The terminal shows the frame only once it has all of it, so a replay does not tear.
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        if self.painted.replace(area) != Some(area) {
            queue!(self.screen.backend_mut(), Clear(ClearType::All))?;
            self.screen.resize(area)?;
        }
        self.screen.draw(|frame| {
            *frame.buffer_mut() = buffer;
            if let Some(cursor) = cursor {
                frame.set_cursor_position(cursor);
            }
        })?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

pub fn capture_mouse(on: bool) -> io::Result<()> {
    // Crossterm would also ask for every motion with no button down.
    const BUTTONS_AND_DRAGS: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
    set_wheel_keys_off(!on)?;
    match on {
        true if cfg!(windows) => execute!(io::stdout(), EnableMouseCapture),
        true => execute!(io::stdout(), Print(BUTTONS_AND_DRAGS)),
        false => execute!(io::stdout(), DisableMouseCapture),
    }
}

/// With the mouse released, many terminals send the wheel as arrow keys, which would edit the puzzle.
fn set_wheel_keys_off(off: bool) -> io::Result<()> {
    if WHEEL_KEYS_OFF.swap(off, Ordering::SeqCst) == off {
        return Ok(());
    }
    execute!(io::stdout(), Print(if off { "\x1b[?1007l" } else { "\x1b[?1007h" }))
}

/// Every step is tried, and failures are ignored: the terminal may be gone.
pub fn restore() {
    let mut out = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        // A panic may have come in the middle of a frame.
        let _ = execute!(out, EndSynchronizedUpdate);
        let _ = set_wheel_keys_off(false);
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
        let _ = out.flush();
    }
}

/// Whether the terminal still reads whole lines. An editor that fills it asks for single keys.
pub fn is_idle() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetattr(io::stdout())
        .is_ok_and(|modes| modes.local_modes.contains(rustix::termios::LocalModes::ICANON));
    #[cfg(not(unix))]
    return crossterm::terminal::is_raw_mode_enabled().is_ok_and(|is_raw| !is_raw);
}

pub fn has_unread_line() -> bool {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(io::stdout()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    return false;
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself again on a pseudo-terminal, and there panics on another thread.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        const INSIDE: &str = "LOCKCHAIN_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _terminal = super::Terminal::take(true).unwrap();
            print!("\x1b[?2026h");
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        // Otherwise a test of the judge, in this process, could end the child as an orphan.
        let _spared = crate::judge::ProtectedChild::new(&mut std::process::Command::new("unused"));
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = pair.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);

        let output_text = String::from_utf8_lossy(&output);
        assert!(output_text.rfind("?2026l") > output_text.rfind("?2026h"), "the frame is ended");
        let mut screen = vt100::Parser::new(500, 200, 0);
        screen.process(&output);
        assert!(
            !screen.screen().alternate_screen()
                && screen.screen().contents().contains("on purpose")
        );
        assert_eq!((child.wait().unwrap().exit_code(), pair.master.get_termios()), (101, settings));
    }
}
