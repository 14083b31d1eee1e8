//! What to do when a service gives no answer. To a web page, a dead server, a CORS refusal and a denied
//! permission look the same, so the advice covers what is likely for each service.

use sourcebound_ports::Host;

use crate::Service;

pub fn for_no_answer(service: Service, host: &Host, local: bool) -> String {
    let Host::WebPage { origin } = host else {
        let subject = if local { "that the server is running" } else { "your connection" };
        return format!("Check {subject}, and that the address is right.");
    };
    let advice = match service {
        Service::Ollama => format!("Check that Ollama is running. {}", ollama_origins(origin)),
        Service::LmStudio => {
            "Start its server with “Enable CORS” switched on, or run: lms server start --cors".to_owned()
        }
        Service::LlamaServer => "Check that llama-server is running at that address.".to_owned(),
        Service::Searxng => format!(
            "SearXNG needs the extension, unless its settings.yml has Access-Control-Allow-Origin: {origin} \
             under server.default_http_headers."
        ),
        Service::OpenAi => "Check your connection and your key: OpenAI hides some refusals from web pages (CORS)."
            .to_owned(),
        Service::OpenAiStyle => format!(
            "Check that the server is running and allows requests from {origin} (CORS), or use the extension."
        ),
        _ => "Check your connection and any content blocker. If the service refuses web pages (CORS), it needs \
              the extension."
            .to_owned(),
    };
    if local && origin.starts_with("https:") {
        let permission = "If the browser asks to reach apps on this device, allow it. Safari never does.";
        return format!("{permission} {advice}");
    }
    advice
}

/// It ends with the line itself, so that no full stop is copied with it.
pub fn ollama_origins(origin: &str) -> String {
    format!("To let this page in, quit Ollama and start it with: OLLAMA_ORIGINS={origin} ollama serve")
}
