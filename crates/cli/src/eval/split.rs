//! The one split between rows that may be fitted on and rows that measure.

use sha2::{Digest, Sha256};

/// Whether a claim, or the title of the article that it is about, is kept for measuring. It depends on the
/// letters and digits alone, so a claim falls on the same side in every file that repeats it.
pub fn is_held_out(text: &str) -> bool {
    let plain: String = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    Sha256::digest(plain)[0] % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_first_byte_of_the_hash_whatever_the_spelling() {
        // SHA-256 of "abc" starts with 0xba, and that of the empty string with 0xe3.
        assert!(!is_held_out("abc") && !is_held_out(" A, b-C."));
        assert!(is_held_out("?"));
    }
}
