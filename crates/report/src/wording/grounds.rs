//! What an article says of its own evidence. It comes from the ruling, so no model's word is taken for it.

use crate::{Basis, Caution, Reason, Report, Verdict};

impl Report {
    /// The parts that are left open, where others are not.
    pub fn gap(&self) -> Option<String> {
        let parts = &self.ruling.as_ref()?.parts;
        let open = parts.iter().filter(|part| part.verdict == Verdict::Unknown);
        let open = Vec::from_iter(open.map(|part| part.text.trim_end_matches('.')));
        let is_partly_open = (1..parts.len()).contains(&open.len());
        is_partly_open.then(|| format!("The check did not settle this much: “{}”.", open.join("” and “")))
    }

    /// What the verdict rests on, or why the model's was withheld.
    pub fn grounds(&self) -> Option<String> {
        let ruling = self.ruling.as_ref().filter(|ruling| ruling.basis == Basis::LanguageModel)?;
        let sources = match (&ruling.reason, ruling.independent_sources) {
            (Reason::Unsettled | Reason::Ungated, _) | (Reason::Stated(_), 0) => return None,
            (Reason::Stated(_), 1) => "a single source".to_owned(),
            (Reason::Stated(_), count) => format!("{count} independent sources"),
            (reason, _) => return Some(self.words_for_reason(reason)),
        };
        let has = |is: fn(&Caution) -> bool| ruling.cautions.iter().any(is);
        Some(if has(|caution| matches!(caution, Caution::SumRedone(_))) {
            format!(
                "The verdict rests on figures from {sources}, and on arithmetic that was redone from them."
            )
        } else if has(|caution| *caution == Caution::Inferred) {
            format!("The verdict is an inference from {sources}.")
        } else {
            format!("The verdict rests on {sources}.")
        })
    }
}
