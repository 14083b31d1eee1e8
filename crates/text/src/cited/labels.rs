//! The small pieces of a citation: labels, brackets and addresses.

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// A wider range, such as `[1-500]`, is a range of values.
const MAX_RANGE: u32 = 30;
/// No link is longer. Looking no further keeps reading linear.
const LOOK_BYTES: usize = 2048;

/// The labels in `1, 2`, `1-3`, `P3; P4`, `^1` or `Source 2`. `None` for anything else, such as `sic`.
pub(super) fn labels(inside: &str) -> Option<Vec<String>> {
    if let Some(note) = inside.strip_prefix('^').map(|note| note.trim_end_matches('^')) {
        return (!note.is_empty() && !note.contains(' ')).then(|| vec![note.to_owned()]);
    }
    let mut found = Vec::new();
    for part in inside.split([',', ';', '&']).flat_map(|part| part.split(" and ")) {
        let Some((from, to)) = part.split_once(['-', '–', '—']) else {
            let is_page = part.trim_start().starts_with("p.") || part.trim_start().starts_with("pp.");
            if !is_page && !part.trim().is_empty() {
                let (prefix, number) = label(part)?;
                found.push(format!("{prefix}{number}"));
            }
            continue;
        };
        if !from.trim_start().starts_with("pp.") {
            let ((prefix, from), (_, to)) = (label(from)?, label(to)?);
            to.checked_sub(from).filter(|span| *span <= MAX_RANGE)?;
            found.extend((from..=to).map(|number| format!("{prefix}{number}")));
        }
    }
    (!found.is_empty()).then_some(found)
}

fn label(text: &str) -> Option<(String, u32)> {
    let text = text.trim();
    let (prefix, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let prefix = match prefix.trim_end_matches([' ', ':', '.', '#']).to_uppercase().as_str() {
        "SOURCE" | "SOURCES" | "REF" | "DOC" | "WEB" | "CITATION" | "CITE" => String::new(),
        "PASSAGE" | "PASSAGES" => "P".to_owned(),
        letter if letter.len() <= 1 && letter.chars().all(char::is_alphabetic) => letter.to_owned(),
        _ => return None,
    };
    // Four digits are a year.
    let fits = digits.len() <= 3 || !prefix.is_empty();
    digits.parse().ok().filter(|_| fits).map(|number| (prefix, number))
}

pub(super) fn is_superscript(c: char) -> bool {
    !c.is_ascii() && SUPERSCRIPTS.contains(c)
}

/// The labels in a leading `¹˒²` or `¹⁻³`, and what follows them.
pub(super) fn superscript_labels(text: &str) -> Option<(Vec<String>, &str)> {
    let run = text.char_indices().take(24).take_while(|(_, c)| is_superscript(*c) || ",˒⁻".contains(*c));
    let end = run.filter(|(_, c)| is_superscript(*c)).last().map(|(at, c)| at + c.len_utf8())?;
    let plain = |c| match SUPERSCRIPTS.chars().zip('0'..='9').find(|(raised, _)| *raised == c) {
        Some((_, digit)) => digit,
        None if c == '⁻' => '-',
        None => ',',
    };
    Some((labels(&text[..end].chars().map(plain).collect::<String>())?, &text[end..]))
}

/// What stands between a leading `open` and its matching `close`, and what follows.
pub(super) fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(open)?;
    let mut depth = 0_usize;
    for (at, c) in inside.char_indices().take_while(|(at, _)| *at < LOOK_BYTES) {
        if c == close && depth == 0 {
            return Some((&inside[..at], &inside[at + c.len_utf8()..]));
        }
        depth = depth + usize::from(c == open) - usize::from(c == close);
    }
    None
}

/// A leading web address, without the punctuation of the sentence around it, and what follows.
pub(super) fn address(text: &str) -> Option<(&str, &str)> {
    let scheme = ["https://", "http://"].into_iter().find_map(|scheme| strip_word(text, scheme))?;
    scheme.starts_with(char::is_alphanumeric).then_some(())?;
    let mut depth = 0;
    let end = text.find(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0 || c.is_whitespace() || "<>\"”[]".contains(c)
    });
    let url = text[..end.unwrap_or(text.len())].trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'']);
    Some((url, &text[url.len()..]))
}

/// `text` after a leading `word` in any letter case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}
