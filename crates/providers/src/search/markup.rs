/// The tags that services leave in titles, snippets and abstracts, with what stands for each. Any other angle
/// bracket is text, as in "p<0.05".
#[rustfmt::skip]
const TAGS: [(&str, &str, &str); 9] = [
    ("h4", "\n", "\n"), ("p", "\n", "\n"), ("title", "\n", "\n"), ("sup", "^", ""), ("sub", "", ""), ("b", "", ""),
    ("i", "", ""), ("em", "", ""), ("strong", "", ""),
];

pub fn plain(marked: &str) -> String {
    let bare = TAGS.iter().fold(marked.to_owned(), |text, (tag, opening, closing)| {
        text.replace(&format!("<{tag}>"), opening).replace(&format!("</{tag}>"), closing)
    });
    html_escape::decode_html_entities(bare.trim()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_survive() {
        assert_eq!(
            plain("<h4>Results</h4>10<sup>3</sup> <i>cells</i> &amp; p<0.05"),
            "Results\n10^3 cells & p<0.05"
        );
    }
}
