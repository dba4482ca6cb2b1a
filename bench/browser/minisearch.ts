import MiniSearch from "minisearch";
import { expose, loadPages, type Page, TOP, timed } from "./engine";
import { chosenTokenizer } from "./words";

expose(async () => {
  const { words, distinctWords } = chosenTokenizer();
  const index = new MiniSearch<Page>({
    fields: ["text"],
    tokenize: words,
    processTerm: (term) => term,
    searchOptions: { combineWith: "OR", tokenize: distinctWords },
  });
  index.addAll(await loadPages());
  return timed((text) =>
    index
      .search(text)
      .slice(0, TOP)
      .map((result) => result.id),
  );
});
