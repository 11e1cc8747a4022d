package view_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/prunelab/prunelab/pkg/view"
)

// A drawnGraph is the geometry of a graph's SVG, read with none of the layout's code. A point is x + yi.
type drawnGraph struct {
	Width    float64       `xml:"width,attr"`
	ViewBox  string        `xml:"viewBox,attr"`
	Circles  []drawnCircle `xml:"circle"`
	Paths    []drawnPath   `xml:"path"`
	Texts    []drawnText   `xml:"text"`
	canvas   drawnBox
	vertices []drawnCircle
}

type drawnCircle struct {
	X    float64 `xml:"cx,attr"`
	Y    float64 `xml:"cy,attr"`
	R    float64 `xml:"r,attr"`
	Fill string  `xml:"fill,attr"`
}

func (c drawnCircle) centre() complex128 { return complex(c.X, c.Y) }

type drawnPath struct {
	D     string  `xml:"d,attr"`
	Width float64 `xml:"stroke-width,attr"` // 0 for an arrowhead
}

type drawnText struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Size   float64 `xml:"font-size,attr"`
	Anchor string  `xml:"text-anchor,attr"`
	Class  string  `xml:"class,attr"`
	Weight string  `xml:"font-weight,attr"` // bold inside a vertex
	Text   string  `xml:",chardata"`
}

type drawnBox struct{ left, top, right, bottom float64 }

func (b drawnBox) distanceTo(p complex128) float64 {
	return math.Hypot(max(b.left-real(p), 0, real(p)-b.right), max(b.top-imag(p), 0, imag(p)-b.bottom))
}

func (b drawnBox) overlaps(c drawnBox) bool {
	return b.left < c.right && c.left < b.right && b.top < c.bottom && c.top < b.bottom
}

func readGraph(t *testing.T, g view.Graph) (d drawnGraph) {
	t.Helper()
	if err := xml.Unmarshal([]byte(images(t, g)[0]), &d); err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Sscan(d.ViewBox, &d.canvas.left, &d.canvas.top, &d.canvas.right, &d.canvas.bottom); err != nil || d.Width != d.canvas.right {
		t.Fatalf("a unit is not a pixel: the width is %v and the view box %q", d.Width, d.ViewBox)
	}
	for _, c := range d.Circles {
		if c.Fill != "none" {
			d.vertices = append(d.vertices, c)
		}
	}
	if len(d.vertices) != len(g.Names) {
		t.Fatalf("%d of %d vertices are drawn", len(d.vertices), len(g.Names))
	}
	return d
}

// arialWidths are those of the characters from space to tilde, in hundredths of the font size.
var arialWidths = []float64{
	28, 28, 35, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56,
	102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56,
	33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
}

func (t drawnText) box() drawnBox {
	width := 0.0
	for _, r := range t.Text {
		switch {
		case r <= '~':
			width += arialWidths[r-' '] * t.Size / 100
		case unicode.Is(unicode.Han, r):
			width += t.Size
		default:
			width += 0.58 * t.Size
		}
	}
	left := t.X - width*map[string]float64{"start": 0, "middle": 0.5, "end": 1}[t.Anchor]
	return drawnBox{left, t.Y - 0.8*t.Size, left + width, t.Y + 0.2*t.Size}
}

var pathCommand = regexp.MustCompile(`([A-Za-z])([^A-Za-z]*)`)

// points follows the path in small steps.
func (p drawnPath) points(t *testing.T) (points []complex128) {
	t.Helper()
	var from complex128
	for _, command := range pathCommand.FindAllStringSubmatch(strings.TrimSuffix(p.D, "z"), -1) {
		var n []float64
		for _, field := range strings.Fields(command[2]) {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			n = append(n, number)
		}
		to := complex(n[len(n)-2], n[len(n)-1])
		steps := 20 + int(cmplx.Abs(to-from)/2)
		for i := range steps {
			s := complex(float64(i)/float64(steps), 0)
			switch r := 1 - s; command[1] {
			case "M":
			case "L":
				points = append(points, r*from+s*to)
			case "C":
				points = append(points, r*r*r*from+3*r*r*s*complex(n[0], n[1])+3*r*s*s*complex(n[2], n[3])+s*s*s*to)
			case "A": // the shorter arc of a circle, which grows if it cannot span the ends
				half := math.Asin(min(1, cmplx.Abs(to-from)/2/n[0])) * (2*n[4] - 1)
				centre := (from+to)/2 + (to-from)/2*complex(0, 1/math.Tan(half))
				points = append(points, centre+(from-centre)*cmplx.Rect(1, 2*half*real(s)))
			default:
				t.Fatalf("cannot follow %q", p.D)
			}
		}
		points, from = append(points, to), to
	}
	return points
}

func (d drawnGraph) nearestVertex(p complex128) (nearest int) {
	for v, c := range d.vertices {
		if cmplx.Abs(p-c.centre()) < cmplx.Abs(p-d.vertices[nearest].centre()) {
			nearest = v
		}
	}
	return nearest
}

// checkLines wants a line for each edge and leg and no other, each clear of the vertices that it does not join.
func (d drawnGraph) checkLines(t *testing.T, g view.Graph) {
	t.Helper()
	pair := func(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }
	wanted, drawn, heads := map[[2]int]bool{}, map[[2]int]bool{}, map[int]bool{}
	for _, e := range g.Edges {
		wanted[pair(e.From, e.To)] = true
	}
	for i := 1; i < len(g.Route); i++ {
		wanted[pair(g.Route[i-1], g.Route[i])] = true
	}
	for _, path := range d.Paths {
		points := path.points(t)
		from, to := d.nearestVertex(points[0]), d.nearestVertex(points[len(points)-1])
		if path.Width == 0 {
			heads[from] = true
			continue
		}
		drawn[pair(from, to)] = true
		shows := false
		for _, p := range points {
			if d.canvas.distanceTo(p) > 0 {
				t.Fatalf("the line %d–%d leaves the picture", from, to)
			}
			shows = shows || cmplx.Abs(p-points[0]) > d.vertices[from].R+6
			for v, c := range d.vertices {
				if reach := c.R + path.Width/2 + 2; v != from && v != to && math.Abs(real(p)-c.X) < reach && cmplx.Abs(p-c.centre()) < reach {
					t.Fatalf("the line %d–%d, %s, touches vertex %d, %v", from, to, path.D, v, c)
				}
			}
		}
		if !shows {
			t.Errorf("the line %d–%d is hidden by its vertex", from, to)
		}
	}
	if fmt.Sprint(drawn) != fmt.Sprint(wanted) {
		t.Errorf("the lines join %v, want %v", drawn, wanted)
	}
	for i, v := range g.Route {
		if i > 0 && !heads[v] {
			t.Errorf("no arrow points to vertex %d", v)
		}
	}
}

// checkNames wants the vertices apart, and each name whole, in the picture, by its vertex and clear of the rest.
func (d drawnGraph) checkNames(t *testing.T, g view.Graph) {
	t.Helper()
	var lines []drawnText
	for _, text := range d.Texts {
		if b := text.box(); d.canvas.distanceTo(complex(b.left, b.top))+d.canvas.distanceTo(complex(b.right, b.bottom)) > 0 || text.Size < 15 {
			t.Errorf("%+v is clipped or small", text)
		}
		if text.Class == "name" {
			lines = append(lines, text)
		}
	}
	d.checkApart(t, lines)
	if lines == nil {
		lines = d.Texts // the names are inside the vertices
	}
	for v, c := range d.vertices {
		for other, o := range d.vertices[:v] {
			if cmplx.Abs(c.centre()-o.centre()) < c.R+o.R+10 {
				t.Errorf("the vertices %d and %d are too close", other, v)
			}
		}
		want, got, distance := strings.ReplaceAll(g.Names[v], " ", ""), "", math.Inf(1)
		for ; len(got) < len(want) && len(lines) > 0; lines = lines[1:] {
			got, distance = got+strings.ReplaceAll(lines[0].Text, " ", ""), min(distance, lines[0].box().distanceTo(c.centre()))
		}
		if got != want || distance > c.R+15 {
			t.Errorf("%q is written as %q, %.0f from its vertex", g.Names[v], got, distance)
		}
	}
}

func (d drawnGraph) checkApart(t *testing.T, texts []drawnText) {
	t.Helper()
	for i, text := range texts {
		box := text.box()
		for _, other := range texts[:i] {
			if box.overlaps(other.box()) {
				t.Errorf("%q overlaps %q", text.Text, other.Text)
			}
		}
		for v, c := range d.vertices {
			if box.distanceTo(c.centre()) < c.R {
				t.Errorf("%q lies on vertex %d", text.Text, v)
			}
		}
	}
}

// checkLabels wants so many labels, none of which hides a vertex, a name or another.
func (d drawnGraph) checkLabels(t *testing.T, count int, size float64) {
	t.Helper()
	var outside []drawnText
	for _, text := range d.Texts {
		if text.Weight == "" {
			outside = append(outside, text)
		}
		if text.Weight == "" && text.Class == "" {
			if count--; text.Size < size {
				t.Errorf("%+v is small", text)
			}
		}
	}
	if count != 0 {
		t.Errorf("%d labels are missing", count)
	}
	d.checkApart(t, outside)
}
