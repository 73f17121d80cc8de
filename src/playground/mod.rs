//! The interactive screen.
//!
//! A key becomes an [`action`] through the one table in [`keymap`]. [`update`] applies it to the
//! [`state`] and names any effects; [`view`] draws the state. Only [`event_loop`], [`terminal`], [`disk`],
//! `signals` and [`worker`] do I/O, and time is an input, so tests drive the rest directly.

mod action;
mod disk;
mod event_loop;
mod help;
mod keymap;
mod layout;
mod offline;
#[cfg(unix)]
mod signals;
mod solving;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod update;
mod view;
mod worker;

pub use event_loop::run;
pub use offline::Offline;
pub use state::{Opened, Start, State, check_size};
pub use theme::Theme;
