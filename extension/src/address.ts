/** The address that results belong to. A jump within a page keeps it; a route such as `#/story/2` does not. */
export function addressOf(url: string): string {
  return url.replace(/#(?![/!]).*$/s, "");
}
