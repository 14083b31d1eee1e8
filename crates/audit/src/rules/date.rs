//! Every part of a date in the sentence must be in the source.

use sourcebound_text::{DateMention, Phrases, TokenKind};

use super::rival::Mention;
use super::{Doubt, Force, Review, Rival};
use crate::dates::dates;
use crate::pairing::Pairing;
use crate::statement::Statement;
use crate::{Rule, figures};

pub(super) fn check(pairing: &Pairing, review: &mut Review) {
    let theirs: Vec<(DateMention, Mention)> = pairing.lines().flat_map(mentions).collect();
    let select = |keep: &dyn Fn(&DateMention) -> bool| -> Vec<Mention> {
        theirs.iter().filter(|(date, _)| keep(date)).map(|(_, mention)| mention.clone()).collect()
    };

    for (date, mention) in mentions(&pairing.sentence) {
        let agrees = select(&|source| date.parts_given_by(source).contains(&true));
        let others = select(&|source| date.compare(source).contains(&Some(false)));
        let rival = mention.rival(Rule::Date, &agrees, &others);
        review
            .rivals
            .extend(rival.map(|rival| Rival { is_exclusive: !may_recur(&pairing.sentence), ..rival }));
        let is_same_day = |source: &DateMention| {
            date.day.is_some()
                && source.parts() == date.parts()
                && date.parts_given_by(source) == date.parts()
        };
        if let Some(same) = select(&is_same_day).first() {
            review.respellings.push((mention.bytes(), same.text().to_owned()));
            continue;
        }
        let all = || pairing.passages.iter().flat_map(|passage| passage.dates());
        // A news report gives the year once, in its dateline.
        let year_alone = DateMention { years: date.years.clone(), ..DateMention::default() };
        let has_yearless = all().any(|source| source.years.is_none() && date.parts_given_by(source)[1]);
        let is_given = |part: usize| {
            let ours = if part == 0 && has_yearless { &year_alone } else { &date };
            all().any(|source| ours.parts_given_by(source)[part])
        };
        if (0..4).any(|part| date.parts()[part] && !is_given(part)) && !is_given_as_count(pairing, &mention) {
            review.doubts.push(Doubt {
                rule: Rule::Date,
                force: Force::Blocks,
                words: mention.bytes(),
                reason: format!("the source does not give the date {}", mention.text()),
            });
        }
    }
}

/// A club that won in 2004 may have won in 2002 as well.
fn may_recur(sentence: &Statement) -> bool {
    const RECURS: Phrases =
        Phrases("won|wins|hosted|visited|toured|competed|played|qualified|flooded|erupted|served|ranked");
    RECURS.occur_in(&sentence.tokens) && !Phrases("first|last|only").occur_in(&sentence.tokens)
}

fn mentions<'a>(statement: &'a Statement<'a>) -> impl Iterator<Item = (DateMention, Mention<'a>)> {
    dates(&statement.tokens)
        .into_iter()
        .map(move |date| (date.clone(), Mention { statement, tokens: date.tokens }))
}

/// "1500" reads as a year, and the source may have "1,500".
fn is_given_as_count(pairing: &Pairing, mention: &Mention) -> bool {
    let tokens = &pairing.sentence.tokens[mention.tokens.clone()];
    matches!(tokens, [only] if only.kind == TokenKind::Numeral)
        && figures::read(tokens).first().is_some_and(|ours| {
            pairing.passages.iter().flat_map(|passage| passage.figures()).any(|source| ours.equals(source))
        })
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::Force;
    use crate::rules::testing::{force_of, review_of, rival_reasons};

    const SOURCE: &str = "The dam opened on 3 May 1971. It was closed for repairs in June 1990.";

    #[test]
    fn other_spellings_and_coarser_dates_pass() {
        for date in ["on May 3, 1971", "on 1971-05-03", "in May 1971", "in 1971", "in the 1970s"] {
            let sentence = format!("The dam opened {date}.");
            assert_eq!(force_of(Rule::Date, &sentence, SOURCE), None, "{date}");
            assert!(rival_reasons(&sentence, SOURCE).is_empty(), "{date}");
        }
    }

    #[test]
    fn a_wrong_or_added_part_is_blocked() {
        for date in ["on 13 May 1971", "in June 1971", "in 1917", "on Monday 3 May 1971"] {
            assert_eq!(force_of(Rule::Date, &format!("The dam opened {date}."), SOURCE), Some(Force::Blocks));
        }
        assert_eq!(force_of(Rule::Date, "It shut in 1994.", "It shut in the 1990s."), Some(Force::Blocks));
    }

    #[test]
    fn the_date_of_another_event_is_a_rival() {
        assert_eq!(
            rival_reasons("The dam opened in 1990.", SOURCE),
            ["the source says 3 May 1971, not 1990"]
        );
    }

    #[test]
    fn another_date_is_no_conflict_for_what_can_happen_twice() {
        let is_exclusive = |sentence, source| review_of(sentence, source).rivals[0].is_exclusive;
        assert!(!is_exclusive("The club won the cup in 2002.", "The club won the cup in 2004."));
        assert!(is_exclusive("The club first won the cup in 2002.", "The club first won the cup in 2004."));
        assert!(is_exclusive("The dam opened in 1917.", SOURCE));
    }

    #[test]
    fn the_year_may_come_from_a_dateline() {
        let source = "Published 2 March 2007. The tour ends in October.";
        assert_eq!(force_of(Rule::Date, "The tour ends in October 2007.", source), None);
    }

    #[test]
    fn a_count_that_looks_like_a_year_is_not_a_missing_date() {
        assert_eq!(force_of(Rule::Date, "The hall has 1500 seats.", "The hall has 1,500 seats."), None);
    }
}
