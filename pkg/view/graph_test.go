package view_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/view"
)

func TestAMapKeepsItsShapeInAnyUnit(t *testing.T) {
	for _, unit := range []float64{1, 1e-9, 1e300} {
		c := readGraph(t, view.Graph{Names: []string{"A", "B", "C"}, At: []view.Point{{X: -unit}, {X: unit}, {X: -unit, Y: unit}}}).vertices
		east, north := c[1].X-c[0].X, c[0].Y-c[2].Y
		if east < 200 || math.Abs(east-2*north) > 2 || c[0].Y != c[1].Y || c[0].X != c[2].X {
			t.Errorf("unit %g: the towns are at %v", unit, c)
		}
	}
}

func TestAMapTakesAnyPositions(t *testing.T) {
	for _, test := range []struct {
		at    []view.Point
		valid bool
	}{
		{[]view.Point{{}, {}}, true},
		{[]view.Point{{}, {Y: 5}}, true},
		{[]view.Point{{X: -math.MaxFloat64}, {X: math.MaxFloat64}}, true},
		{[]view.Point{{}}, false},
		{[]view.Point{{}, {}, {}}, false},
		{[]view.Point{{}, {X: math.NaN()}}, false},
		{[]view.Point{{Y: math.Inf(1)}, {}}, false},
	} {
		g := view.Graph{Names: []string{"A", "Bree"}, At: test.at, Route: []int{0, 1, 1, 7, -1, 0}}
		readGraph(t, g).checkNames(t, g)
		if strings.Contains(g.HTML(), "Drawn in a circle") == test.valid {
			t.Errorf("%v: %s", test.at, g.Text())
		}
	}
}

func TestLabelsStayWithTheirEdgesAndARouteHasAnArrowALeg(t *testing.T) {
	const label = "<b>&100%d"
	g := view.Graph{
		Names: []string{"A", "B", "C"}, Route: []int{0, 2, 1, 0},
		Edges: []view.Edge{{To: 9}, {To: 1}, {From: 1, To: 2}}, Labels: []string{"lost", label},
	}
	wantText(t, g, "edges A–B ("+label+"), B–C\nroute A → C → B → A")
	svg := images(t, g)[0]
	if strings.Contains(svg, "lost") || !strings.Contains(svg, "&lt;b&gt;&amp;100%d") || strings.Count(svg, "z' fill") != 3 || !strings.Contains(g.HTML(), "route A → C") {
		t.Errorf("got %s", svg)
	}
}

func TestLabelsKeepOffACrossing(t *testing.T) {
	square := view.Graph{
		Names: []string{"A", "B", "C", "D"}, At: []view.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}},
		Edges: []view.Edge{{From: 0, To: 2}, {From: 1, To: 3}}, Labels: []string{"11", "22"},
	}
	boxes := regexp.MustCompile(`<rect x='(\d+)' y='(\d+)'`).FindAllStringSubmatch(images(t, square)[0], -1)
	var a, b view.Point
	if _, err := fmt.Sscan(strings.Join(append(boxes[0][1:], boxes[1][1:]...), " "), &a.X, &a.Y, &b.X, &b.Y); err != nil {
		t.Fatal(err)
	}
	if math.Hypot(a.X-b.X, a.Y-b.Y) < 25 {
		t.Errorf("the labels overlap, at %v and %v", a, b)
	}
}
