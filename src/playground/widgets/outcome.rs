//! The result type for actions that the user asks for.

/// A sentence that tells the user why an action could not be done.
pub type RefusalMessage = String;
/// The result of an action that the user asked for: success, or a message that says why it failed.
pub type CommandResult = Result<(), RefusalMessage>;

pub fn require(is_so: bool, otherwise: impl Into<RefusalMessage>) -> CommandResult {
    if is_so { Ok(()) } else { Err(otherwise.into()) }
}
