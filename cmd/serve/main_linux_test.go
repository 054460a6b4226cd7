package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/process/keeper"
	"github.com/interlock/interlock/internal/sandbox/mounter"
)

// One more import could put either behind the lexers, which every command would then wait for.
func TestTheKeeperAndTheMounterStartBeforeTheLargePackages(t *testing.T) {
	const large = "init github.com/alecthomas/chroma/v2/lexers "
	trace := func(args ...string) string {
		out, _ := (&exec.Cmd{Path: "/proc/self/exe", Args: args, Env: []string{"GODEBUG=inittrace=1"}}).CombinedOutput() // a mounter with no sandbox fails
		return string(out)
	}
	if !strings.Contains(trace("test", "-test.run=^$"), large) {
		t.Fatal("the trace of a whole start does not name the lexers")
	}
	for _, args := range [][]string{{keeper.Name, "/bin/true"}, {"interlock", mounter.Arg}} {
		if out := trace(args...); !strings.Contains(out, "init os ") || strings.Contains(out, large) {
			t.Errorf("%v:\n%s", args, out)
		}
	}
}
