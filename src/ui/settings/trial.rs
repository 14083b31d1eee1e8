//! The Test button, and the list of models that a test brings.

use leptos::{prelude::*, task::spawn_local};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_providers::{Answer, Connection, Key, ListedModel, Probe, Role, Service};

use super::fields::group;
use crate::{
    browser::{engine, language_model},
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
            let mut set_up = untrack(|| self.set_up());
            let outcome = match self.test().await {
                // What the user has changed in the meantime stands.
                Ok(Answer::Picked { model, words }) if set_up == untrack(|| self.set_up()) => {
                    choose_model(self.service, model);
                    set_up = untrack(|| self.set_up());
                    Ok(words)
                }
                Ok(Answer::Passed(words)) => Ok(words),
                outcome => outcome.map(|_| String::new()),
            };
            self.progress.try_set(Progress::Tested(set_up, outcome));
        });
    }

    async fn test(self) -> Result<Answer, Failure> {
        let service = self.service;
        let mut probe = Probe::Test(service);
        if service == Service::Browser {
            language_model::download().await?;
        } else if service.role() == Role::LanguageModel {
            match list_models(service).await {
                Ok(models) => {
                    if !has_model(service) {
                        let names = ListedModel::suggested(&models).map(|model| model.id.clone());
                        probe = Probe::Pick(service, names.collect());
                    }
                    self.models.try_set(models);
                }
                // Some servers have no list, and some keys may not read it.
                Err(failure)
                    if !untrack(settings::connections).model(service).is_empty()
                        && failure.kind != FailureKind::Timeout => {}
                Err(failure) => return Err(failure),
            }
        }
        engine::run_probe(untrack(settings::connections), probe).await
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

/// Gives a service that has no model the likeliest one, without a test, which would cost credit.
pub async fn suggest_model(service: Service) -> Result<(), Failure> {
    let models = list_models(service).await?;
    if let Some(suggested) = ListedModel::suggested(&models).next().filter(|_| !has_model(service)) {
        choose_model(service, suggested.id.clone());
    }
    Ok(())
}

async fn list_models(service: Service) -> Result<Vec<ListedModel>, Failure> {
    let answer = engine::run_probe(untrack(settings::connections), Probe::ListModels(service)).await?;
    Ok(if let Answer::Models(models) = answer { models } else { Vec::new() })
}

/// One that cannot chat counts as none.
fn has_model(service: Service) -> bool {
    ListedModel::may_chat(untrack(settings::connections).model(service))
}

fn choose_model(service: Service, model: String) {
    settings::update(|settings| settings.connections.edit(service).model = model);
}
