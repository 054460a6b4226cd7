//go:build !js

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
)

const mcpSecret = "the-benchmark-s-own-bearer-secret"

// host is a running server, which printed link after took milliseconds.
type host struct {
	cmd          *exec.Cmd
	link, origin string
	took         float64
}

func since(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

// data returns a data folder of that size.
func (r *run) data(size hosttest.Size) string {
	dir := filepath.Join(r.TempDir(), "data")
	r.check(hosttest.Seed(dir, size))
	return dir
}

var small = hosttest.Size{Sessions: 10, Entries: 10}

// console starts the release binary.
func (r *run) console(data string, args ...string) *host {
	return r.launch(exec.Command("dist/interlock", append([]string{"--no-open", "--addr", "127.0.0.1:0", "--data", data}, args...)...))
}

var printedLink = regexp.MustCompile(`(http://[^/]+)/\S*`)

func (r *run) launch(cmd *exec.Cmd) *host {
	cmd.Env = append(cmd.Environ(), "INTERLOCK_MCP_TOKEN="+mcpSecret)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	r.check(err)
	start := time.Now()
	r.check(cmd.Start())
	h := &host{cmd: cmd}
	r.Cleanup(h.stop)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if match := printedLink.FindStringSubmatch(lines.Text()); match != nil {
			h.link, h.origin, h.took = match[0], match[1], since(start)
			return h
		}
	}
	r.Fatalf("%v printed no link", cmd)
	return nil
}

func (h *host) stop() {
	_ = h.cmd.Process.Kill() // it may have been stopped already
	_ = h.cmd.Wait()
}

// sum adds up the number that a pattern finds in each of a process's files under /proc.
func (r *run) sum(h *host, glob, pattern string) (total float64) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", h.cmd.Process.Pid, glob))
	if len(files) == 0 {
		r.Fatal("the host's rows need Linux's /proc; leave them out with -rows")
	}
	for _, name := range files {
		text, err := os.ReadFile(name)
		r.check(err)
		value, err := strconv.ParseFloat(regexp.MustCompile(pattern).FindStringSubmatch(string(text))[1], 64)
		r.check(err)
		total += value
	}
	return total
}

// cpu returns the milliseconds for which a host's own threads have run.
func (r *run) cpu(h *host) float64 { return r.sum(h, "task/*/schedstat", `^(\d+)`) / 1e6 }

func idleHost(r *run) []func() {
	ready := r.table.add(row{name: "host ready", unit: "ms", limit: 100})
	readyLarge := r.table.add(row{name: "host ready, 5,000 sessions and 50,000 entries", unit: "ms"})
	memory := r.table.add(row{name: "host memory, idle with a tab open", unit: "MB", limit: 40})
	cpu := r.table.add(row{name: "host CPU, idle with a tab open", unit: "ms/s", limit: 0.1})
	data, largeData := r.data(small), r.data(large)
	return []func(){
		restart(r),
		func() {
			h := r.console(largeData)
			defer h.stop()
			readyLarge.ours.add(h.took)
		},
		func() {
			h := r.console(data)
			defer h.stop()
			ready.ours.add(h.took)
			t := r.open(h.link, usableChip)
			defer t.Close()
			t.waitForWorker()
			time.Sleep(time.Second)
			before := r.cpu(h)
			time.Sleep(wire.Heartbeat) // so that each sample has one
			cpu.ours.add((r.cpu(h) - before) / wire.Heartbeat.Seconds())
			memory.ours.add(r.sum(h, "status", `VmRSS:\s*(\d+)`) * 1024 / 1e6)
		},
	}
}

// restart times what a host does first in a large project that it has seen before.
func restart(r *run) func() {
	command := r.table.add(row{name: "the first confined command after a restart, in " + largeProject.name, unit: "ms"})
	first := r.table.add(row{name: "`@` completion in " + largeProject.name + ", first time", unit: "ms"})
	again := r.table.add(row{name: "`@` completion in " + largeProject.name + ", again", unit: "ms", limit: 50})
	deletion := r.table.add(row{name: "deleting a session that edited a file, in " + largeProject.name, unit: "ms"})
	data, dir := filepath.Join(r.TempDir(), "data"), r.folder(largeProject)
	return func() {
		h := r.console(data, "--workspace", dir)
		defer h.stop()
		s := r.attach(h)
		command.ours.add(s.turn("true"))
		s.turn("date +%N > edited.txt") // this session stays, and so the checkpoint does
		find := func(query string) float64 {
			start := time.Now()
			if len(call(s, wire.FindFiles, wire.FindArgs{SessionID: s.id(), Query: query})) == 0 {
				r.Fatalf("no file matches %q", query)
			}
			return since(start)
		}
		first.ours.add(find("file77"))
		again.ours.add(find("a3p4f"))
		s.renew()
		s.turn("date +%N > edited.txt")
		start := time.Now()
		call(s, wire.DeleteSession, wire.SessionArgs{SessionID: s.id()})
		deletion.ours.add(since(start))
	}
}

func tools(r *run) []func() {
	again := r.table.add(row{name: "a second `make run`, to its link", unit: "ms"})
	spec := r.table.add(row{name: "`go test` of one wasm spec", unit: "ms"})
	data := r.data(small)
	return []func(){
		func() {
			h := r.launch(exec.Command("make", "-s", "run", "ARGS=--no-open --addr 127.0.0.1:0 --data "+data))
			again.ours.add(h.took)
			r.stopTree(h.cmd.Process.Pid)
			h.stop()
		},
		func() {
			start := time.Now()
			r.command(exec.Command("go", "test", "./ui/uitest", "-run", "^TestUpdateRendersAgain$"))
			spec.ours.add(since(start))
		},
	}
}

// stopTree kills a process's descendants, since go run passes no signal on.
func (r *run) stopTree(pid int) {
	children, _ := exec.Command("pgrep", "-P", strconv.Itoa(pid)).Output() // it fails when there are none
	for child := range strings.FieldsSeq(string(children)) {
		pid, err := strconv.Atoi(child)
		r.check(err)
		r.stopTree(pid)
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
		}
	}
}
