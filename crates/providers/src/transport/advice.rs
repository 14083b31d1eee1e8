//! What to do when a service gives no answer. To a browser, a dead server, a CORS refusal and a denied
//! permission look the same, so the advice covers what is likely for each service.

use sourcebound_ports::Host;

use crate::Service;

pub fn for_no_answer(service: Service, host: &Host, local: bool) -> String {
    let first = if local { "that the server is running" } else { "your connection" };
    let basics = format!("Check {first}, and that the address is right.");
    match host {
        Host::CommandLine => basics,
        Host::Extension { origin } if service == Service::Ollama => {
            format!("{basics} {}", ollama_origins(origin))
        }
        Host::Extension { .. } => format!("{basics} Allow the extension access to sites, if you have not."),
        Host::WebPage { origin } if local && origin.starts_with("https:") => format!(
            "{basics} If the browser asks to reach apps on this device, allow it; Safari never does. {}",
            for_cors(service, origin)
        ),
        Host::WebPage { origin } => format!("{basics} {}", for_cors(service, origin)),
    }
}

fn for_cors(service: Service, origin: &str) -> String {
    match service {
        Service::Ollama => ollama_origins(origin),
        Service::LmStudio => "Switch on “Enable CORS” in LM Studio, or run: lms server start --cors".into(),
        Service::Searxng => format!(
            "SearXNG needs the extension, unless its settings.yml has Access-Control-Allow-Origin: {origin} \
             under server.default_http_headers."
        ),
        Service::EuropePmc => {
            "Europe PMC may have stopped answering web pages (CORS). The Sourcebound extension can still reach it.".into()
        }
        Service::OpenAi => "Check the key too: OpenAI hides some refusals from web pages (CORS).".into(),
        Service::OpenAiStyle | Service::LlamaServer => {
            format!("The server must allow requests from {origin} (CORS).")
        }
        _ => "A content blocker may be in the way. A service that refuses web pages (CORS) needs the extension.".into(),
    }
}

/// It ends with the line itself, so that no full stop is copied with it.
pub fn ollama_origins(origin: &str) -> String {
    format!("To let this page in, quit Ollama and start it with: OLLAMA_ORIGINS={origin} ollama serve")
}
