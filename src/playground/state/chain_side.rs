//! The chain's half of the screen.

use tui_input::InputRequest;

use super::page::{MAX_SIZE, over_the_limit};
use super::{Camera, Fault, Field, Pane, Replay};
use crate::chain::Chain;
use crate::chain::layout::Method;
use crate::chain::notation::{Origin, Spelling, Written, read_written};
use crate::playground::action::Effect;
use crate::playground::solving::{ChainAnswer, ChainQuestion, Task, Ticket};
use crate::puzzle::Kind;

/// How far the answer lags behind the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lag {
    None,
    /// It is valid, and a search is improving it.
    Improving,
    /// It is to an earlier chain.
    Awaited,
}

pub struct ChainSide {
    pub field: Field,
    pub method: Method,
    pub by_hand: bool,
    pub replay: Replay,
    pub camera: Camera,
    /// The last chain that the input held.
    pub written: Written,
    /// Why it holds none now.
    pub fault: Option<Fault>,
    pub answer: ChainAnswer,
    lag: Lag,
    asked: ChainQuestion,
    ticket: Ticket,
}

impl ChainSide {
    pub fn new(chain: Chain, method: Method) -> Self {
        let asked = ChainQuestion {
            chain: chain.clone(),
            method: Method::Outward,
        };
        let mut side = Self {
            field: Field::new(&chain.to_string()),
            method,
            by_hand: false,
            replay: Replay::default(),
            camera: Camera::default(),
            written: Written {
                chain,
                spelling: Spelling::Lettered,
                starts: Vec::new(),
            },
            fault: None,
            answer: asked.first_answer(),
            lag: Lag::None,
            asked,
            ticket: Ticket::default(),
        };
        side.reread();
        side
    }

    /// Reads the input again, after it has changed.
    pub fn reread(&mut self) {
        self.replay.finish();
        self.camera.follow();
        let text = self.field.text();
        let whole_fault = |message| {
            Some(Fault {
                pane: Pane::Chain,
                at: text.chars().count(),
                message,
            })
        };
        self.fault = match read_written(text, Origin::Typed).map(|parsed| parsed.value) {
            _ if text.trim().is_empty() => whole_fault("type edges, such as 4L 5R 2".to_owned()),
            Ok(written) if written.chain.edges() > MAX_SIZE => {
                whole_fault(over_the_limit("edges", written.chain.edges()))
            }
            Ok(written) => {
                self.written = written;
                None
            }
            Err(error) => Some(Fault::of(Pane::Chain, &error)),
        };
    }

    pub fn set(&mut self, chain: &Chain) {
        self.field = Field::new(&chain.to_string());
        self.reread();
    }

    /// The index of the edge at the caret, which is also the one selected by hand.
    pub fn caret_edge(&self) -> usize {
        self.written.edge_at(self.field.caret())
    }

    pub fn select(&mut self, edge: usize) {
        let start = self.written.starts[edge.min(self.written.chain.edges() - 1)];
        self.field.edit(InputRequest::SetCursor(start));
        self.camera.follow();
    }

    pub fn is_improving(&self) -> bool {
        self.lag == Lag::Improving
    }

    pub fn is_awaited(&self) -> bool {
        self.lag == Lag::Awaited
    }

    /// Asks for whatever the view now needs, unless that has been asked already.
    pub fn ask(&mut self) -> Option<Effect> {
        // By hand the result is hidden, so a search would be wasted.
        let method = if self.by_hand {
            Method::Outward
        } else {
            self.method
        };
        if (&self.asked.chain, self.asked.method) == (&self.written.chain, method) {
            return None;
        }
        self.asked = ChainQuestion {
            chain: self.written.chain.clone(),
            method,
        };
        self.ticket = self.ticket.next();
        self.lag = Lag::Awaited;
        if self.asked.is_instant() {
            self.receive(
                self.ticket,
                self.asked.first_answer(),
                method == Method::Outward,
            );
        }
        Some(match self.lag {
            Lag::None => Effect::Cancel(Kind::Chain),
            Lag::Improving | Lag::Awaited => {
                Effect::Solve(Task::Chain(self.ticket, self.asked.clone()))
            }
        })
    }

    pub fn receive(&mut self, ticket: Ticket, answer: ChainAnswer, is_final: bool) {
        if ticket == self.ticket {
            self.answer = answer;
            self.lag = if is_final { Lag::None } else { Lag::Improving };
        }
    }
}
