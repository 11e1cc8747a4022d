// What the tests ask of a page. The functions named …Faults return a list of sentences.
window.probe = {
  /** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
  all: (selector, root = document) => [...root.querySelectorAll(selector)],

  /** @type {(element: Element) => boolean} */
  isShown: (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }),

  /** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
  shown: (selector, root) => probe.all(selector, root).filter(probe.isShown),

  /** @type {() => Promise<void>} */
  frame: () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),

  /**
   * Scrolls to an element, and gives its middle once it lies still with nothing over it.
   * @param {Element} element
   * @returns {Promise<number[]>}
   */
  async aimAt(element) {
    for (let last = ""; ; ) {
      element.scrollIntoView({ block: "center", behavior: "instant" });
      await probe.frame();
      const box = element.getClientRects()[0] ?? new DOMRect();
      const middle = [box.x + box.width / 2, box.y + box.height / 2];
      if (last === String(middle) && element.contains(document.elementFromPoint(...middle))) return middle;
      last = String(middle);
    }
  },

  /**
   * How far across the screen some text first stands in an element.
   * @type {(element: Element, text: string) => number}
   */
  leftOf(element, text) {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      const [at, range] = [nodes.currentNode.textContent.indexOf(text), new Range()];
      if (at < 0) continue;
      range.setStart(nodes.currentNode, at);
      range.setEnd(nodes.currentNode, at + 1);
      return range.getBoundingClientRect().left;
    }
    throw new Error(`"${text}" is not shown`);
  },

  /**
   * The columns, by row, of the queens that a picture's alt text tells of.
   * @type {(img: HTMLImageElement) => string}
   */
  queens: (img) => [...img.alt.matchAll(/; queen on row (\d+), column (\d+)/g)].sort((a, b) => a[1] - b[1]).map((m) => m[2]).join(" "),

  /** @param {HTMLElement} root */
  async stepper(root) {
    /** @type {(name: string) => any} */
    const part = (name) => root.querySelector(".pl-" + name);
    const [step, steps] = part("position").textContent.replaceAll(",", "").match(/\d+/g).map(Number);
    const [queens, picture] = [probe.queens(part("picture")), part("picture").src];
    const state = {
      step, steps, queens, picture,
      placed: part("placed").textContent, solutions: part("solutions").textContent,
      words: part("words").textContent, slider: part("slider").valueAsNumber,
      treeNodes: root.querySelectorAll(".pl-tree [class^=pl-edge]").length,
    };
    // A picture that is not well-formed SVG throws here.
    if (picture) await Object.assign(new Image(), { src: picture }).decode();
    return state;
  },

  /** @type {(root?: ParentNode) => Promise<string[]>} */
  async pictureFaults(root) {
    const faults = [];
    for (const img of probe.all("img[src]", root)) {
      await img.decode().catch(() => faults.push(`the picture "${img.alt.slice(0, 60)}" is blank`));
      if (!img.alt) faults.push("a picture has no alt text");
    }
    return faults;
  },

  /**
   * The elements that show words of their own.
   * @type {(root: ParentNode) => HTMLElement[]}
   */
  texts: (root) => probe.shown(":not(svg *, option)", root).filter((e) => [...e.childNodes].some((n) => n instanceof Text && n.data.trim())),

  /** @type {(element: Element) => string} */
  quote: (element) => JSON.stringify((element.textContent || element.getAttribute("alt") || element.tagName).trim().slice(0, 40)),

  /** @type {(colour: string) => number} */
  luminance(colour) {
    const [r, g, b] = colour.match(/[\d.]+/g).map((c) => (c / 255 <= 0.04045 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  },

  /**
   * Holds every text to WCAG's contrast of 4.5.
   * @returns {string[]}
   */
  contrastFaults: () =>
    probe.texts(document.body).flatMap((text) => {
      let ground = text;
      while (getComputedStyle(ground).backgroundColor === "rgba(0, 0, 0, 0)") ground = ground.parentElement;
      const pair = [getComputedStyle(text).color, getComputedStyle(ground).backgroundColor].map((c) => probe.luminance(c) + 0.05);
      const contrast = Math.max(...pair) / Math.min(...pair);
      return contrast < 4.5 ? [`${probe.quote(text)} has a contrast of ${contrast.toFixed(1)}`] : [];
    }),

  /**
   * For each table, whether its sign to scroll is wide enough to read.
   * @type {(root?: ParentNode) => boolean[]}
   */
  tableSigns: (root) => probe.shown(".pl-more", root).map((sign) => sign.scrollWidth <= sign.clientWidth),

  /**
   * What is wrong with the slide on show, as it stands, in a window of the projector's size.
   * @returns {Promise<string[]>}
   */
  async slideFaults() {
    const SMALLEST_TEXT = 16; // px
    const SMALLEST_PICTURE = 0.7; // of its own width
    const slide = Reveal.getCurrentSlide();
    const content = slide.querySelector(".content");
    const faults = await probe.pictureFaults(slide);
    await probe.frame();
    const footer = slide.querySelector("footer").getBoundingClientRect();
    const outside = probe.shown(":not(svg *, .pl-more, .pl-more *, .pl-spoken)", content).find((element) => {
      const box = element.getBoundingClientRect();
      const isCropped = getComputedStyle(element).overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1;
      return box.width * box.height > 0 && (isCropped || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > footer.top);
    });
    if (probe.tableSigns(content).includes(true)) faults.push("a table overflows");
    if (outside) faults.push(`${probe.quote(outside)} overflows`);

    const texts = probe.texts(content).filter((text) => !text.closest(".pl-controls, sub, sup"));
    /** @type {(text: Element) => number} */
    const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom * Reveal.getScale();
    const smallest = texts.sort((a, b) => size(a) - size(b))[0];
    if (smallest && size(smallest) < SMALLEST_TEXT) faults.push(`${probe.quote(smallest)} is too small to read, at ${size(smallest).toFixed(1)} px`);

    const pictures = probe.shown("img", content);
    const shrunk = pictures.find((img) => img.matches("[class^=prunelab-] :not(.pl-picture)") && img.getBoundingClientRect().width < SMALLEST_PICTURE * img.naturalWidth);
    if (shrunk) faults.push(`the picture ${probe.quote(shrunk)} is too small to read`);
    if (texts.length + pictures.length === 0) faults.push("it is blank");
    return faults;
  },
};
