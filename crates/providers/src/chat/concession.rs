/// Something that we stop asking of a model once its service has refused a request for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concession {
    /// `max_tokens` in place of `max_completion_tokens`, or the reverse.
    OtherTokenField,
    NoRoomToThink,
    NoTemperature,
    NoThinkingSwitch,
    NoStreamUsage,
    /// A schema without limits on lengths.
    NoBounds,
    /// Any JSON, in place of a schema.
    NoSchema,
    /// The prompt alone asks for JSON.
    NoJsonMode,
    NoStream,
    NoSystemPrompt,
}

/// OpenRouter does not say which parameter left it without a host.
const UNNAMED: &str = "requested parameters";

/// What an objection must mention for each concession to be worth trying, mildest first.
#[rustfmt::skip]
const MENTIONS: [(Concession, &[&str]); 10] = [
    (Concession::OtherTokenField, &["max_tokens", "max_completion_tokens"]),
    (Concession::NoRoomToThink, &["max_tokens", "max_completion_tokens", "maxoutputtokens", "max_output_tokens"]),
    (Concession::NoTemperature, &["temperature", UNNAMED]),
    (Concession::NoThinkingSwitch, &["think", "chat_template_kwargs"]),
    (Concession::NoStreamUsage, &["stream_options", "include_usage"]),
    (Concession::NoBounds, &["maxlength", "maxitems", "minlength", "minitems"]),
    (Concession::NoSchema, &["format", "schema", "output_config", "structured", "grammar", "json_validate", UNNAMED]),
    (Concession::NoJsonMode, &["format", "json_object", "json mode", "mime", "json_validate", UNNAMED]),
    (Concession::NoStream, &["stream"]),
    (Concession::NoSystemPrompt, &["system", "developer instruction", "roles must alternate"]),
];

impl Concession {
    /// Those that may answer an objection, in the order to try them.
    pub fn answering(objection: &str) -> impl Iterator<Item = Self> {
        let mentioned =
            MENTIONS.into_iter().filter(|(_, words)| words.iter().any(|word| objection.contains(word)));
        mentioned.map(|(concession, _)| concession)
    }
}
