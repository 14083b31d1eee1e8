use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::Service;

/// A secret. It has no `Display`, and `Debug` hides it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    /// Takes a key as people paste it: with spaces, quotation marks or the word "Bearer".
    pub fn new(pasted: &str) -> Option<Self> {
        let bare = pasted.trim_matches(|c: char| c.is_whitespace() || "\"'“”\u{200b}\u{feff}".contains(c));
        let bare = bare.strip_prefix("Bearer ").unwrap_or(bare).trim();
        (!bare.is_empty()).then(|| Self(bare.to_owned()))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub(crate) fn fits_a_header(&self) -> bool {
        self.0.bytes().all(|byte| byte.is_ascii_graphic())
    }

    /// `text` without the words that repeat this key, whole or in part: services echo it half masked.
    pub(crate) fn redact(&self, text: &str) -> String {
        const TELLING_LENGTH: usize = 8;
        let secret = self.0.as_bytes();
        let length = secret.len().clamp(1, TELLING_LENGTH);
        let repeats_it = |word: &str| {
            word.as_bytes().windows(length).any(|part| secret.windows(length).any(|s| s == part))
        };
        let words = text.split_whitespace().map(|word| if repeats_it(word) { "[key]" } else { word });
        words.collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(hidden)")
    }
}

/// Each key with the address that it was given for. It is handed out for that address only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<Service, BoundKey>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BoundKey {
    address: String,
    key: Key,
}

impl Keys {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those of `others` whose service has no key here.
    pub fn fill_from(&mut self, others: Self) {
        for (service, bound) in others.0 {
            self.0.entry(service).or_insert(bound);
        }
    }

    pub(super) fn get(&self, service: Service, address: &str) -> Option<&Key> {
        self.0.get(&service).filter(|bound| bound.address == address).map(|bound| &bound.key)
    }

    pub(super) fn address(&self, service: Service) -> Option<&str> {
        self.0.get(&service).map(|bound| bound.address.as_str())
    }

    pub(super) fn set(&mut self, service: Service, address: String, key: Option<Key>) {
        match key {
            Some(key) => self.0.insert(service, BoundKey { address, key }),
            None => self.0.remove(&service),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_key_is_tidied() {
        for pasted in ["sk-1", " sk-1\n", "\"sk-1\"", "Bearer sk-1", "\u{200b}sk-1"] {
            assert_eq!(Key::new(pasted).unwrap().expose(), "sk-1");
        }
        assert_eq!(Key::new("  "), None);
    }

    #[test]
    fn an_echo_is_hidden_even_when_masked() {
        let key = Key::new("sk-live-0123456789abcdef").unwrap();
        assert_eq!(key.redact("Bad: sk-live-0***cdef. ?k=sk-live-0123456789abcdef"), "Bad: [key] [key]");
        assert_eq!(format!("{key:?}"), "Key(hidden)");
    }
}
