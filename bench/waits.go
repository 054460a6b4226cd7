//go:build !js

package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/interlock/interlock/internal/testkit/hosttest"
)

// callsEach is how many calls make one sample, since one is below the page's clock.
const callsEach = 20

type bearer struct{}

func (bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+mcpSecret)
	return http.DefaultTransport.RoundTrip(req)
}

// openSettings returns the input that shows its nth tab.
func (t *tab) openSettings(n int) func() {
	t.Text("Settings").Click()
	return t.click(t.CSS("[role=tab]").Nth(n))
}

func calls(r *run) (turns []func()) {
	ctx := context.Background()
	for name, size := range inOrder("10", small, "5,000", hosttest.Size{Sessions: 5000}) {
		plugin := r.table.add(row{name: "a plugin's `session/list` of " + name, unit: "ms"})
		client := r.table.add(row{name: "MCP's `session_list` of " + name, unit: "ms"})
		h := r.console(r.data(size), "--mcp", "--plugins", "examples/plugins")

		t := r.open(h.link, usableChip)
		t.openSettings(1)()
		t.CSS(`[role=switch][aria-label="tidy: desktop.control"]`).Click()
		t.CSS(`[role=switch][aria-checked=true]`).ExpectVisible()
		t.Press("Escape")
		t.CSS("nav.plugins button").Nth(0).Click()
		panel := t.Frame("tidy")
		panel.WaitFor("window.interlock")

		transport := &mcp.StreamableClientTransport{Endpoint: h.origin + "/mcp", HTTPClient: &http.Client{Transport: bearer{}}}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
		r.check(err)
		r.Cleanup(func() { _ = session.Close() })

		turns = append(turns, func() {
			plugin.ours.add(panel.Eval(`async calls => {
				const start = performance.now();
				for (let i = 0; i < calls; i++) await interlock.desktop.invoke({operation: "session/list"});
				return (performance.now() - start) / calls;
			}`, callsEach).Float())
		}, func() {
			start := time.Now()
			for range callsEach {
				result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "session_list"})
				if err != nil || result.IsError {
					r.Fatalf("session_list: %v, %+v", err, result)
				}
			}
			client.ours.add(since(start) / callsEach)
		})
	}
	return turns
}

// inOrder yields a small case and a large one.
func inOrder[T any](smallName string, small T, largeName string, large T) func(func(string, T) bool) {
	return func(yield func(string, T) bool) { _ = yield(smallName, small) && yield(largeName, large) }
}

func auditView(r *run) (turns []func()) {
	for name, entries := range inOrder("100", 100, "100,000", 100_000) {
		view := r.table.add(row{name: "the audit view of " + name + " entries, first time", unit: "ms"})
		data := r.data(hosttest.Size{Sessions: 1, Audit: entries})
		turns = append(turns, func() {
			h := r.console(data) // a new one, which has yet to read its log
			defer h.stop()
			t := r.open(h.link, usableChip)
			defer t.Close()
			view.ours.add(t.respond(sight{Selector: "tbody td"}, t.openSettings(2)))
		})
	}
	return turns
}

func stream(r *run) (turns []func()) {
	for name, lines := range inOrder("1 line", 1, "200,000 lines", 200_000) {
		reply := r.table.add(row{name: "Enter to the end of a sandboxed command's " + name, unit: "ms"})
		turns = append(turns, func() {
			h := r.console(r.data(small))
			defer h.stop()
			t := r.open(h.link, usableChip)
			defer t.Close()
			t.CSS(draft).Fill(fmt.Sprintf("seq %d | sed '$s/.*/the last/; $s/ /-/'", lines))
			reply.ours.add(t.respond(sight{Selector: "[role=log]", Text: "the-last"}, t.key("\r")))
		})
	}
	return turns
}
