package lessons

import (
	"strings"
	"testing"
)

const (
	luxembourg        = `"Lux", "Bel", "Ger", "Fra"`
	luxembourgBorders = "{0, 1}, {0, 2}, {0, 3}, {1, 2}, {2, 3}, {3, 1}"

	southAmerica = `"Argentina", "Bolivia", "Brazil", "Chile", "Colombia", "Ecuador", "French Guiana",
		"Guyana", "Paraguay", "Peru", "Suriname", "Uruguay", "Venezuela"`
	southAmericanBorders = `{0, 1}, {0, 2}, {0, 3}, {0, 8}, {0, 11}, {1, 2}, {1, 3}, {1, 8}, {1, 9}, {2, 4}, {2, 6}, {2, 7}, {2, 8},
		{2, 9}, {2, 10}, {2, 11}, {2, 12}, {3, 9}, {4, 5}, {4, 9}, {4, 12}, {5, 9}, {6, 10}, {7, 10}, {7, 12}`
)

func TestHerMapIsCountedOrSaysWhyNot(t *testing.T) {
	l := open(t, ownPuzzle)
	const colours, drawn = "colours := 4", "The first colouring"
	shown := l.run(l.needs("your-map"),
		l.edit("your-map", luxembourg, southAmerica, luxembourgBorders, southAmericanBorders),
		l.edit("your-map", colours, "colours := 3", luxembourgBorders, "{1, 0}, {2, 0}, {3, 0}, {2, 1}, {3, 2}, {3, 1}"),
		l.edit("your-map", colours, "colours := 7"),
		l.edit("your-map", colours, "colours := 0"),
		l.edit("your-map", colours, "colours := 1000"),
		l.edit("your-map", "1_000_000", "2"),
	)
	expect(t, "South America", shown[1], "solutions 9,216", drawn, "!Unfinished")
	expect(t, "edges from high to low", shown[2], "too few colours", "!"+drawn)
	expect(t, "seven colours, in 7 × 6 × 5 × 4 ways", shown[3], "solutions 840")
	expect(t, "no colours", shown[4], "too few colours")
	expect(t, "too many ways to count", shown[5], "Fra has colour 4", drawn, "there may be more", "!too few")
	expect(t, "out of budget", shown[6], "there may be one", "!too few", "!"+drawn)
}

func TestAMistypedEdgeGetsASentence(t *testing.T) {
	l := open(t, ownPuzzle)
	for edge, want := range map[string]string{
		"{3, 4}": "The edge {3, 4} leaves the map, whose vertices are numbered from 0 to 3.",
		"{3, 3}": "The edge {3, 3} makes Fra its own neighbour.",
	} {
		if _, err := l.try(l.needs("your-map"), l.edit("your-map", "{3, 1}", edge)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with the edge %s: %v, want %q", edge, err, want)
		}
	}
}
