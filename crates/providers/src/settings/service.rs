use serde::{Deserialize, Serialize};

/// The names in snake case are part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Service {
    /// The language model that Chrome has built in.
    Browser,
    #[serde(rename = "openrouter")]
    OpenRouter,
    #[serde(rename = "openai")]
    OpenAi,
    Anthropic,
    Gemini,
    Groq,
    Ollama,
    LlamaServer,
    LmStudio,
    #[serde(rename = "openai_style")]
    OpenAiStyle,
    FactCheck,
    Wikipedia,
    #[serde(rename = "openrouter_web")]
    OpenRouterWeb,
    Tavily,
    Jina,
    Serper,
    Brave,
    Searxng,
    EuropePmc,
    JinaReader,
    TavilyReader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    LanguageModel,
    Search,
    /// Fetches pages that this device cannot.
    Reader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyNeed {
    None,
    Optional,
    /// Required at the preset's address, with the page that issues one.
    From(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    /// Empty where the user must give one.
    pub address: &'static str,
    pub key: KeyNeed,
    /// What a person choosing between services needs to know.
    pub about: &'static str,
}

impl Service {
    #[rustfmt::skip]
    pub const ALL: [Self; 21] = [
        Self::Browser,
        Self::OpenRouter, Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Groq, Self::Ollama,
        Self::LlamaServer, Self::LmStudio, Self::OpenAiStyle, Self::FactCheck, Self::Wikipedia,
        Self::OpenRouterWeb, Self::Tavily, Self::Jina, Self::Serper, Self::Brave, Self::Searxng,
        Self::EuropePmc, Self::JinaReader, Self::TavilyReader,
    ];

    pub fn with_role(role: Role) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |service| service.role() == role)
    }

    pub fn role(self) -> Role {
        use Service::*;
        match self {
            Browser | OpenRouter | OpenAi | Anthropic | Gemini | Groq | Ollama | LlamaServer | LmStudio
            | OpenAiStyle => Role::LanguageModel,
            FactCheck | Wikipedia | OpenRouterWeb | Tavily | Jina | Serper | Brave | Searxng | EuropePmc => {
                Role::Search
            }
            JinaReader | TavilyReader => Role::Reader,
        }
    }

    pub fn name(self) -> &'static str {
        self.preset().name
    }

    /// The service whose key this one uses, since one account covers both.
    pub fn account(self) -> Self {
        match self {
            Self::OpenRouterWeb => Self::OpenRouter,
            Self::JinaReader => Self::Jina,
            Self::TavilyReader => Self::Tavily,
            own => own,
        }
    }

    /// A program that runs models on the user's own hardware, one request at a time.
    pub fn is_model_server(self) -> bool {
        matches!(self, Self::Ollama | Self::LlamaServer | Self::LmStudio)
    }

    /// Where the command line looks for this service's key.
    pub fn key_variable(self) -> Option<&'static str> {
        Some(match self.account() {
            Self::OpenRouter => "SOURCEBOUND_OPENROUTER_KEY",
            Self::FactCheck => "SOURCEBOUND_FACT_CHECK_KEY",
            Self::Tavily => "SOURCEBOUND_TAVILY_KEY",
            Self::Jina => "SOURCEBOUND_JINA_KEY",
            Self::Serper => "SOURCEBOUND_SERPER_KEY",
            Self::Brave => "SOURCEBOUND_BRAVE_KEY",
            Self::Browser => return None,
            other if other.role() == Role::LanguageModel => "SOURCEBOUND_LLM_KEY",
            _ => return None,
        })
    }

    #[rustfmt::skip]
    pub fn preset(self) -> Preset {
        use KeyNeed::{From, None, Optional};
        let (name, address, key, about) = match self {
            Self::Browser => (
                "This browser’s own model", "", None,
                "Runs on this device, with no key and no cost. It is a small model that works in English, and it is \
                 shown less of the evidence than a hosted one.",
            ),
            Self::OpenRouter => (
                "OpenRouter", "https://openrouter.ai/api/v1", From("https://openrouter.ai/settings/keys"),
                "One sign-in gives many models and a search of the web. It reports what each call costs.",
            ),
            Self::OpenAi => (
                "OpenAI", "https://api.openai.com/v1", From("https://platform.openai.com/api-keys"),
                "Needs API credit, which a ChatGPT subscription does not include.",
            ),
            Self::Anthropic => (
                "Anthropic", "https://api.anthropic.com/v1", From("https://platform.claude.com/settings/keys"),
                "Needs API credit, which a Claude subscription does not include.",
            ),
            Self::Gemini => (
                "Gemini", "https://generativelanguage.googleapis.com/v1beta",
                From("https://aistudio.google.com/app/apikey"),
                "Google’s models. A free key allows few requests a day.",
            ),
            Self::Groq => (
                "Groq", "https://api.groq.com/openai/v1", From("https://console.groq.com/keys"),
                "Open models, served quickly.",
            ),
            Self::Ollama => (
                "Ollama", "http://localhost:11434", Optional,
                "Runs models on your own computer. Its cloud models are left out.",
            ),
            Self::LlamaServer => (
                "llama-server", "http://localhost:8080/v1", Optional,
                "The server of llama.cpp, on your own computer.",
            ),
            Self::LmStudio => (
                "LM Studio", "http://localhost:1234/v1", Optional,
                "Runs models on your own computer. Start its server with CORS enabled.",
            ),
            Self::OpenAiStyle => (
                "OpenAI-style server", "", Optional,
                "Any server with OpenAI’s chat completions. Its address usually ends in /v1.",
            ),
            Self::FactCheck => (
                "Google Fact Check", "https://factchecktools.googleapis.com/v1alpha1",
                From("https://console.cloud.google.com/apis/library/factchecktools.googleapis.com"),
                "Earlier fact-checks of similar claims, shown first and credited.",
            ),
            Self::Wikipedia => (
                "Wikipedia", "https://{language}.wikipedia.org/w/api.php", None,
                "Whole articles, in the claim’s language. No key.",
            ),
            Self::OpenRouterWeb => (
                "OpenRouter web search", "https://openrouter.ai/api/v1",
                From("https://openrouter.ai/settings/keys"),
                "The web, through your OpenRouter account. Each search is charged, even with a free model.",
            ),
            Self::Tavily => (
                "Tavily", "https://api.tavily.com", Optional,
                "The web, with whole pages. Without a key it shares a small allowance with everyone.",
            ),
            Self::Jina => (
                "Jina", "https://s.jina.ai", From("https://jina.ai/api-dashboard"),
                "The web, with whole pages.",
            ),
            Self::Serper => (
                "Serper", "https://google.serper.dev", From("https://serper.dev"),
                "Google’s results. Snippets only, without the extension or a page reader.",
            ),
            Self::Brave => (
                "Brave Search", "https://api.search.brave.com/res/v1",
                From("https://api-dashboard.search.brave.com"),
                "Brave’s own index of the web. A web page cannot call it, so it needs the extension.",
            ),
            Self::Searxng => (
                "SearXNG", "", None,
                "Your own instance, with the JSON format enabled. It needs the extension unless it allows CORS.",
            ),
            Self::EuropePmc => (
                "Europe PMC", "https://www.ebi.ac.uk/europepmc/webservices/rest", None,
                "Abstracts of medical and life-science papers, for health claims. No key.",
            ),
            Self::JinaReader => (
                "Jina Reader", "https://r.jina.ai", Optional,
                "Works without a key, for a few pages a minute.",
            ),
            Self::TavilyReader => (
                "Tavily Extract", "https://api.tavily.com", Optional,
                "Uses your Tavily key, or the shared allowance without one.",
            ),
        };
        Preset { name, address, key, about }
    }
}
