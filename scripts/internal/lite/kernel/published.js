import { fromBytes, sourcesOf } from "./contents.js";
import { folderOf, isNotebook, join } from "./paths.js";
import { crc32 } from "./zip.js";

/** @import { Entry } from "./records.js" */

const hashPrefix = "published ";

/** @type {(hash: string) => boolean} */
export const isPublishedHash = (hash) => hash.startsWith(hashPrefix);

/** The lecturer's files, as the host serves them. */
export class Published {
  /** @type {Map<string, Entry[]>} */
  #listings = new Map();

  /** @param {URL} lab the lab's folder */
  constructor(lab) {
    this.lab = lab;
  }

  /** @param {string} path */
  address(path) {
    return new URL(`files/${encode(path)}`, this.lab).href;
  }

  /**
   * A listing is fetched once. One that failed is tried again.
   * @param {string} folder
   * @returns {Promise<Entry[]>} without their contents
   */
  async list(folder) {
    if (folder !== "" && (await this.find(folder))?.type !== "directory") return [];
    const listing = this.#listings.get(folder) ?? (await this.#fetchListing(join("api/contents", folder, "all.json")));
    this.#listings.set(folder, listing);
    return listing;
  }

  /** @param {string} path */
  async find(path) {
    return (await this.list(folderOf(path))).find((entry) => entry.path === path);
  }

  /**
   * A notebook's hash stands for its cells' text, so an export that changes no word makes no new version.
   * @param {string} path
   * @returns {Promise<Entry | undefined>}
   */
  async read(path) {
    const entry = await this.find(path);
    if (!entry || entry.type === "directory") return undefined;
    const bytes = await this.#fetch(`files/${path}`);
    const contents = fromBytes(path, bytes);
    const text = isNotebook(path) ? new TextEncoder().encode(JSON.stringify(sourcesOf(contents.content.cells))) : bytes;
    const hash = hashPrefix + crc32(text);
    return { ...entry, ...contents, hash, origin: hash };
  }

  /** @type {(path: string) => Promise<Entry[]>} */
  async #fetchListing(path) {
    const text = new TextDecoder().decode(await this.#fetch(path));
    try {
      return [...JSON.parse(text).content];
    } catch (cause) {
      throw new Error(`${path} did not arrive: the server sent something else.`, { cause });
    }
  }

  /** @param {string} path in the lab's folder */
  async #fetch(path) {
    const response = await fetch(new URL(encode(path), this.lab)).catch((cause) => {
      throw new Error(`${path} did not arrive: the server could not be reached.`, { cause });
    });
    if (!response.ok) throw new Error(`${path} did not arrive: the server answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  }
}

/** @type {(path: string) => string} */
const encode = (path) => path.split("/").map(encodeURIComponent).join("/");
