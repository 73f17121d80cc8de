//! `lockchain gen`

use clap::Args;

use super::args::RuleArgs;
use super::console::{Stop, complain, print};
use crate::chain::MAX_EDGES;
use crate::judge::Case;
use crate::lock::MAX_DISCS;
use crate::puzzle::Kind;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::seeded::fresh_seed;
use crate::text::{excerpt, grouped};

pub const EXAMPLES: &str = "Shapes of lock: random, open, wrap-around, hardest.
Shapes of chain: random, long, spiral, double-spiral, staircase, serpentine, dragon.

Examples:
  lockchain gen lock --size 100 --seed 7
  lockchain gen chain --size 10000 --shape spiral | lockchain chain";

#[derive(Args)]
pub struct GenArgs {
    /// Which puzzle to make
    puzzle: Kind,
    /// How many discs or edges. The judges go up to 100 and 10,000
    #[arg(long, value_name = "N", default_value_t = 10)]
    size: usize,
    /// The same seed gives the same input everywhere [default: a fresh one, told on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A family of puzzles, from the lists below
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: String,
    #[command(flatten)]
    rules: RuleArgs,
}

impl GenArgs {
    pub fn run(self) -> Result<(), Stop> {
        let largest = if self.puzzle == Kind::Lock {
            MAX_DISCS
        } else {
            MAX_EDGES
        };
        if !(1..=largest).contains(&self.size) {
            return Err(Stop::Refused(format!(
                "--size must be 1 to {}, not {}",
                grouped(largest),
                self.size
            )));
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let case = match self.puzzle {
            Kind::Lock => Case::Lock(self.shape(&LockShape::ALL, LockShape::name)?.generate(
                self.size,
                self.rules.settings().rules()?,
                seed,
            )?),
            Kind::Chain => Case::Chain(
                self.shape(&ChainShape::ALL, ChainShape::name)?
                    .generate(self.size, seed)?,
            ),
        };
        print(&case.judge_input())?;
        if self.seed.is_none() {
            complain(&format!("made with --seed {seed}"));
        }
        Ok(())
    }

    fn shape<S: Copy>(&self, shapes: &[S], name: fn(S) -> &'static str) -> Result<S, Stop> {
        shapes
            .iter()
            .copied()
            .find(|&shape| name(shape).eq_ignore_ascii_case(&self.shape))
            .ok_or_else(|| {
                let names: Vec<_> = shapes.iter().map(|&shape| name(shape)).collect();
                Stop::Refused(format!(
                    "a {} has no shape '{}'; the shapes are {}",
                    self.puzzle.name(),
                    excerpt(&self.shape),
                    names.join(", ")
                ))
            })
    }
}
