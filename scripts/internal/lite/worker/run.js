// Runs one Go program, and tells the page what it prints and how it ends.
// The export joins Go's wasm_exec.js, files.js and this file into the worker's script.
/* global Go, fileSystem */

/** Sends printed text to the page, in batches when it comes faster than the page could take it. */
class Printer {
  /** @param {Job} limits */
  constructor({ mostText, mostPrints }) {
    this.room = mostText;
    this.printsLeft = mostPrints;
    this.decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
    /** @type {"stdout" | "stderr"} */
    this.stream = "stdout";
    this.text = "";
    this.burst = { began: 0, writes: 0 };
  }

  /** @type {(descriptor: number, bytes: Uint8Array) => void} */
  print(descriptor, bytes) {
    const stream = descriptor === 2 ? "stderr" : "stdout";
    if (stream !== this.stream) this.flush();
    this.stream = stream;
    this.text += this.decoders[stream].decode(bytes.subarray(0, this.room), { stream: true });
    this.room -= bytes.length;
    if (this.room < 0 || --this.printsLeft < 0) this.end({ type: "ended", cause: "text" });

    // No timer fires while Go is busy, so text that waited for one might never be seen.
    const now = performance.now();
    if (now - this.burst.began > 50) this.burst = { began: now, writes: 0 };
    if (this.burst.writes++ < 100) this.flush();
  }

  flush() {
    if (this.text) postMessage({ type: "text", stream: this.stream, text: this.text });
    this.text = "";
  }

  /** @type {(message: Message, moved?: ArrayBuffer[]) => void} */
  send(message, moved = []) {
    this.flush();
    postMessage(message, moved);
  }

  /**
   * Holds the program where it is until the page terminates the worker. Go would catch an exception.
   * @param {Message} ending
   */
  end(ending) {
    this.send(ending);
    for (;;);
  }
}

/** @param {Job} job */
async function run(job) {
  const printer = new Printer(job);
  const find = fileSystem(job.files, (descriptor, bytes) => printer.print(descriptor, bytes));
  const go = Object.assign(new Go(), { argv: job.argv, env: job.env });
  go.exit = (code) => {
    const product = find(job.product ?? "")?.bytes().slice();
    printer.send({ type: "exit", code, product, loan: job.loan }, Object.values(job.loan ?? {}));
  };

  // Go calls this after it has grown its memory, and before it touches the new pages.
  const imports = go.importObject.gojs;
  const refresh = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = (sp) => {
    refresh(sp);
    if (go.mem.byteLength > job.mostMemory) printer.end({ type: "ended", cause: "memory" });
  };

  // The other side of this object is the Go package internal/webworker, which sets the two handlers.
  let paused = false;
  const turn = new MessageChannel(); // unlike a timer, it adds no delay
  const prunelab = {
    /** @type {(id: string, data: Media, ifCutShort?: Media) => void} */
    display: (id, data, ifCutShort) => printer.send({ type: "display", id, data, ifCutShort }),
    askForTime: () => printer.send({ type: "more time" }),
    pause() {
      paused = true;
      printer.flush();
      turn.port1.postMessage(null);
    },
    onResume() {},
    onStop() {},
  };
  Object.assign(self, { prunelab });
  turn.port2.onmessage = () => {
    paused = false;
    prunelab.onResume();
  };
  onmessage = () => go.exited || prunelab.onStop();

  // This runs only while every goroutine waits. If nothing can wake one, event 0 has Go report the deadlock.
  setInterval(() => {
    printer.flush();
    if (!go.exited && !paused && go._scheduledTimeouts.size === 0) {
      go._pendingEvent = { id: 0 };
      go._resume();
    }
  }, 100);

  /** @param {unknown} error */
  const report = (error) => {
    const tooDeep = /call stack|recursion/i.test(String(error));
    printer.send(tooDeep ? { type: "ended", cause: "stack" } : { type: "broken", error: String(error) });
  };
  addEventListener("error", (event) => {
    event.preventDefault();
    report(event.message);
  });
  try {
    await go.run(new WebAssembly.Instance(job.module, go.importObject));
  } catch (error) {
    report(error);
  }
}

onmessage = ({ data }) => run(data);
