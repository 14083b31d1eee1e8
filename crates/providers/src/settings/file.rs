use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::error::Category;
use sourcebound_ports::{Failure, FailureKind};

use super::Connections;

const FORMAT: u64 = 2;

/// Settings as the page stores them and the command line reads them. `P` is the engine's preferences, of which
/// this crate knows nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "P: Deserialize<'de> + Default"))]
pub struct Settings<P> {
    format: u64,
    pub connections: Connections,
    pub preferences: P,
    pub remember_keys: bool,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct Stamp {
    format: Option<u64>,
}

impl<P: Default> Default for Settings<P> {
    fn default() -> Self {
        Self {
            format: FORMAT,
            connections: Connections::default(),
            preferences: P::default(),
            remember_keys: false,
        }
    }
}

impl<P: Default + DeserializeOwned> Settings<P> {
    pub fn from_json(text: &str) -> Result<Self, Failure> {
        let text = text.trim_start_matches('\u{feff}');
        let Stamp { format } = serde_json::from_str(text).map_err(damaged)?;
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            return Err(Failure::new(
                FailureKind::Storage,
                format!(
                    "The settings were saved by a newer Sourcebound (format {format}; this one reads {FORMAT})."
                ),
                "Update Sourcebound, or reload the page to get the newest version.",
            ));
        }
        // Format 2 only adds to format 1.
        Ok(Self { format: FORMAT, ..serde_json::from_str(text).map_err(damaged)? })
    }
}

fn damaged(error: serde_json::Error) -> Failure {
    let place = format!("line {}, column {}", error.line(), error.column());
    // Serde quotes a value of the wrong type, and that value may be a key.
    let fault = match error.to_string() {
        _ if error.classify() != Category::Data => format!("they are not valid JSON at {place}"),
        message if message.starts_with("unknown field") || message.starts_with("missing field") => message,
        _ => format!("the value at {place} is not one that its setting can have"),
    };
    Failure::new(
        FailureKind::BadInput,
        format!("The settings cannot be read: {fault}."),
        "Correct or reset them.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Service;

    fn read(text: &str) -> Result<Settings<()>, Failure> {
        Settings::from_json(text)
    }

    #[test]
    fn naming_a_service_switches_it_on() {
        let settings = read("\u{feff}{\"connections\": {\"services\": {\"tavily\": {}}}}").unwrap();
        assert!(settings.connections.is_on(Service::Tavily));
        assert!(!settings.connections.is_on(Service::Wikipedia));
    }

    #[test]
    fn format_1_is_read_and_saved_as_the_present_format() {
        let settings = read(r#"{"format": 1, "connections": {"language_model": "groq"}}"#).unwrap();
        assert!(settings.connections.is_on(Service::Groq));
        assert_eq!(serde_json::to_value(&settings).unwrap()["format"], 2);
    }

    #[test]
    fn a_newer_format_is_refused_whatever_it_holds() {
        assert!(read(r#"{"format": 3, "connections": 7}"#).unwrap_err().cause.contains("newer Sourcebound"));
    }

    #[test]
    fn a_mistake_is_located_without_repeating_a_key() {
        let cause = |text| read(text).unwrap_err().cause;
        assert!(cause(r#"{"conections": {}}"#).contains("unknown field `conections`"));
        assert!(cause("{").contains("not valid JSON at line 1"));
        let misplaced = cause(r#"{"connections": {"keys": {"openai": "sk-secret"}}}"#);
        assert!(misplaced.contains("line 1") && !misplaced.contains("sk-secret"), "{misplaced}");
    }
}
