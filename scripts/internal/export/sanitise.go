package export

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// allowedElements lists, by namespace, what a text cell may hold: JupyterLab's HTML, less what is of no
// use without a script or a server, and also SVG and MathML. None has content that is written out
// unescaped, so a browser finds no tags in the page but these, however it nests them.
var allowedElements = map[string][]string{
	"": strings.Fields(`a abbr acronym address article aside audio b bdi bdo big blockquote br button caption center cite code
		col colgroup data dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup
		hr i img input ins kbd label legend li mark menu meter nav nobr ol optgroup option p picture pre progress q rp rt ruby s
		samp select small source span strike strong sub summary sup table tbody td textarea tfoot th thead time tr track tt u ul
		var video wbr`),
	"svg": strings.Fields(`a animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend feColorMatrix
		feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood
		feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight
		feSpecularLighting feSpotLight feTile feTurbulence filter foreignObject g image line linearGradient marker mask mpath
		path pattern polygon polyline radialGradient rect set stop style svg switch symbol text textPath title tspan use`),
	"math": strings.Fields(`annotation math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot
		mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics`),
}

// allowedAttributes are those of HTML, of SVG and of MathML, in turn. There is no data-…,
// since reveal.js makes frames and markup of some of those.
var allowedAttributes = strings.Fields(`abbr align alt autoplay bgcolor border cellpadding cellspacing checked cite class clear
	color cols colspan controls datetime default dir disabled download face for frame headers height hidden high href hspace id
	kind label lang loop low max media min multiple muted name noshade nowrap open placeholder poster preload readonly rel
	reversed role rows rowspan rules scope selected size span src srclang start style target title type valign value vspace width

	accumulate additive alignment-baseline amplitude attributeName azimuth baseFrequency baseline-shift begin bias by calcMode
	clip-path clip-rule clipPathUnits color-interpolation color-interpolation-filters cx cy d diffuseConstant direction display
	divisor dominant-baseline dur dx dy edgeMode elevation end exponent fill fill-opacity fill-rule filter filterUnits flood-color
	flood-opacity font-family font-size font-stretch font-style font-variant font-weight fr from fx fy gradientTransform
	gradientUnits image-rendering in in2 intercept k1 k2 k3 k4 kernelMatrix keyPoints keySplines keyTimes lengthAdjust
	letter-spacing lighting-color limitingConeAngle marker-end marker-mid marker-start markerHeight markerUnits markerWidth mask
	maskContentUnits maskUnits mode numOctaves offset opacity operator order orient overflow paint-order path pathLength
	patternContentUnits patternTransform patternUnits pointer-events points pointsAtX pointsAtY pointsAtZ preserveAlpha
	preserveAspectRatio primitiveUnits r radius refX refY repeatCount repeatDur requiredExtensions requiredFeatures restart
	result rotate rx ry scale seed shape-rendering slope space specularConstant specularExponent spreadMethod startOffset
	stdDeviation stitchTiles stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
	stroke-miterlimit stroke-opacity stroke-width surfaceScale systemLanguage tableValues targetX targetY text-anchor
	text-decoration text-rendering textLength to transform transform-origin values vector-effect viewBox visibility word-spacing
	writing-mode x x1 x2 xChannelSelector y y1 y2 yChannelSelector z

	accent accentunder columnalign columnspan depth displaystyle fence largeop linethickness lspace mathcolor mathsize
	mathvariant movablelimits notation rspace scriptlevel separator stretchy`)

// sanitise leaves in a text cell nothing that runs a script, or styles the rest of the page.
func (c *cell) sanitise(root *html.Node) *html.Node {
	c.sanitiseChildren(root)
	c.confineStyleSheets(root)
	return root
}

func (c *cell) sanitiseChildren(parent *html.Node) {
	for _, node := range slices.Collect(parent.ChildNodes()) {
		switch {
		case node.Type == html.TextNode:
		case node.Type != html.ElementNode, isEditorsNote(node):
			parent.RemoveChild(node)
		case isAllowed(node):
			c.sanitiseAttributes(node)
			c.sanitiseChildren(node)
		default:
			c.leaveOut(node)
		}
	}
}

// isEditorsNote reports whether node is what a program such as Inkscape keeps in a drawing for itself.
func isEditorsNote(node *html.Node) bool {
	return node.Namespace == "svg" && (node.Data == "metadata" || strings.Contains(node.Data, ":"))
}

func isAllowed(node *html.Node) bool {
	// An animation could give a link an address that was never checked.
	animated := attribute(node, "attributeName")
	if animated != "" && (!slices.Contains(allowedAttributes, animated) || slices.Contains(addressAttributes, animated)) {
		return false
	}
	return slices.Contains(allowedElements[node.Namespace], node.Data)
}

// holdersOfMarkup are the elements whose text is not for the reader.
var holdersOfMarkup = []atom.Atom{atom.Script, atom.Style, atom.Iframe, atom.Noscript, atom.Noembed, atom.Noframes, atom.Template, atom.Title}

// leaveOut keeps the words that an element holds, and a link to what a frame would have shown.
func (c *cell) leaveOut(node *html.Node) {
	c.warn("<%s> is left out, as a text cell may not hold one", node.Data)
	source := attribute(node, "src")
	switch {
	case node.DataAtom == atom.Iframe && strings.HasPrefix(schemeOf(source), "http"):
		replaceWithWords(node, source)
	case node.Namespace != "" || slices.Contains(holdersOfMarkup, node.DataAtom):
		node.Parent.RemoveChild(node)
	default:
		c.sanitiseChildren(node)
		unwrap(node)
	}
}

func (c *cell) sanitiseAttributes(node *html.Node) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
		if strings.HasPrefix(a.Key, "on") {
			c.warn("%s is left out, as a text cell runs no script", a.Key)
		}
		// A picture's name would hide the property of that name in document, which the page's scripts need.
		if a.Key == "name" && node.DataAtom == atom.Img {
			return true
		}
		return !slices.Contains(allowedAttributes, a.Key) && !strings.HasPrefix(a.Key, "aria-")
	})
	c.dropUnsafeAddresses(node)
}

var (
	addressAttributes = []string{"href", "src", "poster"}
	allowedSchemes    = []string{"", "http", "https", "ftp", "mailto", "tel", "file", "attachment"}
)

func (c *cell) dropUnsafeAddresses(node *html.Node) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
		if !slices.Contains(addressAttributes, a.Key) {
			return false
		}
		// A picture runs no script, but a page that a link opens might.
		scheme, isPicture := schemeOf(a.Val), a.Key != "href" || node.Data == "image" || node.Data == "feImage"
		if slices.Contains(allowedSchemes, scheme) || scheme == "data" && isPicture {
			return false
		}
		c.warn("an address that starts with %s: is left out, as it could run a script", scheme)
		return true
	})
}

var (
	blanks        = regexp.MustCompile(`[\x00-\x20]`)
	leadingScheme = regexp.MustCompile(`^[a-z][a-z0-9+.-]*:`)
)

// schemeOf skips blanks, as a browser does: to it, "java\nscript:" is a scheme.
func schemeOf(address string) string {
	return strings.TrimSuffix(leadingScheme.FindString(strings.ToLower(blanks.ReplaceAllString(address, ""))), ":")
}
