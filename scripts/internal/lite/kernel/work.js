import { joinLinesOnReading, saveLateChanges } from "./contents.js";

/**
 * Returns the plugins that look after a student's files.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 * @param {URL} lab the lab's folder
 */
export async function workPlugins(load, lab) {
  const { PageConfig } = await load("@jupyterlab/coreutils");

  // Students' work is stored under this name, so it must never change. With the
  // lab's path in it, two courses on one host do not share their notebooks.
  PageConfig.setOption("contentsStorageName", `Prunelab work 1 - ${lab.pathname}`);

  // JupyterLite would open these at once, and then hide them behind the tabs of the last visit.
  const address = new URL(location.href);
  const linked = address.searchParams.getAll("path");
  address.searchParams.delete("path");
  history.replaceState(history.state, "", address);

  /** @param {any} app */
  function activate(app) {
    joinLinesOnReading(app.serviceManager.contents);
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (/** @type {any} */ panel) => saveLateChanges(panel.context) });
    app.restored.then(() => linked.forEach((path) => app.commands.execute("filebrowser:open-path", { path })));
  }
  return [{ id: "prunelab:work", autoStart: true, activate }];
}
