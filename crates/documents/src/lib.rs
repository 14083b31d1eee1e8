//! Text from web pages, documents and lists of claims.
//!
//! The parsers behind this crate can panic or run long on a damaged file. Natively a panic is caught; in the
//! browser the crate runs in a worker of its own, which is thrown away when that happens.

mod archive;
mod claim_list;
mod decode;
mod docx;
mod extract;
mod html;
mod lines;
mod markdown;
mod pdf;
mod refusal;
mod table;

pub use claim_list::read_claim_list;
pub use extract::extract;
