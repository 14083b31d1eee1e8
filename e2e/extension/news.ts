// A news site and its sources, about an invented town.

export const OPENED = "The Marlow Vale bridge opened to traffic in 1932.";
export const LANES = "It carries six lanes of traffic.";
export const COST = "The repairs to the bridge cost 40 million dollars.";
export const FERRY = "The Marlow Vale ferry carried 52,000 passengers in 2023.";
export const OPINION = "Frankly, I think we should all be ashamed.";
export const HISTORY = "The town council approved a new library in March 2021.";

export const WIKIPEDIA = `The Marlow Vale bridge is a steel arch bridge. ${OPENED} The Marlow Vale bridge carries six lanes of traffic.`;

const FILLER = "<p>People love to stand there, and look at the water, and wonder what will become of it all.</p>";

export function page(title: string, body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
    <meta property="article:published_time" content="2024-05-14T08:00:00Z">
    <style>body { max-width: 40rem; margin: 2rem auto; font: 19px/1.6 Georgia, serif }</style>
    <nav><a href="https://other.test/">Weather</a> <span class="teaser">${OPENED}</span></nav>
    <article><h1>${title}</h1>${body}</article></html>`;
}

export const STORY = page(
  "Marlow Vale bridge reopens",
  `<p>Drivers are glad to be back. The Marlow Vale <em>bridge</em> <a href="https://archive.test/bridge">opened to
     traffic</a> in&nbsp;1932. <span id="lanes">${LANES}</span></p>
   <p>The repairs to the bridge <a href="https://council.test/accounts">cost <b id="cost">40</b> million dollars</a>. ${OPINION}</p>
   <figure><figcaption>The old pier was built in 1901 for 2 million dollars.</figcaption></figure>
   <p hidden>The hidden tunnel cost 9 million dollars in 1999.</p>
   <p>The town council approved a <a href="https://archive.test/books">new library</a> in March 2021.</p>
   ${FILLER.repeat(30)}
   <p id="ferry">The Marlow Vale ferry carried <a href="https://short.test/ferry">52,000 passengers</a> in 2023.</p>`,
);

export const source = (title: string, text: string) => page(title, `<p>${text}</p>${FILLER}`).replace(/<nav>.*<\/nav>/, "");
