package calls

import "testing"

func TestOnlyACallWhoseResultIsSurelyDroppedIsBare(t *testing.T) {
	for line, want := range map[string]bool{
		`g.Write(g.At(0, i), "a")`:                           true,
		`g.Write(at, ")") // g = g.Write(at, text)`:          true,
		`s.grids[i].Mark(view.Dot, at).Write(at, "a")`:       true,
		`for i := range []int{1} { g.Write(g.At(0, i), x) }`: true,
		`if ok { g.Write(at, "a") }`:                         true,
		`if ok { g = g.Write(at, "a") }`:                     false,
		`if ok { return g.Write(at, "a") }`:                  false,
		`g = g.Write(at, "a")`:                               false,
		`g = (g).Write(at, "a")`:                             false,
		`return g.Write(at, "a")`:                            false,
		`return (g).Write(at, "a")`:                          false,
		`pictures <- g.Write(at, "a")`:                       false,
		`nb.Show(g.Write(at, "a"))`:                          false,
		`g.Write(at, "a"))`:                                  false,
		`g.Write(at, "a"),`:                                  false,
		`g.Write(at, "a").`:                                  false,
		`g.Write(at, "a")}`:                                  false,
		`views := []view.View{g.Write(at, "a")}`:             false,
		`)`:                                                  false,
		``:                                                   false,
	} {
		if got := isBareCall(tokens(line), "Write"); got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}
