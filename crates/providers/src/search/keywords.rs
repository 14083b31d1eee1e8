use sourcebound_text::{is_stop_word, words};

/// A query's quoted phrases and content words, for an index in which every word must match. Operators go too:
/// a hyphen or colon in a claim must not exclude a word or select a field.
pub fn keywords(query: &str) -> Vec<String> {
    let mut keywords = Vec::new();
    let parts: Vec<&str> = query.split(['"', '“', '”']).collect();
    for (position, part) in parts.iter().enumerate() {
        let part = part.replace(':', " ");
        let words = words(&part).into_iter().map(|word| &part[word]);
        if position % 2 == 1 && position + 1 < parts.len() {
            let phrase = words.collect::<Vec<_>>().join(" ");
            keywords.extend((!phrase.is_empty()).then(|| format!("\"{phrase}\"")));
        } else if part.chars().any(is_written_without_spaces) {
            keywords.extend(
                part.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()).map(str::to_owned),
            );
        } else {
            keywords.extend(words.filter(|word| is_acronym(word) || !is_stop_word(word)).map(str::to_owned));
        }
    }
    keywords
}

fn is_acronym(word: &str) -> bool {
    word.len() > 1 && !word.chars().any(char::is_lowercase) && !matches!(word, "AND" | "OR" | "NOT")
}

/// Chinese and Japanese, which the index splits into words better than we can.
fn is_written_without_spaces(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_phrases_and_names_and_drops_operators() {
        let kept = |query| keywords(query).join(" ");
        assert_eq!(
            kept("Did the WHO say \"masks do not work\" in 2020?"),
            "WHO say \"masks do not work\" 2020"
        );
        assert_eq!(kept("-5 degrees OR intitle:frost* \"unclosed"), "5 degrees intitle frost unclosed");
        assert_eq!(kept("東京タワー 高さ"), "東京タワー 高さ");
    }
}
