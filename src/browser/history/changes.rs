//! Tells every tab, this one too, that a check or a batch was saved or deleted.

use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent};

use super::Id;

const CHANNEL: &str = "sourcebound history";

thread_local! {
    static SENDER: Option<BroadcastChannel> = BroadcastChannel::new(CHANNEL).ok();
}

/// Listens until it is dropped.
pub struct Watch {
    channel: Option<BroadcastChannel>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

pub fn watch(on_change: impl Fn(Id) + 'static) -> Watch {
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        if let Some(id) = message.data().as_string().and_then(|text| text.parse().ok()) {
            on_change(id);
        }
    });
    let channel = BroadcastChannel::new(CHANNEL).ok();
    if let Some(channel) = &channel {
        channel.set_onmessage(Some(listener.as_ref().unchecked_ref()));
    }
    Watch { channel, _listener: listener }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(channel) = &self.channel {
            channel.set_onmessage(None);
            channel.close();
        }
    }
}

pub(super) fn announce(id: &Id) {
    SENDER.with(|sender| sender.as_ref().map(|sender| sender.post_message(&id.as_str().into())));
}
