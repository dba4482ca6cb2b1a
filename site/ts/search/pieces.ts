// Encodes a long text bit by bit, so that the worker can start on it at once.

import type { Bytes } from "../worker/bridge";

/** Chromium also encodes pieces several times faster than it does the whole. */
const FIRST_PIECE = 1 << 17;
const LARGEST_PIECE = 1 << 20;

export function* encodeInPieces(text: string): Generator<Bytes> {
  const encoder = new TextEncoder();
  for (let start = 0, size = FIRST_PIECE; start < text.length; size = Math.min(2 * size, LARGEST_PIECE)) {
    const cutsPair = (text.codePointAt(start + size - 1) ?? 0) > 0xffff;
    const end = start + size + Number(cutsPair);
    yield encoder.encode(text.slice(start, end));
    start = end;
  }
}
