//! Symbol fonts, whose codes are not Unicode's.

const SYMBOL_FROM_32: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼";
const SYMBOL_FROM_160: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";

pub fn is_symbol_font(font: &str) -> bool {
    font == "Symbol" || font.starts_with("Wingdings") || font == "Webdings"
}

/// What `font` draws for `c`. A sign that is not known leaves a mark, so that a reader sees that one was there.
pub fn symbol(font: &str, c: char) -> char {
    // Windows moves these fonts' codes into the private use area.
    let code = match u32::from(c) {
        code @ (0..=0xFF | 0xF000..=0xF0FF) => (code & 0xFF) as usize,
        _ => return c,
    };
    let drawn = match (font, code) {
        (_, 0x20) => Some(' '),
        ("Symbol", 32..160) => SYMBOL_FROM_32.chars().nth(code - 32),
        ("Symbol", 160..) => SYMBOL_FROM_160.chars().nth(code - 160),
        ("Wingdings", 0xFB..=0xFE) => "✗✓☒☑".chars().nth(code - 0xFB),
        ("Wingdings", 0xDF..=0xE2) => "←→↑↓".chars().nth(code - 0xDF),
        ("Wingdings", 0xE7..=0xEA) => "←→↑↓".chars().nth(code - 0xE7),
        ("Wingdings", 0x6F | 0x71 | 0xA8) => Some('☐'),
        ("Wingdings", 0x6C | 0x6E | 0x9F | 0xA7) => Some('•'),
        _ if !is_symbol_font(font) => char::from_u32(code as u32),
        _ => None,
    };
    drawn.unwrap_or(char::REPLACEMENT_CHARACTER)
}
