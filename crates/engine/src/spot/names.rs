//! The names in a sentence, and which of them are people.

use sourcebound_text::is_stop_word;

use super::tokens::Token;

const MALE_TITLES: &str = "mr sir lord king prince pope";
const FEMALE_TITLES: &str = "mrs ms miss dame lady queen princess";
const TITLES: &str = "dr prof professor president minister senator sen governor gov mayor chancellor secretary \
    judge justice rep gen general coach chairman chairwoman spokesman spokeswoman director ceo councillor leader \
    ambassador envoy lt col capt sgt army";
const SPEECH: &str = "said says told added wrote argued explained who";
const NOT_PEOPLE: &str = "bridge tower river street road city county state states kingdom republic union \
    university college school hospital institute museum bank company corp inc ltd group party council court \
    house senate congress department ministry office agency commission committee association organization \
    organisation service police times post news press journal park island islands airport station centre center \
    cup league club act prize award war new north south east west united san los national international world \
    democrats republicans conservatives liberals americans europeans";
const NOT_NAMES: &str = "january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday today yesterday last meanwhile although though now \
    yet still even like unlike once yes only";
const BEFORE_PLACE: &str = "the in at near across";

#[derive(Clone, Copy, PartialEq)]
pub enum Gender {
    Male,
    Female,
}

#[derive(Clone)]
pub struct Name {
    /// Without any title.
    pub text: String,
    pub last_word: String,
    /// The place of its first token in the sentence.
    pub at: usize,
    pub is_person: bool,
    pub gender: Option<Gender>,
}

pub fn names(sentence: &str, tokens: &[Token]) -> Vec<Name> {
    let in_name = |token: &Token| {
        token.is_capitalised()
            && !is_stop_word(token.text)
            && !token.is(NOT_NAMES)
            && !token.lower.starts_with("i'")
    };
    let joined = |a: &Token, b: &Token| {
        let gap = &sentence[a.range.end..b.range.start];
        let is_shortened = gap == ". " && (a.text.len() == 1 || is_title(a));
        in_name(a) && in_name(b) && (gap == " " || gap == "-" || is_shortened)
    };
    let mut names = Vec::new();
    let mut at = 0;
    for run in tokens.chunk_by(joined) {
        if in_name(&run[0]) {
            names.extend(name(sentence, run, at, tokens));
        }
        at += run.len();
    }
    names
}

fn name(sentence: &str, run: &[Token], at: usize, tokens: &[Token]) -> Option<Name> {
    let words = &run[run[..run.len() - 1].iter().rposition(is_title).map_or(0, |title| title + 1)..];
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    // In "the envoy to France Thomas Jefferson", the name starts a word later.
    let follows_place = words.len() == 3 && run.len() == 3 && before.is_some_and(|word| word.is("to of for"));
    let words = &words[usize::from(follows_place && !words.iter().any(|word| word.is(NOT_PEOPLE)))..];
    let (first, last) = (words.first()?, words.last().filter(|last| !is_title(last))?);
    let titled = words.len() < run.len() || before.is_some_and(is_title);
    let speaks = before.into_iter().chain(tokens.get(at + run.len())).any(|token| token.is(SPEECH));
    let is_thing = words
        .iter()
        .any(|word| word.is(NOT_PEOPLE) || word.text.len() > 1 && !word.text.contains(char::is_lowercase))
        || !titled && before.is_some_and(|before| before.is(BEFORE_PLACE));
    let has = |titles| run.iter().any(|token| token.is(titles));
    Some(Name {
        text: sentence[first.range.start..last.range.end].to_owned(),
        last_word: last.text.to_lowercase(),
        at,
        is_person: !is_thing && (titled || (2..=3).contains(&words.len()) || speaks && at > 0),
        gender: has(MALE_TITLES).then_some(Gender::Male).or(has(FEMALE_TITLES).then_some(Gender::Female)),
    })
}

fn is_title(token: &Token) -> bool {
    token.is(TITLES) || token.is(MALE_TITLES) || token.is(FEMALE_TITLES)
}
