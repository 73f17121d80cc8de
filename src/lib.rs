pub mod chain;
pub mod lock;
mod puzzle;
mod seeded;
mod text;
pub use text::{Error, Position};
#[doc(hidden)]
pub mod internal {
    pub use crate::puzzle::generate::{ChainShape, LockShape};
    pub use crate::seeded::Dice;
}
