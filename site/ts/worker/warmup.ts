// Browsers compile WebAssembly as it is first used, and optimize only what runs often.

import type { Bridge } from "./bridge";
import type { Source } from "./source";

/** How long the worker must sit idle before each step. */
const IDLE_MS = 20;
const STEPS = 16;
const EXAMPLES = 12;
const PASSAGES = 400;
const PASSAGES_PER_ERROR = 8;

/** One line for each common wrapper. A word that varies keeps the engine from recalling its verdict. */
function passage(word: string, error: string): string {
  return `time="2024-01-02T03:04:05Z" level=debug msg="Still waiting for \\"${word}\\": not ready"
Jan 02 03:04:05 node kubelet[7]: E0102 03:04:05.1 7 run.go:7] failed to read [${word}]
2024-01-02T03:04:05Z node systemd[1]: Started the ${word} service.
I0102 03:04:05.1 7 run.go:7] synchronized the caches of ${word}
{"level":"info","msg":"the server is starting"}
TASK [Install] ***
${error}
`;
}

/** A log of routine lines and of known errors, each with one word changed. */
function practiceLog(examples: string[]): Source {
  const passages = Array.from({ length: PASSAGES }, (_, i) => {
    const word = i.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));
    if (i % PASSAGES_PER_ERROR > 0) return passage(word, "ok: [node]");
    const turn = i / PASSAGES_PER_ERROR;
    const words = (examples[turn % examples.length] ?? "").split(" ");
    words[turn % words.length] = word;
    return passage(word, `ERROR ${words.join(" ")}`);
  });
  const bytes = new TextEncoder().encode(passages.join(""));
  return { name: "", size: null, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** Exercises the engine in short steps while nothing is asked of it. */
export class WarmUp {
  private step = 0;
  private calls = 0;
  private timer?: number;
  private log?: Source;

  constructor(
    private readonly bridge: Bridge,
    private readonly onIdle: () => void,
  ) {
    this.schedule();
  }

  pause(): void {
    this.calls++;
    clearTimeout(this.timer);
  }

  resume(): void {
    this.calls--;
    this.schedule();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.calls === 0 && this.step < STEPS) this.timer = setTimeout(() => this.run(), IDLE_MS);
  }

  private async run(): Promise<void> {
    this.onIdle();
    const ignore = () => undefined;
    try {
      const examples = await this.bridge.examples(EXAMPLES);
      for (const text of examples) await this.bridge.matchText(text, ignore);
      if (this.step++ > 0) {
        this.log ??= practiceLog(examples);
        await this.bridge.matchFiles([this.log], ignore);
      }
      this.schedule();
    } catch {
      // The bridge has reported the crash.
    }
  }
}
