//! The options that a view is opened with.

use super::view_id::CallsMode;
use crate::chain::Chain;
use crate::puzzle::{ScreenRow, ShownChainPicture};

/// Options with which a page customises its views.
///
/// By default a view shows everything and does all of the work itself. Each view reads only the
/// options that concern it, and is created again whenever the options change.
#[derive(Clone, Default, PartialEq)]
pub struct ViewOptions {
    /// Leave out the sentences that say what the view is for.
    pub hides_instructions: bool,
    /// Leave out whatever tells the user how the next step will turn out.
    pub hides_next_step: bool,
    /// Show only these rows above the lock's bars.
    pub rows: Option<Vec<ScreenRow>>,
    /// In the chain's Answer tab, show only this drawing.
    pub only_drawing: Option<ShownChainPicture>,
    /// In Draw, show this chain beside the user's.
    pub shape_to_copy: Option<Chain>,
    pub calls_mode: CallsMode,
    /// In the Calls view, the program has no memo, so it computes every call again.
    pub has_no_memo: bool,
    /// In Box, the user finds the length of each edge.
    pub asks_for_lengths: bool,
    /// The user keeps the program's data up to date: the variables in Box, and the memo in Calls.
    pub is_by_hand: bool,
}

impl ViewOptions {
    /// Returns `text`, or an empty string if instructions are hidden.
    pub fn instruction<'a>(&self, text: &'a str) -> &'a str {
        if self.hides_instructions { "" } else { text }
    }
}
