use std::time::Duration;

use percent_encoding::percent_decode_str;
use sourcebound_ports::{Failure, FailureKind, Host, HttpMethod, HttpRequest, Purpose, RawFile};
use url::Url;

use super::{GIVE_IT_YOURSELF, site, unreadable};
use crate::{
    is_public_address,
    transport::{Network, header, read_all, within},
};

const MAX_MEGABYTES: usize = 25;
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Downloads a public page, with no key and no second attempt: there are other sources.
pub async fn fetch(network: &Network, url: &Url) -> Result<RawFile, Failure> {
    let site = site(url.as_str());
    within(&*network.clock, TIME_LIMIT, download(network, url, &site)).await.unwrap_or_else(|| {
        let cause = format!("{site} did not send the page within {} seconds.", TIME_LIMIT.as_secs());
        Err(Failure::new(FailureKind::Timeout, cause, GIVE_IT_YOURSELF))
    })
}

async fn download(network: &Network, url: &Url, site: &str) -> Result<RawFile, Failure> {
    let request = HttpRequest {
        method: HttpMethod::Get,
        url: url.to_string(),
        headers: Vec::new(),
        body: None,
        purpose: Purpose::Page,
    };
    let response =
        network.http.send(request).await.map_err(|failure| no_answer(failure, site, network.http.host()))?;
    if !is_public_address(&response.url) {
        return Err(unreadable(format!("{site} redirects to an address that is not public.")));
    }
    let status = response.status;
    if !(200..300).contains(&status) {
        let what = match status {
            401 | 402 => "a paywall or a sign-in page",
            403 | 429 => "a bot check or a refusal",
            404 | 410 => "an error page: the page is not there",
            _ => "an error page",
        };
        return Err(unreadable(format!("{site} answered with {what} (HTTP {status}).")));
    }
    let name = url.path_segments().and_then(|mut segments| segments.rfind(|segment| !segment.is_empty()));
    Ok(RawFile {
        name: percent_decode_str(name.unwrap_or(site)).decode_utf8_lossy().into_owned(),
        content_type: header(&response.headers, "content-type").unwrap_or_default().to_owned(),
        url: response.url,
        bytes: read_all(response.body, MAX_MEGABYTES, site).await?,
    })
}

fn no_answer(failure: Failure, site: &str, host: Host) -> Failure {
    match (failure.kind, host) {
        (FailureKind::Unreachable, Host::WebPage { .. }) => Failure::new(
            FailureKind::Unreachable,
            format!("{site} is down, or does not let other sites read its pages (CORS)."),
            "Paste its text, choose a page reader in Settings, or use the extension.",
        ),
        _ => failure,
    }
}
