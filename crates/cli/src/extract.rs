//! The main text of pages and documents.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use sourcebound_ports::{Document, RawFile};

use crate::rows::{print_row, read_bytes};

#[derive(clap::Args)]
pub struct Args {
    /// HTML, PDF, .docx, Markdown or text files
    #[arg(required = true, value_name = "PAGE")]
    files: Vec<PathBuf>,
}

/// A file that cannot be read gets a row with its error. The command fails only if every file does.
pub fn run(args: Args) -> Result<()> {
    let mut any_read = false;
    for path in &args.files {
        let file = path.to_string_lossy();
        let document = read_document(path);
        any_read |= document.is_ok();
        print_row(&match document {
            Ok(Document { title, text, author, published, page_starts, .. }) => json!({
                "file": file, "title": title, "text": text,
                "author": author, "published": published, "page_starts": page_starts,
            }),
            Err(error) => {
                eprintln!("{error:#}");
                json!({ "file": file, "error": format!("{error:#}") })
            }
        })?;
    }
    ensure!(any_read, "no file could be read");
    Ok(())
}

pub fn read_document(path: &Path) -> Result<Document> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(crate::reader::extract(RawFile { name, bytes: read_bytes(path)?, ..RawFile::default() })?)
}
