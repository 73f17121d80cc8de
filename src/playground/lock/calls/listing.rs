//! Draws the pseudocode of `best` with the values of the current call's variables, and writes the
//! caption that explains the last step.

use ratatui::layout::Rect;

use super::call::{Call, NEEDS, TURNS, base_depth, parameters};
use super::execution::{CallFrame, CodeLine, Execution};
use crate::draw::bars::signed;
use crate::lock::Lock;
use crate::lock::recurrence::Choice;
use crate::playground::app::Painter;
use crate::playground::widgets::theme::{ACTIVE, CHANGED, PLAIN};
use crate::playground::widgets::{SplitRect, unbroken};
use crate::text::{count, joined};

/// The column at which the variables' values are drawn, unless the code or the width of the screen
/// forces them to move.
const VALUE_COLUMN: usize = 54;

/// Returns the expression for what a disc still needs after the turns that affect it, such as
/// `q - a - b`. `nth` is 0 for the first disc that is not settled.
fn need_left(needs: &[&str], turns: &[&str], nth: usize) -> String {
    let need = match needs.get(nth) {
        Some(name) => name.to_string(),
        None => format!("need[d + {nth}]").replace(" + 0", ""),
    };
    joined([need.as_str()].iter().chain(turns.iter().skip(nth.saturating_sub(1))), " - ")
}

fn source(lock: &Lock, has_memo: bool) -> Vec<(CodeLine, String)> {
    let span = usize::from(lock.rules().span());
    let (needs, turns) = (&NEEDS[..span - 1], &TURNS[..span - 1]);
    let key = parameters(lock.rules());
    let [first, second] = [0, 1].map(|nth| need_left(needs, &[], nth));
    let (left, base_case) = match lock.discs() - base_depth(lock) {
        0 => ("no disc is", "0".to_owned()),
        1 => ("one disc is", format!("cost({first})")),
        _ => ("two discs are", format!("two({first}, {second})")),
    };
    let returns = if has_memo { "store and return" } else { "return" };
    let loops = match turns {
        [] => "for the only choice".to_owned(),
        _ => format!("for every {}", turns.join(", for every ")),
    };
    let alone = need_left(needs, turns, 0);
    let costs = joined(turns.iter().chain([&&*alone]).map(|turn| format!("cost({turn})")), " + ");
    let arguments = joined((1..span).map(|nth| format!(", {}", need_left(needs, turns, nth))), "");
    let mut lines = vec![
        (CodeLine::Start, format!("best({key}):")),
        (CodeLine::ReturnFromMemo, format!("  if ({key}) is in the memo: return its answer")),
        (CodeLine::ReturnBaseCase, format!("  if {left} left: {returns} {base_case}")),
        (CodeLine::InitialiseLeast, "  least = infinity".to_owned()),
        (CodeLine::Loop, format!("  {loops}:")),
        (CodeLine::CountMoves, format!("    moves = {costs}")),
        (CodeLine::Recurse, format!("    rest = best(d + 1{arguments})")),
        (CodeLine::UpdateLeast, "    least = min(least, moves + rest)".to_owned()),
        (CodeLine::ReturnLeast, format!("  {returns} least")),
    ];
    lines.retain(|(line, _)| has_memo || *line != CodeLine::ReturnFromMemo);
    lines
}

/// Returns the text to show beside a line of pseudocode: the values that the line has produced so
/// far. The turn with the index `selected`, which the arrow keys change, is put in brackets.
fn values(line: CodeLine, frame: &CallFrame, lock: &Lock, selected: usize) -> Option<String> {
    let CallFrame { call, choice, rest, least, .. } = frame;
    let assignment =
        |(name, &value): (&&str, &u8)| format!("{name} = {}", signed(lock, value, "0"));
    Some(match line {
        CodeLine::Start => {
            let needs = NEEDS.iter().zip(&call.needs).map(assignment);
            joined([format!("d = {}", call.settled)].into_iter().chain(needs), ", ")
        }
        CodeLine::Loop => {
            let turns = TURNS.iter().zip(&choice.as_ref()?.turns[1..]).map(assignment).enumerate();
            joined(
                turns.map(|(nth, it)| if nth == selected { format!("[{it}]") } else { it }),
                ", ",
            )
        }
        CodeLine::CountMoves if frame.line >= line => format!("moves = {}", choice.as_ref()?.moves),
        CodeLine::Recurse => format!("rest = {}", (*rest)?),
        CodeLine::UpdateLeast if frame.line >= CodeLine::InitialiseLeast => {
            format!("least = {}", least.map_or("infinity".to_owned(), |least| least.to_string()))
        }
        _ if line == frame.line => format!("returns {}", frame.answer()?),
        _ => return None,
    })
}

/// Draws the pseudocode and its values at the top of `area`, and removes those rows from `area`.
pub fn paint(painter: &mut Painter, area: &mut Rect, execution: &Execution, selected: usize) {
    let lock = &execution.lock;
    let frame = execution.current();
    for (line, text) in source(lock, execution.has_memo) {
        let row = area.cut_top(1);
        let (mark, style) = if line == frame.line { ('>', ACTIVE) } else { (' ', PLAIN) };
        let values = values(line, frame, lock, selected).unwrap_or_default();
        let column = VALUE_COLUMN
            .max(text.len() + 4)
            .min(usize::from(row.width).saturating_sub(values.len()));
        painter.put(row, 0, 0, &format!("{mark} {text}"), style);
        painter.put(row, column, 0, &values, CHANGED);
    }
}

/// Returns a sentence which explains that needs wrap around, if `choice` leaves a need that differs
/// from the plain subtraction of the numbers on the screen. Otherwise returns an empty string.
pub fn about_wrapping(call: &Call, choice: &Choice, lock: &Lock) -> String {
    let short = |turn: u8| i32::from(lock.rules().short_way(turn));
    for (&left, nth) in choice.needs_left.iter().zip(1..) {
        let turned: i32 = choice.turns.iter().skip(nth).map(|&turn| short(turn)).sum();
        let plain = short(call.need(lock, call.settled + nth)) - turned;
        if plain != short(left) {
            return format!(
                "Needs wrap around at {}, so {plain:+} is shown as {}. ",
                lock.rules().base(),
                signed(lock, left, "0")
            );
        }
    }
    String::new()
}

/// Returns a caption that says what the last step did, and which key to press next.
pub fn caption(execution: &Execution) -> String {
    let lock = &execution.lock;
    let frame = execution.current();
    let caller = execution.frames.iter().nth_back(1);
    let least = frame.least.unwrap_or_default();
    match (frame.line, &frame.choice, caller) {
        (CodeLine::Start, _, Some(CallFrame { call, choice: Some(choice), .. })) => format!(
            "A new call starts, with its own variables. The call above it waits. {}Press `→` to go on.",
            about_wrapping(call, choice, lock)
        ),
        (CodeLine::Start, ..) => "best() returns the fewest moves that are left when d discs are settled, \
             and the next two need p and q. Press `→` to run one line, or `End` to run all.".to_owned(),
        (CodeLine::ReturnFromMemo, ..) => {
            format!("This call was made before, so the memo has its answer. Press `→` to return {least}.")
        }
        (CodeLine::ReturnBaseCase, ..) => {
            format!("So few discs are left that best() does not call itself. Press `→` to return {least}.")
        }
        (CodeLine::InitialiseLeast, ..) => {
            "least will hold the smallest total that this call has found. Press `→` to start the loop.".to_owned()
        }
        (_, Some(choice), _) => about_choice(execution, choice, lock),
        (_, None, caller) => {
            let loop_end = match execution.skipped {
                Some(skipped) => format!("The loop ran {} that you did not see", count(skipped, "more choice")),
                _ => "The loop has tried every choice".to_owned(),
            };
            let next = if caller.is_some() { "Press `→` to return it to the call that is waiting" } else { "This covers every possible plan, so no plan is shorter" };
            format!("{loop_end}. The smallest total is {least}. {next}.")
        }
    }
}

/// Returns the caption for a line inside the loop, while the loop is trying `choice`.
fn about_choice(execution: &Execution, choice: &Choice, lock: &Lock) -> String {
    let CallFrame { call, line, rest, least, tried, .. } = execution.current();
    let next_call = call.after(choice).name(lock);
    let rest = rest.unwrap_or_default();
    match line {
        CodeLine::Loop => format!(
            "The loop is at choice number {}. Press `→` to go on. To pick another choice, press `↑` or `↓` to change the value in brackets, and `x` to move the brackets.",
            tried.len() + 1,
        ),
        CodeLine::CountMoves => format!(
            "This choice settles disc {} in {}. Press `→` to step into {next_call} for the other discs, or `o` to step over that call.",
            call.settled + 1,
            count(choice.moves, "move")
        ),
        CodeLine::Recurse => format!(
            "{next_call} returned {rest}. This call goes on from the line where it waited, and its own variables have not changed. Press `→`."
        ),
        _ => {
            let skipped = match execution.skipped {
                Some(_) => format!("Stepped over {next_call}, which returned {rest}. "),
                _ => String::new(),
            };
            format!(
                "{skipped}The total is {}, and least is now {}. Press `→` or `o` to go on, or `f` to finish the loop.",
                unbroken(format!("{} + {rest} = {}", choice.moves, choice.moves + rest)),
                least.unwrap_or_default()
            )
        }
    }
}
