//! What can open over the panes: the gallery, a form or a question.

use std::path::PathBuf;

use tui_input::InputRequest;

use super::{Context, Field};
use crate::puzzle::{Document, Kind};

pub enum Dialog {
    Gallery {
        entries: Vec<Document>,
        at: usize,
    },
    Form(Form),
    /// The form's file exists. Replace it?
    Overwrite(Form, PathBuf),
    /// This page is too long for a command, or another has edits. Save it before quitting?
    Leaving {
        pages_away: isize,
    },
}

impl Dialog {
    pub fn context(&self) -> Context {
        match self {
            Self::Gallery { .. } => Context::Gallery,
            Self::Form(form) if matches!(form.rows[form.at].1, Entry::Prose(_)) => Context::Prose,
            Self::Form(_) => Context::Form,
            Self::Overwrite(..) | Self::Leaving { .. } => Context::Question,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Rules,
    Random(Kind),
    Plan,
    Answer,
    Open,
    Save { then_quit: bool },
    Export(Kind),
    Picture,
}

/// A form's row. It shows under this name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Span,
    Clicks,
    Base,
    Size,
    Seed,
    Moves,
    Lengths,
    File,
    Title,
    Note,
    Puzzles,
}

pub enum Entry {
    Text(Field),
    /// Free text, in which `?` is a character.
    Prose(Field),
    Choice {
        options: Vec<String>,
        at: usize,
    },
}

pub struct Form {
    pub purpose: Purpose,
    pub title: &'static str,
    pub about: String,
    /// Each with its label; never empty.
    pub rows: Vec<(Label, Entry)>,
    pub at: usize,
    /// Why the last try failed. The form stays, so that nothing typed is lost.
    pub error: Option<String>,
}

impl Entry {
    pub fn choice(options: impl IntoIterator<Item = impl ToString>, at: usize) -> Self {
        Self::Choice {
            options: options
                .into_iter()
                .map(|option| option.to_string())
                .collect(),
            at,
        }
    }

    pub fn edit(&mut self, request: InputRequest) {
        match self {
            Self::Text(field) | Self::Prose(field) => field.edit(request),
            Self::Choice { options, at } => {
                let picked_by = |typed: char| {
                    options.iter().position(|option| {
                        option.starts_with(typed) || option == &format!("1{typed}")
                    })
                };
                *at = match request {
                    InputRequest::GoToPrevChar => at.saturating_sub(1),
                    InputRequest::GoToNextChar => (*at + 1).min(options.len() - 1),
                    InputRequest::GoToStart => 0,
                    InputRequest::GoToEnd => options.len() - 1,
                    InputRequest::InsertChar(typed) => picked_by(typed).unwrap_or(*at),
                    _ => *at,
                };
            }
        }
    }
}

impl Form {
    pub fn new(
        purpose: Purpose,
        title: &'static str,
        about: impl Into<String>,
        rows: Vec<(Label, Entry)>,
    ) -> Self {
        Self {
            purpose,
            title,
            about: about.into(),
            rows,
            at: 0,
            error: None,
        }
    }

    /// What the row with this label holds.
    pub fn value(&self, label: Label) -> &str {
        match self.rows.iter().find(|(known, _)| *known == label) {
            Some((_, Entry::Text(field) | Entry::Prose(field))) => field.text().trim(),
            Some((_, Entry::Choice { options, at })) => &options[*at],
            None => "",
        }
    }
}
