// Feeds input to the engine piece by piece: see wasm/source.go.

export interface Source {
  name: string;
  /** Null for one that can only be read from start to end. */
  size: number | null;
  /** Returns up to length bytes. A promise lets the worker hear a cancellation. */
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array>;
}

export interface ReadingListener {
  onProgress(fraction: number): void;
  /** Gives away memory that the engine has read. */
  onSpent(bytes: Uint8Array): void;
}

const WINDOW_BYTES = 1 << 20;
const WINDOWS_AHEAD = 2;
const PAUSE_EVERY_MS = 50;

/** One reading of an input: its progress, and its cancellation. */
export class Reading {
  private total = 0;
  private done = 0;
  private lastPause = performance.now();
  private lastReport = this.lastPause;
  private cancelled = false;
  private readonly pieces: Uint8Array[] = [];
  private onPiece?: () => void;

  constructor(private readonly listener: ReadingListener) {}

  cancel(): void {
    this.cancelled = true;
  }

  /** Reports progress now and then. Silence would pass for a crash, and one read may unpack to much. */
  pulse(): void {
    if (performance.now() - this.lastReport <= PAUSE_EVERY_MS) return;
    this.lastReport = performance.now();
    this.listener.onProgress(Math.min(1, this.done / this.total));
  }

  /** Takes the next piece of the text. An empty one ends it. */
  receive(piece: Uint8Array): void {
    this.pieces.push(piece);
    this.onPiece?.();
  }

  text(characters: number): Source {
    this.total += characters;
    const arrival = () =>
      new Promise<void>((resolve) => {
        this.onPiece = resolve;
      });
    const next = () => this.pieces.shift() ?? arrival().then(() => this.pieces.shift() as Uint8Array);
    return { name: "", size: null, read: this.throughWindow(next, "read") };
  }

  file(name: string, blob: Blob): Source {
    this.total += blob.size;
    return { name, size: blob.size, read: this.throughWindow(loadingAhead(blob), "left") };
  }

  /**
   * Serves reads from what load last gave, for as long as they lie within it. Bytes that may be read
   * again are spent only once their window is left.
   */
  private throughWindow(
    load: (offset: number) => Uint8Array | Promise<Uint8Array>,
    spentOnce: "read" | "left",
  ): Source["read"] {
    let start = 0;
    let window: Uint8Array = new Uint8Array();
    const read: Source["read"] = (offset, length) => {
      const serve = () => {
        const bytes = window.subarray(offset - start, offset - start + length);
        this.done += bytes.length;
        if (spentOnce === "read") this.listener.onSpent(bytes);
        return bytes;
      };
      const move = (loaded: Uint8Array) => {
        if (spentOnce === "left") this.listener.onSpent(window);
        [start, window] = [offset, loaded];
        return serve();
      };
      if (offset >= start && offset < start + window.length) return serve();
      const loaded = load(offset);
      return loaded instanceof Promise ? loaded.then(move) : move(loaded);
    };
    return (offset, length) =>
      this.cancelled || performance.now() - this.lastPause > PAUSE_EVERY_MS
        ? this.pause().then(() => read(offset, length))
        : read(offset, length);
  }

  private async pause(): Promise<void> {
    this.pulse();
    await nextTask();
    this.lastPause = performance.now();
    if (this.cancelled) throw new DOMException("cancelled", "AbortError");
  }
}

/** Loads a file's windows, each while the engine reads those before it. */
function loadingAhead(blob: Blob): (offset: number) => Promise<Uint8Array> {
  const load = (offset: number) => {
    const bytes = blob
      .slice(offset, offset + WINDOW_BYTES)
      .arrayBuffer()
      .then(
        (buffer) => new Uint8Array(buffer),
        () => Promise.reject(new Error("the browser cannot read it; if it has changed, choose it again")),
      );
    bytes.catch(() => {}); // Nobody may come to wait for it.
    return bytes;
  };
  const loading = new Map<number, Promise<Uint8Array>>();
  return (offset) => {
    if (!loading.has(offset)) loading.clear();
    const bytes = loading.get(offset) ?? load(offset);
    loading.delete(offset);
    const limit = Math.min(blob.size, offset + (1 + WINDOWS_AHEAD) * WINDOW_BYTES);
    for (let next = offset + WINDOW_BYTES; next < limit; next += WINDOW_BYTES) {
      if (!loading.has(next)) loading.set(next, load(next));
    }
    return bytes;
  };
}

/** Lets waiting messages in, without the minimum delay of a timer. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
