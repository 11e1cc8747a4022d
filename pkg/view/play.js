// Lets the reader move pieces by mouse, touch or keyboard.

/* global startEach, dataOf, goLive, takeKeys, JUDGES, fenOf, progressOf, SIDE, boardPicture, piecePicture */

// The picture is one image. A grid of clear cells lies over it, for the pointer, the keys and a screen reader.
const PLAY_PARTS = `
<div class="pl-board">
  <img class="pl-drawing" alt="The board" draggable="false"><div class="pl-grid" role="grid" aria-label="Squares"></div>
  <div class="pl-lifted" hidden></div>
</div>
<div class="pl-panel">
  <div class="pl-score"><b class="pl-figure"></b> <span class="pl-unit"></span> <span class="pl-best"></span></div>
  <div class="pl-controls">
    <button type="button" class="pl-undo">Undo</button><button type="button" class="pl-reset">Reset</button>
    <button type="button" class="pl-to-best">Back to best</button><button type="button" class="pl-copy">Copy FEN</button>
  </div>
  <div>FEN: <code class="pl-fen"></code></div>
  <div class="pl-remarks"></div>
  <div class="pl-help"></div>
  <div class="pl-spoken" role="status"></div>
</div>`;

/** @type {Record<string, {name: string, help: string}>} */
const GOAL_WORDS = {
  cover: {
    name: "Board to play on: attack every square",
    help: "Drag a piece, or tap it and then a square. Keys: arrows, and Enter to lift or drop.",
  },
  queens: {
    name: "Board to play on: place the queens",
    help: "Tap a square to add or remove a queen, or drag one. Keys: arrows and Enter. Dots mark attacked squares.",
  },
};

// Fingers need larger squares than eyes do.
const PLAY_SCALE = 1.15;
// A pointer that moves fewer pixels than this is tapping.
const LEAST_DRAG = 4;

/** The reader's progress, and the piece in her hand. */
class Play {
  /**
   * @param {Game} game
   * @param {Progress} progress
   */
  constructor(game, progress) {
    this.game = game;
    this.progress = progress;
    /** @type {{index: number, over: number} | undefined} */
    this.hand = undefined;
    this.keepIfBest();
  }

  get pieces() {
    return this.progress.pieces;
  }

  /**
   * Like pieces are interchangeable, so positions are compared by their FEN.
   * @param {Piece[]} pieces
   * @returns {boolean}
   */
  isAt(pieces) {
    return fenOf(this.game, pieces) === fenOf(this.game, this.pieces);
  }

  keepIfBest() {
    const { game, pieces, progress } = this;
    const { merit } = JUDGES[game.goal](game, pieces);
    if (merit !== undefined && merit > (progress.best?.merit ?? -1)) progress.best = { pieces, merit };
  }

  /**
   * @param {number} square
   * @returns {number} the index of a piece that stands there, or -1
   */
  indexAt(square) {
    return this.pieces.map((piece) => piece.square).lastIndexOf(square);
  }

  /**
   * The position if the piece in hand were dropped now. It changes places with a piece that is in its way.
   * @returns {Piece[]}
   */
  preview() {
    if (!this.hand) return this.pieces;
    const { index, over } = this.hand;
    const from = this.pieces[index].square;
    if (over === from || this.game.squares[over].forbidden) return this.pieces;
    const displaced = this.indexAt(over);
    return this.pieces.map((piece, i) => (i === index ? { ...piece, square: over } : i === displaced ? { ...piece, square: from } : piece));
  }

  /** @param {Piece[]} pieces */
  settle(pieces) {
    if (!this.isAt(pieces)) this.progress.past.push(this.pieces);
    this.progress.pieces = pieces;
    this.hand = undefined;
    this.keepIfBest();
  }

  /** @returns {string} what happened, for a screen reader */
  undo() {
    const earlier = this.progress.past.pop();
    this.progress.pieces = earlier ?? this.pieces;
    this.hand = undefined;
    return earlier ? "Undone." : "There is nothing to undo.";
  }

  /** @param {number} square */
  lift(square) {
    this.hand = { index: this.indexAt(square), over: square };
  }

  /**
   * Does what a tap on a square, or Enter, means there.
   * @param {number} square
   * @returns {string} what happened, for a screen reader
   */
  choose(square) {
    const { adds, squares, kinds } = this.game;
    const index = this.indexAt(square);
    const { name, forbidden } = squares[square];
    const drops = index < 0 || this.hand?.over === square;
    if (forbidden && drops) return `No piece may stand on ${name}.`;
    if (this.hand && drops) {
      this.hand.over = square;
      this.settle(this.preview());
      return `Dropped on ${name}.`;
    }
    if (adds) {
      this.settle(index < 0 ? [...this.pieces, { letter: adds, square }] : this.pieces.filter((_, i) => i !== index));
      return `${index < 0 ? "Placed on" : "Removed from"} ${name}.`;
    }
    if (index < 0) return "Choose a piece first.";
    this.lift(square);
    return `The ${kinds[this.pieces[index].letter].name} is in hand. Escape puts it back.`;
  }
}

/**
 * Lays a cell over each square of the picture.
 * @param {Game} game
 * @param {HTMLElement} grid
 * @returns {HTMLElement[]}
 */
function layCells({ squares, columns, corner, extent }, grid) {
  const [left, width] = [corner[0], columns * SIDE].map((x) => (100 * x) / extent[0] + "%");
  const [top, height] = [corner[1], (squares.length / columns) * SIDE].map((y) => (100 * y) / extent[1] + "%");
  Object.assign(grid.style, { left, top, width, height });
  grid.innerHTML = `<div role="row">${'<div role="gridcell" tabindex="-1"></div>'.repeat(columns)}</div>`.repeat(squares.length / columns);
  return /** @type {HTMLElement[]} */ ([...grid.querySelectorAll("[role=gridcell]")]);
}

/**
 * Returns a function that shows the play as it stands, and tells a screen reader what happened.
 * @param {Play} play
 * @param {(name: string) => any} part
 * @param {HTMLElement[]} cells
 * @returns {(news?: string) => void}
 */
function playPainter(play, part, cells) {
  const { game } = play;
  return (news) => {
    const pieces = play.preview();
    const inHand = play.hand && pieces[play.hand.index];
    const judgement = JUDGES[game.goal](game, pieces, inHand);
    const { crosses, dots, meanings, score, remarks, solved } = judgement;
    const { past, best } = play.progress;

    part("drawing").src = boardPicture(game, pieces, judgement, inHand, !part("lifted").hidden);
    part("figure").textContent = (solved ? "✓ " : "") + score[0];
    part("unit").textContent = score[1];
    part("best").textContent = best ? `Best so far: ${best.merit}.` : "";
    part("score").classList.toggle("pl-solved", solved);
    part("remarks").replaceChildren(...remarks.map((textContent) => Object.assign(document.createElement("div"), { textContent })));
    part("fen").textContent = fenOf(game, pieces);
    part("copy").textContent = "Copy FEN";
    part("undo").ariaDisabled = String(past.length === 0);
    part("reset").ariaDisabled = String(play.isAt(game.start));
    part("to-best").hidden = !best;
    part("to-best").ariaDisabled = String(!best || play.isAt(best.pieces));
    if (news !== undefined) part("spoken").textContent = [news, ...score, ...remarks].join(" ");

    cells.forEach((cell, square) => {
      const standing = pieces.filter((piece) => piece.square === square).map((piece) => game.kinds[piece.letter].name);
      const { name, forbidden } = game.squares[square];
      const mark = crosses.has(square) ? meanings[0] : dots.has(square) && !standing.length && meanings[1];
      cell.setAttribute("aria-label", [name, ...standing, forbidden && "forbidden", mark].filter(Boolean).join("; "));
      cell.setAttribute("aria-selected", String(inHand?.square === square));
      cell.classList.toggle("pl-occupied", standing.length > 0);
    });
  };
}

/**
 * Lets the pointer drag a piece, and calls tap for a click that was no drag.
 * @param {Play} play
 * @param {(name: string) => any} part
 * @param {HTMLElement[]} cells
 * @param {(news?: string) => void} show
 * @param {(square: number) => void} tap
 */
function followPointer(play, part, cells, show, tap) {
  const { columns, squares } = play.game;
  const [grid, lifted] = [part("grid"), part("lifted")];
  /** @type {{square: number, x: number, y: number} | undefined} */
  let press;
  let justDragged = false;

  grid.onpointerdown = (/** @type {PointerEvent} */ event) => {
    const square = cells.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.button !== 0 || !event.isPrimary || play.indexAt(square) < 0) return;
    press = { square, x: event.clientX, y: event.clientY };
    cells[square].setPointerCapture(event.pointerId);
  };
  grid.onpointermove = (/** @type {PointerEvent} */ event) => {
    if (!press || !event.isPrimary) return;
    const starts = lifted.hidden;
    if (starts && Math.hypot(event.clientX - press.x, event.clientY - press.y) < LEAST_DRAG) return;
    if (starts) {
      play.lift(press.square);
      lifted.style.backgroundImage = `url("${piecePicture(play.game, play.pieces[play.indexAt(press.square)].letter)}")`;
      lifted.hidden = false;
    }
    // Shares of a box, not pixels, since a deck scales its slides.
    const sharesOf = (/** @type {DOMRect} */ box) => [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    const [left, top] = sharesOf(part("board").getBoundingClientRect()).map((share) => 100 * Math.min(Math.max(share, 0), 1) + "%");
    Object.assign(lifted.style, { left, top });
    const [x, y] = sharesOf(grid.getBoundingClientRect());
    const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < 1;
    const over = isOnBoard ? Math.floor((y * squares.length) / columns) * columns + Math.floor(x * columns) : press.square;
    if (!play.hand || (over === play.hand.over && !starts)) return;
    play.hand.over = over;
    show();
  };
  // Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop it.
  grid.addEventListener("touchmove", (/** @type {TouchEvent} */ event) => lifted.hidden || event.preventDefault(), { passive: false });
  grid.onpointerup = grid.onpointercancel = (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary) return;
    press = undefined;
    if (lifted.hidden) return;
    lifted.hidden = true;
    // A wobble within the square is a tap. Any other drag must not count as a click too.
    justDragged = document.elementFromPoint(event.clientX, event.clientY) !== event.target || !play.hand;
    setTimeout(() => (justDragged = false));
    play.settle(event.type === "pointerup" ? play.preview() : play.pieces);
    show("");
  };
  cells.forEach((cell, square) => (cell.onclick = () => justDragged || tap(square)));
}

/**
 * The square to which a key takes the cursor, if it is such a key.
 * @param {Game} game
 * @param {number} square
 * @param {string} key
 * @returns {number | undefined}
 */
function squareAfterKey({ columns, squares }, square, key) {
  const first = square - (square % columns);
  const last = first + columns - 1;
  /** @type {Record<string, number>} */
  const targets = {
    ArrowLeft: Math.max(square - 1, first), ArrowRight: Math.min(square + 1, last), Home: first, End: last,
    ArrowUp: first > 0 ? square - columns : square, ArrowDown: last + 1 < squares.length ? square + columns : square,
  };
  return targets[key];
}

/** @param {HTMLElement} root */
function startPlay(root) {
  /** @type {Game} */
  const game = dataOf(root);
  const play = new Play(game, progressOf(root, `${game.goal} ${fenOf(game, game.start)}`, game.start));
  const live = goLive(root, GOAL_WORDS[game.goal].name, PLAY_PARTS, ".prunelab-still");
  /** @type {(name: string) => any} */
  const part = (name) => live.querySelector(".pl-" + name);
  live.style.setProperty("--width", Math.round(PLAY_SCALE * game.pixels) + "px");
  live.style.setProperty("--shape", String(game.extent[0] / game.extent[1]));
  live.style.setProperty("--square", (100 * SIDE) / game.extent[0] + "%");
  part("help").textContent = GOAL_WORDS[game.goal].help;
  part("grid").setAttribute("aria-description", GOAL_WORDS[game.goal].help);
  const cells = layCells(game, part("grid"));
  const show = playPainter(play, part, cells);

  // A click beside the squares must not give the keys to the notebook.
  root.tabIndex = -1;
  // Tab stops at one cell only: the last that had the focus.
  let cursor = play.pieces[0]?.square ?? 0;
  cells[cursor].tabIndex = 0;
  cells.forEach((cell, square) => {
    cell.onfocus = () => {
      cells[cursor].tabIndex = -1;
      cells[(cursor = square)].tabIndex = 0;
    };
  });

  followPointer(play, part, cells, show, (square) => show(play.choose(square)));
  takeKeys(root, (key, target) => {
    if (key === "Escape" && play.hand) {
      play.settle(play.pieces);
      show("Put back.");
      return true;
    }
    if (target !== cells[cursor]) return false;
    if (key === "Enter" || key === " ") {
      show(play.choose(cursor));
      return true;
    }
    const next = squareAfterKey(game, cursor, key);
    if (next === undefined) return false;
    if (play.hand) {
      play.hand.over = next;
      show("");
    }
    cells[next].focus();
    return true;
  });

  part("undo").onclick = () => show(play.undo());
  part("reset").onclick = () => {
    play.settle(game.start);
    show("Back at the start.");
  };
  part("to-best").onclick = () => {
    play.settle(play.progress.best?.pieces ?? play.pieces);
    show("Back at the best so far.");
  };
  part("copy").onclick = async () => {
    let outcome = "Copied";
    try {
      await navigator.clipboard.writeText(part("fen").textContent);
    } catch {
      // A page served without HTTPS has no clipboard, but the reader's own keys still copy.
      getSelection()?.selectAllChildren(part("fen"));
      outcome = "Selected: copy it";
    }
    part("copy").textContent = part("spoken").textContent = outcome;
  };
  show();
}

startEach(".prunelab-play", startPlay);
