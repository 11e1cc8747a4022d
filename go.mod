module github.com/prunelab/prunelab

go 1.26
