use std::collections::BTreeSet;

use jiff::Timestamp;
use sourcebound_ports::{Failure, Hit, Usage};

use crate::{
    Citation, Claim, Correction, Decision, Framing, Method, Passage, PassageId, Ruling, SearchRecord,
    Sentence, SentenceState, Source, SourceId, Stage, Step, Task, Verdict,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// A stored log in this state was cut off by a reload or a crash, and can be resumed.
    #[default]
    Running,
    Finished,
    Failed(Failure),
    Cancelled,
}

/// Everything known about one check at one moment. Cloning it copies no source text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub task: Option<Task>,
    pub method: Method,
    pub started: Option<Timestamp>,
    pub status: Status,
    /// The pipeline has run to its end, even if a correction since has not.
    pub is_complete: bool,
    /// It came from a file and has yet to be audited again.
    pub awaits_reaudit: bool,
    /// The stage under way.
    pub stage: Option<Stage>,
    pub stage_millis: Vec<(Stage, u64)>,
    pub framing: Option<Framing>,
    pub trail: Vec<Step>,
    pub earlier_checks: Vec<Hit>,
    pub sources: Vec<Source>,
    pub rejected: BTreeSet<SourceId>,
    pub passages: Vec<Passage>,
    pub evidence: Vec<PassageId>,
    /// The machine's ruling, or the verdict given to write from. See `overruling` too.
    pub ruling: Option<Ruling>,
    /// The draft while it streams in. None of it is audited.
    pub drafting: String,
    pub article: Vec<Sentence>,
    pub usage: Usage,
    /// The person's corrections that stand, oldest first.
    pub decisions: Vec<Decision>,
    /// How many of the latest decisions can be undone.
    pub undoable: usize,
    /// Its passages came from a file, not from the sites named.
    pub imported: Option<Timestamp>,
}

impl Report {
    pub fn claim(&self) -> Option<&Claim> {
        self.task.as_ref()?.claim()
    }

    pub fn source(&self, id: SourceId) -> Option<&Source> {
        self.sources.get(id.0)
    }

    pub fn passage(&self, id: PassageId) -> Option<(&Passage, &Source)> {
        let passage = self.passages.get(id.0)?;
        Some((passage, self.source(passage.source)?))
    }

    /// A citation's source, and the source's own words.
    pub fn quote(&self, citation: &Citation) -> Option<(&Source, &str)> {
        let (_, source) = self.passage(citation.passage)?;
        Some((source, source.text_at(&citation.quote)))
    }

    /// Each source that the article or a finding cites, in order of first citation. A source's number for the
    /// reader is its place here, counted from 1.
    pub fn cited_sources(&self) -> Vec<&Source> {
        let findings =
            self.ruling.iter().flat_map(|ruling| &ruling.findings).map(|finding| &finding.statement);
        let mut seen = BTreeSet::new();
        (self.article.iter().chain(findings))
            .flat_map(|sentence| &sentence.citations)
            .filter_map(|citation| Some(self.passage(citation.passage)?.1))
            .filter(|source| seen.insert(source.id))
            .collect()
    }

    pub fn searches(&self) -> impl Iterator<Item = &SearchRecord> {
        self.trail.iter().filter_map(|step| match step {
            Step::Searched(search) => Some(search),
            _ => None,
        })
    }

    /// The person's own verdict, rating name and note, which stand above `ruling`.
    pub fn overruling(&self) -> Option<(Verdict, &str, &str)> {
        self.decisions.iter().rev().find_map(|decision| match &decision.correction {
            Correction::Overrule { verdict, rating, note } => {
                Some((*verdict, rating.as_str(), note.as_str()))
            }
            _ => None,
        })
    }

    /// The verdict that stands, and the words for it.
    pub fn verdict(&self) -> Option<(Verdict, &str)> {
        (self.overruling().map(|(verdict, rating, _)| (verdict, rating)))
            .or_else(|| self.ruling.as_ref().map(|ruling| (ruling.verdict, ruling.headline())))
    }

    /// The words for a state in this report. A background link that does not match is no fault of the page's.
    pub fn label_for(&self, state: SentenceState) -> &'static str {
        match (&self.task, state) {
            (Some(Task::AuditText { background_links: true, .. }), SentenceState::NotSupported) => {
                "no matching passage found"
            }
            _ => state.label(),
        }
    }
}
