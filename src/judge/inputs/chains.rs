//! Generates the test inputs for the chain.

use super::FixedInputs;
use crate::chain::{self, Chain, Turn};
use crate::judge::{Problem, TestCase};
use crate::lock::recurrence::every;
use crate::puzzle::generate::ChainShape;
use crate::seeded::SeededRng;

const SAMPLE: &str = "4L 5R 2R 2R 4L 5";
/// Two chains that use the longest length that the judge allows.
const LONG: [&str; 2] = ["1 10000 0", "10000L 10000L 10000L 10000L 10000"];
/// The short chains have every possible sequence of turns, for each size up to this many edges.
const SHORT: usize = 7;
/// A program may treat chains with fewer edges than this as special cases, so they are all run.
/// From this size on, a stress test skips a short chain if a longer one begins with it.
const PAST_SPECIAL_CASES: usize = 5;
/// The number of edges in the small example of each shape. It is enough for a spiral to wind three
/// times.
const SHAPED: usize = 12;
/// The number of edges in the random chains that have fixed seeds. It is enough for the bounding
/// box to take many different proportions as the chain grows.
const FIXED_RANDOM_EDGES: usize = 100;

pub fn fixed(problem: &Problem) -> FixedInputs {
    if let Some(shape) = problem.shape {
        let shaped = |edges| shape.generate(edges, 0).map(TestCase::Chain);
        let short = problem.sizes.clone().take(SHAPED).flat_map(shaped);
        return FixedInputs {
            sample: None,
            edges: Vec::new(),
            exhaustive: short.collect(),
            ties: Vec::new(),
            largest: Vec::new(),
        };
    }
    let fitting =
        |chain: Chain| problem.sizes.contains(&chain.edges()).then_some(TestCase::Chain(chain));
    // Each shape winds in only one direction, so its mirror image is tested too.
    let shapes = |edges| {
        let shapes = ChainShape::ALL.into_iter().flat_map(move |shape| shape.generate(edges, 0));
        shapes.flat_map(|chain| [chain.mirrored(), chain])
    };
    let long = LONG.into_iter().flat_map(chain::parse);
    let medleys = (1..=4).flat_map(|seed| {
        ChainShape::Random.generate(FIXED_RANDOM_EDGES.min(*problem.sizes.end()), seed)
    });
    FixedInputs {
        sample: chain::parse(SAMPLE).ok().and_then(fitting),
        edges: long.chain(shapes(SHAPED)).chain(medleys).filter_map(fitting).collect(),
        exhaustive: short_chains(problem).map(TestCase::Chain).collect(),
        ties: Vec::new(),
        largest: shapes(*problem.sizes.end()).map(TestCase::Chain).collect(),
    }
}

/// Returns a chain for every sequence of turns, up to [`SHORT`] edges. If the problem's minimum
/// size is larger than that, each chain starts with a staircase that makes it long enough.
fn short_chains(problem: &Problem) -> impl Iterator<Item = Chain> {
    let least = *problem.sizes.start();
    let sizes = least.min(SHORT)..=SHORT.min(*problem.sizes.end());
    let all_turns = sizes.flat_map(|edges| every(edges - 1, 2));
    all_turns.filter_map(move |turns| {
        let lead_in = (0..least.saturating_sub(SHORT)).map(|nth| nth as u8 % 2);
        let turn = |turn| if turn == 0 { Turn::Left } else { Turn::Right };
        let turns: Vec<_> = lead_in.chain(turns).map(turn).collect();
        Chain::new(vec![1; turns.len() + 1], turns).ok()
    })
}

pub fn random(problem: &Problem, edges: usize, rng: &mut SeededRng) -> Option<TestCase> {
    let any = if rng.chance(33) { ChainShape::Long } else { ChainShape::Random };
    let shape = problem.shape.unwrap_or(any);
    shape.generate(edges, rng.between(0, u32::MAX.into()) as u64).ok().map(TestCase::Chain)
}

/// Returns whether this short chain can be skipped. That is so if a longer short chain begins with
/// it, and it has too many edges for a program to treat it as a special case.
pub fn is_only_a_beginning(problem: &Problem, case: &TestCase) -> bool {
    let only_beginnings = PAST_SPECIAL_CASES..SHORT.min(*problem.sizes.end());
    problem.shape.is_none() && only_beginnings.contains(&case.size())
}
