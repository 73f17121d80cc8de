//! The result type for actions that the user asks for.

/// A sentence that tells the user why an action could not be done.
pub type Refusal = String;
/// The result of an action that the user asked for: success, or a message that says why it failed.
pub type Outcome = Result<(), Refusal>;

pub fn require(is_so: bool, otherwise: impl Into<Refusal>) -> Outcome {
    if is_so { Ok(()) } else { Err(otherwise.into()) }
}
