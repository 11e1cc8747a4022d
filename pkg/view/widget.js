// What the views with controls share. It is put before each one's own script.

/* exported startEach, dataOf, goLive, takeKeys */

/**
 * Starts the view that this script lies in. Outputs have no ids, which could
 * clash, so a script that cannot tell where it lies starts all that are waiting.
 * @param {string} selector
 * @param {(root: HTMLElement) => void} start
 */
function startEach(selector, start) {
  const own = document.currentScript?.closest(selector);
  for (const root of own ? [own] : document.querySelectorAll(selector + ":not([role=group])")) {
    if (root instanceof HTMLElement) start(root);
  }
}

/** @type {(root: HTMLElement) => any} */
const dataOf = (root) => JSON.parse(root.querySelector('script[type="application/json"]')?.textContent ?? "");

/**
 * Adds a view's controls, and names it differently from every other on the page.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {string} html
 * @param {string} still  the selector of the part that the controls stand in for
 * @returns {HTMLElement} what holds the controls
 */
function goLive(root, name, html, still) {
  // JupyterLab can copy an output and run its script again.
  root.querySelector(".pl-live")?.remove();
  root.querySelector(".prunelab-hint")?.remove();
  const live = Object.assign(document.createElement("div"), { className: "pl-live", innerHTML: html });
  root.querySelector(still)?.before(live);

  root.removeAttribute("aria-label");
  const taken = [...document.querySelectorAll("[role=group]")].map((group) => group.getAttribute("aria-label"));
  let unique = name;
  for (let n = 2; taken.includes(unique); n++) unique = `${name} (${n})`;
  root.setAttribute("aria-label", unique);
  root.setAttribute("role", "group");
  root.setAttribute("data-prevent-swipe", "true");
  return live;
}

/**
 * The keys that work each kind of control. JupyterLab and a deck would take them for shortcuts.
 * @type {Record<string, RegExp>}
 */
const KEYS_OF_CONTROLS = { BUTTON: /^( |Enter)$/, INPUT: /^Arrow(Up|Down)$/, SELECT: /^( |Enter|Arrow(Up|Down))$/ };

// Any one character, and the keys that move to another cell, where the next letter would act.
const NOTEBOOK_SHORTCUTS = /^(.|Arrow\w+|Home|End)$/u;

/**
 * Offers a view each key that is pressed alone. The page gets all that it leaves, unless that
 * page is a notebook: there a stray x would cut the cell, and Shift+M would merge it.
 * Escape hands the focus to the cell, and with it those shortcuts.
 * @param {HTMLElement} root
 * @param {(key: string, target: Element) => boolean} use  reports whether it used the key
 */
function takeKeys(root, use) {
  root.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, shiftKey } = event;
    const target = /** @type {Element} */ (event.target);
    const cell = /** @type {HTMLElement | null} */ (root.closest(".jp-Cell"));
    if (!shiftKey && KEYS_OF_CONTROLS[target.tagName]?.test(key)) {
      event.stopPropagation();
    } else if (!shiftKey && use(key, target)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (cell && key === "Escape") {
      cell.focus({ preventScroll: true });
    } else if (cell && NOTEBOOK_SHORTCUTS.test(key)) {
      event.stopPropagation();
    }
  };
}
