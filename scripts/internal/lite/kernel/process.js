/** @import { Ending, Job, Message, Output } from "./messages" */

/** The milliseconds that a stopped program has if it asks for more time. GoNB gives every cell as long. */
const longGrace = 5000;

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
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let firstDeadline;
    const askToStop = () => {
      worker.postMessage("stop");
      firstDeadline = setTimeout(() => end({ type: "ended", cause: "stop" }), grace);
      setTimeout(() => end({ type: "ended", cause: "stop" }), longGrace);
    };
    stop?.addEventListener("abort", askToStop);
    /** @param {MessageEvent<Message>} event */
    worker.onmessage = ({ data }) => {
      if (data.type === "text" || data.type === "display") show(data);
      else if (data.type === "more time") clearTimeout(firstDeadline);
      else end(data);
    };
    worker.onerror = (event) => end({ type: "broken", error: event.message ?? "the worker did not start" });
    worker.postMessage(job, Object.values(job.loan ?? {}));
  });
}
