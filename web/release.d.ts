/** Written by scripts/seal_site.py. `files` gives the integrity value of each path. */
declare const RELEASE: { id: string; files: Record<string, string> };
