// Keeps the moves on each board in the page's memory, since running a cell again replaces its output.

/* exported progressOf */

/**
 * @typedef {object} Progress
 * @property {Piece[]} pieces
 * @property {Piece[][]} past  the positions that Undo goes back to
 * @property {{pieces: Piece[], merit: number}} [best]  the first position that reached the highest merit
 *
 * @typedef {{puzzle: string, root: Element, cell: Element, progress: Progress}} Remembered
 */

// Saved outputs of other releases share the page. If the types above change, so must this name.
const MEMORY = Symbol.for("prunelab boards 1");

/**
 * Finds the progress on the board that this one replaces, or else begins anew. That board had the same
 * puzzle, and lay in the same cell or in one that is gone: JupyterLab builds a cell again to move it.
 * @param {Element} root
 * @param {string} puzzle  the goal and the start
 * @param {Piece[]} start
 * @returns {Progress} which is remembered as the caller changes it
 */
function progressOf(root, puzzle, start) {
  /** @type {Remembered[]} */
  const boards = (/** @type {any} */ (window)[MEMORY] ??= []);
  const cell = root.closest(".jp-Cell") ?? root;
  const replaced = boards.filter((board) => board.puzzle === puzzle && (board.root === root || !board.root.isConnected));
  const earlier = replaced.find((board) => board.cell === cell) ?? replaced.findLast((board) => !board.cell.isConnected);
  if (earlier) return Object.assign(earlier, { root, cell }).progress;
  const progress = { pieces: start, past: [] };
  boards.push({ puzzle, root, cell, progress });
  return progress;
}
