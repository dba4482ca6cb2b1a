// Holds the decoded log for the viewer, outside wasm memory and off the page's thread.

import type { Tap } from "./bridge";
import type { LogFile } from "./protocol";

const CAPACITY_BYTES = 256 << 20;
const LINE_BYTES = 4000;
const PREVIEW_BYTES = 1500;
/** Bounds the memory that waits for a use, as that of a skipped file does. */
const MAX_SPARES = 4;
/** A chunk below this would keep a far larger buffer alive. */
const SMALL_CHUNK_BYTES = 32 << 10;
const NEWLINE = 10;

interface Chunk {
  bytes: Uint8Array;
  /**
   * How many lines end before this chunk, or Infinity if that is unknown. Only chunks are indexed, as
   * lines may be single bytes.
   */
  linesBefore: number;
}

interface StoredFile {
  chunks: Chunk[];
  newlines: number;
  cut: boolean;
}

export class LogStore {
  private readonly files = new Map<string, StoredFile>();
  private room = CAPACITY_BYTES;
  private readonly spares: Uint8Array[] = [];

  readonly tap: Tap = (name, length, newlines) => {
    const file = this.files.get(name) ?? { chunks: [], newlines: 0, cut: false };
    this.files.set(name, file);
    this.room -= length;
    file.cut = this.room < 0;
    if (file.cut) return [];
    const parts = this.allocate(length);
    file.chunks.push(
      ...parts.map((bytes, i) => ({ bytes, linesBefore: i === 0 ? file.newlines : Infinity })),
    );
    file.newlines += newlines;
    return parts;
  };

  /** Takes over memory, since touching new memory costs more than filling it. */
  reuse(bytes: Uint8Array): void {
    const last = this.spares.at(-1);
    if (last?.buffer === bytes.buffer && last.byteOffset + last.length === bytes.byteOffset) {
      this.spares.splice(-1, 1, new Uint8Array(last.buffer, last.byteOffset, last.length + bytes.length));
    } else if (bytes.length > 0 && this.spares.push(bytes) > MAX_SPARES) {
      this.spares.shift();
    }
  }

  private allocate(length: number): Uint8Array[] {
    if (length < SMALL_CHUNK_BYTES) return [new Uint8Array(length)];
    const parts: Uint8Array[] = [];
    for (let left = length; left > 0; ) {
      const spare = this.spares.shift() ?? new Uint8Array(left);
      parts.push(spare.subarray(0, left));
      if (spare.length > left) this.spares.unshift(spare.subarray(left));
      left -= spare.length;
    }
    return parts;
  }

  preview(): string {
    const [first] = this.files.values();
    return new TextDecoder().decode(first?.chunks[0]?.bytes.subarray(0, PREVIEW_BYTES));
  }

  /** Lists the files, once the input has been read. */
  finish(): LogFile[] {
    return Array.from(this.files, ([name, { chunks, newlines, cut }]) => {
      const unterminated = (chunks.at(-1)?.bytes.at(-1) ?? NEWLINE) !== NEWLINE;
      return { name, lines: newlines + Number(unterminated), cut };
    });
  }

  lines(name: string, first: number, count: number): string[] {
    const chunks = this.files.get(name)?.chunks ?? [];
    const from = Math.max(
      0,
      chunks.findLastIndex((chunk) => chunk.linesBefore < first - 1),
    );
    const lines: string[] = [];
    const line = new LineBuffer();
    let number = (chunks[from]?.linesBefore ?? 0) + 1;
    for (const { bytes } of chunks.slice(from)) {
      for (let start = 0; start < bytes.length; ) {
        const end = bytes.indexOf(NEWLINE, start);
        if (number >= first) line.add(bytes.subarray(start, end < 0 ? undefined : end));
        if (end < 0) break;
        if (number++ >= first && lines.push(line.take()) === count) return lines;
        start = end + 1;
      }
    }
    const last = line.take();
    return last ? [...lines, last] : lines;
  }
}

/** Gathers a line that may span chunks, and cuts a long one. */
class LineBuffer {
  private readonly decoder = new TextDecoder();
  private text = "";
  private length = 0;

  add(piece: Uint8Array): void {
    const room = Math.max(0, LINE_BYTES - this.length);
    this.text += this.decoder.decode(piece.subarray(0, room), { stream: true });
    this.length += piece.length;
  }

  take(): string {
    const rest = this.decoder.decode();
    const text = this.text + (this.length > LINE_BYTES ? "…" : rest);
    [this.text, this.length] = ["", 0];
    return text;
  }
}
