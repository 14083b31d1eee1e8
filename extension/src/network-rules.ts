// The app checks the first and the last address of a page that it reads. It cannot see the redirects between them,
// so these rules have the browser refuse a private address at every hop. They match only our own requests.

type Rule = chrome.declarativeNetRequest.Rule;

/** Browsers normalise a host before they match it, so 0x7f.1 arrives as 127.0.0.1. */
const PRIVATE_IPV4 = [
  String.raw`(0|10|127)\.\d+\.\d+\.\d+`,
  String.raw`100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+`,
  String.raw`(169\.254|192\.168|198\.1[89])\.\d+\.\d+`,
  String.raw`172\.(1[6-9]|2\d|3[01])\.\d+\.\d+`,
  String.raw`(192\.0\.[02]|198\.51\.100|203\.0\.113)\.\d+`,
  String.raw`2(2[4-9]|[3-5]\d)\.\d+\.\d+\.\d+`,
];
/** All but global unicast (2000::/3), and within it the ranges that wrap an IPv4 address. */
const PRIVATE_IPV6 = [String.raw`\[([^23]|..?.?:)[^/]*\]`, String.raw`\[(2002|2001:0?):[^/]*\]`];
/** A name without a dot is looked up on the local network. */
const LOCAL_NAME = String.raw`[^./:@\[]+`;
const LOCAL_SUFFIXES = ["localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp", "arpa"];

const ownRequests = () => ({ initiatorDomains: [location.hostname] });

export async function blockPrivateAddresses(): Promise<void> {
  // Chrome limits the size of each pattern, so there are several.
  const patterns = [...PRIVATE_IPV4, ...PRIVATE_IPV6, LOCAL_NAME].map((host) => ({
    regexFilter: String.raw`^https?://([^/]*@)?${host}\.?(:\d+)?/`,
    isUrlFilterCaseSensitive: true,
  }));
  // To Firefox, "printer.local." is not under "local".
  const requestDomains = LOCAL_SUFFIXES.flatMap((suffix) => [suffix, `${suffix}.`]);
  const addRules = [...patterns, { requestDomains }].map(
    (condition, index): Rule => ({
      id: index + 1,
      priority: 1,
      action: { type: "block" },
      condition: { ...condition, ...ownRequests() },
    }),
  );
  const old = await chrome.declarativeNetRequest.getDynamicRules();
  await chrome.declarativeNetRequest.updateDynamicRules({ removeRuleIds: idsOf(old, addRules), addRules });
}

/** The one exception: the scheme, host and port of each model or search server that the user has set up. */
export async function allowOwnServers(addresses: string[]): Promise<void> {
  const urls = addresses.filter((address) => /^https?:/i.test(address) && URL.canParse(address));
  const addRules = [...new Set(urls.map((url) => new URL(url).origin))].map(
    (origin, index): Rule => ({
      id: index + 1,
      priority: 2,
      action: { type: "allow" },
      condition: { urlFilter: `|${origin}/`, ...ownRequests() },
    }),
  );
  const old = await chrome.declarativeNetRequest.getSessionRules();
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: idsOf(old, addRules), addRules });
}

/** The new rules' ids too, in case another panel has added them meanwhile. */
function idsOf(old: Rule[], added: Rule[]): number[] {
  return [...new Set([...old, ...added].map((rule) => rule.id))];
}
