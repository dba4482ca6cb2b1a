import lunr from "lunr";
import { expose, loadPages, TOP, timed } from "./engine";
import { chosenTokenizer } from "./words";

expose(async () => {
  const { words, distinctWords } = chosenTokenizer();
  const pages = await loadPages();
  const index = lunr((builder) => {
    builder.ref("id");
    builder.field("text");
    for (const { id, text } of pages) builder.add({ id, text: words(text) });
  });
  // The query builder skips Lunr's query parser. Terms are optional by default.
  return timed((text) =>
    index
      .query((query) => query.term(distinctWords(text), {}))
      .slice(0, TOP)
      .map((result) => result.ref),
  );
});
