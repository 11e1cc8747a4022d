// Prints a deck, a slide to a page. The pages are copies, so that printing leaves the lecture as it was.

/* global LongSlide, treeForPaper */
/* exported layOutPages */

/** @typedef {(sheet: HTMLElement) => boolean} FitPage  says whether the sheet fits */

/**
 * Copies a slide in its fullest state, with each stepper as its key frames.
 * @param {Element} slide
 * @param {number} index
 * @returns {HTMLElement}
 */
function pageOf(slide, index) {
  const page = Object.assign(document.createElement("div"), { className: "page" });
  for (const part of slide.querySelectorAll(":scope > :is(.sheet, footer)")) page.append(part.cloneNode(true));
  page.querySelector(".sheet")?.removeAttribute("style");
  page.querySelector(".sheet")?.classList.remove("long");
  page.querySelector("footer")?.removeAttribute("data-part");
  page.querySelector("footer")?.setAttribute("data-keys", String(index + 1));
  for (const details of page.querySelectorAll("details:not(.plumbing)")) details.setAttribute("open", "");
  for (const part of page.querySelectorAll(".pl-started > .pl-live, script")) part.remove();
  const originals = slide.querySelectorAll(".sheet .pl-started");
  page.querySelectorAll(".pl-started").forEach((stepper, i) => {
    stepper.classList.remove("pl-started");
    stepper.querySelector(".prunelab-filmstrip .prunelab-row")?.append(...treeForPaper(originals[i]));
  });
  return page;
}

/**
 * Shrinks a page to fit, or else replaces it with one for each screenful.
 * @param {Element} page
 * @param {FitPage} fitPage
 */
function fitOrSplit(page, fitPage) {
  const sheet = /** @type {HTMLElement} */ (page.querySelector(".sheet"));
  if (fitPage(sheet)) return;
  const screenfuls = [{ top: 0, left: 0 }, ...new LongSlide(sheet).toTheEnd()];
  page.replaceWith(...screenfuls.map(({ top, left }, i) => {
    // A browser need not print a box as it is scrolled, so the content is moved instead.
    sheet.style.setProperty("--top", top + "px");
    sheet.style.setProperty("--left", left + "px");
    page.querySelector("footer")?.setAttribute("data-part", `Part ${i + 1} of ${screenfuls.length}`);
    return page.cloneNode(true);
  }));
}

/**
 * Puts the pages in place of the deck, until the element that it returns is removed.
 * @param {FitPage} fitPage
 * @returns {HTMLElement}
 */
function layOutPages(fitPage) {
  const pages = Object.assign(document.createElement("div"), { className: "pages" });
  pages.append(...[...document.querySelectorAll(".slides > section")].map(pageOf));
  // They come first, so that an id in a picture means the copy that shows.
  document.body.prepend(pages);
  for (const page of [...pages.children]) fitOrSplit(page, fitPage);
  return pages;
}
