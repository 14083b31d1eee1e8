use async_trait::async_trait;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{Document, Failure};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SearchQuery {
    /// As a person would type it. Words in double quotes are an exact phrase.
    pub text: String,
    /// The claim's language, as an ISO 639-1 code.
    pub language: String,
    pub limit: usize,
    /// A hint for services that filter by date. The engine checks dates itself too.
    pub published_by: Option<Date>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hit {
    pub url: String,
    pub title: String,
    pub snippet: String,
    pub published: Option<Date>,
    /// The page's whole text, where the service sends it with the result.
    pub text: Option<String>,
    pub earlier_check: Option<EarlierCheck>,
    /// The query as the service would spell it, where that is what found this page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

/// A fact-checker's published rating of a similar claim.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EarlierCheck {
    pub publisher: String,
    pub claim: String,
    pub rating: String,
}

#[async_trait(?Send)]
pub trait Search {
    /// The name that the user knows it by, such as "Wikipedia".
    fn name(&self) -> String;
    /// Best first. An empty list means that nothing matched, never that the service failed.
    async fn search(&self, query: &SearchQuery) -> Result<Vec<Hit>, Failure>;
    /// The page behind one of this service's hits, or its snippet, marked so, where no page can be fetched.
    /// A paywall, bot check or error page is a failure.
    async fn read(&self, hit: &Hit, language: &str) -> Result<Document, Failure>;
    /// Whether each search is charged, and so counts against the user's caps.
    fn is_billed(&self) -> bool {
        false
    }
    /// What searches so far have cost and has not been reported yet, for services that bill as a model does.
    fn take_usage(&self) -> Option<crate::Usage> {
        None
    }
}
