//! How a model names a verdict and a tag.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_report::{Tag, Verdict};

/// The classifier and the second opinion are held to the same standard.
pub const STANDARD: &str = "Judge as of judge_as_of if given, else of claim_date, else of today. A passage that \
    only repeats, alleges or debunks something does not support it. Rounding, other wording and plain inference \
    are fair, and a date or description that only places the subject needs no proof.";

pub const VERDICTS: &str = "\"true\", \"false\" (its point is wrong, even if its background is right), \"mixed\" \
    (its point is partly true or lacks context, or sound sources conflict) or \"unknown\" (the passages do not \
    settle it; finding nothing does not make it false).";

pub const TAGS: &str = "\"outdated\" if the passages show that it once was true, \"out_of_context\" if they show \
    real words or facts made to mean something else, \"satire\" if they show that it began as a joke, else \"none\".";

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VerdictLabel {
    #[serde(alias = "True")]
    True,
    #[serde(alias = "False")]
    False,
    #[serde(alias = "Mixed")]
    Mixed,
    #[serde(alias = "Unknown")]
    Unknown,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TagLabel {
    #[default]
    None,
    OutOfContext,
    Outdated,
    Satire,
}

impl From<VerdictLabel> for Verdict {
    fn from(label: VerdictLabel) -> Self {
        match label {
            VerdictLabel::True => Self::True,
            VerdictLabel::False => Self::False,
            VerdictLabel::Mixed => Self::Mixed,
            VerdictLabel::Unknown => Self::Unknown,
        }
    }
}

impl From<TagLabel> for Option<Tag> {
    fn from(label: TagLabel) -> Self {
        match label {
            TagLabel::None => None,
            TagLabel::OutOfContext => Some(Tag::OutOfContext),
            TagLabel::Outdated => Some(Tag::Outdated),
            TagLabel::Satire => Some(Tag::Satire),
        }
    }
}
