//go:build !js

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/interlock/interlock/internal/wire"
)

// sandboxRuntime returns a function that times a command under the peer.
func (r *run) sandboxRuntime(dir string) func(line string) float64 {
	driver, err := filepath.Abs("bench/srt/driver.mjs")
	r.check(err)
	cmd := exec.Command("node", driver)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, os.Stderr, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.TempDir()}
	in, err := cmd.StdinPipe()
	r.check(err)
	out, err := cmd.StdoutPipe()
	r.check(err)
	r.check(cmd.Start())
	r.Cleanup(func() { _, _ = in.Close(), cmd.Wait() })
	answers := bufio.NewScanner(out)
	return func(line string) float64 {
		_, err := fmt.Fprintln(in, line)
		r.check(err)
		answers.Scan()
		took, err := strconv.ParseFloat(answers.Text(), 64)
		if err != nil {
			r.Fatalf("sandbox-runtime answered %q to %q", answers.Text(), line)
		}
		return took
	}
}

// pause lets what one contender leaves to the background end before the next is timed.
func pause() { time.Sleep(200 * time.Millisecond) }

func commands(r *run) (turns []func()) {
	const peerName = "sandbox-runtime"
	for _, p := range []project{smallProject, largeProject, nestedProject} {
		first := r.table.add(row{name: "the first confined command, in " + p.name + " (one sample)", unit: "ms", against: peerName})
		empty := r.table.add(row{name: "an empty confined command, in " + p.name, unit: "ms", against: peerName, ratio: 0.5})
		queued := r.table.add(row{name: "another with no pause before it, in " + p.name, unit: "ms", against: peerName})
		edit := r.table.add(row{name: "a confined command that edits a file, in " + p.name, unit: "ms", against: peerName})
		undo := r.table.add(row{name: "undoing that edit, in " + p.name, unit: "ms"})
		dir := r.folder(p)
		s, peer := r.attach(r.console(filepath.Join(r.TempDir(), "data"), "--workspace", dir)), r.sandboxRuntime(dir)
		first.ours.add(s.turn("true"))
		first.peer.add(peer("true"))
		const change = "date +%N > edited.txt"
		turns = append(turns, func() {
			pause()
			empty.ours.add(s.turn("true"))
			queued.ours.add(s.turn("true"))
			pause()
			edit.ours.add(s.turn(change))
			undo.ours.add(s.undo())
		}, func() {
			pause()
			empty.peer.add(peer("true"))
			queued.peer.add(peer("true"))
			pause()
			edit.peer.add(peer(change))
		})
	}
	return turns
}

// undo returns the milliseconds that it takes to plan the undoing of the last turn, and to do it.
func (s *session) undo() float64 {
	args, start := wire.UndoArgs{SessionID: s.id(), Changes: s.last().Changes.ID}, time.Now()
	args.Key = call(s, wire.PlanUndo, args).Key
	call(s, wire.Undo, args)
	return since(start)
}
