//! Solvers for two contest puzzles, and the terminal playground built on them.
//!
//! - [`lock`]: the fewest moves that open a combination lock (BOJ 1514).
//! - [`chain`]: lengths that untangle a rectilinear chain (BOJ 14961).
//!
//! ```
//! use lockchain::{chain, lock};
//!
//! let locks = lock::parse("555 464", lock::Rules::default())?;
//! assert_eq!(lock::fewest_moves(&locks[0]), 2);
//!
//! let tangled = chain::parse("4L 5R 2R 2R 4L 5")?;
//! assert_eq!(chain::outward(&tangled).lengths(), [1, 1, 1, 2, 3, 1]);
//! # Ok::<(), lockchain::Error>(())
//! ```
//!
//! # The modules
//!
//! Each module imports only from the modules above it in this table. Only `lock` and `chain` are
//! public. With `default-features = false`, the modules below those two are not built.
//!
//! | Module | Purpose |
//! |---|---|
//! | `seeded` | repeatable random numbers |
//! | `text` | decoding and cleaning of input, and errors that carry a line and column |
//! | `lock` | rules, moves, notation and three solvers |
//! | `chain` | geometry, crossings, notation and three layouts |
//! | `puzzle` | code for both puzzles: input detection, saved files, the gallery, generators |
//! | `store` | saves the user's work and progress between runs |
//! | `draw` | draws a chain as text, and either puzzle as SVG |
//! | `judge` | checks an output, runs a solution, shrinks a failure, makes a problem package |
//! | `playground` | the interactive terminal interface |
//! | `cli` | the subcommands |

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::panic))]
// The solvers have helpers that only the playground calls.
#![cfg_attr(not(feature = "playground"), allow(dead_code, unused_imports))]

#[warn(missing_docs)]
pub mod chain;
#[cfg(feature = "playground")]
mod cli;
#[cfg(feature = "playground")]
mod draw;
#[cfg(feature = "playground")]
mod judge;
#[warn(missing_docs)]
pub mod lock;
#[cfg(feature = "playground")]
mod playground;
#[cfg(feature = "playground")]
mod puzzle;
mod seeded;
#[cfg(feature = "playground")]
mod store;
mod text;

pub use text::{Error, Position};

/// The items that the binary, the benchmarks and the fuzz target need. This is not a stable API:
/// any release may change it.
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod internal {
    pub use crate::chain::notation::read_lengths;
    pub use crate::cli::run;
    pub use crate::lock::dijkstra::search as dijkstra;
    pub use crate::lock::moves::read_plan;
    pub use crate::lock::recurrence::fewest_moves as fewest_moves_plainly;
    pub use crate::lock::table::fewest_moves_unmemoised;
    pub use crate::playground::{HeadlessApp, SvgTheme};
    pub use crate::puzzle::generate::{ChainShape, LockShape};
    pub use crate::puzzle::{RuleOverrides, from_toml, read_any, to_toml};
    pub use crate::seeded::SeededRng;
}
