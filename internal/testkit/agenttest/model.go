//go:build !js

package agenttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// Reply is what a Model says when it has no tool to call.
const Reply = "All done."

// Model is a mock language model on loopback. It speaks just enough of four APIs
// for an agent to call tools and finish its turn.
type Model struct {
	URL string

	mu     sync.Mutex
	next   []Call
	calls  int
	last   string
	named  string
	ending Ending
}

// Ending is how a Model's answers end, other than well.
type Ending int

// The endings, each as its API reports it.
const (
	// Refuses is a refusal on the grounds of safety.
	Refuses Ending = iota + 1
	// RunsOut reaches the limit of tokens for one answer.
	RunsOut
	// Overflows turns the request down, as too long for the context window.
	Overflows
)

// Tokens is what a Model counts for each request, of which a hundred are its answer.
const Tokens = 24_100

// Call is a model's use of a tool.
type Call struct {
	// Say comes before the call. With no Tool, it is the answer that ends a turn.
	Say   string
	Tool  string
	Input map[string]any
	// Namespace is that of an MCP server's tool, in the Responses API.
	Namespace string
}

// NewModel starts a Model for the length of a test.
func NewModel(t testing.TB) *Model {
	m := new(Model)
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// Next makes each call the answer to the next request that offers its tool. Agents
// also ask a model for titles and the like, which must not use it up.
func (m *Model) Next(calls ...Call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.next = calls
}

// End sets how every answer ends, until it is called with zero.
func (m *Model) End(how Ending) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ending = how
}

// Unused returns the calls that no request has offered the tool for.
func (m *Model) Unused() []Call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.next
}

// LastRequest returns the body of the last request that offered tools.
func (m *Model) LastRequest() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last
}

// Named returns a line for each request: the model that it named, or else its path.
func (m *Model) Named() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.named
}

// Requests counts the requests so far.
func (m *Model) Requests() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls
}

// answer is what a Model has for one request.
type answer struct {
	Call
	id     string
	ending Ending
}

func (m *Model) take(path string, body []byte) answer {
	var request struct {
		Tools json.RawMessage
		Model string
	}
	_ = json.Unmarshal(body, &request) // any other body offers no tools
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls++
	m.named += cmp.Or(request.Model, path) + "\n"
	a := answer{Call{Say: Reply}, fmt.Sprint("id_", m.calls), m.ending}
	if len(request.Tools) > len("null") {
		m.last = string(body)
		if len(m.next) > 0 && (m.next[0].Tool == "" || strings.Contains(string(request.Tools), `"name":"`+m.next[0].Tool+`"`)) {
			a.Call, m.next = m.next[0], m.next[1:]
		}
	}
	return a
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for suffix, api := range apis {
		if strings.HasSuffix(r.URL.Path, suffix) {
			a := m.take(r.URL.Path, body)
			if a.ending == Overflows && api.overflow != "" {
				w.Header().Set("Content-Type", "application/json")
				w.WriteHeader(http.StatusBadRequest)
				_, _ = io.WriteString(w, api.overflow)
				return
			}
			w.Header().Set("Content-Type", "text/event-stream")
			for _, data := range api.events(a) {
				var event struct{ Type string }
				if json.Unmarshal([]byte(data), &event) == nil && event.Type != "" {
					_, _ = fmt.Fprintf(w, "event: %s\n", event.Type)
				}
				_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
			}
			return
		}
	}
	http.NotFound(w, r)
}

// fill puts values, as JSON, in place of each %s.
func fill(format string, values ...any) string {
	encoded := make([]any, len(values))
	for i, value := range values {
		encoded[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, encoded...)
}
