//! What several views draw with.

pub mod banner;
pub mod field;
pub mod footer;
pub mod pen;
pub mod screen;
pub mod theme;
