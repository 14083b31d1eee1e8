//! What a person decided.

use crate::{Correction, Report, Setback};

impl Report {
    pub(crate) fn summary_of(&self, correction: &Correction) -> String {
        match correction {
            Correction::EditSentence { sentence, text } => {
                let before = self.article.get(sentence.0).map_or("", |sentence| &sentence.text);
                format!("Changed “{before}” to “{}”", text.trim())
            }
            Correction::AttachPassage { sentence, passage } => {
                let source = self.passage(*passage).map(|(_, source)| source.name()).unwrap_or_default();
                format!("Attached a passage from “{source}” to sentence {}.", sentence.0.saturating_add(1))
            }
            Correction::AddSource(document) => format!("Added the source “{}”.", document.title),
            Correction::RejectSource(source) => format!("Rejected the source “{}”.", self.name_of(*source)),
            Correction::SearchFurther { query } => format!("Searched further for “{query}”."),
            Correction::Overrule { rating, note, .. } => {
                format!("Set the verdict to “{rating}”. {note}").trim_end().to_owned()
            }
        }
    }

    /// What was not done.
    pub fn words_for_setback(&self, setback: &Setback) -> String {
        match &setback.correction {
            Correction::AddSource(document) => format!("“{}” was not added.", document.title),
            Correction::RejectSource(source) => format!("“{}” was not rejected.", self.name_of(*source)),
            Correction::SearchFurther { query } => format!("The search for “{query}” was not finished."),
            Correction::EditSentence { .. }
            | Correction::AttachPassage { .. }
            | Correction::Overrule { .. } => "Your change was not made.".into(),
        }
    }
}
