use std::net::{Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

/// Endings of names that only a private network resolves.
const PRIVATE_ENDINGS: [&str; 10] =
    ["localhost", "localdomain", "local", "internal", "intranet", "private", "lan", "home", "corp", "arpa"];

/// Whether an address from a search result or a page may be fetched: http(s), with no password, on a host that
/// is not this device or its network. It judges the spelling only and looks nothing up.
pub fn is_public_address(address: &str) -> bool {
    let Ok(url) = Url::parse(address) else { return false };
    let is_public_host = match url.host() {
        Some(Host::Domain(name)) => {
            let ending = name.trim_end_matches('.').rsplit_once('.');
            ending.is_some_and(|(_, ending)| !PRIVATE_ENDINGS.contains(&ending))
        }
        Some(Host::Ipv4(ip)) => is_public_v4(ip),
        Some(Host::Ipv6(ip)) => is_public_v6(ip),
        None => false,
    };
    is_public_host
        && matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().is_none()
}

/// The same rule for an address that a name resolved to.
pub fn is_public_ip(ip: std::net::IpAddr) -> bool {
    match ip {
        std::net::IpAddr::V4(ip) => is_public_v4(ip),
        std::net::IpAddr::V6(ip) => is_public_v6(ip),
    }
}

fn is_public_v4(ip: Ipv4Addr) -> bool {
    // "This network", carrier-grade NAT, protocol assignments, benchmarking, multicast and reserved.
    let special = matches!(
        ip.octets(),
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [224..=255, ..]
    );
    !(special || ip.is_private() || ip.is_loopback() || ip.is_link_local() || ip.is_documentation())
}

/// Global unicast, less the ranges that tunnel to an IPv4 address or serve as examples.
fn is_public_v6(ip: Ipv6Addr) -> bool {
    match ip.segments() {
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x2002, ..] => false,
        [first, ..] => (0x2000..0x3fff).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_sites_are_public() {
        let addresses = "https://news.example/a?b#c HTTP://News.Example.:8443 https://bücher.example \
            https://localhost.news.example https://172.32.0.1 https://100.128.0.1 https://[2a00::1]/";
        for address in addresses.split(' ') {
            assert!(is_public_address(address), "{address}");
        }
    }

    #[test]
    fn this_device_and_its_network_are_not_in_any_spelling() {
        let hosts = "localhost LOCALHOST. app.localhost ｌｏｃａｌｈｏｓｔ %6cocalhost printer printer. nas.local \
            wiki.internal router.lan box.home.arpa 127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. \
            ①②⑦.0.0.1 0 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 \
            192.0.0.8 198.18.0.1 203.0.113.5 224.0.0.1 255.255.255.255 [::1] [::] [::ffff:127.0.0.1] [::7f00:1] \
            [fe80::1] [fd00::1] [ff02::1] [64:ff9b::a00:1] [2002:7f00:1::] [2001::1] [2001:db8::1] \
            news.example@127.0.0.1 127.0.0.1\\@news.example 127.0.0.1#.news.example";
        for host in hosts.split(' ') {
            assert!(!is_public_address(&format!("http://{host}/")), "{host}");
        }
    }

    #[test]
    fn only_plain_web_addresses_are() {
        let addresses = "javascript:alert(1) data:text/html,x file:///etc/hosts ftp://news.example \
            blob:https://news.example/1 chrome-extension://a.b/c https://me:pw@news.example //news.example /a ";
        for address in addresses.split(' ') {
            assert!(!is_public_address(address), "{address}");
        }
    }
}
