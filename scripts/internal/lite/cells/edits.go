package cells

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// WorkerPackage must be in the library. Its comment says why cells must pause.
const WorkerPackage = "github.com/prunelab/prunelab/internal/webworker"

const worker = "prunelab_worker" // WorkerPackage, under a name that no reader takes

// The worker needs this package's event handler, to have Go report a deadlock.
const eventsPackage = "syscall/js"

var contextMakers = []string{"context.WithCancel", "context.WithDeadline", "context.WithTimeout",
	"context.WithCancelCause", "context.WithDeadlineCause", "context.WithTimeoutCause"}

// forBrowser adds the pauses to a program. As in GoNB, a main that %% opened parses the flags.
func forBrowser(program string, parsesFlags bool) string {
	f, _ := cell.ParseFile(program) // each of its declarations has been parsed before
	imports := func(path string) bool {
		return slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Name == nil && spec.Path.Value == strconv.Quote(path) })
	}
	var edits []cell.Insertion
	insert := func(at token.Pos, text string) { edits = append(edits, cell.Insertion{At: at, Text: text}) }
	// Range loops are left alone. They end, and most inner loops are such.
	for node := range ast.Preorder(f.Syntax) {
		switch node := node.(type) {
		case *ast.ForStmt:
			insert(node.Body.Lbrace+1, worker+".Loop();")
		case *ast.BranchStmt:
			if node.Tok == token.GOTO {
				insert(node.Pos(), worker+".Loop();")
			}
		case *ast.CallExpr:
			if imports("context") && slices.Contains(contextMakers, types.ExprString(node.Fun)) {
				insert(node.Pos(), worker+".Pausing(")
				insert(node.End(), ")")
			}
		}
	}
	if len(edits) > 0 {
		edits = append(edits, f.Import(worker, WorkerPackage))
	}
	for _, decl := range f.Syntax.Decls {
		if main, ok := decl.(*ast.FuncDecl); ok && main.Name.Name == "main" && main.Recv == nil && parsesFlags && imports("flag") {
			insert(main.Body.Lbrace+1, "flag.Parse();")
		}
	}
	return f.With(append(edits, f.Import("_", eventsPackage)))
}
