//! What the settings screen asks of a service. None of it sends anything of the user's but the key.

use std::{cell::Cell, rc::Rc};

use serde::{Deserialize, Serialize};
use serde_json::json;
use sourcebound_ports::{
    ChatNotice, ChatRequest, Clock, Failure, FailureKind, Http, LanguageModel, SearchQuery, Tier,
};

use crate::{
    Connections, Key, ListedModel, Role, Service, chat, pages, search, sign_in,
    transport::{Endpoint, Network},
};

/// Below this, the evidence of an ordinary check has to be cut hard.
const COMFORTABLE_CONTEXT: u32 = 6_000;
const MODELS_TO_TRY: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Probe {
    ListModels(Service),
    /// One small real request, whether or not the service is switched on.
    Test(Service),
    /// Tests these models in turn, until one answers.
    Pick(Service, Vec<String>),
    SignIn {
        code: Key,
        verifier: Key,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Models(Vec<ListedModel>),
    /// What worked, as sentences.
    Passed(String),
    Picked {
        model: String,
        words: String,
    },
    Key(Key),
}

pub async fn run_probe(
    connections: &Connections,
    probe: Probe,
    http: Rc<dyn Http>,
    clock: Rc<dyn Clock>,
) -> Result<Answer, Failure> {
    let network = Network { http, clock };
    match probe {
        Probe::ListModels(service) => {
            chat::list_models(Endpoint::new(connections, service, network)).await.map(Answer::Models)
        }
        Probe::Test(service) => test(connections, service, network).await.map(Answer::Passed),
        Probe::Pick(service, models) => pick(connections, service, models, network).await,
        Probe::SignIn { code, verifier } => {
            sign_in::exchange(&code, &verifier, network).await.map(Answer::Key)
        }
    }
}

async fn test(connections: &Connections, service: Service, network: Network) -> Result<String, Failure> {
    match service.role() {
        Role::LanguageModel => return test_service_models(connections, service, network).await,
        Role::Search => {
            let query =
                SearchQuery { text: "water".into(), language: "en".into(), limit: 1, published_by: None };
            search::Index::new(connections, service, network).search(&query).await?;
        }
        Role::Reader => {
            pages::read_through(&Endpoint::new(connections, service, network), "https://example.com/")
                .await?;
        }
    }
    Ok(format!("{} answered.", service.name()))
}

async fn test_service_models(
    connections: &Connections,
    service: Service,
    network: Network,
) -> Result<String, Failure> {
    let client = chat::Client::new(connections, service, network).with_one_retry();
    test_model(&client, client.distinct_tiers()).await
}

/// The first model's failure is the one reported, since it was the likeliest to work.
async fn pick(
    connections: &Connections,
    service: Service,
    models: Vec<String>,
    network: Network,
) -> Result<Answer, Failure> {
    use FailureKind::{ContextTooSmall, RateLimited, Refused, UnusableReply};
    let mut connections = connections.clone();
    let mut first_failure = None;
    for model in models.into_iter().take(MODELS_TO_TRY) {
        connections.edit(service).model.clone_from(&model);
        match test_service_models(&connections, service, network.clone()).await {
            Ok(words) => return Ok(Answer::Picked { model, words }),
            // Allowances are by model too. Any other failure would meet the next model as well.
            Err(failure)
                if matches!(
                    failure.kind,
                    FailureKind::Service | ContextTooSmall | RateLimited | Refused | UnusableReply
                ) =>
            {
                first_failure.get_or_insert(failure);
            }
            Err(failure) => return Err(failure),
        }
    }
    let none = || Failure::new(FailureKind::BadInput, "There is no model to try.", "Type a model’s name.");
    Err(first_failure.unwrap_or_else(none))
}

/// What worked, as sentences.
pub async fn test_model(model: &dyn LanguageModel, tiers: &[Tier]) -> Result<String, Failure> {
    let schema = json!({
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": false,
    });
    let mut context = u32::MAX;
    for &tier in tiers {
        let request = ChatRequest {
            agent: "connection_test",
            tier,
            system: "Reply with JSON only, in the form {\"ready\": true}.".into(),
            user: "Are you ready?".into(),
            schema: Some(schema.clone()),
            reply_tokens: 200,
        };
        let has_written = Cell::new(false);
        let notify = |notice| match notice {
            ChatNotice::Text(text) => has_written.update(|so_far| so_far || !text.trim().is_empty()),
            ChatNotice::Retrying { .. } => has_written.set(false),
            _ => {}
        };
        match model.chat(&request, &notify).await {
            Ok(_) => {}
            // It ran on, as small models do. The connection is sound, which is what was asked.
            Err(failure) if failure.kind == FailureKind::UnusableReply && has_written.get() => {
                return Ok(format!(
                    "{} answered, but may be too weak for checks. {}",
                    model.name(),
                    failure.cause
                ));
            }
            Err(failure) => return Err(failure),
        }
        context = context.min(model.context_tokens(tier).await);
    }
    let passed = format!("{} answered.", model.name());
    if context >= COMFORTABLE_CONTEXT {
        return Ok(passed);
    }
    Ok(format!(
        "{passed} Its context has room for only {context} tokens, so it will be shown less of the evidence."
    ))
}
