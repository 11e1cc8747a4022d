// Shows a slide that is too long or too wide to shrink, a screenful at a time.

/* exported LongSlide */

// Each screenful repeats this many pixels of the last, so that a line which an edge cut is seen whole.
const OVERLAP = 110;
// The gap between two blocks is not worth a press.
const GAP = 16;

/** @typedef {{top: number, left: number}} Screenful  how far the sheet is scrolled */

/** Plans the way through a sheet, from top to bottom. The sheet must be unfolded, and not yet scaled or scrolled. */
class LongSlide {
  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.top = 0;
    this.seenDownTo = 0;
    const words = document.createRange();
    words.selectNodeContents(sheet.children[0]);
    const figures = [...sheet.querySelectorAll("table, img, svg, canvas, video")].map((figure) => figure.getBoundingClientRect());
    this.tooWide = [...words.getClientRects(), ...figures].map((box) => this.within(box)).filter((box) => box.right > sheet.clientWidth + 1);
  }

  /**
   * @param {DOMRect} box
   * @returns {DOMRect} the box, measured from the sheet's corner
   */
  within(box) {
    const corner = this.sheet.getBoundingClientRect();
    return new DOMRect(box.x - corner.x, box.y - corner.y, box.width, box.height);
  }

  /**
   * @param {number} depth
   * @returns {Screenful[]} those that show all that is above the depth and has not been seen: across, and then down
   */
  downTo(depth) {
    const { clientWidth: width, clientHeight: height, scrollWidth } = this.sheet;
    const screenfuls = [];
    for (;;) {
      const bottom = Math.min(depth, this.top + height);
      const inView = this.tooWide.filter((box) => box.top < bottom && box.bottom > this.seenDownTo);
      const right = Math.min(scrollWidth, inView.reduce((most, box) => Math.max(most, box.right), 0));
      for (let left = 0; left < right - width; ) {
        left = Math.min(left + width - OVERLAP, right - width);
        screenfuls.push({ top: this.top, left });
      }
      this.seenDownTo = Math.max(this.seenDownTo, bottom);
      const rest = Math.floor(depth - height - this.top);
      if (rest <= 0) return screenfuls;
      // Equal steps, so that the last press does not move by a sliver.
      this.top += Math.ceil(rest / Math.ceil(rest / (height - OVERLAP)));
      screenfuls.push({ top: this.top, left: 0 });
    }
  }

  /** @returns {Screenful[]} */
  toTheEnd() {
    return this.downTo(this.sheet.scrollHeight);
  }

  /**
   * @param {Element} part  a fragment, a folded part or a stepper
   * @returns {{before: Screenful[], during: Screenful}} what to show before the part has its turn, and when it has
   */
  reach(part) {
    const { top, bottom } = this.within(part.getBoundingClientRect());
    const summary = part.querySelector(":scope > summary");
    // A stepper must be in view as a whole before it moves.
    const start = part.matches(".pl-started") ? bottom : summary ? this.within(summary.getBoundingClientRect()).bottom : top - GAP;
    const before = this.downTo(start);
    this.top = Math.max(this.top, Math.min(start - OVERLAP, bottom - this.sheet.clientHeight));
    return { before, during: { top: this.top, left: 0 } };
  }
}
