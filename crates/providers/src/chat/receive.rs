use std::time::Duration;

use futures::StreamExt;
use sourcebound_ports::{ChatNotice, Failure, FailureKind};

use super::{
    events::{Event, events},
    reply::{Ending, Reply},
    wire::Call,
};
use crate::transport::{Again, Fault, within};

/// The silence allowed once text is flowing.
const STALL: Duration = Duration::from_secs(30);
pub const BE_PATIENT: &str = "Try again, choose a faster model, or allow a longer wait in Settings.";

/// Reads one reply. Only new text or reasoning counts as a sign of life: a hung service may still send pings.
pub async fn receive(
    call: &Call<'_>,
    wait: Duration,
    reply: &mut Reply,
    notify: &dyn Fn(ChatNotice),
) -> Result<(), Fault> {
    let endpoint = &call.profile.endpoint;
    let clock = &*endpoint.network.clock;
    let mut heard = clock.now();
    let silent = || Fault::from(endpoint.timed_out(wait, BE_PATIENT));
    let response = within(clock, wait, endpoint.open(call.to_http())).await.ok_or_else(silent)??;
    let mut events = events(endpoint, response);
    let mut shown = 0;
    loop {
        let allowed = if shown > 0 || reply.ending.is_some() { STALL.min(wait) } else { wait };
        let left = allowed.saturating_sub(clock.now().duration_since(heard).try_into().unwrap_or_default());
        let event = match within(clock, left, events.next()).await {
            Some(Some(Ok(Event::Json(event)))) => event,
            Some(Some(Ok(Event::Done))) => {
                reply.ending.get_or_insert(Ending::Complete);
                return Ok(());
            }
            // Only the token counts can follow an ending, and the reply is good without them.
            _ if reply.ending.is_some() => return Ok(()),
            Some(Some(Err(fault))) => return Err(fault),

            Some(None) => return Err(endpoint.unfinished()),
            None if shown == 0 => return Err(silent()),
            None => {
                let cause = format!("{} went silent in the middle of its reply.", endpoint.name());
                return Err(Fault::new(Failure::new(FailureKind::Timeout, cause, "Try again."), Again::Once));
            }
        };
        let (bytes, hidden) = (reply.bytes(), reply.content.hidden_bytes());
        call.absorb(&event, reply);
        if reply.bytes() != bytes {
            heard = clock.now();
        }
        if hidden == 0 && shown > 0 && reply.content.hidden_bytes() > 0 {
            notify(ChatNotice::Retrying { reason: "The model’s reasoning was set aside.".into() });
            shown = 0;
        }
        if let Some(new) = reply.content.text().get(shown..).filter(|new| !new.is_empty()) {
            notify(ChatNotice::Text(new.to_owned()));
            shown += new.len();
        }
    }
}
