//! MediaWiki's action API. Snippets come from the TextExtracts extension, and articles as HTML.

use std::rc::Rc;

use futures::{future::select_all, lock::Mutex};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use sourcebound_ports::{Document, Extractor, Failure, Hit, RawFile, SearchQuery};
use sourcebound_text::shorten;
use url::Url;

use super::keywords::keywords;
use crate::{json::Lenient, pages::unreadable, transport::Endpoint};

const SNIPPET_CHARS: usize = 500;
/// Wikipedia refuses a search of more than 300 characters.
const MAX_QUERY_CHARS: usize = 290;

thread_local! {
    /// Wikimedia asks for at most three requests at once, whatever checks are under way.
    static TURNS: Rc<[Mutex<()>; 3]> = Rc::default();
}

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
        ("explaintext", "1"),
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
    let found = ask(api, &query.language, "query", &parameters).await?;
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
pub async fn read(
    api: &Endpoint,
    extractor: &dyn Extractor,
    url: &str,
    title: &str,
    language: &str,
) -> Result<Document, Failure> {
    let parameters = [("page", title), ("prop", "text"), ("redirects", "1"), ("disableeditsection", "1")];
    let page = ask(api, language, "parse", &parameters).await?;
    let (title, html) = (page["title"].as_str().unwrap_or(title), page["text"].text());
    if html.is_empty() {
        return Err(unreadable(format!("Wikipedia has no text for “{}”.", shorten(title, 100))));
    }
    let content_type = "text/html; charset=utf-8".into();
    let file = RawFile { content_type, bytes: html.into(), url: url.to_owned(), name: String::new() };
    Ok(Document { title: title.to_owned(), ..extractor.extract(file).await? })
}

/// The language and title, where the address is that of a Wikipedia article.
pub fn article_at(url: &Url) -> Option<(&str, String)> {
    let language = url.host_str()?.strip_suffix(".wikipedia.org")?.trim_end_matches(".m");
    let title = percent_decode_str(url.path().strip_prefix("/wiki/")?).decode_utf8().ok()?;
    Some((language, title.replace('_', " ")))
}

async fn ask(
    api: &Endpoint,
    language: &str,
    action: &str,
    parameters: &[(&str, &str)],
) -> Result<Value, Failure> {
    let mut api = api.clone();
    api.address = api.address.replace("{language}", edition(language));
    let common = [("action", action), ("format", "json"), ("formatversion", "2"), ("origin", "*")];
    let turns = TURNS.with(Rc::clone);
    let _turn = select_all(turns.iter().map(Mutex::lock)).await.0;
    let reply =
        api.json_with(api.get("", &[&common, parameters].concat()), &[action, "batchcomplete"]).await?;
    Ok(reply[action].clone())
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
