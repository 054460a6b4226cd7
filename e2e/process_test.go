//go:build !js

package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience allows for a first build of the page on a busy machine.
const patience = 5 * time.Minute

// process is a running program.
type process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

// output is a stream that can be read while it is written.
type output struct {
	mu   sync.Mutex
	text strings.Builder
	grew chan struct{}
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select {
	case o.grew <- struct{}{}:
	default:
	}
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// launch starts cmd, until the test ends, and returns the first URL that it prints.
func launch(t testing.TB, cmd *exec.Cmd) (p *process, url string) {
	t.Helper()
	p = startProcess(t, cmd)
	return p, p.await(`(http://\S+)\s`)
}

// startProcess starts cmd, until the test ends.
func startProcess(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t, cmd: cmd, exited: make(chan struct{})}
	p.stdout.grew = make(chan struct{}, 1)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // ProcessState has the result
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.signal(os.Kill)
		if t.Failed() && p.stderr.String() != "" {
			t.Logf("standard error of %s:\n%s", cmd.Args, &p.stderr)
		}
	})
	return p
}

// await waits until standard output matches a pattern, and returns its first group.
func (p *process) await(pattern string) string {
	p.t.Helper()
	var match []string
	p.until("output that matches "+pattern, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(p.stdout.String())
		return match != nil
	})
	return match[1]
}

// until checks done each time that standard output grows.
func (p *process) until(what string, done func() bool) {
	p.t.Helper()
	for timeout := time.After(patience); !done(); {
		select {
		case <-p.stdout.grew:
		case <-p.exited:
			p.t.Fatalf("waiting for %s, it ended with %v after: %.2000s", what, p.cmd.ProcessState, &p.stdout)
		case <-timeout:
			p.t.Fatalf("waited %v for %s", patience, what)
		}
	}
}

// signal sends a signal and waits for the process to exit.
func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	_ = p.cmd.Process.Signal(signal) // it may have exited already
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("it did not exit on %v", signal)
	}
}
