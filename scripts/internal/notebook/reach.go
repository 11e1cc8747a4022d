package notebook

import (
	"go/token"
	"maps"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// reach reports which cells would run any code that is in before and not in after. Their outputs may show it.
func reach(before, after []string) []bool {
	var rest []cell.Decl
	reached, secrets := make([]bool, len(before)), map[string]bool{}
	taint := func(d cell.Decl) {
		reached[d.Cell.Number-1] = true
		for _, full := range d.Names {
			owner, name := cell.SplitMethod(full)
			if secrets[name] = true; owner != "" && token.IsExported(name) {
				secrets[owner] = true // another package may call it, as fmt calls String
			}
		}
	}
	kept := map[string]bool{} // in any cell, as an answer may repeat a type so that it runs alone
	for _, source := range after {
		for _, d := range (cell.Cell{Source: source}).Parse().Decls {
			kept[d.Text] = true
		}
	}
	for i := range before {
		for _, d := range (cell.Cell{Number: i + 1, Source: before[i]}).Parse().Decls {
			switch {
			case d.Path != "":
			case kept[d.Text]:
				rest = append(rest, d)
			case d.Kind == token.FUNC && d.RunsUncalled() && !d.IsMain(): // an init runs in every later cell
				for later := i; later < len(reached); later++ {
					reached[later] = true
				}
				fallthrough
			default:
				taint(d)
			}
		}
	}
	for {
		delete(secrets, "main") // each cell has its own
		at := slices.IndexFunc(rest, func(d cell.Decl) bool {
			return slices.ContainsFunc(slices.Collect(maps.Keys(secrets)), func(name string) bool { return cell.Mentions(d.Text, name) })
		})
		if at < 0 {
			return reached
		}
		taint(rest[at])
		rest = slices.Delete(rest, at, at+1)
	}
}
