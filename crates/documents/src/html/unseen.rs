//! Takes out of a page what a person does not see, or sees withdrawn, and marks what is raised only by its style.

use dom_query::{Document, NodeRef};

const STRUCK: &str = "del, s, strike, [style*='line-through' i]";

pub fn remove(page: &Document) {
    page.select(STRUCK).remove();
    for node in page.select("body [hidden], body [style]").nodes() {
        let style = node.attr_or("style", "").to_lowercase().replace(' ', "");
        let is_hidden = node.attr("hidden").is_some_and(|how| &*how != "until-found")
            || style.contains("display:none")
            || style.contains("visibility:hidden");
        if is_hidden && stands_for_picture(node) {
            node.remove_attrs(&["style", "hidden"]);
        } else if is_hidden {
            node.remove_from_parent();
        } else if node.has_name("span") && style.contains("vertical-align:super") {
            node.rename("sup");
        }
    }
}

/// A formula is often shown as a picture, with its MathML hidden beside it.
fn stands_for_picture(node: &NodeRef) -> bool {
    node.has_name("span") && node.first_element_child().is_some_and(|child| child.has_name("math"))
}
