// Paper cannot be unfolded, stepped through or scrolled.

/* global treeForPaper */

// A table that needs more pixels than this on a screen would run off a sheet of A4.
const WIDEST_TABLE = 800;

/** @param {HTMLElement} table */
function shrinkForPaper(table) {
  table.style.width = "min-content";
  table.style.setProperty("--on-paper", String(Math.min(1, WIDEST_TABLE / table.offsetWidth)));
  table.style.width = "";
}

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not(.plumbing, [open])")];
  for (const details of folded) details.toggleAttribute("open", true);
  for (const stepper of document.querySelectorAll(".pl-started")) stepper.querySelector(".prunelab-filmstrip")?.append(...treeForPaper(stepper));
  document.querySelectorAll(".prunelab-table table").forEach(shrinkForPaper);
  addEventListener("afterprint", () => {
    for (const details of folded) details.toggleAttribute("open", false);
    for (const tree of document.querySelectorAll(".last-tree")) tree.remove();
  }, { once: true });
});
