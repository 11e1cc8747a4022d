import { Store } from "./store.js";

/**
 * The export's go/manifest.json. A part is a gzip file, named after its content.
 * @typedef {object} Manifest
 * @property {Record<string, {file: string, size: number}>} parts
 * @property {{path: string, name: string, file: string, part: string, offset: number, size: number}[]} packages
 */

/** A network that has sent nothing for this many milliseconds has failed. */
const longestSilence = 60_000;

/**
 * Gets the parts of the toolchain, from the network only if this browser lacks them.
 * @param {URL} folder
 * @param {(arrived: number, total: number) => void} progress in bytes; not called if nothing is missing
 */
export async function download(folder, progress) {
  /** @type {Manifest} */
  const manifest = await new Response(await fetchBlob(new URL("manifest.json", folder), () => {})).json();
  const store = new Store(`Prunelab compiler - ${folder.pathname}`);
  const parts = Object.entries(manifest.parts);
  await store.keepOnly(parts.map(([, part]) => part.file));
  const kept = await Promise.all(parts.map(([, part]) => store.get(part.file)));

  const total = parts.reduce((sum, [, part], i) => sum + (kept[i] ? 0 : part.size), 0);
  let arrived = 0;
  /** @type {Record<string, Blob>} */
  const unpacked = {};
  // One at a time: a browser opens six connections to a host, and the page needs some meanwhile.
  for (const [i, [name, { file }]] of parts.entries()) {
    const packed = kept[i] ? new Blob([kept[i]]) : await fetchBlob(new URL(file, folder), (bytes) => progress((arrived += bytes), total));
    unpacked[name] = await unzip(packed, file);
    if (!kept[i]) await store.put(file, await packed.arrayBuffer());
  }
  return { manifest, parts: unpacked };
}

/** @type {(url: URL, count: (bytes: number) => void) => Promise<Blob>} */
async function fetchBlob(url, count) {
  const name = url.pathname.split("/").slice(-2).join("/");
  const silence = new AbortController();
  const wait = () => setTimeout(() => silence.abort(), longestSilence);
  let timer = wait();
  const counter = new TransformStream({
    transform(chunk, next) {
      clearTimeout(timer);
      timer = wait();
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const lost = () => Promise.reject(new Error(`the connection was lost while fetching ${name}`));
  try {
    // The browser's own cache could hold a stale manifest, or a damaged part.
    const response = await fetch(url, { cache: "no-store", signal: silence.signal }).catch(lost);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
    return await new Response(response.body?.pipeThrough(counter)).blob().catch(lost);
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(packed: Blob, name: string) => Promise<Blob>} */
function unzip(packed, name) {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")))
    .blob()
    .catch(() => Promise.reject(new Error(`${name} arrived damaged`)));
}
