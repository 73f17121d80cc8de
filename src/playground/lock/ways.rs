//! Each way to settle the first disc has a total, and the least of them is the answer.

use std::collections::BTreeMap;

use super::beginning::{Detail, letter};
use super::map::needs_of;
use super::trials::{Study, Trial, Trials};
use super::{state_discs, tables};
use crate::draw::bars::signed;
use crate::playground::app::{NoAnswer, State, ViewCommand, ViewInfo};
use crate::playground::widgets::Sentence;
use crate::playground::widgets::theme::STRONG;
use crate::playground::work::ViewId;
use crate::puzzle::Exercise;

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::WAYS,
    keys: "",
    about: "try the ways to settle the first disc, one at a time",
    help: "Only groups that start at disc 1 can turn it. Pick the net turn of each: a for discs 1-2, b for 1-3. \
           Disc 1 alone must then make up the difference. \
           The total is those moves, and the fewest for the smaller lock that is left.",
    shared_commands: &[],
    new: || Box::new(Trials::<Totals>::new()),
};

#[derive(Default)]
struct Totals;

impl Study for Totals {
    const COMMANDS: &[ViewCommand<Trials<Self>>] =
        &[Trials::TURN_UP, Trials::TURN_DOWN, Trials::NEXT_BAR, Trials::BAR_BEFORE];
    const EXERCISE: Exercise = Exercise::Ways;
    const SETTLES: usize = 1;
    const INSTRUCTION: &str = "Settle disc 1: `↑↓` turn a group, and the disc's own turn follows.";

    fn compare(trials: &Trials<Self>, state: &State) -> Result<Trial, NoAnswer> {
        compare_totals(trials, state)
    }
}

/// As many as one pair of discs has, under the usual rules.
const ENOUGH_WAYS: usize = 10;

fn compare_totals(trials: &Trials<Totals>, state: &State) -> Result<Trial, NoAnswer> {
    let lock = &state.lock().puzzle;
    let tables = tables(state)?;
    let next = tables.of(1);
    let rest = |turns: &[u8]| next.best(&trials.beginning(state, turns).job());
    let total = |turns: &[u8]| trials.beginning(state, turns).moves() + rest(turns);
    let totals: BTreeMap<_, _> = trials.tried.iter().map(|turns| (turns, total(turns))).collect();
    let fewest = tables.of(0).best(&lock.needs(state_discs(lock, 0)));
    let least = totals.values().copied().min().unwrap_or(0);
    let all = usize::from(lock.rules().base()).pow(trials.turns.len() as u32);

    let mut record = Vec::new();
    if let Some(group) = trials.chosen_group(state) {
        record = vec![format!("{:5}", letter(&group)), "total".to_owned()];
        let width = 4.max(fewest.to_string().len() + 2);
        for turn in needs_of(lock, 0) {
            let mut turns = trials.turns.clone();
            turns[trials.chosen] = turn;
            let total = totals.get(&turns).map_or("·".to_owned(), usize::to_string);
            record[0] += &format!("{:>width$}", signed(lock, turn, "0"));
            record[1] += &format!("{total:>width$}");
        }
    }
    let (total, tried) = (totals[&trials.turns], totals.len());
    Ok(Trial {
        detail: Detail::Rest(rest(&trials.turns)),
        verdict: Sentence::new(
            format!("Total {total}. Tried {tried} of {all}: the least is {least}."),
            STRONG,
        ),
        record,
        is_finished: least == fewest && tried >= all.min(ENOUGH_WAYS),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lock::fewest_moves;
    use crate::lock::tests::any_rules;
    use crate::playground::tests::small;
    use crate::puzzle::generate::LockShape;
    use crate::puzzle::to_toml;
    use crate::seeded::repeatable;

    proptest! {
        #![proptest_config(repeatable(40))]

        #[test]
        fn a_way_settles_the_disc_and_its_rest_is_the_solvers(rules in any_rules(), discs in 1..=6_usize, seed: u64) {
            let lock = LockShape::Random.generate(discs, rules, seed).unwrap();
            let mut playground = small();
            playground.paste(&to_toml(&[lock.into()])).open("lock ways");
            for keys in ["Up", "Right Down Down", "Right Up"] {
                let (beginning, model) = playground.press(keys).model(Trials::<Totals>::model).unwrap();
                prop_assert_eq!(beginning.after.need(0), 0);
                prop_assert!(model.detail == Detail::Rest(fewest_moves(&beginning.after)));
            }
        }
    }
}
