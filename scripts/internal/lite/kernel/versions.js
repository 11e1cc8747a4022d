// Puts another version of a file in the place of hers, and keeps hers: an upload, or the lecturer's.
import { fromBytes, sourcesOf } from "./contents.js";
import { isNotebook, join, nameOf } from "./paths.js";

/** @import { Lab } from "./work.js" */

export const freshCopyCommand = "prunelab:fresh-copy";

/**
 * Takes over the file list's uploads, which would ask "overwrite?" and leave the old text on the screen.
 * @param {Lab} lab
 */
export function keepBothOnUpload(lab) {
  const { model } = lab.browser;
  /** @type {(file: File, folder?: string) => Promise<unknown>} */
  model.upload = async (file, folder = model.path) => {
    const path = join(folder, file.name);
    const uploaded = await lab.notices.attempt("A file was not uploaded.", async () => {
      const contents = fromBytes(path, new Uint8Array(await file.arrayBuffer()));
      await saveOpen(lab, path);
      const saved = await lab.drive.save(path, { ...contents, mimetype: file.type });
      await showReplaced(lab, path, "the upload", saved.aside);
      return saved;
    });
    return uploaded ?? { path, name: file.name };
  };
}

/** @param {Lab} lab */
export function addFreshCopy(lab) {
  const { app, browser, drive, notices } = lab;
  /** @type {(args: {path?: string, selected?: boolean}) => string | undefined} */
  const pathFor = ({ path, selected }) => path ?? (selected ? [...browser.selectedItems()][0] : app.shell.currentWidget?.context)?.path;

  /** @param {string} path */
  async function getFreshCopy(path) {
    if (!(await drive.published.find(path))) throw new Error(`The course has no file called "${path}".`);
    await saveOpen(lab, path);
    const aside = await drive.uncover(path);
    notices.dismiss(newerTopic(path));
    await showReplaced(lab, path, "a fresh copy", aside);
    if (!aside) notices.show(path, "info", `You have not changed "${nameOf(path)}", so it is a fresh copy already.`);
    await app.commands.execute("docmanager:open", { path });
  }

  app.commands.addCommand(freshCopyCommand, {
    label: "Get a Fresh Copy",
    caption: "Get the lecturer's version, and keep yours under another name",
    isEnabled: (/** @type {object} */ args) => Boolean(pathFor(args)),
    execute: (/** @type {object} */ args) => notices.attempt("There is no fresh copy.", () => getFreshCopy(pathFor(args) ?? "")),
  });
}

/** @type {(path: string) => string} */
const newerTopic = (path) => `newer ${path}`;

/**
 * Tells her if the lecturer has changed a notebook since she began on it.
 * @param {Lab} lab
 * @param {string} path
 */
export async function tellOfNewerVersion({ app, drive, notices }, path) {
  const own = isNotebook(path) && (await drive.stored(path));
  const published = own && (await drive.published.read(path));
  if (!own || !published || own.origin === published.hash) return;
  const keep = () => drive.setOrigin(path, published.hash);
  // An upload, or the work of an earlier release, does not say what it began from. But she seldom edits the prose.
  if (!own.origin && hasProseOf(own.content, published.content)) return void (await keep());
  notices.show(newerTopic(path), "info", `Your lecturer ${own.origin ? "has" : "may have"} published a newer version of "${nameOf(path)}".`, [
    { label: "Get it, and keep mine", callback: () => app.commands.execute(freshCopyCommand, { path }) },
    { label: "Stay with mine", callback: keep },
  ]);
}

/** @type {(notebook: any, published: any) => boolean} */
function hasProseOf(notebook, published) {
  const sources = sourcesOf(notebook.cells ?? []);
  return sourcesOf(published.cells.filter((/** @type {any} */ cell) => cell.cell_type === "markdown")).every((prose) => sources.includes(prose));
}

/** @type {(lab: Lab, path: string) => Promise<unknown>} */
const saveOpen = (lab, path) => Promise.all(lab.documents().filter((open) => open.path === path).map((open) => open.save()));

/**
 * @param {Lab} lab
 * @param {string} path
 * @param {string} what is at path now
 * @param {string} [aside] where her version went
 */
async function showReplaced(lab, path, what, aside) {
  await Promise.all(lab.documents().filter((open) => open.path === path).map((open) => open.refresh()));
  if (!aside) return;
  const callback = () => lab.app.commands.execute("docmanager:open", { path: aside });
  lab.notices.show(path, "info", `Yours is kept as "${nameOf(aside)}", and ${what} has its old name.`, [{ label: "Open mine", callback }]);
}
