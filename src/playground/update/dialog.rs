//! Moving in, accepting and closing the help and the dialogs.

use super::{files, forms};
use crate::playground::action::{DialogAction, Effect};
use crate::playground::layout::HelpSheet;
use crate::playground::state::{Dialog, Form, Opened, Purpose, State};
use crate::text::Overwrite;

const GALLERY_PAGE: isize = 10;

pub fn act(state: &mut State, action: DialogAction) -> Option<Effect> {
    use DialogAction::{Accept, Close, Decline, Move, Page};
    if let Some(scroll) = state.help {
        let sheet = HelpSheet::of(state);
        let moved = |by: isize| {
            scroll
                .min(sheet.last_scroll())
                .saturating_add_signed(by)
                .min(sheet.last_scroll())
        };
        state.help = match action {
            Move(by) => Some(moved(by)),
            Page(by) => Some(moved(by * sheet.page().max(1) as isize)),
            Accept | Decline | Close => None,
        };
        return None;
    }
    let action = if let Page(by) = action {
        Move(by * GALLERY_PAGE)
    } else {
        action
    };
    match (state.dialog.take()?, action) {
        (Dialog::Gallery { entries, at }, Move(by)) => {
            state.dialog = Some(Dialog::Gallery {
                at: at.saturating_add_signed(by).min(entries.len() - 1),
                entries,
            });
        }
        (Dialog::Gallery { mut entries, at }, Accept) => {
            state.remember();
            state.open(Opened::all(vec![entries.swap_remove(at)], None).ok()?);
        }
        (Dialog::Form(mut form), Move(by)) => {
            form.at = (form.at as isize + by).rem_euclid(form.rows.len() as isize) as usize;
            state.dialog = Some(Dialog::Form(form));
        }
        (Dialog::Form(form), Accept) => return forms::submit(state, form, Overwrite::Refuse),
        (Dialog::Overwrite(form, _), Accept) => {
            return forms::submit(state, form, Overwrite::Allow);
        }
        (Dialog::Overwrite(form, _), Decline | Close) => state.dialog = Some(Dialog::Form(form)),
        (Dialog::Leaving { pages_away }, Accept) => {
            if pages_away != 0 {
                state.turn_page(pages_away);
            }
            files::ask_to_save(state, true);
        }
        (Dialog::Leaving { .. }, Decline) => return Some(Effect::Quit { keep_copy: false }),
        (
            Dialog::Form(Form {
                purpose: Purpose::Rules,
                ..
            }),
            Close,
        ) => state.revert(),
        (question, Move(_) | Page(_)) => state.dialog = Some(question),
        (_, Decline | Close) => {}
    }
    None
}
