const ALL_SITES = { origins: ["http://*/*", "https://*/*"] };

/** Shows the browser's own question. It works only during a click. */
export function askForSites(): Promise<boolean> {
  return chrome.permissions.request(ALL_SITES).catch(() => chrome.permissions.contains(ALL_SITES));
}

/** Reports now, and whenever the user grants or takes back access to other sites. */
export function watchSiteAccess(report: (granted: boolean) => void): void {
  const look = () => void chrome.permissions.contains(ALL_SITES).then(report);
  chrome.permissions.onAdded.addListener(look);
  chrome.permissions.onRemoved.addListener(look);
  look();
}
