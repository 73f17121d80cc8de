//! The lock's half of the screen.

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use super::hand::Hand;
use super::page::{MAX_SIZE, over_the_limit};
use super::{Fault, Field, Pane, Replay};
use crate::lock::notation::{read_row, write_row};
use crate::lock::solver::Solver;
use crate::lock::{Lock, Move, Rules};
use crate::playground::action::Effect;
use crate::playground::solving::{LockAnswer, LockQuestion, Task, Ticket};
use crate::puzzle::Kind;

/// What the plan's pane shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockView {
    Plan,
    Compare,
    Search,
    Hand,
    /// A replay of the moves played by hand or typed.
    Yours,
}

pub struct LockSide {
    pub current: Field,
    pub target: Field,
    pub rules: Rules,
    pub solver: Solver,
    pub view: LockView,
    pub replay: Replay,
    /// The last lock that the inputs held.
    pub lock: Lock,
    /// Why they hold none now.
    pub fault: Option<Fault>,
    /// Play on `lock`, once it has begun.
    pub hand: Option<Hand>,
    /// The latest answer, which is to an earlier lock while `awaited`.
    pub answer: LockAnswer,
    pub awaited: bool,
    asked: LockQuestion,
    ticket: Ticket,
}

impl LockSide {
    pub fn new(lock: Lock) -> Self {
        let asked = LockQuestion {
            lock: lock.clone(),
            search: false,
            compare: false,
        };
        Self {
            current: Field::new(&write_row(lock.current())),
            target: Field::new(&write_row(lock.target())),
            rules: lock.rules(),
            solver: Solver::default(),
            view: LockView::Plan,
            replay: Replay::default(),
            lock,
            fault: None,
            hand: None,
            answer: asked.clone().answer(&AtomicBool::new(false)),
            awaited: false,
            asked,
            ticket: Ticket::default(),
        }
    }

    /// Reads the inputs again, after they or the rules have changed.
    pub fn reread(&mut self) {
        match self.read() {
            Ok(lock) => {
                if lock != self.lock {
                    self.lock = lock;
                    self.replay.pause_at(0);
                    self.set_moves(Vec::new());
                }
                self.fault = None;
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Replaces the moves played, and opens or ends play according to whether there are any.
    pub fn set_moves(&mut self, moves: Vec<Move>) {
        self.hand = (!moves.is_empty()).then(|| Hand::new(&self.lock, moves));
        match self.view {
            _ if self.hand.is_some() => self.view = LockView::Hand,
            LockView::Hand | LockView::Yours => self.view = LockView::Plan,
            _ => {}
        }
    }

    pub fn moves(&self) -> &[Move] {
        self.hand.as_ref().map_or(&[], Hand::moves)
    }

    /// The play by hand, begun if need be, and its lock.
    pub fn play(&mut self) -> (&mut Hand, &Lock) {
        (
            self.hand
                .get_or_insert_with(|| Hand::new(&self.lock, Vec::new())),
            &self.lock,
        )
    }

    fn read(&self) -> Result<Lock, Fault> {
        let row = |pane, field: &Field| {
            read_row(field.text(), self.rules).map_err(|error| Fault::of(pane, &error))
        };
        let (current, target) = (
            row(Pane::Current, &self.current)?,
            row(Pane::Target, &self.target)?,
        );
        let at_end = |pane, message| {
            let field = if pane == Pane::Current {
                &self.current
            } else {
                &self.target
            };
            Fault {
                pane,
                at: field.text().chars().count(),
                message,
            }
        };
        let short = |pane: Pane, by: usize| {
            at_end(
                pane,
                format!(
                    "{} needs {by} more digit{}",
                    pane.name(),
                    if by == 1 { "" } else { "s" }
                ),
            )
        };
        match current.len().cmp(&target.len()) {
            _ if current.len() > MAX_SIZE => Err(at_end(
                Pane::Current,
                over_the_limit("discs", current.len()),
            )),
            Ordering::Less => Err(short(Pane::Current, target.len() - current.len())),
            Ordering::Greater => Err(short(Pane::Target, current.len() - target.len())),
            Ordering::Equal if current.is_empty() => {
                Err(at_end(Pane::Current, "type digits, such as 555".to_owned()))
            }
            Ordering::Equal => Lock::new(self.rules, current, target)
                .map_err(|error| Fault::of(Pane::Current, &error)),
        }
    }

    /// Asks for whatever the view now needs, unless that has been asked already.
    pub fn ask(&mut self) -> Option<Effect> {
        let search = self.view == LockView::Search || self.solver == Solver::Dijkstra;
        let compare = self.view == LockView::Compare;
        if (&self.asked.lock, self.asked.search, self.asked.compare)
            == (&self.lock, search, compare)
        {
            return None;
        }
        self.asked = LockQuestion {
            lock: self.lock.clone(),
            search,
            compare,
        };
        self.ticket = self.ticket.next();
        if !self.asked.is_instant() {
            self.awaited = true;
            return Some(Effect::Solve(Task::Lock(self.ticket, self.asked.clone())));
        }
        self.receive(
            self.ticket,
            self.asked.clone().answer(&AtomicBool::new(false)),
        );
        Some(Effect::Cancel(Kind::Lock))
    }

    pub fn receive(&mut self, ticket: Ticket, answer: LockAnswer) {
        if ticket == self.ticket {
            if let Some(mistake) = answer.greedy_mistake {
                self.replay.pause_at(mistake);
            }
            (self.answer, self.awaited) = (answer, false);
        }
    }

    /// The lock and the plan that the dials replay.
    pub fn shown(&self) -> (&Lock, &[Move]) {
        let answer = &self.answer;
        match (self.view, self.solver, &answer.search) {
            (LockView::Hand | LockView::Yours, ..) => (&self.lock, self.moves()),
            (LockView::Compare, ..) | (_, Solver::Greedy, _) => (&answer.lock, &answer.greedy),
            (_, Solver::Dijkstra, Some(Ok(search))) => (&answer.lock, &search.plan),
            _ => (&answer.lock, &answer.best),
        }
    }

    /// A search replays a cost at a time, and then its winning path.
    pub fn steps(&self) -> usize {
        match (self.view, &self.answer.search) {
            (LockView::Search, Some(Ok(search))) => search.layers.len(),
            _ => self.shown().1.len(),
        }
    }
}
