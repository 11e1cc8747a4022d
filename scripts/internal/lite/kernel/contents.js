// What a file holds: as bytes, and in the three formats that JupyterLab asks for.
import { isNotebook } from "./paths.js";

/** @typedef {"json" | "text" | "base64"} Format */
/** @typedef {{format: Format, content: any}} Contents */

/** @param {Contents} contents */
export function toBytes({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  return new TextEncoder().encode(typeof content === "string" ? content : `${JSON.stringify(content, null, 1)}\n`);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 * @param {Format} [format] by default, the one that suits the file
 * @returns {Contents}
 */
export function fromBytes(path, bytes, format) {
  const text = asText(bytes);
  format ??= isNotebook(path) ? "json" : text === undefined ? "base64" : "text";
  if (format === "base64") return { format, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  if (text === undefined) throw new Error(`"${path}" is not text in UTF-8.`);
  return { format, content: format === "json" ? parseNotebook(path, text) : text };
}

/** @param {Uint8Array} bytes */
function asText(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** @type {(path: string, text: string) => object} */
function parseNotebook(path, text) {
  let notebook;
  try {
    notebook = JSON.parse(text.trimStart()); // which drops a byte-order mark too
  } catch (cause) {
    throw new Error(`"${path}" is not a notebook: it is not valid JSON.`, { cause });
  }
  if (!Array.isArray(notebook?.cells)) throw new Error(`"${path}" is not a notebook: it has no cells.`);
  return { metadata: {}, ...notebook };
}

/**
 * A notebook file holds an output's HTML as a list of lines, which Jupyter's server joins
 * as it reads. Without that, JupyterLab would draw a comma between each two lines.
 * @param {any} notebook
 */
export function joinLines(notebook) {
  for (const cell of notebook?.cells ?? []) {
    for (const { data = {} } of cell.outputs ?? []) {
      for (const [media, value] of Object.entries(data)) {
        if (Array.isArray(value) && !media.endsWith("json")) data[media] = value.join("");
      }
    }
  }
}

/**
 * Compares two values that JSON can hold, whatever the order of their keys.
 * @type {(a: any, b: any) => boolean}
 */
export function isSame(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/**
 * The text of each of a notebook's cells.
 * @type {(cells: {source: string | string[]}[]) => string[]}
 */
export const sourcesOf = (cells) => cells.map((cell) => [cell.source].flat().join(""));
