//! Draws the call stack as rows under the lock's disc numbers. Each row shows what the discs need
//! in one call, and the bars below that row show the choice that the call is trying.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::call::{Call, TURNS};
use super::execution::{CallFrame, Execution};
use crate::draw::bars::signed;
use crate::lock::recurrence::Choice;
use crate::lock::{Lock, Move};
use crate::playground::app::Painter;
use crate::playground::widgets::SplitRect;
use crate::playground::widgets::bars::{DiscRow, LABELS, PlanBars};
use crate::playground::widgets::theme::{FAINT, PLAIN, RIGHT, STRONG};
use crate::text::count;

/// The number of columns that are reserved for the remark at the right of each row.
const REMARK_COLUMNS: usize = 22;

/// Writes rows one below another, each with a name, a cell for each disc, and a remark.
struct RowPainter<'a> {
    painter: &'a mut Painter,
    area: &'a mut Rect,
    lock: &'a Lock,
    name_columns: usize,
    columns: DiscRow,
}

impl RowPainter<'_> {
    /// Starts a new row, and writes its name at the left and its remark at the right. Returns the
    /// area in which to draw the row's cell for each disc.
    fn row(&mut self, name: &str, remark: &str, style: Style) -> Rect {
        let mut row = self.area.cut_top(1);
        self.painter.put(row, 0, 0, name, style);
        row.cut_left(self.name_columns - LABELS);
        self.painter.put(row, self.columns.column(self.columns.discs.end) + 2, 0, remark, style);
        row
    }

    fn disc_numbers(&mut self) {
        let row = self.row("disc", "", FAINT);
        for disc in self.columns.discs.clone() {
            self.columns.put(self.painter, row, disc, &(disc + 1).to_string(), FAINT);
        }
    }

    fn needs(&mut self, call: &Call, name: &str, remark: &str, style: Style) {
        let row = self.row(name, remark, style);
        for disc in call.settled..self.columns.discs.end {
            let need = signed(self.lock, call.need(self.lock, disc), "=");
            self.columns.put(self.painter, row, disc, &need, style);
        }
    }

    /// Draws a choice as rows of bars: one row for each of the turns `a`, `b` and `c`, and then one
    /// row for the turn of the first disc alone. If the user can change this choice, `selected` is
    /// the index in [`TURNS`] of the selected turn.
    fn bars(&mut self, call: &Call, choice: &Choice, selected: Option<usize>) {
        let rules = self.lock.rules();
        for others in (1..choice.turns.len()).chain([0]) {
            let turn = choice.turns[others];
            let name = format!(
                "{:>1$}",
                others.checked_sub(1).map_or("alone", |nth| TURNS[nth]),
                self.name_columns - 1
            );
            let row = self.row(&name, &count(rules.cost(turn).into(), "move"), FAINT);
            let plan = [Move::of(call.settled..call.settled + others + 1, rules.short_way(turn))];
            let current = selected.filter(|turn| turn + 1 == others).map(|_| 0);
            PlanBars { plan: &plan, current, ..PlanBars::default() }.draw_bar(
                self.painter,
                row,
                &self.columns,
                0,
            );
        }
    }
}

/// Paints as much of the call stack as fits, with each call's choice. If the calls do not all fit,
/// the outermost ones are left out.
pub fn paint_calls(painter: &mut Painter, mut area: Rect, execution: &Execution, selected: usize) {
    let lock = &execution.lock;
    let pitch = 5.max(lock.discs().to_string().len() + 1);
    let depth = execution.current().call.settled;
    let span = usize::from(lock.rules().span());
    let name_columns = 2 + 4 * span + 2 * pitch;
    let discs = (usize::from(area.width).saturating_sub(name_columns + REMARK_COLUMNS) / pitch)
        .max(span + 1);
    let reach = lock.discs().min(depth + span);

    // Assign rows to the calls, starting with the innermost. A call's bars are left out if they do
    // not fit. The innermost call also leaves a row for its caller.
    let mut rows_left = usize::from(area.height);
    let mut shown = Vec::new();
    for frame in execution.frames.iter().rev().take_while(|it| reach <= it.call.settled + discs) {
        let Some(after_name) = rows_left.checked_sub(1) else { break };
        let kept_for_caller = usize::from(frame.call.settled == depth && depth > 0);
        let bars =
            frame.choice.as_ref().filter(|it| it.turns.len() + kept_for_caller <= after_name);
        rows_left = after_name - bars.map_or(0, |choice| choice.turns.len());
        shown.push((frame, bars));
    }

    let first = depth + 1 - shown.len();
    let columns = DiscRow { discs: first..lock.discs().min(first + discs), pitch };
    let mut grid = RowPainter { painter, area: &mut area, lock, name_columns, columns };
    grid.area.cut_top(usize::from(rows_left > 1));
    if rows_left > 0 {
        grid.disc_numbers();
    }
    for (frame @ CallFrame { call, least, .. }, bars) in shown.into_iter().rev() {
        match (frame.answer(), &frame.choice) {
            (Some(answer), _) => {
                grid.needs(call, &format!("{} = {answer}", call.name(lock)), "", RIGHT)
            }
            (None, Some(choice)) if call.settled < depth => {
                let least = least.map_or(String::new(), |least| format!(", least = {least}"));
                grid.needs(
                    call,
                    &call.name(lock),
                    &format!("moves = {}{least}", choice.moves),
                    PLAIN,
                );
            }
            _ => grid.needs(call, &call.name(lock), "", STRONG),
        }
        if let Some(choice) = bars {
            let is_choosing = call.settled == execution.choosing().call.settled;
            grid.bars(call, choice, is_choosing.then_some(selected));
        }
    }
}

/// Paints one choice for the first disc, with no mention of calls, and removes the rows that it
/// uses from `area`. The needs that remain after the choice are shown only if there is a `remark`
/// to put beside them.
pub fn paint_first_choice(
    painter: &mut Painter,
    area: &mut Rect,
    lock: &Lock,
    choice: &Choice,
    selected: Option<usize>,
    remark: Option<&str>,
) {
    let call = Call::untouched(lock, 0);
    let groups = call.groups(lock);
    // Make each disc's column wide enough for its formula, such as `need-a-b`, and a space.
    let pitch = (5 + 2 * groups).max(9);
    let columns = DiscRow {
        discs: 0..lock.discs().min((usize::from(area.width) * 2 / 3 / pitch).max(groups + 1)),
        pitch,
    };
    let mut grid = RowPainter { painter, area, lock, name_columns: LABELS, columns };
    grid.disc_numbers();
    grid.needs(&call, "need", "", STRONG);
    grid.bars(&call, choice, selected);
    if let Some(remark) = remark {
        grid.needs(&call.after(choice), "left", remark, RIGHT);
        let row = grid.row("", "", FAINT);
        for disc in 1..=groups {
            let formula = format!("need-{}", TURNS[disc - 1..groups].join("-"));
            grid.columns.put(grid.painter, row, disc, &formula, FAINT);
        }
    }
}
