//! Finds the source behind each citation marker: among the user's documents, or at its address.

use std::{collections::HashMap, sync::Arc};

use futures::{StreamExt, stream};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Source, Step};
use sourcebound_text::{CitedText, Marker, Reference, shorten, terms};

use crate::{run::Run, sources::page_key};

const MAX_ADDRESSES: usize = 200;
const READS_AT_ONCE: usize = 4;
const FOUND_BY: &str = "the text's own link";

#[derive(Clone)]
pub enum Target {
    Source(Source),
    /// Why there is nothing to audit against.
    Missing(String),
}

pub struct Library<'a> {
    references: &'a [Reference],
    /// The user's documents in the order given, rejected ones too, so that numbers keep their places.
    documents: Vec<Source>,
    /// Each address that is cited and is not among the documents.
    fetched: HashMap<String, Target>,
    run: &'a Run,
}

impl<'a> Library<'a> {
    pub async fn gather(run: &'a Run, cited: &'a CitedText) -> Result<Self, Failure> {
        let mut documents = run.journal.read(|report| report.sources.clone());
        documents.retain(|source| source.found_by.is_none());
        let mut library = Self { references: &cited.references, documents, fetched: HashMap::new(), run };
        let markers = cited.sentences.iter().flat_map(|sentence| &sentence.markers);
        let unheld = markers.filter(|marker| library.document_for(marker).is_none());
        let mut addresses: Vec<&str> = unheld.filter_map(|marker| library.address_of(marker)).collect();
        addresses.sort_unstable();
        addresses.dedup();
        if addresses.len() > MAX_ADDRESSES {
            let cause =
                format!("The text cites {} addresses, and the limit is {MAX_ADDRESSES}.", addresses.len());
            return Err(Failure::new(FailureKind::TooLarge, cause, "Audit it in parts."));
        }
        let reads =
            stream::iter(addresses).map(async |address| (address.to_owned(), fetch(run, address).await));
        library.fetched = reads.buffered(READS_AT_ONCE).collect().await;
        Ok(library)
    }

    pub fn target_of(&self, marker: &Marker) -> Target {
        let fetched = || self.fetched.get(self.address_of(marker)?).cloned();
        let (Marker::Label(name) | Marker::Url(name)) = marker;
        match self.document_for(marker).cloned().map(Target::Source).or_else(fetched) {
            Some(Target::Source(source))
                if self.run.journal.read(|report| report.rejected.contains(&source.id)) =>
            {
                Target::Missing("Its source was rejected.".into())
            }
            Some(target) => target,
            None => Target::Missing(format!("The marker [{}] has no source.", shorten(name, 80))),
        }
    }

    fn reference_of(&self, marker: &Marker) -> Option<&'a Reference> {
        self.references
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
            let has_no_addresses = self.references.iter().all(|reference| reference.url.is_none());
            let is_whole_list = self.references.is_empty()
                || (has_no_addresses && self.references.len() == self.documents.len());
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

async fn fetch(run: &Run, address: &str) -> Target {
    let key = page_key(address);
    let known = run.journal.read(|report| {
        report.sources.iter().find(|source| key.is_some() && page_key(&source.document.url) == key).cloned()
    });
    if let Some(source) = known {
        return Target::Source(source);
    }
    match run.services.pages.read(address).await {
        Ok(document) => Target::Source(run.add_source(Arc::new(document), Some(FOUND_BY.into()))),
        Err(failure) => {
            let (url, reason) = (address.to_owned(), failure.cause.clone());
            run.journal.step(Step::LeftOut { title: shorten(address, 120), url, reason });
            Target::Missing(format!("Its source could not be read. {failure}"))
        }
    }
}
