import { byID } from "./dom";

/** Long enough that a screen reader is not interrupted at every keystroke. */
const PAUSE_MS = 400;

let timer: number | undefined;

/** Tells screen readers of a change, even if it reads as the last one did. */
export function announce(text: string): void {
  const region = byID("paste-announcer");
  clearTimeout(timer);
  region.textContent = "";
  timer = setTimeout(() => {
    region.textContent = text;
  }, PAUSE_MS);
}
