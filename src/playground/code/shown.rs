//! One run of the program, with all that is slow about showing it done, and its painters.

use crate::chain::Chain;
use crate::draw::{Figure, Growth, Picture};
use crate::judge::{Case, Cause, Defect, Problem, Trial};
use crate::lock::{self, Lock, Move};
use crate::playground::app::prelude::*;
use crate::playground::chain;
use crate::playground::widgets::bars::Bars;
use crate::playground::widgets::board::Board;
use crate::text::{lines_around, tokens_around};

const LABELS: usize = 7;

pub struct Shown {
    /// `None` if it was right.
    pub verdict: Option<String>,
    /// Each is cut down to the part around the mistake.
    pub input: String,
    pub output: String,
    pub right_output: String,
    /// Empty if there was none.
    pub stderr: String,
    pub exhibit: Option<Exhibit>,
    pub cause: Option<Cause>,
    pub defect: Option<Defect>,
    /// The chain, or the lock that went wrong.
    pub puzzle: Document,
}

/// A wrong answer, drawn.
pub enum Exhibit {
    /// With a shortest plan.
    Lock(Lock, Vec<Move>),
    /// With the program's lengths, up to the edge at which they go wrong.
    Chain(Arc<Figure>),
}

impl Shown {
    pub fn of(trial: &Trial, problem: &Problem) -> Self {
        let at = trial.fault_at();
        let has_stderr = !trial.stderr.trim().is_empty();
        Self {
            verdict: trial.failure.as_ref().map(ToString::to_string),
            input: lines_around(&trial.case.judge_input(problem.format), 9, at + 1),
            output: tokens_around(&trial.stdout, at),
            right_output: tokens_around(&trial.case.right_output(), at),
            stderr: if has_stderr {
                lines_around(&trial.stderr, 200, usize::MAX)
            } else {
                String::new()
            },
            exhibit: Exhibit::of(trial),
            cause: Cause::of(trial),
            defect: trial.defect.clone(),
            puzzle: trial.puzzle(),
        }
    }

    pub fn figure(&self) -> Option<&Arc<Figure>> {
        match &self.exhibit {
            Some(Exhibit::Chain(figure)) => Some(figure),
            _ => None,
        }
    }

    /// Where rows are scarce, the lines of each part run on. Returns how many rows it took.
    pub fn paint_numbers(&self, pen: &mut Pen, mut area: Rect) -> usize {
        let top = area.y;
        let mut labels = area.cut_left(LABELS);
        let parts = [
            ("input", &self.input, PLAIN),
            ("yours", &self.output, WRONG),
            ("ours", &self.right_output, RIGHT),
        ];
        let rows: usize = parts.iter().map(|(_, text, _)| wrap(text, area.width).len()).sum();
        let most = (rows > area.height.into()).then(|| usize::from(area.height / 3).max(1));
        for (label, text, style) in parts {
            let lines = match most {
                Some(_) => wrap(&joined(text.lines(), " / "), area.width.saturating_sub(1)),
                None => wrap(text, area.width),
            };
            let most = most.unwrap_or(rows);
            pen.text(&mut labels.cut_top(lines.len().min(most)), label, FAINT);
            for (nth, line) in lines.iter().take(most).enumerate() {
                let more = if nth + 1 == most && lines.len() > most { "…" } else { "" };
                pen.clipped(area.cut_top(1), &format!("{line}{more}"), style);
            }
        }
        (area.y - top).into()
    }
}

impl Exhibit {
    fn of(trial: &Trial) -> Option<Self> {
        let mistake = trial.mistake()?;
        let typed = match &trial.case {
            Case::Locks(locks) => {
                return Some(Self::Lock(
                    locks[mistake.at].clone(),
                    lock::solve(&locks[mistake.at]),
                ));
            }
            Case::Chain(typed) => typed,
        };
        // A length below 1 cannot be drawn, so the picture stops before it.
        let printed = trial.stdout.split_ascii_whitespace().take(mistake.at + 1);
        let lengths: Vec<u32> =
            printed.map_while(|word| word.parse().ok().filter(|&length| length > 0)).collect();
        let turns = typed.turns()[..lengths.len().checked_sub(1)?].to_vec();
        Some(Self::Chain(Arc::new(Figure::new(Chain::new(lengths, turns).ok()?))))
    }

    pub fn paint(&self, pen: &mut Pen, mut area: Rect, state: &State, replay: &Replay) {
        match self {
            Self::Lock(lock, plan) => {
                let bars = [Bars { name: "plan", plan, ..Bars::default() }];
                let mut board = Board::of(
                    lock,
                    &bars,
                    plan.first().map_or(0..0, |step| step.discs().start..step.discs().start),
                );
                board.has_digits = false;
                pen.clipped(
                    area.cut_top(1),
                    &format!("optimal: {}", count(plan.len(), "move")),
                    FAINT,
                );
                board.draw(pen, area);
            }
            Self::Chain(figure) => {
                let caption = match replay.current() {
                    Some(edge) if !replay.is_over() => {
                        let way = figure.heading(edge).name();
                        format!("edge {}: {} {way}", edge + 1, figure.chain.lengths()[edge])
                    }
                    _ => format!("yours, to edge {}", figure.chain.edges()),
                };
                pen.clipped(area.cut_top(1), &caption, FAINT);
                let mut picture = Picture::of(Arc::clone(figure))
                    .numbered()
                    .selecting(replay.current())
                    .naming(figure.tangle.contacts.first());
                if !replay.is_over() {
                    picture.growth =
                        Some(Growth { edges: replay.step(), fraction: replay.motion() });
                }
                chain::show_picture(pen, area, state, picture, None);
            }
        }
    }
}
