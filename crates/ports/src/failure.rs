use serde::{Deserialize, Serialize};

/// Something that went wrong, worded for the user. It is never a verdict, and never holds a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause} {next_step}")]
pub struct Failure {
    pub kind: FailureKind,
    /// What happened, as whole sentences.
    pub cause: String,
    /// What the user can do about it, as whole sentences.
    pub next_step: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    BadInput,
    /// Past a stated limit of size or nesting.
    TooLarge,
    /// No answer at all. To a web page, a CORS refusal looks the same.
    Unreachable,
    Offline,
    Timeout,
    WrongKey,
    NoCredit,
    RateLimited,
    /// The service answered with an error of its own.
    Service,
    ContextTooSmall,
    /// The language model declined to answer.
    Refused,
    /// The language model's reply was empty, cut short or not in the form asked for.
    UnusableReply,
    /// An on-device model did not download, load or run.
    Model,
    /// A page or file gave no text that can serve as evidence.
    Unreadable,
    /// Text in an encoding that only the user can name.
    Encoding,
    /// The user's cap on calls, tokens or cost.
    CapReached,
    Storage,
    /// A fault of ours, such as a worker that died.
    Internal,
}

impl Failure {
    pub fn new(kind: FailureKind, cause: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), next_step: next_step.into() }
    }
}
