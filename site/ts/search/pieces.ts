// Encodes a long text bit by bit, so that the worker can start on it at once.

import type { Bytes } from "../worker/bridge";

const FIRST_PIECE = 1 << 16;
const LARGEST_PIECE = 1 << 20;
/** Chromium encodes slices that fit the processor's cache several times faster than longer ones. */
const SLICE = 1 << 16;
const LONGEST_CHARACTER = 4;

export function* encodeInPieces(text: string): Generator<Bytes> {
  const encoder = new TextEncoder();
  for (let start = 0, size = FIRST_PIECE; start < text.length; size = Math.min(2 * size, LARGEST_PIECE)) {
    const piece = new Uint8Array(size);
    let length = 0;
    while (start < text.length && length + LONGEST_CHARACTER <= size) {
      const cutsPair = (text.codePointAt(start + SLICE - 1) ?? 0) > 0xffff;
      const slice = text.slice(start, start + SLICE + Number(cutsPair));
      const { read, written } = encoder.encodeInto(slice, piece.subarray(length));
      start += read;
      length += written;
    }
    yield piece.subarray(0, length);
  }
}
