//! Sentences, words, passages, dates and keyword ranking. Every range is a byte range of its input.

mod chunks;
mod cited;
mod dates;
mod furniture;
mod keywords;
mod language;
mod quotes;
mod sentences;
mod unreadable;
mod words;

pub use chunks::chunks;
pub use cited::{CitedSentence, CitedText, Marker, Reference, cite_addresses, read_cited};
pub use dates::{DateError, format_date, parse_date};
pub use furniture::is_furniture;
pub use keywords::KeywordIndex;
pub use language::{language, language_name};
pub use quotes::{context_of, find_quote};
pub use sentences::sentences;
pub use unreadable::unreadable_page;
pub use words::{is_stop_word, shorten, terms, words};
