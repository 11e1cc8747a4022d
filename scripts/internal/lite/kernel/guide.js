/**
 * Returns the plugin that puts the guide to writing in the Help menu.
 * @param {(name: string) => Promise<any>} load gives one of the page's own packages
 */
export async function guidePlugin(load) {
  const { IMainMenu } = await load("@jupyterlab/mainmenu");

  /** @type {(app: any, menus: any) => void} */
  function activate(app, menus) {
    const command = "prunelab:open-guide";
    app.commands.addCommand(command, {
      label: "Writing a Puzzle or a Notebook",
      execute: () => app.commands.execute("docmanager:open", { path: "docs/writing.md" }),
    });
    menus.helpMenu.addGroup([{ command }], -1);
  }
  return { id: "prunelab:guide", autoStart: true, requires: [IMainMenu], activate };
}
