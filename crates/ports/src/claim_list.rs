use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::Failure;

/// One row of a list of claims. A row that cannot be read does not stop the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClaimRow {
    /// The row's own id, or failing that its place among the rows, counted from 1.
    pub id: String,
    /// The id was a JSON number, and goes out as one.
    pub id_is_number: bool,
    pub claim: Result<ListedClaim, Failure>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedClaim {
    pub text: String,
    pub date: Option<Date>,
    pub speaker: Option<String>,
    pub place: Option<String>,
}

/// A sentence of a longer text that states something checkable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpottedClaim {
    /// The bytes of the sentence in that text.
    pub range: std::ops::Range<usize>,
    /// The sentence, reworded where it leans on those before it.
    pub wording: String,
}
