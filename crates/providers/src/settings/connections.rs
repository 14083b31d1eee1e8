use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sourcebound_ports::{Failure, FailureKind};

use super::{Key, KeyNeed, Keys, Role, Service, address};

/// The services that the user has set up. The default is Wikipedia alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Connections {
    /// The chosen provider, which may be switched off. The others keep their settings.
    pub language_model: Option<Service>,
    pub reader: Option<Service>,
    services: BTreeMap<Service, Connection>,
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub keys: Keys,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Connection {
    pub on: bool,
    /// Empty for the preset's address.
    pub address: String,
    pub model: String,
    /// For the verdict and the article. Empty for the same model.
    pub strong_model: String,
    /// Overrides what the provider reports.
    pub context_tokens: Option<u32>,
    /// How long the model may stay silent.
    pub wait_seconds: Option<u32>,
    /// Anthropic asks for one where the key is not tied to a workspace.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub workspace: String,
}

impl Default for Connection {
    /// To name a service in a settings file is to use it.
    fn default() -> Self {
        Self {
            on: true,
            address: String::new(),
            model: String::new(),
            strong_model: String::new(),
            context_tokens: None,
            wait_seconds: None,
            workspace: String::new(),
        }
    }
}

impl Default for Connections {
    fn default() -> Self {
        Self {
            language_model: None,
            reader: None,
            services: BTreeMap::from([(Service::Wikipedia, Connection::default())]),
            keys: Keys::default(),
        }
    }
}

impl Connections {
    /// With these, a check sends nothing anywhere.
    pub fn none() -> Self {
        Self { services: BTreeMap::new(), ..Self::default() }
    }

    pub fn get(&self, service: Service) -> Option<&Connection> {
        self.services.get(&service)
    }

    /// Editing a service does not switch it on.
    pub fn edit(&mut self, service: Service) -> &mut Connection {
        self.services.entry(service).or_insert_with(|| Connection { on: false, ..Connection::default() })
    }

    pub fn is_on(&self, service: Service) -> bool {
        match service.role() {
            Role::Search => self.get(service).is_some_and(|connection| connection.on),
            _ => self.is_chosen(service) && self.get(service).is_none_or(|connection| connection.on),
        }
    }

    pub(super) fn is_chosen(&self, service: Service) -> bool {
        match service.role() {
            Role::LanguageModel => self.language_model == Some(service),
            Role::Reader => self.reader == Some(service),
            Role::Search => self.get(service).is_some(),
        }
    }

    /// Switching on a language model or a reader chooses it in place of any other.
    pub fn set_on(&mut self, service: Service, on: bool) {
        self.edit(service).on = on;
        match service.role() {
            Role::LanguageModel if on => self.language_model = Some(service),
            Role::Reader if on => self.reader = Some(service),
            _ => {}
        }
    }

    /// Chooses the language model or the reader, or none.
    pub fn choose(&mut self, role: Role, service: Option<Service>) {
        match (service, role) {
            (Some(service), _) => self.set_on(service, true),
            (None, Role::LanguageModel) => self.language_model = None,
            (None, Role::Reader) => self.reader = None,
            (None, Role::Search) => {}
        }
    }

    pub fn in_use(&self, role: Role) -> impl Iterator<Item = Service> {
        Service::with_role(role).filter(|&service| self.is_on(service))
    }

    pub fn address(&self, service: Service) -> String {
        let typed = self
            .get(service)
            .filter(|_| service != Service::Browser)
            .map(|connection| address::tidy(service, &connection.address));
        typed.filter(|typed| !typed.is_empty()).unwrap_or_else(|| service.preset().address.to_owned())
    }

    pub fn has_preset_address(&self, service: Service) -> bool {
        self.address(service) == service.preset().address
    }

    /// The key, if it was given for the address that the service has now.
    pub fn key(&self, service: Service) -> Option<&Key> {
        let account = service.account();
        let same_provider = self.address(service) == self.address(account)
            || self.has_preset_address(service) && self.has_preset_address(account);
        self.keys.get(account, &self.address(account)).filter(|_| same_provider)
    }

    /// The address that the service's key was given for, if the service has another now.
    pub fn address_of_withheld_key(&self, service: Service) -> Option<&str> {
        self.keys.address(service.account()).filter(|_| self.key(service).is_none())
    }

    pub fn workspace(&self, service: Service) -> Option<&str> {
        let workspace = self.get(service).filter(|_| service == Service::Anthropic)?.workspace.trim();
        (!workspace.is_empty()).then_some(workspace)
    }

    /// Binds a key to the service's present address. Blank text removes it.
    pub fn set_key(&mut self, service: Service, pasted: &str) {
        let account = service.account();
        self.keys.set(account, self.address(account), Key::new(pasted));
    }

    /// The model for small decisions, or for searching. Empty until one is chosen.
    pub fn model(&self, service: Service) -> &str {
        let named = |service| self.get(service).map(|c| c.model.trim()).filter(|model| !model.is_empty());
        named(service).or_else(|| named(service.account())).unwrap_or_default()
    }

    /// Why no request can be sent to the service as it is set up.
    pub fn problem(&self, service: Service) -> Option<Failure> {
        let (name, address) = (service.name(), self.address(service));
        let needs_key = matches!(service.preset().key, KeyNeed::From(_)) && self.has_preset_address(service);
        let (kind, cause, next_step) = match (address::fault(&address), self.key(service)) {
            _ if service == Service::Browser => return None,
            _ if address.is_empty() => {
                (FailureKind::BadInput, format!("{name} has no address."), "Add one in Settings.")
            }
            (Some(fault), _) => {
                (FailureKind::BadInput, format!("The address of {name} {fault}."), "Correct it in Settings.")
            }
            (_, None) if needs_key => (
                FailureKind::WrongKey,
                format!("{name} needs a key."),
                "Paste one in Settings. A key lasts for one tab unless you ask to remember it.",
            ),
            (_, Some(key)) if !key.fits_a_header() => (
                FailureKind::WrongKey,
                format!("The key for {name} holds a space or another character that no key has."),
                "Copy it again from the provider and paste it in Settings.",
            ),
            _ => return None,
        };
        Some(Failure::new(kind, cause, next_step))
    }

    /// For the command line's `--llm` and `--model`.
    pub fn use_openai_style(&mut self, address: &str, model: &str) {
        let connection = Connection { address: address.into(), model: model.into(), ..Connection::default() };
        self.services.insert(Service::OpenAiStyle, connection);
        self.language_model = Some(Service::OpenAiStyle);
    }

    /// Takes the key of each service in use from its [`Service::key_variable`]. Call it last.
    pub fn take_keys_from(&mut self, variable: impl Fn(&str) -> Option<String>) {
        for service in Service::ALL {
            if self.is_on(service)
                && let Some(key) = service.key_variable().and_then(&variable)
            {
                self.set_key(service, &key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_address_does_not_inherit_the_key() {
        let mut connections = Connections::default();
        connections.set_key(Service::OpenAi, "sk-secret");
        assert!(!format!("{connections:?}").contains("sk-secret"));
        for other in ["https://proxy.example/v1", "http://api.openai.com/v1", "https://api.openai.com/v2"] {
            connections.edit(Service::OpenAi).address = other.into();
            assert_eq!(connections.key(Service::OpenAi), None, "{other}");
            assert_eq!(
                connections.address_of_withheld_key(Service::OpenAi),
                Some("https://api.openai.com/v1")
            );
        }
        connections.edit(Service::OpenAi).address = "api.openai.com/v1/".into();
        assert!(connections.key(Service::OpenAi).is_some());
        assert_eq!(connections.address_of_withheld_key(Service::OpenAi), None);
    }

    #[test]
    fn an_account_shares_its_key_only_within_its_provider() {
        let mut connections = Connections::default();
        connections.set_key(Service::Jina, "jina-secret");
        assert!(connections.key(Service::JinaReader).is_some());
        connections.edit(Service::JinaReader).address = "https://reader.example".into();
        assert_eq!(connections.key(Service::JinaReader), None);

        connections.edit(Service::OpenRouter).address = "https://proxy.example".into();
        connections.set_key(Service::OpenRouter, "proxy-secret");
        assert_eq!(connections.key(Service::OpenRouterWeb), None);
    }

    #[test]
    fn only_services_in_use_take_keys_from_the_environment() {
        let mut connections = Connections::default();
        connections.use_openai_style("localhost:9/v1", "m");
        connections.take_keys_from(|name| Some(name.to_owned()));
        assert_eq!(connections.key(Service::OpenAiStyle).unwrap().expose(), "SOURCEBOUND_LLM_KEY");
        assert_eq!(connections.key(Service::OpenAi), None);
        assert_eq!(connections.key(Service::Wikipedia), None);
    }

    #[test]
    fn what_is_missing_is_named() {
        let mut connections = Connections::default();
        let cause = |connections: &Connections, service| connections.problem(service).map(|p| p.cause);
        assert_eq!(cause(&connections, Service::Serper).unwrap(), "Serper needs a key.");
        assert_eq!(cause(&connections, Service::Searxng).unwrap(), "SearXNG has no address.");
        assert_eq!(cause(&connections, Service::Tavily), None);
        connections.set_key(Service::Serper, "abc…xyz");
        assert!(cause(&connections, Service::Serper).unwrap().contains("character that no key has"));
    }
}
