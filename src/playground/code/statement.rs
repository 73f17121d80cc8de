//! What the program must read and print, for as long as none is named.

use crate::judge::{Case, Format, Problem};
use crate::playground::app::prelude::*;
use crate::puzzle::generate::LockShape;
use crate::text::Error;

pub struct Statement {
    heading: String,
    task: String,
    advice: String,
    sample_input: String,
    sample_output: String,
    sample_columns: usize,
}

impl Statement {
    pub fn of(state: &State, problem: &Problem) -> Result<Self, Refusal> {
        let judge = state.work.judge.filter(|_| problem.kind == Kind::Lock);
        let for_judge = judge.map_or(String::new(), |judge| format!(" for {}", judge.name));
        let seconds = problem.allowance.time.as_secs_f64();
        let help = match problem.kind {
            Kind::Lock => "`k` outlines the recurrence",
            Kind::Chain => "`y` shows the rule",
        };
        let size = 4.clamp(*problem.sizes.start(), *problem.sizes.end()).min(20);
        let sample = sample(problem, size).map_err(|error| error.to_string())?;
        Ok(Self {
            heading: format!("Write a program{for_judge}, and it is judged here on every save."),
            task: format!(
                "It reads {}. Within {seconds} s it prints {}.",
                reads(problem),
                prints(problem)
            ),
            advice: format!(
                "`i` writes a starter file that only reads the input. \
                 `s` names a file of your own. {help}, and `v` picks another judge."
            ),
            sample_input: sample.judge_input(problem.format),
            sample_output: sample.right_output(),
            sample_columns: 2 * size + 16,
        })
    }

    pub fn paint(&self, pen: &mut Pen, mut area: Rect) {
        area.keep_middle(90, 14);
        pen.say_below(&mut area, 1, &self.advice, PLAIN);
        pen.text(&mut area, &self.heading, STRONG);
        pen.text(&mut area, &self.task, PLAIN);
        area.skip_row_if_over(7);
        for (heading, text) in
            [("Sample input", &self.sample_input), ("Sample output", &self.sample_output)]
        {
            let mut column = area.cut_left(self.sample_columns);
            pen.text(&mut column, heading, FAINT);
            pen.text(&mut column, text, PLAIN);
        }
    }
}

fn reads(problem: &Problem) -> String {
    let sizes = problem.sizes_in_words();
    let pairs = "a line for each lock: its current digits, a space, and its target";
    match (problem.kind, problem.format) {
        (Kind::Chain, _) => format!(
            "n, for {sizes}; then a line for each edge: its length, \
             and its turn as 1 for left, -1 for right or 0 for none"
        ),
        (_, Format::One) => {
            format!("the count, for {sizes}; then the current digits, and the target, a line each")
        }
        (_, Format::Pairs) => format!("to the end of the input, {pairs}, of {sizes}"),
        (_, Format::Counted) => format!("the count of locks; then {pairs}, of {sizes}"),
    }
}

fn prints(problem: &Problem) -> &'static str {
    match (problem.kind, problem.format) {
        (Kind::Chain, _) => {
            "n lengths from 1 to n that make the chain simple. Any such lengths will do"
        }
        (_, Format::One) => "the fewest moves",
        _ => "the fewest moves, a line for each lock",
    }
}

pub fn sample(problem: &Problem, size: usize) -> Result<Case, Error> {
    let lock = |seed| LockShape::Random.generate(size, problem.rules, seed);
    Ok(match (problem.kind, problem.format) {
        (Kind::Chain, _) => Case::Chain(problem.shape.unwrap_or_default().generate(size, 1)?),
        (_, Format::One) => lock(1)?.into(),
        _ => Case::Locks(vec![lock(1)?, lock(2)?]),
    })
}
