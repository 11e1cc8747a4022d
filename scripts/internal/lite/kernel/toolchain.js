import { Archives } from "./archives.js";
import { download } from "./download.js";
import { runInWorker } from "./process.js";

/** @import { Ending, Job, Output } from "./messages" */

const MB = 1_000_000;

/** A cell's limits. GoNB has the same one for text, but here short lines would take a minute to reach it. */
const limits = { mostMemory: 1000 * MB, mostText: 2 * MB, mostPrints: 50_000 };

/** The milliseconds that a cell has after the stop button, to show a partial result or where it was. */
const grace = 700;

/**
 * Downloads the toolchain and prepares it.
 * @param {URL} folder
 * @param {(arrived: number, total: number) => void} progress
 */
export async function loadToolchain(folder, progress) {
  const { manifest, parts } = await download(folder, progress);
  /** @type {Record<string, WebAssembly.Module>} */
  const tools = {};
  for (const name of ["cells", "compile", "link"]) {
    tools[name] = await WebAssembly.compile(await parts[name].arrayBuffer());
  }
  /** @type {Job["files"]} */
  const library = {
    "/library.json": JSON.stringify(manifest.packages),
    "/reference.json": await parts.reference.text(),
    "/importcfg": manifest.packages.map((p) => `packagefile ${p.path}=${p.file}\n`).join(""),
  };
  // From a blob, a worker starts without asking the network.
  const script = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
  return new Toolchain(tools, library, new Archives(manifest.packages, parts), script);
}

/** Go's compiler and linker, the tool that joins cells, and the compiled packages. Every kernel of a tab shares one. */
export class Toolchain {
  /**
   * @param {Record<string, WebAssembly.Module>} tools
   * @param {Job["files"]} library what the tools need to know of the archives
   * @param {Archives} archives
   * @param {string} script
   */
  constructor(tools, library, archives, script) {
    this.tools = tools;
    this.library = library;
    this.archives = archives;
    this.script = script;
  }

  /**
   * Puts a request to scripts/internal/lite/cells/tool.
   * @param {"compose" | "annotate" | "complete" | "describe" | "explain"} verb
   * @param {object} request
   * @param {Job["files"]} [files]
   * @param {AbortSignal} [stop]
   */
  async ask(verb, request, files, stop) {
    const { printed } = await this.runTool(["cells", verb], { ...files, "/request.json": JSON.stringify(request) }, stop);
    return JSON.parse(printed);
  }

  /** @type {(source: string, stop: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>} */
  async compile(source, stop) {
    const flags = ["-p=main", "-complete", "-dwarf=false", "-importcfg=/importcfg", "-pack", "-o=/product"];
    return (await this.runTool(["compile", ...flags, "/main.go"], { "/main.go": source }, stop)).product;
  }

  /** @type {(archive: Uint8Array, stop: AbortSignal) => Promise<WebAssembly.Module>} */
  async link(archive, stop) {
    const flags = ["-s", "-w", "-importcfg=/importcfg", "-buildmode=exe", "-o=/product"];
    return WebAssembly.compile((await this.runTool(["link", ...flags, "/main.a"], { "/main.a": archive }, stop)).product);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {string[]} args
   * @param {Job["files"]} files
   * @param {(output: Output) => void} show
   * @param {AbortSignal} stop
   * @returns {Promise<Ending>}
   */
  run(module, args, files, show, stop) {
    // Near its limit, Go collects garbage sooner instead of growing.
    const env = { GOMEMLIMIT: String(0.75 * limits.mostMemory) };
    return runInWorker(this.script, { module, argv: ["cell", ...args], env, files, ...limits }, show, stop, grace);
  }

  /**
   * @param {string[]} argv
   * @param {Job["files"]} files
   * @param {AbortSignal} [stop]
   */
  async runTool(argv, files, stop) {
    // A tool ends within seconds, so it need not collect garbage until it has a lot.
    const env = { GOOS: "js", GOARCH: "wasm", GOROOT: "/goroot", GOGC: "off", GOMEMLIMIT: String(400 * MB) };
    const { loan, files: archives } = await this.archives.lend();
    const job = { module: this.tools[argv[0]], argv, env, files: { ...this.library, ...archives, ...files }, loan, product: "/product" };
    let printed = "";
    /** @param {Output} output */
    const collect = (output) => (printed += output.type === "text" ? output.text : "");
    const ending = await runInWorker(this.script, { ...job, ...limits, mostText: Infinity }, collect, stop);
    if (ending.type !== "exit") throw new Error(whyEnded(ending));
    this.archives.takeBack(ending.loan);
    if (ending.code !== 0) throw new Error(printed);
    return { printed, product: ending.product ?? new Uint8Array() };
  }
}

/** @param {Exclude<Ending, {type: "exit"}>} ending */
export function whyEnded(ending) {
  if (ending.type === "broken") return `The browser could not go on with this cell: ${ending.error}`;
  return {
    stop: "The cell was stopped.",
    text: `The cell prints too much, so it was ended: the limit in a browser is ${limits.mostText / MB} MB of text, or ${limits.mostPrints.toLocaleString("en")} prints.`,
    memory: `The cell ran out of memory, so it was ended: the limit in a browser is ${limits.mostMemory / MB} MB.`,
    stack: "The cell's calls went deeper than a browser allows, so it was ended. Does a recursion never stop?",
  }[ending.cause];
}
