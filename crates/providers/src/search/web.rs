//! The services that search the whole web.

use serde_json::{Value, json};
use sourcebound_ports::{Failure, FailureKind, Hit, SearchQuery};
use sourcebound_text::shorten;

use super::markup::plain;
use crate::{json::Lenient, pages::jina_wall, transport::Endpoint};

/// The longest query that Tavily and Brave take.
const MAX_QUERY_CHARS: usize = 400;
const MAX_RESULTS: usize = 20;

/// What a service calls the address, the snippet and the date of a result.
struct Fields(&'static str, &'static str, &'static str);

impl Fields {
    fn hit(&self, result: &Value) -> Hit {
        let Self(url, snippet, date) = *self;
        Hit {
            url: result[url].text().into(),
            title: plain(result["title"].text()),
            snippet: plain(result[snippet].text()),
            published: result[date].date(),
            ..Hit::default()
        }
    }

    fn hits(&self, results: &Value) -> Vec<Hit> {
        results.items().iter().map(|result| self.hit(result)).collect()
    }
}

fn words(query: &SearchQuery) -> String {
    shorten(&query.text, MAX_QUERY_CHARS)
}

fn whole_text(text: &Value) -> Option<String> {
    Some(text.text().trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}

pub async fn tavily(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let mut body = json!({
        "query": words(query),
        "max_results": query.limit.min(MAX_RESULTS),
        "search_depth": "basic",
        "include_raw_content": "text",
    });
    if let Some(date) = query.published_by {
        body["end_date"] = date.to_string().into();
    }
    let reply = api.json(api.post("/search", &body)).await?;
    let results = reply["results"].as_array().ok_or_else(|| api.not_understood())?;
    let fields = Fields("url", "content", "published_date");
    Ok(results
        .iter()
        .map(|result| Hit { text: whole_text(&result["raw_content"]), ..fields.hit(result) })
        .collect())
}

/// Its whole texts are Markdown until they are read.
pub async fn jina(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let reply = match api.json(api.get("/", &[("q", &words(query))])).await {
        Err(failure) if failure.cause.contains("No search results available") => return Ok(Vec::new()),
        reply => reply?,
    };
    let results = reply["data"].as_array().ok_or_else(|| api.not_understood())?;
    let hit = |result: &Value| {
        let hit = Fields("url", "description", "publishedTime").hit(result);
        let text = whole_text(&result["content"]).filter(|_| jina_wall(result["warning"].text()).is_none());
        Hit { text, published: hit.published.or(result["date"].date()), ..hit }
    };
    Ok(results.iter().map(hit).collect())
}

pub async fn serper(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let body = json!({"q": words(query), "num": 10, "hl": query.language});
    let reply = api.json_with(api.post("/search", &body), &["organic", "searchParameters"]).await?;
    Ok(Fields("link", "snippet", "date").hits(&reply["organic"]))
}

pub async fn brave(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let count = query.limit.min(MAX_RESULTS).to_string();
    let request = api.get("/web/search", &[("q", &words(query)), ("count", &count)]);
    let reply = api.json_with(request, &["web", "query"]).await?;
    Ok(Fields("url", "description", "page_age").hits(&reply["web"]["results"]))
}

pub async fn searxng(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    // A word that starts with one of these picks an engine or a language, or redirects to another site.
    let words = words(query);
    let words: Vec<_> =
        words.split_whitespace().map(|word| word.trim_start_matches(['!', ':', '<'])).collect();
    let reply = api.json(api.get("/search", &[("q", &words.join(" ")), ("format", "json")])).await?;
    let results = reply["results"].as_array().ok_or_else(|| api.not_understood())?;
    let down = |engine: &Value| format!("{}: {}", engine[0].text(), engine[1].text());
    let down: Vec<_> = reply["unresponsive_engines"].items().iter().map(down).collect();
    if results.is_empty() && !down.is_empty() {
        let cause =
            format!("SearXNG was blocked by the search engines that it asks.{}", api.quote(&down.join(", ")));
        return Err(Failure::new(
            FailureKind::Service,
            cause,
            "Try again later, or enable other engines there.",
        ));
    }
    Ok(Fields("url", "content", "publishedDate").hits(&reply["results"]))
}
