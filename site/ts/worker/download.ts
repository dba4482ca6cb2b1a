import type { AssetName } from "./protocol";

export async function download(
  name: AssetName,
  url: string | URL,
  cache: RequestCache,
): Promise<ArrayBuffer> {
  let response: Response;
  try {
    response = await fetch(url, { cache });
    if (response.ok) return await response.arrayBuffer();
  } catch {
    throw new Error(`The search ${name} could not be downloaded. Check your connection.`);
  }
  throw new Error(
    `The search ${name} could not be downloaded (HTTP ${response.status}). ` +
      "The site may have been updated: reload the page.",
  );
}
