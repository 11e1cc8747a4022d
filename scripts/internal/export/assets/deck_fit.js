// Sizes a slide for its fullest state, so that nothing moves as it is revealed.

/* exported fit, fitPage, isLong, whileUnfolded */

const SMALLEST_FIT = 0.55;
// Paper can be held closer.
const SMALLEST_FIT_ON_PAPER = 0.4;
// A photo's greatest height in pixels: when alone, before the words give way, and at the least.
const PHOTOS = { tallest: 700, fair: 300, least: 150 };
const FAIR_FIT = 0.8;
const LARGEST = { pictures: 2, photos: PHOTOS.tallest, fit: 1 };
const STEPS_TO_MEASURE = 60;

/** @type {(stepper: Element) => HTMLInputElement} */
const sliderOf = (stepper) => /** @type {HTMLInputElement} */ (stepper.querySelector(".pl-slider"));

/**
 * Keeps room for the longest caption among a sample of a stepper's steps.
 * @param {Element} stepper
 */
function reserveCaptionRoom(stepper) {
  // Only the steppers of older notebooks keep no room of their own.
  if (stepper.querySelector(".pl-room")) return;
  const slider = sliderOf(stepper);
  const words = /** @type {HTMLElement} */ (stepper.querySelector(".pl-words"));
  /** @param {number} step */
  const moveTo = (step) => {
    slider.valueAsNumber = step;
    slider.dispatchEvent(new Event("input"));
  };
  const start = slider.valueAsNumber;
  let tallest = 0;
  for (let step = 1; step <= Math.min(Number(slider.max), STEPS_TO_MEASURE); step++) {
    moveTo(step);
    tallest = Math.max(tallest, words.offsetHeight);
  }
  moveTo(start);
  words.style.minHeight = tallest + "px";
}

/** @type {(sheet: HTMLElement) => boolean} */
const overflows = (sheet) =>
  [sheet, ...sheet.querySelectorAll(".prunelab-table, table")].some((box) => box.scrollWidth > box.clientWidth + 1) ||
  [...sheet.querySelectorAll(".pl-more")].some((sign) => sign.clientWidth > sheet.clientWidth / 10) ||
  sheet.scrollHeight > sheet.clientHeight ||
  sheet.offsetWidth > sheet.clientWidth; // a scroll bar can squeeze a figure until it just fits

/**
 * @param {Element} sheet
 * @param {() => void} measure
 */
function whileUnfolded(sheet, measure) {
  const folded = [...sheet.querySelectorAll("details:not(.plumbing, [open])")];
  for (const details of folded) details.toggleAttribute("open", true);
  measure();
  for (const details of folded) details.toggleAttribute("open", false);
}

/**
 * Makes the figures smaller, down to their own size, then the photos, and then everything, until the slide fits.
 * @param {HTMLElement} sheet
 * @param {number} smallestFit
 */
function shrinkToFit(sheet, smallestFit) {
  /** @type {(property: string, least: number, by: number) => void} */
  const shrink = (property, least, by) => {
    for (let value = Number(sheet.style.getPropertyValue(property)); value > least && overflows(sheet); ) {
      value = Math.max(value - by, least);
      sheet.style.setProperty(property, value.toFixed(2));
    }
  };
  whileUnfolded(sheet, () => {
    shrink("--pictures", 1, 0.05);
    shrink("--photos", PHOTOS.fair, 20);
    shrink("--fit", FAIR_FIT, 0.02);
    shrink("--photos", PHOTOS.least, 20);
    shrink("--fit", smallestFit, 0.02);
  });
}

/**
 * @param {HTMLElement} sheet
 * @param {{pictures: number, photos: number, fit: number}} sizes
 */
function setSizes(sheet, sizes) {
  for (const [name, size] of Object.entries(sizes)) sheet.style.setProperty("--" + name, String(size));
  for (const img of sheet.querySelectorAll("img:not([class^=prunelab-] *)")) {
    if (img.naturalHeight) img.style.setProperty("--shape", String(img.naturalWidth / img.naturalHeight));
  }
}

/**
 * Finds whether a sheet is too long, or too wide, even at its smallest. If so, it is left at a size that is easy to read.
 * @param {HTMLElement} sheet  one that is unfolded
 * @param {number} [smallestFit]
 * @returns {boolean}
 */
function isLong(sheet, smallestFit = SMALLEST_FIT) {
  setSizes(sheet, { pictures: 1, photos: PHOTOS.least, fit: smallestFit });
  const long = overflows(sheet);
  sheet.classList.toggle("long", long);
  if (long) setSizes(sheet, { pictures: 1, photos: PHOTOS.fair, fit: FAIR_FIT });
  else sheet.removeAttribute("style");
  return long;
}

/**
 * @param {HTMLElement} sheet
 * @returns {boolean} whether it fits one page
 */
function fitPage(sheet) {
  if (isLong(sheet, SMALLEST_FIT_ON_PAPER)) return false;
  setSizes(sheet, LARGEST);
  shrinkToFit(sheet, SMALLEST_FIT_ON_PAPER);
  return true;
}

/**
 * Sizes a slide the first time that it is shown, and again if its content grows.
 * @param {Element} slide
 */
function fit(slide) {
  const sheet = /** @type {HTMLElement} */ (slide.querySelector(".sheet"));
  if (sheet.style.getPropertyValue("--fit") || !sheet.clientHeight) return;
  setSizes(sheet, LARGEST);
  sheet.querySelectorAll(".pl-started").forEach(reserveCaptionRoom);
  shrinkToFit(sheet, SMALLEST_FIT);
  // An observer may not resize what it observes, so the work waits for the next frame.
  new ResizeObserver(() => requestAnimationFrame(() => shrinkToFit(sheet, SMALLEST_FIT))).observe(sheet.children[0]);
}
