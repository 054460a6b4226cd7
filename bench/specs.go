//go:build !js

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// specRounds bounds this group, whose every round takes a quarter of a minute.
const specRounds = 4

// specs times the same 20 dialog specs from a saved edit to their result. Each
// contender works on a copy of its own.
func specs(r *run) []func() {
	name := fmt.Sprintf("20 dialog specs, edit to result (%d rounds at most)", specRounds)
	once := r.table.add(row{name: name, unit: "ms", against: "`vitest run`", ratio: 0.5})
	watching := r.table.add(row{name: name + ", beside a watcher", unit: "ms", against: "`vitest --watch`", ratio: 0.5})
	ours, peer, watched := r.goSpecs(), r.vitestSpecs(), r.vitestSpecs()
	result := watched.watch()
	turns := []func(){
		func() {
			start := ours.edit()
			output := ours.output(ours.command("go", "test", "-v"))
			took := since(start)
			if strings.Count(output, "--- PASS") != 20 {
				r.Fatal("want 20 specs to pass:\n", output)
			}
			once.ours.add(took)
			watching.ours.add(took) // go test has no other mode
		},
		func() {
			start := peer.edit()
			peer.expectPassed(peer.output(peer.vitest("run")))
			once.peer.add(since(start))
		},
		func() {
			start := watched.edit()
			result()
			watching.peer.add(since(start))
		},
	}
	for i, turn := range turns {
		left := 1 + specRounds // the first is not counted
		turns[i] = func() {
			if left--; left >= 0 {
				turn()
			}
		}
	}
	return turns
}

// workCopy is a copy of a dialog and its specs.
type workCopy struct {
	r *run
	// source is the dialog's file, under dir.
	dir, source string
}

// goSpecs is a module of its own that uses this one, as an author's would.
func (r *run) goSpecs() workCopy {
	p := workCopy{r, r.TempDir(), "gate.go"}
	r.check(os.CopyFS(p.dir, os.DirFS("bench/testdata/dialog")))
	repository, err := os.Getwd()
	r.check(err)
	p.output(p.command("go", "mod", "init", "dialog"))
	p.output(p.command("go", "work", "init", ".", repository))
	return p
}

func (r *run) vitestSpecs() workCopy {
	p := workCopy{r, r.TempDir(), "react/src/gate.jsx"}
	r.check(os.CopyFS(filepath.Join(p.dir, "react/src"), os.DirFS("bench/react/src")))
	r.check(os.Mkdir(filepath.Join(p.dir, "vitest"), 0o700))
	for from, to := range map[string]string{"gate.test.jsx": "vitest", "vitest.config.mjs": ".", "package.json": "."} {
		content, err := os.ReadFile(filepath.Join("bench/vitest", from))
		r.check(err)
		r.check(os.WriteFile(filepath.Join(p.dir, to, from), content, 0o600))
	}
	modules, err := filepath.Abs("bench/vitest/node_modules")
	r.check(err)
	r.check(os.Symlink(modules, filepath.Join(p.dir, "node_modules")))
	return p
}

var warningsEnd = regexp.MustCompile(`outside the workspace[ \d]*\.`)

// edit rewords the dialog's warning as no cache has seen it, and returns when it saved.
func (p workCopy) edit() time.Time {
	path := filepath.Join(p.dir, p.source)
	source, err := os.ReadFile(path)
	p.r.check(err)
	edited := warningsEnd.ReplaceAll(source, fmt.Appendf(nil, "outside the workspace %d.", time.Now().UnixNano()))
	if bytes.Equal(edited, source) {
		p.r.Fatalf("%s has no text that matches %s", p.source, warningsEnd)
	}
	start := time.Now()
	p.r.check(os.WriteFile(path, edited, 0o600))
	return start
}

func (p workCopy) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = p.dir
	return cmd
}

func (p workCopy) output(cmd *exec.Cmd) string {
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.r.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func (p workCopy) vitest(mode string) *exec.Cmd {
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("UITEST_CHROMIUM"), "chromium"))
	p.r.check(err)
	cmd := p.command("node", "node_modules/vitest/vitest.mjs", mode)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(p.dir, ".home"), "NO_COLOR=1", "CHROMIUM=" + chromium}
	return cmd
}

func (p workCopy) expectPassed(output string) {
	if !strings.Contains(output, "Tests  20 passed (20)") {
		p.r.Fatal("want 20 of Vitest's specs to pass:\n", output)
	}
}

// watch starts Vitest's watch mode, and returns a wait for its next result.
func (p workCopy) watch() (result func()) {
	cmd := p.vitest("--watch")
	stdout, err := cmd.StdoutPipe()
	p.r.check(err)
	cmd.Stderr = cmd.Stdout
	p.r.check(cmd.Start())
	interrupt := func() { _ = cmd.Process.Signal(os.Interrupt) } // it then closes its browser
	p.r.Cleanup(func() {
		interrupt()
		_ = cmd.Wait()
	})
	lines := bufio.NewScanner(stdout)
	result = func() {
		defer time.AfterFunc(2*time.Minute, interrupt).Stop()
		var output strings.Builder
		for lines.Scan() && !strings.Contains(lines.Text(), "Start at") {
			fmt.Fprintln(&output, lines.Text())
		}
		p.expectPassed(output.String())
	}
	result()
	return result
}
