// How the peers cut text into words: with one regex, which is faster than their own tokenizers.

const STOP_WORDS = new Set(
  "an and are as at be but by for from has in is it of on or that the this to was with".split(" "),
);
const HEX_ID = /^[a-f\d]{8,}$/;

export interface Tokenizer {
  words(text: string): string[];
  distinctWords(text: string): string[];
}

function tokenizer(word: RegExp, isUseful: (word: string) => boolean): Tokenizer {
  return {
    words: (text) => (text.toLowerCase().match(word) ?? []).filter(isUseful),
    distinctWords: (text) => [...new Set(text.toLowerCase().match(word))].filter(isUseful),
  };
}

const everyWord = tokenizer(/\w+/g, (word) => !STOP_WORDS.has(word));

/** Faster on a log, and blind to codes such as 137 and 0x80370102. */
export const withoutNumbers = tokenizer(
  /\b[a-z][a-z\d_]+/g,
  (word) => !STOP_WORDS.has(word) && !HEX_ID.test(word),
);

/** The harness chooses: see bench/browser.go. */
export function chosenTokenizer(): Tokenizer {
  return "dropsNumbers" in window ? withoutNumbers : everyWord;
}
