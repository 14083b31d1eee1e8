use serde_json::Value;
use sourcebound_ports::{Failure, Hit, SearchQuery};
use sourcebound_text::shorten;

use super::{keywords::keywords, markup::plain};
use crate::{json::Lenient, transport::Endpoint};

const SNIPPET_CHARS: usize = 500;

pub async fn search(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let keywords = keywords(&query.text).join(" ");
    if keywords.is_empty() {
        return Ok(Vec::new());
    }
    // Twice as many, since some have no abstract.
    let size = (2 * query.limit).clamp(1, 50).to_string();
    let parameters =
        [("query", keywords.as_str()), ("format", "json"), ("resultType", "core"), ("pageSize", &size)];
    let reply = api.json(api.get("/search", &parameters)).await?;
    let papers = reply["resultList"]["result"].as_array().ok_or_else(|| api.not_understood())?;
    Ok(papers.iter().filter(|paper| !is_retracted(paper)).filter_map(hit).collect())
}

fn is_retracted(paper: &Value) -> bool {
    let types = paper["pubTypeList"]["pubType"].items();
    types.iter().any(|kind| kind.text().to_lowercase().contains("retracted"))
        || paper["isRetracted"] == "Y"
        || paper["title"].text().starts_with("RETRACTED")
}

fn hit(paper: &Value) -> Option<Hit> {
    let summary = plain(paper["abstractText"].as_str()?);
    let (source, id) = (paper["source"].as_str()?, paper["id"].as_str()?);
    let standing = if source == "PPR" { "preprint, not peer reviewed" } else { "abstract" };
    Some(Hit {
        url: format!("https://europepmc.org/article/{source}/{id}"),
        title: format!("{} ({standing})", plain(paper["title"].text()).trim_end_matches('.')),
        snippet: shorten(&summary, SNIPPET_CHARS),
        published: paper["firstPublicationDate"].date(),
        text: Some(summary),
        ..Hit::default()
    })
}
