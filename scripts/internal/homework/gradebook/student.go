package gradebook

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Student is somebody on a roster, or whoever a website's file name says that a file is from. That may be a group.
type Student struct {
	Name string `json:"student"`
	ID   string `json:"id"`
}

// String is "" for nobody.
func (s Student) String() string {
	if s.Name == "" || s.ID == "" {
		return s.Name + s.ID
	}
	return s.Name + " (" + s.ID + ")"
}

// Key is the same however a website or a roster spells her name.
func (s Student) Key() string { return lettersOf(s.Name) + " " + strings.ToLower(s.ID) }

// wordsOf lists the parts of a name, in small letters and without accents.
func wordsOf(name string) []string {
	plain := slices.DeleteFunc([]rune(norm.NFKD.String(strings.ToLower(name))), unicode.IsMark)
	return strings.FieldsFunc(string(plain), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isSpellingOf reports whether two names have the same words, as "Zoe Ng" and "Ng, Zoë" do.
func isSpellingOf(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values(wordsOf(a))), slices.Sorted(slices.Values(wordsOf(b))))
}

// lettersOf sorts a name's letters, since Canvas's "ngzoë" does not show where its words end.
func lettersOf(name string) string {
	return string(slices.Sorted(slices.Values([]rune(strings.Join(wordsOf(name), "")))))
}

// sameName is for two names that come with one id. It allows for a zip whose accented letters were dropped or garbled, if enough of the name is left.
func sameName(a, b string) bool {
	plain := func(name string) string {
		return lettersOf(strings.Map(func(r rune) rune { return min(r, unicode.MaxASCII) }, norm.NFC.String(name))) // MaxASCII is no letter
	}
	const enough = 4
	return lettersOf(a) == lettersOf(b) || len(plain(a)) >= enough && plain(a) == plain(b)
}

// A Sender is what a website's name for a file says of it.
type Sender struct {
	Student
	Late bool

	// Page is the path, without ".html", by which the website's bulk upload gives a file back to her.
	Page string
}

// Senders reads the paths, with slashes, of the files in the zip or folder called top. The sender of a file that no website named is zero.
func Senders(top string, paths []string) []Sender {
	ids, names := map[string][]string{}, map[string][]string{} // what Canvas's names would say, by folder
	for _, file := range paths {
		for dir, name := range steps(file) {
			if sender, ok := canvasSender(name); ok {
				ids[dir], names[dir] = slices.Compact(append(ids[dir], sender.ID)), slices.Compact(append(names[dir], sender.Name))
			}
		}
	}
	// The outermost name counts, as a student chooses those below it.
	senderOf := func(file string) Sender {
		if sender, ok := moodleSender(top); ok {
			return sender
		}
		for dir, name := range steps(file) {
			if sender, ok := moodleSender(name); ok {
				return sender
			}
			// "hw_2026_12_final.ipynb" only looks like one of Canvas's names: in her own folder, or beside "ann_2026_12_final.ipynb".
			if sender, ok := canvasSender(name); ok && (len(ids[dir]) > 1 || dir == "" && len(names[dir]) == 1) {
				return sender
			}
		}
		return Sender{}
	}
	senders := make([]Sender, len(paths))
	for i, file := range paths {
		senders[i] = senderOf(file)
	}
	return senders
}

// steps yields each name along a path, with the folder that it is in.
func steps(path string) iter.Seq2[string, string] {
	return func(yield func(dir, name string) bool) {
		dir := ""
		for name := range strings.SplitSeq(path, "/") {
			if !yield(dir, name) {
				return
			}
			dir += name + "/"
		}
	}
}
