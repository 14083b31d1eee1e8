//! The user's own documents, by file, paste or address.

use std::sync::Arc;

use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture, future::Shared};
use leptos::prelude::*;
use sourcebound_ports::{Document, Failure, FailureKind, RawFile};
use sourcebound_providers::Connections;
use sourcebound_report::is_web_address;
use sourcebound_text::shorten;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::{
    DOCUMENT_TYPES, button, count, disclosure, failure_notice, failure_slot, field, file_drop, form,
    read_document, submit_button, text_area, text_field,
};
use crate::{browser::engine, settings};

const TITLE_CHARS: usize = 60;

/// A document that has yet to be read.
pub struct PendingDocument {
    pub name: String,
    pub reading: LocalBoxFuture<'static, Result<Document, Failure>>,
}

impl PendingDocument {
    pub fn from_file(file: File) -> Self {
        Self { name: file.name(), reading: read_document(file).boxed_local() }
    }

    fn from_address(url: &str, connections: &Connections) -> Self {
        let reading = engine::read_address(url.to_owned(), connections.clone());
        Self { name: url.to_owned(), reading: reading.boxed_local() }
    }

    fn from_text(text: &str, title: &str, url: &str) -> Self {
        let name = if title.is_empty() { shorten(text, TITLE_CHARS) } else { title.to_owned() };
        let file = RawFile {
            name: "Pasted text".into(),
            content_type: "text/plain; charset=utf-8".into(),
            bytes: text.into(),
            ..RawFile::default()
        };
        let (title, url) = (name.clone(), url.to_owned());
        let reading = async move { Ok(Document { title, url, ..engine::extract(file).await? }) };
        Self { name, reading: reading.boxed_local() }
    }
}

/// Takes pasted text, or addresses to read, one a line. `connections` give the page reader that may be used.
pub fn paste_form(
    connections: Box<dyn Fn() -> Connections>,
    on_add: Box<dyn Fn(Vec<PendingDocument>)>,
) -> AnyView {
    let [text, title, url] = [(); 3].map(|()| RwSignal::new(String::new()));
    let failure = RwSignal::new(None);
    let add = move || match pasted(
        text.get_untracked().trim(),
        title.get_untracked().trim(),
        url.get_untracked().trim(),
        &connections(),
    ) {
        Ok(documents) => {
            failure.set(None);
            [text, title, url].iter().for_each(|field| field.set(String::new()));
            on_add(documents);
        }
        Err(refusal) => failure.set(Some(refusal)),
    };
    let about =
        vec![text_field("Title (optional)", title), field("Where the text is from (optional)", "url", url)];
    let children = vec![
        text_area("Text or web address", 3, text),
        view! { <div class="fields">{about}</div> }.into_any(),
        failure_slot(failure),
        submit_button("Add", "small"),
    ];
    form(children, add)
}

fn pasted(
    text: &str,
    title: &str,
    url: &str,
    connections: &Connections,
) -> Result<Vec<PendingDocument>, Failure> {
    let refuse = |cause, next_step| Err(Failure::new(FailureKind::BadInput, cause, next_step));
    let text = if text.is_empty() { url } else { text };
    if text.is_empty() {
        refuse("There is nothing to add.", "Paste some text, or the address of a page.")
    } else if text.split_whitespace().all(is_web_address) {
        Ok(text.split_whitespace().map(|url| PendingDocument::from_address(url, connections)).collect())
    } else if text.starts_with("www.") && !text.contains(char::is_whitespace) {
        Ok(vec![PendingDocument::from_address(&format!("https://{text}"), connections)])
    } else if url.is_empty() || is_web_address(url) {
        Ok(vec![PendingDocument::from_text(text, title, url)])
    } else {
        refuse("Where the text is from is not a web address.", "Begin it with https://, or leave it empty.")
    }
}

#[derive(Clone)]
struct Item {
    name: String,
    outcome: Shared<oneshot::Receiver<Result<Arc<Document>, Failure>>>,
}

/// A list of documents in the order in which they were added, however long each takes to read.
#[derive(Clone, Copy)]
pub struct Documents(RwSignal<Vec<Item>>);

impl Documents {
    pub fn new() -> Self {
        Self(RwSignal::default())
    }

    pub fn add_files(self, files: Vec<File>) {
        self.add(files.into_iter().map(PendingDocument::from_file).collect());
    }

    /// Waits for those that are still being read.
    pub async fn outcomes(self) -> Vec<Result<Arc<Document>, Failure>> {
        let mut outcomes = Vec::new();
        for item in self.0.try_get_untracked().unwrap_or_default() {
            outcomes.extend(item.outcome.await);
        }
        outcomes
    }

    /// A stand-in for each that could not be read, for the report to list.
    pub fn unread(self) -> Vec<Arc<Document>> {
        let stand_in = |item: &Item| match item.outcome.peek()? {
            Ok(Err(failure)) => Some(Arc::new(Document::unread(&item.name, failure))),
            _ => None,
        };
        self.0.try_get_untracked().unwrap_or_default().iter().filter_map(stand_in).collect()
    }

    pub fn picker(self) -> AnyView {
        let hint = "Drop or choose PDF, Word, Excel, CSV, HTML, mail, caption or text files.";
        let rows = move || -> Vec<AnyView> {
            self.0.read().iter().enumerate().map(|(index, item)| self.row(index, item)).collect()
        };
        let paste = paste_form(
            Box::new(|| untrack(settings::connections)),
            Box::new(move |pending| self.add(pending)),
        );
        view! {
            <div class="stack tight">
                {file_drop("Add documents", hint, DOCUMENT_TYPES, move |files| self.add_files(files))}
                <ol class="documents bare" aria-live="polite">{rows}</ol>
                {disclosure("Paste text or an address", paste)}
            </div>
        }
        .into_any()
    }

    fn add(self, documents: Vec<PendingDocument>) {
        for PendingDocument { name, reading } in documents {
            let (sender, outcome) = oneshot::channel();
            let outcome = outcome.shared();
            self.0.write().push(Item { name, outcome: outcome.clone() });
            spawn_local(async move {
                let _ = sender.send(reading.await.map(Arc::new));
                // A shared future has a value to peek at only once it has been polled.
                let _ = outcome.await;
                self.0.notify();
            });
        }
    }

    fn row(self, index: usize, item: &Item) -> AnyView {
        let name = item.name.clone();
        let about = match item.outcome.peek() {
            Some(Ok(Ok(document))) => {
                let words = count(document.text.split_whitespace().count(), "word");
                let titled =
                    if document.title == name { String::new() } else { format!("{} · ", document.title) };
                let tables = match document.tables.len() {
                    0 => String::new(),
                    tables => format!(" · {}", count(tables, "table")),
                };
                let unread =
                    document.unread_parts().map(|parts| format!(" · not read: {parts}")).unwrap_or_default();
                view! { <span class="hint">{format!(" · {titled}{words}{tables}{unread}")}</span> }.into_any()
            }
            Some(Ok(Err(failure))) => failure_notice(failure),
            _ => view! { <span class="hint">" · reading…"</span> }.into_any(),
        };
        let remove = move || drop(self.0.write().remove(index));
        view! {
            <li>
                <span class="hint">{format!("{}.", index + 1)}</span>
                <div><bdi>{name}</bdi>{about}</div>
                {button("Remove", "quiet", remove)}
            </li>
        }
        .into_any()
    }
}
