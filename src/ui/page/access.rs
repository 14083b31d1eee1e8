//! What the extension may reach: other sites once the user allows it, and no private address but their own servers.

use leptos::prelude::*;
use sourcebound_ports::{Failure, FailureKind};
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser::extension,
    settings,
    ui::shared::{button, failure_notice},
};

thread_local! {
    static SHOULD_ASK: ArcRwSignal<bool> = ArcRwSignal::default();
    static UNGUARDED: ArcRwSignal<Option<Failure>> = ArcRwSignal::default();
}

pub fn watch() {
    extension::watch_site_access(|granted| SHOULD_ASK.with(|ask| ask.set(!granted)));
    Effect::new(|| {
        let own_servers = settings::service_addresses();
        spawn_local(async {
            let failure = extension::guard_network(own_servers).await.err();
            UNGUARDED.with(|unguarded| unguarded.set(failure));
        });
    });
}

/// Asks at once, so it must be called during the click.
pub fn require() -> impl Future<Output = Result<(), Failure>> {
    let answer = extension::ask_for_sites();
    async {
        if answer.await {
            return UNGUARDED.with(GetUntracked::get_untracked).map_or(Ok(()), Err);
        }
        SHOULD_ASK.with(|ask| ask.set(true));
        Err(Failure::new(
            FailureKind::Unreachable,
            "The linked pages are on other sites, which Sourcebound may not read yet.",
            "Allow it, then audit the links again.",
        ))
    }
}

/// Asks for other sites, with the reason, until the user has answered. On the site it shows nothing.
pub fn access_notice() -> AnyView {
    let view = || {
        if let Some(failure) = UNGUARDED.with(Get::get) {
            return failure_notice(&failure);
        }
        if !SHOULD_ASK.with(Get::get) {
            return ().into_any();
        }
        view! {
            <div class="notice tone-info">
                <p>
                    <strong>"Research needs to read other sites."</strong>
                    " Most sources refuse other web pages, so without this a check may see only search snippets. \
                     Sourcebound fetches them without your cookies, and runs nothing in your tabs until you ask."
                </p>
                <div class="row">
                    {button("Allow reading other sites", "small", || drop(extension::ask_for_sites()))}
                    {button("Not now", "quiet", || SHOULD_ASK.with(|ask| ask.set(false)))}
                </div>
            </div>
        }
        .into_any()
    };
    view.into_any()
}
