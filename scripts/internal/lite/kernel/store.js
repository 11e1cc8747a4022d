/**
 * Keeps downloads between visits. It uses IndexedDB because the Cache API needs
 * HTTPS, which a lecturer's laptop lacks. A browser may refuse it, or be full:
 * then the next visit downloads again.
 */
export class Store {
  /** @param {string} name */
  constructor(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("parts");
    this.database = answer(request);
  }

  /** @param {IDBTransactionMode} mode */
  async parts(mode) {
    return (await this.database).transaction("parts", mode).objectStore("parts");
  }

  /**
   * @param {string} file
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  async get(file) {
    return this.parts("readonly").then((parts) => answer(parts.get(file))).catch(console.warn);
  }

  /** @type {(file: string, bytes: ArrayBuffer) => Promise<unknown>} */
  async put(file, bytes) {
    return this.parts("readwrite").then((parts) => answer(parts.put(bytes, file))).catch(console.warn);
  }

  /** @param {string[]} files */
  async keepOnly(files) {
    const prune = async () => {
      const parts = await this.parts("readwrite");
      for (const key of await answer(parts.getAllKeys())) {
        if (!files.includes(String(key))) parts.delete(key);
      }
    };
    return prune().catch(console.warn);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
