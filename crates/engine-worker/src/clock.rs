use std::time::Duration;

use js_sys::Promise;
use sourcebound_ports::{Clock, Timestamp, async_trait};
use wasm_bindgen_futures::JsFuture;

use crate::scope;

pub struct BrowserClock;

#[async_trait(?Send)]
impl Clock for BrowserClock {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default()
    }

    async fn sleep(&self, duration: Duration) {
        let millis = i32::try_from(duration.as_millis()).unwrap_or(i32::MAX);
        let timer = Promise::new(&mut |wake, _| {
            let _ = scope().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, millis);
        });
        let _ = JsFuture::from(timer).await;
    }
}
