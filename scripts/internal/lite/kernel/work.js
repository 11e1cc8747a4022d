import { OpenDocument } from "./document.js";
import { addDownloads, downloadAllCommand } from "./downloads.js";
import { Drive } from "./drive.js";
import { causeOf, Notices } from "./notices.js";
import { Published } from "./published.js";
import { Database } from "./records.js";
import { addFreshCopy, freshCopyCommand, keepBothOnUpload, tellOfNewerVersion } from "./versions.js";
import { askToKeepStorage, openFirstNotebook, sayOnceWhereWorkLives, takeLinkedPaths } from "./welcome.js";

/**
 * The parts of the page that look after her files.
 * @typedef {object} Lab
 * @property {any} app JupyterLab
 * @property {any} apputils its package of dialogs
 * @property {any} browser its list of files
 * @property {Drive} drive
 * @property {Notices} notices
 * @property {() => OpenDocument[]} documents those that are open in this tab
 * @property {() => Promise<unknown>} saveAll never fails, as each document tells of its own failure
 */

/**
 * Returns the plugins that look after a student's files. They stand in for JupyterLite's
 * drive and its downloads, which assets/jupyter-lite.json turns off.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 * @param {URL} folder the lab's
 */
export async function workPlugins(load, folder) {
  const apputils = await load("@jupyterlab/apputils");
  const { IDocumentManager, IDocumentWidgetOpener } = await load("@jupyterlab/docmanager");
  const { IDefaultFileBrowser } = await load("@jupyterlab/filebrowser");
  const { IMainMenu } = await load("@jupyterlab/mainmenu");
  const { IDefaultDrive } = await load("@jupyterlab/services");
  const { Signal } = await load("@lumino/signaling");

  // Students' work is stored under this name, so it must never change. With the
  // lab's path in it, two courses on one host do not share their notebooks.
  const storageName = `Prunelab work 1 - ${folder.pathname}`;
  const drive = new Drive(new Database(storageName), new Published(folder), Signal);
  const notices = new Notices(apputils.Notification);
  const linked = takeLinkedPaths();

  /** @type {(app: any, manager: any, opener: any, browser: any, menu: any, palette: any) => void} */
  function activate(app, manager, opener, browser, menu, palette) {
    /** @type {Map<unknown, OpenDocument>} by context */
    const open = new Map();
    const documents = () => [...open.values()];
    const saveAll = () => Promise.allSettled(documents().map((each) => each.save()));
    const lab = { app, apputils, browser, drive, notices, documents, saveAll };

    opener.opened.connect((/** @type {unknown} */ _, /** @type {any} */ { context }) => {
      if (open.has(context)) return;
      open.set(context, new OpenDocument(context, lab));
      context.disposed.connect(() => open.delete(context));
      context.ready.then(() => tellOfNewerVersion(lab, context.path)).catch(console.warn); // offline, she can still work
    });
    // She may be on her way to another tab of the lab, or to closing this one.
    addEventListener("blur", () => manager.autosave && saveAll());
    // The list tries again every few seconds, and she need not hear of it each time.
    drive.listingFailed.connect(function tell(/** @type {unknown} */ _, /** @type {unknown} */ error) {
      drive.listingFailed.disconnect(tell);
      notices.show(drive, "warning", `Only your own files are listed. ${causeOf(error)}`);
    });

    askToKeepStorage(lab);
    keepBothOnUpload(lab);
    addDownloads(lab);
    addFreshCopy(lab);
    listCommands(app, menu, palette);
    app.restored.then(() => {
      openFirstNotebook(lab, linked).catch(console.warn); // the list of files tells her
      sayOnceWhereWorkLives(lab, storageName);
    });
  }
  const requires = [IDocumentManager, IDocumentWidgetOpener, IDefaultFileBrowser, IMainMenu, apputils.ICommandPalette];
  return [
    { id: "prunelab:drive", autoStart: true, provides: IDefaultDrive, activate: () => drive },
    { id: "prunelab:work", autoStart: true, requires, activate },
  ];
}

/** @type {(app: any, menu: any, palette: any) => void} */
function listCommands(app, menu, palette) {
  const items = ["docmanager:download", downloadAllCommand, freshCopyCommand].map((command) => ({ command }));
  menu.fileMenu.addGroup(items, 6);
  for (const item of items) palette.addItem({ ...item, category: "File Operations" });
  const onFile = { selector: '.jp-DirListing-item[data-isdir="false"]', rank: 9 };
  app.contextMenu.addItem({ ...onFile, command: "filebrowser:download" });
  app.contextMenu.addItem({ ...onFile, command: freshCopyCommand, args: { selected: true } });
}
