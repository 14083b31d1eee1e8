// What the user asked for from the toolbar, a menu or a shortcut, on its way to the panel. It goes through session
// storage, which waits for a panel that is still opening and is closed to scripts in pages. So the extension needs
// no message listener at all.

export type Action = "open" | "check-claim" | "check-page" | "audit-links" | "use-as-evidence";

export interface UserRequest {
  action: Action;
  /** The browser's copy of the selection, for frames and viewers that the page script cannot enter. */
  selection: string;
}

const keyOf = (windowId: number) => `request:${String(windowId)}`;

export async function leaveRequest(windowId: number, request: UserRequest): Promise<void> {
  // The time makes a repeated request a change.
  await chrome.storage.session.set({ [keyOf(windowId)]: { ...request, at: Date.now() } });
}

export async function takeRequest(windowId: number): Promise<UserRequest | undefined> {
  const key = keyOf(windowId);
  const request = (await chrome.storage.session.get<Partial<Record<string, UserRequest>>>(key))[key];
  if (request) await chrome.storage.session.remove(key);
  return request;
}
