//! Parses a page within limits. The parser takes quadratic time on deep nesting, so it is watched as it goes.

use std::iter::successors;

use dom_query::{Document, NodeRef};
use encoding_rs::{Encoding, UTF_8};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{ParseOpts, parse_document};
use sourcebound_ports::RawFile;

use crate::decode::charset;
use crate::refusal::Refusal;

/// Where browsers stop nesting too.
const MAX_DEPTH: usize = 512;
const MAX_NODES: usize = 400_000;
const STEP_BYTES: usize = 8 * 1024;
/// A page declares its charset near its start.
const HEAD_BYTES: usize = 8 * 1024;

/// Also says whether any bytes did not decode.
pub fn parse(file: &RawFile) -> Result<(Document, bool), Refusal> {
    let encoding = charset(&file.content_type).or_else(|| declared_charset(&file.bytes)).unwrap_or(UTF_8);
    let (html, _, malformed) = encoding.decode(&file.bytes);
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = parse_document(Document::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let mut rest = &*html;
    while !rest.is_empty() {
        let (step, tail) = rest.split_at(rest.floor_char_boundary(STEP_BYTES));
        parser.process(step.into());
        let page = &parser.tokenizer.sink.sink;
        if page.tree.len() > MAX_NODES {
            return Err(Refusal::too_large(format_args!("more than {MAX_NODES} elements and runs of text")));
        }
        if successors(Some(page.root()), NodeRef::last_child).count() > MAX_DEPTH {
            return Err(too_deep());
        }
        rest = tail;
    }
    let page = parser.finish();
    if is_deeper(page.root(), MAX_DEPTH) { Err(too_deep()) } else { Ok((page, malformed)) }
}

fn is_deeper(node: NodeRef, levels: usize) -> bool {
    levels == 0 || node.children_it(false).any(|child| is_deeper(child, levels - 1))
}

fn too_deep() -> Refusal {
    Refusal::too_large(format_args!("elements nested more than {MAX_DEPTH} deep"))
}

fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = Document::from(&*String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]));
    let declared =
        head.select("meta[charset], meta[http-equiv]").iter().find_map(|meta| match meta.attr("charset") {
            Some(label) => Encoding::for_label(label.as_bytes()),
            None => charset(&meta.attr("content")?),
        });
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    declared.map(Encoding::output_encoding)
}
