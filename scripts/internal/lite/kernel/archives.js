/** @import { Manifest } from "./download.js" */

/** @typedef {Record<string, ArrayBuffer>} Loan the bytes of each part that has archives */

/**
 * The compiled packages. Reading them from blobs would take a third of the linker's time, so
 * their bytes are lent to one worker after another, which copies nothing.
 */
export class Archives {
  /** @type {Loan | undefined} */
  #returned;

  /**
   * @param {Manifest["packages"]} packages
   * @param {Record<string, Blob>} parts
   */
  constructor(packages, parts) {
    this.packages = packages;
    this.parts = [...new Set(packages.map((p) => p.part))].map((name) => ({ name, blob: parts[name] }));
  }

  /** Reads the blobs only if the bytes are out on loan, or went with a worker that was stopped. */
  async lend() {
    const kept = this.#returned;
    this.#returned = undefined;
    /** @type {Loan} */
    const loan = kept ?? Object.fromEntries(await Promise.all(this.parts.map(async ({ name, blob }) => [name, await blob.arrayBuffer()])));
    const files = Object.fromEntries(this.packages.map((p) => [p.file, new Uint8Array(loan[p.part], p.offset, p.size)]));
    return { loan, files };
  }

  /** @param {Loan | undefined} loan */
  takeBack(loan) {
    this.#returned = loan;
  }
}
