//! Sets up the terminal for the playground, and restores it. The same function restores it on quit,
//! on an error, on a panic, on a signal and on suspend.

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
/// True while the terminal has been told not to send mouse wheel movements as arrow keys.
static WHEEL_KEYS_OFF: AtomicBool = AtomicBool::new(false);

/// A ratatui terminal that writes to buffered standard output.
type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// The terminal, in raw mode and on the alternate screen. Dropping this value restores it.
pub struct Terminal {
    /// The ratatui terminal. It is never dropped, because ratatui's own clean-up panics if the
    /// terminal has hung up.
    screen: ManuallyDrop<Screen>,
    /// The area of the last frame, or `None` if the whole screen must be painted again.
    painted: Option<Rect>,
}

impl Terminal {
    pub fn take(mouse: bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // Exit here, because after a panic on another thread the main thread would wait for
            // that thread forever.
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        // Use a fixed viewport, because `draw` measures the terminal and sets the size itself.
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
        // Ignore an error here. Old Windows consoles have no bracketed paste, and the playground
        // works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.repaint();
        capture_mouse(mouse)
    }

    pub fn repaint(&mut self) {
        self.painted = None;
    }

    /// Draws one frame. The terminal is measured every time, because resize events can be lost.
    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        // A terminal in a container often reports no size, so fall back to 80 by 24.
        let size =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let area = Rect::new(0, 0, columns, rows);
        app.screen = area;
        let (buffer, cursor) = app.draw();

        // While this lock is held, no other thread can restore the terminal in the middle of a
        // frame.
        let _output = io::stdout().lock();
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        // A synchronized update makes the terminal show the frame only when it is complete, so that
        // a replay does not show half-drawn frames.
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
    // Ask only for button presses and drags. Crossterm's `EnableMouseCapture` would also ask for
    // every movement with no button down.
    const BUTTONS_AND_DRAGS: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
    set_wheel_keys_off(!on)?;
    match on {
        true if cfg!(windows) => execute!(io::stdout(), EnableMouseCapture),
        true => execute!(io::stdout(), Print(BUTTONS_AND_DRAGS)),
        false => execute!(io::stdout(), DisableMouseCapture),
    }
}

/// Tells the terminal whether to stop sending mouse wheel movements as arrow keys. Many terminals
/// do that while the mouse is not captured, and those keys would edit the puzzle.
fn set_wheel_keys_off(off: bool) -> io::Result<()> {
    if WHEEL_KEYS_OFF.swap(off, Ordering::SeqCst) == off {
        return Ok(());
    }
    execute!(io::stdout(), Print(if off { "\x1b[?1007l" } else { "\x1b[?1007h" }))
}

/// Restores the terminal to its normal state, if the playground has taken it over. Every step is
/// tried and errors are ignored, because the terminal may no longer exist.
pub fn restore() {
    let mut out = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        // End any synchronized update, because a panic may have happened in the middle of a frame.
        let _ = execute!(out, EndSynchronizedUpdate);
        let _ = set_wheel_keys_off(false);
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
        let _ = out.flush();
    }
}

/// Returns true if the terminal is in its normal line-by-line mode. This means that no full-screen
/// editor is using it, because such an editor switches it to reading single keys.
pub fn is_in_line_mode() -> bool {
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

    /// This test runs itself again on a pseudo-terminal, and that copy panics on a second thread.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        const INSIDE: &str = "LOCKCHAIN_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _terminal = super::Terminal::take(true).unwrap();
            print!("\x1b[?2026h");
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        // Without this guard, a judge test in the same process could kill the child as an orphan.
        let _spared =
            crate::judge::ExemptFromOrphanCleanup::new(&mut std::process::Command::new("unused"));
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
