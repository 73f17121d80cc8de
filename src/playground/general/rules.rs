//! The form in which the user chooses the lock's rules and an online judge.

use std::ops::RangeInclusive;

use crate::judge::{JUDGES, OnlineJudge};
use crate::lock::Rules;
use crate::playground::app::{FormDialog, State};
use crate::playground::overlays::FormRow;
use crate::playground::widgets::CommandResult;

const ABOUT: &str = "Span is the most discs that one move turns, and Clicks is the farthest that it turns them. Base is the number of digits on a disc. Choosing a judge sets all three, and the input format and limits for the Code tab.";
const JUDGE_ROW: usize = 3;

pub fn ask(state: &mut State) -> CommandResult {
    let [span, clicks, base] = number_rows(state.lock().rules);
    let rows = [span, clicks, base, judge_row(state.workspace.work().judge)];
    state.open_form(FormDialog::new("Rules", ABOUT, rows, apply).live(follow_the_judge))
}

fn number_rows(rules: Rules) -> [FormRow; 3] {
    let row = |label, range: RangeInclusive<u8>, number: u8| {
        let chosen = number - range.start();
        FormRow::choice(label, range, chosen.into())
    };
    [
        row("Span", Rules::SPANS, rules.span()),
        row("Clicks", Rules::CLICKS, rules.clicks()),
        row("Base", Rules::BASES, rules.base()),
    ]
}

fn judge_row(judge: Option<&OnlineJudge>) -> FormRow {
    let names = ["none"].into_iter().chain(JUDGES.iter().map(|judge| judge.name));
    let listed = JUDGES.iter().position(|listed| Some(listed) == judge);
    FormRow::choice("Judge", names, listed.map_or(0, |index| index + 1))
}

fn judge_in(row: &FormRow) -> Option<&'static OnlineJudge> {
    JUDGES.get(row.chosen().checked_sub(1)?)
}

/// Sets the Span, Clicks and Base rows to a judge's rules when the user picks that judge. `edited`
/// is the index of the row that the user has just changed.
fn follow_the_judge(rows: &mut [FormRow], edited: usize) {
    if edited == JUDGE_ROW
        && let Some(judge) = judge_in(&rows[JUDGE_ROW])
        && let Ok(rules) = judge.under(Default::default()).rules()
    {
        rows[..JUDGE_ROW].swap_with_slice(&mut number_rows(rules));
    }
}

fn apply(state: &mut State, [span, clicks, base, judge]: &[FormRow; 4]) -> CommandResult {
    let number = |row: &FormRow, range: RangeInclusive<u8>| range.start() + row.chosen() as u8;
    let rules = Rules::new(
        number(span, Rules::SPANS),
        number(clicks, Rules::CLICKS),
        number(base, Rules::BASES),
    );
    let rules = rules.map_err(|error| error.to_string())?;
    state.workspace.set_judge(judge_in(judge));
    if rules != state.lock().rules {
        state.lock_mut().rules = rules;
        state.lock_mut().reread();
    }
    Ok(())
}
