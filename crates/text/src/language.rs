use unicode_segmentation::UnicodeSegmentation;
use whatlang::{Detector, Lang, Script};

use crate::Phrases;

/// Enough to tell any language, and it keeps the work constant.
const SAMPLE_CHARS: usize = 1000;

/// ISO 639-3, as the detector names a language, then ISO 639-1.
const CODES: &str = "afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh cym:cy dan:da \
    deu:de ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id ita:it \
    jav:jv jpn:ja kan:kn kat:ka khm:km kor:ko lat:la lav:lv lit:lt mal:ml mar:mr mkd:mk mya:my nep:ne nld:nl \
    nob:no ori:or pan:pa pes:fa pol:pl por:pt ron:ro rus:ru sin:si slk:sk slv:sl sna:sn spa:es srp:sr swe:sv \
    tam:ta tel:te tgl:tl tha:th tuk:tk tur:tr ukr:uk urd:ur uzb:uz vie:vi yid:yi zul:zu";

/// Letter statistics are unreliable on one line, so small words and word endings (after "-") decide there.
const TELLTALES: [(Lang, Phrases); 7] = [
    (
        Lang::Eng,
        Phrases(
            "the|of|and|to|is|are|was|were|has|have|had|that|with|for|from|by|than|not|it|its|his|her|their|be|\
             been|on|at|can|does|did|will|more|in|a|an|as|no|causes|cause|die|war|son|era|met|per|-ed|-ing|-ly|\
             -ght",
        ),
    ),
    (
        Lang::Deu,
        Phrases(
            "der|die|das|den|dem|des|ein|eine|einen|einer|ist|sind|war|waren|wird|werden|wurde|wurden|hat|haben|\
             und|nicht|mit|von|für|auf|im|zu|zum|zur|als|mehr|aus|bei|nach|sich|kein|keine|gibt|in|an|am|liegt|\
             -ungen|-keit|-heit|-ismus|-lich|-ische|-ischen|-achen",
        ),
    ),
    (
        Lang::Fra,
        Phrases(
            "le|la|les|un|une|des|du|de|est|sont|était|été|ont|et|dans|pour|pas|que|qui|sur|au|aux|avec|plus|\
             par|en|a|à|ne|se|ce|cette|l'|d'|n'|qu'|-ée|-ées|-eux|-aux",
        ),
    ),
    (
        Lang::Spa,
        Phrases(
            "el|la|los|las|un|una|es|son|fue|era|está|están|ha|han|y|de|del|en|que|por|para|con|más|no|al|se|su|\
             tiene|a|-ción|-ciones|-dad|-ó",
        ),
    ),
    (
        Lang::Ita,
        Phrases(
            "il|lo|la|gli|le|un|una|è|sono|ha|hanno|e|di|del|della|dei|che|per|con|più|non|nel|nella|in|a|da|l'|\
             -zione|-zioni",
        ),
    ),
    (
        Lang::Por,
        Phrases(
            "o|os|a|as|um|uma|é|são|foi|tem|e|de|do|da|dos|das|em|no|na|que|por|para|com|mais|não|-ção|-ções|\
             -dade",
        ),
    ),
    (
        Lang::Nld,
        Phrases(
            "de|het|een|is|zijn|was|werd|wordt|heeft|hebben|en|van|niet|met|voor|op|dat|dan|meer|in|-heid|-lijk",
        ),
    ),
];

/// The ISO 639-1 code of the language of `text`. In doubt, it is English.
pub fn language(text: &str) -> &'static str {
    let sample = text.char_indices().nth(SAMPLE_CHARS).map_or(text, |(end, _)| &text[..end]);
    let found = whatlang::detect(sample).and_then(|guess| {
        if guess.script() != Script::Latin {
            return Some(guess.lang());
        }
        let votes = votes(sample);
        let english = votes[0].1;
        let most = votes.iter().map(|(_, count)| *count).max()?;
        if english > 0 && english == most {
            return None;
        }
        if guess.is_reliable() && (most > 0 || has_accented_common_word(sample)) {
            return Some(guess.lang());
        }
        let leaders = votes.iter().filter(|(_, count)| *count == most && most > 0).map(|(lang, _)| *lang);
        // A single telltale may be a loan word, so English stays in the running.
        let candidates = leaders.chain((most < 2).then_some(Lang::Eng)).collect();
        Detector::with_allowlist(candidates).detect_lang(sample)
    });
    found.and_then(|lang| codes().find(|(long, _)| *long == lang.code())).map_or("en", |(_, short)| short)
}

/// The English name of the language with this ISO 639-1 code.
pub fn language_name(code: &str) -> &'static str {
    let lang = codes().find(|(_, short)| *short == code).and_then(|(long, _)| Lang::from_code(long));
    lang.map_or("an unknown language", |lang| if lang == Lang::Cmn { "Chinese" } else { lang.eng_name() })
}

fn codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    CODES.split(' ').filter_map(|pair| pair.split_once(':'))
}

fn has_accented_common_word(text: &str) -> bool {
    text.unicode_words().any(|word| word.starts_with(char::is_lowercase) && !word.is_ascii())
}

fn votes(text: &str) -> [(Lang, usize); 7] {
    let words: Vec<&str> = text.unicode_words().collect();
    let capitalised = |at: usize| words.get(at).is_some_and(|word| word.starts_with(char::is_uppercase));
    // The small words of "Los Angeles" and "Rio de Janeiro" say nothing of the sentence around them.
    let in_name = |at: usize| {
        let particle =
            matches!(words[at], "de" | "da" | "do" | "del" | "di" | "du" | "van" | "von" | "der" | "la");
        let opens_name =
            words[at].len() <= 3 && (at > 0 || capitalised(1) && !matches!(words[0], "Der" | "Das"));
        opens_name && capitalised(at) || particle && capitalised(at + 1)
    };
    let common: Vec<String> = (0..words.len())
        .filter(|&at| !in_name(at))
        .map(|at| words[at].to_lowercase().replace('’', "'"))
        .collect();
    TELLTALES.map(|(lang, telltales)| {
        let tells = |word: &&String| {
            telltales.entries().any(|telltale| match telltale.strip_prefix('-') {
                Some(ending) => word.ends_with(ending),
                None => *word == telltale || telltale.ends_with('\'') && word.starts_with(telltale),
            })
        };
        let german_opening = lang == Lang::Deu && text.trim_start().starts_with("Die ");
        (lang, common.iter().filter(tells).count() + usize::from(german_opening))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_line_is_enough() {
        let cases = [
            ("en", "Leonardo da Vinci painted Mona Lisa"),
            ("en", "Vaccines cause autism"),
            ("en", "Rio de Janeiro beats Los Angeles"),
            ("en", "Bats die young"),
            ("en", "42"),
            ("de", "Die Erde ist flach."),
            ("de", "Berlin ist die Hauptstadt von Deutschland."),
            ("de", "Impfungen verursachen Autismus."),
            ("fr", "La tour Eiffel est à Paris."),
            ("es", "Las vacunas causan autismo."),
            ("es", "Madrid es la capital de España."),
            ("ja", "東京は日本の首都です。"),
        ];
        for (code, text) in cases {
            assert_eq!(language(text), code, "{text}");
        }
        assert_eq!(language_name("de"), "German");
    }
}
