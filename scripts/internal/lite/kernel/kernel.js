import { nameCells, Outputs } from "./outputs.js";
import { Session } from "./session.js";
import { whyEnded } from "./toolchain.js";

/** @import { Arrival } from "./arrival.js" */
/** @import { CursorHelp, Request } from "./cursor.js" */

/**
 * Returns the class that speaks Jupyter's protocol. Its base exists only once the page has loaded.
 * @param {new (options: object) => any} BaseKernel
 * @param {Arrival} arrival
 * @param {CursorHelp} help
 */
export function kernelClass(BaseKernel, arrival, help) {
  return class GoKernel extends BaseKernel {
    session = new Session();
    stopButton = new AbortController();

    async kernelInfoRequest() {
      // The export writes the same into each notebook, so that opening one does not change it.
      const language_info = { name: "go", file_extension: ".go", mimetype: "text/x-go" };
      const about = { implementation: "prunelab", implementation_version: "1", banner: "Go, compiled in this tab", help_links: [] };
      return { status: "ok", protocol_version: "5.3", language_info, ...about };
    }

    /** @param {{code: string}} request */
    async executeRequest({ code }) {
      this.stopButton = new AbortController();
      const stop = this.stopButton.signal;
      const outputs = new Outputs(this);
      const execution_count = this.executionCount;
      try {
        const go = arrival.toolchain ?? (await this.awaitToolchain(stop));
        await this.session.run(go, { number: execution_count, source: code }, outputs, stop).finally(() => outputs.close());
        return { status: "ok", execution_count, user_expressions: {} };
      } catch (error) {
        const traceback = nameCells(error instanceof Error ? error.message : String(error)).trimEnd().split("\n");
        const failure = { ename: "ERROR", evalue: traceback.join("\n"), traceback };
        this.publishExecuteError(failure);
        return { status: "error", execution_count, ...failure };
      }
    }

    /**
     * Shows the download's progress in the cell that waits for it.
     * @param {AbortSignal} stop
     */
    async awaitToolchain(stop) {
      const waiting = new Outputs(this);
      const timer = setInterval(() => waiting.display("status", { "text/plain": arrival.status }), 250);
      /** @type {Promise<never>} */
      const stopped = new Promise((_, reject) => {
        stop.onabort = () => reject(new Error(whyEnded({ type: "ended", cause: "stop" })));
      });
      try {
        return await Promise.race([arrival.load(), stopped]);
      } finally {
        clearInterval(timer);
        this.clearOutput({ wait: false });
      }
    }

    /** @param {Request} request */
    async completeRequest(request) {
      const { word = "", names } = await help.complete(this.session.memory, request);
      const cursor_end = request.cursor_pos;
      return { status: "ok", matches: names ?? [], cursor_start: cursor_end - [...word].length, cursor_end, metadata: {} };
    }

    /** @param {Request} request */
    async inspectRequest(request) {
      const { text } = await help.describe(this.session.memory, request);
      return { status: "ok", found: Boolean(text), data: text ? { "text/plain": text } : {}, metadata: {} };
    }

    async isCompleteRequest() {
      return { status: "unknown" };
    }

    // JupyterLite passes these on, and Go cells use none of them.
    async commOpen() {}
    async commMsg() {}
    async commClose() {}
    inputReply() {}

    dispose() {
      this.stopButton.abort();
      super.dispose();
    }
  };
}
