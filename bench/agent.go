//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
)

func agents(r *run) []func() { return slices.Concat(agentTurns(r), downloads(r), unfinishedCalls(r)) }

func (r *run) scripted() *session {
	agent := agenttest.NewScripted(r, "qwen")
	return r.attach(r.console(filepath.Join(r.TempDir(), "data"), "--workspace", r.folder(smallProject), "--agent", agent.Line()))
}

// bothWays returns a turn in the sandbox and one outside it, and where each one's samples go.
func bothWays(turn func(under preset.Name, of func(*row) *series) func()) []func() {
	return []func(){
		turn(preset.WorkspaceWrite, func(r *row) *series { return &r.ours }),
		turn(preset.FullAccess, func(r *row) *series { return &r.peer }),
	}
}

func agentTurns(r *run) []func() {
	first := r.table.add(row{name: "a scripted agent's start and first turn", unit: "ms", against: "unconfined", ratio: 1.1})
	later := r.table.add(row{name: "a scripted agent's next turn", unit: "ms", against: "unconfined", ratio: 1.1})
	return bothWays(func(under preset.Name, of func(*row) *series) func() {
		s := r.scripted()
		return func() {
			const script = "run cat src/area0/part0/*\nburst 100"
			s.renew()
			s.use(under)
			pause()
			of(first).add(s.turn(script))
			pause()
			of(later).add(s.turn(script))
		}
	})
}

func downloads(r *run) []func() {
	one := r.table.add(row{name: "a download of 500 MB through the proxy", unit: "ms", against: "unconfined", ratio: 1.1})
	many := r.table.add(row{name: "2,000 downloads of 10 kB through the proxy", unit: "ms", against: "unconfined", ratio: 1.1})
	block := make([]byte, 1<<20)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		size, _ := strconv.Atoi(request.URL.Path[1:])
		w.Header().Set("Content-Length", strconv.Itoa(size))
		for ; size > 0; size -= len(block) {
			_, _ = w.Write(block[:min(size, len(block))]) // curl reports a short body
		}
	}))
	r.Cleanup(server.Close)
	return bothWays(func(under preset.Name, of func(*row) *series) func() {
		s := r.attach(r.console(filepath.Join(r.TempDir(), "data"), "--workspace", r.folder(smallProject)))
		s.use(under)
		proxy := `"$HTTPS_PROXY"`
		if under == preset.FullAccess {
			proxy = `""`
		}
		fetch := func(path string) float64 {
			return s.turn(fmt.Sprintf("curl -q -fsSk --noproxy '' --proxy %s '%s/%s' >/dev/null", proxy, server.URL, path))
		}
		return func() {
			of(one).add(fetch("500000000"))
			of(many).add(fetch("10000?[1-2000]"))
		}
	})
}

func unfinishedCalls(r *run) (turns []func()) {
	const few = 2000
	cpu := r.table.add(row{name: "host CPU for 8,000 unfinished tool calls", unit: "ms", against: "2,000", ratio: 4})
	for count, samples := range map[int]*series{few: &cpu.peer, 4 * few: &cpu.ours} {
		var script strings.Builder
		for i := range count {
			fmt.Fprintf(&script, `send {"sessionUpdate":"tool_call","toolCallId":"%d","title":"Read %[1]d","kind":"read"}`+"\n", i)
		}
		s := r.scripted()
		turns = append(turns, func() {
			s.renew()
			s.turn("say ready")
			pause()
			before := r.cpu(s.host)
			s.turn(script.String() + "say done")
			pause()
			samples.add(r.cpu(s.host) - before)
			if s.Window.Total < count {
				r.Fatalf("%d tool calls left %d entries", count, s.Window.Total)
			}
		})
	}
	return turns
}
