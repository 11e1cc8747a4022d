// Lets a clicker's two buttons do everything: unfold answers, and walk through steppers.
//
// A slide is at stage k when k of its fragments are showing. Each folded part, each stop
// of a stepper and each screenful of a long slide gets a stage of its own, by an empty fragment.

/* global Reveal, RevealNotes, fit, fitPage, isLong, whileUnfolded, LongSlide, DeckStepper, takeOverSpeech, layOutPages, leadSpeakersWindow, mirrorDeck */

// A clicker has no Space, but its button for a blank screen sends one of the others.
const SKIP_KEYS = [" ", "b", "B", "."];

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

const query = new URLSearchParams(location.search);

// The speaker's window shows the deck in frames.
const isPreview = query.has("receiver");

/** @type {Map<Element, number>} */
const stageOf = new Map();

/** @type {Map<Element, (Screenful & {stage: number})[]>} where each long slide is scrolled to, from each stage on */
const screenfulsOf = new Map();

/** @type {DeckStepper[]} */
const steppers = [];

// Whether the keys take a long stepper a step at a time.
let everyStep = false;

let tellSpeaker = () => {};

const emptyFragment = () => Object.assign(document.createElement("span"), { className: "fragment" });

/**
 * @param {Element} slide
 * @param {LongSlide} [long]
 */
function assignStages(slide, long) {
  let stage = 0;
  let stageOfLastStepper = -1;
  const screenfuls = [{ stage, top: 0, left: 0 }];
  /** @type {(screenful: Screenful) => Element} */
  const pressFor = (screenful) => {
    screenfuls.push({ ...screenful, stage: ++stage });
    return emptyFragment();
  };
  /** @param {Screenful} screenful */
  const movesTo = ({ top, left }) => top !== screenfuls.at(-1).top || left !== screenfuls.at(-1).left;
  for (const part of slide.querySelectorAll(".sheet :is(.fragment, details:not(.plumbing), .pl-started)")) {
    const isStepper = part.matches(".pl-started");
    const { before, during } = long?.reach(part) ?? { before: [], during: screenfuls[0] };
    part.before(...before.map(pressFor));
    if (part.matches(".fragment")) {
      stage++;
    } else if (!isStepper || stage === stageOfLastStepper || movesTo(during)) {
      part.before(emptyFragment());
      stage++;
    }
    if (movesTo(during)) screenfuls.push({ ...during, stage });
    stageOf.set(part, stage);
    if (!isStepper) continue;
    const stepper = new DeckStepper(part, stage);
    steppers.push(stepper);
    part.after(...stepper.stops.slice(1).map(emptyFragment));
    stage = stageOfLastStepper = stepper.lastStage;
  }
  if (!long) return;
  slide.querySelector(".content").append(...long.toTheEnd().map(pressFor));
  screenfulsOf.set(slide, screenfuls);
}

// reveal.js must find every fragment as it starts, so each slide is measured before that.
/** @param {Element} slide */
function prepare(slide) {
  const sheet = /** @type {HTMLElement} */ (slide.querySelector(".sheet"));
  slide.classList.add("being-measured");
  whileUnfolded(sheet, () => assignStages(slide, isLong(sheet) ? new LongSlide(sheet) : undefined));
  slide.classList.remove("being-measured");
}

/**
 * Scrolls a long slide to the screenful of a stage, and says if there is more.
 * @param {Element} slide
 * @param {number} stage
 */
function showScreenful(slide, stage) {
  const screenfuls = screenfulsOf.get(slide);
  if (!screenfuls) return;
  const at = screenfuls.findLastIndex((screenful) => screenful.stage <= stage);
  const next = screenfuls[at + 1];
  const more = !next ? "" : next.left > screenfuls[at].left ? ": more to the right →" : ": more below ↓";
  slide.querySelector(".sheet").scrollTo(screenfuls[at].left, screenfuls[at].top);
  slide.querySelector("footer").dataset.part = `Part ${at + 1} of ${screenfuls.length}${more}`;
}

/** @type {() => number} */
const currentStage = () => Reveal.getCurrentSlide().querySelectorAll(".fragment.visible").length;

/** @type {(stage: number) => void} */
const goToStage = (stage) => stage === currentStage() || Reveal.navigateFragment(stage - 1);

/** @type {() => DeckStepper[]} */
const steppersOnShow = () => steppers.filter((stepper) => Reveal.getCurrentSlide()?.contains(stepper.root));

/** @type {() => DeckStepper | undefined} */
const currentStepper = () => steppersOnShow().find(({ firstStage, lastStage }) => firstStage <= currentStage() && currentStage() <= lastStage);

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function showKeys() {
  const stepper = currentStepper();
  const keys = stepper ? ["Space or B skips the stepper"] : [];
  if (stepper?.skipsSteps) keys.unshift(everyStep ? "Enter: key frames only" : "Enter: every step");
  Reveal.getCurrentSlide().querySelector("footer").dataset.keys = keys.join(" · ");
}

// A place is finer than reveal.js's own, since a stepper may be between two stops.
const place = () => ({ slide: Reveal.getIndices().h, stage: currentStage(), step: currentStepper()?.step });

/** @param {Place} there */
function goTo(there) {
  const here = place();
  if (there.slide !== here.slide || there.stage !== here.stage) Reveal.slide(there.slide, 0, there.stage - 1);
  if (there.step) currentStepper()?.moveTo(there.step);
}

/** @param {Event} event */
function arrive(event) {
  const slide = Reveal.getCurrentSlide();
  const stage = currentStage();
  const isNewSlide = event.type === "slidechanged";
  if (isNewSlide) {
    everyStep = false;
    for (const stepper of steppers) stepper.pause();
    dropFocus();
  }
  (Reveal.isOverview() ? Reveal.getSlides() : [slide]).forEach(fit);
  for (const details of slide.querySelectorAll(".sheet details:not(.plumbing)")) details.open = stageOf.get(details) <= stage;
  for (const stepper of steppersOnShow()) {
    if (isNewSlide || stepper.stage !== stage) stepper.moveTo(stepper.stopAt(stage));
  }
  showScreenful(slide, stage);
  showKeys();
}

/**
 * Takes a stepper forward or back, and the deck with it at either end.
 * @param {DeckStepper} stepper
 * @param {number} direction
 */
function walk(stepper, direction) {
  const stop = stepper.stopAt(currentStage());
  stepper.pause();
  if (everyStep && stepper.step + direction >= 1 && stepper.step + direction <= stepper.lastStep) {
    stepper.moveTo(stepper.step + direction);
  } else if (direction < 0 && stepper.step > stop) {
    stepper.moveTo(stop);
  } else {
    return Reveal[direction > 0 ? "next" : "prev"]();
  }
  follow(stepper);
}

/** @param {DeckStepper} stepper  one that has moved, or been chosen */
function follow(stepper) {
  if (!steppersOnShow().includes(stepper)) return;
  goToStage(stepper.stage);
  tellSpeaker();
}

/**
 * @param {DeckStepper} stepper
 * @param {KeyboardEvent} event
 * @returns {boolean} whether it used the key
 */
function useKey(stepper, { key, shiftKey, target }) {
  if (SKIP_KEYS.includes(key)) {
    goToStage(shiftKey ? stepper.firstStage : stepper.lastStage);
    Reveal[shiftKey ? "prev" : "next"]();
  } else if (key in DIRECTIONS && !shiftKey) {
    walk(stepper, DIRECTIONS[key]);
  } else if (key === "Home" || key === "End") {
    stepper.moveTo(key === "Home" ? 1 : stepper.lastStep);
    follow(stepper);
  } else if (key === "Enter" && !target.matches("a, button, select, summary")) {
    everyStep = !everyStep;
    showKeys();
  } else {
    return false;
  }
  return true;
}

// The deck gives the keys to the stepper whose turn it is, wherever the last click left the focus.
/** @param {KeyboardEvent} event */
function beforeKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || !Reveal.isReady()) return;
  const stepper = Reveal.isOverview() || Reveal.isPaused() ? undefined : currentStepper();
  if (!stepper) {
    // A stepper whose turn is over may still have the focus, and would take the key.
    if (event.key in DIRECTIONS && event.target.closest(".pl-started")) {
      dropFocus();
      event.stopPropagation();
      Reveal[DIRECTIONS[event.key] > 0 ? "next" : "prev"]();
    }
  } else if (!event.target.closest(".prunelab-play, .jump-to-slide") && useKey(stepper, event)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// The address holds only the stage, and reveal.js writes it up to a second late.
function keepPlaceOverReloads() {
  const key = "prunelab-place-1 " + location.pathname;
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(place())));
  const saved = performance.getEntriesByType("navigation")[0]?.type === "reload" && JSON.parse(sessionStorage.getItem(key));
  if (saved) goTo(saved);
}

function startDeck() {
  document.querySelectorAll(".slides > section").forEach(prepare);
  if (isPreview) mirrorDeck(Reveal, goTo);
  else tellSpeaker = leadSpeakersWindow(Reveal, place);
  Reveal.initialize({
    width: 1024, height: 768, margin: 0, maxScale: 8, center: false, transition: "none",
    controls: false, hash: true, slideNumber: "c/t", scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  const changes = ["ready", "slidechanged", "fragmentshown", "fragmenthidden", "overviewshown", "overviewhidden"];
  for (const event of changes) Reveal.on(event, arrive);
  Reveal.on("ready", () => {
    const sayWhatIsNew = takeOverSpeech();
    // One press can make several changes, and only the outcome is to be said.
    const speakSoon = () => requestAnimationFrame(() => sayWhatIsNew(Reveal.getCurrentSlide()));
    for (const event of changes) Reveal.on(event, speakSoon);
    addEventListener("toggle", speakSoon, true);
    speakSoon();
    if (!isPreview) keepPlaceOverReloads();
  });
  for (const stepper of steppers) {
    stepper.onMove(() => follow(stepper));
    stepper.root.addEventListener("focusin", () => follow(stepper));
  }
  if (!isPreview) addEventListener("keydown", beforeKey, true);
  // Some clickers send arrows, which a board would keep after a move by mouse.
  addEventListener("click", (event) => event.detail > 0 && event.target.closest(".prunelab-play") && dropFocus());
  addEventListener("beforeprint", () => {
    const pages = layOutPages(fitPage);
    addEventListener("afterprint", () => pages.remove(), { once: true });
  });
}

// Pictures have no size until the page has loaded.
addEventListener("load", () => (query.has("print-pdf") ? layOutPages(fitPage) : startDeck()));
