//! Language-model and search services behind the engine's ports.
//!
//! The page uses only the settings types and [`sign_in_address`]. Everything that sends a request runs in the
//! engine worker or on the command line.

mod chat;
mod json;
mod pages;
mod probe;
mod public_address;
mod search;
mod settings;
mod sign_in;
mod transport;

use std::rc::Rc;

pub use chat::{BrowserCall, BrowserEvent, BrowserLink, BrowserModel, ListedModel};
pub use probe::{Answer, Probe, run_probe, test_model};
pub use public_address::{is_public_address, is_public_ip};
pub use settings::{
    Connection, Connections, Destination, Key, KeyNeed, Keys, Preset, Role, Service, Settings,
};
pub use sign_in::sign_in_address;
use sourcebound_ports::{Clock, Extractor, Http, LanguageModel, PageReader, Search};
use transport::Network;

/// The language model that is switched on. One that is half set up fails when it is used, with what is missing.
/// The browser's own is a [`BrowserModel`], which its host makes.
pub fn language_model(
    connections: &Connections,
    http: Rc<dyn Http>,
    clock: Rc<dyn Clock>,
) -> Option<Rc<dyn LanguageModel>> {
    let service = connections.in_use(Role::LanguageModel).next()?;
    Some(Rc::new(chat::Client::new(connections, service, Network { http, clock })))
}

/// The search services that are switched on, with earlier fact-checks first.
pub fn searches(
    connections: &Connections,
    http: Rc<dyn Http>,
    clock: Rc<dyn Clock>,
    extractor: Rc<dyn Extractor>,
) -> Vec<Rc<dyn Search>> {
    let network = Network { http, clock };
    let pages = Rc::new(pages::Pages::new(connections, network.clone(), extractor));
    let adapter = |service| {
        let index = search::Index::new(connections, service, network.clone());
        Rc::new(search::Adapter { index, pages: pages.clone() }) as Rc<dyn Search>
    };
    connections.in_use(Role::Search).map(adapter).collect()
}

/// Reads public addresses from this device, and through the user's reader service where that fails.
pub fn page_reader(
    connections: &Connections,
    http: Rc<dyn Http>,
    clock: Rc<dyn Clock>,
    extractor: Rc<dyn Extractor>,
) -> Rc<dyn PageReader> {
    Rc::new(pages::Pages::new(connections, Network { http, clock }, extractor))
}
