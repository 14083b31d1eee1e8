//! Kinds of site. These say what a site is, by its own account, and never how far to trust it.

use sourcebound_report::host_of;

#[rustfmt::skip]
const PRIMARY: &[&str] = &[
    "gov", "mil", "int", "europa.eu", "un.org", "worldbank.org", "imf.org", "oecd.org", "ipcc.ch",
    "europepmc.org", "parliament.uk", "nhs.uk", "gc.ca", "canada.ca", "admin.ch", "bund.de", "bundestag.de",
    "destatis.de", "insee.fr", "go.jp", "go.kr", "gv.at", "govt.nz", "gouv.fr", "gob.es", "gob.mx", "gov.uk",
    "gov.au", "gov.br", "gov.in", "gov.ie", "gov.za", "gov.ng", "go.ke", "gov.sg", "gov.ph", "gov.pl", "gov.it",
];

/// The addresses of preprints, which anyone may post. Anyone can get a DOI too, so doi.org is not listed above.
const PREPRINTS: &[&str] = &["europepmc.org/article/ppr/", "europepmc.org/abstract/ppr/"];

/// What countries put between an owner's name and their own ending, as in co.uk and gob.mx.
#[rustfmt::skip]
const KINDS_OF_OWNER: &[&str] = &[
    "ac", "co", "com", "edu", "gc", "go", "gob", "gouv", "gov", "govt", "gv", "mil", "ne", "net", "nhs", "nic",
    "or", "org", "police", "sch",
];

#[rustfmt::skip]
const FACT_CHECKERS: &[&str] = &[
    "africacheck.org", "altnews.in", "aosfatos.org", "boomlive.in", "checkyourfact.com", "chequeado.com",
    "climatefeedback.org", "correctiv.org", "factcheck.afp.com", "factcheck.org", "factly.in", "factuel.afp.com",
    "faktencheck.afp.com", "fullfact.org", "healthfeedback.org", "leadstories.com", "logicallyfacts.com",
    "maldita.es", "mimikama.org", "newtral.es", "pagellapolitica.it", "pesacheck.org", "politifact.com",
    "polygraph.info", "science.feedback.org", "snopes.com", "truthorfiction.com", "verafiles.org",
];

#[rustfmt::skip]
const SATIRE: &[&str] = &[
    "babylonbee.com", "betootaadvocate.com", "clickhole.com", "der-postillon.com", "duffelblog.com",
    "elmundotoday.com", "legorafi.fr", "newsthump.com", "reductress.com", "thebeaverton.com",
    "thedailymash.co.uk", "theonion.com", "waterfordwhispersnews.com",
];

/// Whether an address is on one of the sites or their subdomains. A site may be typed as a whole address.
pub fn is_listed(url: &str, sites: &[impl AsRef<str>]) -> bool {
    let Some(host) = host_of(url) else { return false };
    sites.iter().any(|site| {
        let site = site.as_ref().trim().trim_start_matches(['*', '.']);
        let address = if site.contains("://") { site.to_owned() } else { format!("https://{site}") };
        // Parsing gives a name in another script the form that it has in addresses.
        let site = url::Url::parse(&address).ok().and_then(|address| host_of(address.as_str()));
        site.and_then(|site| host.strip_suffix(&site))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    })
}

/// The name that a host's owner registered: bbc.co.uk for news.bbc.co.uk. The Public Suffix List would tell the
/// tenants of one blog host apart too, but it is a large download, and to count them as one errs on the safe side.
pub fn registered_name(host: &str) -> String {
    let labels: Vec<&str> = host.split('.').collect();
    let kept = match labels[..] {
        [.., last] if last.parse::<u8>().is_ok() => labels.len(),
        [.., kind, country] if country.len() == 2 && KINDS_OF_OWNER.contains(&kind) => 3,
        _ => 2,
    };
    labels[labels.len().saturating_sub(kept)..].join(".")
}

pub fn is_primary(url: &str) -> bool {
    let lower = url.to_lowercase();
    is_listed(url, PRIMARY) && !PREPRINTS.iter().any(|preprint| lower.contains(preprint))
}

pub fn is_satire(url: &str) -> bool {
    is_listed(url, SATIRE)
}

/// Newsrooms file their own fact-checks under a path that says so.
pub fn is_fact_check(url: &str) -> bool {
    let plain = url.to_lowercase().replace(['-', '_'], "");
    is_listed(url, FACT_CHECKERS) || ["/factcheck", "/faktencheck"].iter().any(|path| plain.contains(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_covers_its_subdomains_however_it_is_typed() {
        for site in ["news.example", " NEWS.example ", "https://www.news.example/a", "*.news.example"] {
            assert!(is_listed("https://world.news.example/story", &[site]), "{site}");
            assert!(!is_listed("https://fakenews.example/", &[site]), "{site}");
        }
        assert!(!is_listed("https://news.example/", &[""]));
    }

    #[test]
    fn a_lookalike_is_not_a_primary_source() {
        assert!(is_primary("https://www.census.gov/data"));
        assert!(!is_primary("https://census.gov.example.com/"));
        assert!(!is_primary("https://example.com/census.gov"));
    }

    #[test]
    fn a_newsroom_fact_check_is_known_by_its_path() {
        assert!(is_fact_check("https://news.example/fact-check/bridge"));
        assert!(!is_fact_check("https://news.example/world/bridge"));
    }

    #[test]
    fn a_preprint_is_not_a_primary_source() {
        assert!(is_primary("https://europepmc.org/article/MED/1"));
        assert!(!is_primary("https://europepmc.org/article/PPR/PPR1"));
        assert!(!is_primary("https://doi.org/10.48550/arXiv.1"));
        assert!(!is_primary("https://doi.org/10.5281/zenodo.1"));
    }

    #[test]
    fn an_owners_hosts_share_one_name() {
        for (host, name) in [
            ("news.bbc.co.uk", "bbc.co.uk"),
            ("bbc.co.uk", "bbc.co.uk"),
            ("edition.cnn.com", "cnn.com"),
            ("de.m.wikipedia.org", "wikipedia.org"),
            ("sport.orf.at", "orf.at"),
            ("ons.gov.uk", "ons.gov.uk"),
            ("gov.uk", "gov.uk"),
            ("203.0.113.7", "203.0.113.7"),
        ] {
            assert_eq!(registered_name(host), name);
        }
    }
}
