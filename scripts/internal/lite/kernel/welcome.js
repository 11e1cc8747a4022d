// What she meets on arriving.
import { downloadAllCommand } from "./downloads.js";
import { isNotebook } from "./paths.js";

/** @import { Lab } from "./work.js" */

/**
 * Returns the notebooks that the address names, and takes them out of it. JupyterLite would
 * open them at once, and then hide them behind the tabs of the last visit.
 */
export function takeLinkedPaths() {
  const address = new URL(location.href);
  const linked = address.searchParams.getAll("path");
  address.searchParams.delete("path");
  history.replaceState(history.state, "", address);
  return linked;
}

/**
 * Opens the linked notebooks. With none, and none left open at her last visit, it opens the course's first.
 * Like course.Opening, it passes over those numbered 00, which prepare some readers for the course.
 * @param {Lab} lab
 * @param {string[]} linked
 */
export async function openFirstNotebook({ app, drive, documents }, linked) {
  for (const path of linked) app.commands.execute("filebrowser:open-path", { path });
  if (linked.length > 0 || documents().length > 0) return;
  const paths = (await drive.published.list("")).map((entry) => entry.path).filter(isNotebook).sort();
  const path = paths.find((each) => !each.startsWith("00-")) ?? paths[0];
  if (path) await app.commands.execute("docmanager:open", { path });
}

/**
 * @param {Lab} lab
 * @param {string} key under which the browser remembers that she was told
 */
export function sayOnceWhereWorkLives({ app, notices }, key) {
  if (localStorage.getItem(key)) return;
  const message = `Your work is kept only in this browser, on this device. To keep it safe, use File → ${app.commands.label(downloadAllCommand)}.`;
  notices.show(key, "info", message, [{ label: "OK", callback() {} }]);
  localStorage.setItem(key, "told");
}

/**
 * Asks the browser not to clear the storage by itself, once there is something in it. Some browsers
 * ask her in turn. Over plain http there is no way to ask.
 * @param {Lab} lab
 */
export function askToKeepStorage({ drive }) {
  drive.fileChanged.connect(function ask() {
    drive.fileChanged.disconnect(ask);
    navigator.storage?.persist();
  });
}
