import { toBytes } from "./contents.js";
import { nameOf } from "./paths.js";
import { zip } from "./zip.js";

/** @import { Contents } from "./contents.js" */
/** @import { Lab } from "./work.js" */

export const downloadAllCommand = "prunelab:download-all";

/**
 * Adds the commands that download her work as it is on the screen, saved or not.
 * JupyterLite's own save first, and so give nothing when the storage is full.
 * @param {Lab} lab
 */
export function addDownloads(lab) {
  const { app, browser, drive, notices } = lab;
  const failure = "Nothing was downloaded.";

  /** @param {string} path */
  async function downloadFile(path) {
    const shown = lab.documents().find((open) => open.path === path && open.context.isReady)?.onScreen;
    // A viewer that streams its file, as a video's does, holds none of it.
    download(nameOf(path), shown?.format ? shown : await drive.get(path, { content: true }));
  }

  const currentPath = () => app.shell.currentWidget?.context?.path;
  app.commands.addCommand("docmanager:download", {
    label: "Download",
    isEnabled: () => Boolean(currentPath()),
    execute: () => notices.attempt(failure, () => downloadFile(currentPath())),
  });
  app.commands.addCommand("filebrowser:download", {
    label: "Download",
    async execute() {
      for (const { path, type } of [...browser.selectedItems()]) if (type !== "directory") await notices.attempt(failure, () => downloadFile(path));
    },
  });
  app.commands.addCommand(downloadAllCommand, { label: "Download All My Work", execute: () => notices.attempt(failure, () => downloadAll(lab)) });
}

/** @param {Lab} lab */
async function downloadAll(lab) {
  await lab.saveAll();
  const unsaved = lab.documents().filter((open) => open.isUnsaved).map(({ path, onScreen }) => ({ path, bytes: toBytes(onScreen), modified: new Date() }));
  const stored = (await lab.drive.allStored())
    .filter(({ path, type }) => type !== "directory" && !unsaved.some((file) => file.path === path))
    .map((file) => ({ path: file.path, bytes: toBytes(file), modified: new Date(file.last_modified) }));
  if (stored.length + unsaved.length === 0) throw new Error("You have not changed or added any file yet.");
  offer("prunelab-work.zip", await zip([...stored, ...unsaved]));
}

/** @type {(name: string, contents: Contents) => void} */
export function download(name, contents) {
  // With a more telling type, a browser may add to the name.
  offer(name, new Blob([toBytes(contents)], { type: "application/octet-stream" }));
}

/** @type {(name: string, blob: Blob) => void} */
function offer(name, blob) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}
