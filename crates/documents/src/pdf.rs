//! The text of a PDF, with the start of each page.

use pdf_extract::{Dictionary, Object, PlainTextOutput, Stream, decode_text_string, output_doc_page};
use sourcebound_ports::Document;

use crate::lines;
use crate::refusal::Refusal;

const MAX_PAGES: usize = 2_000;
/// A scanner may stamp a few words on each page.
const SCAN_LETTERS_PER_PAGE: usize = 25;
const LIGATURES: [(char, &str); 5] = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl")];

/// The date in a file's properties is when it was saved, not published, so it is left out.
pub fn read(bytes: &[u8]) -> Result<Document, Refusal> {
    let mut pdf = pdf_extract::Document::load_mem(bytes).map_err(|_| Refusal::damaged())?;
    if pdf.is_encrypted() && pdf.decrypt("").is_err() {
        return Err(Refusal::unreadable("has a password", "Save a copy without one, or paste its text."));
    }
    let pages = pdf.get_pages();
    match pages.len() {
        0 => return Err(Refusal::damaged()),
        1..=MAX_PAGES => {}
        _ => return Err(Refusal::too_large(format_args!("more than {MAX_PAGES} pages"))),
    }
    // The parser would take the pixels of a picture for drawing commands.
    let mut has_pictures = false;
    for picture in pdf.objects.values_mut().filter(|object| is_image(object)) {
        *picture = Stream::new(Dictionary::new(), Vec::new()).into();
        has_pictures = true;
    }
    let mut document = Document::default();
    for &number in pages.keys() {
        let page = page_text(&pdf, number)?;
        let continues = lines::runs_on(&document.text, &page);
        lines::append(&mut document.text, &page, continues);
        document.page_starts.push(document.text.len() - page.len());
    }
    let letters = document.text.chars().filter(|c| c.is_alphanumeric()).count();
    if letters == 0 || letters < SCAN_LETTERS_PER_PAGE * pages.len() && has_pictures {
        return Err(Refusal::unreadable(
            "is a scanned PDF: its pages are pictures, with no text",
            "Run it through text recognition (OCR), or paste the passage that you need.",
        ));
    }
    Ok(Document {
        title: property(&pdf, b"Title").unwrap_or_default(),
        author: property(&pdf, b"Author"),
        ..document
    })
}

fn page_text(pdf: &pdf_extract::Document, number: u32) -> Result<String, Refusal> {
    let mut text = String::new();
    output_doc_page(pdf, &mut PlainTextOutput::new(&mut text), number).map_err(|_| {
        Refusal::unreadable(format!("is damaged on page {number}"), "Save it again, or paste its text.")
    })?;
    let text = LIGATURES.iter().fold(text, |text, (ligature, letters)| text.replace(*ligature, letters));
    // A page number would otherwise join the sentence that runs past it.
    let printed = number.to_string();
    let text = text.trim();
    let text =
        text.rsplit_once('\n').filter(|(_, last)| last.trim() == printed).map_or(text, |(rest, _)| rest);
    let text =
        text.split_once('\n').filter(|(first, _)| first.trim() == printed).map_or(text, |(_, rest)| rest);
    Ok(lines::unwrap(text))
}

fn is_image(object: &Object) -> bool {
    let subtype = object.as_stream().and_then(|stream| stream.dict.get(b"Subtype")?.as_name());
    subtype.is_ok_and(|subtype| subtype == b"Image")
}

fn property(pdf: &pdf_extract::Document, name: &[u8]) -> Option<String> {
    let info = pdf.trailer.get_deref(b"Info", pdf).ok()?.as_dict().ok()?;
    let value = decode_text_string(info.get_deref(name, pdf).ok()?).ok()?;
    // What programs fill in for those who did not.
    let is_filler = ["untitled", "anonymous", "unknown"]
        .contains(&value.trim_matches(['(', ')']).to_lowercase().as_str());
    (!is_filler).then_some(value)
}
