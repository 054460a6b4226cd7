//go:build !js

package agenttest

import (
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

	mu    sync.Mutex
	next  []Call
	calls int
	last  string
}

// Call is a model's use of a tool.
type Call struct {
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

func (m *Model) take(body []byte) (call *Call, id string) {
	var request struct{ Tools json.RawMessage }
	_ = json.Unmarshal(body, &request) // any other body offers no tools
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(request.Tools) > len("null") {
		m.last = string(body)
	}
	if len(m.next) > 0 && strings.Contains(string(request.Tools), `"name":"`+m.next[0].Tool+`"`) {
		call, m.next = &m.next[0], m.next[1:]
	}
	m.calls++
	return call, fmt.Sprint("id_", m.calls)
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for suffix, api := range map[string]func(*Call, string) []string{
		"/chat/completions": chatEvents, "/responses": responseEvents, "/messages": messageEvents, ":streamGenerateContent": contentEvents,
	} {
		if strings.HasSuffix(r.URL.Path, suffix) {
			w.Header().Set("Content-Type", "text/event-stream")
			for _, data := range api(m.take(body)) {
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
	for i, value := range values {
		values[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, values...)
}

func (c *Call) arguments() string { return fill("%s", c.Input) }

// chatEvents is OpenAI's Chat Completions API.
func chatEvents(call *Call, id string) []string {
	choice := fill(`"delta":{"role":"assistant","content":%s},"finish_reason":"stop"`, Reply)
	if call != nil {
		choice = fill(`"delta":{"role":"assistant","tool_calls":[{"index":0,"id":%s,"type":"function",`+
			`"function":{"name":%s,"arguments":%s}}]},"finish_reason":"tool_calls"`, id, call.Tool, call.arguments())
	}
	return []string{`{"id":"` + id + `","object":"chat.completion.chunk","choices":[{"index":0,` + choice + `}]}`, "[DONE]"}
}

// responseEvents is OpenAI's Responses API.
func responseEvents(call *Call, id string) []string {
	events := []string{fill(`{"type":"response.created","response":{"id":%s}}`, id)}
	item := fill(`{"type":"message","id":%s,"role":"assistant","content":[{"type":"output_text","text":%s}]}`, id, Reply)
	if call != nil {
		item = fill(`{"type":"function_call","call_id":%s,"name":%s,"arguments":%s}`, id, call.Tool, call.arguments())
		if call.Namespace != "" {
			item = fill(`{"namespace":%s,`, call.Namespace) + item[1:]
		}
	} else {
		events = append(events,
			fill(`{"type":"response.output_item.added","item":{"type":"message","id":%s,"role":"assistant","content":[]}}`, id),
			fill(`{"type":"response.output_text.delta","delta":%s}`, Reply))
	}
	return append(events, `{"type":"response.output_item.done","item":`+item+`}`, fill(`{"type":"response.completed","response":{"id":%s}}`, id))
}

// messageEvents is Anthropic's Messages API.
func messageEvents(call *Call, id string) []string {
	block, delta, reason := `{"type":"text","text":""}`, fill(`{"type":"text_delta","text":%s}`, Reply), "end_turn"
	if call != nil {
		block = fill(`{"type":"tool_use","id":%s,"name":%s,"input":{}}`, id, call.Tool)
		delta, reason = fill(`{"type":"input_json_delta","partial_json":%s}`, call.arguments()), "tool_use"
	}
	return []string{
		fill(`{"type":"message_start","message":{"id":%s,"type":"message","role":"assistant","model":"mock","content":[],`+
			`"usage":{"input_tokens":1,"output_tokens":1}}}`, id),
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		fill(`{"type":"message_delta","delta":{"stop_reason":%s},"usage":{"output_tokens":1}}`, reason),
		`{"type":"message_stop"}`,
	}
}

// contentEvents is Google's Gemini API.
func contentEvents(call *Call, _ string) []string {
	part := fill(`{"text":%s}`, Reply)
	if call != nil {
		part = fill(`{"functionCall":{"name":%s,"args":%s}}`, call.Tool, call.Input)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
