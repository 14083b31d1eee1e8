//! OpenRouter's sign-in, which gives the user a key without a secret of ours (PKCE, RFC 7636).

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use sha2::{Digest, Sha256};
use sourcebound_ports::{Failure, FailureKind};

use crate::{
    Connections, Key, Service,
    json::Lenient,
    transport::{Endpoint, Network},
};

/// Where to send the user. They return to `callback` with `?code=`, or without one are shown a code to paste.
pub fn sign_in_address(verifier: &Key, callback: Option<&str>) -> String {
    let challenge = URL_SAFE_NO_PAD.encode(Sha256::digest(verifier.expose()));
    let callback =
        callback.map(|page| format!("&callback_url={}", utf8_percent_encode(page, NON_ALPHANUMERIC)));
    let callback = callback.unwrap_or_default();
    format!("https://openrouter.ai/auth?code_challenge={challenge}&code_challenge_method=S256{callback}")
}

/// The code is OpenRouter's, so it goes to the preset's address whatever the settings say.
pub async fn exchange(code: &Key, verifier: &Key, network: Network) -> Result<Key, Failure> {
    let endpoint = Endpoint::new(&Connections::default(), Service::OpenRouter, network).without_key();
    let body = json!({"code": code, "code_verifier": verifier, "code_challenge_method": "S256"});
    let reply =
        endpoint.json(endpoint.post("/auth/keys", &body)).await.map_err(|failure| match failure.kind {
            FailureKind::WrongKey | FailureKind::Service => Failure::new(
                FailureKind::WrongKey,
                "OpenRouter did not accept the sign-in. Its code works once, for ten minutes.",
                "Sign in again.",
            ),
            _ => failure,
        })?;
    Key::new(reply["key"].text()).ok_or_else(|| endpoint.not_understood())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_challenge_is_the_one_in_rfc_7636() {
        let verifier = Key::new("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk").unwrap();
        assert_eq!(
            sign_in_address(&verifier, Some("https://a.example/?x&y")),
            "https://openrouter.ai/auth?code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM\
             &code_challenge_method=S256&callback_url=https%3A%2F%2Fa%2Eexample%2F%3Fx%26y"
        );
    }
}
