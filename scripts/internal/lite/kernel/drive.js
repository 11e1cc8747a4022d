// The one layer between JupyterLab and a student's stored files, which it shows on top of the lecturer's.
//
// Its rule: a stored file is replaced only by a save that began from that very version. Anything else
// takes a free name, sets the stored file aside, or is refused. Only delete and restoreCheckpoint drop
// what she typed, and JupyterLab asks her first. Each check shares a transaction with its write, so
// the rule holds between tabs.
import { fromBytes, isSame, joinLines, toBytes } from "./contents.js";
import { folderOf, isNotebook, isWithin, join, labelled, nameOf, numbered } from "./paths.js";
import { isPublishedHash } from "./published.js";
import { StorageFull } from "./records.js";

/** @import { Contents, Format } from "./contents.js" */
/** @import { Published } from "./published.js" */
/** @import { Database, Entry, Records } from "./records.js" */

/**
 * JupyterLab's word for "edit" is "save". But while Save As is open, it takes any such change for the new file, and opens that.
 * @typedef {{type: "new" | "edit" | "rename" | "delete", oldValue?: {path: string}, newValue?: {path: string}}} Change
 */

const mostCheckpoints = 5;

/** JupyterLab tells the kinds of failure apart by an HTTP status. */
class Refusal extends Error {
  /** @param {string} message */
  constructor(message, status = 400) {
    super(message);
    this.response = { status };
  }
}

/** @type {(path: string) => Refusal} */
const notFound = (path) => new Refusal(`There is no file called "${path}".`, 404);

// With the usual status, 409, JupyterLab would offer to overwrite it.
/** @type {(path: string) => Refusal} */
const inUse = (path) => new Refusal(`The name "${path}" is in use, so nothing was changed. Choose another name.`);

/** It serves as JupyterLab's Contents.IDrive. */
export class Drive {
  name = "Prunelab";

  #database;
  #otherTabs;

  /**
   * @param {Database} database
   * @param {Published} published
   * @param {any} Signal Lumino's class
   */
  constructor(database, published, Signal) {
    this.#database = database;
    this.published = published;
    /** Tells of each Change, in this tab or another. */
    this.fileChanged = new Signal(this);
    /** Tells why a folder was listed without the lecturer's files. */
    this.listingFailed = new Signal(this);
    this.#otherTabs = new BroadcastChannel(database.name);
    this.#otherTabs.onmessage = ({ data }) => this.fileChanged.emit(data);
  }

  /**
   * Returns her own version of a file. It needs no network.
   * @param {string} path
   */
  stored(path) {
    return this.#database.transact("readonly", (records) => records.get(path));
  }

  allStored() {
    return this.#database.transact("readonly", (records) => records.all());
  }

  /**
   * @param {string} path
   * @param {{content?: boolean, format?: Format}} [options]
   * @returns {Promise<Entry>}
   */
  async get(path, { content, format } = {}) {
    path = join(path);
    const stored = await this.#findStored(path);
    const entry = stored ?? (await this.published.find(path));
    if (!entry) throw notFound(path);
    if (!content) return withoutContent(entry);
    if (entry.type === "directory") return { ...withoutContent(entry), content: await this.#list(path) };
    const file = stored ?? (await this.#readPublished(path));
    const contents = !format || format === file.format ? { content: file.content } : fromBytes(path, toBytes(file), format);
    joinLines(contents.content);
    return { ...withoutContent(file), ...contents };
  }

  /** @param {string} path */
  async getDownloadUrl(path) {
    const file = await this.stored(join(path));
    if (!file || file.type === "directory") return this.published.address(join(path));
    return URL.createObjectURL(new Blob([toBytes(file)], { type: file.mimetype ?? "" }));
  }

  /** @param {{path?: string, type?: Entry["type"], ext?: string}} [options] */
  async newUntitled({ path = "", type = "notebook", ext = ".txt" } = {}) {
    const folder = join(path);
    /** @type {Record<Entry["type"], [string, string, Contents]>} */
    const kinds = {
      directory: ["Untitled Folder", "", { format: "json", content: null }],
      notebook: ["Untitled", ".ipynb", { format: "json", content: { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 } }],
      file: ["untitled", ext.replace(/^\.?/, "."), { format: "text", content: "" }],
    };
    const [stem, extension, contents] = kinds[type];
    return this.#add(folder, numbered(join(folder, stem), extension), { ...contents, type });
  }

  /** @type {(path: string, folder: string) => Promise<Entry>} */
  async copy(path, folder) {
    const original = await this.get(path, { content: true });
    if (original.type === "directory") throw new Refusal(`"${path}" is a folder. Only files can be copied.`);
    return this.#add(join(folder), labelled(join(folder, original.name), "copy"), original);
  }

  /**
   * Writes a new file, and refuses a name in use.
   * @type {(path: string, contents: Contents) => Promise<Entry>}
   */
  create(path, contents) {
    return this.#add(folderOf(path), [path], contents);
  }

  /**
   * Writes an edited file. If the version that it began from has moved, it goes there.
   * If another has taken that version's place, it goes under a free name.
   * @param {string} path
   * @param {Contents} contents
   * @param {string} base the hash of the version that it began from
   */
  async saveEdit(path, contents, base) {
    const origin = isPublishedHash(base) ? base : undefined;
    const saved = await this.#database.transact("readwrite", async (records) => {
      const here = await records.get(path);
      let edited = here?.hash === base ? here : undefined;
      // A published hash stands for a text, which two files may share.
      if (!edited && !origin) edited = (await records.all()).find((entry) => entry.hash === base);
      if (edited) return records.put(newVersion(edited.path, { ...edited, ...contents }));
      if (here && isSame(here.content, contents.content)) return here;
      // The lecturer's names are left out of this, since a save must not wait for the network.
      const free = firstFree(labelled(path, "other tab"), await records.paths());
      return records.put(newVersion(free, { ...contents, origin }));
    });
    this.#announce({ type: "edit", newValue: { path: saved.path } });
    return withoutContent(saved);
  }

  /**
   * Writes a file from elsewhere, such as an upload. Her file of that name is set aside.
   * @param {string} path
   * @param {Contents & {mimetype?: string}} contents
   * @returns {Promise<Entry & {aside?: string}>}
   */
  async save(path, contents) {
    path = join(path);
    if (await this.#isPublishedFolder(path)) throw inUse(path);
    const saved = await this.#change(folderOf(path), async (records, taken) => {
      const here = await records.get(path);
      if (here?.type === "directory" || taken.some((other) => other.startsWith(`${path}/`))) throw inUse(path);
      if (here && isSame(here.content, contents.content)) return here;
      const aside = here && (await setAside(records, path, taken));
      return { ...records.put(newVersion(path, contents)), aside };
    });
    this.#announce({ type: "new", newValue: { path } });
    return withoutContent(saved);
  }

  /**
   * Sets her version of a published file aside, so that the lecturer's shows again.
   * @param {string} path
   * @returns {Promise<string | undefined>} where hers is now, if she had one
   */
  async uncover(path) {
    await this.#readPublished(path); // If it cannot be had, hers stays.
    const aside = await this.#change(folderOf(path), async (records, taken) => (await records.get(path)) && setAside(records, path, taken));
    this.#announce({ type: "new", newValue: { path } });
    return aside;
  }

  /** @type {(from: string, to: string) => Promise<Entry>} */
  async rename(from, to) {
    [from, to] = [join(from), join(to)];
    if (from === to) return this.get(from);
    if (isWithin(to, from)) throw new Refusal(`"${from}" cannot be moved into itself.`);
    if (await this.#isPublishedFolder(from)) throw new Refusal(`"${from}" is a folder of the course, and stays where it is.`);
    // The lecturer's file cannot be moved, so she gets a copy of it.
    const untouched = (await this.#findStored(from)) ? undefined : await this.#readPublished(from);
    const moved = await this.#change(folderOf(to), async (records, taken) => {
      if (isTaken(to, taken)) throw inUse(to);
      if (untouched && !(await records.get(from))) records.put(untouched);
      const paths = (await records.paths()).filter((path) => isWithin(path, from));
      if (paths.length === 0) throw notFound(from);
      for (const path of paths) await records.move(path, to + path.slice(from.length));
      return paths;
    });
    // JupyterLab would follow a folder's move by a regular expression, which fails for "week (1)". So each file is named.
    for (const path of new Set([...moved.reverse(), from])) {
      this.#announce({ type: "rename", oldValue: { path }, newValue: { path: to + path.slice(from.length) } });
    }
    return this.get(to);
  }

  /** @param {string} path */
  async delete(path) {
    path = join(path);
    await this.#database.transact("readwrite", async (records) => {
      for (const stored of [path, ...(await records.paths())]) if (isWithin(stored, path)) records.delete(stored);
    });
    this.#announce({ type: "delete", oldValue: { path } });
  }

  /**
   * Notes that she needs no word of this published version.
   * @type {(path: string, origin: string) => Promise<unknown>}
   */
  setOrigin(path, origin) {
    return this.#database.transact("readwrite", async (records) => {
      const file = await records.get(path);
      if (file) records.put({ ...file, origin });
    });
  }

  /** @param {string} path */
  async createCheckpoint(path) {
    const file = await this.get(path, { content: true });
    try {
      await this.#database.transact("readwrite", async (records) => {
        records.setCheckpoints(path, [...(await records.checkpoints(path)), file].slice(-mostCheckpoints));
      });
    } catch (error) {
      // JupyterLab makes one on opening a file, and would not open it after an error.
      if (!(error instanceof StorageFull)) throw error;
    }
    return (await this.listCheckpoints(path)).at(-1);
  }

  /** @param {string} path */
  async listCheckpoints(path) {
    const checkpoints = await this.#database.transact("readonly", (records) => records.checkpoints(path));
    return checkpoints.map(({ last_modified }, index) => ({ id: String(index), last_modified }));
  }

  /** @type {(path: string, id: string) => Promise<void>} */
  async restoreCheckpoint(path, id) {
    await this.#database.transact("readwrite", async (records) => {
      const checkpoint = (await records.checkpoints(path))[Number(id)];
      if (!checkpoint) throw new Refusal(`"${path}" no longer has that checkpoint.`);
      records.put(newVersion(path, checkpoint));
    });
    this.#announce({ type: "edit", newValue: { path } });
  }

  /**
   * A folder exists if a file of hers is in it, even with no record of its own.
   * @param {string} path
   */
  #findStored(path) {
    return this.#database.transact("readonly", async (records) => {
      const isFolder = async () => path === "" || (await records.paths()).some((stored) => isWithin(stored, path));
      return (await records.get(path)) ?? ((await isFolder()) ? blank(path) : undefined);
    });
  }

  /** @param {string} path */
  async #isPublishedFolder(path) {
    return (await this.published.find(path).catch(() => undefined))?.type === "directory";
  }

  /** @param {string} path */
  async #readPublished(path) {
    const file = await this.published.read(path);
    if (!file) throw notFound(path);
    return file;
  }

  /**
   * Her own files are listed even when the lecturer's cannot be.
   * @param {string} folder
   */
  async #list(folder) {
    const published = await this.published.list(folder).catch((error) => {
      this.listingFailed.emit(error);
      return [];
    });
    const entries = new Map(published.map((entry) => [entry.path, entry]));
    for (const entry of await this.allStored()) {
      if (entry.path === folder || !isWithin(entry.path, folder)) continue;
      // A file may be saved after its folder was deleted, and then brings the folder back.
      const child = join(folder, join(entry.path.slice(folder.length)).split("/")[0]);
      if (child === entry.path) entries.set(child, entry);
      else if (!entries.has(child)) entries.set(child, blank(child));
    }
    return [...entries.values()].map(withoutContent);
  }

  /**
   * Runs a transaction that needs to know which paths are in use in a folder.
   * @template T
   * @param {string} folder
   * @param {(records: Records, taken: string[]) => Promise<T>} act
   */
  async #change(folder, act) {
    // Offline, she may take a name of the lecturer's. That hides the file, and loses nothing.
    const published = await this.published.list(folder).catch(() => []);
    return this.#database.transact("readwrite", async (records) => act(records, [...(await records.paths()), ...published.map(({ path }) => path)]));
  }

  /** @type {(folder: string, paths: Iterable<string>, file: Contents & Partial<Entry>) => Promise<Entry>} */
  async #add(folder, paths, file) {
    const added = await this.#change(folder, async (records, taken) => records.put(newVersion(firstFree(paths, taken), file)));
    this.#announce({ type: "new", newValue: { path: added.path } });
    return withoutContent(added);
  }

  /**
   * A change names paths only. An open notebook would take a hash in it for that of its own text.
   * @param {Change} change
   */
  #announce(change) {
    this.fileChanged.emit(change);
    this.#otherTabs.postMessage(change);
  }
}

/** @type {(path: string, taken: string[]) => boolean} */
const isTaken = (path, taken) => taken.some((other) => isWithin(other, path));

/** @type {(paths: Iterable<string>, taken: string[]) => string} */
function firstFree(paths, taken) {
  let path = "";
  for (path of paths) if (!isTaken(path, taken)) return path;
  throw inUse(path);
}

/** @type {(records: Records, path: string, taken: string[]) => Promise<string>} */
async function setAside(records, path, taken) {
  const aside = firstFree(labelled(path, "mine"), taken);
  await records.move(path, aside);
  return aside;
}

/**
 * An entry at path that has the given fields, and otherwise an empty folder's.
 * @type {(path: string, fields?: Partial<Entry>) => Entry}
 */
function blank(path, fields) {
  const now = new Date().toISOString();
  const times = { created: now, last_modified: now };
  return { type: "directory", format: "json", content: null, mimetype: "", size: 0, writable: true, hash: "", ...times, ...fields, path, name: nameOf(path) };
}

/** @type {(path: string, file: Contents & Partial<Entry>) => Entry} */
function newVersion(path, file) {
  const hash = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return blank(path, { type: "file", ...file, hash, size: toBytes(file).length, last_modified: new Date().toISOString() });
}

/**
 * A file's type goes by its name, as on Jupyter's server.
 * @template {Entry} T
 * @param {T} entry
 * @returns {T}
 */
function withoutContent(entry) {
  const type = entry.type === "directory" ? entry.type : isNotebook(entry.path) ? "notebook" : "file";
  return { ...entry, type, name: nameOf(entry.path), content: null };
}
