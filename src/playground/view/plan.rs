//! The plan's pane: a replay, or the lock played by hand.

use ratatui::layout::Rect;

use super::dials::{self, Turning};
use super::moves::{Column, MoveList};
use super::pen::{Pen, Run, run, width};
use super::{compare, search};
use crate::lock::Move;
use crate::lock::solver::Solver;
use crate::lock::verdict::Verdict;
use crate::playground::layout::{Dials, cut_top, inside};
use crate::playground::solving::LockAnswer;
use crate::playground::state::{Hand, LockView, Pane, State};
use crate::playground::theme::Role;
use crate::text::count;

pub fn draw(pen: &mut Pen, state: &State, area: Rect) {
    let (side, Some(dials)) = (&state.lock, Dials::of(state)) else {
        return;
    };
    let is_hidden = state.answers_hidden && side.view == LockView::Plan;
    let is_waiting = side.awaited && !matches!(side.view, LockView::Hand | LockView::Yours);
    let mut title = title(state, usize::from(area.width).saturating_sub(3));
    if side.fault.is_some() || is_waiting {
        title.truncate(1);
        title.push(run(
            if is_waiting {
                " (solving…)"
            } else {
                " (stale)"
            },
            Role::Faint,
        ));
    }
    pen.frame(area, state.focus == Pane::Plan, title);

    match (side.view, &side.hand) {
        (LockView::Hand, Some(hand)) => by_hand(pen, state, &dials, hand),
        (LockView::Compare, _) => compare::draw(pen, state, inside(area)),
        (LockView::Search, _) => search::draw(pen, state, inside(area)),
        _ if is_hidden => {
            dials::draw(pen, &dials, &side.answer.lock, None);
            pen.paragraph(
                cut_top(dials.below, 1).1,
                "How few moves open it? Guess, or play it by hand.",
                Role::Plain,
            );
        }
        _ => replay(pen, state, &dials),
    }
    if side.view != LockView::Hand && !is_hidden {
        pen.progress(area, side.replay, "step", side.steps());
    }
    if side.fault.is_some() || is_waiting {
        pen.fade(inside(area));
    }
}

/// Its first run is the part that stays when the plan is stale.
fn title(state: &State, room: usize) -> Vec<Run> {
    let side = &state.lock;
    let (best, greedy, shown) = (
        side.answer.best.len(),
        side.answer.greedy.len(),
        side.shown().1.len(),
    );
    let heading =
        |text: &str, moves| run(format!("{text}: {}", count(moves, "move")), Role::Strong);
    let optimal = run(", optimal", Role::Right);
    match (
        side.view,
        side.solver,
        side.hand.as_ref().map(Hand::verdict),
    ) {
        (view @ (LockView::Hand | LockView::Yours), _, Some(verdict)) => {
            let heading = heading(
                if view == LockView::Hand {
                    "By hand"
                } else {
                    "Your plan"
                },
                shown,
            );
            let best = (!state.answers_hidden || verdict.remaining == 0)
                .then(|| run(format!(", best is {}", verdict.best), Role::Plain));
            std::iter::once(heading).chain(best).collect()
        }
        (LockView::Compare, ..) => vec![run("Best plan against greedy", Role::Strong)],
        (LockView::Search, ..) => vec![run("Dijkstra's search", Role::Strong)],
        _ if state.answers_hidden => vec![run("Plan: hidden", Role::Strong)],
        (_, Solver::Greedy, _) if greedy > best => vec![
            heading("Greedy", greedy),
            run(format!(", best is {best}"), Role::Wrong),
        ],
        (_, Solver::Greedy, _) => vec![
            heading("Greedy", greedy),
            run(", equals the best", Role::Plain),
        ],
        (_, solver, _) => {
            let is_dijkstra =
                solver == Solver::Dijkstra && matches!(side.answer.search, Some(Ok(_)));
            let mut title = vec![
                heading(if is_dijkstra { "Dijkstra" } else { "Plan" }, best),
                optimal,
            ];
            if greedy > best {
                title.push(run(format!("; greedy {greedy}"), Role::Plain));
            }
            if width(&title) > room && greedy > best {
                title.remove(1);
            }
            title
        }
    }
}

fn replay(pen: &mut Pen, state: &State, dials: &Dials) {
    let side = &state.lock;
    let (start, plan) = side.shown();
    let (made, motion) = (side.replay.step(plan.len()), side.replay.motion(plan.len()));
    let mut lock = start.after(&plan[..made]);
    let next = plan.get(made).copied();
    if let Some(step) = next {
        // The last click lands as the step ends.
        lock.turn(Move::of(
            step.discs(),
            (f64::from(step.clicks()) * motion) as i8,
        ));
    }
    dials::draw(
        pen,
        dials,
        &lock,
        next.map(|step| Turning {
            discs: step.discs(),
            clicks: step.clicks(),
        }),
    );

    let verdict = side
        .hand
        .as_ref()
        .filter(|_| side.view == LockView::Yours)
        .map(Hand::verdict);
    let words = match (verdict, &side.answer.search, next) {
        (Some(verdict), ..) => judgement(verdict, plan.len(), state.answers_hidden),
        (_, Some(Err(error)), _) if side.solver == Solver::Dijkstra => {
            run(format!("Refused: {error}."), Role::Wrong)
        }
        (.., Some(step)) => run(format!("Next: turn {}.", in_words(step)), Role::Plain),
        _ if plan.is_empty() => run("The lock is open already.", Role::Right),
        _ => run("Open.", Role::Right),
    };
    let rest = pen.paragraph(cut_top(dials.below, 1).1, &words.0, words.1);
    let mistake = verdict.and_then(|verdict| verdict.first_mistake);
    MoveList {
        lock: start,
        plan,
        focus: made,
        has_cursor: true,
        mistake,
        column: Column::Digits,
    }
    .draw(pen, spaced(rest, plan.len()));
    if side.view == LockView::Plan && side.solver != Solver::Greedy {
        greedy_below(pen, &side.answer, cut_top(rest, plan.len() + 3).1);
    }
}

/// A tall pane has room to show what the title's count of greedy's moves comes from.
fn greedy_below(pen: &mut Pen, answer: &LockAnswer, area: Rect) {
    if answer.greedy.len() > answer.best.len() && answer.greedy.len() + 2 <= area.height.into() {
        let heading = format!(
            "Greedy takes {}. From this pane, c shows why.",
            count(answer.greedy.len(), "move")
        );
        let rest = pen.paragraph(area, &heading, Role::Plain);
        let list = MoveList {
            lock: &answer.lock,
            plan: &answer.greedy,
            focus: 0,
            has_cursor: false,
            mistake: None,
            column: Column::Digits,
        };
        list.draw(pen, spaced(rest, answer.greedy.len()));
    }
}

fn by_hand(pen: &mut Pen, state: &State, dials: &Dials, hand: &Hand) {
    let start = &state.lock.lock;
    let (moves, verdict) = (hand.moves(), hand.verdict());
    let mut lock = start.after(moves);
    hand.pending().into_iter().for_each(|step| lock.turn(step));
    let turning = (verdict.remaining > 0).then(|| Turning {
        discs: hand.discs.clone(),
        clicks: hand.clicks,
    });
    dials::draw(pen, dials, &lock, turning);

    let prompt = match hand.pending() {
        Some(step) => run(format!("Enter turns {}.", in_words(step)), Role::Active),
        None if verdict.remaining == 0 => run("R restarts, and Esc ends play.", Role::Plain),
        None => run("Select discs, then turn them.", Role::Plain),
    };
    let mut rest = cut_top(dials.below, 1).1;
    for (text, role) in [
        judgement(verdict, moves.len(), state.answers_hidden),
        prompt,
    ] {
        rest = pen.paragraph(rest, &text, role);
    }
    let list = MoveList {
        lock: start,
        plan: moves,
        focus: moves.len(),
        has_cursor: false,
        mistake: verdict.first_mistake,
        column: Column::Digits,
    };
    list.draw(pen, spaced(rest, moves.len()));
}

/// `area` less a blank row, if its list leaves room for one.
fn spaced(area: Rect, rows: usize) -> Rect {
    cut_top(
        area,
        usize::from(rows < area.height.into() || area.height > 10),
    )
    .1
}

fn in_words(step: Move) -> String {
    format!(
        "{} {} {}",
        step.named_group(),
        if step.clicks() > 0 { "up" } else { "down" },
        step.clicks().abs()
    )
}

/// While the answers are hidden, it gives no count away until the lock is open.
fn judgement(
    Verdict {
        best,
        remaining,
        first_mistake,
    }: Verdict,
    made: usize,
    is_hidden: bool,
) -> Run {
    let open = format!("Open in {}", count(made, "move"));
    let text = match (remaining, first_mistake.map(|index| index + 1)) {
        (0, None) => format!("{open}: optimal!"),
        (0, Some(step)) => format!(
            "{open}, {} more than the best. Move {step} lost the optimum.",
            made - best
        ),
        (_, None) if is_hidden => "The optimum is in reach.".to_owned(),
        (_, None) => format!("The optimum is in reach: {remaining} to go."),
        (_, Some(step)) if is_hidden => format!("Move {step} put the optimum out of reach."),
        (_, Some(step)) => format!(
            "Move {step} put the optimum out of reach: {remaining} to go, so {} in all.",
            made + remaining
        ),
    };
    run(
        text,
        if first_mistake.is_none() {
            Role::Right
        } else {
            Role::Wrong
        },
    )
}
