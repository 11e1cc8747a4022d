package webworker

import "syscall/js"

// kernel is the object that the kernel's worker/run.js provides.
var kernel = js.Global().Get("prunelab")

// InKernel is false in a WebAssembly program that is not a cell.
func InKernel() bool { return kernel.Truthy() }

// Display shows data, which maps media types to text, in place of the last
// display with the same id if there is one. If the cell ends with it still
// there, ifCutShort takes its place, unless that is nil.
func Display(id string, data, ifCutShort map[string]any) {
	if id == "" {
		id, placeholder = placeholder, ""
	}
	if ifCutShort == nil {
		kernel.Call("display", id, data)
	} else {
		kernel.Call("display", id, data, ifCutShort)
	}
}

// AskForTime gives a stopped cell five seconds to end by itself, instead of under one.
func AskForTime() {
	if InKernel() {
		kernel.Call("askForTime")
	}
}
