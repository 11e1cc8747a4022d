// Starts MathJax with no browser around it. typeset.go supplies loadScript, and calls the functions below.

/** @type {any} */
const host = globalThis;

host.global = host;
host.console = { log() {}, warn() {}, error() {} };
host.MathJax = {
  loader: { paths: { mathjax: "." }, require: host.loadScript, load: ["adaptors/liteDOM", "input/tex-full", "output/svg"] },
  tex: {
    // These two would draw a mistake in red, where it should be reported.
    packages: { "[-]": ["noerrors", "noundefined"] },
    /** @type {(jax: unknown, error: Error) => never} */
    formatError: (_jax, error) => {
      throw error;
    },
  },
  // Each drawing holds its own letters, so that it can be copied to the index or to the speaker's window.
  svg: { fontCache: "none" },
  startup: { typeset: false },
};
host.loadScript("startup.js");

/** @type {() => string} */
host.styleSheet = () => host.MathJax.startup.adaptor.textContent(host.MathJax.svgStylesheet());

/** @type {() => void} */
host.forgetAll = () => {
  host.MathJax.startup.getComponents();
  host.MathJax.startup.makeMethods();
};

/**
 * Prepares to draw the same formulas again, with every label known from the start.
 * @type {() => void}
 */
host.forgetAllButLabels = () => {
  const parseOptions = () => host.MathJax.startup.input[0].parseOptions;
  const { allLabels } = parseOptions().tags;
  host.forgetAll();
  parseOptions().tags.allLabels = allLabels;
  parseOptions().options.ignoreDuplicateLabels = true;
};

/** @type {(tex: string, display: boolean) => Promise<string>} */
host.toSVG = (tex, display) =>
  host.MathJax.tex2svgPromise(tex, { display }).then(
    (/** @type {unknown} */ drawing) => host.MathJax.startup.adaptor.outerHTML(drawing),
    (/** @type {Error} */ error) => Promise.reject(error.message),
  );
