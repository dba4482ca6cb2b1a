import { expose, TOP, timed } from "./engine";
import { withoutNumbers } from "./words";

interface Hit {
  id: string;
  score: number;
  data(): Promise<{ url: string }>;
}

interface Pagefind {
  search(query: string): Promise<{ results: Hit[] }>;
}

/** Pagefind needs every word on one page, which no longer query has a chance of. */
const LONGEST_ALL_WORDS_QUERY = 20;

/** Pagefind has no OR, so this searches for each word and adds up the scores. */
async function anyWord(pagefind: Pagefind, words: string[]): Promise<Hit[]> {
  const totals = new Map<string, Hit>();
  for (const { results } of await Promise.all(words.map((word) => pagefind.search(word)))) {
    for (const hit of results) {
      const total = totals.get(hit.id);
      if (total) total.score += hit.score;
      else totals.set(hit.id, hit);
    }
  }
  return [...totals.values()].sort((a, b) => b.score - a.score);
}

expose(async () => {
  const pagefind: Pagefind = await import(new URL("pagefind/pagefind.js", location.href).href);
  return timed(async (text) => {
    const words = withoutNumbers.distinctWords(text);
    let hits: Hit[] = [];
    if (words.length <= LONGEST_ALL_WORDS_QUERY) hits = (await pagefind.search(words.join(" "))).results;
    if (hits.length === 0) hits = await anyWord(pagefind, words);
    const pages = await Promise.all(hits.slice(0, TOP).map((hit) => hit.data()));
    return pages.map(({ url }) => url.replace(/^.*\/issues\/|\.html$/g, ""));
  });
});
