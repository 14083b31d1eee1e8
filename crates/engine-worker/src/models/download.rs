//! Fetches one file and checks it against the manifest.

use js_sys::{Array, ArrayBuffer, Promise, Reflect, Uint8Array};
use sourcebound_model_protocol::{ModelFile, ModelKind};
use sourcebound_ports::Failure;
use wasm_bindgen::prelude::*;
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReferrerPolicy, RequestCache, RequestInit, Response,
};

use super::resolved;
use crate::fetch::AbortOnDrop;
use crate::scope;

pub enum Problem {
    Connection,
    Status(u16),
    Damaged,
}

impl From<JsValue> for Problem {
    fn from(_: JsValue) -> Self {
        Self::Connection
    }
}

impl Problem {
    pub fn explain(&self, model: ModelKind) -> Failure {
        let (cause, next_step) = match self {
            Self::Connection if !scope().navigator().on_line() => {
                ("this device is offline".into(), "Connect, then try again. It then works offline.")
            }
            Self::Connection => ("the connection failed".into(), "Check your connection, then try again."),
            Self::Status(status) => {
                (format!("its host answered with error {status}"), "Reload the page, or try again later.")
            }
            Self::Damaged => (
                "the file that arrived is damaged".to_owned(),
                "Try again. If it keeps happening, try another network.",
            ),
        };
        model.failure(format!("did not download: {cause}"), next_step)
    }
}

/// `progress` gets the size of each piece.
pub async fn download(url: &str, file: &ModelFile, mut progress: impl FnMut(u64)) -> Result<Blob, Problem> {
    let abort = AbortOnDrop(AbortController::new()?);
    let init = RequestInit::new();
    init.set_signal(Some(&abort.0.signal()));
    init.set_referrer_policy(ReferrerPolicy::NoReferrer);
    // The HTTP cache would keep a second copy, and give a damaged one back to every retry.
    init.set_cache(RequestCache::NoStore);
    let response = successful(scope().fetch_with_str_and_init(url, &init)).await?;
    let reader: ReadableStreamDefaultReader =
        response.body().ok_or(Problem::Damaged)?.get_reader().unchecked_into();
    let (pieces, mut received) = (Array::new(), 0);
    while let Ok(piece) =
        Reflect::get(&resolved(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
    {
        received += u64::from(piece.length());
        if received > file.bytes {
            return Err(Problem::Damaged);
        }
        pieces.push(&piece);
        progress(piece.length().into());
    }
    let blob = Blob::new_with_u8_array_sequence(&pieces)?;
    if is_intact(&blob, file).await { Ok(blob) } else { Err(Problem::Damaged) }
}

pub async fn successful(fetch: Promise) -> Result<Response, Problem> {
    let response: Response = resolved(fetch).await?;
    if response.ok() { Ok(response) } else { Err(Problem::Status(response.status())) }
}

pub async fn is_intact(blob: &Blob, file: &ModelFile) -> bool {
    sha256(blob).await.is_ok_and(|hash| hash == file.sha256)
}

async fn sha256(blob: &Blob) -> Result<String, JsValue> {
    let bytes: ArrayBuffer = resolved(blob.array_buffer()).await?;
    let digest = scope().crypto()?.subtle().digest_with_str_and_buffer_source("SHA-256", &bytes)?;
    let digest = Uint8Array::new(&resolved::<JsValue>(digest).await?);
    Ok(digest.to_vec().iter().map(|byte| format!("{byte:02x}")).collect())
}
