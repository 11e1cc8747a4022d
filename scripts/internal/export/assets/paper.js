// What pages and decks both need, to print a stepper.

/* exported treeForPaper */

/**
 * Copies a stepper's tree as it stands at the last step, since its key frames have none.
 * @param {Element} stepper  one that has started
 * @returns {Element[]} nothing, if its filmstrip has a tree of its own
 */
function treeForPaper(stepper) {
  const slider = /** @type {HTMLInputElement} */ (stepper.querySelector(".pl-slider"));
  const tree = stepper.querySelector(".pl-live .pl-tree");
  if (!tree || stepper.querySelector(".prunelab-filmstrip .prunelab-tree")) return [];
  /** @param {string} step */
  const moveTo = (step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
  };
  const step = slider.value;
  moveTo(slider.max);
  const copy = Object.assign(document.createElement("div"), { className: "last-tree" });
  copy.append(Object.assign(document.createElement("b"), { textContent: "The tree at the last step" }), tree.cloneNode(true));
  moveTo(step);
  return [copy];
}
