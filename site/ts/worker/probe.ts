// The one use of IndexedDB from JavaScript. The engine does the rest, but cannot
// read itself from storage, nor survive storage that is missing or throws.

import type { CachePlace } from "./bridge";

export const PLACE: CachePlace = { database: "dejabug", store: "assets" };

const PATIENCE_MS = 1500;

export interface Probe {
  keys: IDBValidKey[];
  engine: unknown;
}

/** Lists the cache and reads the engine from it. Null means that storage is unusable. */
export function probe(engineKey: string): Promise<Probe | null> {
  return promptly(read(engineKey));
}

/** Gives null in place of storage that fails, or is slower than a download would be. */
export function promptly<T>(reading: Promise<T>): Promise<T | null> {
  const timeout = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return Promise.race([reading.catch(() => null), timeout]);
}

function open(): Promise<IDBDatabase> {
  const opening = indexedDB.open(PLACE.database);
  opening.onupgradeneeded = () => opening.result.createObjectStore(PLACE.store);
  return settled(opening);
}

async function read(engineKey: string): Promise<Probe> {
  let database = await open();
  if (!database.objectStoreNames.contains(PLACE.store)) {
    database.close();
    indexedDB.deleteDatabase(PLACE.database);
    database = await open();
  }
  try {
    const store = database.transaction(PLACE.store).objectStore(PLACE.store);
    const [keys, engine] = await Promise.all([
      settled(store.getAllKeys()),
      settled(store.get(engineKey)).catch(() => undefined),
    ]);
    return { keys, engine };
  } finally {
    database.close();
  }
}

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
