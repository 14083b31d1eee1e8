//! What a check ran with, and whom it may tell. None of it holds a key.

use serde::{Deserialize, Serialize};

use crate::Agent;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub language_model: Option<String>,
    pub searches: Vec<String>,
}

/// The language model whose answer an agent used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub agent: Agent,
    pub model: String,
}

/// A service at one address. Under another address it is another recipient.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipient {
    /// The service's name in a settings file.
    pub service: String,
    pub host: String,
    /// What it is sent stays on this device.
    pub local: bool,
}
