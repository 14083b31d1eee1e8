//! How each event changes a report. An event that names something unknown is ignored, since a log may come
//! from a file.

use crate::{Correction, Decision, Event, Report, Role, Source, Status};

impl Report {
    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Started { task, method, at } => {
                *self = Self {
                    task: Some(task.as_ref().clone()),
                    method: method.clone(),
                    started: Some(*at),
                    ..Self::default()
                };
            }
            Event::Resumed { method } => {
                self.method = method.clone();
                self.status = Status::Running;
                (self.is_complete, self.awaits_reaudit) = (false, false);
                self.ruling = None;
                self.trail.clear();
                self.earlier_checks.clear();
                self.stage_millis.clear();
                if !self.has_edited_article() {
                    self.article.clear();
                }
            }
            Event::StageStarted(stage) => {
                self.status = Status::Running;
                self.stage = Some(*stage);
            }
            Event::StageFinished { stage, millis } => self.stage_millis.push((*stage, *millis)),
            Event::Framed(framing) => self.framing = Some(framing.clone()),
            Event::Stepped(step) => self.trail.push(step.clone()),
            Event::EarlierCheckFound(hit) => self.earlier_checks.push(hit.clone()),
            Event::SourceAdded(source) if source.id.0 == self.sources.len() => {
                self.sources.push(source.clone())
            }
            Event::PassageAdded(passage) if passage.id.0 == self.passages.len() => {
                self.passages.push(passage.clone());
            }
            Event::EvidenceListed(passages) => self.evidence.clone_from(passages),
            Event::Ruled(ruling) => self.ruling = Some(ruling.clone()),
            Event::Drafting(text) => self.drafting.clone_from(text),
            Event::Drafted(sentences) => {
                self.drafting.clear();
                self.article.clone_from(sentences);
                self.article.iter_mut().enumerate().for_each(|(index, sentence)| sentence.id.0 = index);
            }
            Event::Audited(sentence) => {
                if let Some(slot) = self.article.get_mut(sentence.id.0) {
                    slot.clone_from(sentence);
                }
            }
            Event::Spent(usage) => self.usage += *usage,
            Event::Corrected { correction, at } => {
                let summary = self.summary_of(correction);
                self.decisions.push(Decision { at: *at, correction: correction.clone(), summary });
                self.undoable += 1;
                self.status = Status::Running;
                self.correct(correction);
            }
            Event::Imported { at } => {
                self.imported = Some(*at);
                self.undoable = 0;
                self.awaits_reaudit = true;
                self.forget_audit();
                self.stop(Status::Running);
            }
            Event::Failed(failure) => self.stop(Status::Failed(failure.clone())),
            Event::Cancelled => self.stop(Status::Cancelled),
            Event::Finished => {
                (self.is_complete, self.awaits_reaudit) = (true, false);
                self.stop(Status::Finished);
            }
            Event::SourceAdded(_) | Event::PassageAdded(_) | Event::Remembered { .. } | Event::Undone => {}
        }
    }

    /// A person has worked on the article, so the machine must not write over it.
    pub fn has_edited_article(&self) -> bool {
        self.article.iter().any(|sentence| sentence.edited_by_person)
    }

    fn stop(&mut self, status: Status) {
        self.status = status;
        self.stage = None;
        self.drafting.clear();
    }

    /// What a correction changes at once. The audit that follows comes as events of its own.
    fn correct(&mut self, correction: &Correction) {
        match correction {
            Correction::EditSentence { sentence, text } => {
                if let Some(sentence) = self.article.get_mut(sentence.0) {
                    sentence.text = text.trim().to_owned();
                    sentence.role = if sentence.role == Role::Heading { Role::Heading } else { Role::Fact };
                    sentence.edited_by_person = true;
                    sentence.remarks.clear();
                    sentence.forget_audit();
                }
            }
            Correction::AttachPassage { sentence, passage } => {
                if let (Some(sentence), Some(passage)) =
                    (self.article.get_mut(sentence.0), self.passages.get(passage.0))
                {
                    sentence.citations.retain(|citation| citation.passage != passage.id);
                    sentence.citations.push(passage.into());
                    sentence.role = Role::Fact;
                    sentence.edited_by_person = true;
                    sentence.forget_audit();
                }
            }
            Correction::RejectSource(source) => {
                self.rejected.insert(*source);
                let passages = &self.passages;
                self.evidence
                    .retain(|id| passages.get(id.0).is_some_and(|passage| passage.source != *source));
            }
            Correction::AddSource(document) => {
                let sources = &self.sources;
                self.rejected
                    .retain(|id| sources.get(id.0).is_none_or(|source| source.document != *document));
            }
            Correction::SearchFurther { .. } | Correction::Overrule { .. } => {}
        }
    }

    fn summary_of(&self, correction: &Correction) -> String {
        let name = |source: Option<&Source>| source.map(Source::name).unwrap_or_default();
        match correction {
            Correction::EditSentence { sentence, text } => {
                let before = self.article.get(sentence.0).map_or("", |sentence| &sentence.text);
                format!("Changed “{before}” to “{}”", text.trim())
            }
            Correction::AttachPassage { sentence, passage } => {
                let source = name(self.passage(*passage).map(|(_, source)| source));
                format!("Attached a passage from “{source}” to sentence {}.", sentence.0.saturating_add(1))
            }
            Correction::AddSource(document) => format!("Added the source “{}”.", document.title),
            Correction::RejectSource(source) => {
                format!("Rejected the source “{}”.", name(self.source(*source)))
            }
            Correction::SearchFurther { query } => format!("Searched further for “{query}”."),
            Correction::Overrule { rating, note, .. } => {
                format!("Set the verdict to “{rating}”. {note}").trim_end().to_owned()
            }
        }
    }

    fn forget_audit(&mut self) {
        let has_own_headings = self.claim().is_none();
        for sentence in &mut self.article {
            // A file could pass off any statement as reasoning.
            if sentence.role == Role::Reasoning || !has_own_headings {
                sentence.role = Role::Fact;
            }
            sentence.forget_audit();
        }
        if let Some(ruling) = &mut self.ruling {
            ruling.audited = false;
            ruling.findings.iter_mut().for_each(|finding| finding.statement.forget_audit());
        }
    }
}
