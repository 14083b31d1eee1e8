//! Takes a claim as people type it: in lower case, with slips, or as a question. The meaning never changes.

mod capitals;
mod dictionary;
mod question;
mod spelling;
mod verbs;

pub use question::is_question;
use sourcebound_ports::Document;
use sourcebound_text::{capitalised, read_words};

/// What shows how the claim's words are written.
#[derive(Default)]
pub struct Reference<'a> {
    pub documents: &'a [&'a Document],
    /// The queries that a search service took ours to mean, in lower case.
    pub suggestions: &'a [String],
}

impl<'a> Reference<'a> {
    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.documents.iter().flat_map(|document| [document.title.as_str(), &document.text])
    }
}

/// An English claim as a careful writer would put it. One that needs nothing comes back as it is.
pub fn tidy(typed: &str, reference: &Reference) -> String {
    let is_shouted = !typed.contains(char::is_lowercase) && read_words(typed).len() > 2;
    let text = if is_shouted { typed.to_lowercase() } else { typed.to_owned() };
    let text = spelling::mend(&text, reference);
    let asks = is_question(&text);
    let (text, names) = capitals::restore(&text, reference);
    let statement = if asks { question::statement_of(&text, &names) } else { None };
    let mark = if asks && statement.is_none() { "?" } else { "." };
    let mut text = statement.unwrap_or(text);
    // "iPhone" keeps its small letter.
    if !text.split(' ').next().is_some_and(|first| first.contains(char::is_uppercase)) {
        text = capitalised(&text);
    }
    if text != typed && text.ends_with(|c: char| c.is_alphanumeric() || "%)".contains(c)) {
        text += mark;
    }
    text
}

#[cfg(test)]
mod tests;
