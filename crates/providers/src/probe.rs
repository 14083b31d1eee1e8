//! What the settings screen asks of a service. None of it sends anything of the user's but the key.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sourcebound_ports::{ChatRequest, Clock, Failure, FailureKind, Http, LanguageModel, SearchQuery};

use crate::{
    Connections, Key, ListedModel, Role, Service, chat, pages, search, sign_in,
    transport::{Endpoint, Network},
};

/// Below this, the evidence of an ordinary check has to be cut hard.
const COMFORTABLE_CONTEXT: u32 = 6_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Probe {
    ListModels(Service),
    /// One small real request, whether or not the service is switched on.
    Test(Service),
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
        Probe::SignIn { code, verifier } => {
            sign_in::exchange(&code, &verifier, network).await.map(Answer::Key)
        }
    }
}

async fn test(connections: &Connections, service: Service, network: Network) -> Result<String, Failure> {
    match service.role() {
        Role::LanguageModel => return test_models(&chat::Client::new(connections, service, network)).await,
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

async fn test_models(client: &chat::Client) -> Result<String, Failure> {
    let schema = json!({
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": false,
    });
    let mut context = u32::MAX;
    for tier in client.distinct_tiers() {
        let request = ChatRequest {
            agent: "connection_test",
            tier,
            system: "Reply with JSON only, in the form {\"ready\": true}.".into(),
            user: "Are you ready?".into(),
            schema: Some(schema.clone()),
            reply_tokens: 200,
        };
        match client.chat(&request, &|_| {}).await {
            Ok(_) => {}
            // The connection is sound, which is what was asked.
            Err(failure) if failure.kind == FailureKind::UnusableReply => {
                return Ok(format!(
                    "{} answered, but may be too weak for checks. {}",
                    client.name(),
                    failure.cause
                ));
            }
            Err(failure) => return Err(failure),
        }
        context = context.min(client.context_tokens(tier).await);
    }
    let passed = format!("{} answered.", client.name());
    if context >= COMFORTABLE_CONTEXT {
        return Ok(passed);
    }
    Ok(format!(
        "{passed} Its context has room for only {context} tokens, so it will be shown less of the evidence."
    ))
}
