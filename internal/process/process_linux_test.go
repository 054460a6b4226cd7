package process_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/interlock/interlock/internal/process"
)

// family starts descendants that leave the process group, lose their parent and
// ignore polite signals. All hold standard output, so it closes when all are dead.
const family = `trap '' TERM HUP
sleep 600 &
(setsid sh -c 'sleep 600 & echo ready; wait' &)
`

func sh(script string) process.Spec {
	return process.Spec{Args: []string{"/bin/sh", "-c", script}, Env: process.Environ()}
}

func TestMain(m *testing.M) {
	if os.Getenv("TEST_AS_HOST") != "" {
		spec := sh(family + "wait")
		spec.Stdout = os.Stdout
		_, _ = process.Run(context.Background(), spec)
		return
	}
	goleak.VerifyTestMain(m)
}

func TestNothingOutlives(t *testing.T) {
	start := func(ctx context.Context, t *testing.T, script string, stdin io.Reader, stdout *os.File) {
		spec := sh(script)
		spec.Stdin, spec.Stdout = stdin, stdout
		tree, err := process.Start(ctx, spec)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = tree.Wait() })
	}
	for name, begin := range map[string]func(*testing.T, *os.File) (end func()){
		"its context": func(t *testing.T, stdout *os.File) func() {
			ctx, cancel := context.WithCancel(t.Context())
			start(ctx, t, family+"wait", nil, stdout)
			return cancel
		},
		"the program": func(t *testing.T, stdout *os.File) func() {
			r, w := io.Pipe()
			start(t.Context(), t, family+"read line", r, stdout)
			return func() { _ = w.Close() }
		},
		"a host that is killed": func(t *testing.T, stdout *os.File) func() {
			host := exec.Command(os.Args[0])
			host.Env, host.Stdout = append(os.Environ(), "TEST_AS_HOST=1"), stdout
			if err := host.Start(); err != nil {
				t.Fatal(err)
			}
			return func() { _, _ = host.Process.Kill(), host.Wait() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, w, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = r.Close() }()
			end := begin(t, w)
			_, _ = w.Close(), r.SetDeadline(time.Now().Add(30*time.Second))
			if line, err := bufio.NewReader(r).ReadString('\n'); line != "ready\n" {
				t.Fatalf("read %q, %v", line, err)
			}
			end()
			if _, err := io.ReadAll(r); err != nil {
				t.Errorf("a descendant is still running: %v", err)
			}
		})
	}
}

func TestStatus(t *testing.T) {
	for script, want := range map[string]int{"true": 0, "exit 7": 7, "kill -TERM $$": 143, "kill -KILL 0": 137} {
		if got, err := process.Run(t.Context(), sh(script)); got != want || err != nil {
			t.Errorf("%s: status %d, %v; want %d", script, got, err, want)
		}
	}
}

func TestAProgramThatCannotStartSaysWhy(t *testing.T) {
	var stderr strings.Builder
	status, err := process.Run(t.Context(), process.Spec{Args: []string{t.TempDir()}, Stderr: &stderr})
	if status != 126 || err != nil || !strings.Contains(stderr.String(), "permission denied") {
		t.Errorf("status %d, %v, %q", status, err, &stderr)
	}
}

func TestEnvironHoldsNoneOfTheHostsVariables(t *testing.T) {
	t.Setenv("INTERLOCK_MCP_TOKEN", "secret")
	t.Setenv("OTHER", "kept")
	env := process.Environ()
	if slices.Contains(env, "INTERLOCK_MCP_TOKEN=secret") || !slices.Contains(env, "OTHER=kept") {
		t.Error("want OTHER, and no INTERLOCK_MCP_TOKEN")
	}
}

func TestAChildGetsNoDescriptorThatTheHostInherited(t *testing.T) {
	inherited, err := syscall.Dup(1) // a duplicate stays open across exec
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Close(inherited) }()
	if status, err := process.Run(t.Context(), sh(fmt.Sprint("test ! -e /dev/fd/", inherited))); status != 0 || err != nil {
		t.Errorf("the child has descriptor %d: status %d, %v", inherited, status, err)
	}
}
