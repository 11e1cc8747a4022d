package homework

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const (
	// Go starts packages in the order of their paths, where their imports allow, and the referee must be first.
	refereeFolder = "0referee"

	// A build takes a second, or a minute with a cold cache on a busy machine.
	buildPatience = 10 * time.Minute
)

//go:embed referee/*.go
var refereeSource embed.FS

// addReferee writes the referee's source, and the overlay by which the go command takes it for a package of the course.
func (b *builder) addReferee() error {
	if err := os.CopyFS(b.scratch, refereeSource); err != nil {
		return err
	}
	files, err := refereeSource.ReadDir("referee")
	replace := map[string]string{}
	for _, file := range files {
		replace[filepath.Join(refereeFolder, file.Name())] = filepath.Join(b.scratch, "referee", file.Name())
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace}) // strings cannot fail
	return errors.Join(err, os.WriteFile(filepath.Join(b.scratch, "overlay.json"), overlay, 0o600))
}

// A source is a whole program. Go sets the variables of the check's file first.
type source struct{ check, student string }

// sourceOf puts the referee around the check's nb.Exercise, around each nb.Todo, and around the whole.
func sourceOf(linked cell.Linked) source {
	const referee, debug = "referee" + cell.CheckFunc, "debug" + cell.CheckFunc // like that name, these are none of theirs
	withReferee := func(file cell.File, isCheck bool) string {
		var edits []cell.Insertion
		for node := range ast.Preorder(file.Syntax) {
			wrapper := ""
			if instance, ok := node.(*ast.IndexExpr); ok && linked.Refers(instance.X, nbPackage, "Todo") {
				wrapper = ".Todo("
			} else if call, ok := node.(*ast.CallExpr); ok && isCheck && linked.Refers(call.Fun, nbPackage, "Exercise") {
				wrapper, node = ".Exercise(", call.Fun
			} else {
				continue
			}
			edits = append(edits, cell.Insertion{At: node.Pos(), Text: referee + wrapper}, cell.Insertion{At: node.End(), Text: ")"})
		}
		if isCheck || edits != nil {
			edits = append(edits, file.Import(referee, module+"/"+refereeFolder))
		}
		if isCheck {
			edits = append(edits, file.Import(debug, "runtime/debug"))
		}
		return file.With(edits)
	}
	main := fmt.Sprintf("\n//line /referee.go:1\nvar _ = %s.SetMaxStack(%d)\nfunc main() { %s.Main(%s) }\n", debug, maxStack, referee, cell.CheckFunc)
	return source{withReferee(linked.Check, true) + main, withReferee(linked.Answer, false)}
}

// buildArgs writes the source in dir, and returns the go command's arguments and the program that they make.
func (b *builder) buildArgs(dir string, s source) (args []string, program string, err error) {
	check, student, program := filepath.Join(dir, "check.go"), filepath.Join(dir, "student.go"), filepath.Join(dir, "check")
	err = errors.Join(os.WriteFile(check, []byte(s.check), 0o600), os.WriteFile(student, []byte(s.student), 0o600))
	return []string{"build", "-overlay", filepath.Join(b.scratch, "overlay.json"), "-o", program, check, student}, program, err
}

// build compiles a program in dir.
func (b *builder) build(ctx context.Context, dir string, s source) (program string, err error) {
	args, program, err := b.buildArgs(dir, s)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, buildPatience)
	defer cancel()
	_, err = tools.RunGo(ctx, b.root, b.env(), args...)
	return program, err
}
