//! Finds the list of sources, the footnotes and the link definitions of a text.

use super::labels::{address, enclosed, is_superscript, labels, superscript_labels};
use super::line::link;
use super::{Reference, heading, numbered, without_bullet};
use crate::Phrases;

const HEADINGS: Phrases = Phrases(
    "sources|source|source list|sources used|sources cited|references|reference|reference list|\
     citations|bibliography|works cited|footnotes|endnotes|learn more|quellen|fuentes|références",
);
/// These also head ordinary prose, so they count only above entries.
const WEAK_HEADINGS: Phrases = Phrases("notes|links|further reading");

/// The lines of the text itself, and the references in the rest.
pub(super) fn split_off(lines: Vec<&str>) -> (Vec<&str>, Vec<Reference>) {
    let mut body = Vec::new();
    let mut references: Vec<Reference> = Vec::new();
    let unheaded = unheaded_list_start(&lines);
    let mut in_list = false;
    let mut entries = 0;
    for (index, &line) in lines.iter().enumerate() {
        if let Some(inline) = list_heading(line, &lines[index + 1..]) {
            (in_list, entries) = (true, 0);
            for entry in inline_entries(inline) {
                add(&mut references, entry);
                entries += 1;
            }
            continue;
        }
        // A chatbot may sign off below its list.
        let resumes = entries > 0
            && lines[index - 1].is_empty()
            && !line.is_empty()
            && !is_entry(line)
            && lines.get(index + 1).is_none_or(|next| address(next).is_none());
        in_list = in_list && !line.starts_with('#') && !(resumes && without_bullet(line) == line);
        if in_list || index >= unheaded || is_definition(line) {
            if line.contains(char::is_alphanumeric) {
                add(&mut references, line);
                entries += 1;
            }
        } else {
            body.push(line);
        }
    }
    (body, references)
}

/// What follows "Sources:" on a line that opens a list.
fn list_heading<'a>(line: &'a str, below: &[&str]) -> Option<&'a str> {
    let (name, inline) = line.split_once(':').unwrap_or((line, ""));
    let name = heading(name).unwrap_or(name).trim_matches(['*', '_', ' ']).to_lowercase();
    let inline = inline.trim_matches(['*', '_', ' ']);
    let among = |names: Phrases| names.has(&name);
    if !inline.is_empty() {
        // Without labels, "Source: …" cites the sentence before it.
        return (among(HEADINGS)
            && label_of(inline).is_some_and(|(_, rest)| rest.contains(char::is_alphabetic)))
        .then_some(inline);
    }
    let above_entry = || below.iter().find(|line| !line.is_empty()).is_some_and(|line| is_entry(line));
    (among(HEADINGS) || among(WEAK_HEADINGS) && above_entry()).then_some("")
}

fn inline_entries(line: &str) -> Vec<&str> {
    let starts =
        line.match_indices('[').map(|(at, _)| at).filter(|&at| at > 0 && label_of(&line[at..]).is_some());
    let cuts: Vec<usize> = [0].into_iter().chain(starts).chain([line.len()]).collect();
    cuts.windows(2).map(|cut| line[cut[0]..cut[1]].trim()).filter(|entry| !entry.is_empty()).collect()
}

/// Where the closing run of lines such as `[1] Title` or `2. https://…` starts.
fn unheaded_list_start(lines: &[&str]) -> usize {
    let mut start = lines.len();
    let has_labels = lines.iter().any(|line| {
        let is_label =
            |(at, _)| enclosed(&line[at..], '[', ']').is_some_and(|(inside, _)| labels(inside).is_some());
        line.contains(is_superscript) || line.match_indices('[').any(is_label)
    });
    for (index, line) in
        lines.iter().enumerate().rev().filter(|(_, line)| line.contains(char::is_alphanumeric))
    {
        let bare = without_bullet(line);
        let marked = label_of(bare).is_some_and(|(_, rest)| rest.contains(char::is_alphabetic));
        let has_address_below = lines.get(index + 1).is_some_and(|next| address(next).is_some());
        // A numbered sentence that cites is no entry: an entry ends with its address, and something refers to it.
        let listed =
            has_labels && numbered(line).is_some() && (has_address_below || is_title_and_address(bare));
        if marked || listed {
            start = index;
        } else if address(line).is_none() {
            break;
        }
    }
    if lines[..start].iter().all(|line| line.is_empty()) { lines.len() } else { start }
}

fn is_title_and_address(text: &str) -> bool {
    link(text).is_some_and(|(_, _, rest)| rest.len() <= 1)
        || text.rsplit(' ').next().is_some_and(|last| address(last.trim_start_matches('<')).is_some())
}

fn is_entry(line: &str) -> bool {
    line.contains("://") || label_of(without_bullet(line)).is_some_and(|_| numbered(line).is_none())
}

/// `[^1]: Note` or `[name]: https://…`, which may stand anywhere.
fn is_definition(line: &str) -> bool {
    enclosed(line, '[', ']').is_some_and(|(name, rest)| {
        rest.strip_prefix(':').is_some_and(|rest| {
            name.starts_with('^') || address(rest.trim_start_matches([' ', '<'])).is_some()
        })
    })
}

fn label_of(entry: &str) -> Option<(String, &str)> {
    let bracketed = || {
        let (name, rest) = enclosed(entry, '[', ']')?;
        let label = labels(name).filter(|labels| labels.len() == 1).and_then(|mut labels| labels.pop());
        Some((label.or_else(|| is_definition(entry).then(|| name.to_owned()))?, rest))
    };
    let raised = || superscript_labels(entry).and_then(|(mut labels, rest)| Some((labels.pop()?, rest)));
    bracketed().or_else(raised).or_else(|| numbered(entry).map(|(number, rest)| (number.to_owned(), rest)))
}

fn add(references: &mut Vec<Reference>, line: &str) {
    let bare = without_bullet(line);
    let labelled = label_of(bare).or_else(|| label_of(line));
    let (url, title) = address_and_title(labelled.as_ref().map_or(bare, |(_, rest)| rest));
    let continues = labelled.is_none() && bare == line && url.is_some();
    if let Some(above) = references.last_mut().filter(|above| continues && above.url.is_none()) {
        above.url = url;
        return;
    }
    let label = labelled.map_or_else(|| (references.len() + 1).to_string(), |(label, _)| label);
    references.push(Reference { label, url, title });
}

fn address_and_title(entry: &str) -> (Option<String>, String) {
    let tidy = |title: &str| {
        let title = title.replace(['*', '[', ']'], "");
        title.trim_matches(|c: char| c.is_whitespace() || ":-–—,.;|()<>\"“”".contains(c)).to_owned()
    };
    let found = entry.match_indices("http").find_map(|(at, _)| Some((at, address(&entry[at..])?)));
    let Some((at, (url, after))) = found else { return (None, tidy(entry)) };
    let before = tidy(&entry[..at]);
    (Some(url.to_owned()), if before.is_empty() && !after.contains(url) { tidy(after) } else { before })
}
