//go:build !amd64

package counter

func avx2Path() func(n int) path { return nil }
