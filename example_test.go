package prunelab_test

import (
	"fmt"
	"io/fs"

	"github.com/prunelab/prunelab"
)

func ExampleCourse() {
	found, _ := fs.Glob(prunelab.Course(), "notebooks/01-*")
	fmt.Println(found)
	// Output: [notebooks/01-pruning-queens.ipynb]
}
