//! An article of Wikipedia or another MediaWiki. Its classes are the same in every language, and its headings are not.

use dom_query::{Document, NodeRef, Selection};

const REFERENCE_LISTS: &str = ".references, .reflist, .mw-references-wrap, .refbegin";
const NOT_THE_ARTICLE: &str = ".reference, .mw-ref, .mw-editsection, .toc, .navbox, .vertical-navbox, .sidebar, \
    .hatnote, .dablink, .metadata, .ambox, .noprint, .sistersitebox, .side-box, .mw-empty-elt, .error, .sortkey, \
    .mw-cite-backlink, .authority-control, .bandeau-container, .bandeau-portail, [role=navigation], [role=note], \
    .geo-nondefault, .geo-multi-punct, .sr-only, style";
const WORKS_CITED: &str =
    "a.external, cite, .citation, .mw-magiclink-isbn, a[href*='ISBN'], a[href*='BookSources']";

/// The article without its references and back matter, where the page is MediaWiki's.
pub fn content(page: &Document) -> Option<NodeRef<'_>> {
    let roots = page.select("#mw-content-text > .mw-parser-output, body > .mw-parser-output");
    let root = *roots.nodes().first()?;
    let content = Selection::from(root);
    // The slash of a stacked fraction is a rule on the screen, and is written only for those who listen.
    content.select(".sfrac .sr-only, .frac .sr-only").nodes().iter().for_each(|sign| match &*sign.text() {
        "/" => sign.remove_attr("class"),
        _ => sign.replace_with_html(" "),
    });
    for section in content.select("section").nodes() {
        if let Some(first) = section.first_child() {
            first.unwrap_node();
        }
    }
    let sections = sections(root);
    let cites: Vec<bool> = sections.iter().map(|section| any(section, REFERENCE_LISTS)).collect();
    content.select(REFERENCE_LISTS).remove();
    content.select(NOT_THE_ARTICLE).remove();
    let last_prose = sections.iter().rposition(|section| has_prose(section)).unwrap_or(0);
    let mut after_references = false;
    for (section, cites) in sections.iter().zip(cites).skip(last_prose + 1) {
        after_references |= cites;
        if after_references || is_reading_list(section) {
            section.iter().for_each(NodeRef::remove_from_parent);
        }
    }
    Some(root)
}

/// The lead, and then each main heading with what follows it.
fn sections(root: NodeRef) -> Vec<Vec<NodeRef>> {
    let mut sections = vec![Vec::new()];
    for node in root.element_children() {
        if node.has_name("h2") || node.has_class("mw-heading2") {
            sections.push(Vec::new());
        }
        sections.last_mut().into_iter().for_each(|section| section.push(node));
    }
    sections
}

fn any(section: &[NodeRef], selector: &str) -> bool {
    let nodes =
        Selection::from(section.iter().copied().filter(|node| node.parent().is_some()).collect::<Vec<_>>());
    nodes.is(selector) || nodes.select(selector).exists()
}

/// Back matter has at most a line of introduction.
fn has_prose(section: &[NodeRef]) -> bool {
    const MIN_PARAGRAPH_CHARS: usize = 80;
    let is_paragraph = |node: &NodeRef| {
        node.has_name("p")
            && node.parent().is_some()
            && !any(&[*node], WORKS_CITED)
            && (node.normalized_char_count() >= MIN_PARAGRAPH_CHARS
                || node.text().trim_end().ends_with(['.', '。']))
    };
    section.iter().any(is_paragraph) || any(section, "table.wikitable")
}

/// Most of its items name another page or a book. A list of works or events has dates of its own.
fn is_reading_list(section: &[NodeRef]) -> bool {
    let items = Selection::from(section.to_vec()).select("li");
    let points_away = |item: &Selection| {
        let (text, link) = (item.text(), item.select_single("a").text());
        let after_link = text.trim_start().strip_prefix(&*link).filter(|_| !link.is_empty());
        item.select(WORKS_CITED).exists() || after_link.is_some_and(|rest| !rest.contains(char::is_numeric))
    };
    match items.length() {
        0 => !section
            .iter()
            .skip(1)
            .any(|node| node.parent().is_some() && node.text().contains(char::is_alphanumeric)),
        count => items.iter().filter(points_away).count() * 2 >= count,
    }
}
