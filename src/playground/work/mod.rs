//! The user's work, its history, and what each page allows. It knows no screen, key or disk.

mod brief;
mod desk;
mod history;
mod item;
mod opened;
mod page;
mod page_state;
mod pane;
mod place;
mod snapshot;
mod so_far;
mod source;
mod typed;
mod view_id;
mod view_options;

pub use brief::{ANSWERS_HIDDEN, Brief, Permission};
pub use desk::Desk;
pub use history::UndoGroup;
pub use item::Item;
pub use opened::{Opened, first_view};
pub use page::{Id, Page, Work};
pub use page_state::PageState;
pub use pane::Pane;
pub use snapshot::Snapshot;
pub use source::{Reading, SourceFile};
pub use typed::{InputError, MAX_SIZE, TypedChain, TypedLock, check_size};
pub use view_id::{CallsMode, ViewId};
pub use view_options::ViewOptions;
