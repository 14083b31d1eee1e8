import { type Handler, sendJson, withCors } from "./server.ts";

interface Article {
  title: string;
  text: string;
}

/** The part of Wikipedia's API that the app uses. An article is found if it shares a word with the query. */
export class Wikipedia {
  readonly queries: string[] = [];
  private articles: Article[] = [];
  private results?: (query: string) => string[];

  /** Returns the article's address. */
  add(title: string, text: string): string {
    this.articles.push({ title, text });
    return addressOf(title);
  }

  /** Chooses the titles that each query finds, in order. */
  find(results: (query: string) => string[]): void {
    this.results = results;
  }

  readonly handler: Handler = withCors(({ url: { searchParams: parameters } }, response) => {
    if (parameters.get("action") === "parse") return sendJson(response, this.parse(parameters.get("page") ?? ""));
    const titles = this.search(parameters.get("gsrsearch") ?? "").slice(0, Number(parameters.get("gsrlimit") ?? 10));
    const pages = titles.map((title, rank) => {
      const article = this.articles.find((candidate) => candidate.title === title);
      if (!article) return { title, missing: true };
      return {
        pageid: this.articles.indexOf(article) + 1,
        index: rank + 1,
        title,
        fullurl: addressOf(article.title),
        extract: article.text.split("\n")[0],
      };
    });
    sendJson(response, { batchcomplete: true, ...(pages.length > 0 && { query: { pages } }) });
  });

  private parse(title: string): object {
    const article = this.articles.find((candidate) => candidate.title === title.replaceAll("_", " "));
    if (!article) return { error: { code: "missingtitle", info: "The page you specified doesn't exist." } };
    const paragraphs = article.text.split("\n").map((line) => `<p>${line.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`);
    return { parse: { title: article.title, text: `<div class="mw-parser-output">${paragraphs.join("")}</div>` } };
  }

  private search(query: string): string[] {
    this.queries.push(query);
    if (this.results) return this.results(query);
    const words = query.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [];
    const matches = ({ title, text }: Article) => words.some((word) => `${title} ${text}`.toLowerCase().includes(word));
    return this.articles.filter(matches).map(({ title }) => title);
  }
}

function addressOf(title: string): string {
  return `https://en.wikipedia.org/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`;
}
