//! Dialogs. A dialog is an overlay (a form, a menu or a pager) together with what to do when the
//! user answers it.
//!
//! Open dialogs form a stack, and the top one receives the keys.

use ratatui::layout::Rect;

use super::state::State;
use super::{App, Menu, Painter};
use crate::playground::overlays::{
    FolderListing, FooterItem, Form, FormEvent, FormRow, MenuEvent, OverlayClick, OverlayContext,
    Pager,
};
use crate::playground::widgets::key::Key;
use crate::playground::widgets::{CommandResult, StyledText};

/// An open dialog of any kind.
pub enum Dialog {
    Form(FormDialog),
    Menu(Menu),
    Pager(Pager),
}

/// A function that acts on the rows of a submitted form.
type SubmitHandler = Box<dyn Fn(&mut State, &[FormRow]) -> CommandResult>;

/// A form, together with the functions to call when it is edited or submitted.
pub struct FormDialog {
    form: Form,
    submit: SubmitHandler,
    on_edit: Option<fn(&mut [FormRow], usize)>,
}

impl FormDialog {
    /// Creates a form. When the user submits it, `submit` receives the rows in the same order. If
    /// `submit` returns an error, the form stays open and shows that error.
    pub fn new<const N: usize>(
        title: impl Into<String>,
        about: impl Into<String>,
        rows: [FormRow; N],
        submit: impl Fn(&mut State, &[FormRow; N]) -> CommandResult + 'static,
    ) -> Self {
        let submit = move |state: &mut State, rows: &[FormRow]| {
            rows.first_chunk().map_or(Ok(()), |rows| submit(state, rows))
        };
        Self {
            form: Form::new(title.into(), about.into(), rows.into()),
            submit: Box::new(submit),
            on_edit: None,
        }
    }

    /// Makes the form preview its effect, by calling its submit function after every edit. Before
    /// that call, `on_edit` receives the rows and the index of the row that was edited.
    pub fn live(self, on_edit: fn(&mut [FormRow], usize)) -> Self {
        Self { on_edit: Some(on_edit), ..self }
    }

    fn edited(&mut self, state: &mut State, row: usize) -> CommandResult {
        if let Some(on_edit) = self.on_edit {
            on_edit(&mut self.form.rows, row);
            // Start each preview from the recorded work. Otherwise, briefly selecting other lock
            // rules would clear the user's moves for good.
            state.workspace.return_to_recorded();
            (self.submit)(state, &self.form.rows)?;
        }
        self.list_folder(state)
    }

    pub(super) fn list_folder(&self, state: &mut State) -> CommandResult {
        let Some(path) = self.form.folder_to_list().filter(|path| *path != self.form.folder.path)
        else {
            return Ok(());
        };
        state.start_job(
            move |disk| Ok(FolderListing { names: disk.list(&path), path }),
            |state, folder| {
                if let Some(Dialog::Form(dialog)) = state.dialogs.last_mut() {
                    dialog.form.folder = folder;
                }
                Ok(())
            },
        )
    }

    /// Handles an event for a form that has been popped off the dialog stack. Puts the form back on
    /// the stack unless it is finished.
    fn handle(mut self, state: &mut State, event: FormEvent) -> CommandResult {
        let depth = state.dialogs.len();
        let outcome = match event {
            FormEvent::Moved => Ok(()),
            FormEvent::Edited(row) => self.edited(state, row),
            FormEvent::Cancelled => {
                state.cancel_dialogs();
                return Ok(());
            }
            FormEvent::Submitted => match (self.submit)(state, &self.form.rows) {
                // Submitting started a job, which may still fail, so keep the form open. The job
                // closes the form if it succeeds.
                Ok(()) if state.is_waiting => {
                    self.form.return_to_file_name();
                    Ok(())
                }
                Ok(()) => return Ok(()),
                refusal => refusal,
            },
        };
        state.dialogs.insert(depth.min(state.dialogs.len()), Dialog::Form(self));
        outcome
    }
}

impl Dialog {
    pub fn is_previewing(&self) -> bool {
        matches!(self, Self::Menu(menu) if menu.is_previewing)
    }

    pub fn footer(&self) -> Vec<FooterItem> {
        match self {
            Self::Form(dialog) => dialog.form.footer().to_vec(),
            Self::Menu(menu) => menu.footer(),
            Self::Pager(_) => Pager::FOOTER.to_vec(),
        }
    }

    pub fn draw(&self, painter: &mut Painter, screen: Rect, notice: Option<&StyledText>) {
        let on_wheel = |app: &mut App, rows| app.press_named(if rows < 0 { "Up" } else { "Down" });
        let context = OverlayContext { screen, notice, on_click: App::click_in_dialog, on_wheel };
        match self {
            Self::Form(dialog) => dialog.form.draw(painter, &context),
            Self::Menu(menu) => menu.draw(painter, &context),
            Self::Pager(pager) => pager.draw(painter, &context),
        }
    }
}

impl App {
    pub(super) fn press_in_dialog(&mut self, key: Key) -> CommandResult {
        match self.state.dialogs.last_mut() {
            Some(Dialog::Form(dialog)) => {
                let event = dialog.form.press(key)?;
                return self.form_event(event);
            }
            Some(Dialog::Menu(menu)) => {
                let event = menu.press(key)?;
                return self.menu_event(event);
            }
            Some(Dialog::Pager(_)) if Pager::is_closed_by(key) => _ = self.state.dialogs.pop(),
            Some(Dialog::Pager(pager)) => pager.press(key),
            None => {}
        }
        Ok(())
    }

    pub(super) fn paste_in_dialog(&mut self, text: &str) -> CommandResult {
        let line = text.trim().replace("\r\n", " ");
        match self.state.dialogs.last_mut() {
            Some(Dialog::Form(dialog)) => {
                let event = dialog.form.paste(&line)?;
                self.form_event(event)
            }
            Some(Dialog::Menu(menu)) => menu.paste(&line),
            _ => Ok(()),
        }
    }

    fn click_in_dialog(&mut self, click: OverlayClick) -> CommandResult {
        match (self.state.dialogs.last_mut(), click) {
            (Some(Dialog::Form(dialog)), _) => {
                let event = dialog.form.click(click);
                self.form_event(event)
            }
            (Some(Dialog::Menu(menu)), OverlayClick::Row(row)) => {
                let event = menu.click(row);
                self.menu_event(event)
            }
            _ => Ok(()),
        }
    }

    fn form_event(&mut self, event: FormEvent) -> CommandResult {
        match self.state.dialogs.pop() {
            Some(Dialog::Form(dialog)) => dialog.handle(&mut self.state, event),
            _ => Ok(()),
        }
    }

    fn menu_event(&mut self, event: MenuEvent<Self>) -> CommandResult {
        match event {
            MenuEvent::Moved => Ok(()),
            MenuEvent::Previewed(action) => action(self),
            MenuEvent::Closed => {
                if self.state.dialogs.pop().is_some_and(|menu| menu.is_previewing()) {
                    self.state.cancel_dialogs();
                }
                Ok(())
            }
            MenuEvent::Chosen(action) => {
                self.state.dialogs.pop();
                action(self)
            }
        }
    }
}
