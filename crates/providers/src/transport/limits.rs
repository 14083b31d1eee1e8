use std::{pin::pin, time::Duration};

use futures::{
    StreamExt, TryStreamExt,
    future::{Either, select},
    stream::LocalBoxStream,
};
use sourcebound_ports::{Clock, Failure, FailureKind};

type Body = LocalBoxStream<'static, Result<Vec<u8>, Failure>>;

/// `None` if the time runs out first. The work is then dropped, which aborts its request.
pub async fn within<T>(clock: &dyn Clock, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), clock.sleep(limit)).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}

/// Fails as soon as the body passes the limit, whatever length its headers claim.
pub fn capped(body: Body, megabytes: usize, sender: &str) -> Body {
    let too_large = Failure::new(
        FailureKind::TooLarge,
        format!("{sender} sent more than {megabytes} MB, which is the limit."),
        "Use a smaller source, or paste the part that matters.",
    );
    let mut received = 0;
    let check = move |chunk: Result<Vec<u8>, Failure>| {
        received += chunk.as_ref().map_or(0, Vec::len);
        if received > megabytes * 1_000_000 { Err(too_large.clone()) } else { chunk }
    };
    body.map(check).boxed_local()
}

pub async fn read_all(body: Body, megabytes: usize, sender: &str) -> Result<Vec<u8>, Failure> {
    capped(body, megabytes, sender).try_concat().await
}
