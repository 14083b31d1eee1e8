//! Lenient reading of replies: services add, drop and null their fields without notice.

use serde_json::Value;
use sourcebound_ports::Date;

pub trait Lenient {
    /// Empty unless it is a string.
    fn text(&self) -> &str;
    /// Empty unless it is an array.
    fn items(&self) -> &[Value];
    fn date(&self) -> Option<Date>;
    /// A number of tokens, where zero means unknown.
    fn tokens(&self) -> Option<u32>;
}

impl Lenient for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn date(&self) -> Option<Date> {
        sourcebound_text::parse_date(self.as_str()?).ok()
    }

    fn tokens(&self) -> Option<u32> {
        u32::try_from(self.as_u64()?).ok().filter(|&count| count > 0)
    }
}
