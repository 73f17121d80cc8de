pub mod lock;
mod seeded;
mod text;
pub use text::{Error, Position};
