//! Keeps an article in step with its sources and its verdict, with no language model, and without losing what a
//! person wrote.

use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Event, Remark, Role, Section, Sentence, Source, Stage, Verdict};

use super::{
    Author,
    conclusion::{concluded, gives_a_verdict},
    reasoning::role_of,
};

impl Author<'_> {
    /// Audits what has no result yet, drops what only a rejected source bore out, and gives the verdict that stands.
    pub async fn revisit(&self, sources: &[Source]) -> Result<(), Failure> {
        let mut pending = self.article();
        pending.retain(|sentence| sentence.role == Role::Fact && sentence.assessment.is_none());
        if !pending.is_empty() {
            let pool = self.finder.pool(sources);
            // An edit or an import makes a fact of any sentence, so that none escapes the audit by its label.
            let audit = async |sentence: Sentence| match role_of(&sentence.text, self.case.text()) {
                Role::Reasoning if sentence.citations.is_empty() => {
                    Ok(Sentence { role: Role::Reasoning, ..sentence })
                }
                _ => self.auditor.audit(sentence, Some(&pool)).await,
            };
            self.journal.stage(Stage::Audit, self.auditor.in_turn(pending, audit)).await?;
        }
        let mut article = self.article();
        let dropped = article.extract_if(.., |sentence| rests_on_a_rejected_source(sentence)).count();
        if dropped > 0 {
            self.journal
                .note(Agent::Auditor, format!("Sentences dropped with a rejected source: {dropped}."));
        }
        self.replace_article(article);
        self.conclude();
        Ok(())
    }

    /// Where the verdict is no longer `before`, the argument for it goes, and the facts stay as plain evidence.
    pub fn follow_verdict(&self, before: Verdict) {
        if self.journal.read(|report| report.ruling.as_ref().is_none_or(|ruling| ruling.verdict == before)) {
            return;
        }
        let mut article = self.article();
        let argues = |sentence: &Sentence| sentence.role == Role::Reasoning || gives_a_verdict(sentence);
        article.retain(|sentence| sentence.edited_by_person || !argues(sentence));
        for fact in
            article.iter_mut().filter(|sentence| sentence.role == Role::Fact && !sentence.edited_by_person)
        {
            fact.section = Section::Evidence;
        }
        article.sort_by_key(|sentence| sentence.section);
        self.replace_article(article);
    }

    pub(super) fn conclude(&self) {
        self.replace_article(self.journal.read(|report| concluded(report, self.case.is_english())));
    }

    pub(super) fn replace_article(&self, article: Vec<Sentence>) {
        if self.journal.read(|report| report.article != article) {
            self.journal.emit(Event::Drafted(article));
        }
    }
}

/// Words that a person wrote stay, marked, whatever they rested on.
fn rests_on_a_rejected_source(sentence: &Sentence) -> bool {
    sentence.remarks.contains(&Remark::SourceRejected)
        && sentence.replaces.is_none()
        && (sentence.state().is_failure() || sentence.citations.is_empty())
}

/// A new draft with the person's sentences from the article before it. Each takes the place of the words that it
/// replaced or, where the draft lacks those, goes at the end of its section. They are audited again, since the
/// sources may have changed.
pub fn with_edits(mut draft: Vec<Sentence>, before: Vec<Sentence>) -> Vec<Sentence> {
    for mut edited in before.into_iter().filter(|sentence| sentence.edited_by_person) {
        edited.assessment = None;
        let was_worded_by_us =
            |drafted: &Sentence| drafted.role == Role::Restatement && edited.section == Section::Claim;
        let is_replaced = |drafted: &Sentence| {
            !drafted.edited_by_person
                && (was_worded_by_us(drafted)
                    || [Some(&edited.text), edited.replaces.as_ref()].contains(&Some(&drafted.text)))
        };
        match draft.iter().position(is_replaced) {
            Some(at) => {
                draft[at] = Sentence {
                    section: draft[at].section,
                    starts_paragraph: draft[at].starts_paragraph,
                    ..edited
                }
            }
            None => draft.insert(draft.partition_point(|drafted| drafted.section <= edited.section), edited),
        }
    }
    draft
}
