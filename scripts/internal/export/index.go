package export

import (
	"cmp"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A welcome is the lecturer's own words for the index. The index keeps them in its entry, for the next export.
type welcome struct {
	Title string `json:"title,omitempty"`
	Intro string `json:"intro,omitempty"`
}

// with returns w with whichever of the two opts gives.
func (w welcome) with(opts Options) welcome {
	if opts.Title != nil {
		w.Title = strings.Join(strings.Fields(*opts.Title), " ")
	}
	if opts.Intro != nil {
		w.Intro = strings.TrimSpace(*opts.Intro)
	}
	return w
}

// primer is the course's notebook on Go itself, which many readers skip.
const primer = "00-go-for-python"

// hasCourse reports whether the folder has any of the course's lessons.
func (f *folder) hasCourse() bool {
	return slices.ContainsFunc(f.names(Site, Slides, Lab), func(name string) bool { return notebook.IsCourses(name) && name != primer })
}

// title is empty if the site is neither ours nor named by her.
func (f *folder) title() string {
	if f.welcome.Title == "" && f.hasCourse() {
		return "Prunelab"
	}
	return f.welcome.Title
}

// A frontPage is what the index's template is given.
type frontPage struct {
	Entry         entry
	Intro         []string // her paragraphs
	IsCourse      bool
	Lab           string
	Listings      []listing
	Start, Primer *listing
}

// A listing is one notebook in the index.
type listing struct{ Main, Page, Deck, Lab *entry }

var leadingNumber = regexp.MustCompile(`^0?(\d\d?[a-z]?)[-_ .]+\pL`)

// Number is what the prose calls the notebook: 1b for 01b-write-it-yourself. It is empty if its name has none.
func (l listing) Number() string {
	if match := leadingNumber.FindStringSubmatch(l.Main.Name); match != nil {
		return match[1]
	}
	return ""
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

func layOutIndex(f *folder) (page, error) {
	front := frontPage{Entry: entry{Format: entryFormat, Kind: index, Title: cmp.Or(f.title(), "Notebooks"), Welcome: f.welcome}, IsCourse: f.hasCourse()}
	front.Lab = f.navigation(front.Entry).Lab
	if f.welcome.Intro != "" {
		front.Intro = blankLine.Split(f.welcome.Intro, -1)
	}
	for _, name := range f.names(Site, Slides, Lab) {
		l := listing{f.find(name, Site, Slides, Lab), f.find(name, Site), f.find(name, Slides), f.find(name, Lab)}
		front.Listings = append(front.Listings, l)
		if name == primer {
			front.Primer = &l
		} else if front.Start == nil {
			front.Start = &l
		}
	}
	markup, err := execute("index.tmpl", front)
	return page{front.Entry, markup}, err
}

// A thumbnail is the picture that stands for a notebook in the index.
type thumbnail struct {
	Source  string `json:"source"`
	PaleInk bool   `json:"pale_ink,omitempty"`
}

// maxThumbnail keeps the index light. It is the length of an address, and lets in a plot, but not a photograph.
const maxThumbnail = 200_000

// Address is empty unless it holds a picture, as an entry is read from a file that anyone may have edited.
func (t thumbnail) Address() template.URL {
	if !strings.HasPrefix(t.Source, "data:image/") || len(t.Source) > maxThumbnail {
		return ""
	}
	return template.URL(t.Source)
}

// thumbnail is the first picture among the outputs that gives no answer away, even if the answers are published.
// A stepper's first frame is nearly empty, so a notebook that has only steppers gets the last frame of the first.
func (d *document) thumbnail() (found thumbnail) {
	for _, c := range d.cells {
		if c.IsAnswer() || c.HasTag(notebook.TagWithAnswers) || c.slideType == notebook.SpeakerNotes {
			continue
		}
		var lastFrame thumbnail
		for _, img := range elements(c.output, atom.Img) {
			t := thumbnail{attribute(img, "src"), hasClass(img, "pale-ink")}
			switch {
			case t.Address() == "" || isInside(img, func(n *html.Node) bool { return n.DataAtom == atom.Details }):
			case isInside(img, func(n *html.Node) bool { return hasClass(n, "prunelab-filmstrip") }):
				lastFrame = t
			default:
				return t
			}
		}
		found = cmp.Or(found, lastFrame)
	}
	return found
}
