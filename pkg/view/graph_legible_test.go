package view_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/view"
)

func southAmerica() view.Graph {
	g := view.Graph{
		Names: strings.Split("Argentina,Bolivia,Brazil,Chile,Colombia,Ecuador,French Guiana,Guyana,Paraguay,Peru,Suriname,Uruguay,Venezuela", ","),
	}
	for _, p := range [][2]float64{{-64, -34}, {-65, -17}, {-52, -10}, {-71, -30}, {-73, 4}, {-78, -2}, {-53, 4}, {-59, 5}, {-58, -23}, {-76, -10}, {-56, 4}, {-56, -33}, {-66, 8}} {
		g.At = append(g.At, view.Point{X: p[0], Y: p[1]})
	}
	for v, later := range [][]int{{1, 2, 3, 8, 11}, {2, 3, 8, 9}, {4, 6, 7, 8, 9, 10, 11, 12}, {9}, {5, 9, 12}, {9}, {10}, {10, 12}} {
		for _, w := range later {
			g.Edges = append(g.Edges, view.Edge{From: v, To: w})
		}
	}
	return g
}

// islandTowns are the first n towns of notebook 06.
func islandTowns(n int) (g view.Graph) {
	for v, p := range [][2]float64{
		{0, 17}, {28, 10}, {15, 23}, {0, 6}, {23, 0}, {7, 20}, {29, 4}, {5, 2}, {11, 4}, {14, 11},
		{30, 21}, {5, 13}, {27, 15}, {23, 20}, {19, 15}, {12, 16}, {16, 1}, {22, 10}, {3, 24}, {6, 8},
	}[:n] {
		g.Names, g.At = append(g.Names, string(rune('A'+v))), append(g.At, view.Point{X: p[0], Y: p[1]})
	}
	return g
}

func withEveryRoad(g view.Graph) view.Graph {
	for a := range g.Names {
		for b := range a {
			g.Edges, g.Labels = append(g.Edges, view.Edge{From: a, To: b}), append(g.Labels, fmt.Sprint(10+len(g.Labels)))
		}
	}
	return g
}

var (
	regionNames = []string{
		"WA", "Peru", "Mecklenburg-Vorpommern", "Saint Vincent and the Grenadines", "Bosnia and Herzegovina", "São Tomé", "WWWWWWWW",
		"Llanfairpwllgwyngyllgogerychwyrndrobwll", "Нижегородская область", "新疆维吾尔自治区", "Θεσσαλονίκη", "North Carolina", "<a & b>",
	}
	graphShapes = []string{"circle", "scattered", "collinear", "grid", "clusters", "coincident"}
)

// randomGraph has loops and repeated edges among its edges.
func randomGraph(seed int) view.Graph {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	n, short := min(30, 2+random.IntN(36)), random.IntN(3) == 0
	var g view.Graph
	for v := range n {
		name, x, y := regionNames[random.IntN(len(regionNames))], random.IntN(1000), random.IntN(1000)
		if short {
			name = fmt.Sprint(v)
		} else {
			g.Colours = append(g.Colours, random.IntN(13))
		}
		g.Names = append(g.Names, name)
		if at, ok := map[string][2]int{
			"scattered": {x, y}, "collinear": {v, v * (n % 3)}, "grid": {v % 6, v / 6}, "clusters": {v%3*1000 + x/50, v%2*1000 + y/50}, "coincident": {},
		}[graphShapes[seed%len(graphShapes)]]; ok {
			g.At = append(g.At, view.Point{X: float64(at[0]), Y: float64(at[1])})
		}
	}
	for range random.IntN(2 * n) {
		g.Edges = append(g.Edges, view.Edge{From: random.IntN(n), To: random.IntN(n)})
	}
	if g.Focus = random.Perm(n)[:2]; short {
		g.Route = random.Perm(n)
	}
	return g
}

func TestRandomGraphsAreLegible(t *testing.T) {
	for seed := range 120 {
		t.Run(fmt.Sprint(graphShapes[seed%len(graphShapes)], seed), func(t *testing.T) {
			g := randomGraph(seed)
			d := readGraph(t, g)
			d.checkLines(t, g)
			d.checkNames(t, g)
		})
	}
}

func TestTheCoursesGraphsAreLegible(t *testing.T) {
	ring, tour := southAmerica(), islandTowns(12)
	ring.At, tour.Route = nil, []int{0, 2, 5, 0} // F lies on the way from A to C
	for name, g := range map[string]view.Graph{"map": southAmerica(), "ring": ring, "tour": tour, "five towns": withEveryRoad(islandTowns(5))} {
		t.Run(name, func(t *testing.T) {
			d := readGraph(t, g)
			d.checkLines(t, g)
			d.checkNames(t, g)
			d.checkLabels(t, len(g.Labels), 20)
		})
	}
}

func TestOnlyACrowdedMapMovesItsVerticesAndItSaysSo(t *testing.T) {
	for n := range 21 {
		if g := islandTowns(n); strings.Contains(g.Text(), "make room") || readGraph(t, g).Width > 400 {
			t.Errorf("%d towns are %v wide: %s", n, readGraph(t, g).Width, g.Text())
		}
	}
	wantText(t, view.Graph{Names: []string{"A", "B"}, At: make([]view.Point, 2)}, "drawn away from their positions")
}

func TestLabelsHideNothingWhereThereIsRoom(t *testing.T) {
	for seed := range 120 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := randomGraph(seed)
			g.Edges, g.Labels = nil, nil
			if shape := graphShapes[seed%len(graphShapes)]; shape == "coincident" || shape == "clusters" {
				g.At = nil
			}
			for v := 0; v < len(g.Names)/2; v += 2 {
				g.Edges, g.Labels = append(g.Edges, view.Edge{From: v, To: v + len(g.Names)/2}), append(g.Labels, fmt.Sprint(7*v))
			}
			readGraph(t, g).checkLabels(t, len(g.Labels), 16)
		})
	}
}

func TestLoopsAndRepeatedEdgesKeepTheirLabels(t *testing.T) {
	g := view.Graph{Names: []string{"A", "B"}, Edges: []view.Edge{{}, {To: 1}, {From: 1}, {From: 1}}, Labels: []string{"1", "2", "3", "2"}}
	d := readGraph(t, g)
	d.checkLines(t, g)
	d.checkLabels(t, 3, 20)
	label := d.Texts[slices.IndexFunc(d.Texts, func(text drawnText) bool { return text.Text == "1" })]
	if slices.ContainsFunc(d.Paths[0].points(t), func(p complex128) bool { return label.box().distanceTo(p) == 0 }) {
		t.Errorf("%+v hides the loop %s", label, d.Paths[0].D)
	}
}

func TestTwelveColoursDifferAndNoHigherOneRepeatsThem(t *testing.T) {
	g := view.Graph{Names: make([]string, 14)}
	for v := range g.Names {
		g.Colours = append(g.Colours, v+1)
	}
	d, seen := readGraph(t, g), map[string]bool{"#ffffff": true}
	for v, c := range d.vertices {
		if v < 12 && seen[c.Fill] || v >= 12 && c.Fill != "#ffffff" || d.Texts[v].Text != fmt.Sprint(v+1) {
			t.Errorf("colour %d is %s, numbered %q", v+1, c.Fill, d.Texts[v].Text)
		}
		seen[c.Fill] = true
	}
	wantText(t, g, "Colours above 12")
	if g.Names = g.Names[:12]; strings.Contains(g.Text(), "above") {
		t.Error(g.Text())
	}
}

func TestVerticesStandStillFromFrameToFrame(t *testing.T) {
	for seed := range 24 {
		g := randomGraph(seed)
		bare := readGraph(t, view.Graph{Names: g.Names, At: g.At})
		after := g.HTML()
		view.Graph{}.HTML() // so that nothing of the last layout is remembered
		if g.HTML() != after {
			t.Errorf("seed %d: the picture depends on the one drawn before", seed)
		}
		d := readGraph(t, g)
		if d.canvas != bare.canvas || !slices.EqualFunc(d.vertices, bare.vertices, func(a, b drawnCircle) bool { return a.centre() == b.centre() }) {
			t.Errorf("seed %d: the edges, route or colours moved the vertices", seed)
		}
	}
}

func TestAGraphChangedInPlaceIsDrawnAnew(t *testing.T) {
	g := withEveryRoad(southAmerica())
	g.Edges, g.Route = g.Edges[:4], []int{0, 1}
	for i, change := range []func(){
		func() { g.Names[0] = "Patagonia" }, func() { g.At[0].Y -= 9 }, func() { g.Edges[0].From = 7 },
		func() { g.Labels[0] = "far" }, func() { g.Route[1] = 9 },
	} {
		before := images(t, g)[0]
		if change(); images(t, g)[0] == before {
			t.Errorf("change %d is not drawn", i)
		}
	}
}

func TestAHugeGraphSaysThatItIsTangled(t *testing.T) {
	g := view.Graph{Names: make([]string, 2000), At: make([]view.Point, 2000), Edges: []view.Edge{{To: 1}}, Route: []int{0, 1}}
	for v := range g.Names {
		g.Names[v] = fmt.Sprint(v)
	}
	readGraph(t, g)
	wantText(t, g, "edges may pass under vertices")
}

// Saved outputs are compared byte for byte, on any processor. After a change to the look of a graph, copy the new digest.
func TestGraphsAreTheSameOnEveryMachine(t *testing.T) {
	digest := sha256.New()
	for seed := range 24 {
		fmt.Fprint(digest, images(t, randomGraph(seed)))
	}
	fmt.Fprint(digest, images(t, withEveryRoad(islandTowns(7))))
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "fbadc57efd50dca7" {
		t.Errorf("the digest is %s", got)
	}
}
