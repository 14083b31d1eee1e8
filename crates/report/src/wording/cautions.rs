//! What a reader should know beside the verdict.

use super::reasons::headline;
use crate::{Caution, Operation, Report, Sum};

impl Report {
    /// The ruling's cautions, as sentences.
    pub fn cautions(&self) -> Vec<String> {
        let cautions = self.ruling.iter().flat_map(|ruling| &ruling.cautions);
        cautions.map(|caution| self.words_for_caution(caution)).collect()
    }

    fn words_for_caution(&self, caution: &Caution) -> String {
        let words = match caution {
            Caution::SingleSource => "This rests on a single source.",
            Caution::Undated => {
                "A source that this rests on has no date, so it may be later than the “as of” date."
            }
            Caution::SnippetOnly => "A source that this rests on could be read only as a search snippet.",
            Caution::Unproven => "Unproven does not mean likely.",
            Caution::NoSource => "What is missing: any source that speaks to it.",
            Caution::Missing(words) => &format!("What is missing, in the model's words: {words}"),
            Caution::SearchesTried(queries) => &format!("Searches tried: “{}”.", queries.join("”, “")),
            Caution::Inferred => {
                "No passage says so outright. The verdict is the model's inference from the findings."
            }
            Caution::NotAudited => {
                "The auditor reads English only. The quotes were checked word for word, but the verdict is not \
                 audited."
            }
            Caution::Outdated => "The claim was once true, and no longer is.",
            Caution::SatiricalOrigin => "The claim comes from a site that calls itself satire.",
            Caution::SumRedone(sum) => &format!(
                "Redone from the cited figures: {} = {}.",
                working(sum),
                shown_value(sum).unwrap_or(sum.result)
            ),
            Caution::SumWrong(sum) => match shown_value(sum) {
                Some(value) => &format!(
                    "The model's arithmetic was wrong: {} is {value}, not {}.",
                    working(sum),
                    sum.result
                ),
                None => "The model's calculation could not be redone.",
            },
            Caution::FigureUncited(figure) => {
                &format!("The model calculated with {figure}, which no cited passage gives.")
            }
            Caution::Worked(sum) => &format!("The table gives {sum}."),
            Caution::Unread(id) => {
                let document = self.source(*id).map(|source| &source.document);
                match document.and_then(|document| document.why_unread()) {
                    Some(cause) => &format!("Not read: {cause}"),
                    None => &format!(
                        "Not read in “{}”: {}.",
                        self.name_of(*id),
                        document.and_then(|document| document.unread_parts()).unwrap_or_default()
                    ),
                }
            }
            Caution::SearchFailed(cause) => &format!("{cause} The check went on with the other sources."),
            Caution::PartlySeen { seen, passages } => &format!(
                "The model saw {seen} of the {passages} passages: its context had no room for the rest."
            ),
            Caution::AddedWithoutModel => {
                "No language model has read what was added since the verdict. The on-device models only looked \
                 in it for a plain contradiction."
            }
            Caution::NotBorneOut { verdict, basis, tag, reason } => &format!(
                "Your documents do not bear out this verdict. Their own reading is “{}”: {}",
                headline(*verdict, *basis, *tag, reason),
                self.words_for_reason(reason)
            ),
            Caution::Unconfirmed => {
                "Your documents may not bear out this verdict: the on-device models found no passage that \
                 settles the claim outright. Read the passages yourself."
            }
            Caution::Stated(words) => words,
        };
        words.to_owned()
    }
}

fn working(sum: &Sum) -> String {
    let joined = |sign| sum.figures.iter().map(f64::to_string).collect::<Vec<_>>().join(sign);
    match (sum.operation, &sum.figures[..]) {
        (Operation::Change, [a, b]) => format!("({b} − {a}) ÷ {a} × 100"),
        (Operation::Share | Operation::Change, _) => joined(" ÷ ") + " × 100",
        (Operation::Total, _) => joined(" + "),
        (Operation::Difference, _) => joined(" − "),
        (Operation::Product, _) => joined(" × "),
        (Operation::Quotient, _) => joined(" ÷ "),
    }
}

fn shown_value(sum: &Sum) -> Option<f64> {
    Some((sum.value()? * 1_000.0).round() / 1_000.0)
}
