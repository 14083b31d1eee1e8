//! What a question's verb becomes in its statement.

use sourcebound_text::{Phrases, is_stop_word};

use super::dictionary::{self, with_ending};

/// Each verb with its past, and its participle if that differs.
const IRREGULAR: Phrases = Phrases(
    "beat beat beaten|become became become|begin began begun|bite bit bitten|blow blew blown|break broke broken|\
     bring brought|build built|buy bought|catch caught|choose chose chosen|come came come|cost cost|cut cut|\
     dig dug|do did done|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten|fall fell fallen|\
     feed fed|feel felt|fight fought|find found|flee fled|fly flew flown|forbid forbade forbidden|\
     freeze froze frozen|get got gotten|give gave given|go went gone|grow grew grown|have had|hear heard|\
     hide hid hidden|hit hit|hold held|keep kept|know knew known|lay laid|lead led|leave left|lose lost|\
     make made|mean meant|meet met|overthrow overthrew overthrown|pay paid|put put|quit quit|read read|\
     ride rode ridden|rise rose risen|run ran run|say said|see saw seen|sell sold|send sent|set set|\
     shoot shot|show showed shown|shut shut|sing sang sung|sink sank sunk|sit sat|sleep slept|\
     speak spoke spoken|spend spent|split split|spread spread|stand stood|steal stole stolen|strike struck|\
     swim swam swum|take took taken|teach taught|tell told|think thought|throw threw thrown|\
     undergo underwent undergone|wear wore worn|win won|withdraw withdrew withdrawn|write wrote written",
);
/// Regular verbs that are seldom nouns, or that claims often turn on.
const USUAL: Phrases = Phrases(
    "appear|attend|belong|border|carry|cause|close|compose|contain|create|cure|defeat|design|destroy|develop|\
     die|direct|discover|earn|employ|end|exist|fail|flow|form|found|happen|help|host|include|increase|invade|\
     invent|join|kill|land|last|launch|lie|live|marry|move|need|open|orbit|originate|own|paint|play|prevent|\
     produce|publish|reach|receive|record|reduce|release|resign|retire|rule|serve|sign|star|start|stop|study|\
     survive|use|visit|vote|weigh|work",
);

fn irregular(verb: &str) -> Option<Vec<&'static str>> {
    IRREGULAR.entries().map(|forms| forms.split(' ').collect::<Vec<_>>()).find(|forms| forms[0] == verb)
}

pub fn is_usual(word: &str) -> bool {
    USUAL.has(word) || word == "be" || irregular(word).is_some()
}

/// Whether a word in lower case can be a verb in its plain form.
pub fn is_possible(word: &str) -> bool {
    let is_inflected = || past(word).is_some() && with_ending(word, "ing").is_some();
    is_usual(word) || dictionary::has(word) && !is_stop_word(word) && is_inflected()
}

pub fn is_participle(word: &str) -> bool {
    let is_regular = word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed");
    is_regular
        || Phrases("been|born").has(word)
        || IRREGULAR.entries().any(|forms| forms.rsplit(' ').next() == Some(word))
}

pub fn past(verb: &str) -> Option<String> {
    irregular(verb).map(|forms| forms[1].to_owned()).or_else(|| with_ending(verb, "ed"))
}

pub fn third_person(verb: &str) -> Option<String> {
    let takes_es = ["s", "sh", "ch", "x", "z", "o"].iter().any(|end| verb.ends_with(end));
    match verb {
        "have" => Some("has".into()),
        _ if takes_es => with_ending(verb, "es"),
        _ => with_ending(verb, "s").or_else(|| with_ending(verb, "es")),
    }
}
