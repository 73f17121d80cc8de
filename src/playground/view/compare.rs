//! The best plan beside greedy's, with what each disc still needs after every move.

use ratatui::layout::Rect;

use super::moves::{Column, MoveList};
use super::pen::{Pen, run};
use crate::playground::layout::{cut_bottom, cut_left, cut_top, wrap};
use crate::playground::state::State;
use crate::playground::theme::Role;
use crate::text::count;

pub fn draw(pen: &mut Pen, state: &State, area: Rect) {
    let answer = &state.lock.answer;
    let (best, greedy) = (answer.best.len(), answer.greedy.len());
    let rule = "A disc's need is the clicks to its target. Greedy turns the first wrong disc the short way, \
                with the neighbours that leave the fewest clicks needed.";
    let finding = match answer.greedy_mistake {
        Some(index) => format!(
            "Greedy's move {} (!) is wasted: the lock was {} from open before it, and is no nearer after.",
            index + 1,
            count(best - index, "move"),
        ),
        None if greedy == best => {
            "Here greedy is as good as the best. The gallery has a lock where it is not.".to_owned()
        }
        None => String::new(),
    };
    let order = "The order of moves never matters, so a row that only differs is no mistake.";
    // The lists come first, and the words are cut down to what is then left.
    let room = usize::from(area.height).saturating_sub(greedy.min(7) + 3);
    let wordings = [
        format!("{rule} {finding} {order}"),
        format!("{rule} {finding}"),
    ];
    let words = wordings
        .into_iter()
        .find(|words| wrap(words, area.width).len() <= room)
        .unwrap_or(finding);
    let (lists, below) = cut_bottom(area, wrap(&words, area.width).len());
    let rows = usize::from(lists.height).saturating_sub(1).min(greedy + 2);
    let (lists, spare) = cut_top(lists, rows);
    pen.paragraph(cut_top(spare.union(below), 1).1, &words, Role::Plain);

    let column_width =
        usize::from(area.width.saturating_sub(1) / 2).min(3 * answer.lock.discs() + 18);
    let (left, rest) = cut_left(lists, column_width);
    let (divider, rest) = cut_left(rest, 1);
    (0..rows).for_each(|row| pen.glyph(divider, 0, row, '│', Role::Faint));
    let focus = state.lock.replay.step(greedy);
    let columns = [
        (
            left,
            run(
                format!(" Best: {}, optimal", count(best, "move")),
                Role::Right,
            ),
            &answer.best,
            None,
        ),
        (
            cut_left(rest, column_width).0,
            run(
                format!(" Greedy: {}", count(greedy, "move")),
                if greedy > best {
                    Role::Wrong
                } else {
                    Role::Plain
                },
            ),
            &answer.greedy,
            answer.greedy_mistake,
        ),
    ];
    for (area, heading, plan, mistake) in columns {
        pen.line(area, 0, [heading]);
        MoveList {
            lock: &answer.lock,
            plan,
            focus,
            has_cursor: true,
            mistake,
            column: Column::Needs,
        }
        .draw(pen, cut_top(area, 1).1);
    }
}
