package prunelab_test

import (
	"fmt"
	"io/fs"

	"github.com/prunelab/prunelab"
)

func ExampleCourse() {
	found, _ := fs.Glob(prunelab.Course(), "pkg/sea*")
	fmt.Println(found)
	// Output: [pkg/search]
}
