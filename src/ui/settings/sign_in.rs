//! OpenRouter's sign-in. A web page leaves for OpenRouter and comes back with a code. OpenRouter cannot send the
//! user back to an extension, so there they paste the code.

use leptos::prelude::*;
use sourcebound_ports::Failure;
use sourcebound_providers::{Answer, Key, Probe, Service, sign_in_address};
use wasm_bindgen::JsValue;
// Leptos has no executor yet when the page returns from OpenRouter.
use wasm_bindgen_futures::spawn_local;
use web_sys::UrlSearchParams;

use super::{fields::group, trial::suggest_model};
use crate::{
    browser::engine,
    route::Route,
    settings,
    ui::shared::{Tone, button, failure_notice, form, notice, submit_button, text_field},
};

const VERIFIER: &str = "sourcebound.sign-in";

#[derive(Clone, Default)]
enum Progress {
    #[default]
    NotBegun,
    AwaitingCode,
    Exchanging,
    Ended(Result<(), Failure>),
}

thread_local! {
    static PROGRESS: ArcRwSignal<Progress> = ArcRwSignal::default();
}

fn show(progress: Progress) {
    PROGRESS.with(|shown| shown.set(progress));
}

pub fn view() -> AnyView {
    let progress = || match PROGRESS.with(Get::get) {
        Progress::NotBegun => ().into_any(),
        Progress::AwaitingCode => {
            let code = RwSignal::new(String::new());
            let controls =
                vec![text_field("Code from OpenRouter", code), submit_button("Finish signing in", "")];
            form(controls, move || finish(&code.get_untracked()))
        }
        Progress::Exchanging => notice(Tone::Info, "Signing in…", ""),
        Progress::Ended(Ok(())) => notice(
            Tone::Good,
            "Signed in.",
            "OpenRouter’s models and its web search are on. Both use your credit.",
        ),
        Progress::Ended(Err(failure)) => failure_notice(&failure),
    };
    let begin = || begin().unwrap_or_else(|| show(Progress::Ended(Err(settings::refused()))));
    let status = view! { <div role="status">{progress}</div> }.into_any();
    group("stack tight trial", vec![button("Sign in with OpenRouter", "", begin), status])
}

fn begin() -> Option<()> {
    let mut random = [0; 32];
    window().crypto().ok()?.get_random_values_with_u8_array(&mut random).ok()?;
    let verifier = Key::new(&random.map(|byte| format!("{byte:02x}")).concat())?;
    settings::for_this_tab().ok()?.set_item(VERIFIER, verifier.expose()).ok()?;
    let here = location();
    if here.protocol().ok()?.starts_with("http") {
        let callback = here.origin().ok()? + &here.pathname().ok()?;
        return here.assign(&sign_in_address(&verifier, Some(&callback))).ok();
    }
    show(Progress::AwaitingCode);
    window()
        .open_with_url_and_target_and_features(&sign_in_address(&verifier, None), "_blank", "noopener")
        .ok()
        .map(drop)
}

/// Call it as the page loads. A code counts only if this tab asked for one, so a link cannot sign anyone in.
pub fn resume_sign_in() {
    let query = location().search().and_then(|query| UrlSearchParams::new_with_str(&query));
    let Some(code) = query.ok().and_then(|query| query.get("code")) else { return };
    let bare = location().pathname().unwrap_or_default() + &Route::Settings.href();
    let _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&bare)));
    Route::follow_address();
    finish(&code);
}

fn finish(code: &str) {
    let Ok(storage) = settings::for_this_tab() else { return };
    let verifier = storage.get_item(VERIFIER).ok().flatten().and_then(|verifier| Key::new(&verifier));
    let (Some(code), Some(verifier)) = (Key::new(code), verifier) else { return };
    let _ = storage.remove_item(VERIFIER);
    show(Progress::Exchanging);
    spawn_local(async move { show(Progress::Ended(connect(Probe::SignIn { code, verifier }).await)) });
}

async fn connect(sign_in: Probe) -> Result<(), Failure> {
    if let Answer::Key(key) = engine::run_probe(untrack(settings::connections), sign_in).await? {
        settings::update(|settings| {
            for service in [Service::OpenRouter, Service::OpenRouterWeb] {
                settings.connections.edit(service).address.clear();
                settings.connections.set_on(service, true);
            }
            settings.connections.set_key(Service::OpenRouter, key.expose());
        });
    }
    suggest_model(Service::OpenRouter).await
}
