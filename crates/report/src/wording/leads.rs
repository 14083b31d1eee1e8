//! Without a language model, the source's own sentence is the answer, and leads wherever the verdict is shown.

use sourcebound_text::{capitalised, format_date, one_line, shorten};

use crate::{Attribution, Reason, Report, Source};

const NAME_CHARS: usize = 120;

pub struct Lead {
    /// Its place among the ruling's findings.
    pub finding: Option<usize>,
    /// The source's own words, in quotation marks.
    pub quotation: String,
    /// Such as "From “Tides” (example.org, 3 March 2021)."
    pub credit: String,
    /// Such as "The source says 14%, not 40%."
    pub difference: Option<String>,
}

impl Reason {
    fn attributions(&self) -> &[Attribution] {
        match self {
            Self::Attributed(each_part) => each_part,
            Self::Closest(only) | Self::ClosestToQuestion(only) | Self::ForeignLanguage(only) => {
                std::slice::from_ref(only)
            }
            _ => &[],
        }
    }
}

impl Report {
    /// One for each part that has a headline, or else the closest sentence.
    pub fn leads(&self) -> Vec<Lead> {
        self.ruling.as_ref().map(|ruling| self.leads_of(&ruling.reason)).unwrap_or_default()
    }

    pub(super) fn leads_of(&self, reason: &Reason) -> Vec<Lead> {
        let attributions = reason.attributions();
        let numbered = (1..).zip(attributions);
        numbered.filter_map(|(part, own)| self.lead(own, (attributions.len() > 1).then_some(part))).collect()
    }

    fn lead(&self, attribution: &Attribution, part: Option<usize>) -> Option<Lead> {
        let source = self.source(attribution.source)?;
        let finding = self.ruling.iter().flat_map(|ruling| &ruling.findings).position(|finding| {
            finding.statement.citations.iter().any(|citation| {
                citation.quote == attribution.quote
                    && self.passage(citation.passage).is_some_and(|(_, own)| own.id == source.id)
            })
        });
        let opening = part.map_or("From".into(), |part| format!("On part {part}, from"));
        let has_stop =
            source.document.text.get(attribution.quote.end..).is_some_and(|rest| rest.starts_with('.'));
        let quote = attribution.quote.start..attribution.quote.end + usize::from(has_stop);
        Some(Lead {
            finding,
            quotation: format!("“{}”", one_line(source.text_at(&quote))),
            credit: format!("{opening} {}.", name_and_date(source)),
            difference: attribution.difference.as_deref().map(|words| capitalised(words) + "."),
        })
    }
}

impl Lead {
    pub(super) fn in_words(self) -> impl Iterator<Item = String> {
        [self.quotation, self.credit].into_iter().chain(self.difference)
    }
}

fn name_and_date(source: &Source) -> String {
    let date = source.document.published.map_or("undated".into(), format_date);
    let details = source.site().into_iter().chain([date]).collect::<Vec<_>>().join(", ");
    format!("“{}” ({details})", shorten(&source.name(), NAME_CHARS))
}
