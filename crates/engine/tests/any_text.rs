//! Spotting and the reading of citations run in the engine worker, where a panic would end every check.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use sourcebound_engine::spot::{find_claims, kind_of, make_self_contained};
use sourcebound_text::read_cited;

const PIECES: &str = "She|her|It|They|The|the|Dr.|Marie Curie|Curie’s|Tower Bridge|bridge|In|to|said|rose|is|1932|\
    a.|1)|•|é|İ|雨|,|.|?|“|”|\n| | | | | |[|]|(|)|[1]|[^a]:|²|<sup>|</sup>|source:|Sources|https://a.test|**|\\|#";

fn any_text() -> impl Strategy<Value = String> {
    let piece = (select(PIECES.split('|').collect::<Vec<_>>()), select(vec!["", " "]));
    prop::collection::vec(piece, 0..40)
        .prop_map(|pieces| pieces.into_iter().flat_map(<[_; 2]>::from).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn claims_stand_in_order_within_one_line(title in any_text(), text in any_text()) {
        let mut end = 0;
        for claim in find_claims(&title, &text) {
            let sentence = &text[claim.range.clone()];
            prop_assert!(end <= claim.range.start && !sentence.contains('\n'));
            prop_assert!(!make_self_contained(sentence, &title, &text).is_empty());
            prop_assert_eq!(kind_of(sentence, 2026), kind_of(&format!(" {sentence} "), 2026));
            end = claim.range.end;
        }
    }

    #[test]
    fn every_cited_sentence_has_words(text in any_text()) {
        for sentence in read_cited(&text).sentences {
            prop_assert!(sentence.text.contains(char::is_alphanumeric) && sentence.text.trim() == sentence.text);
        }
    }
}
