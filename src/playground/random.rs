//! The commands that generate a random puzzle and put it on the current page.

use super::app::FormDialog;
use super::widgets::{RefusalMessage, require};
use super::work::MAX_SIZE;
use crate::lock::Rules;
use crate::playground::app::State;
use crate::playground::overlays::FormRow;
use crate::playground::widgets::CommandResult;
use crate::puzzle::generate::{ChainShape, LockShape};
use crate::puzzle::{PageDocument, PuzzleKind};
use crate::text::{capitalised, count, with_commas};

/// The smallest number of edges in a random chain. A shorter chain cannot touch or cross itself.
const FEWEST_EDGES: usize = 4;
/// The playground picks seeds below this number. Six digits are few enough to read out to a class.
const SEEDS: usize = 1_000_000;

/// The parameters from which a random puzzle is generated.
#[derive(Clone, Copy)]
struct RandomPuzzleSpec {
    kind: PuzzleKind,
    size: usize,
    seed: u64,
    /// The puzzle's shape, as an index into the list that [`shapes`] returns.
    shape: usize,
}

/// Returns the names of the shapes that can be generated for this kind of puzzle. The first shape
/// is the fully random one.
fn shapes(kind: PuzzleKind) -> Vec<&'static str> {
    match kind {
        PuzzleKind::Lock => LockShape::ALL.map(LockShape::name).into(),
        PuzzleKind::Chain => ChainShape::ALL.map(ChainShape::name).into(),
    }
}

/// Replaces the focused puzzle with a random one of the same size. The Play tabs offer this once
/// the puzzle is solved.
pub fn another(state: &mut State) -> CommandResult {
    let kind = state.half();
    let seed = state.environment.rng.below(SEEDS) as u64;
    make(state, RandomPuzzleSpec { kind, size: state.page().size(kind), seed, shape: 0 })
}

/// Opens a form that asks for a size, a seed and a shape. Submitting the form replaces the focused
/// puzzle with the generated one.
pub fn ask(state: &mut State) -> CommandResult {
    let kind = state.half();
    let size = state.page().size(kind);
    let title = format!("A random {}", kind.name());
    let part = kind.part();
    let about = format!(
        "How many {part}s? The same size, seed and shape give the same puzzle, here and in lockchain gen."
    );
    let rows = [
        FormRow::text("Size", size),
        FormRow::text("Seed", state.environment.rng.below(SEEDS)),
        FormRow::choice("Shape", shapes(kind), 0),
    ];
    state.open_form(FormDialog::new(title, about, rows, move |state, [size, seed, shape]| {
        let size = size.number().filter(|size| (1..=MAX_SIZE as i64).contains(size));
        let size =
            size.ok_or(format!("The size must be 1 to {}.", with_commas(MAX_SIZE)))? as usize;
        let seed = seed.digits().parse().map_err(|_| "The seed must be a whole number.")?;
        let is_too_short = format!("A chain needs {FEWEST_EDGES} edges to be tangled.");
        require(kind == PuzzleKind::Lock || size >= FEWEST_EDGES, is_too_short)?;
        make(state, RandomPuzzleSpec { kind, size, seed, shape: shape.chosen() })
    }))
}

fn make(state: &mut State, mut spec: RandomPuzzleSpec) -> CommandResult {
    let rules = state.lock().rules;
    if spec.kind == PuzzleKind::Chain {
        spec.size = spec.size.max(FEWEST_EDGES);
    }
    state.start_job(
        move |_| spec.first_unsolved(rules),
        |state, (RandomPuzzleSpec { kind, size, seed, shape }, puzzle)| {
            state.take_puzzle(puzzle, move |state| {
                state.close_dialogs();
                let size = count(size, kind.part());
                state.show_message(format!(
                    "{} {} of {size}, seed {seed}.",
                    capitalised(shapes(kind)[shape]),
                    kind.name()
                ))
            })
        },
    )
}

impl RandomPuzzleSpec {
    /// Tries up to 10,000 consecutive seeds, starting with this one, and returns the first puzzle
    /// that is not already solved, together with its parameters. A puzzle of any shape other than
    /// the random one is accepted even if it is solved.
    fn first_unsolved(self, rules: Rules) -> Result<(Self, PageDocument), RefusalMessage> {
        let mut specs = (0..10_000).map(|next| Self { seed: self.seed.wrapping_add(next), ..self });
        let found = specs.find_map(|spec| Some((spec, spec.unsolved(rules)?)));
        found.ok_or_else(|| "No seed near that one gives an unsolved puzzle.".to_owned())
    }

    fn unsolved(self, rules: Rules) -> Option<PageDocument> {
        let is_shaped = self.shape > 0;
        match self.kind {
            PuzzleKind::Lock => {
                let lock = LockShape::ALL[self.shape].generate(self.size, rules, self.seed).ok()?;
                (is_shaped || !lock.is_open()).then(|| lock.into())
            }
            PuzzleKind::Chain => {
                let chain = ChainShape::ALL[self.shape].generate(self.size, self.seed).ok()?;
                (is_shaped || !chain.is_simple()).then(|| chain.into())
            }
        }
    }
}
