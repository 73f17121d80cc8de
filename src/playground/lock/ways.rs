//! Two views in which the player tries beginnings one at a time: Ways settles one disc, and Jobs two.

use std::collections::BTreeMap;
use std::ops::Range;

use super::beginning::{Beginning, Detail, free_groups, letter, played_turns};
use super::map::needs_of;
use super::{state_discs, tables};
use crate::draw::bars::signed;
use crate::lock::Lock;
use crate::playground::app::prelude::*;
use crate::puzzle::Exercise;

pub static WAYS: ViewInfo = ViewInfo {
    name: "ways",
    half: Kind::Lock,
    tab: Tab::Why,
    listing: Listing::Unlisted,
    keys: "",
    about: "try the ways to settle the first disc, one at a time",
    help: "Only groups that start at disc 1 can turn it. Pick the net turn of each: a for discs 1-2, b for 1-3. \
           Disc 1 alone must then make up the difference. \
           The total is those moves, and the fewest for the smaller lock that is left.",
    shared_commands: &[],
    new: || Box::new(Trials::settling(1)),
};

pub static JOBS: ViewInfo = ViewInfo {
    name: "jobs",
    about: "see different beginnings leave the same job",
    help: "A beginning settles discs 1 and 2. It can change only the next few needs, and those are the job that it leaves. \
           Beginnings that leave the same job have the same best ending, which need be found only once.",
    new: || Box::new(Trials::settling(2)),
    ..WAYS
};

const COMMANDS: &[ViewCommand<Trials>] = &[
    Command::new("turn up", "Up", "turn the chosen bar up a click")
        .footer("↑↓ turn")
        .acts(|trials, state| trials.turn(state, 1)),
    Command::new("turn down", "Down", "turn it down a click")
        .acts(|trials, state| trials.turn(state, -1)),
    Command::new("next bar", "Right", "choose the bar below")
        .footer("←→ other bar")
        .when(has_other_bars)
        .acts(|trials, state| trials.choose(state, 1)),
    Command::new("bar before", "Left", "choose the bar above")
        .when(has_other_bars)
        .acts(|trials, state| trials.choose(state, -1)),
];

fn has_other_bars(state: &State) -> Outcome {
    require(state.lock().puzzle.discs() > 2, "There is only one bar to choose.")
}

/// As many as one pair of discs has, under the usual rules.
const ENOUGH_WAYS: usize = 10;

struct Trials {
    /// How many discs a beginning settles, where the lock has that many.
    settles: usize,
    /// One for each free group.
    turns: Vec<u8>,
    /// The index of the turn that the keys change.
    chosen: usize,
    /// The turns of each beginning so far, the earliest first.
    tried: Vec<Vec<u8>>,
}

struct Model {
    beginning: Beginning,
    chosen: Option<Range<usize>>,
    /// The fewest moves for what the beginning leaves. Jobs has no use for it.
    rest: Option<usize>,
    verdict: Sentence,
    /// Below the verdict, in columns.
    record: Vec<String>,
    is_finished: bool,
}

impl Trials {
    fn settling(settles: usize) -> Self {
        Self { settles, turns: Vec::new(), chosen: settles - 1, tried: Vec::new() }
    }

    fn settled(&self, lock: &Lock) -> usize {
        self.settles.min(lock.discs())
    }

    /// The first beginning has the turns that were played by hand.
    fn begin(&mut self, state: &State) {
        if self.tried.is_empty() {
            self.turns = played_turns(state, self.settled(&state.lock().puzzle));
            self.chosen = self.chosen.min(self.turns.len().saturating_sub(1));
            self.tried.push(self.turns.clone());
        }
    }

    fn choose(&mut self, state: &mut State, by: isize) -> Outcome {
        self.begin(state);
        let bars = self.turns.len().max(1);
        self.chosen = (self.chosen + bars).saturating_add_signed(by) % bars;
        Ok(())
    }

    fn turn(&mut self, state: &mut State, by: i8) -> Outcome {
        let lock = &state.lock().puzzle;
        self.begin(state);
        let turn = self
            .turns
            .get_mut(self.chosen)
            .ok_or("No group can turn here, so there is only this way.")?;
        *turn = lock.rules().turned(*turn, by);
        if !self.tried.contains(&self.turns) {
            self.tried.push(self.turns.clone());
        }
        if self.model(state)?.is_finished {
            state.finish(if self.settles == 1 { Exercise::Ways } else { Exercise::Jobs });
        }
        Ok(())
    }

    fn model(&mut self, state: &State) -> Result<Model, NoAnswer> {
        let lock = &state.lock().puzzle;
        let tables = tables(state)?;
        self.begin(state);
        let settled = self.settled(lock);
        let beginning = |turns: &[u8]| Beginning::of(lock, settled, turns);
        let mut model = Model {
            beginning: beginning(&self.turns),
            chosen: free_groups(lock, settled).get(self.chosen).cloned(),
            rest: None,
            verdict: Sentence::default(),
            record: Vec::new(),
            is_finished: false,
        };

        if self.settles == 1 {
            let next = tables.of(1);
            let total = |beginning: Beginning| beginning.moves() + next.best(&beginning.job());
            let totals = self.tried.iter().map(|turns| (turns.as_slice(), total(beginning(turns))));
            let fewest = tables.of(0).best(&lock.needs(state_discs(lock, 0)));
            model.rest = Some(next.best(&model.beginning.job()));
            self.compare_totals(&mut model, lock, &totals.collect(), fewest);
        } else {
            let beginnings: Vec<_> = self.tried.iter().map(|turns| beginning(turns)).collect();
            self.compare_jobs(&mut model, lock, &beginnings);
        }
        Ok(model)
    }

    fn compare_totals(
        &self,
        model: &mut Model,
        lock: &Lock,
        totals: &BTreeMap<&[u8], usize>,
        fewest: usize,
    ) {
        let least = totals.values().copied().min().unwrap_or(0);
        let all = usize::from(lock.rules().base()).pow(self.turns.len() as u32);
        model.is_finished = least == fewest && totals.len() >= all.min(ENOUGH_WAYS);
        let total = totals[&self.turns[..]];
        let text = format!("Total {total}. Tried {} of {all}: the least is {least}.", totals.len());
        model.verdict = Sentence::new(text, STRONG);

        let Some(group) = &model.chosen else { return };
        let mut names = format!("{:5}", letter(group));
        let mut numbers = "total".to_owned();
        for turn in needs_of(lock, 0) {
            let mut turns = self.turns.clone();
            turns[self.chosen] = turn;
            let total = totals.get(&turns[..]).map_or("·".to_owned(), usize::to_string);
            let width = 4.max(fewest.to_string().len() + 2);
            names += &format!("{:>width$}", signed(lock, turn, "0"));
            numbers += &format!("{total:>width$}");
        }
        model.record = vec![names, numbers];
    }

    fn compare_jobs(&self, model: &mut Model, lock: &Lock, beginnings: &[Beginning]) {
        let in_words = |beginning: &Beginning| {
            joined(
                beginning.job().iter().map(|&need| format!("{:>2}", signed(lock, need, "0"))),
                " ",
            )
        };
        let here = self.tried.iter().position(|turns| *turns == self.turns).unwrap_or(0);
        let twin = (0..beginnings.len())
            .find(|&other| other != here && beginnings[other].job() == beginnings[here].job());

        model.is_finished = twin.is_some();
        model.verdict = match twin {
            Some(twin) => {
                let text = format!(
                    "Beginnings {} and {} leave the same job, so they end alike.",
                    twin.min(here) + 1,
                    twin.max(here) + 1
                );
                Sentence::new(text, RIGHT)
            }
            None => Sentence::new(
                format!("So far, only beginning {} leaves this job.", here + 1),
                STRONG,
            ),
        };
        let mut listed: Vec<_> =
            [twin, here.checked_sub(1), Some(here)].into_iter().flatten().collect();
        listed.sort_unstable();
        listed.dedup();
        let line = |nth: usize| {
            format!(
                "beginning {:<3} {:>8}   job {}",
                nth + 1,
                count(beginnings[nth].moves(), "move"),
                in_words(&beginnings[nth])
            )
        };
        model.record = listed.into_iter().map(line).collect();
    }
}

impl View for Trials {
    fn commands() -> &'static [ViewCommand<Self>] {
        COMMANDS
    }

    fn draw(&mut self, pen: &mut Pen, mut area: Rect, state: &State) -> Result<(), NoAnswer> {
        let model = self.model(state)?;
        let purpose = match self.settles {
            _ if state.only_view().is_some() => "",
            1 => "Settle disc 1: `↑↓` turn a group, and the disc's own turn follows.",
            _ => "Settle discs 1 and 2 in different ways, with `↑↓`, and compare what is left.",
        };
        pen.say_centred(&mut area, purpose, PLAIN);
        area.skip_row_if_over(14);
        let detail = match model.rest {
            _ if state.awaits_prediction() => Detail::Bars,
            Some(moves) => Detail::Rest(moves),
            None => Detail::Needs,
        };
        let for_record = area.clone().cut_bottom(if area.height > 24 { 6 } else { 4 });
        let board = Rect { height: area.height - for_record.height, ..area };
        area = model.beginning.paint(pen, board, model.chosen.as_ref(), detail);
        area.height += for_record.height;
        if detail != Detail::Bars {
            area.skip_row_if_over(5);
            pen.say_centred(&mut area, &model.verdict.text, model.verdict.style);
            area.skip_row_if_over(3);
            for line in &model.record {
                pen.line_centred(&mut area, vec![line.into()]);
            }
        }
        Ok(())
    }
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

    #[test]
    fn a_turn_that_the_next_disc_absorbs_leaves_the_same_job() {
        let mut playground = small();
        playground.paste("00000 12345").open("lock jobs");
        assert_eq!(
            playground.press("Up").model(Trials::model).unwrap().verdict.text,
            "So far, only beginning 2 leaves this job."
        );
        let model = playground.press("Right Down").model(Trials::model).unwrap();
        assert!(model.is_finished && model.verdict.text.starts_with("Beginnings 1 and 3"));
        assert_eq!(model.beginning.job(), [3, 4]);
    }

    proptest! {
        #![proptest_config(repeatable(40))]

        #[test]
        fn a_way_settles_the_disc_and_its_rest_is_the_solvers(rules in any_rules(), discs in 1..=6_usize, seed: u64) {
            let lock = LockShape::Random.generate(discs, rules, seed).unwrap();
            let mut playground = small();
            playground.paste(&to_toml(&[lock.into()])).open("lock ways");
            for keys in ["Up", "Right Down Down", "Right Up"] {
                let Model { beginning, rest, .. } = playground.press(keys).model(Trials::model).unwrap();
                prop_assert_eq!(beginning.after.need(0), 0);
                prop_assert_eq!(rest, Some(fewest_moves(&beginning.after)));
            }
        }
    }
}
