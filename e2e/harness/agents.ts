import { BRIDGE } from "./bridge.ts";
import type { Chat, ScriptedModel } from "./language-model.ts";

const CLAIM = BRIDGE.claim;

interface Line {
  passage?: string;
  title?: string;
  text?: string;
  already_held?: string;
}

export const linesOf = (chat: Chat) =>
  chat.user
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
export const idOf = (chat: Chat, words: string) => linesOf(chat).find((line) => line.passage && line.text?.includes(words))?.passage;

/** Each finding is a sentence of a passage and its side. Finding N decides part N. */
export function classifier(verdicts: string[], ...findings: [string, "for" | "against"][]) {
  return (chat: Chat) => ({
    findings: findings.map(([words, side]) => ({ passages: [idOf(chat, words)], quote: words, statement: words, side })),
    verdicts: verdicts.map((verdict, at) => ({ deciding_finding: at + 1, verdict })),
  });
}

export const citing = (words: string) => (chat: Chat) => `${words} [${idOf(chat, words)}]`;

/** Has every agent agree that a page which states the bridge claim settles it. */
export function agreeable(llm: ScriptedModel): void {
  llm
    .reply("initial_query", { queries: ["Harbour Bridge"], query_against: "bridge opening date" })
    .reply("search_rank", { order: [] })
    .reply("self_contained", { understandable: true })
    .reply("helpfulness", { worth: "helps" })
    .reply("sufficiency", { enough: true })
    .reply("additional_query", { queries: ["Samplewick"] })
    .reply("classifier", classifier(["true"], [CLAIM, "for"]))
    .reply("planner", { steps: [] })
    .reply("writer", citing(CLAIM))
    .reply("rewriter", { rewrites: [] });
}
