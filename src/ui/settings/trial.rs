//! The Test button, and the list of models that a test brings.

use leptos::{prelude::*, task::spawn_local};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_providers::{Answer, Connection, Key, ListedModel, Probe, Role, Service};

use super::fields::group;
use crate::{
    browser::engine,
    settings,
    ui::shared::{Tone, button, failure_notice, notice},
};

/// All that a service's test depends on.
type SetUp = (Option<Connection>, Option<Key>);

#[derive(Clone)]
enum Progress {
    Untested,
    Testing,
    Tested(SetUp, Result<String, Failure>),
}

#[derive(Clone, Copy)]
pub struct Trial {
    service: Service,
    progress: RwSignal<Progress>,
    pub models: RwSignal<Vec<ListedModel>>,
}

impl Trial {
    pub fn new(service: Service) -> Self {
        Self { service, progress: RwSignal::new(Progress::Untested), models: RwSignal::default() }
    }

    fn set_up(self) -> SetUp {
        let connections = settings::connections();
        (connections.get(self.service).cloned(), connections.key(self.service).cloned())
    }

    fn start(self) {
        if matches!(self.progress.get_untracked(), Progress::Testing) {
            return;
        }
        self.progress.set(Progress::Testing);
        spawn_local(async move {
            let listed = self.list_if_needed().await;
            let set_up = untrack(|| self.set_up());
            let outcome = match listed {
                Ok(()) => engine::run_probe(untrack(settings::connections), Probe::Test(self.service)).await,
                Err(failure) => Err(failure),
            };
            let passed = |answer| if let Answer::Passed(words) = answer { words } else { String::new() };
            self.progress.try_set(Progress::Tested(set_up, outcome.map(passed)));
        });
    }

    async fn list_if_needed(self) -> Result<(), Failure> {
        if self.service.role() != Role::LanguageModel {
            return Ok(());
        }
        let has_model = || !untrack(settings::connections).model(self.service).is_empty();
        match list_models(self.service).await {
            Ok(models) => drop(self.models.try_set(models)),
            // Some servers have no list, and some keys may not read it.
            Err(failure) if has_model() && failure.kind != FailureKind::Timeout => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// An outcome is shown only while the settings that gave it stand.
    pub fn view(self) -> AnyView {
        let outcome = move || match self.progress.get() {
            Progress::Testing => view! { <p class="hint"><span class="spinner" />" Testing…"</p> }.into_any(),
            Progress::Tested(set_up, Ok(words)) if set_up == self.set_up() => {
                notice(Tone::Good, "It works.", &words)
            }
            Progress::Tested(set_up, Err(failure)) if set_up == self.set_up() => failure_notice(&failure),
            _ => ().into_any(),
        };
        let look = if self.service.role() == Role::LanguageModel { "primary" } else { "small" };
        let status = view! { <div role="status">{outcome}</div> }.into_any();
        group("stack tight trial", vec![button("Test", look, move || self.start()), status])
    }
}

/// The provider's models. If the user has not chosen one yet, this suggests one.
pub async fn list_models(service: Service) -> Result<Vec<ListedModel>, Failure> {
    let answer = engine::run_probe(untrack(settings::connections), Probe::ListModels(service)).await?;
    let models = if let Answer::Models(models) = answer { models } else { Vec::new() };
    if let Some(suggested) = ListedModel::suggested(&models)
        && untrack(settings::connections).model(service).is_empty()
    {
        settings::update(|settings| settings.connections.edit(service).model.clone_from(&suggested.id));
    }
    Ok(models)
}
