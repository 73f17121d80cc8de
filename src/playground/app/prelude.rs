//! What nearly every view and command needs.

pub use std::sync::Arc;

pub use ratatui::layout::Rect;
pub use ratatui::style::{Style, Styled};

pub use super::command::{Command, ViewCommand};
pub use super::dialog::FormDialog;
pub use super::pane::Pane;
pub use super::query::{NoAnswer, Query, Running};
pub use super::replay::Replay;
pub use super::state::State;
pub use super::view::{Listing, View, ViewInfo};
pub use super::{App, Menu, Pen};
pub use crate::playground::overlays::{Pager, Row};
pub use crate::playground::widgets::outcome::{Outcome, Refusal, require};
pub use crate::playground::widgets::pen::{Cut, Gesture, Sentence, unbroken, wrap};
pub use crate::playground::widgets::theme::*;
pub use crate::puzzle::{Document, Kind, PerKind, Tab};
pub use crate::text::{capitalised, count, grouped, joined, window};
