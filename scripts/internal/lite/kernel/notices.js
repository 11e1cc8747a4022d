/** @typedef {{label: string, callback: () => unknown}} Action */

/**
 * Tells her things in a corner. Unlike a dialog, a notice takes no key from her.
 * JupyterLab shows the first 140 characters of one.
 */
export class Notices {
  /** @type {Map<unknown, string>} */
  #ids = new Map();

  #notifications;

  /** @param {any} notifications JupyterLab's Notification */
  constructor(notifications) {
    this.#notifications = notifications;
  }

  /**
   * Shows a notice until she closes it, in place of an earlier one on the same topic.
   * @param {unknown} topic
   * @param {"info" | "warning" | "error"} type
   * @param {string} message
   * @param {Action[]} [actions]
   */
  show(topic, type, message, actions) {
    this.dismiss(topic);
    this.#ids.set(topic, this.#notifications.emit(message, type, { autoClose: false, actions }));
  }

  /** @param {unknown} topic */
  isShown(topic) {
    return this.#notifications.manager.has(this.#ids.get(topic));
  }

  /** @param {unknown} topic */
  dismiss(topic) {
    if (this.isShown(topic)) this.#notifications.dismiss(this.#ids.get(topic));
    this.#ids.delete(topic);
  }

  /**
   * Runs an action whose failure JupyterLab would only log.
   * @template T
   * @param {string} failure such as "Nothing was uploaded."
   * @param {() => Promise<T>} act
   */
  async attempt(failure, act) {
    try {
      return await act();
    } catch (error) {
      const message = `${failure} ${causeOf(error)}`;
      this.show(message, "error", message);
      return undefined;
    }
  }
}

/** @type {(error: unknown) => string} */
export const causeOf = (error) => (error instanceof Error ? error.message || error.name : String(error));
