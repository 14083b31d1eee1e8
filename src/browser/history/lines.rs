//! The lines of a backup, read without holding the whole file in memory.

use js_sys::Uint8Array;
use sourcebound_export::{FileKind, MAX_REPORT_BYTES};
use sourcebound_ports::Failure;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

const READ_BYTES: f64 = 1_000_000.0;

pub struct Lines<'a> {
    file: &'a Blob,
    position: f64,
    buffer: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub fn of(file: &'a Blob) -> Self {
        Self { file, position: 0.0, buffer: Vec::new() }
    }

    pub async fn next(&mut self) -> Result<Option<String>, Failure> {
        let mut searched = 0;
        let end = loop {
            if let Some(at) = self.buffer[searched..].iter().position(|byte| *byte == b'\n') {
                break searched + at + 1;
            }
            searched = self.buffer.len();
            if self.position >= self.file.size() {
                break searched;
            }
            if searched > MAX_REPORT_BYTES {
                // What is left of the line does not parse, and is named as any other bad line is.
                self.buffer = b"{".to_vec();
                searched = 0;
            }
            self.read_more().await.map_err(|_| FileKind::Backup.damaged("the file could not be read"))?;
        };
        let line = (end > 0).then(|| String::from_utf8_lossy(&self.buffer[..end]).into_owned());
        self.buffer.drain(..end);
        Ok(line)
    }

    async fn read_more(&mut self) -> Result<(), JsValue> {
        let slice = self.file.slice_with_f64_and_f64(self.position, self.position + READ_BYTES)?;
        self.buffer.extend(Uint8Array::new(&JsFuture::from(slice.array_buffer()).await?).to_vec());
        self.position += READ_BYTES;
        Ok(())
    }
}
