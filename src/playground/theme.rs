//! One meaning for each colour, from the terminal's own sixteen. No meaning rests on colour alone.

use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    /// Draw with 7-bit characters only.
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Strong,
    /// Labels, borders and what is out of date.
    Faint,
    /// Where the action is: the focused pane, a key to press, the current move.
    Active,
    /// The thing that keys now act on.
    Selected,
    Right,
    Wrong,
    /// The very character that is wrong.
    Fault,
    Changed,
}

impl Theme {
    pub fn style(self, role: Role) -> Style {
        let (colour, modifier) = match role {
            Role::Plain => (None, Modifier::empty()),
            Role::Strong => (None, Modifier::BOLD),
            Role::Faint if self.colour => (Some(Color::DarkGray), Modifier::empty()),
            Role::Faint => (None, Modifier::DIM),
            Role::Active => (Some(Color::Cyan), Modifier::BOLD),
            Role::Selected => (Some(Color::Cyan), Modifier::BOLD | Modifier::REVERSED),
            Role::Right => (Some(Color::Green), Modifier::empty()),
            Role::Wrong => (Some(Color::Red), Modifier::BOLD),
            Role::Fault => (Some(Color::Red), Modifier::BOLD | Modifier::REVERSED),
            Role::Changed => (Some(Color::Magenta), Modifier::BOLD),
        };
        // Under NO_COLOR, crossterm turns a colour into a reset, which would cancel reverse video.
        Style {
            fg: colour.filter(|_| self.colour),
            add_modifier: modifier,
            ..Style::new()
        }
    }
}
