use leptos::prelude::*;
use sourcebound_ports::{Document, Failure, FailureKind, RawFile};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList, HtmlInputElement};

use super::with_encoding;
use crate::browser::engine;

pub const DOCUMENT_TYPES: &str =
    ".pdf,.docx,.xlsx,.csv,.tsv,.html,.htm,.mhtml,.mht,.eml,.srt,.vtt,.md,.markdown,.txt,text/*";

/// Refused before it is read into memory.
const MAX_FILE_MEGABYTES: f64 = 50.0;

/// A zone that takes files by click, keyboard or drop. `label` is the input's accessible name.
pub fn file_drop(
    label: &str,
    hint: &str,
    accept: &'static str,
    on_files: impl Fn(Vec<File>) + 'static,
) -> AnyView {
    fn boxed(label: &str, hint: &str, accept: &'static str, on_files: Box<dyn Fn(Vec<File>)>) -> AnyView {
        let take = move |event: web_sys::Event| {
            let input: HtmlInputElement = event_target(&event);
            let files = files_of(input.files());
            // Choosing the same file again must count as a change.
            input.set_value("");
            if !files.is_empty() {
                on_files(files);
            }
        };
        view! {
            <div class="file-drop">
                <strong aria-hidden="true">{label.to_owned()}</strong>
                " "
                <span class="hint">{hint.to_owned()}</span>
                <input type="file" multiple aria-label=label.to_owned() accept=accept title="" on:change=take />
            </div>
        }
        .into_any()
    }
    boxed(label, hint, accept, Box::new(on_files))
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.map_or_else(Vec::new, |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

pub async fn read_file(file: File) -> Result<RawFile, Failure> {
    let name = file.name();
    if file.size() > MAX_FILE_MEGABYTES * 1e6 {
        return Err(Failure::new(
            FailureKind::TooLarge,
            format!("“{name}” is too large: the limit is {} MB.", MAX_FILE_MEGABYTES as u32),
            "Save the part that matters as a file of its own.",
        ));
    }
    let Ok(buffer) = JsFuture::from(file.array_buffer()).await else {
        return Err(Failure::new(
            FailureKind::Unreadable,
            format!("“{name}” could not be opened."),
            "Make sure that it is a file, not a folder, and choose it again.",
        ));
    };
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    Ok(RawFile { name, url: String::new(), content_type: file.type_(), bytes })
}

pub async fn read_document(file: File) -> Result<Document, Failure> {
    with_encoding(read_file(file).await?, engine::extract).await
}
