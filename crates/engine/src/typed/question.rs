//! Turns a yes/no question into its statement, by moving its first word to the end of the subject. Every other
//! word keeps its place, and a question that cannot be turned with confidence stays a question.

use std::ops::Range;

use sourcebound_text::{AUXILIARIES, Phrases, Word, is_quotation_mark, read_words, sentences};

use super::{
    dictionary::{has, with_ending},
    verbs,
};

const BE: Phrases = Phrases("is|are|was|were");
const HAVE: Phrases = Phrases("has|have|had");
const DO: Phrases = Phrases("do|does|did");
/// "Should" asks for an opinion.
const MODALS: Phrases = Phrases("can|could|will|would");
const ASKING: Phrases = Phrases("who|what|when|where|why|how|which|whose|whom|who's|what's|where's|when's");
const LEAD_INS: Phrases = Phrases("is it true that|is it true|isn't it true that|is it really true that");
const TAGS: Phrases = Phrases("right|true|correct|true or false|yes or no|is that true|is that right");
const PRONOUNS: Phrases = Phrases("there|it|he|she|they|you|we|i");
const ARTICLES: Phrases = Phrases("a|an|the");
const DETERMINERS: Phrases =
    Phrases("a|an|the|this|that|these|those|his|her|its|their|my|your|our|all|some|any|every|most");
const BINDING: Phrases = Phrases("of|and");
const PREPOSITIONS: Phrases = Phrases(
    "in|on|at|from|to|for|by|with|as|near|during|before|after|between|against|about|over|under|around|since|than",
);
/// These can only come after the subject.
const OPENS_PREDICATE: Phrases = Phrases(
    "not|never|ever|also|still|once|always|really|actually|originally|mostly|mainly|usually|currently|only|very|\
     more|less|fewer|one of|part of|home to|worth|nearly|almost|roughly|approximately|able",
);
/// They ask, and add nothing to the statement.
const OF_ASKING: Phrases = Phrases("ever|really|actually");

/// People leave out the question mark, as they do in a search box.
pub fn is_question(text: &str) -> bool {
    let words = read_words(text);
    let [first, second, rest @ ..] = &words[..] else { return ends_as_question(text) };
    if sentences(text).len() != 1 {
        return false;
    }
    let asks = if first.is(ASKING) {
        // "Who Framed Roger Rabbit won three Oscars", "How much it cost is a secret".
        let measures = first.lower == "how" && !rest.iter().skip(2).any(|word| word.is(BE));
        !second.is_capitalised() && (second.is_verb() || measures || first.is(Phrases("which|what|what's")))
            || second.is(Phrases("many"))
    } else {
        first.text != "IS" && opens_with_auxiliary(&words)
    };
    ends_as_question(text) || asks && !text.trim_end().ends_with('.')
}

/// A claim may end with a question that it quotes.
fn ends_as_question(text: &str) -> bool {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || c == '!');
    text.ends_with(['?', '？']) && sentences(text).len() == 1
}

/// "Will Smith lives next door" and "Do the Right Thing won" have a verb of their own.
fn opens_with_auxiliary(words: &[Word]) -> bool {
    let Some(first) = words.first().map(auxiliary) else { return false };
    if !(MODALS.has(first) || first == "do") {
        return BE.has(first) || HAVE.has(first) || DO.has(first);
    }
    let is_inflected = |word: &&Word| {
        !word.is_capitalised() && word.lower.strip_suffix('s').is_some_and(verbs::is_usual) && first == "will"
    };
    let verb = words
        .iter()
        .skip(2)
        .find(|word| verbs::is_usual(&word.lower) || word.is_verb() || is_inflected(word));
    verb.map_or(first != "will", |verb| verbs::is_usual(&verb.lower))
}

/// "Didn't it open?" expects that it did.
fn auxiliary<'a>(word: &'a Word) -> &'a str {
    match word.lower.as_str() {
        "can't" => "can",
        "won't" => "will",
        other => other.strip_suffix("n't").unwrap_or(other),
    }
}

/// `names` are runs of the question's words that are one name. The statement has no closing mark.
pub fn statement_of(question: &str, names: &[Range<usize>]) -> Option<String> {
    let text = question.trim_end_matches(|c: char| c.is_whitespace() || "?？!".contains(c));
    let words = read_words(text);
    if let Some(length) = LEAD_INS.at(&words, 0) {
        return Some(text[start_of(text, words.get(length)?)..].to_owned());
    }
    let is_named = |at: usize| names.iter().any(|name| name.len() > 1 && name.contains(&at));
    if !opens_with_auxiliary(&words) {
        // "The tower is in Paris, right?"
        let is_statement = !words.iter().take(2).any(|word| word.is(ASKING) || word.is(Phrases("should")))
            && !words.first()?.is(AUXILIARIES) | words[0].is(MODALS)
            && words.iter().any(Word::is_verb);
        let untagged = text.rsplit_once(',').filter(|(_, tag)| TAGS.has(&tag.trim().to_lowercase()));
        return is_statement.then(|| untagged.map_or(text, |(said, _)| said).to_owned());
    }
    if (1..words.len()).any(|at| words[at].lower == "or" && !is_named(at)) {
        return None;
    }
    let parse = Parse { text, words: &words, names };
    let first = auxiliary(&words[0]);
    let split = match first {
        _ if words.get(1)?.is(PRONOUNS) && !is_named(1) => Some(2).filter(|&at| at < words.len()),
        _ if BE.has(first) => parse.after_subject_of_be(),
        _ if HAVE.has(first) => {
            parse.splits().find(|&at| parse.opens_predicate(at) && !words[at].is(ARTICLES))
        }
        _ => parse.plain_verb().map(|verb| parse.with_adverbs(verb)),
    }?;
    if (2..split).any(|at| words[at].is(Phrases("who|which|that|where")) && !is_named(at)) {
        return None;
    }
    let subject = text[start_of(text, &words[1])..start_of(text, &words[split])].trim_end();
    let rest = (split..words.len()).find(|&at| !words[at].is(OF_ASKING))?;
    Some(format!("{subject} {}", parse.predicate(first, rest)))
}

/// With any sign or quotation mark that stands before it.
fn start_of(text: &str, word: &Word) -> usize {
    text[..word.range.start].trim_end_matches(|c: char| !c.is_whitespace()).len()
}

struct Parse<'a> {
    text: &'a str,
    words: &'a [Word<'a>],
    names: &'a [Range<usize>],
}

impl Parse<'_> {
    fn continues_name(&self, at: usize) -> bool {
        self.names.iter().any(|name| name.start < at && at < name.end)
    }

    fn can_split(&self, at: usize) -> bool {
        let (last, next) = (&self.words[at - 1], &self.words[at]);
        let before = &self.text[..start_of(self.text, next)];
        at > 1
            && before.len() > last.range.end
            && before.matches(is_quotation_mark).count().is_multiple_of(2)
            && !self.continues_name(at)
            && ![DETERMINERS, BINDING, PREPOSITIONS].into_iter().any(|list| last.is(list))
            && !last.lower.ends_with("'s")
            && !next.is(BINDING)
    }

    /// The words before which the subject could end.
    fn splits(&self) -> impl DoubleEndedIterator<Item = usize> {
        (2..self.words.len()).filter(|&at| self.can_split(at))
    }

    fn opens_predicate(&self, at: usize) -> bool {
        let word = &self.words[at];
        let is_comparison = self.words.get(at + 1).is_some_and(|next| next.lower == "than");
        word.is(ARTICLES)
            || !word.is_capitalised()
                && (OPENS_PREDICATE.at(self.words, at).is_some()
                    || verbs::is_participle(&word.lower)
                    || is_comparison)
    }

    fn after_subject_of_be(&self) -> Option<usize> {
        let words = self.words;
        let is_preposition = |&at: &usize| words[at].is(PREPOSITIONS) && !self.continues_name(at);
        let end = (2..words.len()).find(is_preposition).unwrap_or(words.len());
        let near = || self.splits().filter(move |&at| at < end);
        let is_described = words[1].is(DETERMINERS) && !words[end - 1].is_capitalised();
        let follows_name = |&at: &usize| words[at - 1].is_capitalised() && !words[at].is_capitalised();
        let follows_plural = |&at: &usize| {
            auxiliary(&words[0]).ends_with('e')
                && words[at - 1].lower.ends_with('s')
                && !words[at].is_capitalised()
        };
        let last = near().next_back();
        (near().find(|&at| self.opens_predicate(at)))
            .or_else(|| near().find(|&at| words[at].is_figure()))
            .or_else(|| near().find(follows_plural))
            .or_else(|| near().find(follows_name).filter(|_| !words[1].is(DETERMINERS)))
            .or_else(|| last.filter(|&at| end == words.len() || is_adjective(&words[at])))
            // "Is the tower in Paris taller than this?"
            .or_else(|| self.splits().find(|&at| is_described && self.opens_predicate(at)))
            .or_else(|| self.splits().find(|&at| at == end))
    }

    /// Many nouns can be verbs, so a word that is usually one comes first.
    fn plain_verb(&self) -> Option<usize> {
        let is = |test: fn(&str) -> bool, at: usize| {
            self.words.get(at).is_some_and(|word| !word.is_capitalised() && test(&word.lower))
        };
        let Some(usual) = self.splits().find(|&at| is(verbs::is_usual, at)) else {
            let possible =
                |&at: &usize| is(verbs::is_possible, at) && OPENS_PREDICATE.at(self.words, at).is_none();
            return self.splits().find(possible);
        };
        // "Did the TV show win?", "Did Obama promise to close it?"
        let is_noun = self.words[1].is(DETERMINERS) && is(verbs::is_usual, usual + 1);
        let follows_name = |&at: &usize| {
            at < usual && self.words[at - 1].is_capitalised() && is(verbs::is_possible, at) && at + 1 < usual
        };
        let earlier = self.splits().find(follows_name).filter(|_| !self.words[1].is(DETERMINERS));
        earlier.or(Some(usual + usize::from(is_noun)))
    }

    fn with_adverbs(&self, verb: usize) -> usize {
        let is_adverb =
            |&at: &usize| OPENS_PREDICATE.has(&self.words[at].lower) || self.words[at].lower == "first";
        (2..verb).rev().take_while(is_adverb).last().unwrap_or(verb)
    }

    /// The words from `start` on, with the question's `first` word before them or taken into their verb.
    fn predicate(&self, first: &str, start: usize) -> String {
        let from = start_of(self.text, &self.words[start]);
        let is_adverb =
            |word: &&Word| word.is(OPENS_PREDICATE) && word.lower != "not" || word.lower == "first";
        let inflected = self.words[start..].iter().find(|word| !is_adverb(word)).and_then(|verb| {
            let form = match first {
                _ if !verbs::is_possible(&verb.lower) => None,
                "did" => verbs::past(&verb.lower),
                "does" => verbs::third_person(&verb.lower),
                "do" => Some(verb.lower.clone()),
                _ => None,
            }?;
            Some(format!("{}{form}{}", &self.text[from..verb.range.start], &self.text[verb.range.end..]))
        });
        inflected.unwrap_or_else(|| format!("{first} {}", &self.text[from..]))
    }
}

fn is_adjective(word: &Word) -> bool {
    let word = word.lower.as_str();
    ["ly", "ness", "ally"].iter().any(|ending| with_ending(word, ending).is_some())
        || has(word) && ["ble", "ive", "ous"].iter().any(|ending| word.ends_with(ending))
}
