//! Scores one article. `docs/evaluation.md` defines the measures.

use std::collections::BTreeSet;

use anyhow::Result;
use futures::future::try_join_all;
use serde::{Deserialize, Serialize};
use sourcebound_ports::Entailer;
use sourcebound_report::{Report, Sentence, SourceId};
use sourcebound_text::{chunks, sentences};

/// With a sentence, this stays inside the judge's 512 tokens.
const WINDOW_WORDS: usize = 200;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub citation_recall: f64,
    pub citation_precision: f64,
    pub coverage: f64,
    /// `None` without a reference.
    pub entailment: Option<f64>,
}

impl Scores {
    pub fn mean(&self) -> Option<f64> {
        Some((self.citation_recall + self.citation_precision + self.coverage + self.entailment?) / 4.0)
    }
}

pub async fn score(judge: &dyn Entailer, report: &Report, reference: Option<&str>) -> Result<Scores> {
    let (mut recalled, mut cited, mut precise, mut covered) = (0, 0, 0, BTreeSet::new());
    for sentence in &report.article {
        let citations = published_citations(report, sentence);
        cited += citations.len();
        let premise_without = |left_out: Option<usize>| {
            let kept = citations.iter().enumerate().filter(|(at, _)| Some(*at) != left_out);
            kept.map(|(_, (_, passage))| passage.as_str()).collect::<Vec<_>>().join("\n")
        };
        let entails =
            async |premise: &str| anyhow::Ok(entailment(judge, premise, &sentence.text).await? >= 0.5);
        if !entails(&premise_without(None)).await? {
            continue;
        }
        recalled += 1;
        for (at, (source, passage)) in citations.iter().enumerate() {
            if citations.len() == 1 || entails(passage).await? || !entails(&premise_without(Some(at))).await?
            {
                precise += 1;
                covered.insert(source.0);
            }
        }
    }
    let article = report.article.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join("\n");
    let entailment = match reference {
        Some(reference) => Some(
            (follows(judge, &article, reference).await? + follows(judge, reference, &article).await?) / 2.0,
        ),
        None => None,
    };
    Ok(Scores {
        citation_recall: ratio(recalled, report.article.len()),
        citation_precision: ratio(precise, cited),
        coverage: ratio(covered.len(), report.sources.len()),
        entailment,
    })
}

/// The citations that the CheckThat! text shows, each as its source's title and the cited passage.
fn published_citations(report: &Report, sentence: &Sentence) -> Vec<(SourceId, String)> {
    let shown = sentence.citations.iter().filter(|citation| !citation.state().is_failure());
    let passages = shown.filter_map(|citation| report.passage(citation.passage));
    passages
        .map(|(passage, source)| {
            (source.id, format!("{}: {}", source.name(), source.text_at(&passage.range)))
        })
        .collect()
}

/// The mean over the sentences of `text`.
async fn follows(judge: &dyn Entailer, premise: &str, text: &str) -> Result<f64> {
    let each = sentences(text).into_iter().flat_map(|range| {
        let sentence = &text[range];
        chunks(sentence, WINDOW_WORDS / 2)
            .into_iter()
            .map(|piece| entailment(judge, premise, &sentence[piece]))
    });
    let scores = try_join_all(each).await?;
    Ok(scores.iter().sum::<f64>() / scores.len().max(1) as f64)
}

/// The best over the windows of a long premise, and 0 for an empty one.
async fn entailment(judge: &dyn Entailer, premise: &str, hypothesis: &str) -> Result<f64> {
    let premise = premise.replace('\n', " ");
    let windows =
        chunks(&premise, WINDOW_WORDS).into_iter().map(|window| judge.entail(&premise[window], hypothesis));
    Ok(try_join_all(windows).await?.iter().map(|scores| f64::from(scores.entailment)).fold(0.0, f64::max))
}

fn ratio(count: usize, of: usize) -> f64 {
    count as f64 / of.max(1) as f64
}
