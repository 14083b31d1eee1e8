//! The text of a PDF, worked out from where its glyphs are drawn.
//!
//! `canvas` collects the glyphs that can be seen, and `words` joins them. `furniture` takes out headers and page and
//! line numbers, `columns` puts the rest in reading order, and `flow` joins the lines into paragraphs.

mod canvas;
mod columns;
mod flow;
mod furniture;
mod rows;
mod words;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use sourcebound_ports::{Document, UnreadPart};

use crate::lines::MAX_TEXT_BYTES;
use crate::refusal::Refusal;
use canvas::Drawn;
use words::Page;

const MAX_PAGES: usize = 2_000;
const END_MARK: &[u8] = b"%%EOF";
const END_BYTES: usize = 1_024;
/// A scanner may stamp a few words on each page.
const SCAN_LETTERS: usize = 25;
/// The share of a page's glyphs that may be unknown, or lie on other glyphs.
const MAX_DOUBTFUL: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    Scanned,
    Garbled,
    Damaged,
}

/// The date in a file's properties is when it was saved, not published, so it is left out.
pub fn read(bytes: &[u8]) -> Result<Document, Refusal> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::InvalidEncryption) | LoadPdfError::Invalid => {
            Refusal::damaged()
        }
        LoadPdfError::Decryption(_) => {
            Refusal::unreadable("has a password", "Save a copy without one, or paste its text.")
        }
    })?;
    match pdf.pages().len() {
        0 => return Err(Refusal::damaged()),
        1..=MAX_PAGES => {}
        _ => return Err(Refusal::too_large(format_args!("more than {MAX_PAGES} pages"))),
    }
    let cache = InterpreterCache::new();
    let (mut pages, mut doubts, mut glyphs) = (Vec::new(), Vec::new(), 0);
    for (page, number) in pdf.pages().iter().zip(1..) {
        let drawn = canvas::draw(page, &cache);
        glyphs += drawn.glyphs.len();
        if glyphs > MAX_TEXT_BYTES {
            return Err(Refusal::too_much_text());
        }
        pages.push(confident(drawn).unwrap_or_else(|doubt| {
            doubts.push((number, doubt));
            Page::default()
        }));
    }
    if pages.iter().all(|page| page.body.is_empty())
        && let Some(&(_, doubt)) = doubts.first()
    {
        // A download that broke off loses its fonts or pictures, which come last.
        let is_whole = bytes.windows(END_MARK.len()).rev().take(END_BYTES).any(|mark| mark == END_MARK);
        return Err(refusal(if is_whole { doubt } else { Doubt::Damaged }));
    }
    furniture::remove(&mut pages);
    let unread: Vec<usize> = doubts.iter().map(|&(number, _)| number).collect();
    let (text, page_starts) = flow::text(pages, &unread);
    Ok(Document {
        title: property(&pdf.metadata().title).unwrap_or_default(),
        author: property(&pdf.metadata().author),
        text,
        page_starts,
        unread: unread.into_iter().map(UnreadPart::Page).collect(),
        ..Document::default()
    })
}

fn confident(drawn: Drawn) -> Result<Page, Doubt> {
    let count = |test: fn(char) -> bool| drawn.glyphs.iter().filter(|glyph| test(glyph.c)).count();
    let (marks, letters) =
        (count(|c| !c.is_whitespace() && !"._-·…".contains(c)), count(char::is_alphanumeric));
    let unknown = count(|c| c == char::REPLACEMENT_CHARACTER);
    let too_many = |doubtful: usize| doubtful as f32 > MAX_DOUBTFUL * marks as f32;
    if drawn.is_damaged {
        return Err(Doubt::Damaged);
    }
    // A font that maps its glyphs to the wrong characters gives mostly punctuation.
    if too_many(unknown) || marks > 100 && letters * 5 < marks * 2 {
        return Err(Doubt::Garbled);
    }
    if drawn.has_large_picture && letters < SCAN_LETTERS || drawn.has_picture && letters == 0 {
        return Err(Doubt::Scanned);
    }
    let page = words::page(drawn);
    if too_many(rows::overlapping_glyphs(&page.body)) { Err(Doubt::Garbled) } else { Ok(page) }
}

fn refusal(doubt: Doubt) -> Refusal {
    const RECOGNISE: &str = "Run it through text recognition (OCR), or paste the passage that you need.";
    match doubt {
        Doubt::Scanned => {
            Refusal::unreadable("is a scanned PDF: its pages are pictures, with no text", RECOGNISE)
        }
        Doubt::Garbled => {
            Refusal::unreadable("has no page whose letters can be read with confidence", RECOGNISE)
        }
        Doubt::Damaged => Refusal::damaged(),
    }
}

fn property(bytes: &Option<Box<[u8]>>) -> Option<String> {
    // Without a byte order mark it is in PDF's own encoding, whose letters are those of Windows-1252.
    let (value, ..) = encoding_rs::WINDOWS_1252.decode(bytes.as_ref()?);
    // What programs fill in for those who did not.
    let is_filler = ["untitled", "anonymous", "unknown", "about:blank"]
        .contains(&value.trim_matches(['(', ')']).to_lowercase().as_str());
    (!is_filler).then(|| value.into_owned())
}
