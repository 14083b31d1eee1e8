//! The XML parts of Word and Excel files, as a stream.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::resolve_predefined_entity};

use crate::refusal::Refusal;

/// Names are without their prefix.
pub enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    /// With the name of the element that holds it.
    Text(&'a str, &'a str),
}

/// Passes over the elements named in `skip`, and all that they hold.
pub fn walk(xml: &str, skip: &[&str], mut visit: impl FnMut(Node)) -> Result<(), Refusal> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut holder = String::new();
    loop {
        match reader.read_event().map_err(|_| Refusal::damaged())? {
            Event::Start(tag) if skip.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end(tag.name()).map_err(|_| Refusal::damaged())?;
            }
            Event::Start(tag) => {
                holder.replace_range(.., tag.local_name().as_ref());
                visit(Node::Open(&holder, &tag));
            }
            Event::End(tag) => {
                holder.clear();
                visit(Node::Close(tag.local_name().as_ref()));
            }
            Event::Text(text) => visit(Node::Text(&holder, &text)),
            Event::GeneralRef(entity) => {
                let numeric = entity.resolve_char_ref().ok().flatten().map(String::from);
                let text = numeric.as_deref().or_else(|| resolve_predefined_entity(&entity));
                visit(Node::Text(&holder, text.unwrap_or_default()));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|found| found.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}
