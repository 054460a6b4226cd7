package uitest

import (
	"os"
	"runtime"
	"slices"
	"syscall/js"
	"testing"
	"time"
	_ "unsafe" // for go:linkname
)

// Main runs the specs. The host's Main has built them and opened this page.
func Main(m *testing.M) {
	// The host follows the specs, so that after a panic it can fail the one that
	// was running, and open a new page for those that had not started.
	started, err := call[[]string]("started", nil)
	if err != nil {
		panic(err)
	}
	specs := private[[]testing.InternalTest](m, "tests")
	*specs = slices.DeleteFunc(*specs, func(spec testing.InternalTest) bool { return slices.Contains(started, spec.Name) })
	for i, spec := range *specs {
		(*specs)[i].F = func(t *testing.T) {
			js.Global().Call("uitestTell", "begin", spec.Name)
			t.Cleanup(func() { js.Global().Call("uitestTell", "end", spec.Name) })
			spec.F(t)
		}
	}
	go keepTime()
	os.Exit(m.Run())
}

// keepTime wakes the scheduler. On js/wasm it can sleep through a timer that was
// reset to an earlier time, as an engine's is, while another engine's is reset to
// a later one. A spec would then wait for its frame until the next event.
func keepTime() {
	for {
		time.Sleep(20 * time.Millisecond)
	}
}

// liveFuncs is the table of unreleased js.Func values, which syscall/js offers no
// way to count. The host links specs with -checklinkname=0 for it.
//
//go:linkname liveFuncs syscall/js.funcs
var liveFuncs map[uint32]func(js.Value, []js.Value) any

func goUsage() Usage {
	// A js.Value lets go of its object in a finalizer, which runs after the collection.
	for range 2 {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	return Usage{Funcs: len(liveFuncs), Goroutines: runtime.NumGoroutine()}
}
