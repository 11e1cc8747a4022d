import { withProgress } from "./progress.js";

/** @import { Arrival } from "./arrival.js" */

/** @typedef {{code: string, cursor_pos: number}} Request */

/** Answers Tab and Shift+Tab. */
export class CursorHelp {
  /**
   * @param {Arrival} arrival
   * @param {any} EditorView CodeMirror's
   */
  constructor(arrival, EditorView) {
    this.arrival = arrival;
    this.EditorView = EditorView;
  }

  /**
   * assets/jupyter-lite.json has JupyterLab wait for a slow answer. It would apply that answer to
   * whatever has been typed since, so there is none once the cursor has moved.
   * @type {(memory: unknown, request: Request) => Promise<{word?: string, names?: string[]}>}
   */
  async complete(memory, request) {
    const answer = await this.#ask("complete", memory, request);
    return this.#isAtCursor(request) ? answer : {};
  }

  /** @type {(memory: unknown, request: Request) => Promise<{text?: string}>} */
  describe(memory, request) {
    return this.#ask("describe", memory, request);
  }

  /**
   * Has no answer if the compiler does not arrive, or if the tool fails.
   * @param {"complete" | "describe"} verb
   * @param {unknown} memory
   * @param {Request} request
   */
  async #ask(verb, memory, request) {
    const answer = this.#awaitToolchain(request).then((go) => go?.ask(verb, { memory, ...splitAtCursor(request) }));
    const describe = () => (this.arrival.toolchain ? "Looking up that name…" : "That name will be looked up when the compiler is ready.");
    return (await withProgress(answer, describe).catch(console.warn)) ?? {};
  }

  /**
   * Gives up when the cursor moves, as the kernel can run no cell meanwhile.
   * @param {Request} request
   */
  async #awaitToolchain(request) {
    while (!this.arrival.toolchain && this.#isAtCursor(request)) {
      await Promise.race([this.arrival.load(), new Promise((resolve) => setTimeout(resolve, 250))]);
    }
    return this.arrival.toolchain;
  }

  /** @param {Request} request */
  #isAtCursor(request) {
    const editor = document.activeElement?.closest(".cm-editor");
    const state = editor && this.EditorView.findFromDOM(editor).state;
    return state?.doc.toString() === request.code && state.selection.main.head === splitAtCursor(request).before.length;
  }
}

/**
 * Returns the plugin that leaves Tab to the kernel. JupyterLab would add the cell's own words to
 * its answer, however late that came. It ignores an override of the list of providers.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 */
export async function completerPlugin(load) {
  const { CONTEXT_PROVIDER_ID, ICompletionProviderManager } = await load("@jupyterlab/completer");

  /** @type {(app: any, completers: any) => void} */
  function activate(app, completers) {
    app.started.then(() => completers.getProviders().delete(CONTEXT_PROVIDER_ID));
  }
  return { id: "prunelab:completer", autoStart: true, requires: [ICompletionProviderManager], activate };
}

/** @param {Request} request */
function splitAtCursor({ code, cursor_pos }) {
  const characters = [...code]; // Jupyter counts these, and not UTF-16's units
  return { before: characters.slice(0, cursor_pos).join(""), after: characters.slice(cursor_pos).join("") };
}
