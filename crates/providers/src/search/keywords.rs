use sourcebound_text::{is_acronym, is_stop_word, quotations, words};

/// A query's quoted phrases and content words, for an index in which every word must match. Operators go too:
/// a hyphen or colon in a claim must not exclude a word or select a field.
pub fn keywords(query: &str) -> Vec<String> {
    let (mut keywords, mut done) = (Vec::new(), 0);
    for quoted in quotations(query) {
        keywords.extend(unquoted(&query[done..quoted.start]));
        done = quoted.end;
        let phrase = words_of(&query[quoted]).join(" ");
        keywords.extend((!phrase.is_empty()).then(|| format!("\"{phrase}\"")));
    }
    keywords.extend(unquoted(&query[done..]));
    keywords
}

fn unquoted(part: &str) -> Vec<String> {
    if part.chars().any(is_written_without_spaces) {
        return part
            .split(|c: char| !c.is_alphanumeric())
            .filter(|run| !run.is_empty())
            .map(String::from)
            .collect();
    }
    let is_name = |word: &str| is_acronym(word) && !matches!(word, "AND" | "OR" | "NOT");
    words_of(part).into_iter().filter(|word| is_name(word) || !is_stop_word(word)).collect()
}

fn words_of(part: &str) -> Vec<String> {
    let part = part.replace(':', " ");
    words(&part).into_iter().map(|word| part[word].to_owned()).collect()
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
