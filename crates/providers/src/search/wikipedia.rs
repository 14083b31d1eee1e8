//! MediaWiki's action API with the TextExtracts extension.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use sourcebound_ports::{Document, Failure, Hit, SearchQuery};
use sourcebound_text::shorten;
use url::Url;

use super::keywords::keywords;
use crate::{json::Lenient, pages::unreadable, transport::Endpoint};

const SNIPPET_CHARS: usize = 500;
/// Wikipedia refuses a search of more than 300 characters.
const MAX_QUERY_CHARS: usize = 290;
/// Lists of titles, which would read as statements.
const BACK_MATTER: [&str; 5] =
    ["See also", "References", "Further reading", "External links", "Bibliography"];

pub async fn search(api: &Endpoint, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
    let keywords = keywords(&query.text);
    if keywords.is_empty() {
        return Ok(Vec::new());
    }
    let (mut hits, suggestion) = matching(api, query, &keywords.join(" ")).await?;
    // An exact phrase is meant strictly.
    if keywords.iter().any(|keyword| keyword.starts_with('"')) {
        return Ok(hits);
    }
    // A misspelling finds only the few articles that share it.
    if let Some(suggestion) = suggestion.filter(|_| hits.len() < query.limit) {
        let (mut suggested, _) = matching(api, query, &suggestion).await?;
        suggested.retain(|hit| hits.iter().all(|known| known.url != hit.url));
        hits.extend(suggested.into_iter().map(|hit| Hit { suggestion: Some(suggestion.clone()), ..hit }));
    }
    // One word that no article uses would hide them all.
    if hits.is_empty() && keywords.len() > 2 {
        return Ok(matching(api, query, &keywords.join(" OR ")).await?.0);
    }
    Ok(hits)
}

/// The hits, and any other spelling that Wikipedia suggests.
async fn matching(
    api: &Endpoint,
    query: &SearchQuery,
    words: &str,
) -> Result<(Vec<Hit>, Option<String>), Failure> {
    let words = shorten(words, MAX_QUERY_CHARS);
    let limit = query.limit.clamp(1, 20).to_string();
    let parameters = [
        ("generator", "search"),
        ("gsrsearch", words.trim_end_matches('…').trim_end_matches(" OR")),
        // MediaWiki's own search engine looks only at titles unless told otherwise.
        ("gsrwhat", "text"),
        ("gsrlimit", &limit),
        ("gsrinfo", "suggestion"),
        ("prop", "extracts|info"),
        ("inprop", "url"),
        ("exintro", "1"),
    ];
    let found = ask(api, &query.language, &parameters).await?;
    let mut pages = found["pages"].items().to_vec();
    pages.sort_by_key(|page| page["index"].as_u64());
    let hit = |page: &Value| Hit {
        url: page["fullurl"].text().into(),
        title: page["title"].text().into(),
        snippet: shorten(page["extract"].text(), SNIPPET_CHARS),
        ..Hit::default()
    };
    Ok((pages.iter().map(hit).collect(), found["searchinfo"]["suggestion"].as_str().map(String::from)))
}

/// An article has no date of publication: its last edit says nothing of when a given sentence was written.
pub async fn read(api: &Endpoint, url: &str, title: &str, language: &str) -> Result<Document, Failure> {
    let found = ask(api, language, &[("titles", title), ("prop", "extracts"), ("redirects", "1")]).await?;
    let page = &found["pages"][0];
    let text = prose(page["extract"].text());
    if text.is_empty() {
        return Err(unreadable(format!("Wikipedia has no text for “{}”.", shorten(title, 100))));
    }
    let title = page["title"].as_str().unwrap_or(title).to_owned();
    Ok(Document { url: url.to_owned(), title, text, ..Document::default() })
}

/// The language and title, where the address is that of a Wikipedia article.
pub fn article_at(url: &Url) -> Option<(&str, String)> {
    let language = url.host_str()?.strip_suffix(".wikipedia.org")?.trim_end_matches(".m");
    let title = percent_decode_str(url.path().strip_prefix("/wiki/")?).decode_utf8().ok()?;
    Some((language, title.replace('_', " ")))
}

async fn ask(api: &Endpoint, language: &str, parameters: &[(&str, &str)]) -> Result<Value, Failure> {
    let mut api = api.clone();
    api.address = api.address.replace("{language}", edition(language));
    let common = [
        ("action", "query"),
        ("format", "json"),
        ("formatversion", "2"),
        ("origin", "*"),
        ("explaintext", "1"),
    ];
    let reply =
        api.json_with(api.get("", &[&common, parameters].concat()), &["query", "batchcomplete"]).await?;
    Ok(reply["query"].clone())
}

/// The language becomes part of a host name, so nothing but a code may pass.
fn edition(language: &str) -> &str {
    let is_code =
        (2..=12).contains(&language.len()) && language.bytes().all(|b| b.is_ascii_lowercase() || b == b'-');
    match language {
        "nb" => "no",
        "www" | "und" => "en",
        code if is_code => code,
        _ => "en",
    }
}

/// An extract without its `== heading ==` marks, blank lines and back matter.
fn prose(extract: &str) -> String {
    let mut is_back_matter = false;
    let mut lines = Vec::new();
    for line in extract.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_heading = line.starts_with("==") && line.ends_with("==");
        let words = if is_heading { line.trim_matches(['=', ' ']) } else { line };
        if is_heading && !line.starts_with("===") {
            is_back_matter = BACK_MATTER.contains(&words);
        }
        if !is_back_matter {
            lines.push(words);
        }
    }
    lines.join("\n")
}
