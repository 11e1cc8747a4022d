// A path has slashes only between its names. The top folder's is "".

/** @type {(path: string) => string} */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @type {(path: string) => string} */
export const folderOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** @type {(path: string) => string} */
export const extensionOf = (path) => nameOf(path).match(/.(\.[^.]*)$/)?.[1] ?? "";

/** @type {(...parts: string[]) => string} */
export const join = (...parts) => parts.flatMap((part) => part.split("/")).filter(Boolean).join("/");

/** @type {(path: string, top: string) => boolean} */
export const isWithin = (path, top) => top === "" || path === top || path.startsWith(`${top}/`);

/** @type {(path: string) => boolean} */
export const isNotebook = (path) => path.endsWith(".ipynb");

/**
 * Gives "a.txt", and then for the label "copy" "a (copy).txt", "a (copy 2).txt" and so on.
 * @param {string} path
 * @param {string} label
 */
export function* labelled(path, label) {
  const extension = extensionOf(path);
  const stem = path.slice(0, path.length - extension.length);
  yield path;
  yield `${stem} (${label})${extension}`;
  for (let n = 2; ; n++) yield `${stem} (${label} ${n})${extension}`;
}

/**
 * Gives "Untitled.ipynb", "Untitled1.ipynb" and so on, as Jupyter does.
 * @param {string} stem
 * @param {string} extension
 */
export function* numbered(stem, extension) {
  for (let n = 0; ; n++) yield `${stem}${n || ""}${extension}`;
}
