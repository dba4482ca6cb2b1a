// The paste box. This runs ahead of the page's body, so that the engine loads while that is drawn.

import { config } from "./config";
import { Controller } from "./controller";
import { Engine, ignoreFailure } from "./engine";

const engine = new Engine();
const start = () => new Controller(engine).start();

if (config.singleFile || document.readyState !== "loading") {
  start();
} else {
  engine.load().catch(ignoreFailure); // The controller tries again, and reports it.
  document.addEventListener("readystatechange", start, { once: true });
}
