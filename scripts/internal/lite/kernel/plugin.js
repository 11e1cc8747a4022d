import { Arrival } from "./arrival.js";
import { CursorHelp, completerPlugin } from "./cursor.js";
import { guidePlugin } from "./guide.js";
import { kernelClass } from "./kernel.js";
import { screenPlugin } from "./screen.js";
import { workPlugins } from "./work.js";

/**
 * Returns the extension's JupyterLab plugins. It is called before any plugin starts.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 */
export async function makePlugins(load) {
  const { BaseKernel, IKernelClient, IKernelSpecs } = await load("@jupyterlite/services");
  const { Notification } = await load("@jupyterlab/apputils");
  const { PageConfig } = await load("@jupyterlab/coreutils");
  const { EditorView } = await load("@codemirror/view");

  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("style.css", import.meta.url).href }));

  const lab = new URL(PageConfig.getBaseUrl(), location.href);
  const arrival = new Arrival(new URL("go/", lab), Notification);
  const GoKernel = kernelClass(BaseKernel, arrival, new CursorHelp(arrival, EditorView));

  /** @type {(_app: any, specs: any, client: any) => void} */
  function activate(_app, specs, client) {
    specs.register({
      spec: { name: "prunelab", display_name: "Go (Prunelab)", language: "go", argv: [], resources: {} },
      /** @param {object} options */
      async create(options) {
        arrival.load().catch(() => {}); // the reader has been told
        return new GoKernel(options);
      },
    });

    // JupyterLite's stop button only drops the cells that are waiting.
    const dropWaitingCells = client.interrupt.bind(client);
    /** @param {string} id */
    client.interrupt = async (id) => {
      await dropWaitingCells(id);
      (await client.getModel(id)).stopButton?.abort();
    };
  }
  const kernel = { id: "prunelab:kernel", autoStart: true, requires: [IKernelSpecs, IKernelClient], activate };
  return [kernel, await completerPlugin(load), await guidePlugin(load), await screenPlugin(load), ...(await workPlugins(load, lab))];
}
