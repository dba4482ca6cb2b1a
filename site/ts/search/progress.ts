import { byID } from "./dom";

/** An answer that comes sooner than this needs no progress bar. */
const DELAY_MS = 300;

export class ProgressBar {
  private readonly root = byID("paste-progress");
  private readonly label = byID("paste-activity");
  private readonly meter = byID<HTMLProgressElement>("paste-meter");
  private timer?: number;

  constructor(onCancel: () => void) {
    byID("paste-cancel").addEventListener("click", onCancel);
  }

  start(activity: string): void {
    this.update(activity);
    this.timer ??= setTimeout(() => {
      this.root.hidden = false;
    }, DELAY_MS);
  }

  update(activity: string, fraction?: number): void {
    this.label.textContent = activity;
    if (fraction === undefined) this.meter.removeAttribute("value");
    else this.meter.value = fraction;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.root.hidden = true;
  }
}
