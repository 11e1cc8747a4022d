import { causeOf } from "./notices.js";
import { withProgress } from "./progress.js";
import { loadToolchain } from "./toolchain.js";

/** @import { Toolchain } from "./toolchain.js" */

const starting = "Starting the Go compiler…";

/** Loads the toolchain once for the tab, and tells the reader how that is going. */
export class Arrival {
  /** @type {Toolchain | undefined} */
  toolchain;

  /** @type {Promise<Toolchain> | undefined} */
  #loading;

  /** The id of the notice of the last failure. */
  #failure = "";

  status = "";

  /**
   * @param {URL} folder
   * @param {any} notifications JupyterLab's Notification
   */
  constructor(folder, notifications) {
    this.folder = folder;
    this.notifications = notifications;
  }

  /** After a failure, the next call tries again. */
  load() {
    return (this.#loading ??= this.#attempt());
  }

  async #attempt() {
    if (this.#failure) this.notifications.dismiss(this.#failure);
    this.status = starting;
    try {
      const loading = loadToolchain(this.folder, (arrived, total) => {
        const [done, all] = [arrived, total].map((bytes) => Math.round(bytes / 1e6));
        this.status = arrived === total ? starting : `Downloading the Go compiler, once: ${done} of ${all} MB`;
      });
      return (this.toolchain = await withProgress(loading, () => this.status));
    } catch (error) {
      const message = `The Go compiler did not arrive: ${causeOf(error)}. Run a cell to try again.`;
      this.#failure = this.notifications.error(message, { autoClose: false });
      this.#loading = undefined;
      throw new Error(message, { cause: error });
    }
  }
}
