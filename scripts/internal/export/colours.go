package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A colour's parts run from 0 to 1. The zero colour is transparent, and stands for none.
type colour csscolorparser.Color

var (
	black, white = grey(0), grey(255)
	// Of the dark theme in theme.css: its text, and the palest ground that it puts text on.
	darkThemeInk, darkThemePanel = grey(0xe8), grey(0x26)
)

func grey(level float64) colour { return colour{level / 255, level / 255, level / 255, 1} }

func (c colour) isSet() bool { return c.A > 0 }

func (c colour) String() string { return csscolorparser.Color(c).HexString() }

// over is what shows where c lies on an opaque ground.
func (c colour) over(ground colour) colour {
	mix := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return colour{mix(c.R, ground.R), mix(c.G, ground.G), mix(c.B, ground.B), 1}
}

// luminance and the contrast of 4.5 are WCAG's.
func (c colour) luminance() float64 {
	linear := csscolorparser.Color(c).LinearRgb()
	return 0.2126*linear[0] + 0.7152*linear[1] + 0.0722*linear[2]
}

func (c colour) isLegibleOn(ground colour) bool {
	ink, paper := c.over(ground).luminance()+0.05, ground.luminance()+0.05
	return max(ink, paper)/min(ink, paper) >= 4.5
}

// fitToThemes keeps text legible where its author chose only one of its two colours, the ink or the ground.
// A box with a ground of its own looks the same in both themes. Dark ink on the page is paler in the dark theme.
func fitToThemes(root *html.Node) *html.Node {
	fitChildren(root, colour{}, colour{})
	return root
}

// fitOutputToThemes leaves alone an output whose colours cannot be read off its elements,
// and the course's views, which suit both themes.
func fitOutputToThemes(root *html.Node) *html.Node {
	if slices.ContainsFunc(elements(root), func(node *html.Node) bool {
		return node.DataAtom == atom.Style || node.DataAtom == atom.Script || strings.Contains(attribute(node, "class"), "prunelab-")
	}) {
		return root
	}
	return fitToThemes(root)
}

// fitChildren is given the ink and the ground that the author chose for parent, if any.
func fitChildren(parent *html.Node, outerInk, outerGround colour) {
	for node := range parent.ChildNodes() {
		if node.Type != html.ElementNode || node.Namespace != "" {
			continue
		}
		ownInk, ownGround := ownColours(node)
		ink, ground := cmp.Or(ownInk, outerInk), outerGround
		// A faint tint lets either theme show through.
		isTint := !ink.isSet() && black.isLegibleOn(ownGround.over(white)) && darkThemeInk.isLegibleOn(ownGround.over(darkThemePanel))
		switch {
		case ownGround.isSet() && (outerGround.isSet() || !isTint):
			ground = ownGround.over(cmp.Or(outerGround, white))
			if !ownInk.isSet() && !ink.isLegibleOn(ground) {
				ink = colour{}
			}
			fixColours(node, cmp.Or(ink, inkFor(ground)), ground)
		case ownInk.isSet() && !ground.isSet() && !ownInk.isLegibleOn(darkThemePanel):
			override(node, fmt.Sprintf("color:light-dark(%s,%s)", ownInk, paleEnough(ownInk)))
		}
		fitChildren(node, ink, ground)
	}
}

func inkFor(ground colour) colour {
	if black.isLegibleOn(ground) {
		return black
	}
	return white
}

// paleEnough adds white to ink until it can be read in the dark theme.
func paleEnough(ink colour) colour {
	for ink = ink.over(white); !ink.isLegibleOn(darkThemePanel); {
		ink = colour{1, 1, 1, 0.2}.over(ink)
	}
	return ink
}

// fixColours also chooses the theme of what is inside node, such as code and tables.
func fixColours(node *html.Node, ink, ground colour) {
	theme := "light"
	if ink.luminance() > ground.luminance() {
		theme = "dark"
	}
	addClass(node, "own-ground")
	override(node, "color-scheme:"+theme, "color:"+ink.String(), "background-color:"+ground.String(), "--paper:"+ground.String())
}

// override adds declarations that win over those of node's own style.
func override(node *html.Node, declarations ...string) {
	style := strings.TrimRight(attribute(node, "style"), "; ") + ";" + strings.Join(declarations, "!important;") + "!important"
	setAttribute(node, "style", strings.TrimPrefix(style, ";"))
}

var tableParts = []atom.Atom{atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Th, atom.Td}

func ownColours(node *html.Node) (ink, ground colour) {
	switch {
	case node.DataAtom == atom.Font:
		ink = colourIn(attribute(node, "color"))
	case node.DataAtom == atom.Mark:
		ground = colourIn("yellow")
	case slices.Contains(tableParts, node.DataAtom):
		ground = colourIn(attribute(node, "bgcolor"))
	}
	style := attribute(node, "style")
	for declaration := range strings.SplitSeq(cssAddress.ReplaceAllString(style, ""), ";") {
		switch property, value, _ := strings.Cut(declaration, ":"); strings.ToLower(strings.TrimSpace(property)) {
		case "color":
			ink = colourIn(value)
		case "background", "background-color":
			ground = colourIn(value)
		case "background-image":
			ground = cmp.Or(colourIn(value), ground)
		}
	}
	if !ground.isSet() && strings.Contains(style, "background") && cssAddress.MatchString(style) {
		ground = white // like any other picture
	}
	return ink, ground
}

// cssWord is a name, a hash or a whole innermost call, such as rgb(0, 0, 0).
var cssWord = regexp.MustCompile(`[#\w-]+(\([^()]*\))?`)

// colourIn returns the first colour in a CSS value.
func colourIn(value string) colour {
	for _, word := range cssWord.FindAllString(strings.ReplaceAll(value, "gradient(", " "), -1) {
		if found, err := csscolorparser.Parse(word); err == nil {
			if found.A == 0 {
				break
			}
			return colour(found.Clamp())
		}
	}
	return colour{}
}
