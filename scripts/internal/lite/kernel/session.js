import { whyEnded } from "./toolchain.js";

/** @import { Outputs } from "./outputs.js" */
/** @import { Toolchain } from "./toolchain.js" */

/** What one kernel remembers from cell to cell. It lives in the page, so it outlasts every worker. */
export class Session {
  /**
   * The declarations, which only the Go package "cell" looks into.
   * @type {unknown}
   */
  memory = null;

  /**
   * The text of each cell that has run, under the name that errors give it.
   * @type {Record<string, string>}
   */
  sources = {};

  /**
   * Compiles and runs a cell. As in GoNB, it throws only if the program never started.
   * @param {Toolchain} go
   * @param {{number: number, source: string}} cell
   * @param {Outputs} outputs
   * @param {AbortSignal} stop
   */
  async run(go, cell, outputs, stop) {
    this.sources[`/cell-${cell.number}`] = cell.source;
    const { program, error } = await go.ask("compose", { memory: this.memory, cell }, {}, stop);
    this.memory = program.before;
    outputs.print("stdout", program.printed);
    if (error) throw new Error(error);
    if (!program.source) return;

    const archive = await go.compile(program.source, stop).catch(async (failure) => {
      if (stop.aborted) throw failure;
      throw new Error((await go.ask("annotate", { messages: failure.message }, this.sources, stop)).text);
    });
    const module = program.runs && (await go.link(archive, stop));
    this.memory = program.after;
    if (!module) return;

    const ending = await go.run(module, program.args ?? [], this.sources, (output) => outputs.show(output), stop);
    if (outputs.crash) {
      outputs.print("stderr", (await go.ask("explain", { crash: outputs.crash }, this.sources)).text);
    }
    if (ending.type !== "exit") outputs.print("stderr", `${whyEnded(ending)}\n`);
    else if (ending.code !== 0) outputs.print("stderr", `exit status ${ending.code}\n`);
  }
}
