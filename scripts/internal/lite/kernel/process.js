/** @import { Ending, Job, Message, Output } from "./messages" */

/**
 * Runs a Go program in a worker of its own. Terminating that is the one sure way
 * to end a program, and gives its memory back at once.
 * @param {string} script the address of the worker's script
 * @param {Job} job
 * @param {(output: Output) => void} show
 * @param {AbortSignal} [stop]
 * @param {number} [grace] the milliseconds that the program has to end by itself after stop
 * @returns {Promise<Ending>}
 */
export function runInWorker(script, job, show, stop, grace = 0) {
  if (stop?.aborted) return Promise.resolve({ type: "ended", cause: "stop" });
  return new Promise((resolve) => {
    const worker = new Worker(script);
    /** @param {Ending} ending */
    const end = (ending) => {
      worker.onmessage = null;
      worker.terminate();
      stop?.removeEventListener("abort", askToStop);
      resolve(ending);
    };
    const askToStop = () => {
      worker.postMessage("stop");
      setTimeout(() => end({ type: "ended", cause: "stop" }), grace);
    };
    stop?.addEventListener("abort", askToStop);
    /** @param {MessageEvent<Message>} event */
    worker.onmessage = ({ data }) => (data.type === "text" || data.type === "display" ? show(data) : end(data));
    worker.onerror = (event) => end({ type: "broken", error: event.message ?? "the worker did not start" });
    worker.postMessage(job, Object.values(job.loan ?? {}));
  });
}
