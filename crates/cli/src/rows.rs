//! JSON Lines in and out.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

const MAX_FILE_BYTES: u64 = 1 << 30;

/// One line of a file. A line that cannot be read does not stop the others.
pub struct Row<T> {
    /// The row's own `id`, or failing that its line number.
    pub id: Value,
    pub fields: Result<T>,
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", path.display());
    let input: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(std::fs::File::open(path).with_context(unreadable)?),
    };
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{} is larger than the limit of 1 GB", path.display());
    Ok(bytes)
}

/// One JSON list of rows is read too.
pub fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<Row<T>>> {
    let bytes = read_bytes(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{} is not UTF-8 or UTF-16 text. Save it as UTF-8.", path.display());
    if text.trim_start().starts_with('[') {
        let list: Vec<Value> =
            serde_json::from_str(&text).with_context(|| format!("cannot read {}", path.display()))?;
        return Ok((1..).zip(list).map(|(number, row)| parse_row(number, &row.to_string())).collect());
    }
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    Ok(lines.map(|(number, line)| parse_row(number, line)).collect())
}

/// For files in which a bad line would falsify the result, such as labelled data or a corpus.
pub fn read_all<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let rows = read_rows(path)?.into_iter().map(|row| row.fields);
    rows.collect::<Result<_>>().with_context(|| format!("cannot read {}", path.display()))
}

fn parse_row<T: DeserializeOwned>(number: usize, line: &str) -> Row<T> {
    let object = match serde_json::from_str::<serde_json::Map<String, Value>>(line) {
        Ok(object) => object,
        Err(error) => {
            let fields = Err(anyhow!("line {number} is not a JSON object (column {})", error.column()));
            return Row { id: json!(number), fields };
        }
    };
    let object = Value::Object(object.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect());
    let id = object.get("id").or(object.pointer("/metadata/id")).cloned().unwrap_or(json!(number));
    Row { id, fields: serde_json::from_value(object).with_context(|| format!("line {number}")) }
}

pub fn print_row(row: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(row)?)?)
}

pub fn print_error(id: &Value, error: &anyhow::Error) -> Result<()> {
    print_row(&json!({ "id": id, "error": format!("{error:#}") }))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on standard error, hidden where that is not a terminal.
pub fn progress(rows: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left");
    ProgressBar::new(rows as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
