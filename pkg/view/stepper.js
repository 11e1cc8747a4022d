// Replays a recording (see recording.go). It knows nothing of any puzzle or of search.

/**
 * @typedef {[kind: string, depth: number, move: string]} RecordedEvent
 * @typedef {object} Recording
 * @property {[title: string, caption: string][]} captions
 * @property {[layer: number, svg: string, alt: string][] | null} shapes
 * @property {{e: RecordedEvent[], c: number[], b?: string}[]} runs
 * @property {number[][]} steps
 * @property {boolean} [ofCalls]
 * @property {boolean} [proved]
 * @property {number} [start]
 */

// The controls come first, so that a longer caption does not move them from under the pointer.
// The caption comes next, so that a small screen shows both.
const CONTROLS = `
<div class="pl-controls">
  <button type="button" data-go="first" title="Home">First</button>
  <button type="button" data-go="back" title="Left arrow or Page Up">← Back</button>
  <button type="button" data-go="next" title="Right arrow or Page Down">Next →</button>
  <button type="button" data-go="last" title="End">Last</button>
  <button type="button" data-go="deadEnd">Next dead end</button>
  <button type="button" data-go="solution"></button>
  <button type="button" class="pl-play">Play</button>
  <select class="pl-pace" aria-label="Pace">
    <option value="2000">slow</option><option value="700" selected>steady</option>
    <option value="150">fast</option><option value="20">fastest</option>
  </select>
  <div class="pl-track"><input type="range" class="pl-slider" min="1" aria-label="Step"><span class="pl-position"></span></div>
</div>
<div class="pl-room"><div class="pl-words" aria-live="polite"><b class="pl-title"></b> <span class="pl-caption"></span></div></div>
<div class="pl-stage">
  <img class="pl-picture" alt="">
  <div class="pl-tree">
    <div class="pl-counters">
      <span><b class="pl-placed"></b> <span></span></span><span><b class="pl-skipped"></b> <span></span></span>
      <span><b class="pl-solutions"></b> <span></span></span>
      <span><b class="pl-best"></b> <span></span></span>
    </div>
  </div>
</div>`;

/**
 * A tree of calls is recorded as a search is, with a marked call in the place of a solution. Only the words differ.
 * @typedef {object} Words
 * @property {Record<string, [one: string, many: string] | null>} counters  in the order of a run's counts
 * @property {string} nextSolution
 * @property {Record<string, string>} legend
 */

/** @type {Words} */
const SEARCH_WORDS = {
  counters: { placed: ["placed", "placed"], skipped: ["skipped", "skipped"], solutions: ["solution", "solutions"] },
  nextSolution: "Next solution",
  legend: { path: "on the path", left: "removed", skipped: "skipped", solved: "solution" },
};

/** @type {Words} */
const CALL_WORDS = {
  counters: { placed: ["call", "calls"], skipped: null, solutions: ["marked", "marked"] },
  nextSolution: "Next marked call",
  legend: { path: "on the stack", left: "returned", solved: "marked" },
};

// Room is kept for the longest caption, up to this many characters, so that the picture below lies still.
const ROOMIEST_CAPTION = 200;

/** @type {Record<string, string>} */
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last" };

/**
 * Returns a function that shows the picture of any step.
 * @param {Recording} recording
 * @param {HTMLImageElement} img
 * @returns {(step: number) => void}
 */
function picturePainter({ shapes, steps }, img) {
  /** @type {Set<number>} */
  const showing = new Set();
  let at = -1;
  /** @param {number} step */
  const toggle = (step) => steps[step].slice(2).forEach((id) => showing.delete(id) || showing.add(id));
  return (step) => {
    while (at < step) toggle(++at);
    while (at > step) toggle(at--);
    img.hidden = showing.size === 0;
    if (!shapes || img.hidden) return;
    const painted = [...showing].sort((a, b) => shapes[a][0] - shapes[b][0] || a - b).map((id) => shapes[id]);
    img.src = "data:image/svg+xml," + encodeURIComponent(painted.map((s) => s[1]).join("") + "</svg>");
    img.alt = painted.map((s) => s[2]).filter(Boolean).join("; ");
  };
}

/** @param {HTMLElement} root */
function startStepper(root) {
  /** @type {Recording} */
  const recording = dataOf(root);
  const words = recording.ofCalls ? CALL_WORDS : SEARCH_WORDS;
  const runs = recording.steps.map((step) => recording.runs[step[1]]);
  const lastStep = runs.length - 1;
  let sums = [0, 0, 0];
  const counts = runs.map((run) => (sums = sums.map((sum, i) => sum + run.c[i])));

  const heading = root.querySelector(":scope > :first-child:not([class])")?.textContent;
  const live = goLive(root, heading ? "Stepper: " + heading : "Stepper", CONTROLS, ".prunelab-filmstrip");
  root.classList.add("pl-started");
  root.classList.toggle("pl-calls", Boolean(recording.ofCalls));
  root.tabIndex = 0;
  root.setAttribute("aria-description", "Use the left and right arrow keys.");

  /** @type {(name: string) => any} */
  const part = (name) => live.querySelector(".pl-" + name);
  const paintPicture = picturePainter(recording, part("picture"));
  const paintTree = treePainter(runs.map((run) => run.e), part("tree"), words.legend, Boolean(recording.ofCalls));
  const buttons = [...live.querySelectorAll("button")].filter((button) => button.dataset.go);
  let at = 0;
  let timer = 0;

  /** @type {(kind: string) => number} */
  const nextWith = (kind) => {
    for (let step = at + 1; step <= lastStep; step++) if (runs[step].e.some((e) => e[0] === kind)) return step;
    return at;
  };
  /** @type {Record<string, () => number>} */
  const targets = {
    first: () => 0,
    back: () => Math.max(at - 1, 0),
    next: () => Math.min(at + 1, lastStep),
    last: () => lastStep,
    deadEnd: () => nextWith("dead end"),
    solution: () => nextWith("solution"),
  };

  /** @param {number} step */
  function show(step) {
    at = step;
    paintPicture(at);
    paintTree(at);
    const [title, caption] = recording.captions[recording.steps[at][0]];
    part("title").textContent = title && title + ".";
    part("caption").textContent = caption;
    Object.entries(words.counters).forEach(([name, nouns], i) => {
      part(name).parentElement.hidden = !nouns;
      part(name).textContent = grouped(counts[at][i]);
      part(name).nextElementSibling.textContent = nouns?.[counts[at][i] === 1 ? 0 : 1];
    });
    part("best").textContent = runs[at].b ?? "–";
    part("best").nextElementSibling.textContent = recording.proved && at === lastStep ? "best" : "best so far";
    part("position").textContent = `step ${grouped(at + 1)} of ${grouped(lastStep + 1)}`;
    part("slider").value = at + 1;
    // A button that is really disabled would drop the focus, and the keys with it.
    for (const button of buttons) button.ariaDisabled = String(targets[button.dataset.go ?? ""]() === at);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? window.setTimeout(advance, Number(part("pace").value)) : 0;
    part("play").textContent = playing ? "Pause" : "Play";
    part("words").ariaLive = playing ? "off" : "polite";
  }
  function advance() {
    show(targets.next());
    setPlaying(at < lastStep && root.isConnected);
  }
  /** @param {number} step */
  function go(step) {
    setPlaying(false);
    show(step);
  }

  for (const button of buttons) button.onclick = () => go(targets[button.dataset.go ?? ""]());
  for (const button of buttons) if (button.dataset.go === "solution") button.textContent = words.nextSolution;
  part("best").parentElement.hidden = !runs[lastStep].b;
  const longest = recording.captions.map((caption) => caption.join(". ")).reduce((a, b) => (b.length > a.length ? b : a));
  part("room").dataset.longest = longest.slice(0, ROOMIEST_CAPTION);
  part("slider").max = lastStep + 1;
  part("slider").oninput = () => go(part("slider").valueAsNumber - 1);
  part("pace").onchange = () => setPlaying(timer !== 0);
  part("play").onclick = () => {
    if (!timer && at === lastStep) show(0);
    setPlaying(!timer);
  };
  // Safari does not focus a button that is clicked.
  root.onclick = () => root.contains(document.activeElement) || root.focus({ preventScroll: true });
  takeKeys(root, (key) => {
    if (key in KEYS) go(targets[KEYS[key]]());
    return key in KEYS;
  });
  show(recording.start ?? 0);
}

startEach(".prunelab-stepper", startStepper);
