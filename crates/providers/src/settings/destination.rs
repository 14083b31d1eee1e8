use super::{Connections, Role, Service, address};

/// Somewhere that a check sends something, for the user to see before it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub service: Service,
    pub name: &'static str,
    /// The host and port that are contacted. Empty until there is an address, and for the browser's own model.
    pub host: String,
    /// What it is sent, to follow the word "receives".
    pub receives: &'static str,
    pub on: bool,
    /// It runs on this device.
    pub local: bool,
    /// A web page cannot call it.
    pub needs_extension: bool,
    /// Why it cannot work as it is set up, as a sentence.
    pub problem: Option<String>,
}

impl Connections {
    /// The services that have been set up, on or off, and the two that work without any set-up.
    pub fn destinations(&self) -> Vec<Destination> {
        let offered = |service| matches!(service, Service::Wikipedia | Service::Tavily);
        let usable = |service| self.is_on(service) || self.problem(service).is_none();
        let listed = |&service: &Service| offered(service) || self.is_chosen(service) && usable(service);
        Service::ALL.into_iter().filter(listed).map(|service| self.destination(service)).collect()
    }

    pub fn destination(&self, service: Service) -> Destination {
        let address = self.address(service);
        let host = address::authority(&address).rsplit('@').next().unwrap_or_default();
        Destination {
            service,
            name: service.name(),
            host: host.trim_start_matches("{language}.").to_owned(),
            receives: receives(service),
            on: self.is_on(service),
            local: service == Service::Browser || address::is_local(&address),
            needs_extension: service == Service::Brave && self.has_preset_address(service),
            problem: self.problem(service).map(|problem| problem.cause),
        }
    }
}

fn receives(service: Service) -> &'static str {
    match (service.role(), service) {
        (_, Service::OpenRouter) => {
            "the claim and passages of the evidence, your own documents included, and passes them to the \
             model’s host"
        }
        (Role::LanguageModel, _) => "the claim and passages of the evidence, your own documents included",
        (Role::Reader, _) => "the address of each page that this device cannot read by itself",
        (_, Service::Wikipedia | Service::EuropePmc) => "search words taken from the claim",
        (_, Service::Searxng | Service::OpenRouterWeb) => {
            "search words taken from the claim, and passes them to search engines; this device may then \
             fetch the pages found"
        }
        (Role::Search, _) => "search words taken from the claim; this device may then fetch the pages found",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_only_wikipedia_hears_of_a_claim() {
        let listed: Vec<_> =
            Connections::default().destinations().into_iter().map(|d| (d.host, d.on)).collect();
        assert_eq!(listed, [("wikipedia.org".into(), true), ("api.tavily.com".into(), false)]);
    }

    #[test]
    fn a_model_that_is_switched_off_keeps_its_switch() {
        let mut connections = Connections::default();
        connections.set_on(Service::Groq, true);
        connections.set_on(Service::Ollama, true);
        connections.set_on(Service::Ollama, false);
        let first = connections.destinations().remove(0);
        assert_eq!((first.service, first.on, first.local), (Service::Ollama, false, true));
        assert_eq!(connections.in_use(Role::LanguageModel).count(), 0);
    }
}
