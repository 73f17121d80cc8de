//! The loop: one channel brings keys, signals and answers; a frame is drawn only after a change.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Input, MouseEvent, MouseEventKind};

use super::action::{Effect, Event};
#[cfg(unix)]
use super::signals::{self, Signal};
use super::state::State;
use super::terminal::{self, Terminal};
use super::update::{reopening_command, update};
use super::worker::Worker;

const FRAME: Duration = Duration::from_millis(33);
/// The signal for a hang-up, which is also what a vanished terminal amounts to.
const HANG_UP: u8 = 1;

/// What is left to do once the terminal is back.
pub struct Farewell {
    /// Opens the same puzzles again.
    pub command: Option<String>,
    pub exit_code: u8,
}

enum Message {
    Event(Event),
    #[cfg(unix)]
    Suspend,
    End(Exit),
}

struct Exit {
    code: u8,
    keep_copy: bool,
}

impl Exit {
    /// With the code that a shell would report. After a hang-up, nobody could be told of a copy.
    fn by_signal(number: u8) -> Self {
        Self {
            code: 128 + number,
            keep_copy: number != HANG_UP,
        }
    }
}

struct Session {
    state: State,
    terminal: Terminal,
    /// The lock's, then the chain's.
    workers: [Worker; 2],
}

pub fn run(state: State) -> io::Result<Farewell> {
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    signals::forward({
        let sender = sender.clone();
        move |signal| {
            let _ = sender.send(match signal {
                Signal::Suspend => Message::Suspend,
                Signal::End(number) => Message::End(Exit::by_signal(number)),
            });
        }
    })?;
    let workers = [(); 2].map(|()| {
        let sender = sender.clone();
        Worker::start(move |solved| drop(sender.send(Message::Event(Event::Solved(solved)))))
    });
    let mut session = Session {
        terminal: Terminal::take(state.mouse_captured)?,
        state,
        workers,
    };
    forward_input(sender);

    let outcome = session.serve(&messages);
    let Session {
        state, terminal, ..
    } = session;
    drop(terminal);
    let Exit { code, keep_copy } = match outcome {
        Err(_) if !io::IsTerminal::is_terminal(&io::stdout()) => Exit::by_signal(HANG_UP),
        outcome => outcome?,
    };
    let copy = || keep_copy.then(|| state.document(None).command()).flatten();
    Ok(Farewell {
        command: reopening_command(&state).or_else(copy),
        exit_code: code,
    })
}

/// On a thread of its own: polling a closed terminal from the main one would spin for ever.
fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        loop {
            let message = match crossterm::event::read() {
                // Merely moving the mouse changes nothing, and must not cost a frame.
                Ok(Input::Mouse(MouseEvent {
                    kind: MouseEventKind::Moved,
                    ..
                })) => continue,
                Ok(input) => Message::Event(Event::Terminal(input)),
                Err(_) => return drop(sender.send(Message::End(Exit::by_signal(HANG_UP)))),
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
}

impl Session {
    /// Runs until it is time to exit.
    fn serve(&mut self, messages: &Receiver<Message>) -> io::Result<Exit> {
        self.measure()?;
        loop {
            self.terminal.draw(&self.state)?;
            let (drawn, is_animating) = (Instant::now(), self.state.is_animating());
            let first = if is_animating {
                messages.recv_timeout(FRAME).ok()
            } else {
                messages.recv().ok()
            };
            let tick = is_animating.then(|| Message::Event(Event::Tick(drawn.elapsed())));
            // Whatever piled up is taken before the next frame, but never for longer than one.
            let woke = Instant::now();
            let backlog = std::iter::from_fn(|| {
                (woke.elapsed() < FRAME)
                    .then(|| messages.try_recv().ok())
                    .flatten()
            });
            for message in tick.into_iter().chain(first).chain(backlog) {
                if let ControlFlow::Break(exit) = self.handle(message)? {
                    return Ok(exit);
                }
            }
        }
    }

    fn measure(&mut self) -> io::Result<()> {
        let (width, height) = crossterm::terminal::size()?;
        self.react(Event::Terminal(Input::Resize(width, height)))
            .map(drop)
    }

    fn handle(&mut self, message: Message) -> io::Result<ControlFlow<Exit>> {
        match message {
            Message::Event(event) => self.react(event),
            Message::End(exit) => Ok(ControlFlow::Break(exit)),
            #[cfg(unix)]
            Message::Suspend => {
                terminal::restore();
                signals::stop()?;
                self.terminal.enter(self.state.mouse_captured)?;
                self.measure().map(ControlFlow::Continue)
            }
        }
    }

    fn react(&mut self, event: Event) -> io::Result<ControlFlow<Exit>> {
        for effect in update(&mut self.state, event) {
            match effect {
                Effect::Solve(task) => self.workers[task.kind() as usize].submit(task),
                Effect::Cancel(half) => self.workers[half as usize].cancel(),
                Effect::CaptureMouse(on) => terminal::capture_mouse(on)?,
                Effect::Repaint => self.terminal.repaint(),
                #[cfg(unix)]
                Effect::Suspend => {
                    // First, so that the shell finds its terminal as it left it.
                    terminal::restore();
                    signals::suspend_job()?;
                }
                #[cfg(not(unix))]
                Effect::Suspend => self.terminal.repaint(),
                Effect::Quit { keep_copy } => {
                    return Ok(ControlFlow::Break(Exit { code: 0, keep_copy }));
                }
                Effect::File(request) => {
                    if let done @ ControlFlow::Break(_) = self.react(request.perform())? {
                        return Ok(done);
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
