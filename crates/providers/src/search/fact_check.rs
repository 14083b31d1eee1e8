//! Google's index of ClaimReview markup.

use serde_json::Value;
use sourcebound_ports::{EarlierCheck, Failure, Hit, SearchQuery};

use crate::{json::Lenient, transport::Endpoint};

pub async fn search(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let size = query.limit.to_string();
    let parameters = [("query", query.text.as_str()), ("languageCode", &query.language), ("pageSize", &size)];
    let reply = api.json_with(api.get("/claims:search", &parameters), &["claims", "nextPageToken"]).await?;
    let claims = reply["claims"].items().iter();
    Ok(claims
        .flat_map(|claim| claim["claimReview"].items().iter().map(move |review| hit(claim, review)))
        .collect())
}

/// There is no snippet: the only words on offer are the rated claim itself, which must never pass as evidence.
fn hit(claim: &Value, review: &Value) -> Hit {
    let publisher = &review["publisher"];
    Hit {
        url: review["url"].text().into(),
        title: review["title"].text().into(),
        published: review["reviewDate"].date(),
        earlier_check: Some(EarlierCheck {
            publisher: publisher["name"].as_str().unwrap_or(publisher["site"].text()).into(),
            claim: claim["text"].text().into(),
            rating: review["textualRating"].text().into(),
        }),
        ..Hit::default()
    }
}
