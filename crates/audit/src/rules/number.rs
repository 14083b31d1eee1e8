//! Every figure in the sentence must be a fair rendering of one in the source.

use sourcebound_text::{Token, text_at};

use super::rival::Mention;
use super::{Doubt, Force, Review, Rival};
use crate::dates::dates;
use crate::pairing::Pairing;
use crate::statement::Statement;
use crate::{Figure, Rule, Unit, figures};

pub(super) fn check(pairing: &Pairing, review: &mut Review) {
    let theirs: Vec<(Figure, Mention)> = pairing.lines().flat_map(mentions).collect();
    let select = |keep: &dyn Fn(&Figure) -> bool| -> Vec<Mention> {
        theirs.iter().filter(|(figure, _)| keep(figure)).map(|(_, mention)| mention.clone()).collect()
    };

    for (figure, mention) in mentions(&pairing.sentence).filter(|(figure, _)| !is_loose(figure)) {
        let agrees = select(&|source| figure.renders(source));
        let others = select(&|source| {
            figure.is_like(source) && !figure.renders(source) && !figure.is_compatible_with(source)
        });
        let is_given = pairing
            .passages
            .iter()
            .flat_map(|passage| passage.figures())
            .any(|source| figure.renders(source));
        let rival = mention.rival(Rule::Number, &agrees, &others);
        review.rivals.extend(rival.map(|rival| Rival { is_displaced: is_given, ..rival }));
        if let Some(best) = agrees.iter().max_by(|a, b| mention.affinity(a).total_cmp(&mention.affinity(b))) {
            if !agrees.iter().any(|source| source.text().eq_ignore_ascii_case(mention.text())) {
                review.respellings.push((mention.bytes(), best.text().to_owned()));
            }
            continue;
        }
        if !is_given {
            // A writer may count the items of a list.
            let is_small_count = figure.in_words && figure.value <= 10.0 && figure.unit != Unit::Percent;
            review.doubts.push(Doubt {
                rule: Rule::Number,
                force: if is_small_count { Force::Explains } else { Force::Blocks },
                words: mention.bytes(),
                reason: format!("the source does not give the figure {}", mention.text()),
            });
        }
    }
}

fn mentions<'a>(statement: &'a Statement<'a>) -> impl Iterator<Item = (Figure, Mention<'a>)> {
    quantities(&statement.tokens).into_iter().map(move |figure| {
        let tokens = figure.bound_start..figure.tokens.end;
        (figure, Mention { statement, tokens })
    })
}

/// "One of the best" and "first, boil the water" count nothing.
fn is_loose(figure: &Figure) -> bool {
    figure.in_words && figure.value == 1.0 && matches!(figure.unit, Unit::Plain | Unit::Ordinal)
}

/// The figures that are not dates, citation markers or the numbers of a list.
fn quantities(tokens: &[Token]) -> Vec<Figure> {
    let dates = dates(tokens);
    let is_quantity = |figure: &Figure| {
        let (start, end) = (figure.tokens.start, figure.tokens.end);
        let (before, after) = (text_at(tokens, start.wrapping_sub(1)), text_at(tokens, end));
        let is_label = figure.value < 20.0
            && figure.unit == Unit::Plain
            && matches!((before, after), ("", ".") | ("" | ":" | "(", ")"));
        before != "[" && after != "]" && !is_label && !dates.iter().any(|date| date.tokens.contains(&start))
    };
    figures::read(tokens).into_iter().filter(is_quantity).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::Force;
    use crate::rules::testing::{force_of, review_of, rival_reasons};

    #[test]
    fn a_changed_figure_is_blocked_and_named() {
        let (sentence, source) = ("Rents rose by 40% last year.", "Rents rose by 14% last year, to $900.");
        assert_eq!(force_of(Rule::Number, sentence, source), Some(Force::Blocks));
        assert_eq!(rival_reasons(sentence, source), ["the source says 14%, not 40%"]);
    }

    #[test]
    fn a_changed_unit_or_bound_is_a_rival() {
        assert_eq!(rival_reasons("The trail is 40 miles long.", "The trail is 40 km long.").len(), 1);
        assert_eq!(
            rival_reasons("It has more than 300 pupils.", "It has fewer than 300 pupils."),
            ["the source says fewer than 300, not more than 300"]
        );
    }

    #[test]
    fn a_figure_that_counts_something_else_is_a_rival() {
        let source = "The shelter took in 310 dogs, 145 cats and 12 rabbits.";
        assert_eq!(rival_reasons("The shelter took in 310 cats.", source), ["the source says 145, not 310"]);
        assert!(rival_reasons("The shelter took in 310 dogs.", source).is_empty());
    }

    #[test]
    fn the_model_reads_a_fair_figure_as_the_source_spells_it() {
        let sentence = "The port handled about 1.2 million crates.";
        let review = review_of(sentence, "The port handled 1,183,000 crates.");
        assert!(review.doubts.is_empty());
        assert_eq!(review.hypothesis(sentence, None), "The port handled 1,183,000 crates.");
    }

    #[test]
    fn markers_and_loose_words_are_not_figures() {
        assert_eq!(force_of(Rule::Number, "2. It is one of the old mills [7].", "It is an old mill."), None);
    }
}
