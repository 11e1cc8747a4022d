// Lets a clicker's two buttons do everything: unfold answers, and walk through steppers.
//
// A slide is at stage k when k of its fragments are showing. Each folded part
// and each stepper gets a stage of its own, by an empty fragment before it.

/* global Reveal, RevealNotes, fit, sliderOf */

// Nobody would click through more steps than this, so the clicker passes such a stepper by.
const MOST_STEPS_FOR_A_CLICKER = 400;

// A clicker has no Space, but its button for a blank screen sends one of the others.
const SKIP_KEYS = [" ", "b", "B", "."];

// The speaker's window shows the deck in frames, which must not take its keys.
const isPreview = new URLSearchParams(location.search).has("receiver");

/** @type {Map<Element, number>} */
const stageOf = new Map();

/** @param {Element} slide */
function assignStages(slide) {
  let stage = 0;
  let stageOfLastStepper = -1;
  for (const part of slide.querySelectorAll(".sheet :is(.fragment, details:not(.plumbing), .pl-started)")) {
    const isStepper = part.matches(".pl-started");
    if (part.matches(".fragment")) {
      stage++;
    } else if (!isStepper || stage === stageOfLastStepper) {
      part.before(Object.assign(document.createElement("span"), { className: "fragment" }));
      stage++;
    }
    if (isStepper) stageOfLastStepper = stage;
    stageOf.set(part, stage);
  }
}

/** @type {() => number} */
const currentStage = () => Reveal.getCurrentSlide().querySelectorAll(".fragment.visible").length;

/** @returns {HTMLElement | undefined} */
function currentStepper() {
  if (isPreview || Reveal.isOverview()) return undefined;
  return [...Reveal.getCurrentSlide().querySelectorAll(".pl-started")].find((stepper) => stageOf.get(stepper) === currentStage());
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function showKeys() {
  const footer = Reveal.getCurrentSlide()?.querySelector("footer");
  if (!footer) return;
  footer.dataset.keys = "";
  if (document.activeElement?.closest(".pl-started")) footer.dataset.keys = "Space or B skips the stepper";
  else if (currentStepper()) footer.dataset.keys = "Enter gives the keys to the stepper";
}

function arrive() {
  const slide = Reveal.getCurrentSlide();
  for (const play of document.querySelectorAll(".pl-play")) {
    if (play instanceof HTMLElement && play.textContent === "Pause" && !slide.contains(play)) play.click();
  }
  (Reveal.isOverview() ? Reveal.getSlides() : [slide]).forEach(fit);
  for (const details of slide.querySelectorAll(".sheet details:not(.plumbing)")) details.open = stageOf.get(details) <= currentStage();
  dropFocus();
  const stepper = currentStepper();
  if (stepper && Number(sliderOf(stepper).max) <= MOST_STEPS_FOR_A_CLICKER) stepper.focus({ preventScroll: true });
  showKeys();
}

/** @param {KeyboardEvent} event */
function beforeKey(event) {
  const stepper = document.activeElement?.closest(".pl-started");
  if (!(stepper instanceof HTMLElement)) {
    if (event.key === "Enter" && document.activeElement === document.body) currentStepper()?.focus({ preventScroll: true });
    return;
  }
  // Left to reveal.js, Space would be ignored on a slider and would press a button too.
  if (SKIP_KEYS.includes(event.key) && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    event.stopPropagation();
    Reveal[event.shiftKey ? "prev" : "next"]();
    return;
  }
  // A stepper gives up the focus at its ends. It gets it back if the deck had nowhere to go.
  const before = JSON.stringify(Reveal.getState());
  setTimeout(() => {
    if (document.activeElement === document.body && JSON.stringify(Reveal.getState()) === before) stepper.focus({ preventScroll: true });
  });
}

// Pictures have no size until the page has loaded.
addEventListener("load", () => {
  document.querySelectorAll(".slides > section").forEach(assignStages);
  Reveal.initialize({
    width: 1024, height: 768, margin: 0, maxScale: 8, center: false, transition: "none",
    controls: false, hash: true, slideNumber: "c/t", scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden", "overviewshown", "overviewhidden"]) Reveal.on(event, arrive);
  addEventListener("keydown", beforeKey, true);
  addEventListener("focusin", showKeys);
  addEventListener("focusout", showKeys);
});
