//! Writing tasks, in our own form and in that of CheckThat! 2026 Task 3.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sourcebound_ports::{Document, RawFile};
use sourcebound_report::{Claim, Task, Verdict};
use sourcebound_text::parse_date;

use crate::{
    adapters::Page,
    rows::{Row, read_bytes, read_rows},
};

#[derive(Serialize)]
pub struct WritingTask {
    pub task: Task,
    pub documents: Vec<Document>,
    /// A person's article on the same claim.
    pub reference: Option<String>,
}

#[derive(Deserialize)]
struct Own {
    claim: String,
    verdict: Value,
    evidence: Vec<Page>,
    speaker: Option<String>,
    date: Option<String>,
    reference: Option<String>,
}

#[derive(Deserialize)]
struct CheckThat {
    metadata: Metadata,
    label: Label,
}

#[derive(Deserialize)]
struct Metadata {
    claim: String,
    claimant: Option<String>,
    claim_date: Option<String>,
    /// From each address to the file that holds its text.
    premise_articles: Map<String, Value>,
}

#[derive(Deserialize)]
struct Label {
    rating: Value,
    review_article: Option<String>,
}

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Rows {id, claim, verdict, evidence}, or CheckThat! rows {metadata, label}
    tasks: PathBuf,
    /// The folder of the files that CheckThat! rows name [default: that of TASKS]
    #[arg(long, value_name = "FOLDER")]
    articles: Option<PathBuf>,
    /// Take only the first rows
    #[arg(long, value_name = "ROWS")]
    limit: Option<usize>,
}

/// A task's files are read when its turn comes.
pub fn read(args: &Args) -> Result<impl ExactSizeIterator<Item = Row<WritingTask>>> {
    let folder = args.articles.clone().or(args.tasks.parent().map(Into::into)).unwrap_or_default();
    let rows = read_rows::<Value>(&args.tasks)?.into_iter().take(args.limit.unwrap_or(usize::MAX));
    Ok(rows
        .map(move |row| Row { id: row.id, fields: row.fields.and_then(|fields| task_of(fields, &folder)) }))
}

fn task_of(fields: Value, folder: &Path) -> Result<WritingTask> {
    if fields.get("metadata").is_none() || fields.get("claim").is_some() {
        let Own { claim, verdict, evidence, speaker, date, reference } = serde_json::from_value(fields)?;
        let documents = evidence.into_iter().map(Page::into_document).collect();
        return Ok(WritingTask { task: write(claim, speaker, date, &verdict)?, documents, reference });
    }
    let CheckThat { metadata, label } = serde_json::from_value(fields)?;
    let mut documents = Vec::new();
    for (url, file) in &metadata.premise_articles {
        match read_premise(folder, file) {
            Ok(document) => documents.push(Document { url: url.clone(), ..document }),
            Err(error) => eprintln!("Skipped the premise {url}: {error:#}"),
        }
    }
    ensure!(!documents.is_empty(), "none of its premise articles could be read");
    Ok(WritingTask {
        documents,
        task: write(metadata.claim, metadata.claimant, metadata.claim_date, &label.rating)?,
        reference: label
            .review_article
            .and_then(|name| read_article(folder, &name).ok())
            .map(|article| article.text),
    })
}

fn write(text: String, speaker: Option<String>, date: Option<String>, rating: &Value) -> Result<Task> {
    let date = date.filter(|date| !date.trim().is_empty()).map(|date| parse_date(&date)).transpose()?;
    Ok(Task::Write { claim: Claim { speaker, date, ..Claim::new(text) }, verdict: verdict_of(rating)? })
}

fn read_premise(folder: &Path, file: &Value) -> Result<Document> {
    let name = file.as_str().context("its file is not a name")?;
    let document = read_article(folder, name)?;
    ensure!(!document.text.trim().is_empty(), "{name} has no text");
    Ok(document)
}

/// The task's own files are JSON lists of lines. A row cannot name a file outside the folder, whose text would
/// go to the language model.
fn read_article(folder: &Path, name: &str) -> Result<Document> {
    let stays_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(stays_inside, "{name} is outside the folder of articles");
    let beside = folder.join(name);
    let bytes = read_bytes(&if beside.exists() { beside } else { folder.join("articles").join(name) })?;
    match serde_json::from_slice::<Vec<String>>(&bytes) {
        Ok(lines) => Ok(Document { text: lines.join("\n"), ..Document::default() }),
        Err(_) => Ok(crate::reader::extract(RawFile { name: name.into(), bytes, ..RawFile::default() })?),
    }
}

/// The numbers are CheckThat!'s.
pub fn verdict_of(rating: &Value) -> Result<Verdict> {
    let words = rating.as_str().map_or_else(|| rating.to_string(), str::to_owned);
    Ok(match words.trim().trim_end_matches(['.', '!']).to_lowercase().replace(['_', '-'], " ").as_str() {
        "true" | "mostly true" | "correct" | "supported" | "2" => Verdict::True,
        "false" | "mostly false" | "incorrect" | "refuted" | "pants on fire" | "0" => Verdict::False,
        "mixed" | "mixture" | "conflicting" | "half true" | "partly true" | "partly false"
        | "partially true" | "partially false" | "misleading" | "missing context" | "1" => Verdict::Mixed,
        "unknown" | "unproven" | "not enough evidence" | "not enough info" => Verdict::Unknown,
        _ => bail!("the verdict {rating} is not true, false, mixed or unknown"),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_unreadable_premise_is_skipped_unless_none_is_left() {
        let folder = std::env::temp_dir().join(format!("sourcebound-premises-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        for (name, text) in
            [("good.json", r#"["The bridge opened."]"#), ("blank.json", "[]"), ("empty.txt", "")]
        {
            std::fs::write(folder.join(name), text).unwrap();
        }
        let read = |premises: Value| {
            let metadata = json!({ "claim": "The bridge opened.", "premise_articles": premises });
            task_of(json!({ "metadata": metadata, "label": { "rating": 2 } }), &folder)
        };
        let some =
            read(json!({ "a": "gone.json", "b": "good.json", "c": "blank.json", "d": "empty.txt", "e": 7 }));
        let none = read(json!({ "a": "gone.json" }));
        std::fs::remove_dir_all(&folder).unwrap();
        assert_eq!(Vec::from_iter(some.unwrap().documents.into_iter().map(|document| document.url)), ["b"]);
        assert!(none.is_err());
    }
}
