//! Code that deals with both puzzles: detecting which one a text holds, puzzle files, goals and
//! progress, the course, the gallery and the generators.

pub mod course;
mod document;
pub mod gallery;
#[cfg(test)]
mod gallery_tests;
pub mod generate;
mod goal;
mod goal_table;
mod kind;
mod lesson_file;
mod old_names;
pub mod progress;
mod reading;
mod saved;
#[cfg(test)]
mod saved_tests;
mod saving;
mod show;
mod task_name;

pub use document::{HiddenContent, LONGEST_COMMAND, PageDocument, RuleOverrides};
pub use goal::{CodeSnippet, CodingTask, Goal, GuidedActivity, Question};
pub use kind::{PerKind, PuzzleKind};
pub use lesson_file::{appended, new_lesson, with_examples};
pub use reading::{read_any, read_chain, read_locks};
pub use saved::{from_toml, is_saved, key_start, page_start};
pub use saving::{to_toml, was_written_by_us};
pub use show::{PageDisplayOptions, ScreenRow, ShownChainPicture, Tab};
