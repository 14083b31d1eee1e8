//! How far a check looked, and which models did the work.

use crate::{Credit, Report, Task};

const WIKIPEDIA: &str = "Wikipedia";

/// What a check did not search.
#[derive(Debug, Default, PartialEq)]
pub struct Coverage {
    /// Each service that never answered: that it was not searched, and why.
    pub failures: Vec<(String, String)>,
    /// `None` if the search reached the web.
    pub narrowness: Option<&'static str>,
}

impl Report {
    pub fn coverage(&self) -> Coverage {
        let answered = self.searches().filter(|search| search.outcome.is_ok());
        let answered: Vec<&str> = answered.map(|search| search.service.as_str()).collect();
        let (mut told, mut failures) = (answered.clone(), Vec::new());
        for search in self.searches() {
            if let Err(failure) = &search.outcome
                && !told.contains(&search.service.as_str())
            {
                told.push(&search.service);
                failures.push((format!("{} was not searched.", search.service), failure.to_string()));
            }
        }
        let was_researched = matches!(self.task, Some(Task::Check { .. }))
            && self.ruling.as_ref().is_some_and(|ruling| !ruling.is_uncheckable());
        let is_narrow = was_researched && answered.iter().all(|service| *service == WIKIPEDIA);
        let narrowness =
            if answered.is_empty() { "No search results were read." } else { "Only Wikipedia was searched." };
        Coverage { failures, narrowness: is_narrow.then_some(narrowness) }
    }

    /// The language model, or where there were several, each with its steps. `None` if none was used.
    pub fn language_models(&self) -> Option<String> {
        let models = distinct(self.credits.iter().map(|credit| credit.model.as_str()));
        let with_steps = |model: &&str| {
            let own = self.credits.iter().filter(|credit| credit.model == *model);
            let steps: Vec<String> = own.map(|Credit { agent, .. }| agent.label().to_lowercase()).collect();
            format!("{model} for {}", steps.join(", "))
        };
        match models[..] {
            [] => self.method.language_model.clone(),
            [only] => Some(only.to_owned()),
            _ => Some(models.iter().map(with_steps).collect::<Vec<_>>().join("; and ")),
        }
    }

    /// Such as "auditor 0.1.0+1a2b3c4d". `None` until something has been audited.
    pub fn auditors(&self) -> Option<String> {
        let findings = self.ruling.iter().flat_map(|ruling| &ruling.findings);
        let sentences = self.article.iter().chain(findings.map(|finding| &finding.statement));
        let assessments = sentences.filter_map(|sentence| sentence.assessment.as_ref());
        let versions = distinct(assessments.map(|assessment| assessment.auditor.as_str()));
        (!versions.is_empty()).then(|| format!("auditor {}", versions.join(" and ")))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
