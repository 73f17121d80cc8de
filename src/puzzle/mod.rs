//! What needs both puzzles: telling them apart, the saved file, the gallery and the generators.

mod document;
pub mod gallery;
#[cfg(test)]
mod gallery_tests;
pub mod generate;
mod reading;
mod saved;

pub use document::{Document, Settings, quoted};
pub use reading::{Kind, read_any, read_chain, read_locks};
