/** Below this width a notebook has too little room beside the list of files. */
const narrow = matchMedia("(width < 1000px)");

const touchScreen = matchMedia("(pointer: coarse)");

/**
 * Returns the plugin that fits the lab to a phone or a tablet. style.css does the rest.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 */
export async function screenPlugin(load) {
  const { ILabShell } = await load("@jupyterlab/application");
  const { IDocumentWidgetOpener } = await load("@jupyterlab/docmanager");

  /** @type {(app: any, shell: any, opener: any) => void} */
  function activate(app, shell, opener) {
    const makeRoom = () => {
      if (!narrow.matches) return;
      shell.collapseLeft();
      shell.collapseRight();
    };
    app.restored.then(makeRoom);
    narrow.addEventListener("change", makeRoom);
    opener.opened.connect(makeRoom);

    // JupyterLab wants a double click, which few would try with a finger.
    document.addEventListener("click", ({ target }) => {
      const isOnFile = target instanceof Element && target.closest("#filebrowser .jp-DirListing-item") && !target.matches("input");
      if (touchScreen.matches && isOnFile) app.commands.execute("filebrowser:open");
    });
  }
  return { id: "prunelab:screen", autoStart: true, requires: [ILabShell, IDocumentWidgetOpener], activate };
}
