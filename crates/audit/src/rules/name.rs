//! The people, places and bodies that the sentence names must be the source's.

use sourcebound_text::{Phrases, Token, TokenKind, is_stop_word, name_runs, text_at};

use super::allegation::SAYS;
use super::rival::Mention;
use super::{Doubt, Force, Review, Rival};
use crate::Rule;
use crate::pairing::Pairing;
use crate::statement::Statement;

/// "Kenyan" is borne out by "Kenya", and "Egyptian" by "Egypt".
const SHARED_LETTERS: usize = 5;
/// Names of one place or people that share too few letters.
#[rustfmt::skip]
const ALIASES: &[Phrases] = &[
    Phrases("us|usa|america|american|americans|states"),
    Phrases("uk|britain|british|england|english|kingdom"), Phrases("france|french"),
    Phrases("china|chinese"), Phrases("spain|spanish"), Phrases("italy|italian"),
    Phrases("netherlands|dutch|holland"), Phrases("switzerland|swiss"), Phrases("greece|greek"),
    Phrases("ireland|irish"), Phrases("scotland|scottish|scots"), Phrases("wales|welsh"),
    Phrases("poland|polish"), Phrases("denmark|danish"), Phrases("finland|finnish"),
    Phrases("turkey|turkish"), Phrases("norway|norwegian"), Phrases("iran|iranian"), Phrases("iraq|iraqi"),
    Phrases("asia|asian"), Phrases("rome|roman"), Phrases("cuba|cuban"), Phrases("peru|peruvian"),
    Phrases("thailand|thai"), Phrases("sweden|swedish"), Phrases("andes|andean"), Phrases("soviet|ussr"),
    Phrases("europe|european|eu"), Phrases("covid|coronavirus"), Phrases("oscar|oscars|academy"),
];
/// Written with a capital, though a source on the subject need not spell them out.
const COMMON: Phrases =
    Phrases("earth|earth's|sun|sun's|solar system|celsius|fahrenheit|hz|wi - fi|internet|dna");
const PUBLISHES: Phrases = Phrases("report*|notes|noted|found|finds|shows|lists|article|page|fact");

pub(super) fn check(pairing: &Pairing, review: &mut Review) {
    let ours = names(&pairing.sentence, pairing);
    let theirs: Vec<Mention> = pairing.lines().flat_map(|line| names(line, pairing)).collect();
    let (mut total, mut missing) = (0, 0);
    for name in &ours {
        let is_certain = is_certain(name, pairing);
        total += if is_certain { words(name).count() } else { 0 };
        let unknown = words(name).filter(|word| !is_in_source(word, pairing)).count();
        if unknown > 0 && is_abbreviated(name, pairing) {
            continue;
        }
        missing += if is_certain { unknown } else { 0 };
        if is_certain && unknown == words(name).count() {
            let reason = format!("the source does not name {}", name.text());
            review.doubts.push(Doubt {
                rule: Rule::Name,
                force: force_of_missing(name, pairing),
                words: name.bytes(),
                reason,
            });
        }
        let agrees: Vec<Mention> = theirs.iter().filter(|other| is_same(name, other)).cloned().collect();
        let others: Vec<Mention> =
            theirs.iter().filter(|other| !ours.iter().any(|own| is_same(own, other))).cloned().collect();
        // A name that only the title or another part of the page gives is most often the page's subject.
        if unknown > 0 || !agrees.is_empty() {
            let rival = name.rival(Rule::Name, &agrees, &others);
            review.rivals.extend(rival.map(|rival| Rival { is_exclusive: has_sole_role(name), ..rival }));
        }
    }
    review.missing_names = missing as f32 / total.max(1) as f32;
}

/// Whether the sentence gives the name a role with one holder: "X wrote the book", "was born in X".
fn has_sole_role(name: &Mention) -> bool {
    const BEFORE: Phrases =
        Phrases("by|is|was|born in|died in|held in|signed in|founded in|based in|headquartered in|went to");
    const VERBS: Phrases = Phrases(
        "is the|was the|became the|won|wrote|founded|invented|discovered|directed|designed|painted|composed",
    );
    let tokens = &name.statement.tokens;
    BEFORE.before(tokens, name.tokens.start).is_some()
        || VERBS.at(tokens, name.tokens.end).is_some()
            && Phrases("of|in|from").before(tokens, name.tokens.start).is_none()
}

/// A missing name blocks the sentence, unless it may be the source's own, stand outside the passage, or be no
/// name at all.
fn force_of_missing(name: &Mention, pairing: &Pairing) -> Force {
    let Statement { tokens, stems, .. } = &pairing.sentence;
    let mut next = name.tokens.end..name.tokens.end + 3;
    let is_speaker = Phrases("according to")
        .occur_in(&tokens[name.tokens.start.saturating_sub(8)..name.tokens.start])
        || Phrases("reported by|published by|published in").before(tokens, name.tokens.start).is_some()
        || next.any(|index| SAYS.at(tokens, index).or(PUBLISHES.at(tokens, index)).is_some());
    let is_headline = stems
        .iter()
        .zip(tokens)
        .all(|(stem, token)| stem.is_none() || token.capitalised || token.kind != TokenKind::Word);
    let is_common = COMMON.at(tokens, name.tokens.start) == Some(name.tokens.len());
    let is_elsewhere = || {
        let written =
            tokens[name.tokens.clone()].iter().filter(|token| token.capitalised && token.text.len() > 1);
        let mut written = written.map(|token| {
            pairing.sentence.source[token.range.clone()].split(['\'', '’']).next().unwrap_or_default()
        });
        written.any(|word| pairing.items().any(|item| item.text.contains(word)))
    };
    if is_speaker || is_headline || is_common || is_elsewhere() || is_initialism(name, pairing) {
        Force::Explains
    } else {
        Force::Blocks
    }
}

fn words<'a>(name: &Mention<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let tokens = &name.statement.tokens[name.tokens.clone()];
    tokens.iter().filter(|token| token.capitalised && token.text.len() > 1).map(Token::bare)
}

fn is_same_word(ours: &str, theirs: &str) -> bool {
    let shared = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
    ours.trim_end_matches('s') == theirs.trim_end_matches('s') || shared >= SHARED_LETTERS
}

/// "Okafor" is "Ada Okafor", but "Ben Okafor" is not.
fn is_same(ours: &Mention, theirs: &Mention) -> bool {
    let is_within = |part: &Mention, whole: &Mention| {
        words(part).all(|word| words(whole).any(|other| is_same_word(word, other)))
    };
    is_within(ours, theirs) || is_within(theirs, ours)
}

fn is_in_source(word: &str, pairing: &Pairing) -> bool {
    let group = ALIASES.iter().find(|group| group.has(word));
    let is_alias = |token: &Token| token.capitalised && group.is_some_and(|group| group.has(token.bare()));
    let has = |tokens: &[Token]| {
        tokens.iter().any(|token| is_same_word(word, token.bare()) || is_alias(token))
            || group.is_some_and(|group| group.has("us")) && Phrases("u . s").occur_in(tokens)
    };
    pairing.lines().any(|line| has(&line.tokens))
        || pairing.passages.iter().any(|passage| has(passage.tokens()))
}

/// Whether one side has "UN" or "U.N." where the other has "United Nations".
fn is_abbreviated(name: &Mention, pairing: &Pairing) -> bool {
    let initials: String = words(name).filter_map(|word| word.chars().next()).collect();
    let is_short_form = !name.text().chars().any(char::is_lowercase);
    let letters = if is_short_form { name.text().to_lowercase().replace(['.', ' '], "") } else { initials };
    let spells = |tokens: &[Token], start: usize| {
        let capitals = tokens[start..].iter().take(2 * letters.len()).filter(|token| token.capitalised);
        let capitals = capitals.filter(|token| is_short_form || token.text.len() == 1);
        tokens[start].capitalised
            && (tokens[start].text == letters
                || capitals
                    .filter_map(|token| token.text.chars().next())
                    .take(letters.len())
                    .eq(letters.chars()))
    };
    letters.len() > 1
        && pairing
            .passages
            .iter()
            .map(|passage| passage.tokens())
            .any(|tokens| (0..tokens.len()).any(|start| spells(tokens, start)))
}

/// Runs of capitalised words. The first word of "Canberra is the capital" is among them, as a possible rival.
fn names<'a>(statement: &'a Statement, pairing: &Pairing) -> Vec<Mention<'a>> {
    let tokens = &statement.tokens;
    let is_name =
        |name: &Mention| is_certain(name, pairing) || Phrases("is the|was the").at(tokens, 1).is_some();
    let found = name_runs(statement.source, tokens).into_iter().map(|tokens| Mention { statement, tokens });
    found.filter(|name| words(name).next().is_some() && is_name(name)).collect()
}

/// A lone first word is surely a name only if it is capitalised elsewhere too.
fn is_certain(name: &Mention, pairing: &Pairing) -> bool {
    let (tokens, start) = (&name.statement.tokens, name.tokens.start);
    let is_repeated = |line: &Statement| {
        let is_same = |token: &Token| token.capitalised && token.bare() == tokens[start].bare();
        (0..line.tokens.len())
            .any(|index| !is_first_word(&line.tokens, index) && is_same(&line.tokens[index]))
    };
    name.tokens.len() > 1
        || !is_first_word(tokens, start)
        || pairing.lines().chain([&pairing.sentence]).any(is_repeated)
}

/// A clause after a label starts with a capital too: "Step one: Boil the water". "Winner: Spain" is no clause.
fn is_first_word(tokens: &[Token], index: usize) -> bool {
    index == 0 || text_at(tokens, index - 1) == ":" && tokens.len() > index + 3
}

/// Whether the name is the initials of common words on either side: "AI" for "artificial intelligence".
fn is_initialism(name: &Mention, pairing: &Pairing) -> bool {
    let letters = name.text().to_lowercase();
    let spells = |tokens: &[Token]| {
        tokens.windows(letters.len()).any(|run| {
            let is_common = |token: &Token| !token.capitalised && !is_stop_word(&token.text);
            run.iter().all(is_common)
                && run.iter().filter_map(|token| token.text.chars().next()).eq(letters.chars())
        })
    };
    !name.text().chars().any(char::is_lowercase)
        && !ALIASES.iter().any(|group| group.has(&letters))
        && pairing.lines().chain([&pairing.sentence]).any(|line| spells(&line.tokens))
}

#[cfg(test)]
mod tests {
    use crate::rules::Force;
    use crate::rules::testing::{review_of, review_titled, rival_reasons};

    #[test]
    fn a_name_that_the_source_lacks_is_named_with_its_rival() {
        let (sentence, source) = ("The treaty was signed in Lisbon.", "The treaty was signed in Vienna.");
        assert_eq!(review_of(sentence, source).doubts[0].reason, "the source does not name Lisbon");
        assert_eq!(rival_reasons(sentence, source), ["the source says Vienna, not Lisbon"]);
    }

    #[test]
    fn a_missing_name_blocks_unless_it_may_be_the_publisher() {
        let force = |sentence| review_of(sentence, "The treaty was signed on a ship.").force();
        assert_eq!(force("The treaty was signed in Lisbon."), Some(Force::Blocks));
        assert_eq!(force("The treaty was the first on Earth."), Some(Force::Explains));
        assert_eq!(force("According to Wikipedia, the treaty was signed."), Some(Force::Explains));
    }

    #[test]
    fn a_capital_alone_does_not_make_a_name() {
        let force = |sentence| review_of(sentence, "Clinics sort scans by artificial intelligence.").force();
        assert_eq!(force("Faster triage: Use software to sort the scans."), None);
        assert_eq!(force("Clinics sort scans by AI."), Some(Force::Explains));
        assert_eq!(force("Clinics sort scans for NASA."), Some(Force::Blocks));
        assert_eq!(force("Clinics that sort scans: Spain."), Some(Force::Blocks));
    }

    #[test]
    fn only_a_role_with_one_holder_can_conflict() {
        let is_exclusive = |sentence, source| review_of(sentence, source).rivals[0].is_exclusive;
        assert!(is_exclusive("The ship was built by Coastal Steel.", "The ship was built by Northern Rail."));
        assert!(!is_exclusive("The ship visited Lisbon.", "The ship visited Vienna."));
    }

    #[test]
    fn a_name_from_another_role_is_a_rival() {
        let source = "The contract went to Northern Rail, which outbid its neighbour, Coastal Steel.";
        assert_eq!(
            rival_reasons("The contract went to Coastal Steel.", source),
            ["the source says Northern Rail, not Coastal Steel"]
        );
    }

    #[test]
    fn short_forms_adjectives_and_titles_bear_a_name_out() {
        for (sentence, title, source) in [
            ("Aid came from the UN.", "", "Aid came from the United Nations."),
            ("Aid came from the United States.", "", "Aid came from the U.S. by sea."),
            ("The ship is French.", "", "The ship is from France."),
            ("The ship is American.", "", "The ship is from the U.S. Navy."),
            ("It is a Kenyan port.", "", "It is a port in Kenya."),
            ("Ferries call at Mombasa.", "Mombasa", "Ferries call at the port."),
        ] {
            let review = review_titled(sentence, title, source);
            assert!(review.doubts.is_empty() && review.missing_names == 0.0, "{sentence}");
        }
    }
}
