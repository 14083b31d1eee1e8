//! Puts a pairing to the model, as few times as its rules allow.

use sourcebound_ports::Failure;
use sourcebound_text::{Token, is_negated, terms};

use crate::cache::CachedEntailer;
use crate::clauses;
use crate::pairing::Pairing;
use crate::rules::{self, Doubt, Force, Review, Rival};
use crate::score::{self, Estimate, SUPPORTED};
use crate::{Judgement, Objection, Rule, Support};

/// The score of a sentence that is its source's own. A quoting page can still fool the rules.
const VERBATIM: f32 = 0.99;
/// No higher score is given to a sentence that a rule blocks.
const BLOCKED: f32 = 0.1;
/// A part of a sentence is put to the model only if the premise has this share of its terms.
const LIKELY_PART: f32 = 0.6;
/// A source is said to contradict a sentence only if it has this share of the words not in dispute.
const SAME_MATTER: f32 = 0.75;
/// The score that the sentence needs with a rival's words put in, for the two to be about the same thing.
const RIVAL_FITS: f32 = 0.7;
/// A denied claim that entails the sentence this much is the same claim.
const REPEATS: f32 = 0.7;
/// A sentence that a denied claim entails even this much is not let through.
const MAY_REPEAT: f32 = 0.15;
/// By how much, in log odds, the model must prefer a rival to words that the source has too.
const RIVAL_MARGIN: f32 = 2.0;
/// The model's probability of contradiction at which a sentence fails, at which it is called contradicted if
/// a rule agrees, and at which it is called so on the model's word.
const DOUBTFUL: f32 = 0.5;
const CONTRADICTS: f32 = 0.85;
const SURELY_CONTRADICTS: f32 = 0.96;

pub(crate) struct Weighing<'a> {
    pairing: Pairing<'a>,
    review: Review,
    premise: String,
}

impl<'a> Weighing<'a> {
    pub fn new(mut pairing: Pairing<'a>) -> Self {
        let review = rules::review(&mut pairing);
        let premise = pairing.premise.text(&pairing.sentence, pairing.evidence);
        Self { pairing, review, premise }
    }

    pub fn premise(&self) -> &str {
        &self.premise
    }

    pub fn hypothesis(&self) -> String {
        self.review.hypothesis(self.pairing.sentence.text(), None)
    }

    pub fn prior(&self) -> f32 {
        score::prior(&self.pairing, &self.review)
    }

    pub fn is_ruled_out(&self) -> bool {
        self.review.is_blocked() || self.premise.is_empty()
    }

    pub fn items(&self) -> Vec<usize> {
        self.pairing.premise.items()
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
        let rival = self.best_rival();
        let is_turned = self.review.doubts.iter().any(|doubt| doubt.rule == Rule::Negation);
        if self.is_ruled_out() && rival.is_none() && !is_turned {
            return Ok(self.failed(Support::Unsupported, BLOCKED * self.pairing.coverage()));
        }
        let estimate = Estimate::new(model.entail(&self.premise, &self.hypothesis()).await?, self.prior());
        let is_blocked = self.is_ruled_out() || estimate.contradiction >= DOUBTFUL;
        let score = estimate.score * if is_blocked { BLOCKED } else { 1.0 };
        if let Some(rival) = rival {
            let conflict = self.is_conflict(rival, estimate);
            let needs_reason = is_absent_figure(rival) || estimate.contradiction >= DOUBTFUL;
            if (score >= SUPPORTED || needs_reason) && self.is_preferred(rival, estimate, model).await? {
                let judgement = self.outweighed(rival, conflict, estimate.score * BLOCKED);
                return Ok(Judgement { contradiction: estimate.contradiction, ..judgement });
            }
        }
        let judgement = if score >= SUPPORTED {
            self.supported(score)
        } else if is_turned && estimate.contradiction >= DOUBTFUL
            || estimate.contradiction >= CONTRADICTS && self.is_opposite(rival)
            || self.is_surely_contradicted(estimate)
        {
            let mut judgement = self.failed(Support::Contradicted, score);
            judgement
                .objections
                .iter_mut()
                .for_each(|objection| objection.conflict = objection.rule == Rule::Negation);
            judgement
        } else {
            self.failed(Support::Unsupported, score)
        };
        Ok(Judgement { contradiction: estimate.contradiction, ..judgement })
    }

    /// The model also finds contradictions in passages about something else, so the words must be much the same.
    fn is_surely_contradicted(&self, estimate: Estimate) -> bool {
        estimate.contradiction >= SURELY_CONTRADICTS && self.pairing.coverage() >= LIKELY_PART
    }

    /// Whether the two match but for a negation, a figure or a date.
    fn is_opposite(&self, rival: Option<&Rival>) -> bool {
        let Some(place) = self.pairing.place() else { return false };
        let (ours, theirs) = (is_negated(&self.pairing.sentence.tokens), is_negated(&place.line.tokens));
        let is_sole_difference = |rival: &Rival| {
            rival.rule != Rule::Name && self.is_only_doubt(rival) && self.rest_covered(rival) == 1.0
        };
        // Where both are negated, the line may negate another of its clauses.
        (ours != theirs && place.coverage >= SAME_MATTER)
            || (ours && place.coverage == 1.0)
            || rival.is_some_and(is_sole_difference)
    }

    fn is_only_doubt(&self, rival: &Rival) -> bool {
        self.review.doubts.iter().all(|doubt| doubt.words == rival.words)
    }

    /// Whether the sentence and the source cannot both be right, if the rival's words fit.
    fn is_conflict(&self, rival: &Rival, estimate: Estimate) -> bool {
        let rest = self.rest_covered(rival);
        // The model may take 40 miles for 40 km, so for a figure that the source lacks it need only see one subject.
        let opposed = if is_absent_figure(rival) { 1.0 - estimate.neutral } else { estimate.contradiction };
        let is_opposed = rest == 1.0 && opposed >= DOUBTFUL
            || rest >= SAME_MATTER && estimate.contradiction >= CONTRADICTS
            || self.is_surely_contradicted(estimate);
        rival.is_exclusive && self.is_only_doubt(rival) && is_opposed
    }

    /// The share of the sentence's terms, besides the disputed ones, that the premise has.
    fn rest_covered(&self, rival: &Rival) -> f32 {
        let Pairing { sentence, premise, .. } = &self.pairing;
        let own = terms(&sentence.text()[rival.words.clone()]);
        let rest = || sentence.terms.iter().filter(|term| !own.contains(term));
        rest().filter(|term| premise.covered.contains(*term)).count() as f32 / rest().count().max(1) as f32
    }

    /// Turns a judgement of not supported into partly supported, if the sentence passes without some clauses.
    pub async fn in_part(&self, mut failed: Judgement, model: &CachedEntailer) -> Result<Judgement, Failure> {
        let Some(split) = clauses::split(&self.pairing, &self.review) else { return Ok(failed) };
        let rest = Weighing::new(
            Pairing::new(&split.kept, self.pairing.evidence, &self.items(), self.pairing.library).narrowed(),
        );
        if rest.pairing.coverage() >= LIKELY_PART && rest.whole(model).await?.support == Support::Supported {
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
        let objections = vec![Objection { conflict, ..echo.doubt().objection() }];
        Ok((repeats >= MAY_REPEAT).then(|| Judgement { objections, ..self.failed(support, 0.0) }))
    }

    /// Whether the sentence is a whole sentence of the source, outside quotation marks.
    fn is_verbatim(&self) -> bool {
        let Some(place) = self.pairing.place() else { return false };
        let words = |tokens: &[Token]| -> Vec<String> {
            let end = tokens.iter().rposition(|token| token.text != ".");
            tokens[..end.map_or(0, |last| last + 1)].iter().map(|token| token.text.clone()).collect()
        };
        let marks = place.before.iter().flat_map(|line| &line.tokens).filter(|token| token.text == "\"");
        marks.count() % 2 == 0 && words(&place.line.tokens) == words(&self.pairing.sentence.tokens)
    }

    /// Words that the source lacks come before words that it has in another place.
    fn best_rival(&self) -> Option<&Rival> {
        let rank = |rival: &Rival| (!rival.is_displaced, rival.rule != Rule::Name);
        let likely = self.review.rivals.iter().filter(|rival| self.rest_covered(rival) >= 0.5);
        likely.max_by(|a, b| rank(a).cmp(&rank(b)).then(a.lead.total_cmp(&b.lead)))
    }

    async fn is_preferred(
        &self,
        rival: &Rival,
        estimate: Estimate,
        model: &CachedEntailer,
    ) -> Result<bool, Failure> {
        let repaired = self.review.hypothesis(self.pairing.sentence.text(), Some(rival));
        // The sentence's own prior counts the disputed words against it.
        let prior = if rival.is_displaced {
            self.prior()
        } else {
            score::prior_of_coverage(self.rest_covered(rival))
        };
        let repaired = Estimate::new(model.entail(&self.premise, &repaired).await?, prior);
        Ok(repaired.score >= RIVAL_FITS
            && (is_absent_figure(rival) || repaired.log_odds >= estimate.log_odds + RIVAL_MARGIN))
    }

    fn supported(&self, score: f32) -> Judgement {
        Judgement::new(Support::Supported, score, self.pairing.premise.quotes())
    }

    fn failed(&self, support: Support, score: f32) -> Judgement {
        let mut lacking: Vec<_> = self.review.doubts.iter().map(|doubt| doubt.words.clone()).collect();
        lacking.retain(|words| *words != self.pairing.sentence.range);
        lacking.sort_by_key(|words| words.start);
        lacking.dedup_by(|later, earlier| later.start < earlier.end);
        let objections = self.review.doubts.iter().map(Doubt::objection).collect();
        Judgement { lacking, objections, ..Judgement::new(support, score, self.pairing.premise.quotes()) }
    }

    fn outweighed(&self, rival: &Rival, conflict: bool, score: f32) -> Judgement {
        let support = if conflict { Support::Contradicted } else { Support::Unsupported };
        let objection =
            Objection { rule: rival.rule, reason: rival.reason(self.pairing.sentence.text()), conflict };
        let others =
            self.review.doubts.iter().filter(|doubt| doubt.words != rival.words).map(Doubt::objection);
        Judgement {
            lacking: vec![rival.words.clone()],
            objections: [objection].into_iter().chain(others).collect(),
            ..Judgement::new(support, score, self.pairing.premise.quotes())
        }
    }
}

fn is_absent_figure(rival: &Rival) -> bool {
    rival.rule == Rule::Number && !rival.is_displaced
}
