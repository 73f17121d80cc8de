//! The widgets and drawing helpers that the views use. Nothing here depends on the app's state.

pub mod bars;
pub mod camera;
pub mod diagram;
pub mod digits;
pub mod disc_window;
pub mod field;
pub mod key;
pub mod lengths_row;
mod outcome;
pub mod painter;
pub mod picture;
pub mod shackle;
pub mod svg;
pub mod theme;

pub use outcome::{CommandResult, RefusalMessage, require};
pub use painter::{MouseGesture, SplitRect, StyledText, unbroken, wrap};
