package view

import (
	"image"
	"slices"
)

// vertexFills are six pale colours and then six dark ones, on which the number is white.
var vertexFills = []string{
	"#ffd166", "#8ec5ff", "#f5a3b5", "#9be3b0", "#d3b8f5", "#d9d9d9",
	"#b84a00", "#1d5fd0", "#c2186b", "#1b7a3d", "#5b1d94", "#1c1c1c",
}

const paleFills = 6

// graphStyles give a name a white rim, so that it can be read where an edge crosses it.
const graphStyles = ".name{stroke:" + paper + ";stroke-width:5px;stroke-linejoin:round;paint-order:stroke}.on-dark{fill:" + paper + "}"

func (g Graph) draw() *drawing {
	l, alt := g.layOut(), "A map"
	if !g.isMap() {
		alt = "A graph with the " + g.edgeWords()
	}
	d := newDrawing(float64(l.canvas.Dx()), float64(l.canvas.Dy()), l.canvas.Dx(), graphStyles, alt)
	if g.isMap() {
		// A stepper repeats the opening tag whenever its alt text changes, so the edges go apart.
		d.describe(groundLayer, g.edgeWords(), "")
	}
	for _, e := range g.edges() {
		path := l.tracks[e.undirected()].path
		d.add(underLayer, "<path d='%s' fill='none' stroke='#666' stroke-width='2'/>", path)
		if slices.Contains(g.Focus, e.From) && slices.Contains(g.Focus, e.To) {
			d.add(lineLayer, "<path d='%s' fill='none' stroke='%s' stroke-width='7'/>", path, red)
		}
	}
	for _, leg := range g.legs() {
		l.drawArrow(d, leg)
	}
	if route := g.routeWords(); route != "" {
		d.describe(groundLayer, route, "")
	}
	for v := range g.Names {
		g.drawVertex(d, v, l)
	}
	for _, name := range l.names {
		d.add(overLayer, "%s", name.svg("class='name' "))
	}
	for _, label := range l.labels {
		d.add(overLayer, "<rect x='%d' y='%d' width='%d' height='%d' rx='4' fill='%s'/>%s", label.Min.X, label.Min.Y, label.Dx(), label.Dy(), paper, label.svg(""))
	}
	return d
}

func (l *graphLayout) drawArrow(d *drawing, leg Edge) {
	tip, base := l.arrowhead(leg)
	wing := withLength(quarterTurn(base.Sub(tip)), 9)
	left, right := base.Add(wing), base.Sub(wing)
	d.add(lineLayer, "<path d='%s' fill='none' stroke='%s' stroke-width='4'/><path d='M%d %dL%d %dL%d %dz' fill='%[2]s'/>",
		l.tracks[leg.undirected()].path, blue, tip.X, tip.Y, left.X, left.Y, right.X, right.Y)
}

func (g Graph) drawVertex(d *drawing, v int, l *graphLayout) {
	at, colour, fill, inside := l.centres[v], g.colour(v), paper, ""
	switch {
	case colour > len(vertexFills):
		inside = l.textInside(at, "", Format(colour))
	case colour > paleFills:
		fill, inside = vertexFills[colour-1], l.textInside(at, "class='on-dark' ", Format(colour))
	case colour > 0:
		fill, inside = vertexFills[colour-1], l.textInside(at, "", Format(colour))
	case l.names == nil:
		inside = l.textInside(at, "", g.Names[v])
	}
	d.describe(pieceLayer, g.vertexWords(v), "<circle cx='%d' cy='%d' r='%d' fill='%s' stroke='%s' stroke-width='2'/>%s", at.X, at.Y, l.radius, fill, ink, inside)
	if slices.Contains(g.Focus, v) {
		d.add(overLayer, "<circle cx='%d' cy='%d' r='%d' fill='none' stroke='%s' stroke-width='4'/>", at.X, at.Y, l.radius+3, blue)
	}
}

// sizeInside is the font size at which text fits in a vertex.
func (p vertexPlan) sizeInside(text string) int {
	return min(p.radius+4, 100*(2*p.radius-4)/max(1, lineWidth(text)))
}

func (p vertexPlan) tooWideForVertex(name string) bool { return p.sizeInside(name) < nameType }

func (p vertexPlan) textInside(at image.Point, class, text string) string {
	return textTag(float64(at.X), float64(at.Y), float64(p.sizeInside(text)), class+"text-anchor='middle' font-weight='bold'", text)
}

func (b textBox) svg(class string) (tags string) {
	x := map[string]int{"start": b.Min.X + 2, "middle": middleOf(b.Rectangle).X, "end": b.Max.X - 2}[b.anchor]
	for i, line := range b.lines {
		tags += textTag(float64(x), float64(b.Min.Y+i*b.lineHeight()+b.lineHeight()/2), float64(b.size), class+"text-anchor='"+b.anchor+"'", line)
	}
	return tags
}
