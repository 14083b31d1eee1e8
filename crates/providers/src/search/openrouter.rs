//! OpenRouter searches as part of a chat call. Only its citations are used, never what the model writes.

use serde_json::{Value, json};
use sourcebound_ports::{Failure, Hit, SearchQuery, Usage};

use crate::{json::Lenient, transport::Endpoint};

/// Where the user has chosen none. The search is charged all the same.
const FREE_MODEL: &str = "openrouter/free";

pub async fn search(api: &Endpoint, model: &str, query: &SearchQuery) -> Result<(Vec<Hit>, Usage), Failure> {
    let body = json!({
        "model": if model.is_empty() { FREE_MODEL } else { model },
        "messages": [{"role": "user", "content": query.text}],
        // Exa returns an excerpt of each page, which the models' own engines do not.
        "plugins": [{"id": "web", "engine": "exa", "max_results": query.limit.min(10)}],
        "max_tokens": 200,
    });
    let reply = api.json(api.post("/chat/completions", &body)).await?;
    let message = reply["choices"][0].get("message").ok_or_else(|| api.not_understood())?;
    let mut hits: Vec<Hit> = Vec::new();
    for citation in message["annotations"].items().iter().map(|note: &Value| &note["url_citation"]) {
        let url = citation["url"].text();
        if !hits.iter().any(|hit| hit.url == url) {
            let (title, snippet) = (citation["title"].text().into(), citation["content"].text().into());
            hits.push(Hit { url: url.into(), title, snippet, ..Hit::default() });
        }
    }
    let usage = &reply["usage"];
    let usage = Usage {
        calls: 1,
        input_tokens: usage["prompt_tokens"].as_u64().unwrap_or(0),
        output_tokens: usage["completion_tokens"].as_u64().unwrap_or(0),
        dollars: usage["cost"].as_f64(),
    };
    Ok((hits, usage))
}
