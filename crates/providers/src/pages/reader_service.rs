use serde_json::json;
use sourcebound_ports::{Document, Failure};

use super::{site, unreadable};
use crate::{Service, json::Lenient, transport::Endpoint};

/// A page as a reader service sends it, not yet checked.
pub async fn read_through(reader: &Endpoint, url: &str) -> Result<Document, Failure> {
    let failed =
        |said| unreadable(format!("{} could not read {}.{}", reader.name(), site(url), reader.quote(said)));
    let document = Document { url: url.to_owned(), ..Document::default() };
    if reader.service == Service::JinaReader {
        let reply = reader.json(reader.get(&format!("/{url}"), &[])).await?;
        let page = &reply["data"];
        if let Some(warning) = jina_wall(page["warning"].text()) {
            return Err(failed(warning));
        }
        let (title, text) = (page["title"].text().into(), page["content"].text().into());
        return Ok(Document { title, text, published: page["publishedTime"].date(), ..document });
    }
    let reply = reader.json(reader.post("/extract", &json!({"urls": [url], "format": "text"}))).await?;
    let page = reply["results"].get(0).ok_or_else(|| failed(reply["failed_results"][0]["error"].text()))?;
    Ok(Document { title: page["title"].text().into(), text: page["raw_content"].text().into(), ..document })
}

/// Jina sends an error page or a bot check as a success with a warning. Its other warnings are harmless.
pub fn jina_wall(warning: &str) -> Option<&str> {
    Some(warning).filter(|warning| warning.contains("returned error") || warning.contains("CAPTCHA"))
}
