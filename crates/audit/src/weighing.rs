//! Puts a case to the model, as few times as its rules allow.

use sourcebound_ports::Failure;
use sourcebound_text::terms;

use crate::cache::CachedEntailer;
use crate::case::Case;
use crate::clauses;
use crate::rules::{self, Doubt, Force, Review, Rival};
use crate::score::{self, Reading, SUPPORTED};
use crate::tokens::Token;
use crate::{Finding, Judgement, Rule, Support};

/// The score of a sentence that is its source's own. A quoting page can still fool the rules.
const VERBATIM: f32 = 0.99;
/// No higher score is given to a sentence that a rule blocks.
const BLOCKED: f32 = 0.1;
/// The source must have this share of the sentence's terms before it can be said to contradict it.
const SAME_MATTER: f32 = 0.6;
/// The score that the sentence needs with a rival's words put in, for the two to be about the same thing.
const RIVAL_FITS: f32 = 0.72;
/// A denied claim that entails the sentence this much is the same claim.
const REPEATS: f32 = 0.7;
/// A sentence that a denied claim entails even this much is not let through.
const MAY_REPEAT: f32 = 0.15;
/// By how much, in log odds, the model must prefer a rival to words that the source has too.
const RIVAL_MARGIN: f32 = 2.0;
/// The model's probability of contradiction that is enough with a rule's finding, and without one.
const CONTRADICTS_WITH_RULE: f32 = 0.5;
const CONTRADICTS_ALONE: f32 = 0.95;
/// Many things are true of more than one person or place, so another name needs more.
const CONTRADICTS_WITH_NAME: f32 = 0.9;

pub(crate) struct Weighing<'a> {
    case: Case<'a>,
    review: Review,
    premise: String,
}

impl<'a> Weighing<'a> {
    pub fn new(mut case: Case<'a>) -> Self {
        let review = rules::review(&mut case);
        let premise = case.premise.text(&case.sentence, case.evidence);
        Self { case, review, premise }
    }

    pub fn premise(&self) -> &str {
        &self.premise
    }

    pub fn hypothesis(&self) -> String {
        self.review.hypothesis(self.case.sentence.text(), None)
    }

    pub fn prior(&self) -> f32 {
        score::prior(&self.case, &self.review)
    }

    pub fn is_ruled_out(&self) -> bool {
        self.review.is_blocked() || self.premise.is_empty()
    }

    pub fn items(&self) -> Vec<usize> {
        self.case.premise.items()
    }

    /// Judges the sentence as a whole.
    pub async fn whole(&self, model: &CachedEntailer) -> Result<Judgement, Failure> {
        if self.review.force() == Some(Force::Refutes) {
            return Ok(self.failed(Support::Contradicted, 0.0));
        }
        if let Some(judgement) = self.as_echo(model).await? {
            return Ok(judgement);
        }
        if self.review.doubts.is_empty() && self.is_verbatim() {
            return Ok(self.supported(VERBATIM));
        }
        let is_same_matter = self.case.coverage() >= SAME_MATTER;
        let rival = self.best_rival();
        let is_negated = self.review.doubts.iter().any(|doubt| doubt.rule == Rule::Negation);
        if self.is_ruled_out() && rival.is_none() && !is_negated {
            return Ok(self.failed(Support::Unsupported, BLOCKED * self.case.coverage()));
        }
        let reading = Reading::new(model.entail(&self.premise, &self.hypothesis()).await?, self.prior());
        let score = reading.score * if self.is_ruled_out() { BLOCKED } else { 1.0 };
        let is_contradicted = reading.contradiction >= CONTRADICTS_WITH_RULE;
        if let Some(rival) = rival {
            let conflict = is_conflict(rival, reading);
            if (score >= SUPPORTED || conflict) && self.is_preferred(rival, reading, model).await? {
                return Ok(self.outweighed(rival, conflict, score.min(BLOCKED)));
            }
        }
        Ok(if is_negated && is_contradicted {
            let mut judgement = self.failed(Support::Contradicted, score.min(BLOCKED));
            judgement
                .findings
                .iter_mut()
                .for_each(|finding| finding.conflict = finding.rule == Rule::Negation);
            judgement
        } else if score >= SUPPORTED && !is_contradicted {
            self.supported(score)
        } else if is_same_matter
            && reading.contradiction >= CONTRADICTS_ALONE
            && rival.is_none_or(|rival| rival.is_exclusive)
        {
            self.failed(Support::Contradicted, score.min(BLOCKED))
        } else {
            self.failed(Support::Unsupported, if is_contradicted { score.min(BLOCKED) } else { score })
        })
    }

    /// Turns a judgement of not supported into partly supported, if the sentence passes without some clauses.
    pub async fn in_part(&self, mut failed: Judgement, model: &CachedEntailer) -> Result<Judgement, Failure> {
        let Some(split) = clauses::split(&self.case, &self.review) else { return Ok(failed) };
        let rest = Weighing::new(
            Case::new(&split.kept, self.case.evidence, &self.items(), self.case.library).narrowed(),
        );
        if rest.case.coverage() >= SAME_MATTER && rest.whole(model).await?.support == Support::Supported {
            (failed.support, failed.lacking) = (Support::Partial, split.lacking);
        }
        Ok(failed)
    }

    /// The judgement of a sentence that rewords a claim which the source denies.
    async fn as_echo(&self, model: &CachedEntailer) -> Result<Option<Judgement>, Failure> {
        let Some(echo) = &self.review.echo else { return Ok(None) };
        let repeats = model.entail(&echo.claim, &self.hypothesis()).await?.entailment;
        let conflict = repeats >= REPEATS;
        let support = if conflict { Support::Contradicted } else { Support::Unsupported };
        let findings = vec![Finding { conflict, ..echo.doubt().finding() }];
        Ok((repeats >= MAY_REPEAT).then(|| Judgement { findings, ..self.failed(support, 0.0) }))
    }

    /// Whether the sentence is a whole sentence of the source, outside quotation marks.
    fn is_verbatim(&self) -> bool {
        let Some(place) = self.case.place() else { return false };
        let words = |tokens: &[Token]| -> Vec<String> {
            let end = tokens.iter().rposition(|token| token.text != ".");
            tokens[..end.map_or(0, |last| last + 1)].iter().map(|token| token.text.clone()).collect()
        };
        let marks = place.before.iter().flat_map(|line| &line.tokens).filter(|token| token.text == "\"");
        marks.count() % 2 == 0 && words(&place.line.tokens) == words(&self.case.sentence.tokens)
    }

    /// Words that the source lacks come before words that it has in another place.
    fn best_rival(&self) -> Option<&Rival> {
        let rank = |rival: &Rival| (!rival.is_displaced, rival.rule != Rule::Name);
        let Case { sentence, premise, .. } = &self.case;
        let is_same_matter = |rival: &&Rival| {
            let own = terms(&sentence.text()[rival.words.clone()]);
            let rest = || sentence.terms.iter().filter(|term| !own.contains(term));
            rest().filter(|term| premise.covered.contains(*term)).count() * 2 >= rest().count()
        };
        self.review
            .rivals
            .iter()
            .filter(is_same_matter)
            .max_by(|a, b| rank(a).cmp(&rank(b)).then(a.lead.total_cmp(&b.lead)))
    }

    async fn is_preferred(
        &self,
        rival: &Rival,
        reading: Reading,
        model: &CachedEntailer,
    ) -> Result<bool, Failure> {
        let repaired = self.review.hypothesis(self.case.sentence.text(), Some(rival));
        let repaired = Reading::new(model.entail(&self.premise, &repaired).await?, self.prior());
        Ok(repaired.score >= RIVAL_FITS
            && (is_absent_figure(rival) || repaired.log_odds >= reading.log_odds + RIVAL_MARGIN))
    }

    fn supported(&self, score: f32) -> Judgement {
        Judgement::new(Support::Supported, score, self.case.premise.quotes())
    }

    fn failed(&self, support: Support, score: f32) -> Judgement {
        let mut lacking: Vec<_> = self.review.doubts.iter().map(|doubt| doubt.words.clone()).collect();
        lacking.retain(|words| *words != self.case.sentence.range);
        lacking.sort_by_key(|words| words.start);
        lacking.dedup_by(|later, earlier| later.start < earlier.end);
        let findings = self.review.doubts.iter().map(Doubt::finding).collect();
        Judgement { lacking, findings, ..Judgement::new(support, score, self.case.premise.quotes()) }
    }

    fn outweighed(&self, rival: &Rival, conflict: bool, score: f32) -> Judgement {
        let support = if conflict { Support::Contradicted } else { Support::Unsupported };
        let finding = Finding { rule: rival.rule, reason: rival.reason(self.case.sentence.text()), conflict };
        let others = self.review.doubts.iter().filter(|doubt| doubt.words != rival.words).map(Doubt::finding);
        Judgement {
            lacking: vec![rival.words.clone()],
            findings: [finding].into_iter().chain(others).collect(),
            ..Judgement::new(support, score, self.case.premise.quotes())
        }
    }
}

/// The rule knows that such a figure differs, where the model may take 40 miles for 40 km.
fn is_absent_figure(rival: &Rival) -> bool {
    rival.rule == Rule::Number && !rival.is_displaced
}

/// Whether the sentence and the source cannot both be right, if the rival's words fit.
fn is_conflict(rival: &Rival, reading: Reading) -> bool {
    match rival.rule {
        Rule::Name => rival.is_exclusive && reading.contradiction >= CONTRADICTS_WITH_NAME,
        _ if is_absent_figure(rival) => 1.0 - reading.neutral >= CONTRADICTS_WITH_RULE,
        _ => reading.contradiction >= CONTRADICTS_WITH_RULE,
    }
}
