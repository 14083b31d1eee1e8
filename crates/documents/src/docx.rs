//! The text of a Word document, with tracked changes accepted.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::resolve_predefined_entity};
use sourcebound_ports::Document;

use crate::archive::Archive;
use crate::extract::unknown_format;
use crate::lines::{Lines, one_line, superscript};
use crate::refusal::Refusal;
use crate::table::{self, MAX_COLUMNS};

/// What the reader of the document does not see: deleted, moved away, since restyled, or a copy for older programs.
const UNSEEN: [&str; 7] = ["del", "moveFrom", "rPrChange", "pPrChange", "tcPrChange", "Fallback", "tabs"];

enum Node<'a> {
    Open(&'a BytesStart<'a>),
    Close(&'a str),
    /// With the name of the element that holds it.
    Text(&'a str, &'a str),
}

/// The date in a file's properties is when it was saved, not published, so it is left out.
pub fn read(bytes: &[u8]) -> Result<Document, Refusal> {
    let mut archive = Archive::open(bytes)?;
    let mut body = Body::default();
    walk(&archive.text("word/document.xml")?.ok_or_else(unknown_format)?, |node| body.visit(node))?;
    for notes in ["word/footnotes.xml", "word/endnotes.xml"] {
        walk(&archive.text(notes)?.unwrap_or_default(), |node| body.visit(node))?;
    }
    let (mut title, mut author) = (String::new(), String::new());
    walk(&archive.text("docProps/core.xml")?.unwrap_or_default(), |node| match node {
        Node::Text("title", text) => title.push_str(text),
        Node::Text("creator", text) => author.push_str(text),
        _ => {}
    })?;
    let title = Some(title).filter(|title| !title.is_empty()).or(body.title).unwrap_or_default();
    Ok(Document { title, author: Some(author), text: body.lines.finish(), ..Document::default() })
}

fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), Refusal> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut holder = String::new();
    loop {
        match reader.read_event().map_err(|_| Refusal::damaged())? {
            Event::Start(tag) if UNSEEN.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end(tag.name()).map_err(|_| Refusal::damaged())?;
            }
            Event::Start(tag) => {
                holder.replace_range(.., tag.local_name().as_ref());
                visit(Node::Open(&tag));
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

#[derive(Default)]
struct Body {
    lines: Lines,
    title: Option<String>,
    /// The paragraph or table cell so far.
    text: String,
    is_title: bool,
    /// The look of the current run of text.
    is_raised: bool,
    is_struck: bool,
    /// A table inside a cell is read as that cell's text.
    table_depth: usize,
    rows: Vec<Vec<String>>,
    column_span: usize,
    continues_cell_above: bool,
}

impl Body {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(tag) => self.open(tag),
            Node::Text("t", _) if self.is_struck => {}
            Node::Text("t", text) if self.is_raised => self.text.push_str(&superscript(&self.text, text)),
            Node::Text("t", text) => self.text.push_str(text),
            Node::Close("p") if self.table_depth > 0 => self.text.push(' '),
            Node::Close("p") => {
                let text = std::mem::take(&mut self.text);
                text.lines().for_each(|line| self.lines.push_line(line));
                if std::mem::take(&mut self.is_title) {
                    self.title.get_or_insert(text);
                }
            }
            Node::Close("tc") if self.table_depth == 1 => self.end_cell(),
            Node::Close("tbl") => {
                self.table_depth = self.table_depth.saturating_sub(1);
                if self.table_depth == 0 {
                    table::write(&std::mem::take(&mut self.rows), None, &mut self.lines);
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: &BytesStart) {
        let value = || Some(tag.try_get_attribute("w:val").ok()??.value.into_owned());
        match (tag.local_name().as_ref(), self.table_depth) {
            ("r", _) => (self.is_raised, self.is_struck) = (false, false),
            ("vertAlign", _) => self.is_raised = value().as_deref() == Some("superscript"),
            ("strike" | "dstrike", _) => {
                self.is_struck |= !matches!(value().as_deref(), Some("0" | "false" | "off"))
            }
            ("noBreakHyphen", _) => self.visit(Node::Text("t", "-")),
            ("tab", _) => self.text.push(' '),
            ("br" | "cr", _) => self.text.push('\n'),
            ("pStyle", 0) => self.is_title = matches!(value().as_deref(), Some("Title" | "Heading1")),
            ("tbl", _) => self.table_depth += 1,
            ("tr", 1) => self.rows.push(Vec::new()),
            ("gridSpan", 1) => self.column_span = value().and_then(|span| span.parse().ok()).unwrap_or(1),
            ("vMerge", 1) => self.continues_cell_above = value().as_deref() != Some("restart"),
            _ => {}
        }
    }

    fn end_cell(&mut self) {
        let mut text = one_line(&std::mem::take(&mut self.text));
        let span = std::mem::take(&mut self.column_span).clamp(1, MAX_COLUMNS);
        if let (true, [.., above, row]) = (std::mem::take(&mut self.continues_cell_above), &self.rows[..]) {
            text = above.get(row.len()).cloned().unwrap_or_default();
        }
        if let Some(row) = self.rows.last_mut() {
            row.extend(std::iter::repeat_n(text, span));
        }
    }
}
