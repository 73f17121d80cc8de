//! The user's work (the open pages and their puzzles), its undo history, and the rules for what
//! each page allows. This module does not deal with the screen, the keyboard or the disk.

mod history;
mod item;
mod opened;
mod page;
mod page_rules;
mod page_state;
mod pane;
mod partial_chain;
mod snapshot;
mod source;
mod typed;
mod view_id;
mod view_options;
mod view_position;
mod workspace;

pub use history::UndoGroup;
pub use item::PuzzleItem;
pub use opened::{OpenedPages, first_view};
pub use page::{Page, UniqueId, Work};
pub use page_rules::{ANSWERS_HIDDEN, PageRules, Permission};
pub use page_state::PageUiState;
pub use pane::Pane;
pub use snapshot::WorkSnapshot;
pub use source::{ReadOptions, SourceFile};
pub use typed::{InputError, MAX_SIZE, TypedChain, TypedLock, check_size};
pub use view_id::{CallsMode, ViewId};
pub use view_options::ViewOptions;
pub use workspace::Workspace;
