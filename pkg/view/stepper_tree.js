// Draws the tree so far. A small tree is shown whole, and a large one through
// a window that follows the search.

/**
 * @typedef {object} TreeNode
 * @property {number} parent  index of its parent; -1 for the root
 * @property {number} depth
 * @property {string} move
 * @property {boolean} skipped
 * @property {number} solvedAt  the step at which it became a solution
 * @property {number} left  its leaves lie from left to right, in columns
 * @property {number} right
 */

const TREE = { narrowest: 300, widest: 540, height: 290, margin: 40, top: 32, leastColumn: 9, windowColumn: 12, levels: 9 };

/**
 * Half the width of a node that holds its label, or 0 if the label does not fit even when squeezed.
 * @param {string} label
 * @param {number} radius
 * @param {number} room
 * @returns {number}
 */
function halfWidthFor(label, radius, room) {
  if (label.length <= 2) return radius;
  const half = Math.min(3.9 * label.length + 5, room / 2 - 1);
  return half >= 3 * label.length + 5 ? half : 0;
}

/** @type {(n: number) => string} */
const grouped = (n) => n.toLocaleString("en-US");

/**
 * Lays out every node once. Each step then records how many nodes exist, the
 * node at the end of the path, and the node that it is about.
 * @param {RecordedEvent[][]} steps
 */
function layOutTree(steps) {
  /** @type {TreeNode[]} */
  const nodes = [{ parent: -1, depth: 0, move: "", skipped: false, solvedAt: Infinity, left: 0, right: 0 }];
  let tip = 0;
  const states = steps.map((events, step) => {
    let focus = tip;
    for (const [kind, depth, move] of events) {
      const adds = kind === "place" || kind === "skip";
      focus = tip;
      while (tip > 0 && nodes[tip].depth > depth - Number(adds)) tip = nodes[tip].parent;
      if (kind === "solution") nodes[tip].solvedAt = step;
      if (!adds) continue;
      focus = nodes.push({ parent: tip, depth, move, skipped: kind === "skip", solvedAt: Infinity, left: 0, right: 0 }) - 1;
      if (kind === "place") tip = focus;
    }
    return { count: nodes.length, tip, focus };
  });
  /** @type {number[]} */
  const children = nodes.map(() => 0);
  for (const node of nodes.slice(1)) children[node.parent]++;
  let columns = 0;
  nodes.forEach((node, i) => {
    node.left = columns;
    // A circle needs two columns, and a cross one, unless it alone must make room for the circle above it.
    if (children[i] === 0) columns += node.skipped && children[node.parent] > 1 ? 1 : 2;
    node.right = columns;
  });
  for (let i = nodes.length - 1; i > 0; i--) nodes[nodes[i].parent].right = Math.max(nodes[nodes[i].parent].right, nodes[i].right);
  return { nodes, states, columns, deepest: nodes.reduce((most, node) => Math.max(most, node.depth), 1) };
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {Element}
 */
function addSVG(parent, tag, attributes, text) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text) element.textContent = text;
  return element;
}

/**
 * @param {Element} svg
 * @param {string} look  path, left, skipped or solved
 * @param {number} x
 * @param {number} y
 * @param {number} r
 * @param {number} [half]  half its width, if a label widens it
 * @returns {Element}
 */
function addTreeNode(svg, look, x, y, r, half = r) {
  const attributes = { class: "pl-node-" + look };
  if (look === "skipped") return addSVG(svg, "path", { ...attributes, d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` });
  return addSVG(svg, "rect", { ...attributes, x: x - half, y: y - r, width: 2 * half, height: 2 * r, rx: look === "solved" ? 0 : half > r ? 6 : r });
}

/**
 * Returns a function that shows the tree as it stands at any step.
 * @param {RecordedEvent[][]} steps
 * @param {HTMLElement} holder
 * @param {Record<string, string>} names  of each look, for the legend
 * @param {boolean} ofCalls
 * @returns {(step: number) => void}
 */
function treePainter(steps, holder, names, ofCalls) {
  const shallowest = ofCalls ? 1 : 0; // the root stands for no call
  const { nodes, states, columns, deepest } = layOutTree(steps);
  const levels = Math.min(deepest - shallowest, TREE.levels);
  const pitch = (TREE.height - TREE.top - 18) / Math.max(levels, 1);

  const frame = holder.appendChild(document.createElement("div"));
  const legend = holder.appendChild(document.createElement("div"));
  legend.className = "pl-legend";
  for (const [look, name] of Object.entries(names)) {
    const key = legend.appendChild(document.createElement("span"));
    addTreeNode(addSVG(key, "svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }), look, 8, 8, 5);
    key.append(name);
  }

  return (step) => {
    // On a phone the tree shows fewer nodes, not smaller ones.
    const width = Math.max(TREE.narrowest, Math.min(holder.clientWidth || TREE.widest, TREE.widest));
    const room = width - TREE.margin - 10;
    const span = columns * TREE.leastColumn <= room ? columns : Math.floor(room / TREE.windowColumn);
    const radius = Math.min(11, 0.42 * pitch, room / span - 1);
    const { count, tip, focus } = states[step];
    const end = Math.min(columns, Math.max(span, nodes[count - 1].left + 4));
    const start = end - span;
    // In a window, a parent stands over the children that it has so far.
    const frontier = span === columns ? end : Math.min(end, nodes[count - 1].left + 2);
    const firstLevel = Math.max(shallowest, Math.min(nodes[focus].depth + 3, deepest) - levels);
    /** @type {(node: TreeNode) => [number, number]} */
    const spot = (node) => {
      // A node that is leaving the window keeps clear of its neighbour.
      const left = Math.max(node.left, Math.min(start, node.right - 2));
      return [TREE.margin + (((left + Math.min(node.right, frontier)) / 2 - start) / span) * room, TREE.top + (node.depth - firstLevel) * pitch];
    };
    /** @type {(node: TreeNode) => boolean} */
    const inView = (node) => node.right > start && node.depth >= firstLevel && node.depth <= firstLevel + levels;
    const path = new Set();
    for (let i = tip; i >= 0; i = nodes[i].parent) path.add(i);

    frame.replaceChildren();
    const svg = addSVG(frame, "svg", { viewBox: `0 0 ${width} ${TREE.height}`, role: "img" });
    const edges = addSVG(svg, "g", {});
    let shown = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (!inView(node)) continue;
      const look = node.skipped ? "skipped" : node.solvedAt <= step ? "solved" : path.has(i) ? "path" : "left";
      const [x, y] = spot(node);
      if (i > 0) shown++;
      if (i > 0 && node.depth > firstLevel) {
        addSVG(edges, "path", { class: "pl-edge-" + (path.has(i) ? "path" : look), d: `M${spot(nodes[node.parent])}L${x},${y}` });
      }
      // A long label widens a call, where the tree is whole and has the room.
      const fitted = node.skipped ? 0 : halfWidthFor(node.move, radius, ofCalls && span === columns ? ((node.right - node.left) / span) * room : 0);
      const half = Math.max(radius, fitted);
      if (i === focus) addTreeNode(edges, "focus", x, y, node.skipped ? 9 : radius + 5, node.skipped ? 9 : half + 5);
      addSVG(addTreeNode(svg, look, x, y, radius, half), "title", {}, node.move);
      if (!fitted) continue;
      const label = addSVG(svg, "text", { class: "pl-label-" + look, x, y: y + 4.5 }, node.move);
      // The page chooses the font, so only this keeps a label inside its node.
      if (half > radius) label.setAttribute("textLength", String(2 * half - 10));
      label.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }

    for (let level = 0; level <= levels; level++) addSVG(svg, "text", { x: 22, y: TREE.top + level * pitch + 5 }, String(firstLevel + level));
    addSVG(svg, "text", { x: 22, y: 15 }, "depth");
    const hidden = count - 1 - shown;
    const rest = hidden > 0 ? `${grouped(hidden)} more out of view` : "";
    addSVG(svg, "text", { class: "pl-rest", x: width - 6, y: 15 }, rest);
    svg.setAttribute("aria-label", `The tree so far: ${grouped(shown)} shown. ${rest}`);
  };
}
