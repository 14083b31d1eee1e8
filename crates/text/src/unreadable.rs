//! Tells a page that stands in the way of an article from the article.

/// A page with more words than this, outside its notices, has something to say.
const MAX_OTHER_WORDS: usize = 120;
/// A page with more bytes than this is never only a notice.
const MAX_BYTES: usize = 12_000;

struct Wall {
    reason: &'static str,
    /// Whole titles, or whole parts of one between separators.
    titles: &'static str,
    /// What such a page says to its reader. An article about walls does not address the reader so.
    notices: &'static str,
    /// Words that mark a further sentence as part of the notice.
    topics: &'static str,
}

const WALLS: [Wall; 4] = [
    Wall {
        reason: "bot check",
        titles: "just a moment|attention required|are you a robot|robot check|human verification|captcha|\
            pardon our interruption|one more step|verifying your browser|security check|client challenge",
        notices: "verify you are human|verify you are a human|verify that you are|verifying you are human|\
            you are not a robot|you're not a robot|are you a robot|checking your browser|\
            checking if the site connection is secure|unusual traffic from your|unusual activity from your|\
            complete the security check|complete the captcha|confirm you are a human|confirm you are human|\
            think you were a bot|you have been blocked|enable javascript and cookies|please enable javascript|\
            please enable js|you need to enable javascript|javascript is disabled in your|prove you are human|\
            making sure you're not a bot",
        topics: "browser|javascript|security|ray id|captcha|ip address|request",
    },
    Wall {
        reason: "error page",
        titles: "404|403|404 not found|not found|page not found|404 page not found|error 404|404 error|error|\
            403 forbidden|forbidden|access denied|401 unauthorized|410 gone|429 too many requests|\
            too many requests|500 internal server error|internal server error|502 bad gateway|bad gateway|\
            503 service unavailable|service unavailable|503 service temporarily unavailable|\
            504 gateway time-out|504 gateway timeout|seite nicht gefunden|page introuvable|página no encontrada",
        notices: "page you requested|page you are looking for|page you're looking for|page you were looking for|\
            we can't find that page|we can't find the page|we couldn't find that page|we couldn't find the page|\
            this page could not be found|this page doesn't exist|this page does not exist|\
            this page is no longer available|requested url was not found|you don't have permission to access|\
            the server encountered an internal error|not available in your country|not available in your region|\
            this site is down for maintenance|this domain is for sale",
        topics: "page|server|error",
    },
    Wall {
        reason: "paywall",
        titles: "subscribe to read|subscribe to continue|subscription required|sign in|log in|login",
        notices: "subscribe to continue|subscribe to read|subscribe now to read|subscribe now for full|subscribe to unlock|\
            subscribe to keep reading|to continue reading|to keep reading, |sign in to continue|log in to continue|\
            sign in to read|log in to read|register to continue|register to read|already a subscriber|\
            this article is for subscribers|this content is for subscribers|this article is reserved for|\
            this article is only available to|this content is only available to|this article is exclusive to|\
            you have reached your|you've reached your|you have read all your free|you've read all your free|\
            article est réservé aux abonnés|nur für abonnenten|exclusivo para suscriptores",
        topics: "subscri|sign in|log in|per month|a month|per week|cancel any|access|trial|account",
    },
    Wall {
        reason: "cookie wall",
        titles: "before you continue|cookie consent|your privacy choices|cookie settings|we value your privacy",
        notices: "we use cookies|this site uses cookies|this website uses cookies|we and our partners|\
            we value your privacy|accept cookies to continue|please enable cookies|by clicking accept|\
            manage your privacy settings|wir verwenden cookies|nous utilisons des cookies|utilizamos cookies",
        topics: "cookie|privacy|consent|partners|personal|accept|reject|advertis| ads",
    },
];

/// Why a page cannot serve as evidence: "paywall", "cookie wall", "bot check" or "error page".
pub fn unreadable_page(title: &str, text: &str) -> Option<&'static str> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let (title, text) = (plain(title), plain(text));
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let title_parts: Vec<&str> = [title.as_str(), first_line]
        .into_iter()
        .flat_map(|title| title.split(['|', '–', '—', '·']).flat_map(|part| part.split(" - ")))
        .map(|part| part.trim_matches(|c: char| !c.is_alphanumeric()))
        .collect();
    let sentences: Vec<&str> = text.split_inclusive(['.', '!', '?', '\n']).collect();
    let wall = WALLS.iter().find(|wall| {
        let titled = wall.titles.split('|').any(|known| title_parts.contains(&known));
        let notices = sentences.iter().filter(|sentence| is_notice(sentence, wall)).count();
        let is_other = |sentence: &&&str| {
            !is_notice(sentence, wall)
                && !mentions(sentence, wall.topics)
                && !mentions(sentence, "you |your ")
        };
        let other_words: usize =
            sentences.iter().filter(is_other).map(|s| s.split_whitespace().count()).sum();
        let words = text.split_whitespace().count();
        // A teaser stands above a paywall. A short item with a cookie banner or a sign-off is still an item.
        let allowed = if titled || wall.reason == "paywall" { MAX_OTHER_WORDS } else { 20.min(words / 2) };
        notices > 0 && other_words <= allowed || titled && words <= 40
    })?;
    Some(wall.reason)
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'").replace(['“', '”', '‘', '«', '»'], "\"")
}

/// A notice in quotation marks is being talked about.
fn is_notice(sentence: &str, wall: &Wall) -> bool {
    let before_quote = sentence.split('"').next().unwrap_or_default();
    mentions(before_quote, wall.notices) && !mentions(before_quote, " said| says| such as| message| told")
}

fn mentions(sentence: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| sentence.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_wall() {
        let cases = [
            (
                "bot check",
                "Just a moment...",
                "news.test\nVerifying you are human. This may take a few seconds.",
            ),
            ("bot check", "news.test", "Please enable JS and disable any ad blocker"),
            ("error page", "Page not found | Daily Post", "Try the search box."),
            ("error page", "Daily Post", "Sorry, the page you’re looking for has moved."),
            ("error page", "", "502 Bad Gateway\nnginx"),
            (
                "paywall",
                "Bridge costs rise",
                "The bridge will cost more than planned.\nSubscribe to continue reading.",
            ),
            ("cookie wall", "Daily Post", "We use cookies to show you ads. Accept all. Manage settings."),
        ];
        for (reason, title, text) in cases {
            assert_eq!(unreadable_page(title, text), Some(reason), "{text}");
        }
    }

    #[test]
    fn an_article_about_walls_is_readable() {
        let story = "The council met on Monday and approved the plan for the new bridge. ".repeat(12);
        let cases = [
            (
                "Why paywalls fail",
                "Readers who see \"Subscribe to continue reading\" mostly leave.".to_owned(),
            ),
            ("HTTP 404", "The 404 Not Found status means that a server has no such page.".to_owned()),
            ("CAPTCHA - Wikipedia", format!("A CAPTCHA is a test that tells people from bots. {story}")),
            ("Access denied", story.clone()),
            ("Bridge approved", format!("{story}\nAlready a subscriber? Sign in.")),
            ("Bridge opens", "We use cookies.\nThe bridge opened to traffic on 19 March 1932.".to_owned()),
        ];
        for (title, text) in cases {
            assert_eq!(unreadable_page(title, &text), None, "{title}");
        }
    }
}
