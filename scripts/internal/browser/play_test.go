package browser

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
)

// A playBoard is a board to play on in a tab, found by a JavaScript expression.
type playBoard struct {
	*tab
	root string
}

// A playState is what a board shows. Its squares are in reading order.
type playState struct {
	FEN     string   `json:"fen"`
	Score   string   `json:"score"`
	Remarks string   `json:"remarks"`
	Labels  []string `json:"labels"`
	Crosses int      `json:"crosses"`
	Dashed  int      `json:"dashed"`
}

func (p *tab) playBoard(i int) playBoard {
	p.t.Helper()
	b := playBoard{p, fmt.Sprintf(`probe.all(".prunelab-play")[%d]`, i)}
	p.waitFor(`%s.querySelector(".pl-fen").textContent`, b.root)
	return b
}

func (b playBoard) state() playState {
	b.t.Helper()
	return eval[playState](b.tab, `(async (root) => {
		const text = (name) => root.querySelector(".pl-" + name).textContent;
		const picture = root.querySelector(".pl-drawing");
		await picture.decode();
		const svg = new DOMParser().parseFromString(decodeURIComponent(picture.src.split(",")[1]), "image/svg+xml");
		return {
			fen: text("fen"), score: text("score"), remarks: text("remarks"), labels: probe.all("[role=gridcell]", root).map((cell) => cell.ariaLabel),
			crosses: probe.all("path.x, circle[r='22']", svg).length, dashed: probe.all("g.b", svg).length,
		};
	})(%s)`, b.root)
}

func (b playBoard) cell(name string) string {
	return fmt.Sprintf(`probe.all("[role=gridcell]", %s).find((cell) => cell.ariaLabel.split(";")[0] === %q)`, b.root, name)
}

func (b playBoard) tap(names ...string) {
	b.t.Helper()
	for _, name := range names {
		b.click("%s", b.cell(name))
	}
}

func (b playBoard) clickOn(part string) {
	b.t.Helper()
	b.click(`%s.querySelector(".pl-%s")`, b.root, part)
}

func (b playBoard) wantSpoken(words string) {
	b.t.Helper()
	wantIn(b.t, eval[string](b.tab, `%s.querySelector("[role=status]").textContent`, b.root), words)
}

func (b playBoard) want(after, fen string, words ...string) {
	b.t.Helper()
	got := b.state()
	if got.FEN != fen || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(got.Score+got.Remarks, w) }) {
		b.t.Fatalf("after %s it shows %s: %s %s\nwant %s and %q", after, got.FEN, got.Score, got.Remarks, fen, words)
	}
}

// A pointer presses, moves and lets go at a point.
type pointer func(p *tab, action int, at [2]float64)

const (
	pressing = iota
	moving
	lettingGo
)

func mouse(p *tab, action int, at [2]float64) {
	p.t.Helper()
	p.do(chromedp.MouseEvent([]input.DispatchMouseEventType{"mousePressed", "mouseMoved", "mouseReleased"}[action], at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func finger(p *tab, action int, at [2]float64) {
	p.t.Helper()
	event := input.DispatchTouchEventParams{Type: []input.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"}[action], TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}}
	must(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))(p.t)
}

// carry drags from a square to an element, and returns a function that lets go.
func (b playBoard) carry(with pointer, from, toElement string) (drop func()) {
	b.t.Helper()
	start := eval[[2]float64](b.tab, "probe.aimAt(%s)", b.cell(from))
	end := eval[[2]float64](b.tab, "((box) => [box.x + box.width / 2, box.y + box.height / 2])(%s.getBoundingClientRect())", toElement)
	with(b.tab, pressing, start)
	with(b.tab, moving, end)
	b.waitFor(`!%s.querySelector(".pl-lifted").hidden`, b.root)
	return func() {
		with(b.tab, lettingGo, end)
		b.waitFor(`%s.querySelector(".pl-lifted").hidden`, b.root)
	}
}

func parseBoard(t *testing.T, fen string) board.Board { return must(board.Parse(fen))(t) }

// randomBoard may have pieces that share a square, and forbidden squares.
func randomBoard(random *rand.Rand, kinds string) board.Board {
	b := board.Board{Size: board.Size{Width: 2 + random.IntN(11), Height: 2 + random.IntN(8)}}
	squares := b.Size.Squares()
	for range 1 + random.IntN(9) {
		b = b.With(board.Placed{Piece: board.Piece(kinds[random.IntN(len(kinds))]), Square: squares[random.IntN(len(squares))]})
	}
	for range random.IntN(3) {
		b.Forbidden = append(b.Forbidden, squares[random.IntN(len(squares))])
	}
	return b
}

// playAtRandom taps about on boards, and passes on each position as its FEN gives it.
func playAtRandom(t *testing.T, play func(board.Board) view.View, kinds string, judge func(b board.Board, got playState, marked func(string) []board.Square)) {
	random := rand.New(rand.NewPCG(1849, 63))
	var starts []board.Board
	var views []view.View
	for range 25 {
		starts = append(starts, randomBoard(random, kinds))
		views = append(views, play(starts[len(starts)-1]))
	}
	page, positions := openViews(t, views...), map[string]bool{}
	for i, start := range starts {
		shown := page.playBoard(i)
		shown.want("no move", start.FEN())
		for range 10 {
			got := shown.state()
			b := parseBoard(t, got.FEN)
			if positions[got.FEN] = true; b.FEN() != got.FEN || b.Size != start.Size {
				t.Fatalf("Go reads %s as %s", got.FEN, b.FEN())
			}
			judge(b, got, func(word string) []board.Square {
				return slices.DeleteFunc(b.Size.Squares(), func(sq board.Square) bool {
					return !strings.HasSuffix(got.Labels[(b.Size.Height-1-sq.Rank)*b.Size.Width+sq.File], "; "+word)
				})
			})
			eval[bool](page, `((root) => {
				const pieces = probe.all(".pl-occupied", root), cells = probe.all("[role=gridcell]", root);
				if (%t) pieces[%d %% pieces.length]?.click();
				cells[%d].click();
				cells[0].dispatchEvent(new KeyboardEvent("keydown", {key: "Escape", bubbles: true}));
				return true;
			})(%s)`, random.IntN(4) > 0, random.IntN(100), random.IntN(len(got.Labels)), shown.root)
		}
	}
	if len(positions) < 120 {
		t.Errorf("the taps led to only %d positions", len(positions))
	}
}

// blockedRays counts the directions in which a piece would reach a missed square, were it not blocked.
func blockedRays(b board.Board) (count int) {
	missed := b.Uncovered(board.Strong)
	for _, p := range b.Pieces {
		directions := map[[2]int]bool{}
		for _, sq := range b.Attacks(p, board.Weak) {
			if slices.Contains(missed, sq) {
				directions[[2]int{min(max(sq.File-p.Square.File, -1), 1), min(max(sq.Rank-p.Square.Rank, -1), 1)}] = true
			}
		}
		count += len(directions)
	}
	return count
}

func TestPlayCoverAgreesWithPackageBoard(t *testing.T) {
	playAtRandom(t, view.PlayCover, "KQRBNA", func(b board.Board, got playState, marked func(string) []board.Square) {
		missed, all := b.Uncovered(board.Strong), len(got.Labels)
		if !slices.Equal(marked("missed"), missed) || got.Crosses != len(missed) || !strings.Contains(got.Score, fmt.Sprintf("%d of %d ", all-len(missed), all)) {
			t.Fatalf("%s misses %v, but the board marks %v, draws %d crosses and says %s", got.FEN, missed, marked("missed"), got.Crosses, got.Score)
		}
		if want := blockedRays(b); got.Dashed != want || strings.Contains(got.Remarks, "Blocked") != (want > 0) {
			t.Fatalf("%s has %d blocked rays, but the board draws %d and says %s", got.FEN, want, got.Dashed, got.Remarks)
		}
	})
}

func TestPlayQueensAgreesWithPackageBoard(t *testing.T) {
	playAtRandom(t, view.PlayQueens, "QQQQAN", func(b board.Board, got playState, marked func(string) []board.Square) {
		attacks := func(p board.Placed, sq board.Square) bool {
			return p.Square == sq || slices.Contains(b.Attacks(p, board.Weak), sq)
		}
		pairs, clashing := 0, map[board.Square]bool{}
		for i, p := range b.Pieces {
			for _, q := range b.Pieces[:i] {
				if attacks(p, q.Square) || attacks(q, p.Square) {
					pairs, clashing[p.Square], clashing[q.Square] = pairs+1, true, true
				}
			}
		}
		crossed := slices.DeleteFunc(b.Size.Squares(), func(sq board.Square) bool { return !clashing[sq] })
		if !slices.Equal(marked("in a clash"), crossed) || got.Crosses != len(crossed) || strings.HasPrefix(got.Remarks, fmt.Sprint(pairs, " clash")) != (pairs > 0) {
			t.Fatalf("%s has %d clashes on %v, but the board marks %v and says %s", got.FEN, pairs, crossed, marked("in a clash"), got.Remarks)
		}
		room := slices.DeleteFunc(b.Size.Squares(), func(sq board.Square) bool {
			return slices.Contains(b.Forbidden, sq) || slices.ContainsFunc(b.Pieces, func(p board.Placed) bool {
				return attacks(p, sq) || attacks(board.Placed{Piece: board.Queen, Square: sq}, p.Square)
			})
		})
		if strings.Contains(got.Remarks, fmt.Sprint("No clash. ", len(room), " square")) != (pairs == 0 && len(room) > 0) {
			t.Fatalf("%s has room for a queen on %v, but the board says %s", got.FEN, room, got.Remarks)
		}
		safe := b.Uncovered(board.Weak)
		dotted := slices.DeleteFunc(b.Size.Squares(), func(sq board.Square) bool {
			return slices.Contains(safe, sq) || slices.ContainsFunc(b.Pieces, func(p board.Placed) bool { return p.Square == sq })
		})
		if !slices.Equal(marked("attacked"), dotted) {
			t.Fatalf("%s attacks %v, but the board marks %v", got.FEN, dotted, marked("attacked"))
		}
	})
}

func TestPiecesMoveByMouseAndByFinger(t *testing.T) {
	for name, with := range map[string]pointer{"mouse": mouse, "finger": finger} {
		t.Run(name, func(t *testing.T) {
			b := openViews(t, view.PlayCover(parseBoard(t, "x2/3/RN1"))).playBoard(0)
			b.resize(360, 640)
			b.want("no move", "x2/3/RN1", "4 of 9", "Blocked: the rook on a1 by the knight on b1")
			drop := b.carry(with, "b1", b.cell("c2"))
			b.want("carrying the knight", "x2/2N/R2", "5 of 9", "Best so far: 4")
			drop()
			b.want("dropping it", "x2/2N/R2", "Best so far: 5")
			b.carry(with, "a1", b.cell("c2"))()
			b.want("a drop on a piece", "x2/2R/N2")
			b.carry(with, "a1", b.cell("a3"))()
			b.carry(with, "a1", b.root+`.querySelector(".pl-fen")`)()
			b.want("drops on a forbidden square, and off the board", "x2/2R/N2")

			for _, square := range []string{"a1", "c2", "b3"} {
				at := eval[[2]float64](b.tab, "probe.aimAt(%s)", b.cell(square))
				with(b.tab, pressing, at)
				with(b.tab, lettingGo, at)
				b.waitFor(`%s.matches(".pl-occupied:focus")`, b.cell(square))
			}
			b.want("taps on one piece, another, and a square", "xR1/3/N2")
			b.clickOn("reset")
			b.want("Reset", "x2/3/RN1")
			b.clickOn("undo")
			b.clickOn("undo")
			b.want("Undo twice", "x2/2R/N2")
		})
	}
}

func TestPiecesMoveByKeyboard(t *testing.T) {
	b := openViews(t, view.PlayCover(parseBoard(t, "B1R/3/RB1"))).playBoard(0)
	b.press(kb.Tab, kb.ArrowLeft, kb.ArrowDown, kb.ArrowRight, kb.Enter, kb.ArrowUp)
	b.want("carrying a bishop", "B1R/1B1/R2", "The bishops are on one colour")
	b.wantSpoken("one colour")
	b.press(kb.Escape)
	b.want("Escape", "B1R/3/RB1")
	b.press(kb.ArrowDown, " ", kb.End, kb.ArrowUp, " ")
	b.want("a move with Space", "B1R/2B/R2")
	b.press(kb.Tab, kb.Enter)
	b.want("Tab to Undo", "B1R/3/RB1")
}

func TestOnlyACoverThatKeepsTheBishopsApartCounts(t *testing.T) {
	for start, want := range map[string]string{"2R/3/RBB": "does not count", "B1R/3/R1B": "✓ 9 of 9"} {
		b := openViews(t, view.PlayCover(parseBoard(t, start))).playBoard(0)
		b.tap(map[bool]string{true: "b1", false: "a3"}[strings.HasSuffix(start, "BB")], "b2")
		b.want("covering the board", "2R/1B1/R1B", "None is missed", want)
		if got := b.state().Score; want == "does not count" && (strings.Contains(got, "✓") || strings.Contains(got, "far: 9")) {
			t.Errorf("it was counted: %s", got)
		}
	}
}

func TestPlacingQueensByHand(t *testing.T) {
	b := openViews(t, view.PlayQueens(queens.Board(4, nil))).playBoard(0)
	b.tap("row 0, column 0", "row 1, column 1")
	b.want("two on a diagonal", "Q3/1Q2/4/4", "1 clash: row 0, column 0 with row 1, column 1")
	b.tap("row 1, column 1", "row 1, column 3", "row 2, column 1")
	b.want("three that leave no room", "Q3/3Q/1Q2/4", "A dead end")
	b.carry(mouse, "row 0, column 0", b.cell("row 0, column 1"))()
	b.carry(mouse, "row 2, column 1", b.cell("row 2, column 0"))()
	b.want("two drags", "1Q2/3Q/Q3/4", "1 square is still safe")
	b.tap("row 3, column 2")
	b.want("the fourth", "1Q2/3Q/Q3/2Q1", "✓ 4 of 4", "Solved")

	b.clickOn("copy")
	b.waitFor(`document.querySelector(".pl-copy").textContent === "Copied"`)
	eval[bool](b.tab, `(document.body.appendChild(document.createElement("textarea")).focus(), true)`)
	must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}}))(t)
	b.waitFor(`document.activeElement.value === "1Q2/3Q/Q3/2Q1"`)

	b.emulate("print", "light")
	if got := eval[[]string](b.tab, `probe.shown("img, button").map((e) => e.className)`); !slices.Equal(got, []string{"pl-drawing"}) {
		t.Errorf("on paper it shows %q, want only the position as it stands", got)
	}
}

func TestBoardsSayWhatIsTrueOfOddPositions(t *testing.T) {
	tests := []struct {
		play       func(board.Board) view.View
		fen, words string
	}{
		{view.PlayQueens, "1Q2/3Q/Q3/2QQ", "5 queens placed, 1 too many. 2 clashes: row 3, column 2 with row 3, column 3; row 3, column 3 with row 1, column 3."},
		{view.PlayQueens, "Q", "✓ 1 of 1 queen placed. Solved: no two clash."},
		{view.PlayQueens, "N1/2", "0 of 2 queens placed. A dead end: no square is safe. Take a piece back."},
		{view.PlayQueens, "xx/xx", "0 of 2 queens placed. A dead end: no square is safe."},
		{view.PlayQueens, "(Qx)1", "1 of 1 queen placed. No clash.The queen on row 0, column 0 is on a forbidden square, so this does not count."},
		{view.PlayCover, "K", "0 of 1 square attacked. Best so far: 0.1 missed: a1."},
		{view.PlayCover, "(Kx)K", "2 of 2 squares attacked. None is missed.The king on a1 is on a forbidden square, so this does not count."},
		{view.PlayCover, "(KR)K", "2 of 2 squares attacked. None is missed.Pieces share a square, so this does not count."},
	}
	var views []view.View
	for _, test := range tests {
		views = append(views, test.play(parseBoard(t, test.fen)))
	}
	page := openViews(t, views...)
	for i, test := range tests {
		if got := page.playBoard(i).state(); got.Score+got.Remarks != test.words {
			t.Errorf("%s says %q, want %q", test.fen, got.Score+got.Remarks, test.words)
		}
	}
	if got := eval[int](page, `probe.shown(".pl-to-best").length`); got != 1 {
		t.Errorf("%d boards offer their best, and only one has any", got)
	}

	b := page.playBoard(6)
	b.clickOn("undo")
	b.wantSpoken("nothing to undo")
	b.tap("b1")
	b.press(kb.ArrowLeft, kb.Enter)
	b.wantSpoken("No piece may stand on a1")
}

func TestABoardOnASlideLeavesTheClickerItsKeys(t *testing.T) {
	deck := openOwnDeck(t, showing("slide", view.PlayCover(parseBoard(t, "8/8/8/8/8/8/8/RNBQKBNR"))), prose("slide", "Next"))
	deck.resize(1920, 1080)
	b := deck.playBoard(0)
	b.carry(mouse, "d1", b.cell("g6"))()
	b.want("a drag on a scaled slide", "8/8/6Q1/8/8/8/8/RNB1KBNR")
	deck.resize(1024, 768)
	deck.wantNone("the slide", `probe.slideFaults()`)
	deck.press(kb.ArrowRight)
	deck.wantSlide("a move by mouse, and the clicker", 2)

	deck.press(kb.ArrowLeft)
	eval[bool](deck, `(%s.focus(), true)`, b.cell("g6"))
	deck.press(" ", kb.ArrowRight, " ")
	b.want("a move by keys", "8/8/7Q/8/8/8/8/RNB1KBNR")
	deck.wantSlide("a move by keys", 1)
	deck.press("b")
	deck.waitFor(`Reveal.isPaused()`)
	deck.press("b", kb.PageDown)
	deck.wantSlide("Page Down", 2)
}
