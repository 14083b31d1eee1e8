//! Takes the markers and the Markdown out of one paragraph.

use super::labels::{address, enclosed, is_superscript, labels, strip_word, superscript_labels};
use super::{Defined, Marker};
use crate::Phrases;

/// Words that a superscript raises to a power.
const UNITS: Phrases = Phrases("m|km|cm|mm|µm|nm|dm|ft|mi|yd|s|mc|r|x|n|R");
/// Link texts that only point at a source.
pub(super) const POINTERS: Phrases = Phrases("source|sources|link|ref|reference|citation");

#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// Each with the offset in `text` at which it stood.
    pub markers: Vec<(usize, Marker)>,
}

pub(super) fn read_line(text: &str, defined: &Defined) -> Line {
    let mut reader = Reader { line: Line::default(), defined, nested: false };
    reader.read(text);
    reader.line
}

struct Reader<'a> {
    line: Line,
    defined: &'a Defined,
    /// Inside a link or parenthesis, where others are not opened, so that recursion ends.
    nested: bool,
}

impl Reader<'_> {
    fn read(&mut self, mut rest: &str) {
        while let Some(c) = rest.chars().next() {
            let after = &rest[c.len_utf8()..];
            let taken = match c {
                '[' => self.bracket(rest),
                '(' if !self.nested => self.parenthesis(rest),
                '!' => link(after).map(|(_, _, rest)| rest),
                '<' => self.angle(rest),
                '【' => self.corner_bracket(rest),
                'h' | 'H' => address(rest).map(|(url, rest)| self.cite([Marker::Url(url.to_owned())], rest)),
                's' | 'S' if !self.line.text.ends_with(char::is_alphanumeric) => after_source_word(rest)
                    .filter(|rest| address(rest).is_some() || rest.starts_with(['[', '<'])),
                '\\' if after.starts_with(|c: char| c.is_ascii_punctuation()) => Some(after),
                '`' => Some(after),
                '*' | '_' if self.is_emphasis(c, after) => Some(after.trim_start_matches(c)),
                _ if is_superscript(c) => self.superscript(rest),
                _ => None,
            };
            rest = taken.unwrap_or_else(|| {
                self.push(c);
                after
            });
        }
    }

    fn push(&mut self, c: char) {
        if !c.is_whitespace() {
            self.line.text.push(c);
        } else if !self.line.text.is_empty() && !self.line.text.ends_with(' ') {
            self.line.text.push(' ');
        }
    }

    fn mark(&mut self, markers: impl IntoIterator<Item = Marker>) {
        let offset = self.line.text.trim_end().len();
        self.line.markers.extend(markers.into_iter().map(|marker| (offset, marker)));
    }

    /// Records markers that leave no words behind, and closes the gap where they stood.
    fn cite<'t>(&mut self, markers: impl IntoIterator<Item = Marker>, rest: &'t str) -> &'t str {
        self.mark(markers);
        let next = rest.trim_start_matches([',', ';', ' ']);
        let another = address(next).is_some()
            || enclosed(next, '[', ']')
                .is_some_and(|(inside, _)| labels(inside).is_some() || self.line.text.ends_with(". "));
        if another {
            return next;
        }
        if rest.trim_start().starts_with(['.', ',', ';', ':', '!', '?', ')']) {
            self.line.text.truncate(self.line.text.trim_end().len());
            let doubled = rest.strip_prefix('.').filter(|_| self.line.text.ends_with('.'));
            return doubled.unwrap_or(rest.trim_start());
        }
        if rest.starts_with(char::is_alphanumeric) {
            self.push(' ');
        }
        rest
    }

    fn bracket<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (inside, rest) = enclosed(text, '[', ']')?;
        if let Some((words, target, rest)) = link(text) {
            let url =
                address(target.trim_start_matches([' ', '<'])).map(|(url, _)| Marker::Url(url.to_owned()));
            return self.linked(words, url, rest);
        }
        let bare = inside.trim_matches(['[', ']']).trim_end_matches('\\');
        if let Some(markers) = labelled(bare).or_else(|| self.sources(bare)) {
            return Some(self.cite(markers, rest));
        }
        let (name, rest) = enclosed(rest, '[', ']').unwrap_or((inside, rest));
        let label = self.defined.get(&if name.is_empty() { inside } else { name }.to_lowercase())?;
        self.linked(inside, Some(Marker::Label(label.clone())), rest)
    }

    fn linked<'t>(&mut self, words: &str, marker: Option<Marker>, rest: &'t str) -> Option<&'t str> {
        let bare = words.trim_matches(['[', ']', '(', ')', '\\', ' ']);
        let only_points = labels(bare).is_some()
            || bare.starts_with(is_superscript)
            || address(bare).is_some()
            || POINTERS.has(&bare.to_lowercase());
        // "It opened in 1932. [Reuters](…)" names a source, whereas "[Reuters](…) said so" is a sentence.
        let next = rest.trim_start_matches([' ', ',', ';']);
        let trails = self.line.text.trim_end().ends_with(['.', '!', '?'])
            && bare.split(' ').count() <= 6
            && (next.is_empty() || next.starts_with(|c: char| c == '[' || c.is_uppercase()));
        // In "rose by [14](…) points", the number is part of the sentence.
        let is_figure = bare == words
            && bare.parse::<u32>().is_ok()
            && self.line.text.ends_with(' ')
            && (rest.starts_with('%') || rest.starts_with(' ') && next.starts_with(char::is_lowercase))
            && !self.line.text.trim_end().ends_with(|c: char| c.is_ascii_digit())
            && !crate::is_stop_word(next.split(' ').next().unwrap_or_default());
        if only_points && !is_figure || trails {
            return Some(self.cite(marker, rest));
        }
        if self.nested && words.contains('[') {
            return None;
        }
        let was_nested = std::mem::replace(&mut self.nested, true);
        self.read(words);
        self.nested = was_nested;
        self.mark(marker);
        Some(rest)
    }

    /// `(source: …)`, or a parenthesis that holds nothing but addresses, links and markers.
    fn parenthesis<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (inside, rest) = enclosed(text, '(', ')')?;
        let markers = self.sources(inside).or_else(|| {
            let inside = strip_word(inside, "see ").unwrap_or(inside);
            let is_named = strip_word(inside, "source").is_some();
            labelled(inside).filter(|_| is_named).or_else(|| self.only_markers(inside))
        })?;
        Some(self.cite(markers, rest))
    }

    fn sources(&self, inside: &str) -> Option<Vec<Marker>> {
        let mut markers = Vec::new();
        let entries = after_source_word(inside)?.replace(";http", "; http");
        for entry in entries.split("; ").map(str::trim).filter(|entry| !entry.is_empty()) {
            let found = labelled(entry).unwrap_or_else(|| self.markers_in(entry));
            if found.is_empty() {
                markers.push(Marker::Label(entry.to_owned()));
            }
            markers.extend(found);
        }
        Some(markers)
    }

    fn only_markers(&self, inside: &str) -> Option<Vec<Marker>> {
        let mut rest = inside.trim();
        while !rest.is_empty() {
            let after = link(rest).map(|(_, _, rest)| rest);
            let after = after.or_else(|| Some(address(rest).or_else(|| enclosed(rest, '[', ']'))?.1))?;
            rest = after.trim_start_matches([' ', ',', ';']);
        }
        Some(self.markers_in(inside)).filter(|markers| !markers.is_empty())
    }

    fn markers_in(&self, text: &str) -> Vec<Marker> {
        if self.nested {
            return Vec::new();
        }
        let mut reader = Reader { line: Line::default(), defined: self.defined, nested: true };
        reader.read(text);
        reader.line.markers.into_iter().map(|(_, marker)| marker).collect()
    }

    /// `<https://…>` and `<sup>1</sup>`.
    fn angle<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some(raised) = strip_word(text, "<sup>") {
            let near = &raised[..raised.floor_char_boundary(60)];
            let inside = &near[..near.find("</")?];
            let rest = strip_word(&raised[inside.len()..], "</sup>")?;
            let markers = labelled(&inside.replace("][", ",").replace(['[', ']'], ""))?;
            return Some(self.cite(markers, rest));
        }
        let (url, rest) = address(&text[1..])?;
        Some(self.cite([Marker::Url(url.to_owned())], rest.strip_prefix('>').unwrap_or(rest)))
    }

    /// `【3†source】`, as some chatbots leave in copied text.
    fn corner_bracket<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (inside, rest) = enclosed(text, '【', '】')?;
        let markers = labelled(inside.split(['†', ':']).next()?)?;
        Some(self.cite(markers, rest))
    }

    fn superscript<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let before =
            &self.line.text[self.line.text.ceil_char_boundary(self.line.text.len().saturating_sub(20))..];
        let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_power = matches!(word, "10" | "2")
            || before.ends_with(|c| c == '⁻' || is_superscript(c))
            || text.starts_with(['²', '³']) && UNITS.has(unit);
        let (found, rest) = superscript_labels(text).filter(|_| !is_power)?;
        // "¹⁴C" is an isotope.
        let is_prefix = word.is_empty() && !before.ends_with('.') && rest.starts_with(char::is_alphabetic);
        (!is_prefix).then(|| self.cite(found.into_iter().map(Marker::Label), rest))
    }

    /// Emphasis touches a word on one side only, unlike "3 * 4", "3*4" and "file_name".
    fn is_emphasis(&self, mark: char, after: &str) -> bool {
        let before = self.line.text.chars().next_back().unwrap_or(' ');
        let next = after.chars().next().unwrap_or(' ');
        next == mark || !(before == ' ' && next == ' ' || before.is_alphanumeric() && next.is_alphanumeric())
    }
}

fn labelled(inside: &str) -> Option<Vec<Marker>> {
    labels(inside).map(|labels| labels.into_iter().map(Marker::Label).collect())
}

/// The words and target of a leading `[words](target)`, and what follows.
pub(super) fn link(text: &str) -> Option<(&str, &str, &str)> {
    let (words, rest) = enclosed(text, '[', ']')?;
    let (target, rest) = enclosed(rest, '(', ')')?;
    after_source_word(target).is_none().then_some((words, target, rest))
}

fn after_source_word(text: &str) -> Option<&str> {
    let rest = strip_word(text.trim_start(), "source")?;
    rest.strip_prefix(['s', 'S']).unwrap_or(rest).trim_start().strip_prefix(':').map(str::trim_start)
}
