// Judges a position on a board to play on. How each piece attacks comes from Go (see game.go).

/* exported JUDGES, fenOf */

/**
 * @typedef {{letter: string, square: number}} Piece
 *
 * @typedef {object} Game
 * @property {string} goal
 * @property {string} adds
 * @property {number} wanted
 * @property {string} opposite
 * @property {number} columns
 * @property {{name: string, dark?: boolean, forbidden?: boolean}[]} squares
 * @property {Record<string, {name: string, rays: [right: number, down: number, reach: number][], stamp: string}>} kinds
 * @property {Piece[]} start
 * @property {string} ground
 * @property {Record<string, string>} stamps
 * @property {[number, number]} corner
 * @property {[number, number]} extent
 * @property {number} pixels
 *
 * @typedef {{from: number, to: number, blocked: boolean}} Arrow
 *
 * @typedef {object} Judgement
 * @property {Set<number>} crosses
 * @property {Set<number>} dots
 * @property {Arrow[]} arrows
 * @property {[cross: string, dot: string]} meanings  of the marks, for a screen reader
 * @property {[figure: string, words: string]} score
 * @property {string[]} remarks
 * @property {boolean} solved
 * @property {number} [merit]  if the position counts towards a best so far
 */

const MOST_SQUARES_NAMED = 8;
const MOST_REMARKS_OF_A_KIND = 2;

/**
 * The squares along each of a piece's rays, nearest first, as far as the edge of the board.
 * @param {Game} game
 * @param {Piece} piece
 * @returns {number[][]}
 */
function raysFrom({ columns, squares, kinds }, piece) {
  return kinds[piece.letter].rays.map(([right, down, reach]) => {
    const ray = [];
    for (let steps = 1; steps <= reach; steps++) {
      const column = (piece.square % columns) + steps * right;
      const square = piece.square + steps * (down * columns + right);
      if (column < 0 || column >= columns || !squares[square]) break;
      ray.push(square);
    }
    return ray;
  });
}

/** @type {(game: Game, piece: Piece) => string} */
const pieceWords = (game, piece) => `${game.kinds[piece.letter].name} on ${game.squares[piece.square].name}`;

/** @type {(items: string[], most: number) => string[]} */
const firstFew = (items, most) => (items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);

/** @type {(items: string[]) => string} */
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {(n: number, noun: string) => string} */
const plural = (n, noun) => (n === 1 ? noun : noun + "s");

/** @type {(n: number, one: string, many: string) => string} */
const counted = (n, one, many) => `${n} ${n === 1 ? one : many}`;

/**
 * Says why a position does not count, if a piece stands where none may. Only a start can put one there.
 * @param {Game} game
 * @param {Piece[]} pieces
 * @returns {string[]}
 */
function trespasses(game, pieces) {
  const piece = pieces.find(({ square }) => game.squares[square].forbidden);
  return piece ? [`The ${pieceWords(game, piece)} is on a forbidden square, so this does not count.`] : [];
}

/**
 * Finds the squares that no piece attacks. A blocked ray is shown if it would
 * have reached one of them, or if it belongs to the piece in hand.
 * @param {Game} game
 * @param {Piece[]} pieces
 * @param {Piece} [inHand]
 * @returns {Judgement}
 */
function judgeCover(game, pieces, inHand) {
  const standing = new Map(pieces.map((piece) => [piece.square, piece]));
  const rays = pieces.flatMap((piece) =>
    raysFrom(game, piece).map((ray) => {
      const length = ray.findIndex((square) => standing.has(square)) + 1 || ray.length;
      return { piece, reached: ray.slice(0, length), stop: ray[length - 1], beyond: ray.slice(length) };
    }),
  );
  const missed = new Set(game.squares.keys());
  for (const ray of rays) for (const square of ray.reached) missed.delete(square);

  /** @type {(squares: number[]) => string} */
  const names = (squares) => listed(firstFew(squares.map((square) => game.squares[square].name), MOST_SQUARES_NAMED));
  /** @type {Arrow[]} */
  const arrows = [];
  const blocks = [];
  for (const { piece, stop, beyond } of rays) {
    const lost = beyond.filter((square) => missed.has(square));
    const end = (piece === inHand ? beyond : lost).at(-1);
    if (end !== undefined) arrows.push({ from: piece.square, to: stop, blocked: false }, { from: stop, to: end, blocked: true });
    if (lost.length) blocks.push(`the ${pieceWords(game, piece)} by the ${pieceWords(game, /** @type {Piece} */ (standing.get(stop)))}`);
  }

  const colours = pieces.filter((piece) => piece.letter === game.opposite).map((piece) => game.squares[piece.square].dark);
  const faults = trespasses(game, pieces);
  if (standing.size < pieces.length) faults.push("Pieces share a square, so this does not count.");
  if (game.opposite && colours[0] === colours[1]) faults.push(`The ${game.kinds[game.opposite].name}s are on one colour, so this does not count.`);
  const counts = faults.length === 0;
  const attacked = game.squares.length - missed.size;
  const remarks = [missed.size ? `${missed.size} missed: ${names([...missed])}.` : "None is missed.", ...faults];
  if (blocks.length) remarks.push(`Blocked: ${firstFew(blocks, MOST_REMARKS_OF_A_KIND).join("; ")}.`);
  return {
    crosses: missed,
    dots: new Set(rays.flatMap((ray) => (ray.piece === inHand ? ray.reached : []))),
    arrows,
    meanings: ["missed", "attacked by the piece in hand"],
    score: [`${attacked} of ${game.squares.length}`, `${plural(game.squares.length, "square")} attacked.`],
    remarks,
    solved: counts && missed.size === 0,
    merit: counts ? attacked : undefined,
  };
}

/**
 * Finds the pairs of pieces that clash, whatever stands between them.
 * @param {Game} game
 * @param {Piece[]} pieces
 * @returns {Judgement}
 */
function judgeQueens(game, pieces) {
  const reach = pieces.map((piece) => new Set([piece.square, ...raysFrom(game, piece).flat()]));
  const clashes = pieces.flatMap((b, j) => pieces.slice(0, j).flatMap((a, i) => (reach[i].has(b.square) || reach[j].has(a.square) ? [[a, b]] : [])));
  const attacked = new Set(reach.flatMap((squares) => [...squares]));
  // A new queen also clashes with a piece that she attacks, though it may not attack her.
  const attacking = new Set(pieces.flatMap(({ square }) => raysFrom(game, { letter: game.adds, square }).flat()));
  const safe = game.squares.filter((square, i) => !square.forbidden && !attacked.has(i) && !attacking.has(i)).length;
  const placed = pieces.filter((piece) => piece.letter === game.adds).length;
  const faults = trespasses(game, pieces);
  const complete = clashes.length === 0 && placed === game.wanted;
  const solved = complete && faults.length === 0;
  const name = game.kinds[game.adds].name;

  let remark = `No clash. ${counted(safe, "square is", "squares are")} still safe.`;
  if (clashes.length) {
    const pairs = clashes.map((pair) => pair.map((piece) => game.squares[piece.square].name).join(" with "));
    remark = `${counted(clashes.length, "clash", "clashes")}: ${firstFew(pairs, MOST_REMARKS_OF_A_KIND).join("; ")}.`;
  } else if (complete) {
    remark = solved ? "Solved: no two clash." : "No clash.";
  } else if (safe === 0) {
    remark = "A dead end: no square is safe." + (pieces.length ? ` Take a ${placed ? name : "piece"} back.` : "");
  }
  return {
    crosses: new Set(clashes.flat().map((piece) => piece.square)),
    dots: attacked,
    arrows: clashes.map(([a, b]) => ({ from: a.square, to: b.square, blocked: false })).filter(({ from, to }) => from !== to),
    meanings: ["in a clash", "attacked"],
    score:
      placed > game.wanted
        ? [`${placed}`, `${name}s placed, ${placed - game.wanted} too many.`]
        : [`${placed} of ${game.wanted}`, `${plural(game.wanted, name)} placed.`],
    remarks: [remark, ...faults],
    solved,
  };
}

/** @type {Record<string, (game: Game, pieces: Piece[], inHand?: Piece) => Judgement>} */
const JUDGES = { cover: judgeCover, queens: judgeQueens };

/**
 * Writes a position as Go's Board.FEN does.
 * @param {Game} game
 * @param {Piece[]} pieces
 * @returns {string}
 */
function fenOf({ squares, columns }, pieces) {
  const letters = squares.map((square) => (square.forbidden ? ["x"] : []));
  for (const piece of pieces) letters[piece.square].push(piece.letter);
  const texts = letters.map((here) => (here.length > 1 ? `(${here.sort().join("")})` : (here[0] ?? " ")));
  return texts.map((text, i) => (i > 0 && i % columns === 0 ? "/" : "") + text).join("").replace(/ +/g, (gap) => String(gap.length));
}
