//! A reply's body as a series of JSON events, in whichever framing the server chose.

use std::io;

use eventsource_stream::{EventStreamError, Eventsource};
use futures::{
    AsyncBufReadExt, StreamExt, TryStreamExt,
    future::ready,
    stream::{self, LocalBoxStream},
};
use serde_json::Value;
use sourcebound_ports::HttpResponse;

use crate::transport::{Endpoint, Fault, capped, header};

const MAX_STREAM_MEGABYTES: usize = 16;

pub enum Event {
    Json(Value),
    /// The server says that there is no more.
    Done,
}

pub fn events(endpoint: &Endpoint, response: HttpResponse) -> LocalBoxStream<'_, Result<Event, Fault>> {
    let content_type = header(&response.headers, "content-type").unwrap_or_default().to_ascii_lowercase();
    let is_lines = content_type.contains("ndjson");
    if !is_lines && !content_type.contains("event-stream") {
        let whole = stream::once(endpoint.read_json(response)).map_ok(Event::Json);
        return whole.chain(stream::iter([Ok(Event::Done)])).boxed_local();
    }
    let body = capped(response.body, MAX_STREAM_MEGABYTES, &endpoint.name());
    let texts = if is_lines {
        let broke_off =
            |error: io::Error| error.downcast().map_or(endpoint.unfinished(), |f| endpoint.broke_off(f));
        body.map_err(io::Error::other).into_async_read().lines().map_err(broke_off).boxed_local()
    } else {
        // The parser panics on a byte-order mark, and drops a last event that no blank line ends.
        let body = body.map_ok(|chunk| chunk.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&chunk).to_vec());
        let body = body.chain(stream::iter([Ok(b"\n\n".to_vec())]));
        let broke_off = |error| match error {
            EventStreamError::Transport(failure) => endpoint.broke_off(failure),
            _ => endpoint.unfinished(),
        };
        body.eventsource().map_ok(|event| event.data).map_err(broke_off).boxed_local()
    };
    let parse = |text: String| {
        if text.trim() == "[DONE]" {
            return Ok(Event::Done);
        }
        let json = serde_json::from_str(&text).map_err(|_| endpoint.unfinished())?;
        endpoint.fault_within(&json).map_or(Ok(Event::Json(json)), Err)
    };
    texts.try_filter(|text| ready(!text.trim().is_empty())).map(move |text| parse(text?)).boxed_local()
}
