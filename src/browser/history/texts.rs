//! The texts of documents, which checks and batches share.

use sourcebound_history::{HoldsDocuments, Packed, Texts};

use super::{
    Id,
    database::{Table, only},
    store,
};

/// What to store along with a value of `user` that needs `texts`. They are always offered again, since another
/// tab may have deleted their last user.
pub fn values(user: &Id, texts: Texts) -> impl Iterator<Item = (Table, String, String)> {
    texts.into_iter().flat_map(move |(digest, text)| {
        [
            (Table::Uses, format!("{user}/{digest}"), String::new()),
            (Table::Uses, format!("{digest}/{user}"), String::new()),
            (Table::Texts, digest, text),
        ]
    })
}

/// `None` if a text is missing.
pub async fn unpack<T: HoldsDocuments>(mut packed: Packed<T>) -> Option<T> {
    let mut texts = Texts::new();
    for digest in packed.digests() {
        texts.extend(store::read(Table::Texts, only(&digest), 1).await);
    }
    packed.unpack(&texts)
}
