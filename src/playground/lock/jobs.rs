//! Different beginnings leave the same job, which is why an answer is worth remembering.

use super::beginning::Detail;
use super::memo::{self, HandMemo};
use super::trials::{Study, Trial, Trials};
use crate::draw::bars::signed;
use crate::playground::app::{NoAnswer, State, ViewCommand, ViewInfo};
use crate::playground::widgets::Sentence;
use crate::playground::widgets::theme::{RIGHT, STRONG};
use crate::playground::work::ViewId;
use crate::puzzle::Exercise;
use crate::text::{count, joined};

pub static VIEW: ViewInfo = ViewInfo {
    id: ViewId::JOBS,

    about: "see different beginnings leave the same job",
    help: "A beginning settles discs 1 and 2. It can change only the next few needs, and those are the job that it leaves. \
           Beginnings that leave the same job have the same best ending, which need be found only once.",
    new: || Box::new(Trials::<HandMemo>::new()),
    ..super::ways::VIEW
};

impl Study for HandMemo {
    const COMMANDS: &[ViewCommand<Trials<Self>>] =
        &[Trials::TURN_UP, Trials::TURN_DOWN, Trials::NEXT_BAR, Trials::BAR_BEFORE, memo::CONSULT];
    const EXERCISE: Exercise = Exercise::Jobs;
    const SETTLES: usize = 2;
    const INSTRUCTION: &str =
        "Settle discs 1 and 2 in different ways, with `↑↓`, and compare what is left.";

    fn compare(trials: &Trials<Self>, state: &State) -> Result<Trial, NoAnswer> {
        if state.brief().is_by_hand {
            memo::show(trials, state)
        } else {
            compare_jobs(trials, state)
        }
    }
}

fn compare_jobs(trials: &Trials<HandMemo>, state: &State) -> Result<Trial, NoAnswer> {
    // A beginning is part of a plan, so it hides when the tables do.
    super::tables(state)?;
    let beginnings: Vec<_> =
        trials.tried.iter().map(|turns| trials.beginning(state, turns)).collect();
    let here = trials.tried.iter().position(|turns| *turns == trials.turns).unwrap_or(0);
    let twin = (0..beginnings.len())
        .find(|&other| other != here && beginnings[other].job() == beginnings[here].job());
    let verdict = match twin {
        Some(twin) => {
            let (first, second) = (twin.min(here) + 1, twin.max(here) + 1);
            let text =
                format!("Beginnings {first} and {second} leave the same job, so they end alike.");
            Sentence::new(text, RIGHT)
        }
        None => {
            Sentence::new(format!("So far, only beginning {} leaves this job.", here + 1), STRONG)
        }
    };

    let mut listed: Vec<_> =
        [twin, here.checked_sub(1), Some(here)].into_iter().flatten().collect();
    listed.sort_unstable();
    listed.dedup();
    let line = |nth: usize| {
        let need = |need| format!("{:>2}", signed(&state.lock().puzzle, need, "0"));
        let job = joined(beginnings[nth].job().into_iter().map(need), " ");
        format!(
            "beginning {:<3} {:>8}   job {job}",
            nth + 1,
            count(beginnings[nth].moves(), "move")
        )
    };
    let record = listed.into_iter().map(line).collect();
    Ok(Trial { detail: Detail::Needs, verdict, record, is_finished: twin.is_some() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::tests::small;

    #[test]
    fn a_turn_that_the_next_disc_absorbs_leaves_the_same_job() {
        let mut playground = small();
        playground.paste("00000 12345").open("lock jobs");
        assert_eq!(
            playground.press("Up").model(Trials::<HandMemo>::model).unwrap().1.verdict.text,
            "So far, only beginning 2 leaves this job."
        );
        let (beginning, model) =
            playground.press("Right Down").model(Trials::<HandMemo>::model).unwrap();
        assert!(model.is_finished && model.verdict.text.starts_with("Beginnings 1 and 3"));
        assert_eq!(beginning.job(), [3, 4]);
    }
}
