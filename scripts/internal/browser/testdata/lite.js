// What the tests ask of JupyterLab's current notebook.
/* global jupyterapp */
/* exported lab */
const lab = {
  get panel() {
    return jupyterapp.shell.currentWidget;
  },

  get kernel() {
    return this.panel.sessionContext.session.kernel;
  },

  get active() {
    return this.panel.content.activeCell;
  },

  /** Makes a cell the active one, with new text if that is given. */
  async select(id, source) {
    const notebook = this.panel.content;
    notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.model.id === id);
    await notebook.scrollToItem(notebook.activeCellIndex, "start");
    await this.active.ready;
    if (source !== undefined) this.active.model.sharedModel.setSource(source);
  },

  /** Starts the active cell, or others. The promise "ended" gives the time at which they ended. */
  start(command = "notebook:run-cell") {
    this.active.model.outputs?.clear();
    this.running = true;
    this.ended = jupyterapp.commands.execute(command).then(() => {
      this.running = false;
      return performance.now();
    });
  },

  /** What the active cell has printed and drawn, as plain text. */
  text() {
    const textOf = (output) => output.text ?? output.traceback?.join("\n") ?? `${output.data["text/plain"]}\n`;
    return this.active.model.outputs.toJSON().map(textOf).join("");
  },

  get drive() {
    return jupyterapp.serviceManager.contents.defaultDrive;
  },

  /** The element that shows a label, such as a menu's item. */
  labelled(selector, label) {
    return [...document.querySelectorAll(selector)].find((element) => element.textContent === label);
  },

  /** The notice that has some words in it. */
  notice(words) {
    return [...document.querySelectorAll(".Toastify__toast")].find((element) => element.textContent.includes(words));
  },

  /** A notice's button, once no notice is sliding in or out. */
  noticeButton(words, label) {
    if ([...document.querySelectorAll(".Toastify__toast")].some((notice) => notice.getAnimations().some((a) => a.playState !== "finished"))) return undefined;
    return [...this.notice(words).querySelectorAll("button")].find((button) => button.textContent === label);
  },

  /** The first cell's text in each file of hers, by path. */
  async stored() {
    const files = (await this.drive.allStored()).filter((file) => file.type !== "directory");
    return Object.fromEntries(files.map(({ path, content }) => [path, [content.cells?.[0]?.source ?? ""].flat().join("")]));
  },

  /** Keeps a database busy, as a slow machine would, until release is called. */
  async hold(database) {
    const opening = indexedDB.open(database);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const files = opening.result.transaction("files", "readwrite").objectStore("files");
    let held = true;
    this.release = () => (held = false);
    const again = () => held && (files.count().onsuccess = again);
    again();
  },

  /** Writes records as JupyterLite did, before the lab has ever run. */
  async keep(database, ...records) {
    const opening = indexedDB.open(database, 4);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore("files");
      for (const record of records) files.put(record, record.path);
      for (const store of ["counters", "checkpoints", "local-forage-detect-blob-support"]) opening.result.createObjectStore(store);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  },
};
