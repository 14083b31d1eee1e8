//! Lines that stand in an article without being part of what it says.

use crate::{MONTHS, Phrases, WEEKDAYS};

const LABELS: Phrases = Phrases(
    "related|read more|read also|read next|also read|see more|see also|more|watch|citation|updated|\
     last updated|published|first published|posted|image|photo|file photo|credit",
);
const JOINING: Phrases = Phrases("on|at|and|a|p|m|am|pm");

/// A byline, a date on its own, a credit, or a pointer to another story.
pub fn is_furniture(sentence: &str) -> bool {
    let lower = sentence.trim_start_matches(['(', '[']).to_lowercase();
    let is_label = |(label, _): (&str, &str)| LABELS.has(label.trim());
    let words = || sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_filler = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || JOINING.has(word);
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_day_or_month = |word: &str| {
        let opens_one = |start: &str| {
            MONTHS.entries().chain(WEEKDAYS.entries()).any(|name| name[..3].eq_ignore_ascii_case(start))
        };
        is_capitalised(word) && word.get(..3).is_some_and(opens_one)
    };
    let is_zone = |word: &str| word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_date = words().any(is_day_or_month)
        && words().all(|word| word.is_ascii() && (is_filler(word) || is_day_or_month(word) || is_zone(word)));
    let is_byline =
        sentence.starts_with("By ") && words().all(|word| is_filler(word) || is_capitalised(word));
    is_date
        || is_byline
        || lower.split_once(':').is_some_and(is_label)
        || lower.starts_with("reporting by ") && lower.contains("editing by ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bylines_dates_and_pointers_are_furniture() {
        for line in [
            "Mar. 3, 2021, 9:05 AM GMT",
            "By The News Desk on Friday, May 7th, 2021 at 4:10 p.m.",
            "READ MORE: Rents rose by 12 percent",
            "(Reporting by the desk; editing by the night desk)",
        ] {
            assert!(is_furniture(line), "{line}");
        }
    }

    #[test]
    fn statements_that_begin_alike_are_not() {
        for line in [
            "By May 2021, rents had doubled.",
            "March 2021 was the wettest month.",
            "More people died: 40 in all.",
            "Reporting by the paper found 12 errors.",
            "2021年3月に橋が開通した。",
        ] {
            assert!(!is_furniture(line), "{line}");
        }
    }
}
