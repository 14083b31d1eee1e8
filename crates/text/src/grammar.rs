//! The words of an English sentence, with what little grammar a list can tell.

use std::ops::Range;

use crate::{Phrases, words};

const NUMBER_WORDS: Phrases = Phrases(
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|\
     seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|hundreds|\
     thousand|thousands|million|millions|billion|billions|trillion|trillions|dozen|dozens|half|twice|\
     thirds|percent",
);

pub const AUXILIARIES: Phrases = Phrases(
    "is|are|was|were|has|have|had|does|do|did|will|would|can|could|may|might|must|should|isn't|aren't|\
     wasn't|weren't|hasn't|haven't|doesn't|don't|didn't|won't|can't",
);

const IRREGULAR_PAST: Phrases = Phrases(
    "agreed|ate|beat|became|began|begun|blew|born|borne|bought|broke|broken|brought|built|came|caught|\
     chose|chosen|dealt|drew|driven|drove|fallen|fell|fled|flew|flown|fought|found|freed|froze|gave|\
     given|gone|grew|grown|held|hid|hit|kept|laid|led|left|lent|lost|made|met|overtook|paid|ran|risen|\
     rose|said|sank|sent|shot|shown|shrank|shrunk|sold|sought|spent|spoke|stole|stolen|stood|struck|\
     sunk|swore|sworn|taken|taught|threw|told|took|tore|undertook|went|withdrew|won|wore|written|wrote",
);

/// Words in "-ed" that tell of a state or a feeling, not an event.
const NOT_PAST: Phrases = Phrases(
    "hundred|sacred|naked|wicked|red|bed|concerned|interested|pleased|delighted|honored|honoured|tired|\
     excited|worried|surprised|supposed|committed|determined|convinced|prepared|qualified|disappointed|\
     satisfied|united|dedicated|opposed|involved|needed|wanted|blessed|complicated|balanced|limited|\
     educated|experienced|skilled|talented|troubled|frustrated|scared|ashamed",
);

const PRESENT_VERBS: Phrases = Phrases(
    "says|carries|makes|takes|gives|gets|goes|comes|runs|owns|sells|employs|serves|holds|opens|reopens|\
     closes|remains|becomes|stands|includes|contains|produces|provides|wins|loses|rises|falls|faces|\
     pays|spends|costs|cost|lies|spans|covers|announces|launches",
);

/// One of [`words`].
pub struct Word<'a> {
    /// Without any "'s".
    pub range: Range<usize>,
    pub text: &'a str,
    /// In lower case, with any "'s" or "'ll".
    pub lower: String,
}

pub fn read_words(sentence: &str) -> Vec<Word<'_>> {
    let read = |range: Range<usize>| {
        let word = &sentence[range.clone()];
        let text = word.strip_suffix("'s").or_else(|| word.strip_suffix("’s")).unwrap_or(word);
        Word {
            range: range.start..range.start + text.len(),
            text,
            lower: word.to_lowercase().replace('’', "'"),
        }
    };
    words(sentence).into_iter().map(read).collect()
}

impl AsRef<str> for Word<'_> {
    fn as_ref(&self) -> &str {
        &self.lower
    }
}

impl Word<'_> {
    pub fn is(&self, list: Phrases) -> bool {
        list.has(&self.lower)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_figure(&self) -> bool {
        self.text.starts_with(char::is_numeric) || self.is(NUMBER_WORDS)
    }

    pub fn is_past(&self) -> bool {
        let is_regular = self.lower.len() > 3 && self.lower.ends_with("ed") && !self.lower.ends_with("eed");
        !self.is_capitalised() && (is_regular && !self.is(NOT_PAST) || self.is(IRREGULAR_PAST))
    }

    pub fn is_verb(&self) -> bool {
        self.is_past() || !self.is_capitalised() && (self.is(AUXILIARIES) || self.is(PRESENT_VERBS))
    }
}
