//! The address of a service, as people type it.

use std::net::IpAddr;

use super::Service;

/// Endings that people copy from a service's examples, and that requests add again.
const ENDPOINTS: [&str; 5] = ["/chat/completions", "/messages", "/models", "/api/chat", "/search"];

/// The base address that `typed` means, with a scheme and no final slash. Empty if nothing was typed.
pub fn tidy(service: Service, typed: &str) -> String {
    let typed = typed.trim().trim_end_matches('/');
    if typed.is_empty() {
        return String::new();
    }
    let (scheme, rest) = match typed.split_once("://") {
        Some((scheme, rest)) => (scheme.to_ascii_lowercase(), rest),
        None if is_local(typed) || service.is_model_server() => ("http".to_owned(), typed),
        None => ("https".to_owned(), typed),
    };
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let path = ENDPOINTS.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path);
    let path = match (service, path) {
        (Service::Ollama, "/v1" | "/api") => "",
        (Service::LlamaServer | Service::LmStudio | Service::Anthropic | Service::OpenAi, "") => "/v1",
        _ => path,
    };
    format!("{scheme}://{}{path}", host.to_ascii_lowercase())
}

/// The host and port.
pub fn authority(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    rest.split(['/', '\\', '?', '#']).next().unwrap_or_default()
}

/// Whether the address is on this very device.
pub fn is_local(address: &str) -> bool {
    let authority = authority(address);
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => authority,
    };
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// What is wrong with a tidied address, as the end of a sentence.
pub fn fault(address: &str) -> Option<&'static str> {
    if !address.starts_with("https://") && !address.starts_with("http://") {
        Some("must start with https:// or http://")
    } else if authority(address).contains('@') {
        Some("must not hold a user name or password")
    } else if address.contains(['?', '#']) {
        Some("must not hold a question mark or #")
    } else if authority(address).is_empty() || address.contains(char::is_whitespace) {
        Some("is not a web address")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_same_address() {
        for typed in ["localhost:8080", " HTTP://LocalHost:8080/v1/ ", "localhost:8080/v1/chat/completions"] {
            assert_eq!(tidy(Service::LlamaServer, typed), "http://localhost:8080/v1", "{typed}");
        }
        assert_eq!(tidy(Service::Ollama, "127.0.0.1:11434/v1"), "http://127.0.0.1:11434");
        assert_eq!(tidy(Service::Searxng, "searx.example/search"), "https://searx.example");
    }

    #[test]
    fn a_name_that_only_looks_local_is_not() {
        assert!(is_local("http://[::1]:8080/v1") && is_local("http://127.0.0.2"));
        for address in
            ["http://localhost.a.example", "http://127.0.0.1.example", "http://localhost:1@a.example"]
        {
            assert!(!is_local(address), "{address}");
        }
    }

    #[test]
    fn odd_addresses_are_named() {
        for address in
            ["ftp://a.example", "https://me:pw@a.example", "https://a.example?key=1", "https://a b"]
        {
            assert!(fault(address).is_some(), "{address}");
        }
    }
}
