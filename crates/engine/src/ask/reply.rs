//! The form of a structured reply, and reading one out of whatever a model wraps it in.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use sourcebound_report::PassageId;
use sourcebound_text::shorten;

/// More opening braces than this are no reply of ours, and would cost time and stack to search and repair.
const MAX_BRACKETS: usize = 400;

/// How a model names a passage, such as `P3`. Models count from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PassageLabel(Value);

impl PassageLabel {
    pub fn of(id: PassageId) -> String {
        format!("P{}", id.0 + 1)
    }

    pub fn parse(label: &str) -> Option<PassageId> {
        let digits = label.trim_matches(['[', ']', ' ']).trim_start_matches(['P', 'p']);
        digits.parse::<usize>().ok()?.checked_sub(1).map(PassageId)
    }

    pub fn text(&self) -> String {
        self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned)
    }

    pub fn id(&self) -> Option<PassageId> {
        Self::parse(&self.text())
    }
}

impl JsonSchema for PassageLabel {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "PassageLabel".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": "string", "maxLength": 6 })
    }
}

/// The strict subset that providers accept: no references, and every field required.
pub fn schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings
        .with_transform(RecursiveTransform(make_strict))
        .into_generator()
        .into_root_schema_for::<T>()
        .into()
}

fn make_strict(schema: &mut Schema) {
    for keyword in ["$schema", "title", "description", "default", "format", "minimum"] {
        schema.remove(keyword);
    }
    if let Some(fields) = schema.get("properties").and_then(Value::as_object) {
        let names = fields.keys().cloned().collect();
        schema.insert("required".into(), names);
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// Of several objects the last is taken, since a model that thinks aloud ends on its answer.
pub fn parse<T: DeserializeOwned>(reply: &str) -> Result<T, String> {
    let (Some(first), Some(last)) = (reply.find('{'), reply.rfind('}')) else {
        return Err("it holds no JSON object".into());
    };
    if reply.matches(['{', '[']).count() > MAX_BRACKETS {
        return Err("it is too deeply nested or too long".into());
    }
    let repaired =
        || jsonrepair::repair_to_value(reply.get(first..=last)?, &jsonrepair::Options::default()).ok();
    let mut objects = objects_in(reply).into_iter().rev();
    let found = objects.find_map(|object| T::deserialize(object).ok());
    found.map_or_else(
        || {
            let object = repaired().ok_or("its JSON is broken")?;
            T::deserialize(object).map_err(|error| shorten(&error.to_string(), 160))
        },
        Ok,
    )
}

fn objects_in(mut text: &str) -> Vec<Value> {
    let mut objects = Vec::new();
    while let Some(start) = text.find('{') {
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let length = match values.next() {
            Some(Ok(object)) => {
                objects.push(object);
                values.byte_offset()
            }
            _ => 1,
        };
        text = &text[start + length..];
    }
    objects
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Debug, Deserialize, JsonSchema, PartialEq)]
    struct Reply {
        #[serde(default)]
        #[schemars(length(max = 9))]
        why: String,
        enough: bool,
    }

    #[test]
    fn json_is_found_in_fences_and_prose_and_repaired() {
        for reply in [
            "```json\n{\"enough\": true}\n```",
            "Sure {as asked}! The form is {\"enough\": false}, and my answer: {\"enough\": true} Done.",
            "{'enough': true,}",
        ] {
            assert_eq!(parse(reply), Ok(Reply { why: String::new(), enough: true }), "{reply}");
        }
    }

    #[test]
    fn a_reply_without_its_decision_is_never_guessed_at() {
        let nested = format!("{}}}", "{\"a\":".repeat(100_000));
        for reply in
            ["", "Yes.", "{}", "} {", "{\"why\": \"It is\", \"eno", "{\"enough\": \"perhaps\"}", &nested]
        {
            assert!(parse::<Reply>(reply).is_err(), "{}", shorten(reply, 40));
        }
    }

    #[test]
    fn the_schema_is_strict() {
        let expected = json!({
            "type": "object",
            "properties": { "why": { "type": "string", "maxLength": 9 }, "enough": { "type": "boolean" } },
            "required": ["why", "enough"],
            "additionalProperties": false,
        });
        assert_eq!(schema::<Reply>(), expected);
    }

    #[test]
    fn passage_labels_are_read_as_models_write_them() {
        for label in [json!("P3"), json!("[p3]"), json!("3"), json!(3)] {
            assert_eq!(PassageLabel(label).id(), Some(PassageId(2)));
        }
        assert_eq!(PassageLabel::parse("P0"), None);
    }
}
