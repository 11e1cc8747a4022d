// This runs before JupyterLite, on each of the lab's pages.

/** @param {string} id */
const templateById = (id) => /** @type {HTMLTemplateElement} */ (document.getElementById(id)).content;

// Opened as a file, the page would stay blank.
if (location.protocol === "file:") {
  window.stop();
  document.documentElement.appendChild(document.createElement("body")).append(templateById("not-served"));
} else {
  mendAddress();
  tellOfRefusedFiles();
}

// Many hosts let a browser guess how long a file stays good, and it may guess days.
// Asking each time shows a student the lecturer's new notebook at once.
window.fetch = new Proxy(window.fetch, {
  apply: (fetch, _, [resource, options]) => fetch(resource, { cache: "no-cache", ...options }),
});

/**
 * Some hosts redirect lab/index.html to lab, or to lab/index, and the page's relative addresses need lab/.
 * Such a redirect may drop ?path=NAME, but a browser keeps #path=NAME.
 */
function mendAddress() {
  const address = new URL(location.href);
  if (!address.pathname.endsWith("/index.html")) address.pathname = address.pathname.replace(/(\/index|\/)?$/, "/");
  const path = new URLSearchParams(address.hash.slice(1)).get("path");
  if (path) {
    address.searchParams.set("path", path);
    address.hash = "";
  }
  history.replaceState(history.state, "", address);
}

/** JupyterLite would stay blank, or list no notebooks, and not say why. */
function tellOfRefusedFiles() {
  // JupyterLite also asks for files that may well be absent. The kernel speaks for those in go/.
  const needed = /^(build\/|extensions\/|api\/contents\/(docs\/)?all\.json$|(lab\/)?(index\.html|jupyter-lite\.json|config-utils\.js)$)/;
  const notice = /** @type {HTMLElement} */ (templateById("refused-files").firstElementChild);
  notice.querySelector("button")?.addEventListener("click", () => notice.remove());
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();

  /** @type {(url: string, status: number, isFetched: boolean) => void} */
  function check(url, status, isFetched) {
    if (!(status >= 400)) return;
    const lab = new URL(`${document.getElementById("jupyter-config-data")?.dataset.jupyterLiteRoot}/`, location.href).href;
    const file = url.startsWith(lab) ? url.slice(lab.length).split("?")[0] : "";
    // JupyterLite fetches from files/ only what was exported, but a student's own <img> may point anywhere.
    if (!needed.test(file) && !(isFetched && file.startsWith("files/"))) return;
    items.set(file, Object.assign(document.createElement("li"), { textContent: `It answered ${status} for ${lab}${file}` }));
    notice.querySelector("ul")?.replaceChildren(...items.values());
    document.documentElement.append(notice);
  }

  window.fetch = new Proxy(window.fetch, {
    async apply(fetch, _, [resource, options]) {
      const response = await fetch(resource, options);
      check(response.url, response.status, true);
      return response;
    },
  });
  // Scripts and styles do not go through fetch.
  new PerformanceObserver((list) => {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) check(entry.name, entry.responseStatus, false);
  }).observe({ type: "resource", buffered: true });
}
