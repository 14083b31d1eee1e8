use std::ops::Range;

/// Where `quote` first stands in `text`, word for word. Only spacing, letter case and the forms of
/// quotation marks and dashes may differ, and the match never starts or ends inside a word or number.
pub fn find_quote(text: &str, quote: &str) -> Option<Range<usize>> {
    let needle = fold(quote.trim()).0;
    if needle.is_empty() {
        return None;
    }
    let (haystack, origins) = fold(text);
    haystack.match_indices(&needle).find_map(|(at, _)| {
        let last = origins[at + needle.len() - 1];
        let range = origins[at]..last + text[last..].chars().next()?.len_utf8();
        (is_boundary(text, range.start) && is_boundary(text, range.end)).then_some(range)
    })
}

/// The text in its plainest form, and for each of its bytes the offset of the character it came from.
fn fold(text: &str) -> (String, Vec<usize>) {
    let mut folded = String::with_capacity(text.len());
    let mut origins = Vec::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»' | '"' => folded.push('\''),
            '‐'..='―' | '−' => folded.push('-'),
            '…' => folded.push_str("..."),
            _ if !c.is_whitespace() => folded.extend(c.to_lowercase()),
            _ if !folded.ends_with(' ') => folded.push(' '),
            _ => {}
        }
        origins.resize(folded.len(), at);
    }
    (folded, origins)
}

fn is_boundary(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (Some(left), Some(right)) = (before.next(), after.next()) else { return true };
    // Thai, Chinese and Japanese put no spaces between words.
    let in_word =
        |c: char| c.is_alphanumeric() && !matches!(c, '\u{e00}'..='\u{eff}' | '\u{3000}'..='\u{9fff}');
    let joins = |outer: Option<char>, mark: char, inner: char| {
        outer.is_some_and(|outer| match mark {
            '.' | ',' => outer.is_ascii_digit() && inner.is_ascii_digit(),
            '\'' | '’' => outer == 't' && inner == 'n',
            _ => false,
        })
    };
    !(in_word(left) && in_word(right)
        || joins(before.next(), left, right)
        || joins(after.next(), right, left))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typography_may_differ() {
        let text = "Él said:  “It’s\n1990–1995.”";
        assert_eq!(find_quote(text, "él said: \"it's 1990-1995.\""), Some(0..text.len()));
    }

    #[test]
    fn part_of_a_word_or_number_is_no_quote() {
        let text = "It is unsafe, cost 1,200.5 dollars and can't fly.";
        for quote in ["safe", "cost 1", "cost 1,200", "5 dollars", "and can", "cost 1,300.5", " "] {
            assert_eq!(find_quote(text, quote), None, "{quote}");
        }
        assert_eq!(find_quote("unsafe or safe", "safe"), Some(10..14));
    }
}
