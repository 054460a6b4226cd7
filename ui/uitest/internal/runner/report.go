//go:build !js

package runner

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// frame starts each line that go test -json should read as an event.
const frame = "\x16"

// report passes on the output of both runs, and replaces their two verdicts and
// coverage figures with one.
type report struct {
	out    io.Writer
	failed bool

	mu      sync.Mutex
	partial []byte
	blocks  map[block]int
}

// block is a stretch of code in a coverage profile.
type block struct {
	position   string
	statements int
}

func (r *report) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.partial = append(r.partial, p...)
	for {
		line, rest, whole := bytes.Cut(r.partial, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		r.partial = rest
		text := strings.TrimPrefix(string(line), frame)
		if text == "PASS" || text == "FAIL" || text == "testing: warning: no tests to run" || strings.HasPrefix(text, "coverage: ") {
			continue
		}
		if _, err := fmt.Fprintf(r.out, "%s\n", line); err != nil {
			return 0, err
		}
	}
}

// fail gives the verdict on a spec that could not give its own.
func (r *report) fail(spec, why string) {
	r.failed = true
	_, _ = fmt.Fprintf(r, "    uitest: %s\n%s--- FAIL: %s (0.00s)\n", why, eventPrefix(), spec)
}

func eventPrefix() string {
	if testFlag("v") == "test2json" {
		return frame
	}
	return ""
}

// cover adds a coverage profile.
func (r *report) cover(profile string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.blocks == nil {
		r.blocks = map[block]int{}
	}
	for line := range strings.Lines(profile) {
		var b block
		var count int
		if _, err := fmt.Sscan(line, &b.position, &b.statements, &count); err == nil { // all but the mode line
			r.blocks[b] += count
		}
	}
}

func (r *report) finish() (code int, err error) {
	verdict := "PASS"
	if r.failed {
		verdict, code = "FAIL", 1
	}
	if _, err := fmt.Fprintf(r.out, "%s%s%s\n", r.partial, eventPrefix(), verdict); err != nil || testing.CoverMode() == "" {
		return code, err
	}
	return code, r.writeCoverage()
}

func (r *report) writeCoverage() error {
	var profile bytes.Buffer
	fmt.Fprintln(&profile, "mode:", testing.CoverMode())
	var total, covered int
	for _, b := range slices.SortedFunc(maps.Keys(r.blocks), func(a, b block) int { return strings.Compare(a.position, b.position) }) {
		count := r.blocks[b]
		total += b.statements
		covered += b.statements * min(count, 1)
		if testing.CoverMode() == "set" {
			count = min(count, 1)
		}
		fmt.Fprintln(&profile, b.position, b.statements, count)
	}
	if _, err := fmt.Fprintf(r.out, "coverage: %.1f%% of statements\n", 100*float64(covered)/float64(max(total, 1))); err != nil {
		return err
	}
	path := testFlag("coverprofile")
	if path == "" {
		return nil
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(testFlag("outputdir"), path)
	}
	return os.WriteFile(path, profile.Bytes(), 0o600)
}
