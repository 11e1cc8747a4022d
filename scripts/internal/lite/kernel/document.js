import { isSame } from "./contents.js";
import { download } from "./downloads.js";
import { causeOf } from "./notices.js";
import { extensionOf, folderOf, isWithin, join, nameOf } from "./paths.js";

/** @import { Contents } from "./contents.js" */
/** @import { Change } from "./drive.js" */
/** @import { Entry } from "./records.js" */
/** @import { Lab } from "./work.js" */

/**
 * Keeps an open notebook, or another file, in step with the drive.
 *
 * It takes over the saving from JupyterLab's context. That checks the file and writes it in two steps,
 * lets saves overlap, forgets keys typed during a save, and asks questions while she types.
 * The context's methods that begin with _ are private, so look at them again on a new JupyterLite.
 */
export class OpenDocument {
  /** Saves and refreshes take turns. */
  #lastTurn = Promise.resolve();

  /** It spares reading back each of its own saves. */
  #isSaving = false;

  #editedSinceSaveBegan = false;

  #lab;

  /**
   * @param {any} context JupyterLab's, which all views of the file share
   * @param {Lab} lab
   */
  constructor(context, lab) {
    this.context = context;
    this.#lab = lab;
    context.save = () => this.save();
    context.saveAs = () => this.#saveAs();
    // JupyterLab would only log why a rename from the notebook's tab was refused.
    const rename = context.rename.bind(context);
    context.rename = (/** @type {string} */ name) => rename(name).catch((/** @type {Error} */ error) => lab.apputils.showErrorMessage("Rename Error", error));
    context.model.contentChanged.connect(() => (this.#editedSinceSaveBegan = true));
    lab.drive.fileChanged.connect(this.#onChange);
    context.disposed.connect(() => {
      lab.drive.fileChanged.disconnect(this.#onChange);
      lab.notices.dismiss(this);
    });
  }

  /** @returns {string} */
  get path() {
    return this.context.path;
  }

  get isUnsaved() {
    return !this.context.isDisposed && this.context.isReady && this.context.model.dirty;
  }

  /** @returns {Contents} */
  get onScreen() {
    return this.context._createSaveOptions();
  }

  /** A file that she has not changed is not saved, and so stays the lecturer's. */
  save() {
    return this.#inTurn(async () => {
      if (!this.isUnsaved) return;
      const { path, context } = this;
      const { drive, notices } = this.#lab;
      const isNewEdit = this.#editedSinceSaveBegan;
      try {
        const saved = await this.#write((contents) => drive.saveEdit(path, contents, context.contentsModel.hash));
        if (saved.path === path || saved.path === this.path || context.isDisposed) return;
        context._updatePath(saved.path);
        notices.show(saved.path, "warning", `This file was also changed elsewhere. Both are kept, and you are now in "${saved.name}".`);
      } catch (error) {
        // It is tried again every second. If she has closed the notice, only more typing brings it back.
        if (isNewEdit && !notices.isShown(this)) {
          const callback = () => download(nameOf(this.path), this.onScreen);
          notices.show(this, "error", `${causeOf(error)} Your changes to "${nameOf(path)}" are not saved.`, [{ label: "Download it", callback }]);
        }
        throw error;
      }
    });
  }

  /**
   * Shows the drive's version, if that is another and nothing on the screen would be lost.
   * @param {() => boolean} [isInUse] whether it would disturb her just now
   */
  refresh(isInUse = () => false) {
    return this.#inTurn(async () => {
      const { context, path } = this;
      if (!context.isReady || context.isDisposed || this.isUnsaved || isInUse()) return;
      const file = await this.#lab.drive.get(path, { content: true, format: context.contentsModel.format });
      if (context.isDisposed || this.isUnsaved || isInUse() || path !== this.path || file.hash === context.contentsModel.hash) return;
      if (file.format === "json") showNotebook(context.model, file.content);
      else context.model.fromString(file.content);
      context.model.sharedModel.clearUndoHistory();
      context.model.dirty = false;
      context._updateContentsModel(file);
    });
  }

  /** @type {(sender: unknown, change: Change) => void} */
  #onChange = (_, { type, oldValue, newValue }) => {
    if (type === "delete" && oldValue && isWithin(this.path, oldValue.path)) {
      if (!this.isUnsaved) this.#views().forEach((view) => view.dispose());
    } else if (newValue?.path === this.path && !this.#isSaving) {
      // Replacing a cell would take the cursor from her, or cut off its output. If she goes on in the old version, both are kept.
      const isTyping = () => document.hasFocus() && this.#views().some((view) => view.node.querySelector(".cm-content:focus"));
      const isRunning = () => this.context.sessionContext.session?.kernel?.status === "busy";
      this.refresh(() => isTyping() || isRunning()).catch(console.warn);
    }
  };

  /** @returns {any[]} */
  #views() {
    return [...this.#lab.app.shell.widgets("main")].filter((widget) => widget.context === this.context);
  }

  /** JupyterLab's own would offer to overwrite a file, or even a folder. */
  async #saveAs() {
    const { apputils, drive } = this.#lab;
    const text = nameOf(this.path);
    const selectionRange = text.length - extensionOf(text).length;
    const { value: name } = await apputils.InputDialog.getText({ title: "Save As", label: "New name", text, selectionRange, okLabel: "Save" });
    if (!name) return false;
    try {
      if (/[/\\:]|^\.\.?$/.test(name)) throw new Error(`"${name}" cannot be a file's name, which has no "/", "\\" or ":".`);
      const path = join(folderOf(this.path), name);
      if (path === this.path) await this.save();
      else await this.#inTurn(async () => this.context._updatePath((await this.#write((contents) => drive.create(path, contents))).path));
      return true;
    } catch (error) {
      await apputils.showErrorMessage("Not saved", causeOf(error));
      return false;
    }
  }

  /** @param {(contents: Contents) => Promise<Entry>} store */
  async #write(store) {
    const { context } = this;
    context.saveState.emit("started");
    this.#editedSinceSaveBegan = false;
    this.#isSaving = true;
    try {
      const saved = await store(this.onScreen);
      if (!context.isDisposed) {
        context.model.dirty = this.#editedSinceSaveBegan;
        context._updateContentsModel({ ...saved, path: this.path, name: nameOf(this.path) });
        context.saveState.emit("completed");
      }
      this.#lab.notices.dismiss(this);
      return saved;
    } catch (error) {
      context.saveState.emit("failed");
      throw error;
    } finally {
      this.#isSaving = false;
    }
  }

  /** @param {() => Promise<void>} act */
  #inTurn(act) {
    const turn = this.#lastTurn.then(act);
    this.#lastTurn = turn.catch(() => {}); // the caller hears of it
    return turn;
  }
}

/**
 * Replaces only the run of cells that differ, so that she keeps her place.
 * @param {any} model an open notebook's
 * @param {any} notebook
 */
function showNotebook(model, notebook) {
  const [old, { cells }] = [model.toJSON().cells, notebook];
  const shorter = Math.min(old.length, cells.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(old[head], cells[head])) head++;
  while (head + tail < shorter && isSame(old.at(-1 - tail), cells.at(-1 - tail))) tail++;
  if (head + tail === 0) return model.fromJSON(notebook);
  model.sharedModel.transact(() => {
    model.sharedModel.deleteCellRange(head, old.length - tail);
    model.sharedModel.insertCells(head, cells.slice(head, cells.length - tail));
  });
  model.sharedModel.setMetadata(notebook.metadata);
}
