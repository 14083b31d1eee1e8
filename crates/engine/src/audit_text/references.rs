//! Finds the source behind each citation marker: among the user's documents, or at its address.

use std::{collections::HashMap, sync::Arc};

use futures::{StreamExt, stream};
use sourcebound_ports::{Failure, FailureKind, PageReader};
use sourcebound_report::{Remark, Source, Step};
use sourcebound_text::{CitedText, Marker, Reference, shorten, terms};

use crate::{journal::Journal, sources::page_key};

const MAX_ADDRESSES: usize = 200;
const READS_AT_ONCE: usize = 4;
const FOUND_BY: &str = "the text's own link";

#[derive(Clone)]
pub enum Target {
    Source(Source),
    /// Why there is nothing to audit against.
    Missing(Remark),
    /// An address that could not be read in an earlier run.
    Unread,
}

pub struct Library<'a> {
    cited: &'a CitedText,
    /// The user's documents in the order given, rejected ones too, so that numbers keep their places.
    documents: Vec<Source>,
    /// The pages that were read, by the key of the address that the text gives.
    fetched: HashMap<String, Target>,
    journal: &'a Journal,
}

impl<'a> Library<'a> {
    /// With what the report already holds.
    pub fn new(journal: &'a Journal, cited: &'a CitedText) -> Self {
        let (documents, pages): (Vec<_>, Vec<_>) = journal
            .read(|report| report.sources.clone())
            .into_iter()
            .partition(|source| source.found_by.is_none());
        let fetched =
            pages.into_iter().map(|page| (key_of(&page.document.url), Target::Source(page))).collect();
        Self { cited, documents, fetched, journal }
    }

    /// Reads each cited address that no source stands for.
    pub async fn fetch(&mut self, pages: &dyn PageReader) -> Result<(), Failure> {
        let markers = self.cited.sentences.iter().flat_map(|sentence| &sentence.markers);
        let unheld = markers.filter(|marker| matches!(self.target_of(marker), Target::Unread));
        let mut addresses: Vec<&str> = unheld.filter_map(|marker| self.address_of(marker)).collect();
        addresses.sort_unstable();
        addresses.dedup();
        if addresses.len() > MAX_ADDRESSES {
            let cause =
                format!("The text cites {} addresses, and the limit is {MAX_ADDRESSES}.", addresses.len());
            return Err(Failure::new(FailureKind::TooLarge, cause, "Audit it in parts."));
        }
        let journal = self.journal;
        let reads = stream::iter(addresses)
            .map(async |address| (key_of(address), read(journal, pages, address).await));
        let read: Vec<_> = reads.buffered(READS_AT_ONCE).collect().await;
        self.fetched.extend(read);
        Ok(())
    }

    pub fn target_of(&self, marker: &Marker) -> Target {
        let fetched =
            || Some(self.fetched.get(&key_of(self.address_of(marker)?)).cloned().unwrap_or(Target::Unread));
        let (Marker::Label(name) | Marker::Url(name)) = marker;
        match self.document_for(marker).cloned().map(Target::Source).or_else(fetched) {
            Some(Target::Source(source))
                if self.journal.read(|report| report.rejected.contains(&source.id)) =>
            {
                Target::Missing(Remark::SourceRejected)
            }
            Some(target) => target,
            None => Target::Missing(Remark::NoSource(shorten(name, 80))),
        }
    }

    fn reference_of(&self, marker: &Marker) -> Option<&'a Reference> {
        self.cited
            .references
            .iter()
            .find(|reference| matches!(marker, Marker::Label(label) if *label == reference.label))
    }

    fn address_of<'m>(&self, marker: &'m Marker) -> Option<&'m str>
    where
        'a: 'm,
    {
        match marker {
            Marker::Url(url) => Some(url),
            Marker::Label(_) => self.reference_of(marker)?.url.as_deref(),
        }
    }

    /// By address, then by title. Only where the text has no source list does `[2]` mean the second document.
    fn document_for(&self, marker: &Marker) -> Option<&Source> {
        let key = self.address_of(marker).and_then(page_key);
        let at_address = |source: &&Source| {
            let document = &source.document;
            key.is_some() && [&document.url, &document.title].iter().any(|address| page_key(address) == key)
        };
        let by_address = self.documents.iter().find(at_address);
        let Marker::Label(label) = marker else { return by_address };
        let by_title = || self.titled(self.reference_of(marker).map_or(label, |reference| &reference.title));
        let by_place = || {
            let has_no_addresses = self.cited.references.iter().all(|reference| reference.url.is_none());
            let is_whole_list = self.cited.references.is_empty()
                || (has_no_addresses && self.cited.references.len() == self.documents.len());
            self.documents.get(label.parse::<usize>().ok()?.checked_sub(1)?).filter(|_| is_whole_list)
        };
        by_address.or_else(by_title).or_else(by_place)
    }

    /// The one document whose title's words all stand in the reference, or the other way round.
    fn titled(&self, reference: &str) -> Option<&Source> {
        let wanted = terms(reference);
        if wanted.iter().all(|term| term.starts_with(char::is_numeric)) {
            return None;
        }
        let within = |part: &[String], whole: &[String]| {
            !part.is_empty() && part.iter().all(|term| whole.contains(term))
        };
        let mut matches = self.documents.iter().filter(|source| {
            let title = terms(&source.document.title);
            within(&title, &wanted) || within(&wanted, &title)
        });
        matches.next().filter(|_| matches.next().is_none())
    }
}

fn key_of(address: &str) -> String {
    page_key(address).unwrap_or_else(|| address.to_owned())
}

async fn read(journal: &Journal, pages: &dyn PageReader, address: &str) -> Target {
    match pages.read(address).await {
        Ok(document) => Target::Source(journal.add_source(Arc::new(document), Some(FOUND_BY.into()))),
        Err(failure) => {
            let (url, reason) = (address.to_owned(), failure.cause.clone());
            journal.step(Step::LeftOut { title: shorten(address, 120), url, reason });
            Target::Missing(Remark::SourceUnread(failure.to_string()))
        }
    }
}
