//go:build !js

package main

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/wire"
)

const (
	chunks     = 200
	chunkBytes = 1000
	// chunkPace is above the host's own pause between pushes, so that it merges none.
	chunkPace = 35 * time.Millisecond
)

// longReply alternates prose, lists and tables with code from Go's own library.
func (r *run) longReply() (pieces []string) {
	output, err := exec.Command("go", "env", "GOROOT").Output()
	r.check(err)
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(output)), "src", "net", "http", "server.go"))
	r.check(err)
	var text strings.Builder
	for i, code := range slices.Collect(slices.Chunk(strings.SplitAfter(string(source), "\n"), 30)) {
		fmt.Fprintf(&text, "## Step %d\n\n%s\n\n- Check `part%[1]d.go`\n- Then run **all** of the tests\n\n| File | Lines |\n| --- | --- |\n| part%[1]d.go | 30 |\n\n```go\n%[3]s```\n\n",
			i, strings.Repeat("This part *reads* the request, and `serve` answers it in **one** pass. ", 8), strings.Join(code, ""))
	}
	for piece := range slices.Chunk([]rune(text.String())[:chunks*chunkBytes], chunkBytes) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}

// busy returns the main thread's CPU time so far.
func (t *tab) busy() (milliseconds float64) {
	var result struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}
	t.Protocol("Performance.getMetrics", nil).Decode(&result)
	for _, metric := range result.Metrics {
		if metric.Name == "TaskDuration" {
			milliseconds = metric.Value * 1000
		}
	}
	return milliseconds
}

func reply(r *run) []func() {
	whole := r.table.add(row{name: "main-thread time for a streamed reply of 200 kB with code", unit: "ms", against: "Streamdown", ratio: 0.5})
	flat := r.table.add(row{name: "of which its last 40 chunks", unit: "ms", against: "the 40 after its first 20", ratio: 1.1})
	pieces, dir := r.longReply(), r.TempDir()
	var updates []byte
	for _, piece := range pieces {
		updates = append(updates, wire.Encode(map[string]any{"sessionUpdate": "agent_message_chunk", "content": map[string]string{"type": "text", "text": piece}})...)
	}
	r.check(os.WriteFile(filepath.Join(dir, "updates"), updates, 0o600))
	r.check(os.CopyFS(dir, agentScript))
	agent := fmt.Sprint("sh ", filepath.Join(dir, "agent.sh"), " ", filepath.Join(dir, "updates"), " ", chunkPace.Seconds())

	// Each reply has a heading for each step, by which its progress is followed without reading its text.
	at := func(t *tab, chunk int) float64 {
		steps := strings.Count(strings.Join(pieces[:chunk], ""), "\n## Step")
		t.Eval(`steps => new Promise(done => {
			const headings = document.getElementsByTagName("h2"), before = window.before ??= headings.length;
			const poll = setInterval(() => headings.length - before >= steps && done(clearInterval(poll)), 50);
		})`, steps)
		return t.busy()
	}
	watch := func(t *tab, start func()) (total, early, late float64) {
		t.Protocol("Performance.enable", map[string]any{"timeDomain": "threadTicks"})
		began := at(t, 0)
		start()
		a, b, c, d := at(t, 20), at(t, 60), at(t, chunks-40), at(t, chunks)
		time.Sleep(time.Second) // for the last of the colour
		return t.busy() - began, b - a, d - c
	}
	peer := r.react() + "/reply.html"
	return []func(){func() {
		h := r.console(filepath.Join(r.TempDir(), "data"), "--agent", agent)
		defer h.stop()
		t := r.open(h.link, usableChip)
		defer t.Close()
		t.CSS(draft).Fill("Go on")
		total, early, late := watch(t, t.key("\r"))
		t.CSS(".hl-k").Nth(-1).WaitFor("el => el.isConnected")
		whole.ours.add(total)
		flat.ours.add(late)
		flat.peer.add(early)
	}, func() {
		t := r.open(peer, sight{Selector: "main"})
		defer t.Close()
		total, _, _ := watch(t, func() { t.Eval("(pieces, pace) => stream(pieces, pace)", pieces, chunkPace.Milliseconds()) })
		t.CSS(`code span[style*="--"]`).Nth(-1).WaitFor("el => el.isConnected")
		whole.peer.add(total)
	}}
}

//go:embed agent.sh
var agentScript embed.FS
