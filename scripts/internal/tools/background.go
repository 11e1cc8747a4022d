package tools

import (
	"context"
	"fmt"
	"io"
	"runtime"
)

// FinishSetup builds what no cell needs while JupyterLab runs, and so only reports a failure. That is
// gopls, and the script unbuilt if there is one, which builds prunelab when it is first run. The function
// that it returns ends any build that is left. The next start takes it up again.
func (p Python) FinishSetup(ctx context.Context, lab *Cmd, unbuilt string, progress io.Writer) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	// It takes no lock, which would hold up a "prunelab check". Each product is renamed into place.
	s := &setup{root: p.Root, progress: io.Discard, background: lab.Scratch}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if !p.readOnly {
			s.completion(ctx, progress)
		}
		if unbuilt != "" {
			if err := s.run(ctx, []string{"PRUNELAB_SOURCE=" + p.Root}, unbuilt, "--version"); err != nil && ctx.Err() == nil {
				fmt.Fprintf(progress, "Cells will run, but terminals have no prunelab command: %v\n", err)
			}
		}
	}()
	return func() { cancel(); <-ended }
}

// inBackground turns a command into one that leaves the processor to the reader's cells.
// The priority alone would not do, as Linux may share the processor equally between sessions.
func (s *setup) inBackground(env, argv []string) (newEnv, newArgv []string) {
	return append(env, fmt.Sprint("GOMAXPROCS=", max(1, runtime.NumCPU()/2)), "GOTMPDIR="+s.background),
		append([]string{"nice", "-n", "19"}, argv...)
}
