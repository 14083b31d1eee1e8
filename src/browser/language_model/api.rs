//! The Prompt API: <https://webmachinelearning.github.io/prompt-api/>.

use js_sys::{JSON, Object, Promise, Reflect};
use serde_json::{Value, json};
use sourcebound_providers::BrowserEvent;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ReadableStream;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = LanguageModel, js_name = availability)]
    fn ask_availability(options: &Object) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = LanguageModel, js_name = create)]
    fn begin_creating(options: &Object) -> Result<Promise, JsValue>;

    pub type RawSession;
    #[wasm_bindgen(method, getter, js_name = contextWindow)]
    fn context_window(this: &RawSession) -> Option<f64>;
    /// What extensions had before `contextWindow`.
    #[wasm_bindgen(method, getter, js_name = inputQuota)]
    fn input_quota(this: &RawSession) -> Option<f64>;
    #[wasm_bindgen(catch, method, js_name = promptStreaming)]
    fn prompt_streaming(this: &RawSession, input: &str, options: &Object) -> Result<ReadableStream, JsValue>;
    #[wasm_bindgen(method)]
    fn destroy(this: &RawSession);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Availability {
    /// This browser has no such model, or this device cannot run it.
    Unavailable,
    /// Its download has not begun, or not ended.
    Downloadable,
    Available,
}

pub async fn availability() -> Availability {
    let Ok(asked) = ask_availability(&options(languages(), &[])) else { return Availability::Unavailable };
    match JsFuture::from(asked).await.ok().and_then(|answer| answer.as_string()).as_deref() {
        Some("available") => Availability::Available,
        Some("downloadable" | "downloading") => Availability::Downloadable,
        _ => Availability::Unavailable,
    }
}

/// Dropping it frees the model's memory, and stops any reply.
pub struct Session(RawSession);

impl Session {
    /// `hooks` are the options that JSON cannot hold: `signal` and `monitor`.
    pub async fn create(system: Option<&str>, hooks: &[(&str, &JsValue)]) -> Result<Self, JsValue> {
        let mut fields = languages();
        if let Some(system) = system {
            fields["initialPrompts"] = json!([{"role": "system", "content": system}]);
        }
        Ok(Self(JsFuture::from(begin_creating(&options(fields, hooks))?).await?.unchecked_into()))
    }

    pub fn context_tokens(&self) -> u32 {
        self.0.context_window().or(self.0.input_quota()).map_or(u32::MAX, |tokens| tokens as u32)
    }

    /// A stream of strings. The prompt spells out the schema, so the browser need not spend context on it again.
    pub fn prompt(&self, text: &str, schema: Option<Value>) -> Result<ReadableStream, JsValue> {
        let constrained = |schema| json!({"responseConstraint": schema, "omitResponseConstraintInput": true});
        self.0.prompt_streaming(text, &options(schema.map_or(json!({}), constrained), &[]))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn threw(exception: JsValue) -> BrowserEvent {
    let text = |name| property(&exception, name).as_string().unwrap_or_default();
    BrowserEvent::Threw { name: text("name"), message: text("message") }
}

/// What is available depends on these, so every call gives the same.
fn languages() -> Value {
    let english = json!([{"type": "text", "languages": ["en"]}]);
    json!({"expectedInputs": english, "expectedOutputs": english})
}

fn options(fields: Value, hooks: &[(&str, &JsValue)]) -> Object {
    let options: Object = JSON::parse(&fields.to_string()).unwrap_or_default().unchecked_into();
    for (name, hook) in hooks {
        let _ = Reflect::set(&options, &(*name).into(), hook);
    }
    options
}
