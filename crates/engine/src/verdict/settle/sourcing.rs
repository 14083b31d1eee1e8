//! What a reader should know of the sources behind a ruling.

use sourcebound_report::{Caution, Finding, Report, Ruling, Source, Verdict};

use crate::{case::Case, sources::independent_count};

/// `behind` are the findings that the verdict rests on. A claim is only as well sourced as its weakest part.
pub fn qualify(ruling: &mut Ruling, case: &Case, behind: &[&Finding], report: &Report) {
    if ruling.verdict == Verdict::Unknown {
        return ruling.cautions.push(Caution::Unproven);
    }
    let sources_of = |part: Option<usize>| {
        let findings = behind.iter().filter(move |finding| part.is_none_or(|part| finding.part == part));
        let citations = findings.flat_map(|finding| &finding.statement.citations);
        citations.filter_map(|citation| Some(report.passage(citation.passage)?.1))
    };
    let any = |is: fn(&Source) -> bool| sources_of(None).any(is);
    let counts = behind.iter().map(|finding| independent_count(sources_of(Some(finding.part))));
    ruling.independent_sources = counts.min().unwrap_or(0);
    let cautions = [
        (ruling.independent_sources == 1, Caution::SingleSource),
        (case.claim.as_of.is_some() && any(|source| source.document.published.is_none()), Caution::Undated),
        (any(|source| source.document.snippet_only), Caution::SnippetOnly),
    ];
    ruling.cautions.extend(cautions.into_iter().filter_map(|(applies, caution)| applies.then_some(caution)));
}
