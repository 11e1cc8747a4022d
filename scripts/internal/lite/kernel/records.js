import { nameOf } from "./paths.js";
import { answer } from "./store.js";

/**
 * A file or a folder, in the shape of JupyterLab's "contents model".
 * @typedef {object} Entry
 * @property {string} path
 * @property {string} name
 * @property {"notebook" | "file" | "directory"} type
 * @property {import("./contents.js").Format} format
 * @property {any} content
 * @property {string} mimetype
 * @property {number} size
 * @property {string} created
 * @property {string} last_modified
 * @property {boolean} writable
 * @property {string} hash names this version of the file. A save changes it, and a move does not.
 * @property {string} [origin] the hash of the published version that she began from
 */

const stores = ["files", "checkpoints"];

/** The database of a student's files. Its layout is JupyterLite's, which wrote it in earlier releases. */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * Runs act as one transaction: all of it happens or none, and no other tab comes between.
   * The browser ends the transaction if act waits for anything but the records.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(records: Records) => Promise<T>} act
   */
  async transact(mode, act) {
    const transaction = (await (this.#connection ??= this.#connect())).transaction(stores, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error?.name === "QuotaExceededError" ? new StorageFull() : transaction.error);
    });
    const acted = act(new Records(transaction)).catch((error) => {
      if (transaction.error) return committed; // which rejects with the first cause
      transaction.abort();
      throw error;
    });
    return /** @type {T} */ ((await Promise.all([acted, committed]))[0]);
  }

  /**
   * @param {number} [version]
   * @returns {Promise<IDBDatabase>}
   */
  async #connect(version) {
    const request = indexedDB.open(this.name, version);
    const missing = () => stores.filter((store) => !request.result.objectStoreNames.contains(store));
    request.onupgradeneeded = () => missing().forEach((store) => request.result.createObjectStore(store));
    const connection = await answer(request).catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    // JupyterLite made each store when it first needed it.
    if (missing().length > 0) {
      connection.close();
      return this.#connect(connection.version + 1);
    }
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = undefined;
    };
    return connection;
  }
}

export class StorageFull extends Error {
  message = "This browser's storage is full.";
}

/** The files and their checkpoints, within one transaction. A path is a key as it stands, and is never decoded. */
export class Records {
  #files;
  #checkpoints;

  /** @param {IDBTransaction} transaction */
  constructor(transaction) {
    this.#files = transaction.objectStore("files");
    this.#checkpoints = transaction.objectStore("checkpoints");
  }

  async paths() {
    return (await answer(this.#files.getAllKeys())).map(String);
  }

  /**
   * @param {string} path
   * @returns {Promise<Entry | undefined>}
   */
  async get(path) {
    const record = await answer(this.#files.get(path));
    // JupyterLite wrote no hash, and at times a path that was not the key.
    return record && { ...record, path, hash: record.hash ?? `${path} ${record.last_modified}` };
  }

  async all() {
    return /** @type {Entry[]} */ (await Promise.all((await this.paths()).map((path) => this.get(path))));
  }

  /** @param {Entry} entry */
  put(entry) {
    this.#files.put(entry, entry.path);
    return entry;
  }

  /** @param {string} path */
  delete(path) {
    this.#files.delete(path);
    this.#checkpoints.delete(path);
  }

  /** @type {(from: string, to: string) => Promise<void>} */
  async move(from, to) {
    this.put({ .../** @type {Entry} */ (await this.get(from)), path: to, name: nameOf(to) });
    this.setCheckpoints(to, await this.checkpoints(from));
    this.delete(from);
  }

  /**
   * @param {string} path
   * @returns {Promise<Entry[]>} the oldest first
   */
  async checkpoints(path) {
    return (await answer(this.#checkpoints.get(path))) ?? [];
  }

  /** @type {(path: string, checkpoints: Entry[]) => void} */
  setCheckpoints(path, checkpoints) {
    this.#checkpoints.put(checkpoints, path);
  }
}
